//! How much work a battle is. No formula tells how long a fight lasts, so a few battles are played and metered.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use crate::compile::Rulebook;
use crate::stepper::{Dice, DynBattle, Event, Fair, Observer, Roll, State};

/// A modest machine's speed. A unit of work is an event, a roll, or two [`DynBattle::steps`].
pub const WORK_A_SECOND: f64 = 1e8;

/// No further battle is probed after this much work, and one battle is cut short after ten times as much.
pub(crate) const MOST_PROBED_WORK: u64 = 200_000;

pub(crate) const MOST_PROBED_BATTLES: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub work_a_battle: f64,
    /// A whole battle was played without a roll, so all battles are identical.
    pub is_certain: bool,
}

/// Counts calls: rolls when it is used as dice, and events when it is used as an observer.
pub struct Metered<'a, T>(pub T, pub &'a Cell<u64>);

impl<T> Metered<'_, T> {
    fn ticked(&mut self) -> &mut T {
        self.1.update(|count| count + 1);
        &mut self.0
    }
}

impl Observer for Metered<'_, ()> {
    fn see(&mut self, _: Event, _: &State) {
        self.ticked();
    }
}

impl Dice for Metered<'_, Fair> {
    fn happens(&mut self, roll: Roll, chance: f64) -> bool {
        self.ticked().happens(roll, chance)
    }
    fn pick(&mut self, roll: Roll, count: u32) -> u32 {
        self.ticked().pick(roll, count)
    }
    fn whole(&mut self, roll: Roll, low: f64, count: f64) -> f64 {
        self.ticked().whole(roll, low, count)
    }
    fn real(&mut self, roll: Roll, low: f64, high: f64) -> f64 {
        self.ticked().real(roll, low, high)
    }
    fn sum(&mut self, roll: Roll, count: u32, sides: u32) -> f64 {
        self.1.update(|rolls| rolls + u64::from(count));
        self.0.sum(roll, count, sides)
    }
}

/// Resetting and tallying a battle touches every cell.
pub(crate) fn work_of_resetting(rules: &Rulebook) -> f64 {
    20.0 + rules.layout.start.len() as f64
}

pub fn probe(rules: &Rulebook, seed: u64) -> Probe {
    let (rolls, events, mut battles) = (Cell::new(0), Cell::new(0), 0.0);
    let mut steps = 0;
    let work = |steps: u64| rolls.get() + events.get() + steps / 2;
    for number in 0..MOST_PROBED_BATTLES {
        let (mut dice, mut observer) =
            (Metered(Fair::new(seed, number), &rolls), Metered((), &events));
        let mut battle = DynBattle::new(rules, &mut dice, &mut observer);
        battle.restart();
        battle.steps += steps;
        let is_over =
            battle.play_while(&|battle| work(battle.steps) < 10 * MOST_PROBED_WORK).is_some();
        steps = battle.steps;
        // A battle that was cut short counts as a fraction of one that lasts until the round limit.
        battles += if is_over {
            1.0
        } else {
            f64::from(battle.state.round.max(1)) / f64::from(rules.scenario.rules.round_limit)
        };
        if work(steps) >= MOST_PROBED_WORK {
            break;
        }
    }
    let work_a_battle = work(steps) as f64 / battles + work_of_resetting(rules);
    let work_a_battle = work_a_battle * if rules.scenario.rolls_only_dice() { 1.0 } else { 3.0 };
    Probe { work_a_battle, is_certain: battles >= 1.0 && rolls.get() == 0 }
}
