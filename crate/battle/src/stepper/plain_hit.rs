//! The steps of a [plain hit](PlainHit) in a straight line. The hit never leaves this function, so a browser can keep it in
//! registers. A test checks that it gives the same rolls and events as the list of steps.

use super::hit::Hit;
use super::{Battle, Dice, Event, Observer, RollKind};
use crate::compile::{HitStep, PlainD20, PlainHit, PlainHits, Skill};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// An action's plain hit on a target that stands, if it has one and no status stands in the way.
    #[inline(always)]
    pub(super) fn plain_hit<'s>(
        &self,
        hits: &'s PlainHits,
        user: usize,
        target: usize,
    ) -> Option<&'s PlainHit> {
        let plain = hits.get(target)?.as_ref()?;
        (self.state.bears(user) & plain.unless[0] | self.state.bears(target) & plain.unless[1] == 0)
            .then_some(plain)
    }

    #[inline(always)]
    fn odds_of(&self, d20: &PlainD20) -> [f64; 2] {
        let Some([advantage, disadvantage]) = &d20.edges else { return d20.odds[0][0] };
        d20.odds[usize::from(advantage.holds(&self.state.cells))]
            [usize::from(disadvantage.holds(&self.state.cells))]
    }

    #[inline(always)]
    pub(super) fn run_plain_hit(
        &mut self,
        skill: &Skill,
        plain: &PlainHit,
        user: usize,
        target: usize,
    ) {
        let mut hit = Hit::of(skill, user, target);
        let lands = self.happens(user, RollKind::Hit, plain.hit_chance)
            && plain
                .attack_roll
                .as_ref()
                .is_none_or(|d20| self.attack(skill, self.odds_of(d20), &mut hit, None));
        if !lands {
            return self.see(Event::Misses { target });
        } else if self.happens(user, RollKind::Critical, plain.crit_chance) {
            hit.make_critical(plain.crit_multiplier);
        }
        if let Some(d20) = &plain.save
            && self.happens(target, RollKind::Save, self.odds_of(d20)[0])
            && !self.note_save(d20.after_save, &mut hit, None)
        {
            return;
        }
        let stake = if plain.damage.is_some() { RollKind::Damage } else { RollKind::Amount };
        self.roll_amount(&plain.amount, stake, &mut hit);
        hit.scale(plain.effectiveness);
        if plain.variance != 0.0 {
            self.vary(plain.variance, stake, &mut hit, None);
        }
        if let Some(formula) = plain.damage {
            self.end_damage(&mut hit, None);
            self.note_real_damage(&hit);
            self.wound_plainly(&mut hit, formula);
        } else {
            self.heal(user, target, hit.amount, hit.source());
        }
        let Some(rest) = plain.rest else { return };
        for step in &skill.hit[rest..] {
            match step {
                HitStep::Effect(effect) => self.apply(effect, skill, [user, target], hit.hp_taken),
                _ if hit.is_saved => break,
                _ => {}
            }
        }
    }
}
