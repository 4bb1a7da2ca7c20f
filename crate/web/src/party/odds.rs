//! Keeps the simulation in step with the editor.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_base::number::Convention;
use oddsmith_engine::battle::load::Loading;
use oddsmith_engine::battle::{BattleJob, ChartView, Pick, ReplayTask};
use oddsmith_engine::summary::{Chart, InWords, Summary};
use oddsmith_forms::link::Link;
use oddsmith_forms::party::{Remark, Results, USUAL_RUNS, Work};
use oddsmith_forms::run_size::RunSize;

use super::Editing;
use crate::browser::convention;
use crate::reactive::effect;
use crate::running::{Fight, Preparing, Simulation, Started};
use crate::share::{Shareable, Source, json};

/// A scenario's text. The run is the same whichever variant is being edited.
#[derive(Clone, PartialEq)]
pub struct PartyFight(String);

impl Fight for PartyFight {
    type Job = BattleJob;
    const USUAL_RUNS: u64 = USUAL_RUNS;
    const LONGEST_ON_OPENING: f64 = 10.0;
    const LONGEST_AFTER_EDIT: f64 = f64::INFINITY;
    const UNASKED: Started = Started::WhileTyping;

    /// Each variant is checked in a step of its own.
    fn prepare(&self, size: RunSize) -> Preparing<BattleJob> {
        let mut request =
            Work::of(&self.0).request(Convention::Point, size.seed.unwrap_or_default());
        request.runs = size.runs;
        let mut loading = None;
        Box::new(move || match loading.as_mut() {
            None => {
                loading = Some(Loading::new(&request.scenario, &[]));
                None
            }
            Some(begun) => {
                let has_more = begun.as_mut().is_ok_and(Loading::next_variant);
                let loaded = loading.take_if(|_| !has_more)?.and_then(Loading::finish);
                Some(BattleJob::from_loaded(request.clone(), loaded))
            }
        })
    }
}

#[derive(Clone, Copy)]
pub struct Odds {
    pub simulation: Simulation<PartyFight>,
    /// Those of the editor, or else those that only preparing or running the battles has found.
    pub problems: Memo<Vec<Remark>>,
    /// Of the latest report that has figures.
    pub results: RwSignal<Option<Arc<Results>>>,
    pub summary: Memo<Summary>,
    /// Whether there are figures that no longer match the editor.
    pub stale: Memo<bool>,
    /// The index of the chosen chart view, and of the group of fighters in the HP chart.
    pub chart_view: RwSignal<usize>,
    pub hp_group: RwSignal<usize>,
}

impl Odds {
    pub fn follow(editing: Editing) -> Odds {
        let (simulation, results) = (Simulation::new(), RwSignal::new(None::<Arc<Results>>));
        let report = move || {
            simulation
                .report
                .get()
                .filter(|it: &Arc<oddsmith_engine::battle::Report>| it.simulated.is_some())
        };
        let problems = Memo::new(move |_| {
            let refused = simulation.refused.get();
            editing.with(|it| {
                it.remarks(if it.problems().is_empty() { &refused } else { it.problems() })
            })
        });
        let is_current = move || editing.with(|it| it.is_sound()) && report().is_some();
        effect(move || {
            let work = editing.with(|it| it.is_sound().then(|| it.work().clone()));
            let is_opening = std::mem::take(&mut *editing.is_opening.write_value());
            if let Some(work) = work {
                let size = work.run_size(convention());
                untrack(|| simulation.follow(PartyFight(work.text), size, is_opening));
            }
        });
        let variant = Memo::new(move |_| editing.with(|it| it.work().variant));
        effect(move || {
            let variant = variant.get();
            report()
                .into_iter()
                .for_each(|report| results.set(Some(Results::new(report, variant).into())));
        });
        Odds {
            simulation,
            problems,
            results,
            summary: Memo::new(move |_| {
                results.get().map(|it| it.summary.clone()).unwrap_or_default()
            }),
            stale: Memo::new(move |_| results.read().is_some() && !is_current()),
            chart_view: RwSignal::new(0),
            hp_group: RwSignal::new(0),
        }
    }

    pub fn is_running(self) -> bool {
        self.simulation.runner.is_running()
    }

    /// The results, if they are of this very scenario.
    pub fn fresh(self) -> Option<Arc<Results>> {
        self.results.get().filter(|_| !self.stale.get())
    }

    /// The replay's task. `None` without a finished run, and `Some(None)` if the run has no such battle.
    pub fn replay(self, pick: Pick) -> Option<Option<ReplayTask>> {
        Some(ReplayTask::new(self.fresh().filter(|_| !self.is_running())?.shown(), pick))
    }

    pub fn can_be_fled(self) -> bool {
        self.results.get().is_some_and(|results| results.shown().words().can_be_fled())
    }

    pub fn sides(self) -> [String; 2] {
        let name =
            |side: usize| self.summary.read().figures.heads.get(side).map(|it| it.text.clone());
        [0, 1].map(|side| name(side).unwrap_or_default())
    }

    pub fn chart(self) -> Option<Chart> {
        let views = [ChartView::ByRound, ChartView::Lengths, ChartView::Hp(self.hp_group.get())];
        self.results.get()?.shown().words().chart(*views.get(self.chart_view.get())?)
    }

    /// A link that reproduces exactly these figures.
    pub fn link(self) -> Option<Link> {
        self.fresh().map(|results| results.link())
    }

    /// `view` is what links call the view that they open on.
    pub fn source(self, view: Signal<Option<String>>) -> Source {
        let describe = move |()| {
            let results = self.fresh()?;
            let seconds = self.simulation.runner.status.get().map_or(0.0, |status| status.seconds);
            Some(Shareable {
                summary: results.summary.clone(),
                link: results.link().with_view(view.get_untracked()),
                chart: self.chart(),
                json: Box::new(move || json(results.shown())),
                csv: None,
                is_a_long_run: seconds > PartyFight::LONGEST_ON_OPENING,
            })
        };
        Source {
            ready: Signal::derive(move || self.fresh().is_some()),
            describe: Callback::new(describe),
        }
    }
}
