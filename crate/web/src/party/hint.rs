//! Play's hint, which is worked out when it is asked for and lasts until the next choice.

use leptos::prelude::*;
use oddsmith_engine::battle::play::{Aimed, Hint, HintTask, Scene};
use oddsmith_engine::job::{Batch, Job};

use crate::reactive::{effect, live};
use crate::running::{Runner, Stage, Started};

#[derive(Clone, Copy)]
pub struct Hinting {
    runner: Runner,
    is_asked: RwSignal<bool>,
    hint: RwSignal<Option<Hint>>,
}

impl Hinting {
    pub fn new(scene: RwSignal<Scene>) -> Hinting {
        let (runner, is_asked, hint) = (Runner::new(), RwSignal::new(false), RwSignal::new(None));
        effect(move || {
            scene.track();
            runner.forget();
            is_asked.set(false);
            hint.set(None);
        });
        Hinting { runner, is_asked, hint }
    }

    pub fn ask(self, task: HintTask) {
        self.is_asked.set(true);
        self.runner.start(Batch::new([task]), Started::ByTheUser, move |job| {
            if let Some(hint) = job.report().pop() {
                self.hint.set(hint);
            }
        });
    }

    /// Whether it names one of these targets.
    pub fn is_for(self, targets: &[Aimed]) -> bool {
        self.hint.read().as_ref().is_some_and(|hint| targets.iter().any(|it| it.pick == hint.pick))
    }

    pub fn view(self) -> AnyView {
        let words = move || {
            match (self.hint.get(), self.runner.stage()) {
            (Some(Hint { choice, reason, method, .. }), _) => {
                view! { <b>{format!("Hint: {choice}.")}</b>" "{reason}" "<span class="tag">{method.to_string()}</span> }.into_any()
            }
            (_, Some(Stage::Failed(reason))) => format!("The hint failed: {reason}.").into_any(),
            (_, Some(Stage::Done)) => "There is no hint: a battle passes a limit.".into_any(),
            _ => "Working out a hint…".into_any(),
        }
        };
        let note = move || {
            self.is_asked.get().then(|| view! { <p class="note given-hint">{live(words)}</p> })
        };
        view! { <div role="status">{live(note)}</div> }.into_any()
    }
}
