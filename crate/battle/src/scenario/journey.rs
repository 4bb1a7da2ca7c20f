//! The steps of a journey: fights, rests and gains.

use oddsmith_base::Side;
use serde::{Deserialize, Serialize};

use super::{Fighter, FormulaId, Scenario};

pub const MOST_FIGHTS: u32 = 1000;
/// For each unit.
pub const MOST_ACTIONS_BETWEEN_FIGHTS: u32 = 1000;

/// What it holds happens in the order of these fields, and all of that `times` times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JourneyStep {
    pub name: Option<String>,
    pub times: Option<FormulaId>,
    /// The least and the most that `times` can come to.
    pub repeats: [u32; 2],
    /// The encounters that it may fight, each with a weight above 0.
    pub encounters: Vec<(usize, f64)>,
    /// Whether the journey goes on after the party has fled.
    pub may_flee: bool,
    pub rest: Option<Rest>,
    pub items: Vec<(usize, FormulaId)>,
    pub levels: u32,
}

/// In its formulas the user is the unit that rests.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rest {
    /// The HP with which the fallen get up. They then rest with the others.
    pub revive: Option<FormulaId>,
    pub amounts: Vec<(usize, FormulaId)>,
    /// The actions whose uses come back, in the order of the file.
    pub uses: Vec<usize>,
    /// A bit for each status that it ends.
    pub cures: u64,
}

/// What a formula can know of the journey. Each is the offset of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ahead {
    FightsLeft,
    FightsToRest,
}

impl JourneyStep {
    pub fn has_a_fight(&self) -> bool {
        !self.encounters.is_empty()
    }
}

impl Scenario {
    /// Whether a rule of this unit that is of no use here is of no use at all. The party may need it in another fight.
    pub fn shows_all_of(&self, unit: usize) -> bool {
        let is_in_party = |it: &Fighter| it.unit == unit && it.side == Side::A;
        !self.is_one_of_many || !self.fighters.iter().any(is_in_party)
    }

    /// Whether this is the party alone, as it is between the fights of a journey.
    pub fn is_camp(&self) -> bool {
        !self.journey.is_empty()
    }
}
