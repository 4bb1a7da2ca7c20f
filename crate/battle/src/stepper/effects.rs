//! The steps of a hit that come after its damage and healing.

use oddsmith_base::number::paper;

use super::{Battle, Dice, Observer, RollKind, Source};
use crate::compile::{Skill, Table};
use crate::scenario::{Cure, Effect, HP, each};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(never)]
    pub(super) fn apply(
        &mut self,
        effect: &Effect<Table>,
        skill: &Skill,
        [user, target]: [usize; 2],
        hp_taken: f64,
    ) {
        match effect {
            Effect::Steal(share) => {
                let stolen = paper::multiply(hp_taken, self.read(share.against(target), target));
                self.heal(user, self.drainer(user), stolen, Source::Hit);
            }
            Effect::Restore(stat, amount) => {
                let amount = self.roll(amount.against(target), target, user, RollKind::Amount);
                match *stat {
                    HP if amount < 0.0 => {
                        let formula = self.rules.scenario.actions[skill.index].formulas.start;
                        self.lose_hp(user, target, -amount, formula);
                    }
                    HP if amount > 0.0 => self.heal(user, target, amount, Source::Hit),
                    HP => {}
                    stat => _ = self.gain(target, stat, amount),
                }
            }
            Effect::Gain(stat, amount) => {
                let amount = self.roll(amount.against(target), target, user, RollKind::Amount);
                self.gain(user, *stat, amount);
            }
            Effect::Drain(stat, amount) => {
                let amount =
                    self.roll(amount.against(target), target, user, RollKind::Amount).max(0.0);
                let lost = -self.gain(target, *stat, -amount);
                self.gain(self.drainer(user), *stat, lost);
            }
            Effect::Cure(cure) => self.cure(skill, user, target, cure),
            Effect::Give(gift) => self.give(skill, user, target, gift),
            Effect::Flee => self.flee(target),
        }
    }

    /// Who gets what the action in hand drains: its user, or a unit that has turned it back.
    fn drainer(&self, user: usize) -> usize {
        self.reflection.filter(|it| it.0 == user).map_or(user, |it| it.1)
    }

    fn cure(&mut self, skill: &Skill, user: usize, target: usize, cure: &Cure<Table>) {
        for status in each(cure.statuses & self.state.bears(target)) {
            let chance = self.read_or(&cure.chance, target, 1.0);
            if self.happens_in(skill, user, RollKind::Status, chance) {
                let stacks = cure
                    .stacks
                    .as_ref()
                    .map(|it| self.roll(it.against(target), target, user, RollKind::Amount));
                self.remove_stacks(target, status, stacks.unwrap_or(f64::INFINITY).floor());
            }
        }
    }
}
