//! Keeps the simulation in step with the editor.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith::battle::{ChartView, Report, Request};
use oddsmith::summary::Chart;
use oddsmith::{Job, Problem, Reply};

use super::Draft;
use crate::browser::{Delay, convention, fresh_seed};
use crate::pool::{Run, Stage, Status};
use crate::share::{Shareable, Source};
use crate::widgets::effect;

const TYPING_PAUSE_MS: u64 = 250;
/// A run that nobody asked for is stopped after this long.
const UNASKED_MS: u64 = 20_000;

#[derive(Clone, Copy)]
pub struct Odds {
    draft: Draft,
    run: StoredValue<Option<Run>, LocalStorage>,
    pause: Delay,
    patience: Delay,
    /// It outlasts edits, so that their effect shows against the same luck.
    fresh_seed: RwSignal<u64>,
    request: Memo<Request>,
    /// What only loading the variants has found.
    pub refused: RwSignal<Vec<Problem>>,
    pub problems: Memo<Vec<Problem>>,
    /// The latest report that has figures.
    pub shown: RwSignal<Option<Arc<Report>>>,
    /// Whether `shown` no longer matches the editor.
    pub stale: RwSignal<bool>,
    pub status: RwSignal<Option<Status>>,
    /// Its place among the buttons, and which fighters the chart of HP has.
    pub chart_view: RwSignal<usize>,
    pub hp_group: RwSignal<usize>,
}

impl Odds {
    pub fn follow(draft: Draft) -> Odds {
        let (fresh_seed, refused) = (RwSignal::new(fresh_seed()), RwSignal::new(Vec::new()));
        let is_sound = Memo::new(move |_| draft.editor.read().problems().is_empty());
        let odds = Odds {
            draft,
            run: StoredValue::new_local(None),
            pause: Delay::new(),
            patience: Delay::new(),
            fresh_seed,
            request: Memo::new(move |_| draft.work.read().request(convention(), fresh_seed.get())),
            refused,
            problems: Memo::new(move |_| {
                if is_sound.get() { refused.get() } else { draft.editor.read().problems().to_vec() }
            }),
            shown: RwSignal::new(None),
            stale: RwSignal::new(false),
            status: RwSignal::new(None),
            chart_view: RwSignal::new(0),
            hp_group: RwSignal::new(0),
        };
        let asked = StoredValue::new(None::<Request>);
        effect(move || {
            let wanted = is_sound.get().then(|| odds.request.get());
            if *asked.read_value() != wanted || wanted.is_none() {
                let wait = if odds.shown.read_untracked().is_some() { TYPING_PAUSE_MS } else { 0 };
                odds.forget();
                if wanted.is_some() {
                    odds.pause.run(wait, move || odds.simulate(false));
                }
                asked.set_value(wanted);
            }
        });
        odds
    }

    fn forget(self) {
        self.pause.cancel();
        self.patience.cancel();
        self.run.set_value(None);
        self.status.set(None);
        self.stale.set(self.shown.read_untracked().is_some());
    }

    fn simulate(self, is_asked: bool) {
        self.forget();
        let job = Job::new(self.request.get_untracked());
        self.refused.set(
            job.as_ref()
                .err()
                .map(|problems| problems.iter().cloned().collect())
                .unwrap_or_default(),
        );
        let Ok(job) = job else { return };
        let run = Run::start(job, move |reply, status| {
            if let Reply::Battle(report) = reply
                && report.simulated.is_some()
            {
                self.shown.set(Some(Arc::new(report)));
                self.stale.set(false);
            }
            self.status.set(Some(status));
        });
        self.run.set_value(Some(run));
        if !is_asked {
            self.patience.run(UNASKED_MS, move || self.stop());
        }
    }

    /// Calculate Battle: to the end, however long that takes, and with fresh luck if it has got there before.
    pub fn calculate(self) {
        if self.status.read_untracked().as_ref().is_some_and(|status| status.stage == Stage::Done) {
            self.fresh_seed.set(fresh_seed());
        }
        // After the effect that the new seed sets off, whose own run this replaces.
        let start = move || self.simulate(true);
        if self.draft.editor.read_untracked().problems().is_empty() {
            leptos::task::spawn_local(async move {
                leptos::task::tick().await;
                start();
            });
        }
    }

    pub fn stop(self) {
        self.run.with_value(|run| run.iter().for_each(Run::stop));
    }

    pub fn seed(self) -> u64 {
        self.request.read().seed
    }

    pub fn is_running(self) -> bool {
        self.status.read().as_ref().is_some_and(|status| status.stage == Stage::Running)
    }

    /// The report of this very scenario.
    pub fn fresh(self) -> Option<Arc<Report>> {
        self.shown.get().filter(|_| !self.stale.get())
    }

    pub fn finished(self) -> Option<Reply> {
        self.fresh()
            .filter(|_| !self.is_running())
            .map(|report| Reply::Battle(Report::clone(&report)))
    }

    pub fn sides(self) -> Signal<[String; 2]> {
        Signal::derive(move || {
            let names = |report: Arc<Report>| {
                report.simulated.as_ref().map(|run| [run.a.name.clone(), run.b.name.clone()])
            };
            self.shown.get().and_then(names).unwrap_or_default()
        })
    }

    pub fn chart(self) -> Option<Chart> {
        let views = [ChartView::ByRound, ChartView::Lengths, ChartView::Hp(self.hp_group.get())];
        self.shown.get()?.chart(*views.get(self.chart_view.get())?)
    }

    pub fn source(self) -> Source {
        let describe = move |()| {
            let reply = Reply::Battle(Report::clone(&*self.shown.get()?));
            let waits_for_a_click =
                self.status.get().is_some_and(|status| status.seconds * 1000.0 > UNASKED_MS as f64);
            Some(Shareable { reply, chart: self.chart(), waits_for_a_click })
        };
        Source {
            ready: Signal::derive(move || self.fresh().is_some()),
            describe: Callback::new(describe),
        }
    }
}
