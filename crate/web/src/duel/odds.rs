//! Keeps the exact odds and the simulation in step with the form.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_base::{Problem, Side};
use oddsmith_engine::duel::{
    ChartView, DuelJob, Exact, Field, ReplayTask, Report, Request, Solving, report_of,
    solve_if_quick,
};
use oddsmith_engine::job::Job;
use oddsmith_engine::pick::Pick;
use oddsmith_engine::summary::{Chart, InWords, Row, Summary};
use oddsmith_forms::link::ToLink;
use oddsmith_forms::run_size::RunSize;

use super::Draft;
use crate::reactive::effect;
use crate::running::{Fight, Preparing, Runner, Simulation, Stage, Started};
use crate::share::{Shareable, Source, json};

/// A duel without its names and the size of its run.
#[derive(Clone, PartialEq)]
pub struct DuelFight(pub Request);

impl DuelFight {
    pub fn of(request: &Request) -> DuelFight {
        let mut fight = Request::new(request.a.clone().named(""), request.b.clone().named(""));
        (fight.game, fight.rules) = (request.game.clone(), request.rules.clone());
        DuelFight(fight)
    }

    pub fn request(&self, RunSize { runs, until, seed }: RunSize) -> Request {
        let mut request = self.0.clone();
        (request.runs, request.until, request.seed) = (runs, until, seed.unwrap_or_default());
        request
    }
}

impl Fight for DuelFight {
    type Job = DuelJob;
    const USUAL_RUNS: u64 = 100_000;
    const LONGEST_ON_OPENING: f64 = 3.0;
    const LONGEST_AFTER_EDIT: f64 = 0.5;
    const UNASKED: Started = Started::ByItself;

    fn prepare(&self, size: RunSize) -> Preparing<DuelJob> {
        let request = self.request(size);
        Box::new(move || Some(DuelJob::simulation(request.clone())))
    }
}

#[derive(Clone, Copy)]
pub struct Odds {
    draft: Draft,
    /// The last duel that had no mistake.
    pub request: StoredValue<Option<Request>>,
    exact: StoredValue<Option<Exact>>,
    /// Whether the form has been replaced, and not typed in, since it was last taken up.
    is_opening: StoredValue<bool>,
    /// The form's mistakes, and what a formula has come to in a battle if that stopped the run.
    pub problems: Memo<Vec<Problem>>,
    pub solver: Runner,
    pub simulation: Simulation<DuelFight>,
    /// The latest report that has a verdict, or failing that any.
    pub shown: RwSignal<Option<Arc<Report>>>,
    pub summary: Memo<Summary>,
    /// Whether `shown` no longer matches the form.
    pub stale: RwSignal<bool>,
    /// The figures of the last simulation, for the table to keep until the next.
    pub earlier: RwSignal<Vec<Row>>,
    /// Its place in `ChartView::ALL`.
    pub chart_view: RwSignal<usize>,
}

impl Odds {
    pub fn follow(draft: Draft) -> Odds {
        let shown = RwSignal::new(None::<Arc<Report>>);
        let simulation = Simulation::new();
        let in_the_form = Memo::new(move |_| draft.draft.read().problems());
        let odds = Odds {
            problems: Memo::new(move |_| [in_the_form.get(), simulation.refused.get()].concat()),
            draft,
            request: StoredValue::new(None),
            exact: StoredValue::new(None),
            is_opening: StoredValue::new(true),
            solver: Runner::new(),
            simulation,
            shown,
            summary: Memo::new(move |_| {
                shown.get().map(|it| it.words().summary()).unwrap_or_default()
            }),
            stale: RwSignal::new(false),
            earlier: RwSignal::new(Vec::new()),
            chart_view: RwSignal::new(0),
        };
        draft.keeping.on_replace(move |_| odds.is_opening.set_value(true));
        effect(move || {
            draft.draft.track();
            odds.catch_up();
        });
        effect(move || {
            odds.simulation.report.track();
            odds.simulation.refused.track();
            untrack(|| odds.show());
        });
        odds
    }

    pub fn problem_at(self, place: &str) -> Option<String> {
        self.problems.read().iter().find(|it| it.place == place).map(|it| it.message.clone())
    }

