//! Keeps the exact odds and the simulation in step with the form.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith::Reply;
use oddsmith::duel::{Exact, Field, Form, Report, Request, Simulated, Solving};
use oddsmith::summary::Row;

use crate::browser::{Delay, fresh_seed};
use crate::pool::{Run, Stage, Status};

/// The most work, in seconds, that starts without a click: as the page opens, and after an edit.
const UNASKED_ON_OPENING: f64 = 3.0;
const UNASKED_ON_EDIT: f64 = 0.5;
const TYPING_PAUSE_MS: u64 = 200;

/// What a simulation depends on: the request without its names, and whether its seed was typed.
type Question = (Request, bool);

fn question(form: &Form) -> Option<Question> {
    let mut request = form.read(0).ok()?;
    request.a.name.clear();
    request.b.name.clear();
    Some((request, !form.is_blank(Field::Seed)))
}

#[derive(Clone, Copy)]
pub struct Odds {
    form: RwSignal<Form>,
    /// The last valid form's.
    question: StoredValue<Option<Question>>,
    exact: StoredValue<Option<Exact>>,
    simulated: StoredValue<Option<Simulated>>,
    solving: StoredValue<Option<Run>, LocalStorage>,
    simulating: StoredValue<Option<Run>, LocalStorage>,
    pause: Delay,
    /// The latest report that has a verdict, or failing that any.
    pub shown: RwSignal<Option<Arc<Report>>>,
    /// Whether `shown` no longer matches the form.
    pub stale: RwSignal<bool>,
    /// The figures of the last simulation, for the table to keep until the next.
    pub earlier: RwSignal<Vec<Row>>,
    pub status: RwSignal<Option<Status>>,
    pub seed: RwSignal<Option<u64>>,
    /// Whether a simulation is about to start by itself.
    pub awaited: RwSignal<bool>,
}

impl Odds {
    pub fn follow(form: RwSignal<Form>) -> Odds {
        let odds = Odds {
            form,
            question: StoredValue::new(None),
            exact: StoredValue::new(None),
            simulated: StoredValue::new(None),
            solving: StoredValue::new_local(None),
            simulating: StoredValue::new_local(None),
            pause: Delay::new(),
            shown: RwSignal::new(None),
            stale: RwSignal::new(false),
            earlier: RwSignal::new(Vec::new()),
            status: RwSignal::new(None),
            seed: RwSignal::new(None),
            awaited: RwSignal::new(false),
        };
        odds.take_up(UNASKED_ON_OPENING, 0);
        Effect::watch(
            move || form.track(),
            move |_, _, _| odds.take_up(UNASKED_ON_EDIT, TYPING_PAUSE_MS),
            false,
        );
        odds
    }

    /// Forgets what the form has outdated, and works out anew what is quick.
    fn take_up(self, unasked: f64, pause_ms: u64) {
        let (asked, before) = (self.form.with_untracked(question), self.question.get_value());
        if let Some((request, _)) = asked.as_ref().filter(|_| asked != before) {
            self.question.set_value(asked.clone());
            self.forget_simulation();
            if !before.is_some_and(|(before, _)| before.same_fight(request)) {
                self.solve(request);
            }
            if request.simulation().is_ok_and(|job| job.effort() <= unasked) {
                self.awaited.set(true);
                self.pause.run(pause_ms, move || self.simulate());
            }
        }
        self.show();
    }

    fn forget_simulation(self) {
        self.pause.cancel();
        self.simulating.set_value(None);
        self.simulated.set_value(None);
        self.status.set(None);
        self.awaited.set(false);
    }

    fn solve(self, request: &Request) {
        self.solving.set_value(None);
        self.exact.set_value(None);
        match request.solve_if_quick() {
            Ok(Solving::Solved(exact)) => self.exact.set_value(Some(exact)),
            Ok(Solving::InWorker(job)) => {
                let run = Run::start(job, move |reply, status| match (reply, &status.stage) {
                    (Reply::Duel(report), Stage::Done) => {
                        self.exact.set_value(report.exact);
                        self.show();
                    }
                    (_, Stage::Failed(_)) => self.status.set(Some(status)),
                    _ => {}
                });
                self.solving.set_value(Some(run));
            }
            Ok(Solving::SimulatedOnly) | Err(_) => {}
        }
    }

    /// Calculate Battle. Whether the form could be read.
    pub fn calculate(self) -> bool {
        self.take_up(0.0, 0);
        let Some((request, _)) = self.form.with_untracked(question) else { return false };
        // A solver that failed gets another try.
        if self
            .status
            .get_untracked()
            .is_some_and(|status| matches!(status.stage, Stage::Failed(_)))
        {
            self.solve(&request);
        }
        self.simulate();
        true
    }

    fn simulate(self) {
        self.forget_simulation();
        let Some((mut request, seed_is_typed)) = self.question.get_value() else { return };
        if !seed_is_typed {
            request.seed = fresh_seed();
        }
        let Ok(job) = request.simulation() else { return };
        self.seed.set(Some(request.seed));
        let run = Run::start(job, move |reply, status| {
            if let Reply::Duel(report) = reply {
                self.simulated.set_value(report.simulated);
            }
            self.status.set(Some(status));
            self.show();
        });
        self.simulating.set_value(Some(run));
    }

    pub fn stop(self) {
        self.simulating.with_value(|run| run.iter().for_each(Run::stop));
    }

    fn show(self) {
        // While the form has a mistake, a run goes on and its results fill in, marked as stale.
        let typed = self.form.with_untracked(|form| form.read(0).ok());
        let Some(request) = typed.clone().or_else(|| self.last_valid()) else {
            return self.stale.set(true);
        };
        let Ok(report) = request.report(self.exact.get_value(), self.simulated.get_value()) else {
            return;
        };
        let replaces = report.verdict.is_some()
            || self
                .shown
                .with_untracked(|shown| shown.as_ref().is_none_or(|shown| shown.verdict.is_none()));
        self.stale.set(typed.is_none() || !replaces);
        if report.simulated.is_some() {
            self.earlier.set(report.summary().rows);
        }
        if replaces {
            self.shown.set(Some(Arc::new(report)));
        }
    }

    fn last_valid(self) -> Option<Request> {
        let ((mut request, _), shown) = (self.question.get_value()?, self.shown.get_untracked()?);
        request.a.name.clone_from(&shown.a.name);
        request.b.name.clone_from(&shown.b.name);
        Some(request)
    }
}
