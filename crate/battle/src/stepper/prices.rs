//! What an action costs: whether that can be paid, paying it, and getting it back.

use super::{Battle, Dice, Event, Observer, RollKind};
use crate::compile::{Cell, Move, Price, ROUND, SLOT, Skill, Takes};
use crate::scenario::MOST_ACTIONS_A_TURN;

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(always)]
    pub(super) fn can_pay(&mut self, unit: usize, skill: &Skill) -> bool {
        for price in &skill.prices {
            let can_pay = match *price {
                Price::Resource { cell, ref amount, least, .. } => {
                    self.state.cells[cell] - self.read(amount, unit) >= least
                }
                Price::Stock(cell) | Price::Charge { cell, .. } => self.state.cells[cell] >= 1.0,
                Price::Slot(ref slots) => self.lowest_slot(slots).is_some(),
                Price::Cooldown { cell, .. } => self.state.cells[ROUND] >= self.state.cells[cell],
                Price::Condition(ref test) => self.holds(test, unit),
            };
            if !can_pay {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    pub(super) fn pay(&mut self, unit: usize, option: &Move) {
        if let Takes::Part(left, count) = option.takes {
            self.state.cells[left] -= count;
        }
        for price in &option.skill.prices {
            match *price {
                Price::Resource { cell, ref amount, least, .. } => {
                    let amount = self.read(amount, unit);
                    self.spend(cell, if amount > 0.0 { amount } else { 0.0 }, least);
                }
                Price::Stock(cell) => self.spend(cell, 1.0, 0.0),
                Price::Slot(ref slots) => {
                    let Some((level, cell)) = self.lowest_slot(slots) else { continue };
                    self.state.cells[SLOT] = level;
                    let spent = self.rules.layout.fighters[unit].slots_spent;
                    spent.inspect(|&spent| self.state.cells[spent] += 1.0);
                    self.spend(cell, 1.0, 0.0);
                }
                Price::Cooldown { cell, ref rounds } => {
                    let rounds = self.roll(rounds, unit, unit, RollKind::Amount).floor();
                    self.state.cells[cell] =
                        if rounds > 0.0 { self.state.cells[ROUND] + rounds + 1.0 } else { 0.0 };
                }
                Price::Charge { cell, .. } => self.state.cells[cell] = 0.0,
                Price::Condition(_) => {}
            }
        }
        self.follow_resources(unit);
    }

    #[inline(always)]
    fn lowest_slot(&self, slots: &[(f64, Cell)]) -> Option<(f64, Cell)> {
        slots.iter().copied().find(|&(_, cell)| self.state.cells[cell] >= 1.0)
    }

    /// The level and the cell of the slot that the action would spend.
    pub(super) fn slot_for(&self, skill: &Skill) -> Option<(f64, Cell)> {
        skill.prices.iter().find_map(|price| {
            if let Price::Slot(slots) = price { self.lowest_slot(slots) } else { None }
        })
    }

    /// Never spends more than there is. `can_pay` is not enough, as one cost may read what another has just spent.
    #[inline(always)]
    fn spend(&mut self, cell: Cell, amount: f64, least: f64) {
        let most = self.state.cells[cell] - if least > 0.0 { least } else { 0.0 };
        let amount = if amount < most { amount } else { most };
        self.state.cells[cell] = self.state.changed(self.state.cells[cell], -amount, |_| false);
        self.see(Event::Pays { cell, amount });
    }

    /// Gives a unit back the parts of its turn. If `only_own_turn`, not those that it takes in the turns of others.
    pub(super) fn refill_allowances(&mut self, unit: usize, only_own_turn: bool) {
        let allowances = self.rules.kits[unit].allowances.iter();
        for (_, cell, count) in allowances.filter(|it| !only_own_turn || it.0.is_in_own_turn()) {
            self.state.cells[*cell] =
                self.read(count, unit).floor().clamp(0.0, MOST_ACTIONS_A_TURN);
        }
    }

    pub(super) fn forget_spent_slots(&mut self, unit: usize) {
        self.rules.layout.fighters[unit].slots_spent.inspect(|&cell| self.state.cells[cell] = 0.0);
    }

    pub(super) fn try_to_recharge(&mut self, unit: usize) {
        for &(action, cell, ref chance) in &self.rules.kits[unit].charges {
            if self.state.cells[cell] == 0.0
                && let chance = self.roll(chance, unit, unit, RollKind::Amount)
                && self.happens(unit, RollKind::Amount, chance)
            {
                self.state.cells[cell] = 1.0;
                self.see(Event::Recharges { unit, action });
            }
        }
    }
}
