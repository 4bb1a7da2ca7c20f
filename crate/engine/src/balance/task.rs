//! The pieces of work that a what-if job hands out.

use std::sync::Arc;

use oddsmith_base::blocks::Block;
use oddsmith_base::luck::MODELS;
use serde::{Deserialize, Serialize};

use super::Fight;
use crate::battle::trial::{Measured, Trial, Warning};
use crate::duel;
use crate::job::Task;
use crate::measure::Measure;
use crate::parameter::{Parameter, StatStep};

/// A point's cost is not known in advance, so a task stops after about this long and leaves the rest undone.
pub(super) const SECONDS_A_TASK: f64 = 0.25;
/// The most work for solving one changed scenario exactly: where a question has a few dozen of them, and where it may have
/// thousands. A larger one is simulated.
pub(super) const SOLVING_WORK: u64 = 20_000_000;
pub(super) const SOLVING_WORK_AMONG_MANY: u64 = 500_000;
/// A search never plays battles from this number on, so they can give an unbiased final measurement.
const FIRST_FRESH_BATTLE: u64 = 1 << 50;

/// How a fight differs from the one that was asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Change {
    /// Up to two parameters, each as its index and the bits of its new value.
    Numbers([Option<(u16, u64)>; 2]),
    /// A step in the stat at this index among the parameters.
    Stat(usize, StatStep),
    /// What the check at this index is about.
    Check(usize),
    /// An index in [`MODELS`].
    Luck(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Point {
    pub change: Change,
    /// Whether it is measured on random streams that had no part in choosing it.
    pub is_fresh: bool,
}

impl Point {
    pub const BASE: Point = Point::of(Change::Numbers([None, None]));

    pub const fn of(change: Change) -> Point {
        Point { change, is_fresh: false }
    }

    /// The point at which the first one or two parameters have these values.
    pub fn at(values: &[f64]) -> Point {
        Point::of(Change::Numbers(
            [0, 1]
                .map(|parameter| Some((parameter, values.get(usize::from(parameter))?.to_bits()))),
        ))
    }

    pub fn on_fresh_streams(self) -> Point {
        Point { is_fresh: true, ..self }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BalanceTask {
    pub fight: Arc<Fight>,
    pub parameters: Arc<Vec<Parameter>>,
    pub seed: u64,
    pub pieces: Vec<(Point, Block)>,
    /// The most work for solving one changed scenario exactly.
    pub solving_work: u64,
    /// Whether the task also runs the unchanged fight to find its warnings. Only a job's first task does.
    pub finds_warnings: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BalanceOutcome {
    /// The results of the task's first pieces, as many as it had time for and at least one.
    pub measures: Vec<Measured>,
    /// The unchanged fight's warnings.
    pub warnings: Vec<Warning>,
}

impl Change {
    /// The index of each parameter that changes, with its new value.
    pub fn numbers(self, parameters: &[Parameter]) -> Vec<(usize, f64)> {
        match self {
            Change::Numbers(numbers) => (numbers.into_iter().flatten())
                .map(|(at, bits)| (usize::from(at), f64::from_bits(bits)))
                .collect(),
            Change::Stat(at, stat_step) => {
                vec![(at, stat_step.applied_to(parameters[at].value, parameters[at].value))]
            }
            Change::Check(_) | Change::Luck(_) => Vec::new(),
        }
    }
}

impl BalanceTask {
    fn each<T>(&self, measure: impl Fn(Change, Block, &mut f64) -> T) -> Vec<T> {
        let mut seconds = SECONDS_A_TASK;
        let measure = |&(point, block): &(Point, Block)| {
            let first = block.first + u64::from(point.is_fresh) * FIRST_FRESH_BATTLE;
            (seconds > 0.0).then(|| measure(point.change, Block { first, ..block }, &mut seconds))
        };
        self.pieces.iter().map_while(measure).collect()
    }

    /// The duel with `change` applied.
    fn changed(&self, duel: &duel::Request, change: Change) -> Result<duel::Request, String> {
        let mut duel = duel.clone();
        if let Change::Luck(at) = change {
            duel.rules.luck = MODELS[at];
        }
        for (at, value) in change.numbers(&self.parameters) {
            duel.set(&self.parameters[at].path, value)?;
        }
        Ok(duel)
    }
}

impl Task for BalanceTask {
    const NAME: &str = "balance";
    type Outcome = BalanceOutcome;

    fn run(&self) -> BalanceOutcome {
        let mut warnings = Vec::new();
        let measures = match &*self.fight {
            Fight::Duel(duel) => self.each(|change, block, seconds| {
                let measure = match self.changed(duel, change) {
                    Ok(duel) => duel.measure(self.seed, block, seconds),
                    Err(why) => Measure::Invalid(why),
                };
                (measure, Vec::new())
            }),
            Fight::Scenario(text) => match Trial::new(text) {
                Err(problem) => vec![(Measure::Invalid(problem.to_string()), Vec::new())],
                Ok(trial) => {
                    if self.finds_warnings {
                        warnings = trial.warnings_as_it_is(self.seed, SECONDS_A_TASK);
                    }
                    self.each(|change, block, seconds| {
                        let checked = match change {
                            Change::Check(at) => trial.of_check(at),
                            Change::Luck(at) => trial.with_luck(MODELS[at]),
                            Change::Stat(at, stat_step) => {
                                trial.with_stepped(&self.parameters[at], stat_step)
                            }
                            Change::Numbers(_) => {
                                let numbers = change.numbers(&self.parameters).into_iter();
                                let numbers: Vec<_> = numbers
                                    .map(|(at, value)| (&self.parameters[at], value))
                                    .collect();
                                trial.with_numbers(&numbers)
                            }
                        };
                        // A fight that could not be solved at its first battles is not tried again.
                        let is_first = block.first % FIRST_FRESH_BATTLE == 0;
                        let work = if is_first { self.solving_work } else { 0 };
                        trial.measure(&checked, (self.seed, block), work, seconds)
                    })
                }
            },
        };
        BalanceOutcome { measures, warnings }
    }

    /// An upper bound: the task limits its own running time.
    fn effort(&self) -> f64 {
        1.5
    }
}
