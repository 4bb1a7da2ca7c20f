//! What each step of a hit does. Battles, estimates and previews all run this code.

use oddsmith_base::number::paper;

use super::estimate::{Imagined, Rolls};
use super::hit::{Hit, HitEnd};
use super::{Battle, Dice, Event, Observer, Roll, RollKind};
use crate::compile::{Cell, Code, HitStep, Skill, Table};
use crate::scenario::{Occasion, Rounding};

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
                HitStep::FireEarly => {
                    hit.is_early = Some(true);
                    if rolls.is_none() && !self.survives_triggers(Occasion::BeforeHit, skill, hit) {
                        return HitEnd::Cancelled;
                    }
                    hit.is_early = Some(false);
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
                HitStep::EndPart => self.end_part(hit, rolls),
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
                        let rounding = self.rules.settings.heal_rounding;
                        imagined.healing =
                            Some(rounded_if_rolled(hit.amount.max(0.0), rounding, rolls))
                    }
                    None => self.heal(user, target, hit.amount, hit.source()),
                },
                HitStep::Effect(effect) if rolls.is_none() => {
                    self.apply(effect, skill, [user, target], hit.hp_taken)
                }
                HitStep::NoteStatuses => hit.met_statuses = self.state.bears(target),
                HitStep::GiveUnlessEnded(gift)
                    if rolls.is_none()
                        && (hit.met_statuses & !self.state.bears(target)) >> gift.status & 1
                            == 0 =>
                {
                    self.give(skill, user, target, gift)
                }
                HitStep::Effect(_) | HitStep::GiveUnlessEnded(_) => {}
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
        let roll = Roll { unit: hit.user, stake };
        let imagined = rolls.filter(|&rolls| rolls != Rolls::Sampled);
        if self.rules.settings.varies_by_two_dice {
            let spread = hit.times_factor(variance).floor();
            hit.amount = paper::add(hit.amount, self.two_dice(spread, roll, imagined));
            return;
        }
        hit.is_real |= imagined.is_none();
        let factor = match imagined {
            None => self.dice.real(roll, 1.0 - variance, 1.0 + variance),
            Some(rolls) => rolls.of([-variance, variance].map(|more| paper::add(1.0, more))),
        };
        hit.amount = hit.times_factor(factor);
    }

    /// The sum of two whole numbers from 0 to `spread`, less `spread`.
    #[inline(never)]
    fn two_dice(&mut self, spread: f64, roll: Roll, imagined: Option<Rolls>) -> f64 {
        match imagined {
            _ if spread < 1.0 => 0.0,
            Some(rolls) => rolls.of([-spread, spread]),
            None => {
                self.dice.whole(roll, 0.0, spread + 1.0) + self.dice.whole(roll, 0.0, spread + 1.0)
                    - spread
            }
        }
    }

    #[inline(always)]
    pub(super) fn end_damage(&self, hit: &mut Hit, rolls: Option<Rolls>) {
        self.end_part(hit, rolls);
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

    #[inline(always)]
    fn end_part(&self, hit: &mut Hit, rolls: Option<Rolls>) {
        hit.end_part(rounded_if_rolled(hit.amount, self.rules.settings.rounding, rolls));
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
        self.interrupt_if_felled(stood, hit.user);
        if hit.target == hit.user && target != hit.user {
            self.reflection = Some((hit.user, target));
        }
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

/// A mean is not rounded, since it stands for many rolls.
#[inline(always)]
fn rounded_if_rolled(amount: f64, rounding: Rounding, rolls: Option<Rolls>) -> f64 {
    if rolls == Some(Rolls::Mean) { amount } else { rounding.apply(amount) }
}

/// What the cell of a shared roll has before the action's first hit. No formula comes to this.
pub(super) const NOT_ROLLED: f64 = f64::MIN;
