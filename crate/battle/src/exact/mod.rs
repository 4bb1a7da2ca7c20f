//! Exact odds and best play for small fights.
//!
//! The ordinary stepper plays each step of each position once for every way in which its rolls can fall. That gives a graph
//! of the positions, which is then solved backwards from the endings.

mod best;
mod explore;
mod graph;
mod rolls;
mod size;
mod values;

pub use best::{Solution, hint};
pub use size::screen;

use oddsmith_base::Side;
use oddsmith_base::number::Bounds;
use serde::{Deserialize, Serialize};

use crate::compile::Rulebook;
use crate::player::Spoils;
use crate::stepper::Ending;
use explore::{Question, explore};
use values::{Goal, solve};

/// What a solve may use before it gives up. Both are counted, not timed, so that every machine gives the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// In the units of [`WORK_A_SECOND`](crate::probe::WORK_A_SECOND).
    pub work: u64,
    pub bytes: usize,
}

impl Budget {
    /// For the odds beside a simulation.
    pub const ODDS: Budget = Budget { work: 60_000_000, bytes: 64 << 20 };
    pub const BEST_PLAY: Budget = Budget { work: 400_000_000, bytes: 192 << 20 };

    pub fn within(self, other: Budget) -> Budget {
        Budget { work: self.work.min(other.work), bytes: self.bytes.min(other.bytes) }
    }

    fn spend(&mut self, work: u64) -> Result<(), Unsolved> {
        self.work = self.work.checked_sub(work).ok_or(Unsolved::TooLarge)?;
        Ok(())
    }

    fn allows(&self, bytes: usize) -> Result<(), Unsolved> {
        if bytes <= self.bytes { Ok(()) } else { Err(Unsolved::TooLarge) }
    }
}

/// Why a fight has no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unsolved {
    ContinuousRoll,
    /// A deck or a rising chance has a memory, which is no part of a position.
    LuckModel,
    TooLarge,
    /// A choice would be made in a position that holds a plan which the other side has rolled for.
    HiddenPlans,
    /// Which targets a unit is offered depends on a roll.
    RolledOffers,
    Overrun,
    Journey,
    SwitchedOff,
}

impl std::fmt::Display for Unsolved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Unsolved::ContinuousRoll => {
                "the fight has a roll from a continuous range, such as a variance"
            }
            Unsolved::LuckModel => "the fight has a deck or a rising chance",
            Unsolved::TooLarge => "the fight has too many positions",
            Unsolved::HiddenPlans => "the other side's plans are hidden",
            Unsolved::RolledOffers => "a roll decides who can be targeted",
            Unsolved::Overrun => "a battle can pass a limit",
            Unsolved::Journey => "it is a journey",
            Unsolved::SwitchedOff => "the exact solver is switched off",
        })
    }
}

/// The chance of each way in which a battle can end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// In the order of [`Outcome::index`].
    chances: [f64; 5],
    /// A bit for each that can happen at all. A float cannot tell, since it may round to 0 or 1.
    possible: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Wins(Side),
    /// A double knock-out, or the round limit.
    Draw,
    Flees(Side),
}

impl Outcome {
    pub(crate) fn of(ending: Ending) -> Outcome {
        match (ending, ending.winner()) {
            (_, Some(side)) => Outcome::Wins(side),
            (Ending::AFlees, _) => Outcome::Flees(Side::A),
            (Ending::BFlees, _) => Outcome::Flees(Side::B),
            _ => Outcome::Draw,
        }
    }

    fn index(self) -> usize {
        match self {
            Outcome::Wins(side) => side as usize,
            Outcome::Draw => 2,
            Outcome::Flees(side) => 3 + side as usize,
        }
    }
}

impl Odds {
    pub fn chance(&self, outcome: Outcome) -> f64 {
        match self.bounds(outcome) {
            Bounds::Certain => 1.0,
            _ => self.chances[outcome.index()].min(1.0),
        }
    }

    pub fn bounds(&self, outcome: Outcome) -> Bounds {
        let bit = 1 << outcome.index();
        Bounds::new(self.possible & bit != 0, self.possible & !bit != 0)
    }

    pub fn win(&self, side: Side) -> f64 {
        self.chance(Outcome::Wins(side))
    }
}

/// What a way of playing comes to, for the side that plays it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    pub odds: Odds,
    pub spoils: Spoils,
}

/// The odds when both sides follow their tactics.
pub fn odds(rules: &Rulebook, mut budget: Budget) -> Result<Odds, Unsolved> {
    Ok(under_tactics(rules, None, &mut budget)?.odds)
}

/// Like [`odds`], with the spoils of `side` if there is one. The work is taken from `budget`.
pub fn under_tactics(
    rules: &Rulebook,
    side: Option<Side>,
    budget: &mut Budget,
) -> Result<Expected, Unsolved> {
    screen(rules, None, *budget)?;
    let graph = explore(rules, Question { side, chooses: false, from: None }, budget)?;
    Ok(solve(&graph, Goal::FollowTactics, budget)?.of(0))
}
