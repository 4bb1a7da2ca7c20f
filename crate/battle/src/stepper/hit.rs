//! One hit, and what each of its steps does. Battles, estimates and previews all run this code.

use oddsmith_base::number::paper;

use super::estimate::{Imagined, Rolls};
use super::{Battle, Dice, Event, Observer, Roll, RollKind, Source};
use crate::compile::{Cell, Code, HitStep, Skill, Table};
use crate::scenario::{Fact, MOST_DAMAGE_PARTS, Occasion, Rounding};

/// A hit on its way through the steps. A status's damage is a hit without an action.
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
    fn times_factor(&self, factor: f64) -> f64 {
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

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Takes a hit through `steps`. One that is `imagined` changes nothing in the battle, and sets off no trigger.
    #[inline(always)]
    pub(super) fn run_hit(
        &mut self,
        skill: &Skill,
        steps: &[HitStep],
        hit: &mut Hit,
        mut imagined: Option<&mut Imagined>,
    ) -> HitEnd {
        let (user, rolls) = (hit.user, imagined.as_ref().map(|it| it.rolls));
        for step in steps {
            let (target, imagined) = (hit.target, imagined.as_deref_mut());
            match step {
                HitStep::Fire(occasion) => {
                    if rolls.is_none() && !self.survives_triggers(*occasion, skill, hit) {
                        return HitEnd::Cancelled;
                    }
                }
                HitStep::Chance(chance) => {
                    let chance = self.steady(chance, target, rolls);
                    if !self.decide(skill, user, RollKind::Hit, chance, imagined) {
                        return HitEnd::Missed;
                    }
                }
                HitStep::AttackRoll(d20) => {
                    if !self.roll_to_hit(skill, d20, hit, imagined) {
                        return HitEnd::Missed;
                    }
                }
                HitStep::Critical { chance, multiplier } => {
                    let chance = self.steady(chance, target, rolls);
                    if self.decide(skill, user, RollKind::Critical, chance, imagined) {
                        hit.make_critical(self.steady(multiplier, target, rolls));
                    }
                }
                HitStep::Save(d20) => {
                    if let Some(end) = self.roll_to_save(skill, d20, hit, imagined) {
                        return end;
                    }
                }
                &HitStep::Roll { ref amount, element, stake, shared } => {
                    let code = amount.against(target);
                    (hit.element, hit.is_nullified, hit.is_summed) = (element, false, false);
                    match (rolls, shared) {
                        (Some(rolls), _) => {
                            hit.amount = self.imagine(code, target, hit.times(), rolls)
                        }
                        (None, None) => self.roll_amount(code, stake, hit),
                        (None, Some(cell)) => self.share_roll(code, cell, stake, hit),
                    }
                }
                HitStep::Modify(quantity) => self.modify(*quantity, hit),
                HitStep::Scale(effectiveness) => {
                    hit.scale(effectiveness.get(target).copied().unwrap_or(1.0))
                }
                &HitStep::Vary(variance, stake) => self.vary(variance, stake, hit, rolls),
                HitStep::OwnSteps(formula, effectiveness) => {
                    self.follow_own_steps(
                        formula,
                        effectiveness.get(target).copied().unwrap_or(1.0),
                        hit,
                    );
                }
                HitStep::EndPart => hit.end_part(self.rounded_if_rolled(hit.amount, rolls)),
                HitStep::EndDamage => self.end_damage(hit, rolls),
                HitStep::Deal(formula) => {
                    hit.dealt = Some(hit.amount);
                    if rolls.is_none() {
                        self.note_real_damage(hit);
                        self.wound(hit, hit.source(), *formula);
                    }
                }
                HitStep::StopIfSaved if hit.is_saved => break,
                HitStep::StopIfSaved => {}
                HitStep::Heal => match imagined {
                    Some(imagined) => {
                        imagined.healing = Some(self.rounded_if_rolled(hit.amount.max(0.0), rolls))
                    }
                    None => self.heal(user, target, hit.amount, hit.source()),
                },
                HitStep::Effect(effect) if rolls.is_none() => {
                    self.apply(effect, skill, [user, target], hit.hp_taken)
                }
                HitStep::Effect(_) => {}
            }
        }
        HitEnd::Landed
    }

    #[inline(always)]
    pub(super) fn roll_amount(&mut self, code: &Code, stake: RollKind, hit: &mut Hit) {
        hit.amount = self.roll_times(code, hit.target, Roll { unit: hit.user, stake }, hit.times());
        hit.is_real = matches!(code, Code::Real { .. });
    }

    #[inline(always)]
    pub(super) fn vary(
        &mut self,
        variance: f64,
        stake: RollKind,
        hit: &mut Hit,
        rolls: Option<Rolls>,
    ) {
        hit.is_real |= rolls.is_none();
        let factor = match rolls {
            None => self.dice.real(Roll { unit: hit.user, stake }, 1.0 - variance, 1.0 + variance),
            Some(rolls) => rolls.of([-variance, variance].map(|more| paper::add(1.0, more))),
        };
        hit.amount = hit.times_factor(factor);
    }

    #[inline(always)]
    pub(super) fn end_damage(&self, hit: &mut Hit, rolls: Option<Rolls>) {
        hit.end_part(self.rounded_if_rolled(hit.amount, rolls));
        hit.sum_parts(self.rules.settings.min_damage);
    }

    #[inline(always)]
    pub(super) fn note_real_damage(&mut self, hit: &Hit) {
        if hit.is_real && self.rules.settings.rounding == Rounding::None {
            self.state.has_real_hp |= 1 << hit.target;
        }
    }

    /// Works out a formula that does not roll.
    #[inline(always)]
    pub(super) fn steady(&mut self, table: &Table, target: usize, rolls: Option<Rolls>) -> f64 {
        self.value(table, target, Roll { unit: target, stake: RollKind::Amount }, 1, rolls)
    }

    /// Rolls a formula, or imagines it.
    #[inline(always)]
    pub(super) fn value(
        &mut self,
        table: &Table,
        target: usize,
        roll: Roll,
        times: u32,
        rolls: Option<Rolls>,
    ) -> f64 {
        match (table.against(target), rolls) {
            (Code::Fixed(number), _) => *number,
            (code, None) => self.work_out(code, target, roll, times),
            (code, Some(rolls)) => self.imagine(code, target, times, rolls),
        }
    }

    /// Rolls for a chance, or lets the estimate choose.
    #[inline(always)]
    pub(super) fn decide(
        &mut self,
        skill: &Skill,
        unit: usize,
        stake: RollKind,
        chance: f64,
        imagined: Option<&mut Imagined>,
    ) -> bool {
        match imagined {
            Some(imagined) => imagined.decide(stake, chance),
            None => self.happens_in(skill, unit, stake, chance),
        }
    }

    /// A mean is not rounded, since it stands for many rolls.
    #[inline(always)]
    fn rounded_if_rolled(&self, amount: f64, rolls: Option<Rolls>) -> f64 {
        if rolls == Some(Rolls::Mean) { amount } else { self.rounded(amount) }
    }

    #[inline(never)]
    fn share_roll(&mut self, code: &Code, first: Cell, stake: RollKind, hit: &mut Hit) {
        let cell = first + usize::from(hit.doubles_dice);
        if self.state.cells[cell] == NOT_ROLLED {
            self.roll_amount(code, stake, hit);
            self.state.cells[cell] = hit.amount;
        }
        hit.amount = self.state.cells[cell];
    }

    /// Fires the triggers that may change a hit, and returns whether it goes on.
    #[inline(never)]
    pub(super) fn survives_triggers(
        &mut self,
        occasion: Occasion,
        skill: &Skill,
        hit: &mut Hit,
    ) -> bool {
        let (stood, target) = (self.state.stands(hit.user), hit.target);
        let is_cancelled = self.fire(occasion, hit, skill.may_hit);
        self.is_interrupted |= stood && !self.state.stands(hit.user);
        if is_cancelled {
            self.see(Event::Cancelled { target: hit.target });
        }
        !is_cancelled
            && !self.is_interrupted
            && self.state.stands(hit.target)
            && (hit.target == target
                || occasion != Occasion::Targeted
                || self.gets_past_types(skill, hit.target))
    }
}

/// What the cell of a shared roll has before the action's first hit. No formula comes to this.
pub(super) const NOT_ROLLED: f64 = f64::MIN;
