//! The pieces of work that a party battle's job hands out.

use std::sync::Arc;

use oddsmith_base::blocks::Block;
use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::count::{self, Counted};
use oddsmith_battle::probe::{Probe, probe};
use oddsmith_battle::scenario::Scenario;
use oddsmith_battle::stepper::Overrun;
use serde::{Deserialize, Serialize};

use super::record;
use super::replay::Recording;
use crate::job::Task;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BattleTask {
    pub scenario: Arc<Scenario>,
    pub seed: u64,
    pub kind: TaskKind,
    /// The estimated running time in seconds.
    pub effort: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TaskKind {
    /// Plays a few battles to size the blocks, since a fight's length cannot be predicted.
    Probe,
    Simulate {
        block: Block,
        is_paired: bool,
    },
    Record {
        battle: u64,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum BattleOutcome {
    Probe(Probe),
    Counted(Box<Counted>),
    Stopped(Overrun),
    Recorded(Recording),
}

impl Task for BattleTask {
    const NAME: &str = "battle";
    type Outcome = BattleOutcome;

    fn run(&self) -> BattleOutcome {
        let rules = Rulebook::recent(&self.scenario);
        match self.kind {
            TaskKind::Probe => BattleOutcome::Probe(probe(&rules, self.seed)),
            TaskKind::Simulate { block, is_paired } => {
                match count::simulate_sampled(&rules, self.seed, block, is_paired) {
                    Ok(counted) => BattleOutcome::Counted(Box::new(counted)),
                    Err(overrun) => BattleOutcome::Stopped(overrun),
                }
            }
            TaskKind::Record { battle } => {
                BattleOutcome::Recorded(record::record(&rules, self.seed, battle))
            }
        }
    }

    fn effort(&self) -> f64 {
        self.effort
    }
}
