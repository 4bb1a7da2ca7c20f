//! Counting how a player does over a block of battles.

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use oddsmith_base::stats::Share;
use serde::{Deserialize, Serialize};

use super::{Player, Spoils, play_battle};
use crate::compile::Rulebook;
use crate::ends::Ends;
use crate::stepper::{DynBattle, Event, Lucky, Observer, Overrun, State};
use crate::tally::{Tally, add_each};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    /// It has only the battles, their ends, and the uses that were no trigger's.
    pub tally: Tally,
    /// The sums of the HP left, of the damage dealt and of the [score](Spoils::score), and then those of their squares.
    sums: Vec<f64>,
}

impl Measured {
    pub const HP_LEFT: usize = 0;
    pub const DAMAGE_DEALT: usize = 1;
    pub const SCORE: usize = 2;

    pub fn add(&mut self, later: &Measured) {
        self.tally.add(&later.tally);
        add_each(&mut self.sums, &later.sums);
    }

    pub fn wins(&self, side: Side) -> Share {
        self.tally.outcomes()[side as usize]
    }

    /// The sum of one of the figures above, and the sum of its squares.
    pub fn sums(&self, figure: usize) -> [f64; 2] {
        [figure, figure + 3].map(|at| self.sums.get(at).copied().unwrap_or(0.0))
    }
}

struct Uses {
    counts: Vec<u64>,
    events: u64,
}

impl Observer for Uses {
    fn see(&mut self, event: Event, _: &State) {
        self.events += 1;
        if let Event::Uses { counter, is_trigger: false, .. } = event {
            self.counts[counter] += 1;
        }
    }
}

/// Plays the block's battles, or as many as it has begun when `most_work` is spent.
pub fn measure(
    rules: &Rulebook,
    side: Side,
    player: &mut dyn Player,
    (seed, block): (u64, Block),
    most_work: u64,
) -> Result<Measured, Overrun> {
    let mut uses = Uses { counts: vec![0; rules.scenario.counters().len()], events: 0 };
    let (mut dice, mut state) = (Lucky::new(&rules.scenario, seed, 0), State::default());
    let (mut ends, mut sums, mut battles, mut steps) = (Ends::default(), vec![0.0; 6], 0, 0);
    while battles < block.battles && steps / 2 + uses.events <= most_work {
        dice.restart(seed, block.first + battles);
        let mut battle = DynBattle::new(rules, &mut dice, &mut uses);
        battle.state = state;
        let ending = play_battle(&mut battle, side, player);
        (state, steps) = (battle.state, steps + battle.steps);
        state.overrun.map_or(Ok(()), Err)?;
        ends.count(state.round, ending, block.first + battles);
        let spoils = Spoils::of(rules, side, &state);
        let score = spoils.score(ending.winner() == Some(side));
        let figures = [spoils.hp_left, spoils.damage_dealt, score];
        add_each(&mut sums, [figures, figures.map(|it| it * it)].as_flattened());
        battles += 1;
    }
    let tally = Tally { battles, ends: ends.into_sorted(), uses: uses.counts, ..Tally::default() };
    Ok(Measured { tally, sums })
}
