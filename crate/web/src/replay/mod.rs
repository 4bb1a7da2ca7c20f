//! One battle of a run, at the reader's pace. It knows no subject.

mod player;
mod stage;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use oddsmith::battle::Pick;
use oddsmith::summary::Film;
use oddsmith::{Job, Reply};

pub use player::{Reader, player};
pub use stage::Aims;

use crate::browser;
use crate::pool::{Errands, Run, Stage};
use crate::widgets::{effect, live, switch, when};

/// The battle that was asked for.
pub enum Reel {
    /// The run is going on, or is stale.
    NotYet,
    NoSuchBattle,
    /// A job, and how to get the film once it is done.
    Found(Rc<RefCell<dyn Errands>>, Box<dyn Fn() -> Option<Film>>),
}

impl Reel {
    pub fn of_duel(job: Job) -> Reel {
        let job = Rc::new(RefCell::new(job));
        Reel::Found(
            job.clone(),
            Box::new(move || {
                if let Reply::Duel(report) = job.borrow().reply() { report.film } else { None }
            }),
        )
    }
}

type Find = Arc<dyn Fn(Pick) -> Reel + Send + Sync>;

pub fn replay_fold(
    find: impl Fn(Pick) -> Reel + Send + Sync + 'static,
    sides: Signal<[String; 2]>,
) -> AnyView {
    fold(Arc::new(find), sides)
}

fn fold(find: Find, sides: Signal<[String; 2]>) -> AnyView {
    let unfolded = RwSignal::new(false);
    view! {
        <details class="panel replay" on:toggle=move |event| unfolded.set(browser::is_unfolded(&event))>
            <summary>"Replay"<small>"watch one battle of this run"</small></summary>
            {when(move || unfolded.get(), move || replay(find.clone(), sides))}
        </details>
    }
    .into_any()
}

fn replay(find: Find, sides: Signal<[String; 2]>) -> AnyView {
    let (pick, reader) = (RwSignal::new(0), Reader::new());
    // Why the film, if there is one, is not the one that is asked for.
    let excuse = RwSignal::new(String::new());
    let run = StoredValue::new_local(None);
    effect(move || {
        let (kind, _) = Pick::KINDS[pick.get()];
        run.set_value(None);
        let (job, developed) = match find(kind) {
            Reel::NotYet => return excuse.set("The replay waits for the simulation.".into()),
            Reel::NoSuchBattle => {
                return excuse.set(format!(
                    "{} won no battle of this run.",
                    sides.get_untracked()[usize::from(kind == Pick::Loss)]
                ));
            }
            Reel::Found(job, developed) => (job, developed),
        };
        excuse.set("Finding the battle…".into());
        run.set_value(Some(Run::drive(job, 0, move |status| match (status.stage, developed()) {
            (Stage::Done, Some(found)) if !found.frames.is_empty() => {
                reader.start(Arc::new(found));
                excuse.set(String::new());
            }
            (Stage::Failed(reason), _) => excuse.set(format!("The replay failed: {reason}.")),
            _ => {}
        })));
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
            <div class="film" class:stale=is_stale>{when(move || !reader.film.read().frames.is_empty(), move || player(reader, None, ().into_any()))}</div>
        </div>
    }
    .into_any()
}
