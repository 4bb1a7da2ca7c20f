//! A party battle as the subject of a run.

use std::sync::{Arc, OnceLock};

use oddsmith_base::Problems;
use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_battle::count::Counted;
use oddsmith_battle::scenario::Scenario;
use oddsmith_battle::tally::Tally;
use oddsmith_battle::why::{Contrast, Sample};

use super::load::Loaded;
use super::replay::Recording;
use super::run::{self, RunJob, Subject, TaskKind};
use super::{BattleTask, Report, Request};

/// The estimate of work that is used until a scenario's probe returns.
const WORK_A_FIGHTER: f64 = 100.0;

pub type BattleJob = RunJob<Battles>;

/// The battles of the base, or of one variant.
pub struct Battles {
    pub(super) scenario: Arc<Scenario>,
    pub(super) tally: Tally,
    pub(super) sample: Sample,
    /// Found when a report first needs them, and kept until the sample grows.
    pub(super) contrasts: OnceLock<Vec<Contrast>>,
}

impl BattleJob {
    pub fn new(request: Request) -> Result<BattleJob, Problems> {
        let loaded = run::load(&request);
        BattleJob::from_loaded(request, loaded)
    }

    pub fn from_loaded(
        request: Request,
        loaded: Result<Loaded, Problems>,
    ) -> Result<BattleJob, Problems> {
        let Loaded { document, base, variants, warnings, .. } = run::check(&request, loaded)?;
        let subjects =
            [(String::new(), base)].into_iter().chain(variants).map(|(name, scenario)| {
                let (tally, sample, contrasts) = Default::default();
                (name, Battles { scenario, tally, sample, contrasts })
            });
        Ok(RunJob::of(request, document, warnings, subjects))
    }
}

impl Subject for Battles {
    type Task = BattleTask;
    type Counted = Counted;
    type Recording = Recording;
    type Report = Report;

    fn task(&self, seed: u64, kind: TaskKind, effort: f64) -> BattleTask {
        BattleTask { scenario: self.scenario.clone(), seed, kind, effort }
    }

    fn guessed_work(&self) -> f64 {
        WORK_A_FIGHTER * self.scenario.fighters.len() as f64
    }

    fn join(counted: &mut Counted, later: Counted) {
        counted.tally.add(&later.tally);
        counted.outcome_bits.extend(later.outcome_bits);
        counted.sample.add(later.sample);
    }

    fn count(&mut self, Counted { tally, outcome_bits, sample }: Counted) -> Vec<OutcomeBits> {
        self.tally.add(&tally);
        if sample.battles() > 0 {
            self.sample.add(sample);
            self.contrasts.take();
        }
        outcome_bits
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }

    fn report(job: &BattleJob) -> Report {
        Report::new(job)
    }
}
