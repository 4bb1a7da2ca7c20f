//! Modifiers, which units and statuses carry alike.

use oddsmith_base::formula::bounded;
use oddsmith_base::number::paper;

use super::hit::{Hit, type_bit};
use super::stats::Factors;
use super::{Battle, Dice, Event, Observer, Roll, RollKind};
use crate::compile::{ActiveModifier, Table};
use crate::scenario::{Fact, Quantity};

/// What all the modifiers of one quantity come to, apart from those that set it.
#[derive(Default)]
pub(super) struct Modification {
    pub added: f64,
    pub advantage: bool,
    pub disadvantage: bool,
    pub crit_on: Option<f64>,
    factors: Factors,
    has_set: bool,
    /// Whether any of them is more than a guard, which a replay does not mention and which makes nobody immune.
    is_notable: bool,
}

/// The unit whose modifiers apply, and the other unit of the hit.
fn bearer_and_other(quantity: Quantity, hit: &Hit) -> (usize, usize) {
    if quantity.is_the_users() { (hit.user, hit.target) } else { (hit.target, hit.user) }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Changes the amount in hand by the modifiers of `quantity`.
    #[inline(always)]
    pub(super) fn modify(&mut self, quantity: Quantity, hit: &mut Hit) {
        let modifiers =
            &self.rules.kits[bearer_and_other(quantity, hit).0].modifiers[quantity as usize];
        if modifiers.iter().any(|it| it.stacks.is_none_or(|stacks| self.state.cells[stacks] > 0.0))
        {
            self.apply_modifiers(quantity, hit, |_, hit, factors| hit.multiply(factors.product()));
        }
    }

    /// Lets the game's own formula apply the target's multipliers.
    #[inline(never)]
    pub(super) fn follow_own_steps(&mut self, formula: &Table, effectiveness: f64, hit: &mut Hit) {
        let multiply = |battle: &mut Self, hit: &mut Hit, factors: Factors| {
            let [resistance, weakness] = factors.below_and_above_one();
            battle.show_hit(&|fact| match fact {
                Fact::Effectiveness => effectiveness,
                Fact::Resistance => resistance,
                Fact::Weakness => weakness,
                _ => hit.fact(fact),
            });
            let roll = Roll { unit: hit.user, stake: RollKind::Damage };
            hit.amount = battle.value(formula, hit.target, roll, 1, hit.rolls);
            hit.is_nullified = resistance == 0.0;
        };
        self.apply_modifiers(Quantity::DamageTaken, hit, multiply);
        hit.is_nullified |= effectiveness == 0.0;
    }

    #[inline(never)]
    fn apply_modifiers(
        &mut self,
        quantity: Quantity,
        hit: &mut Hit,
        multiply: impl FnOnce(&mut Self, &mut Hit, Factors),
    ) {
        let (bearer, other) = bearer_and_other(quantity, hit);
        if !quantity.is_the_users() {
            hit.amount = hit.amount.max(0.0);
        }
        let (from, was_nullified) = (hit.amount, hit.is_nullified);
        let Modification { added, factors, has_set, is_notable, .. } =
            self.modification(quantity, hit);
        if added != 0.0 && !was_nullified {
            hit.amount = paper::add(hit.amount, added);
        }
        multiply(self, hit, factors);
        hit.is_nullified = was_nullified || hit.is_nullified && is_notable;
        for modifier in
            self.rules.kits[bearer].modifiers[quantity as usize].iter().filter(|_| has_set)
        {
            let Some(set) = &modifier.change.set else { continue };
            self.show_hit(&|fact| hit.fact(fact));
            if self.stacks_that_apply(modifier, quantity, hit) > 0.0 {
                hit.amount = self.value(
                    set,
                    other,
                    Roll { unit: bearer, stake: RollKind::Amount },
                    1,
                    hit.rolls,
                );
            }
        }
        self.show_hit(&|_| 0.0);
        if is_notable && hit.amount != from && hit.rolls.is_none() && !quantity.is_a_weight() {
            let (to, is_healing) = (hit.amount.max(0.0), quantity.is_healing());
            self.see(Event::Changes { unit: bearer, from, to, is_healing });
        }
    }

    /// Sets what formulas read as `hit.damage` and the like.
    #[inline(always)]
    fn show_hit(&mut self, fact: &dyn Fn(Fact) -> f64) {
        for &(which, cell) in &self.rules.layout.hit_facts {
            self.state.cells[cell] = fact(which);
        }
    }

    /// How many times a modifier applies to this hit: 0, 1, or the stacks of its status.
    fn stacks_that_apply(
        &mut self,
        modifier: &ActiveModifier,
        quantity: Quantity,
        hit: &Hit,
    ) -> f64 {
        let stacks = modifier.stacks.map_or(1.0, |stacks| self.state.cells[stacks]);
        let is_of_a_part = matches!(quantity, Quantity::DamageDealt | Quantity::DamageTaken);
        let types = if is_of_a_part { type_bit(hit.element) } else { hit.types };
        let other = bearer_and_other(quantity, hit).1;
        let applies = stacks > 0.0
            && modifier.filter.admits(types, hit.action)
            && modifier.when.as_ref().is_none_or(|when| self.steady(when, other, hit.rolls) != 0.0);
        if applies { stacks } else { 0.0 }
    }

    #[inline(never)]
    pub(super) fn modification(&mut self, quantity: Quantity, hit: &Hit) -> Modification {
        let ((bearer, other), mut all) = (bearer_and_other(quantity, hit), Modification::default());
        let modifiers = &self.rules.kits[bearer].modifiers[quantity as usize];
        self.steps += modifiers.len() as u64;
        self.show_hit(&|fact| hit.fact(fact));
        for modifier in modifiers {
            let stacks = self.stacks_that_apply(modifier, quantity, hit);
            if stacks == 0.0 {
                continue;
            }
            let fitted_earlier = || {
                !quantity.is_healing()
                    && hit
                        .parts
                        .each()
                        .any(|part| modifier.filter.admits(type_bit(part.0), hit.action))
            };
            if let Some(add) = modifier.change.add.as_ref().filter(|_| !fitted_earlier()) {
                let times = 1 + u32::from(hit.doubles_dice && quantity == Quantity::DamageDealt);
                let added = self.value(
                    add,
                    other,
                    Roll { unit: bearer, stake: RollKind::Amount },
                    times,
                    hit.rolls,
                );
                all.added = bounded(paper::add(all.added, paper::multiply(added, stacks)));
            }
            if let Some(multiply) = &modifier.change.multiply {
                all.factors.include(
                    self.steady(multiply, other, hit.rolls).max(0.0),
                    stacks,
                    modifier.adds_up,
                );
            }
            let mut has = |edge: &Option<Table>| {
                edge.as_ref().is_some_and(|it| self.steady(it, other, hit.rolls) != 0.0)
            };
            all.advantage |= has(&modifier.advantage);
            all.disadvantage |= has(&modifier.disadvantage);
            if let Some(crit_on) = &modifier.crit_on {
                let face = self.steady(crit_on, other, hit.rolls).ceil();
                all.crit_on = Some(all.crit_on.map_or(face, |known| known.min(face)));
            }
            all.has_set |= modifier.change.set.is_some();
            all.is_notable |= !modifier.is_guard;
        }
        self.show_hit(&|_| 0.0);
        all
    }
}
