//! Resolving an action: paying for it, and applying each of its hits.

use oddsmith_base::number::paper;

use super::expect::attack_odds;
use super::rolls::d20_chance;
use super::tactics::Choice;
use super::{Battle, Dice, Event, Limit, Observer, Roll, RollKind, Source};
use crate::compile::{Cell, Code, ROUND, SLOT, Skill, Table};
use crate::scenario::{FormulaId, MOST_HITS, Spread, each};

/// How a hit that was not dodged has landed.
#[derive(Clone, Copy)]
struct Landing {
    /// How many times each die is rolled.
    dice: u32,
    /// The critical multiplier. For damage it also includes those of a save and of types.
    multiplier: f64,
    source: Source,
    saved: bool,
}

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Answers [`Step::Act`](super::Step::Act), and runs the triggers that this sets off.
    #[inline(always)]
    pub fn act(&mut self, unit: usize, choice: Choice<'r>) {
        self.resolve(unit, choice, false);
        self.finish_chain();
    }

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
        if !skill.is_free {
            self.pay(skill);
            self.follow_resources(unit);
        }
        if option.benched != 0 {
            self.swap(unit, targets.trailing_zeros() as usize, is_trigger);
        }
        match (skill.spread, &skill.count) {
            (Spread::Random { repeats, count: formula }, Some(count)) => {
                self.affect_at_random(unit, skill, targets, (count, formula), repeats)
            }
            _ => each(targets).for_each(|target| self.affect(unit, skill, target)),
        }
        for gift in skill.gives.iter().filter(|gift| gift.to_user) {
            self.give(skill, unit, each(targets).next().unwrap_or(unit), gift);
        }
        skill.action.summons.iter().for_each(|&(kind, count)| self.summon(unit, kind, count));
    }

    pub(super) fn slot_for(&self, skill: &Skill) -> Option<(f64, Cell)> {
        skill.slots.iter().copied().find(|&(_, slots)| self.state.cells[slots] >= 1.0)
    }

    #[inline(always)]
    fn pay(&mut self, skill: &Skill) {
        for cost in &skill.costs {
            let amount = self.read(&cost.amount).max(0.0);
            self.spend(cost.cell, amount, cost.least);
        }
        skill.stocks.iter().for_each(|&stock| self.spend(stock, 1.0, 0.0));
        if let Some((level, slots)) = self.slot_for(skill) {
            self.state.cells[SLOT] = level;
            self.spend(slots, 1.0, 0.0);
        }
        if let Some(ready_in) = skill.ready_in {
            self.state.cells[ready_in] = self.state.cells[ROUND] + skill.action.cooldown + 1.0;
        }
    }

    /// Never spends more than there is. `can_pay` is not enough, as one cost may read what another has just spent.
    #[inline(always)]
    pub(super) fn spend(&mut self, cell: Cell, amount: f64, least: f64) {
        let most = self.state.cells[cell] - if least > 0.0 { least } else { 0.0 };
        let amount = if amount < most { amount } else { most };
        self.state.set_amount(cell, paper::subtract(self.state.cells[cell], amount));
        self.see(Event::Pays { cell, amount });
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
        let count = self.roll(count, unit, RollKind::Amount).floor();
        for picked in 0..count as u32 {
            among &= had_fallen | self.state.standing;
            if among == 0 || self.state.overrun.is_some() {
                break;
            } else if picked == MOST_HITS as u32 {
                return self.stop_at(Limit::Targets, formula, count);
            }
            let target = self.pick(unit, among);
            among &= !(u64::from(!repeats) << target);
            self.affect(unit, skill, target);
        }
    }

    fn affect(&mut self, unit: usize, skill: &Skill, target: usize) {
        if self.state.benched >> target & 1 == 1 {
            return;
        } else if !self.state.stands(target) {
            return self.try_to_revive(unit, skill, target);
        }
        if let Some(&multiplier) = skill
            .effectiveness
            .get(target)
            .filter(|&&it| it == 0.0 || (it != 1.0 && skill.damage.is_some()))
        {
            self.see(Event::TypeMultiplier { target, multiplier });
            if multiplier == 0.0 {
                return;
            }
        }
        let hits = skill
            .hits
            .as_ref()
            .map_or(1.0, |hits| self.roll(hits.against(target), unit, RollKind::Amount));
        for made in 0..hits as u32 {
            if made == MOST_HITS as u32 {
                return self.stop_at(
                    Limit::Hits,
                    skill.action.hits.unwrap_or_default(),
                    hits.floor(),
                );
            }
            match self.land(unit, skill, target) {
                Some(landing) => self.hit(unit, skill, target, landing),
                None => self.see(Event::Misses { target }),
            }
            if !self.state.stands(target) {
                break;
            }
        }
    }

    fn try_to_revive(&mut self, unit: usize, skill: &Skill, target: usize) {
        let Some(hp) = &skill.revive else {
            // A unit that has just fallen may still act on itself, as with a summons. That is not a waste.
            if target != unit {
                self.see(Event::Wastes { target });
            }
            return;
        };
        let chance = self.read_or(&skill.revive_chance, target, 1.0);
        let hp = match self.happens_in(skill, unit, RollKind::Revive, chance) {
            true => self.roll(hp.against(target), unit, RollKind::Amount),
            false => 0.0,
        };
        if self.revive(unit, target, hp) {
            self.side_effects(unit, skill, target);
        }
    }

    #[inline(always)]
    fn land(&mut self, unit: usize, skill: &Skill, target: usize) -> Option<Landing> {
        let mut landing = Landing { dice: 1, multiplier: 1.0, source: Source::Hit, saved: false };
        let chance = self.read_or(&skill.hit_chance, target, 1.0);
        self.happens_in(skill, unit, RollKind::Hit, chance).then_some(())?;
        if let Some(roll) = &skill.attack_roll {
            let (needed, edge) = (self.needed(roll, unit, target), self.edge(roll, target));
            let (hit, critical) = attack_odds(needed, skill.action.crit_on, edge);
            self.happens_in(skill, unit, RollKind::Hit, hit).then_some(())?;
            if self.happens_in(skill, unit, RollKind::Critical, critical) {
                (landing.dice, landing.source) = (2, Source::CriticalHit);
            }
        }
        if let Some((chance, multiplier)) = &skill.crit {
            let chance = self.read(chance.against(target));
            if self.happens_in(skill, unit, RollKind::Critical, chance) {
                (landing.multiplier, landing.source) =
                    (self.read(multiplier.against(target)), Source::CriticalHit);
            }
        }
        if let Some(save) = &skill.save {
            let chance = d20_chance(self.needed(save, target, target), self.edge(save, target));
            landing.saved = self.happens_in(skill, target, RollKind::Save, chance);
        }
        Some(landing)
    }

    #[inline(always)]
    fn hit(&mut self, unit: usize, skill: &Skill, target: usize, landing: Landing) {
        let share = if landing.saved { skill.action.after_save } else { 1.0 };
        if landing.saved {
            self.see(Event::Saves { target });
        }
        if let Some((damage, formula)) =
            skill.damage.as_ref().zip(skill.action.damage).filter(|_| share > 0.0)
        {
            let effectiveness = skill.effectiveness.get(target).copied().unwrap_or(1.0);
            let multiplier =
                paper::multiply(paper::multiply(landing.multiplier, share), effectiveness);
            let landing = Landing { multiplier, ..landing };
            let amount =
                self.amount(skill, damage, target, Roll { unit, stake: RollKind::Damage }, landing);
            let had = self.state.hp(target);
            self.note_real_damage(target, damage.against(target), skill.action.variance);
            self.strike(unit, target, amount, landing.source, formula);
            if let Some(lifesteal) = &skill.lifesteal {
                let taken = paper::subtract(had, self.state.hp(target));
                let stolen = paper::multiply(taken, self.read(lifesteal.against(target)));
                self.heal(unit, unit, stolen, Source::Hit);
            }
        }
        if landing.saved {
            return;
        }
        if let Some(heal) = &skill.heal {
            let amount =
                self.amount(skill, heal, target, Roll { unit, stake: RollKind::Amount }, landing);
            self.heal(unit, target, amount, landing.source);
        }
        self.side_effects(unit, skill, target);
    }

    /// The formula, times the landing's multiplier, and then variance.
    #[inline(always)]
    fn amount(
        &mut self,
        skill: &Skill,
        table: &Table,
        target: usize,
        roll: Roll,
        landing: Landing,
    ) -> f64 {
        let amount = self.roll_times(table.against(target), roll, landing.dice);
        let amount = if amount > 0.0 { paper::multiply(amount, landing.multiplier) } else { 0.0 };
        match skill.action.variance {
            0.0 => amount,
            variance => amount * self.dice.real(roll, 1.0 - variance, 1.0 + variance),
        }
    }

    #[inline(always)]
    fn side_effects(&mut self, unit: usize, skill: &Skill, target: usize) {
        for (stat, amount) in &skill.restores {
            let amount = self.roll(amount.against(target), unit, RollKind::Amount);
            self.gain(target, *stat, amount);
        }
        for (stat, amount) in &skill.drains {
            let amount = self.roll(amount.against(target), unit, RollKind::Amount).max(0.0);
            let lost = -self.gain(target, *stat, -amount);
            self.gain(unit, *stat, lost);
        }
        each(skill.action.cures & self.state.bears[target])
            .for_each(|status| self.shed(target, status));
        skill
            .gives
            .iter()
            .filter(|gift| !gift.to_user)
            .for_each(|gift| self.give(skill, unit, target, gift));
    }
}
