//! What the views share that have a job of their own: it follows the scenario, and works only while its view is open.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::job::Job;
use oddsmith_engine::summary::Headline;
use oddsmith_forms::party::Editor;
use oddsmith_forms::run_size::RunSize;

use super::Editing;
use crate::browser::{Delay, convention};
use crate::reactive::{effect, live};
use crate::running::{Fight, Simulation, Stage};
use crate::share::{Shareable, Source};
use crate::widgets::simulation_status;

const TYPING_PAUSE_MS: u64 = 150;

type Report<F> = <<F as Fight>::Job as Job>::Report;

pub struct Asking<F: Fight> {
    pub simulation: Simulation<F>,
    /// The latest that has something to show.
    pub report: RwSignal<Option<Arc<Report<F>>>>,
    has_mistake: RwSignal<bool>,
    /// Whether the job was stopped by closing the view, and not by the user.
    is_paused: StoredValue<bool>,
}

impl<F: Fight> Clone for Asking<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: Fight> Copy for Asking<F> {}

impl<F: Fight> Asking<F> {
    pub fn new(has_figures: fn(&Report<F>) -> bool) -> Self {
        let (simulation, report) = (Simulation::<F>::new(), RwSignal::new(None));
        effect(move || {
            let latest = simulation.report.get().filter(|it| has_figures(it));
            latest.into_iter().for_each(|latest| report.set(Some(latest)));
        });
        Asking {
            simulation,
            report,
            has_mistake: RwSignal::new(false),
            is_paused: StoredValue::new(false),
        }
    }

    /// Keeps the job in step with the editor and the view's settings, for as long as the view is shown. `question` gives
    /// `None` while the settings have a mistake.
    pub fn follow<S: Clone + PartialEq + Send + Sync + 'static>(
        self,
        editing: Editing,
        settings: RwSignal<S>,
        question: fn(&Editor, &S) -> Option<F>,
    ) {
        let take_up = move || {
            let asked = editing.with(|editor| {
                let size = editor.work().run_size(convention()).filter(|_| editor.is_sound())?;
                Some((question(editor, &settings.read())?, size.seed))
            });
            self.has_mistake.set(asked.is_none());
            if let Some((question, seed)) = asked {
                self.simulation.follow_or_recall(question, RunSize { runs: 0, until: None, seed });
            }
        };
        untrack(|| {
            take_up();
            if std::mem::take(&mut *self.is_paused.write_value()) {
                self.simulation.runner.resume();
            }
        });
        let inputs = Memo::new(move |_| (editing.with(|it| it.work().clone()), settings.get()));
        let (pause, is_first) = (Delay::new(), StoredValue::new(true));
        effect(move || {
            inputs.with(|_| ());
            if !std::mem::take(&mut *is_first.write_value()) {
                pause.run(TYPING_PAUSE_MS, take_up);
            }
        });
        on_cleanup(move || {
            let runner = self.simulation.runner;
            let status = runner.status.try_get_untracked().flatten();
            self.is_paused.try_set_value(status.is_some_and(|it| it.stage == Stage::Running));
            runner.stop();
        });
    }

    /// The report, if it is of the scenario and the settings as they are.
    pub fn fresh(self) -> Option<Arc<Report<F>>> {
        let (shown, latest) = (self.report.get()?, self.simulation.report.get()?);
        (Arc::ptr_eq(&shown, &latest) && !self.has_mistake.get()).then_some(shown)
    }

    pub fn source(
        self,
        describe: impl Fn(Arc<Report<F>>) -> Shareable + Send + Sync + 'static,
    ) -> Source {
        Source {
            ready: Memo::new(move |_| self.fresh().is_some()).into(),
            describe: Callback::new(move |()| self.fresh().map(&describe)),
        }
    }

    /// The verdict, how the job is going, and then `figures`. `waiting` is said while there is a mistake.
    pub fn outcome(
        self,
        headline: fn(&Report<F>) -> Option<Headline>,
        waiting: &'static str,
        figures: AnyView,
    ) -> AnyView {
        let headline = Memo::new(move |_| headline(&*self.report.get()?));
        let is_stale = Memo::new(move |_| self.report.read().is_some() && self.fresh().is_none());
        let refused = self.simulation.refused;
        let refusals =
            move || refused.read().iter().map(|it| &*it.message).collect::<Vec<_>>().join(" ");
        let instead =
            move || (self.has_mistake.get() || !refused.read().is_empty()).then_some(waiting);
        let verdict = move || {
            headline.get().map(
                |it| view! { <h2>{it.text}</h2><span class="tag">{it.method.to_string()}</span> },
            )
        };
        view! {
            <div class="outcome" class:stale=is_stale>
                <p class="message problem" role="alert">{live(refusals)}</p>
                <div class="verdict">{live(verdict)}</div>
                {simulation_status(self.simulation, Signal::derive(instead))}
                {figures}
            </div>
        }
        .into_any()
    }
}
