//! Telling within milliseconds that a fight cannot be solved, from a few battles.

use std::cell::Cell;
use std::collections::BTreeMap;

use oddsmith_base::Side;
use oddsmith_base::luck::Model;

use super::explore::{go_on, work_a_way};
use super::graph::hash;
use super::{Budget, Unsolved};
use crate::compile::Rulebook;
use crate::player::{AtRandom, Player};
use crate::probe::Metered;
use crate::stepper::{Dice, DynBattle, Fair, Keys, Roll, State, Step};

const MOST_BATTLES: usize = 200;
const MOST_WORK: u64 = 200_000;
/// The estimate is rough, so a fight is tried unless it seems this many times too large.
const DOUBT: f64 = 2.0;

/// Fair dice that multiply up the ways in which their rolls could have fallen.
struct CountingWays<'a> {
    fair: Fair,
    ways: &'a Cell<f64>,
    is_continuous: &'a Cell<bool>,
}

impl CountingWays<'_> {
    fn times(&mut self, results: f64) -> &mut Fair {
        self.ways.update(|ways| ways * results);
        &mut self.fair
    }
}

impl Dice for CountingWays<'_> {
    fn happens(&mut self, roll: Roll, chance: f64) -> bool {
        self.times(2.0).happens(roll, chance)
    }
    fn pick(&mut self, roll: Roll, count: u32) -> u32 {
        self.times(count.into()).pick(roll, count)
    }
    fn whole(&mut self, roll: Roll, low: f64, count: f64) -> f64 {
        self.times(count).whole(roll, low, count)
    }
    fn real(&mut self, _: Roll, low: f64, high: f64) -> f64 {
        self.is_continuous.update(|is| is || low != high);
        low
    }
    fn sum(&mut self, roll: Roll, count: u32, sides: u32) -> f64 {
        self.times((count * sides.saturating_sub(1) + 1).into()).sum(roll, count, sides)
    }
}

/// Passes a fight that is worth trying to solve, when `chooser` makes its own choices. It may still prove too large.
pub fn screen(rules: &Rulebook, chooser: Option<Side>, budget: Budget) -> Result<(), Unsolved> {
    screen_from(rules, chooser, None, budget)
}

pub(super) fn screen_from(
    rules: &Rulebook,
    chooser: Option<Side>,
    from: Option<(&State, Step)>,
    budget: Budget,
) -> Result<(), Unsolved> {
    let own_luck = rules.scenario.actions.iter().filter_map(|action| action.luck);
    if own_luck.chain(rules.settings.luck).any(|it| matches!(it.model, Model::Deck | Model::Rising))
    {
        return Err(Unsolved::LuckModel);
    }
    let (ways, is_continuous, work) = (Cell::new(1.0), Cell::new(false), Cell::new(0));
    let mut dice =
        CountingWays { fair: Fair::new(0, 0), ways: &ways, is_continuous: &is_continuous };
    let mut observer = Metered((), &work);
    let mut battle = DynBattle::new(rules, &mut dice, &mut observer);
    let (keys, own) = (Keys::new(rules), chooser.map_or(0, |side| rules.sides[side as usize]));
    let affordable = DOUBT * budget.work as f64;
    let (most_work, mut key) = (MOST_WORK.min(budget.work / 4), Vec::new());
    // For each position's hash, the latest battle that met it and how many have.
    let mut met: BTreeMap<u32, (usize, u32)> = BTreeMap::new();
    let (mut work_to_solve, mut battles) = (0.0, 0);
    while battles < MOST_BATTLES && work.get() + battle.steps / 2 <= most_work {
        battles += 1;
        battle.restart();
        from.inspect(|from| battle.state.clone_from(from.0));
        // Keys take the round back, so the real one is counted here.
        let (mut step, mut round) = (from.map_or(Step::Pause, |from| from.1), battle.state.round);
        // A long battle is cut short, since the estimate needs several.
        let last_work = work.get() + battle.steps / 2 + most_work / 8;
        while !matches!(step, Step::Over(_))
            && round <= rules.settings.round_limit
            && work.get() + battle.steps / 2 <= last_work
        {
            let (before, work_before) = (battle.state.round, work.get() + battle.steps / 2);
            step = match step {
                Step::Plan(unit) | Step::Act(unit) => {
                    AtRandom.decide(&mut battle, step, unit).carry_out(&mut battle, step);
                    Step::Pause
                }
                _ => go_on(&mut battle, own),
            };
            round += battle.state.round - before;
            key.clear();
            keys.write(&mut battle.state, &mut key);
            work.update(|work| work + work_a_way(rules));
            let (latest, times) = met.entry(hash(&key)).or_default();
            let of_step = work.get() + battle.steps / 2 - work_before;
            work_to_solve += ways.replace(1.0) * of_step as f64 * f64::from(*times == 0);
            *times += u32::from(std::mem::replace(latest, battles) != battles);
            if is_continuous.get() {
                return Err(Unsolved::ContinuousRoll);
            } else if work_to_solve > affordable {
                return Err(Unsolved::TooLarge);
            }
        }
    }
    // Chao's estimate of how many positions were missed, from those met once and twice. It errs on the low side.
    let [once, twice] = [1, 2].map(|times| met.values().filter(|it| it.1 == times).count() as f64);
    let missed = once * (once - 1.0) / (2.0 * (twice + 1.0));
    let is_too_large = work_to_solve * (1.0 + missed / met.len() as f64) > affordable;
    if is_too_large { Err(Unsolved::TooLarge) } else { Ok(()) }
}
