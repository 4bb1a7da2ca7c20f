//! The chance to win from a position, with the tactics playing on for both sides.

use std::cell::Cell;

use crate::compile::Rulebook;
use crate::position::{Position, play_pick};
use crate::probe::Metered;
use crate::stepper::{DynBattle, Lucky, Step};

const BATTLES: u64 = 1000;
/// Counted in events and pairs of formula steps. A long fight gets fewer battles, and so a wider interval.
const MOST_WORK: u64 = 20_000_000;

/// The numbers of wins and of battles, after `pick` if there is one; both are 0 if a battle overruns a limit. The dice
/// are reseeded before the pick, so a forecast cannot see the real game's coming rolls. Every forecast uses the same
/// random streams, so picks compare fairly.
pub fn forecast(rules: &Rulebook, position: &Position, pick: Option<usize>) -> [u64; 2] {
    let (work, mut dice) = (Cell::new(0), Lucky::new(&rules.scenario, position.seed, 0));
    let mut observer = Metered((), &work);
    let mut game = DynBattle::new(rules, &mut dice, &mut observer);
    let (step, _) = position.reach(&mut game, &|_| {});
    let (state, mut wins, mut battles) = (game.state, 0, 0);
    while battles == 0 || (battles < BATTLES && work.get() < MOST_WORK) {
        battles += 1;
        let mut dice = dice.fork(position.seed, battles);
        let mut battle = DynBattle::new(rules, &mut dice, &mut observer);
        battle.state.clone_from(&state);
        match pick {
            Some(pick) => play_pick(&mut battle, step, pick),
            None => _ = battle.follow_tactics(step),
        }
        let ending = if let Step::Over(ending) = step { ending } else { battle.play() };
        if battle.state.overrun.is_some() {
            return [0, 0];
        }
        work.update(|work| work + battle.steps / 2);
        wins += u64::from(ending.winner() == Some(position.side));
    }
    [wins, battles]
}
