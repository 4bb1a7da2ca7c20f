//! The chance to win from a position, with the tactics playing on for both sides.

use std::cell::Cell;

use oddsmith_base::blocks::Block;

use crate::compile::Rulebook;
use crate::player::Spoils;
use crate::position::{Position, play_pick};
use crate::probe::Metered;
use crate::scenario::each;
use crate::stepper::{DynBattle, Lucky, State, Step};

const USUAL_BATTLES: Block = Block { first: 1, battles: 1000 };
/// Counted in events and pairs of formula steps. A long fight gets fewer battles, and so a wider interval.
const MOST_WORK: u64 = 20_000_000;

/// All 0 if a battle overruns a limit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    pub wins: u64,
    pub battles: u64,
    /// The sum of the battles' [scores](Spoils::score).
    pub score: f64,
}

/// The numbers of wins and of battles, after `pick` if there is one.
pub fn forecast(rules: &Rulebook, position: &Position, pick: Option<usize>) -> [u64; 2] {
    let Forecast { wins, battles, .. } =
        forecast_over(rules, position, pick, USUAL_BATTLES, MOST_WORK);
    [wins, battles]
}

/// The dice are reseeded before the pick, and the other side's plans are drawn again, so a forecast cannot see what the
/// player could not. Forecasts over one block use the same random streams, so picks compare fairly.
pub fn forecast_over(
    rules: &Rulebook,
    position: &Position,
    pick: Option<usize>,
    block: Block,
    most_work: u64,
) -> Forecast {
    let (work, mut dice) = (Cell::new(0), Lucky::new(&rules.scenario, position.seed, 0));
    let mut observer = Metered((), &work);
    let mut game = DynBattle::new(rules, &mut dice, &mut observer);
    let mut planned_in: Vec<Option<State>> = vec![None; rules.kits.len()];
    let (step, _) = position.reach_watching(&mut game, &|_| {}, &mut |step, state| {
        if let Step::Plan(unit) = step {
            planned_in[unit] = Some(state.clone());
        }
    });
    let (state, mut forecast) = (game.state, Forecast::default());
    let hidden = state.with_plans() & rules.sides[position.side.foe() as usize];
    while forecast.battles == 0 || (forecast.battles < block.battles && work.get() < most_work) {
        let mut dice = dice.fork(position.seed, block.first + forecast.battles);
        let mut battle = DynBattle::new(rules, &mut dice, &mut observer);
        battle.state.clone_from(&state);
        for unit in each(hidden) {
            planned_in[unit].iter().for_each(|then| battle.plan_again(unit, then));
        }
        match pick {
            Some(pick) => play_pick(&mut battle, step, pick),
            None => _ = battle.follow_tactics(step),
        }
        let ending = if let Step::Over(ending) = step { ending } else { battle.play() };
        if battle.state.overrun.is_some() {
            return Forecast::default();
        }
        work.update(|work| work + battle.steps / 2);
        let is_won = ending.winner() == Some(position.side);
        forecast.battles += 1;
        forecast.wins += u64::from(is_won);
        forecast.score += Spoils::of(rules, position.side, &battle.state).score(is_won);
    }
    forecast
}
