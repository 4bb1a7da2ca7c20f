//! One battle of a run, at the reader's pace. It knows no subject.

mod player;
mod stage;

pub use player::{Playback, player};
pub use stage::Targets;

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::battle::Pick;
use oddsmith_engine::job::{Batch, Job, Task};
use oddsmith_engine::pick::{FLED, PICKS};
use oddsmith_engine::summary::ReplayFrames;

use crate::browser;
use crate::reactive::{effect, live, when};
use crate::running::{Runner, Stage, Started};
use crate::widgets::switch;

/// Finds the task that plays one battle of the run again: `None` while there is no finished run, and `Some(None)` if
/// the run has no such battle.
pub fn replay_fold<T: Task<Outcome = ReplayFrames> + 'static>(
    find: impl Fn(Pick) -> Option<Option<T>> + Copy + Send + Sync + 'static,
    sides: Signal<[String; 2]>,
    can_be_fled: Signal<bool>,
) -> AnyView {
    let unfolded = RwSignal::new(false);
    view! {
        <details class="panel replay" on:toggle=move |event| unfolded.set(browser::is_unfolded(&event))>
            <summary>"Replay"<small>"watch one battle of this run"</small></summary>
            {when(move || unfolded.get(), move || replay(find, sides, can_be_fled, RwSignal::new(0)))}
        </details>
    }
    .into_any()
}

/// `pick` is the place of the chosen battle in [`PICKS`], or the place after them for [`FLED`].
pub fn replay<T: Task<Outcome = ReplayFrames> + 'static>(
    find: impl Fn(Pick) -> Option<Option<T>> + Copy + 'static,
    sides: Signal<[String; 2]>,
    can_be_fled: Signal<bool>,
    pick: RwSignal<usize>,
) -> AnyView {
    let (playback, runner) = (Playback::new(), Runner::new());
    // Why the frames on show, if there are any, are not those of the battle that is asked for.
    let why_not = RwSignal::new(String::new());
    let picked = move || PICKS.get(pick.get()).unwrap_or(&FLED).0;
    // A link can ask for a flight before the run has shown whether there are any.
    let is_ready = move || find(Pick::Median).is_some();
    effect(move || {
        if picked() == Pick::Fled && !can_be_fled.get() && is_ready() {
            pick.set(0);
        }
    });
    effect(move || {
        let kind = picked();
        runner.forget();
        let task = match find(kind) {
            None => return why_not.set("The replay waits for the simulation.".into()),
            Some(None) if kind == Pick::Fled => {
                return why_not.set("No side fled from a battle of this run.".into());
            }
            Some(None) => {
                let side = &sides.get_untracked()[usize::from(kind == Pick::Loss)];
                return why_not.set(format!("{side} won no battle of this run."));
            }
            Some(Some(task)) => task,
        };
        why_not.set("Finding the battle…".into());
        runner.start(Batch::new([task]), Started::ByTheUser, move |job| {
            if let Some(found) = job.report().pop().filter(|found| !found.frames.is_empty()) {
                playback.start(Arc::new(found));
                why_not.set(String::new());
            } else if let Some(Stage::Failed(reason)) = untrack(|| runner.stage()) {
                why_not.set(format!("The replay failed: {reason}."));
            }
        });
    });
    let whose = move || match why_not.get() {
        none if none.is_empty() && matches!(picked(), Pick::Win | Pick::Loss) => {
            format!("For {}.", sides.get()[0])
        }
        why_not => why_not,
    };
    let choice = move || {
        let kinds = PICKS.into_iter().chain(can_be_fled.get().then_some(FLED));
        switch("Which battle", &kinds.map(|kind| kind.1).collect::<Vec<_>>(), pick)
    };
    let is_stale = move || !why_not.read().is_empty();
    view! {
        <div class="replay-body">
            <div class="actions">
                {live(choice)}
                <p class="message" role="status">{live(whose)}</p>
            </div>
            <div class="frames" class:stale=is_stale>{when(move || !playback.replay_frames.read().frames.is_empty(), move || player(playback, None, ().into_any()))}</div>
        </div>
    }
    .into_any()
}
