//! Plays a matchup with the simulator that suits it: the vector kernel for the classic rules under plain dice, and
//! otherwise one battle at a time.

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use oddsmith_base::luck::Model;

use crate::classic::ClassicStrike;
use crate::formulas::Fault;
use crate::matchup::{Matchup, Rolls};
use crate::order::Turn;
use crate::tally::Tally;
use crate::{kernel, one_by_one};

/// One attack of a battle that is followed.
pub struct Blow {
    pub turn: Turn,
    /// `None` for a miss.
    pub damage: Option<f64>,
    pub is_critical: bool,
    pub foe_hp: f64,
}

/// The round of a battle's end, and its winner.
pub type Ending = (u32, Option<Side>);

/// The speed of the kernel.
pub const ATTACKS_A_SECOND: f64 = 4e8;

fn for_the_kernel(matchup: &Matchup) -> Option<&[ClassicStrike; 2]> {
    match &matchup.rolls {
        Rolls::Classic(strikes) if matchup.luck.model == Model::Dice => Some(strikes),
        _ => None,
    }
}

/// The cost of one battle, in attacks of the kernel.
pub fn work_a_battle(matchup: &Matchup) -> f64 {
    match for_the_kernel(matchup) {
        Some(_) => matchup.attacks_per_battle,
        None => one_by_one::seconds_a_battle(matchup) * ATTACKS_A_SECOND,
    }
}

pub fn simulate(matchup: &Matchup, seed: u64, block: Block) -> Result<Tally, Fault> {
    match for_the_kernel(matchup) {
        Some(strikes) => Ok(kernel::simulate(matchup, strikes, seed, block)),
        None => one_by_one::simulate(matchup, seed, block),
    }
}

/// Calls `tell` for each attack of the block's first battle with this ending. Returns whether there is one.
pub fn trace(
    matchup: &Matchup,
    seed: u64,
    block: Block,
    ending: Ending,
    tell: &mut dyn FnMut(Blow),
) -> bool {
    match for_the_kernel(matchup) {
        Some(strikes) => kernel::trace(matchup, strikes, seed, block, ending, tell),
        None => one_by_one::trace(matchup, seed, block, ending, tell),
    }
}
