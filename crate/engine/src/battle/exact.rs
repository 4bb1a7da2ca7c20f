//! A small fight's odds, worked out from its rules.

use oddsmith_base::Side;
use oddsmith_battle::exact::{Odds, Outcome, Unsolved};
use serde::Serialize;

/// What has come of trying to solve a fight. `None` while that is not known.
pub(super) type Solving = Option<Result<Odds, Unsolved>>;

/// Odds that were worked out from the rules, with both sides following their tactics.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Exact {
    /// The first side's chances.
    pub a: ExactSide,
    /// The second side's chances.
    pub b: ExactSide,
    /// The chance of reaching the round limit, or of a double knock-out that nobody wins.
    pub draw: f64,
}

/// One side's exact chances.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExactSide {
    /// The chance to win.
    pub win: f64,
    /// The chance that it flees.
    pub flees: f64,
}

impl Exact {
    pub(super) fn of(solving: Solving) -> Option<Exact> {
        let odds = solving?.ok()?;
        let [a, b] = Side::BOTH.map(|side| ExactSide {
            win: odds.win(side),
            flees: odds.chance(Outcome::Flees(side)),
        });
        Some(Exact { a, b, draw: odds.chance(Outcome::Draw) })
    }
}
