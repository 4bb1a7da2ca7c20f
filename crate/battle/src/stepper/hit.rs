//! A hit on its way through its steps: what has been decided of it so far.

use oddsmith_base::number::paper;

use super::Source;
use super::estimate::Rolls;
use crate::compile::Skill;
use crate::scenario::{Fact, MOST_DAMAGE_PARTS};

/// A status's damage is a hit without an action.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub user: usize,
    pub target: usize,
    pub action: Option<usize>,
    /// A bit for each type of the action.
    pub types: u64,
    /// How its rolls come out, if it is only imagined.
    pub rolls: Option<Rolls>,
    pub margin: f64,
    pub is_critical: bool,
    pub doubles_dice: bool,
    pub crit_multiplier: f64,
    pub is_saved: bool,
    /// The share of the damage that a save has left.
    pub after_save: f64,
    /// The part or the healing in hand, or the whole damage once `is_summed`.
    pub amount: f64,
    pub element: Option<u8>,
    /// The amount comes from a continuous range. It is then no short decimal, and skips arithmetic as on paper.
    pub is_real: bool,
    /// Types or modifiers have multiplied the part in hand by 0.
    pub is_nullified: bool,
    pub parts: Parts,
    pub is_summed: bool,
    /// The damage that it has dealt, and the HP that this took.
    pub dealt: Option<f64>,
    pub hp_taken: f64,
    pub has_felled: bool,
    /// The statuses that its target had when the damage came. Their triggers answer the hit even if it ends them.
    pub met_statuses: u64,
    /// Which `before_hit` triggers fire now, if the early ones have a step of their own: those, or the others.
    pub is_early: Option<bool>,
}

/// The finished parts of a hit's damage.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub count: usize,
    amounts: [f64; MOST_DAMAGE_PARTS],
    /// Each is one more than the type's index, or 0 without a type.
    types: [u8; MOST_DAMAGE_PARTS],
    sum: f64,
    /// How many were multiplied by 0.
    nullified: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum HitEnd {
    Landed,
    Missed,
    /// By a trigger, or because a trigger has felled its user or its target.
    Cancelled,
}

pub(super) fn type_bit(element: Option<u8>) -> u64 {
    element.map_or(0, |element| 1 << element)
}

impl Parts {
    /// The type and the amount of each.
    pub fn each(&self) -> impl Iterator<Item = (Option<u8>, f64)> {
        self.types
            .iter()
            .zip(&self.amounts)
            .take(self.count)
            .map(|(kind, amount)| (kind.checked_sub(1), *amount))
    }
}

impl Hit {
    #[inline(always)]
    pub fn between(user: usize, target: usize) -> Hit {
        Hit {
            user,
            target,
            action: None,
            types: 0,
            rolls: None,
            margin: 0.0,
            is_critical: false,
            doubles_dice: false,
            crit_multiplier: 1.0,
            is_saved: false,
            after_save: 1.0,
            amount: 0.0,
            element: None,
            is_real: false,
            is_nullified: false,
            parts: Parts { count: 0, amounts: [0.0; _], types: [0; _], sum: 0.0, nullified: 0 },
            is_summed: false,
            dealt: None,
            hp_taken: 0.0,
            has_felled: false,
            met_statuses: 0,
            is_early: None,
        }
    }

    #[inline(always)]
    pub fn of(skill: &Skill, user: usize, target: usize) -> Hit {
        let mut hit = Hit::between(user, target);
        (hit.action, hit.types) = (Some(skill.index), skill.types);
        hit
    }

    /// The amount in parts, each with the bit of its type. A change to the whole damage is spread over the parts.
    pub fn amounts_by_type(&self) -> [(u64, f64); MOST_DAMAGE_PARTS] {
        let (mut amounts, &Parts { sum, count, types, .. }) = ([(0, 0.0); _], &self.parts);
        if !self.is_summed {
            amounts[0] = (type_bit(self.element), self.amount);
        } else if count == 1 || sum == 0.0 {
            amounts[0] = (type_bit(types[0].checked_sub(1)), self.amount);
        } else {
            for (place, (element, part)) in amounts.iter_mut().zip(self.parts.each()) {
                *place =
                    (type_bit(element), paper::multiply(part, paper::divide(self.amount, sum)));
            }
        }
        amounts
    }

    /// How much of the amount has this type.
    pub fn amount_of(&self, element: usize) -> f64 {
        let own = self.amounts_by_type().into_iter().filter(|part| part.0 >> element & 1 == 1);
        own.map(|part| part.1).fold(0.0, paper::add)
    }

    /// The types that do its damage, or those of its action while it does none.
    pub fn harmful_types(&self) -> u64 {
        let harmful = self.parts.each().filter(|part| part.1 > 0.0);
        harmful.map(|part| type_bit(part.0)).reduce(|all, more| all | more).unwrap_or(self.types)
    }

    /// The multipliers that only `damage_steps` reads are 1 here.
    pub fn fact(&self, fact: Fact) -> f64 {
        match fact {
            Fact::Damage => self.amount.max(0.0),
            Fact::DamageOfType(element) => self.amount_of(element).max(0.0),
            Fact::Margin => self.margin,
            Fact::Fells => self.has_felled.into(),
            Fact::Critical => self.is_critical.into(),
            Fact::Saved => self.is_saved.into(),
            Fact::CritMultiplier => self.crit_multiplier,
            Fact::Effectiveness | Fact::Resistance | Fact::Weakness => 1.0,
        }
    }

    #[inline(always)]
    pub fn multiply(&mut self, factor: f64) {
        self.is_nullified |= factor == 0.0;
        self.amount = self.times_factor(factor);
    }

    #[inline(always)]
    pub fn times_factor(&self, factor: f64) -> f64 {
        match self.amount {
            ..=0.0 => 0.0,
            amount if self.is_real => amount * factor,
            amount => paper::multiply(amount, factor),
        }
    }

    /// How many times each of its dice is rolled.
    #[inline(always)]
    pub fn times(&self) -> u32 {
        1 + u32::from(self.doubles_dice)
    }

    /// Adds the part in hand to the finished ones.
    #[inline(always)]
    pub fn end_part(&mut self, amount: f64) {
        let (parts, amount) = (&mut self.parts, if amount > 0.0 { amount } else { 0.0 });
        let at = parts.count % MOST_DAMAGE_PARTS;
        (parts.amounts[at], parts.types[at]) =
            (amount, self.element.map_or(0, |element| element + 1));
        parts.sum = if parts.count == 0 { amount } else { paper::add(parts.sum, amount) };
        parts.count += 1;
        parts.nullified += usize::from(self.is_nullified);
    }

    /// Makes the sum of the parts the amount. It is at least `least`, unless the target is immune to every part.
    #[inline(always)]
    pub fn sum_parts(&mut self, least: f64) {
        let Parts { sum, count, nullified, .. } = self.parts;
        (self.amount, self.is_summed) =
            (if sum > least || nullified == count { sum } else { least }, true);
    }

    #[inline(always)]
    pub fn make_critical(&mut self, multiplier: f64) {
        (self.is_critical, self.crit_multiplier) = (true, multiplier);
    }

    /// Multiplies for a critical hit, a save and the target's types.
    #[inline(always)]
    pub fn scale(&mut self, for_types: f64) {
        self.amount = self.times_factor(paper::multiply(
            paper::multiply(self.crit_multiplier, self.after_save),
            for_types,
        ));
        self.is_nullified |= for_types == 0.0;
    }

    #[inline(always)]
    pub fn source(&self) -> Source {
        if self.is_critical { Source::CriticalHit } else { Source::Hit }
    }
}
