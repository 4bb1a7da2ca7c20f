//! Dice that follow the scenario's luck models. Without any, they roll just as fair dice do.

use oddsmith_base::luck::{Model, Roller};

use super::{Dice, Fair, Roll, RollKind};
use crate::scenario::Scenario;

const KINDS: usize = 5;

#[derive(Clone)]
pub struct Lucky<'s> {
    scenario: &'s Scenario,
    fair: Fair,
    /// For each fighter and kind of roll.
    rollers: Vec<Roller>,
    /// Rollers for actions with their own luck, keyed by action, fighter and kind of roll. Created on first use.
    own: Vec<((usize, usize, usize), Roller)>,
}

impl RollKind {
    /// The index into `Rules::luck`. Other rolls always use fair dice.
    pub(crate) fn kind(self) -> Option<usize> {
        match self {
            RollKind::Hit => Some(0),
            RollKind::Critical => Some(1),
            RollKind::Status | RollKind::LostTurn => Some(2),
            RollKind::Save => Some(3),
            RollKind::Revive => Some(4),
            _ => None,
        }
    }
}

impl Scenario {
    pub fn rolls_only_dice(&self) -> bool {
        let own = self.actions.iter().filter_map(|action| action.luck);
        own.chain(self.rules.luck).all(|luck| luck.model == Model::Dice)
    }
}

impl<'s> Lucky<'s> {
    pub fn new(scenario: &'s Scenario, seed: u64, battle: u64) -> Lucky<'s> {
        let rollers =
            scenario.fighters.iter().flat_map(|_| scenario.rules.luck.map(Roller::new)).collect();
        Lucky { scenario, fair: Fair::new(seed, battle), rollers, own: Vec::new() }
    }

    /// Resets the dice for another battle.
    pub fn restart(&mut self, seed: u64, battle: u64) {
        self.fair = Fair::new(seed, battle);
        self.rollers
            .iter_mut()
            .chain(self.own.iter_mut().map(|own| &mut own.1))
            .for_each(Roller::restart);
    }

    /// A copy that keeps what a player could know of the decks and counters, but has different rolls to come.
    pub fn fork(&self, seed: u64, battle: u64) -> Lucky<'s> {
        let mut fork = Lucky { fair: Fair::new(seed, battle), ..self.clone() };
        let rollers = fork.rollers.iter_mut().chain(fork.own.iter_mut().map(|own| &mut own.1));
        rollers.for_each(|roller| roller.reshuffle_undrawn(&mut fork.fair.0));
        fork
    }
}

impl Dice for Lucky<'_> {
    fn happens(&mut self, roll: Roll, chance: f64) -> bool {
        match roll.stake.kind() {
            Some(kind) => self.rollers[roll.unit * KINDS + kind].hits(chance, &mut self.fair.0),
            None => self.fair.happens(roll, chance),
        }
    }

    fn happens_in(&mut self, action: usize, roll: Roll, chance: f64) -> bool {
        let key = (action, roll.unit, roll.stake.kind().unwrap_or(0));
        let at = self.own.iter().position(|own| own.0 == key).unwrap_or_else(|| {
            self.own
                .push((key, Roller::new(self.scenario.actions[action].luck.unwrap_or_default())));
            self.own.len() - 1
        });
        self.own[at].1.hits(chance, &mut self.fair.0)
    }

    fn pick(&mut self, roll: Roll, count: u32) -> u32 {
        self.fair.pick(roll, count)
    }

    fn whole(&mut self, roll: Roll, low: f64, count: f64) -> f64 {
        self.fair.whole(roll, low, count)
    }

    fn real(&mut self, roll: Roll, low: f64, high: f64) -> f64 {
        self.fair.real(roll, low, high)
    }

    fn sum(&mut self, roll: Roll, count: u32, sides: u32) -> f64 {
        self.fair.sum(roll, count, sides)
    }
}
