//! The pieces of work that a party battle's job hands out.

use std::sync::Arc;

use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::count::{self, Counted};
use oddsmith_battle::exact::{Budget, odds, screen};
use oddsmith_battle::probe::probe;
use oddsmith_battle::scenario::Scenario;
use serde::{Deserialize, Serialize};

use super::record;
use super::replay::Recording;
use super::run::{RunOutcome, TaskKind};
use super::words::overrun_problem;
use crate::job::Task;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BattleTask {
    pub scenario: Arc<Scenario>,
    pub seed: u64,
    pub kind: TaskKind,
    /// The estimated running time in seconds.
    pub effort: f64,
}

impl Task for BattleTask {
    const NAME: &str = "battle";
    type Outcome = RunOutcome<Counted, Recording>;

    fn run(&self) -> Self::Outcome {
        let rules = Rulebook::recent(&self.scenario);
        match self.kind {
            TaskKind::Probe => RunOutcome::Probe(
                probe(&rules, self.seed),
                screen(&rules, None, Budget::ODDS).err(),
            ),
            TaskKind::Solve(budget) => RunOutcome::Solved(odds(&rules, budget)),
            TaskKind::Simulate { block, is_paired } => {
                match count::simulate_sampled(&rules, self.seed, block, is_paired) {
                    Ok(counted) => RunOutcome::Counted(Box::new(counted)),
                    Err(overrun) => {
                        RunOutcome::Stopped(overrun_problem(overrun, &self.scenario).into())
                    }
                }
            }
            TaskKind::Record { battle } => {
                RunOutcome::Recorded(record::record(&rules, self.seed, battle))
            }
        }
    }

    fn effort(&self) -> f64 {
        self.effort
    }
}
