//! One battle of a run, at the reader's pace. It knows no subject.

mod player;
mod stage;

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith::Reply;
use oddsmith::battle::Pick;
use oddsmith::summary::Film;

use crate::browser;
use crate::pool::{Run, Stage};
use crate::widgets::{effect, live, switch, when};

/// `finished` gives the run once it is over, and nothing while it is going on or stale.
pub fn replay_fold(finished: Callback<(), Option<Reply>>, sides: Signal<[String; 2]>) -> AnyView {
    let unfolded = RwSignal::new(false);
    view! {
        <details class="panel replay" on:toggle=move |event| unfolded.set(browser::is_unfolded(&event))>
            <summary>"Replay"<small>"watch one battle of this run"</small></summary>
            {when(move || unfolded.get(), move || replay(finished, sides))}
        </details>
    }
    .into_any()
}

fn replay(finished: Callback<(), Option<Reply>>, sides: Signal<[String; 2]>) -> AnyView {
    let (pick, film) = (RwSignal::new(0), RwSignal::new(Arc::<Film>::default()));
    // Why the film, if there is one, is not the one that is asked for.
    let excuse = RwSignal::new(String::new());
    let run = StoredValue::new_local(None);
    effect(move || {
        let (reply, (kind, _)) = (finished.run(()), Pick::KINDS[pick.get()]);
        let job = reply.as_ref().and_then(|reply| reply.replay_job(kind));
        excuse.set(match (&reply, &job) {
            (None, _) => "The replay waits for the simulation.".into(),
            (_, None) => format!(
                "{} won no battle of this run.",
                sides.get_untracked()[usize::from(kind == Pick::Loss)]
            ),
            _ => "Finding the battle…".into(),
        });
        run.set_value(job.map(|job| {
            Run::start(job, move |reply, status| match (status.stage, reply.into_film()) {
                (Stage::Done, Some(found)) if !found.frames.is_empty() => {
                    film.set(Arc::new(found));
                    excuse.set(String::new());
                }
                (Stage::Failed(reason), _) => excuse.set(format!("The replay failed: {reason}.")),
                _ => {}
            })
        }));
    });
    let whose = move || match excuse.get() {
        none if none.is_empty() && pick.get() >= 3 => format!("For {}.", sides.get()[0]),
        excuse => excuse,
    };
    let is_stale = move || !excuse.read().is_empty();
    view! {
        <div class="replay-body">
            <div class="actions">
                {switch("Which battle", &Pick::KINDS.map(|kind| kind.1), pick)}
                <p class="message" role="status">{live(whose)}</p>
            </div>
            <div class="film" class:stale=is_stale>{when(move || !film.read().frames.is_empty(), move || player::player(film))}</div>
        </div>
    }
    .into_any()
}
