//! Keeps the simulation in step with the editor.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_base::number::Convention;
use oddsmith_engine::Reply;
use oddsmith_engine::battle::journey::{self, JourneyJob};
use oddsmith_engine::battle::load::Loading;
use oddsmith_engine::battle::{BattleJob, Pick, ReplayTask};
use oddsmith_engine::request::SubjectJob;
use oddsmith_engine::summary::{Chart, Summary};
use oddsmith_forms::link::Link;
use oddsmith_forms::party::{Remark, Results, Run, USUAL_RUNS, Work};
use oddsmith_forms::run_size::RunSize;

use super::Editing;
use crate::browser::convention;
use crate::reactive::effect;
use crate::replay::{Replays, Search};
use crate::running::{Fight, Preparing, Simulation, Started};
use crate::share::{Shareable, Source, json};

/// A scenario's text. The run is the same whichever variant is being edited.
#[derive(Clone, PartialEq)]
pub struct PartyFight(String);

impl Fight for PartyFight {
    type Job = SubjectJob;
    const USUAL_RUNS: u64 = USUAL_RUNS;
    const LONGEST_ON_OPENING: f64 = 10.0;
    const LONGEST_AFTER_EDIT: f64 = f64::INFINITY;
    const UNASKED: Started = Started::WhileTyping;

    fn noun(job: &SubjectJob) -> &'static str {
        if matches!(job, SubjectJob::Journey(_)) { "journey" } else { "battle" }
    }

    /// Each variant is checked in a step of its own.
    fn prepare(&self, size: RunSize) -> Preparing<SubjectJob> {
        let work = Work { runs: size.runs.to_string(), ..Work::of(&self.0) };
        let request = work.request(Convention::Point, size.seed.unwrap_or_default());
        let mut loading = None;
        Box::new(move || match loading.as_mut() {
            None => {
                loading = Some(Loading::new(&request.scenario, &[]));
                None
            }
            Some(begun) => {
                let has_more = begun.as_mut().is_ok_and(Loading::next_variant);
                let loaded = loading.take_if(|_| !has_more)?.and_then(Loading::finish);
                let request = request.clone();
                Some(match loaded.as_ref().is_ok_and(|it| it.catalog.is_about_journey) {
                    true => JourneyJob::from_loaded(request, loaded)
                        .map(|job| SubjectJob::Journey(job.into())),
                    false => BattleJob::from_loaded(request, loaded)
                        .map(|job| SubjectJob::Battle(job.into())),
                })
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
    /// What [`Results::chart`] is asked for.
    pub chart_view: RwSignal<usize>,
    pub chart_thing: RwSignal<usize>,
}

impl Odds {
    pub fn follow(editing: Editing) -> Odds {
        let (simulation, results) = (Simulation::new(), RwSignal::new(None::<Arc<Results>>));
        let report =
            move || simulation.report.get().filter(|it: &Arc<Reply>| Results::has_figures(it));
        let problems = Memo::new(move |_| {
            let refused = simulation.refused.get();
            editing.with(|it| {
                it.remarks(if it.problems().is_empty() { &refused } else { it.problems() })
            })
        });
        let is_current = move || editing.with(|it| it.is_sound()) && report().is_some();
        effect(move || {
            let work = editing.with(|it| {
                it.is_sound().then(|| Work { text: it.text_to_run(), ..it.work().clone() })
            });
            let is_opening = std::mem::take(&mut *editing.is_opening.write_value());
            if let Some(work) = work {
                let size = work.run_size(convention());
                untrack(|| simulation.follow(PartyFight(work.text), size, is_opening));
            }
        });
        let variant = Memo::new(move |_| editing.with(|it| it.work().variant));
        effect(move || {
            let variant = variant.get();
            if let Some(new) = report().and_then(|report| Results::new(report, variant)) {
                results.set(Some(new.into()));
            }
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
            chart_thing: RwSignal::new(0),
        }
    }

    pub fn is_running(self) -> bool {
        self.simulation.runner.is_running()
    }

    /// The results, if they are of this very scenario.
    pub fn fresh(self) -> Option<Arc<Results>> {
        self.results.get().filter(|_| !self.stale.get())
    }

    pub fn replays(self) -> Replays {
        let find = move |pick: Pick| {
            let results = self.fresh().filter(|_| !self.is_running())?;
            let legs = |legs: Vec<journey::Leg>| {
                legs.into_iter().map(|leg| (leg.title, Arc::new(leg.replay_frames))).collect()
            };
            Some(match results.run()? {
                Run::Battle(report) => ReplayTask::new(report, pick).map(Search::for_battle),
                Run::Journey(report) => {
                    journey::ReplayTask::new(report, pick).map(|task| Search::new(task, legs))
                }
            })
        };
        let can_be_fled = Memo::new(move |_| self.results.get().is_some_and(|it| it.can_be_fled()));
        Replays {
            find: Callback::new(find),
            sides: Signal::derive(move || (!self.is_of_journey()).then(|| self.sides())),
            can_be_fled: can_be_fled.into(),
        }
    }

    /// Whether the figures on show, fresh or stale, are those of a journey.
    pub fn is_of_journey(self) -> bool {
        self.results.get().is_some_and(|results| results.battle().is_none())
    }

    pub fn sides(self) -> [String; 2] {
        let name =
            |side: usize| self.summary.read().inputs.get(side).map(|it| it.label.text.clone());
        [0, 1].map(|side| name(side).unwrap_or_default())
    }

    pub fn chart(self) -> Option<Chart> {
        self.results.get()?.chart(self.chart_view.get(), self.chart_thing.get())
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
            let for_csv = results.clone();
            Some(Shareable {
                summary: results.summary.clone(),
                link: results.link().with_view(view.get_untracked()),
                chart: self.chart(),
                json: Box::new(move || json(results.shown())),
                csv: Some(Box::new(move || for_csv.to_csv())),
                is_a_long_run: seconds > PartyFight::LONGEST_ON_OPENING,
            })
        };
        Source {
            ready: Signal::derive(move || self.fresh().is_some()),
            describe: Callback::new(describe),
        }
    }
}
