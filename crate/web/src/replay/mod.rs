//! One battle or journey of a run, at the reader's pace. It knows no subject.

mod legs;
mod player;
mod stage;

pub use legs::Legs;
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

/// Finds the frames of one battle or journey of a run, in a worker.
pub struct Search(Box<dyn FnOnce(Runner, Callback<Legs>)>);

impl Search {
    pub fn new<T: Task<Outcome: Clone> + 'static>(
        task: T,
        legs_of: fn(T::Outcome) -> Legs,
    ) -> Search {
        Search(Box::new(move |runner, found| {
            runner.start(Batch::new([task]), Started::ByTheUser, move |job| {
                found.run(job.report().pop().map(legs_of).unwrap_or_default());
            });
        }))
    }

    pub fn for_battle(task: impl Task<Outcome = ReplayFrames> + 'static) -> Search {
        Search::new(task, |frames| vec![(String::new(), Arc::new(frames))])
    }
}

/// What a replay needs to know of a run.
#[derive(Clone, Copy)]
pub struct Replays {
    /// `None` while there is no finished run, and `Some(None)` if the run has no such battle or journey.
    pub find: Callback<Pick, Option<Option<Search>>>,
    /// The names of a battle's sides. `None` for a journey.
    pub sides: Signal<Option<[String; 2]>>,
    pub can_be_fled: Signal<bool>,
}

impl Replays {
    fn why_missing(self, pick: Pick) -> String {
        match (self.sides.get_untracked(), pick) {
            (Some(_), Pick::Fled) => "No side fled from a battle of this run.".into(),
            (Some(sides), _) => {
                format!("{} won no battle of this run.", sides[usize::from(pick == Pick::Loss)])
            }
            (None, Pick::Fled) => "No journey of this run ended in a flight.".into(),
            (None, Pick::Loss) => "No journey of this run ended in a lost fight.".into(),
            (None, _) => "No journey of this run got through.".into(),
        }
    }

    /// Says what “Won” and “Lost” mean.
    fn meaning(self, pick: Pick) -> String {
        match (self.sides.get(), pick) {
            (Some([side, _]), Pick::Win | Pick::Loss) => format!("For {side}."),
            (None, Pick::Win) => "One that gets through.".into(),
            (None, Pick::Loss) => "One that ends in a lost fight.".into(),
            _ => String::new(),
        }
    }
}

pub fn replay_fold(replays: Replays) -> AnyView {
    let unfolded = RwSignal::new(false);
    view! {
        <details class="panel replay" on:toggle=move |event| unfolded.set(browser::is_unfolded(&event))>
            <summary>"Replay"<small>"watch one battle of this run"</small></summary>
            {when(move || unfolded.get(), move || replay(replays, RwSignal::new(0)))}
        </details>
    }
    .into_any()
}

/// `pick` is the place of the chosen battle in [`PICKS`], or the place after them for [`FLED`].
pub fn replay(replays: Replays, pick: RwSignal<usize>) -> AnyView {
    let Replays { find, sides, can_be_fled } = replays;
    let (playback, runner) = (Playback::new(), Runner::new());
    // Why the frames on show, if there are any, are not those that are asked for.
    let why_not = RwSignal::new(String::new());
    let picked = move || PICKS.get(pick.get()).unwrap_or(&FLED).0;
    let is_a_journey = Memo::new(move |_| sides.read().is_none());
    let found = Callback::new(move |legs: Legs| {
        if legs.first().is_some_and(|leg| !leg.1.frames.is_empty()) {
            playback.start(legs);
            why_not.set(String::new());
        } else if let Some(Stage::Failed(reason)) = untrack(|| runner.stage()) {
            why_not.set(format!("The replay failed: {reason}."));
        }
    });
    effect(move || {
        let kind = picked();
        runner.forget();
        match find.run(kind) {
            None => why_not.set("The replay waits for the simulation.".into()),
            Some(None) if kind == Pick::Fled && !can_be_fled.get() => pick.set(0),
            Some(None) => why_not.set(replays.why_missing(kind)),
            Some(Some(Search(start))) => {
                let what = if is_a_journey.get_untracked() { "journey" } else { "battle" };
                why_not.set(format!("Finding the {what}…"));
                start(runner, found);
            }
        }
    });
    let message = move || {
        Some(why_not.get()).filter(|it| !it.is_empty()).unwrap_or_else(|| replays.meaning(picked()))
    };
    let choice = move || {
        let kinds = PICKS.into_iter().chain(can_be_fled.get().then_some(FLED));
        let label = if is_a_journey.get() { "Which journey" } else { "Which battle" };
        switch(label, &kinds.map(|kind| kind.1).collect::<Vec<_>>(), pick)
    };
    let is_stale = move || !why_not.read().is_empty();
    view! {
        <div class="replay-body">
            <div class="actions">
                {live(choice)}
                <p class="message" role="status">{live(message)}</p>
            </div>
            {when(move || playback.legs.read().len() > 1, move || legs::chooser(playback))}
            <div class="frames" class:stale=is_stale>{when(move || !playback.replay_frames.read().frames.is_empty(), move || player(playback, None, ().into_any()))}</div>
        </div>
    }
    .into_any()
}
