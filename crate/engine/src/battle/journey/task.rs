//! The pieces of work that a journey's job hands out. Each carries the scenario's text, which is far smaller than the
//! checked scenarios of all its fights.

use std::sync::Arc;

use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_battle::exact::Unsolved;
use oddsmith_battle::journey::{JourneyTally, probe};
use serde::{Deserialize, Serialize};

use super::replay::{Recording, record};
use super::route::Prepared;
use crate::battle::run::{RunOutcome, TaskKind};
use crate::battle::trial::Warning;
use crate::job::Task;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JourneyTask {
    pub text: Arc<str>,
    pub seed: u64,
    pub kind: TaskKind,
    /// The estimated running time in seconds.
    pub effort: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counted {
    pub tally: JourneyTally,
    pub outcome_bits: Vec<OutcomeBits>,
    /// Those of checking the journey's fights, and of the faults in them.
    pub warnings: Vec<Warning>,
}

impl Counted {
    pub fn add(&mut self, later: Counted) {
        self.tally.add(&later.tally);
        self.outcome_bits.extend(later.outcome_bits);
        for warning in later.warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }
}

impl Task for JourneyTask {
    const NAME: &str = "journey";
    type Outcome = RunOutcome<Counted, Recording>;

    fn run(&self) -> Self::Outcome {
        let outcome = Prepared::recent(&self.text).and_then(|prepared| {
            Ok(match self.kind {
                TaskKind::Probe => {
                    RunOutcome::Probe(probe(&prepared.journey, self.seed), Some(Unsolved::Journey))
                }
                TaskKind::Solve(_) => RunOutcome::Solved(Err(Unsolved::Journey)),
                TaskKind::Record { battle } => {
                    RunOutcome::Recorded(record(&prepared, self.seed, battle))
                }
                TaskKind::Simulate { block, is_paired } => {
                    let (tally, outcome_bits) = prepared.simulate(self.seed, block, is_paired)?;
                    let warnings = prepared.warnings.iter().cloned().chain(prepared.faults(&tally));
                    let warnings = warnings.map(Warning::from).collect();
                    RunOutcome::Counted(Counted { tally, outcome_bits, warnings }.into())
                }
            })
        });
        outcome.unwrap_or_else(|problem| RunOutcome::Stopped(problem.into()))
    }

    fn effort(&self) -> f64 {
        self.effort
    }
}
