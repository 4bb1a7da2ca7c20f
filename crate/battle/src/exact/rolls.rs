//! Dice that try every way in which the rolls of a step can fall, one way for each time that the step is played.

use std::cell::RefCell;
use std::collections::BTreeMap;

use oddsmith_base::luck::{Luck, Model, two_rolls};
use oddsmith_base::stats::add_scaled;

use super::Unsolved;
use crate::scenario::Scenario;
use crate::stepper::{Dice, Roll};

/// No fight that fits a budget has a roll with more results than this.
const MOST_RESULTS: f64 = 1e5;

pub(super) struct EveryRoll<'s> {
    scenario: &'s Scenario,
    /// For each roll of the present way: the index of its result, and how many results it has.
    way: Vec<(u32, u32)>,
    rolled: usize,
    chance: f64,
    refusal: Option<Unsolved>,
    /// The chances of the sums of dice, by their count and their sides.
    sums: BTreeMap<(u32, u32), Vec<f64>>,
}

impl<'s> EveryRoll<'s> {
    pub fn new(scenario: &'s Scenario) -> EveryRoll<'s> {
        let (way, rolled, refusal, sums) = Default::default();
        EveryRoll { scenario, way, rolled, chance: 1.0, refusal, sums }
    }

    /// How many rolls the step has made.
    pub fn rolled(&self) -> usize {
        self.rolled
    }

    /// Call this after each play of the step. Returns the chance of that way, and whether another is left.
    pub fn next_way(&mut self) -> Result<(f64, bool), Unsolved> {
        self.refusal.map_or(Ok(()), Err)?;
        while let Some((result, count)) = self.way.pop() {
            if result + 1 < count {
                self.way.push((result + 1, count));
                break;
            }
        }
        self.rolled = 0;
        Ok((std::mem::replace(&mut self.chance, 1.0), !self.way.is_empty()))
    }

    fn result(&mut self, count: f64) -> u32 {
        if count > MOST_RESULTS {
            self.refusal = Some(Unsolved::TooLarge);
        }
        if count <= 1.0 {
            return 0;
        } else if self.rolled == self.way.len() {
            self.way.push((0, count as u32));
        }
        self.rolled += 1;
        self.way[self.rolled - 1].0
    }

    fn happens_under(&mut self, luck: Luck, chance: f64) -> bool {
        let chance = if luck.model == Model::TwoRolls { two_rolls(chance) } else { chance };
        let happens = self.result(2.0) == 0;
        self.chance *= if happens { chance } else { 1.0 - chance };
        happens
    }
}

fn chances_of_sums(count: u32, sides: u32) -> Vec<f64> {
    (0..count).fold(vec![1.0], |before, _| {
        let mut after = vec![0.0; before.len() + sides as usize - 1];
        for face in 0..sides as usize {
            add_scaled(&mut after[face..], &before, 1.0 / f64::from(sides));
        }
        after
    })
}

/// The dice are shared, so that their next way can be set while a battle holds them.
impl Dice for &RefCell<EveryRoll<'_>> {
    fn happens(&mut self, roll: Roll, chance: f64) -> bool {
        let luck = roll.stake.kind().map(|kind| self.borrow().scenario.rules.luck[kind]);
        self.borrow_mut().happens_under(luck.unwrap_or_default(), chance)
    }

    fn happens_in(&mut self, action: usize, _: Roll, chance: f64) -> bool {
        let luck = self.borrow().scenario.actions[action].luck;
        self.borrow_mut().happens_under(luck.unwrap_or_default(), chance)
    }

    fn pick(&mut self, roll: Roll, count: u32) -> u32 {
        self.whole(roll, 0.0, count.into()) as u32
    }

    fn whole(&mut self, _: Roll, low: f64, count: f64) -> f64 {
        let mut dice = self.borrow_mut();
        dice.chance /= count.max(1.0);
        low + f64::from(dice.result(count))
    }

    fn real(&mut self, _: Roll, low: f64, high: f64) -> f64 {
        if low != high {
            self.borrow_mut().refusal = Some(Unsolved::ContinuousRoll);
        }
        low
    }

    fn sum(&mut self, _: Roll, count: u32, sides: u32) -> f64 {
        let (dice, results) = (&mut *self.borrow_mut(), count * sides.saturating_sub(1) + 1);
        // Finding the chances takes the square of their number in steps.
        if results > 4096 {
            dice.refusal = Some(Unsolved::TooLarge);
        }
        if results == 1 || dice.refusal.is_some() {
            return (count * sides).into();
        }
        let result = dice.result(results.into());
        let chances = dice.sums.entry((count, sides));
        dice.chance *= chances.or_insert_with(|| chances_of_sums(count, sides))[result as usize];
        (count + result).into()
    }
}
