//! Resolving an action: paying for it, finding its targets, and hitting each.

use super::hit::{Hit, HitEnd, NOT_ROLLED};
use super::tactics::Choice;
use super::{Battle, Dice, Event, Limit, Observer, RollKind};
use crate::compile::{ActionStep, Code, HitStep, Skill, Takes};
use crate::scenario::{FormulaId, MOST_HITS, Occasion, each};

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Of a sequence, this only announces it and pays for it.
    #[inline(never)]
    pub(super) fn resolve(
        &mut self,
        unit: usize,
        Choice { option, targets }: Choice<'r>,
        is_trigger: bool,
    ) {
        let skill = &*option.skill;
        self.see(Event::Uses {
            unit,
            action: skill.index,
            counter: option.counter,
            targets,
            is_trigger,
        });
        if let Takes::Part(left, count) = option.takes {
            self.state.cells[left] -= count;
        }
        if !skill.prices.is_empty() {
            self.pay(unit, skill);
        }
        self.is_interrupted = false;
        for step in &skill.steps {
            match *step {
                ActionStep::HitEach => {
                    each(targets).for_each(|target| self.affect(unit, skill, target))
                }
                ref step => self.take_step(step, unit, skill, targets, is_trigger),
            }
        }
    }

    #[inline(never)]
    fn take_step(
        &mut self,
        step: &ActionStep,
        unit: usize,
        skill: &Skill,
        targets: u64,
        is_trigger: bool,
    ) {
        let first = each(targets).next().unwrap_or(unit);
        match *step {
            ActionStep::Swap => self.swap(unit, first, is_trigger),
            ActionStep::EndEarlier(status) if self.state.bears(unit) >> status & 1 == 1 => {
                self.shed(unit, status)
            }
            ActionStep::EndEarlier(_) | ActionStep::HitEach => {}
            ActionStep::ForgetRoll(cell) => self.state.cells[cell..][..2].fill(NOT_ROLLED),
            ActionStep::HitAtRandom { ref count, formula, repeats } => {
                self.affect_at_random(unit, skill, targets, (count, formula), repeats)
            }
            ActionStep::GiveToUser(ref gift) => self.give(skill, unit, first, gift),
            ActionStep::Summon { .. } if self.is_interrupted => {}
            ActionStep::Summon { unit: kind, count } => self.summon(unit, kind, count),
        }
    }

    fn affect_at_random(
        &mut self,
        unit: usize,
        skill: &Skill,
        mut among: u64,
        (count, formula): (&Code, FormulaId),
        repeats: bool,
    ) {
        let had_fallen = self.state.fallen;
        let count = self.roll(count, unit, unit, RollKind::Amount).floor();
        for picked in 0..count as u32 {
            among &= had_fallen | self.state.standing;
            if among == 0 || self.state.overrun.is_some() || self.is_interrupted {
                break;
            } else if picked == MOST_HITS as u32 {
                return self.stop_at(Limit::Targets, formula, count);
            }
            let target = self.pick_target(unit, skill, among);
            among &= !(u64::from(!repeats) << target);
            self.affect(unit, skill, target);
        }
    }

    /// Makes all of an action's hits on one target.
    #[inline(never)]
    fn affect(&mut self, unit: usize, skill: &Skill, target: usize) {
        let (mut steps, mut hits) = (&*skill.hit, 1.0);
        if self.is_interrupted {
            return;
        } else if !self.state.stands(target) {
            let Some(effects) = self.try_to_revive(unit, skill, target) else { return };
            steps = effects;
        } else if !self.gets_past_types(skill, target) {
            return;
        } else if let Some((count, _)) = &skill.hits {
            hits = self.roll(count.against(target), target, unit, RollKind::Amount).floor();
        }
        let mut made = 0.0;
        while made < hits {
            let mut hit = Hit::of(skill, unit, target);
            let end = self.run_hit(skill, steps, &mut hit, None);
            if end == HitEnd::Missed {
                self.see(Event::Misses { target: hit.target });
            }
            if skill.has_aftermath {
                self.fire_aftermath(skill, &mut hit, end);
            }
            if hit.target != target {
                self.is_interrupted |= hit.target == unit && !self.state.stands(unit);
            }
            made += 1.0;
            if made == hits || !self.state.stands(target) || self.is_interrupted {
                break;
            } else if made == MOST_HITS {
                return self.stop_at(
                    Limit::Hits,
                    skill.hits.as_ref().map_or(0, |hits| hits.1),
                    hits,
                );
            }
        }
    }

    /// An action does nothing at all to a target whose types multiply it by 0.
    #[inline(always)]
    pub(super) fn gets_past_types(&mut self, skill: &Skill, target: usize) -> bool {
        let Some(&multiplier) = skill.effectiveness.get(target) else { return true };
        if multiplier == 0.0 || (multiplier != 1.0 && skill.deals_damage) {
            self.see(Event::TypeMultiplier { target, multiplier });
        }
        multiplier != 0.0
    }

    #[inline(never)]
    fn fire_aftermath(&mut self, skill: &Skill, hit: &mut Hit, end: HitEnd) {
        let stood = self.state.stands(hit.user);
        hit.amount = hit.dealt.unwrap_or(0.0);
        hit.is_summed = true;
        let occasions = [
            (Occasion::Miss, end == HitEnd::Missed),
            (Occasion::Dodge, end == HitEnd::Missed && skill.is_hostile),
            (Occasion::Dealt, hit.dealt.is_some()),
            (Occasion::Damaged, hit.amount > 0.0),
        ];
        for (occasion, _) in occasions.into_iter().filter(|it| it.1) {
            self.fire(occasion, hit, 0);
        }
        self.is_interrupted |= stood && !self.state.stands(hit.user);
    }

    /// Handles a target that does not stand. If it gets up, returns the steps that it still goes through.
    #[inline(never)]
    fn try_to_revive<'s>(
        &mut self,
        unit: usize,
        skill: &'s Skill,
        target: usize,
    ) -> Option<&'s [HitStep]> {
        (self.state.fallen >> target & 1 == 1).then_some(())?;
        let is_lost = (self.state.dead & skill.cannot_raise) >> target & 1 == 1;
        let Some(revival) = skill.revival.as_ref().filter(|_| !is_lost) else {
            // A unit that has just fallen may still act on itself, as with a summons. That is not a waste.
            if target != unit {
                self.see(Event::Wastes { target });
            }
            return None;
        };
        let chance = self.read_or(&revival.chance, target, 1.0);
        let hp = match self.happens_in(skill, unit, RollKind::Revive, chance) {
            true => self.roll(revival.hp.against(target), target, unit, RollKind::Amount),
            false => 0.0,
        };
        self.revive(unit, target, hp).then(|| &skill.hit[revival.first_effect..])
    }
}
