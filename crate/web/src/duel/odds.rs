//! Keeps the exact odds and the simulation in step with the form.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith::Reply;
use oddsmith::battle::Pick;
use oddsmith::duel::{ChartView, Exact, Field, Form, Report, Request, Simulated, Solving};
use oddsmith::summary::{Chart, Row};

use crate::browser::{Delay, fresh_seed};
use crate::pool::{Run, Stage, Status};
use crate::replay::Reel;
use crate::share::{Shareable, Source, json};
use crate::widgets::effect;

/// The most work, in seconds, that starts without a click: as the page opens, and after an edit.
const UNASKED_ON_OPENING: f64 = 3.0;
const UNASKED_ON_EDIT: f64 = 0.5;
const TYPING_PAUSE_MS: u64 = 200;

/// What a simulation depends on besides the fight.
#[derive(Clone, Copy, PartialEq)]
struct Effort {
    runs: u64,
    until: Option<f64>,
    seed: Option<u64>,
}

impl Effort {
    fn of(form: &Form) -> Option<Effort> {
        let Request { runs, until, seed, .. } = form.read(0).ok()?;
        Some(Effort { runs, until, seed: (!form.is_blank(Field::Seed)).then_some(seed) })
    }
}

/// What is known of the last fight that could be read.
#[derive(Default)]
struct Known {
    fight: Option<Request>,
    effort: Option<Effort>,
    exact: Option<Exact>,
    simulated: Option<Simulated>,
}

#[derive(Clone, Copy)]
pub struct Odds {
    form: RwSignal<Form>,
    known: StoredValue<Known>,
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
    /// Its place in `ChartView::ALL`.
    pub chart_view: RwSignal<usize>,
}

impl Odds {
    pub fn follow(form: RwSignal<Form>) -> Odds {
        let odds = Odds {
            form,
            known: StoredValue::default(),
            solving: StoredValue::new_local(None),
            simulating: StoredValue::new_local(None),
            pause: Delay::new(),
            shown: RwSignal::new(None),
            stale: RwSignal::new(false),
            earlier: RwSignal::new(Vec::new()),
            status: RwSignal::new(None),
            seed: RwSignal::new(None),
            awaited: RwSignal::new(false),
            chart_view: RwSignal::new(0),
        };
        odds.open();
        effect(move || {
            form.track();
            untrack(|| odds.take_up(UNASKED_ON_EDIT, TYPING_PAUSE_MS));
        });
        odds
    }

    /// Takes up a form that was opened, not typed.
    pub fn open(self) {
        self.take_up(UNASKED_ON_OPENING, 0);
    }

    /// Forgets what the form has outdated, and works out anew what is quick. While the fight has a
    /// mistake in it, a run goes on and its results fill in, marked as stale.
    fn take_up(self, unasked: f64, pause_ms: u64) {
        let (fight, effort) =
            self.form.with_untracked(|form| (form.read_fight().ok(), Effort::of(form)));
        if let Some(fight) = fight {
            let mut known = self.known.write_value();
            let new_fight =
                !known.fight.replace(fight.clone()).is_some_and(|old| old.same_fight(&fight));
            let new_effort = std::mem::replace(&mut known.effort, effort) != effort;
            drop(known);
            if new_fight {
                self.solve(&fight);
            }
            if new_fight || new_effort {
                self.forget_simulation();
                let job = self.form.with_untracked(|form| form.read(0)?.simulation());
                if job.is_ok_and(|job| job.effort() <= unasked) {
                    self.awaited.set(true);
                    self.pause.run(pause_ms, move || self.simulate());
                }
            }
        }
        self.show();
    }

    fn forget_simulation(self) {
        self.pause.cancel();
        self.simulating.set_value(None);
        self.known.write_value().simulated = None;
        self.status.set(None);
        self.awaited.set(false);
    }

    fn solve(self, fight: &Request) {
        self.solving.set_value(None);
        self.known.write_value().exact = None;
        match fight.solve_if_quick() {
            Ok(Solving::Solved(exact)) => self.known.write_value().exact = Some(exact),
            Ok(Solving::InWorker(job)) => {
                let run = Run::start(job, move |reply, status| match (reply, &status.stage) {
                    (Reply::Duel(report), Stage::Done) => {
                        self.known.write_value().exact = report.exact;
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
        let Ok(request) = self.form.with_untracked(|form| form.read(0)) else { return false };
        // A solver that failed gets another try.
        let solving = self.solving.with_value(|run| run.as_ref().is_some_and(Run::is_running));
        if !solving && self.known.read_value().exact.is_none() {
            self.solve(&request);
        }
        self.simulate();
        true
    }

    fn simulate(self) {
        self.forget_simulation();
        let asked = self.known.with_value(|known| known.fight.clone().zip(known.effort));
        let Some((mut request, Effort { runs, until, seed })) = asked else { return };
        (request.runs, request.until, request.seed) =
            (runs, until, seed.unwrap_or_else(fresh_seed));
        let Ok(job) = request.simulation() else { return };
        self.seed.set(Some(request.seed));
        let run = Run::start(job, move |reply, status| {
            if let Reply::Duel(report) = reply {
                self.known.write_value().simulated = report.simulated;
            }
            self.status.set(Some(status));
            self.show();
        });
        self.simulating.set_value(Some(run));
    }

    pub fn stop(self) {
        self.simulating.with_value(|run| run.iter().for_each(Run::stop));
    }

    pub fn reel(self, pick: Pick) -> Reel {
        let is_over = self.status.get().is_some_and(|status| status.stage != Stage::Running);
        let report = self
            .shown
            .get()
            .filter(|report| is_over && !self.stale.get() && report.simulated.is_some());
        report.map_or(Reel::NotYet, |report| {
            report.replay_job(pick).map_or(Reel::NoSuchBattle, Reel::of_duel)
        })
    }

    pub fn names(self) -> [String; 2] {
        self.shown
            .get()
            .map(|report| oddsmith::Side::BOTH.map(|side| report.name(side)))
            .unwrap_or_default()
    }

    pub fn chart(self) -> Option<Chart> {
        self.shown.get()?.chart(*ChartView::ALL.get(self.chart_view.get())?)
    }

    pub fn source(self) -> Source {
        let has_verdict = move || self.shown.get().is_some_and(|report| report.verdict.is_some());
        let describe = move |()| {
            let report = self.shown.get()?;
            let chart = self.chart().or_else(|| report.chart(ChartView::ByRound));
            let waits_for_a_click = report.effort() > UNASKED_ON_OPENING;
            let (summary, link) = (report.summary(), report.link());
            Some(Shareable {
                summary,
                link,
                json: Box::new(move || json(&*report)),
                csv: None,
                chart,
                waits_for_a_click,
            })
        };
        Source {
            ready: Signal::derive(move || has_verdict() && !self.stale.get()),
            describe: Callback::new(describe),
        }
    }

    fn show(self) {
        let report = self.known.with_value(|known| {
            known.fight.as_ref()?.report(known.exact.clone(), known.simulated.clone()).ok()
        });
        let Some(report) = report else { return self.stale.set(true) };
        let has_verdict = |report: &Report| report.verdict.is_some();
        let replaces = has_verdict(&report)
            || !self.shown.read_untracked().as_deref().is_some_and(has_verdict);
        self.stale.set(!replaces || self.form.read_untracked().read_fight().is_err());
        if report.simulated.is_some() {
            self.earlier.set(report.summary().rows);
        }
        if replaces {
            self.shown.set(Some(Arc::new(report)));
        }
    }
}
