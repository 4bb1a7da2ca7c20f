//! Faults, which a battle reports and survives, and limits, which stop it.

use serde::{Deserialize, Serialize};

use super::{Battle, Dice, Observer};
use crate::scenario::FormulaId;

/// A number that could not be used as it was. The battle goes on, and the report warns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fault {
    /// A step such as `0 / 0` counted as 0.
    NoValue(FormulaId),
    /// One hit's damage was above `HARDEST_HIT`, and was capped.
    HitCapped(FormulaId),
    /// A stat went beyond `LARGEST_STAT`, and was capped.
    StatCapped { unit: usize, stat: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Dice,
    Hits,
    Targets,
    ActionsATurn,
    TurnsARound,
    NestedTriggers,
    BetweenFights,
}

/// The rules called for more than a limit allows. The battle stops, since any ending would be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overrun {
    pub limit: Limit,
    pub formula: FormulaId,
    /// How many the formula called for.
    pub wanted: f64,
    pub round: u32,
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[cold]
    #[inline(never)]
    pub(super) fn stop_at(&mut self, limit: Limit, formula: FormulaId, wanted: f64) {
        self.state.is_over = true;
        let round = self.state.round.max(1);
        self.state.overrun.get_or_insert(Overrun { limit, formula, wanted, round });
    }
}