    /// Takes up the form as it now is. While the fight has a mistake in it, a run goes on and its results fill in,
    /// marked as stale.
    pub fn catch_up(self) {
        let (request, size) =
            self.draft.draft.with_untracked(|form| (form.read_fight(), form.run_size()));
        let is_opening = std::mem::take(&mut *self.is_opening.write_value());
        untrack(|| {
            if let Ok(request) = request {
                self.set_request(request.clone());
                self.simulation.follow(DuelFight::of(&request), size, is_opening);
            }
            self.show();
        });
    }

    pub fn set_request(self, request: Request) {
        let fight = DuelFight::of(&request);
        let before = self.request.write_value().replace(request);
        if before.as_ref().map(DuelFight::of).as_ref() != Some(&fight) {
            self.solve(&fight.0);
        }
    }

    fn solve(self, request: &Request) {
        self.solver.forget();
        self.exact.set_value(None);
        match solve_if_quick(request) {
            Ok(Solving::Solved(exact)) => self.exact.set_value(Some(exact)),
            Ok(Solving::InWorker(job)) => {
                self.solver.start(*job, Started::ByTheUser, move |job| {
                    if job.progress().done {
                        self.exact.set_value(job.report().exact);
                        untrack(|| self.show());
                    }
                });
            }
            Ok(Solving::SimulatedOnly) | Err(_) => {}
        }
    }

    /// Calculate Battle. Whether the form could be read.
    pub fn calculate(self) -> bool {
        self.catch_up();
        if self.draft.draft.read_untracked().read(0).is_err() {
            return false;
        }
        if let Some(Stage::Failed(_)) = untrack(|| self.solver.stage()) {
            self.solver.resume();
        }
        self.simulation.calculate();
        true
    }

    fn show(self) {
        let simulated = self.simulation.report.read().as_ref().and_then(|it| it.simulated.clone());
        let report = self.request.with_value(|request| {
            report_of(request.as_ref()?, self.exact.get_value(), simulated).ok()
        });
        let Some(report) = report else { return self.stale.set(true) };
        let has_verdict = |report: &Report| report.verdict.is_some();
        let replaces =
            has_verdict(&report) || !self.shown.read().as_deref().is_some_and(has_verdict);
        let spoils_the_fight =
            |it: &Problem| Field::RUN.iter().all(|field| field.place() != it.place);
        self.stale.set(!replaces || self.problems.read().iter().any(spoils_the_fight));
        if report.simulated.is_some() {
            self.earlier.set(report.words().summary().figures.rows);
        }
        // An equal report would only start the replay again.
        if replaces && self.shown.read().as_deref() != Some(&report) {
            self.shown.set(Some(Arc::new(report)));
        }
    }

    /// The replay's task. `None` without a finished run, and `Some(None)` if the run has no such battle.
    pub fn replay(self, pick: Pick) -> Option<Option<ReplayTask>> {
        let is_over = self.simulation.runner.stage().is_some_and(|stage| stage != Stage::Running);
        let report =
            self.shown.get().filter(|it| is_over && !self.stale.get() && it.simulated.is_some())?;
        Some(ReplayTask::new(&report, pick))
    }

    pub fn names(self) -> [String; 2] {
        let names = |report: Arc<Report>| Side::BOTH.map(|side| report.words().name(side));
        self.shown.get().map(names).unwrap_or_default()
    }

    pub fn chart(self) -> Option<Chart> {
        self.shown.get()?.words().chart(*ChartView::ALL.get(self.chart_view.get())?)
    }

    pub fn why_no_chart(self) -> Option<&'static str> {
        self.shown.get()?.words().why_no_chart(*ChartView::ALL.get(self.chart_view.get())?)
    }

    pub fn source(self) -> Source {
        let has_verdict = move || self.shown.get().is_some_and(|report| report.verdict.is_some());
        let describe = move |()| {
            let report = self.shown.get()?;
            let job = DuelJob::simulation(report.words().request().clone());
            Some(Shareable {
                summary: self.summary.get(),
                link: report.link(),
                chart: self.chart().or_else(|| report.words().chart(ChartView::ByRound)),
                is_a_long_run: job.is_ok_and(|job| job.effort() > DuelFight::LONGEST_ON_OPENING),
                json: Box::new(move || json(&*report)),
                csv: None,
            })
        };
        Source {
            ready: Signal::derive(move || has_verdict() && !self.stale.get()),
            describe: Callback::new(describe),
        }
    }
}
