//! HP and resources going down and up.

use oddsmith_base::number::paper;

use super::hit::Hit;
use super::{Battle, Dice, Event, Fault, Observer, RollKind, Source};
use crate::compile::FIRST_HP;
use crate::scenario::{FormulaId, HP, MOST_FIGHTERS, Moment, each};

/// The cap on one hit's damage, which keeps the sum over any run finite.
pub(super) const HARDEST_HIT: f64 = 1e18;

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(always)]
    pub(super) fn rounded(&self, amount: f64) -> f64 {
        self.rules.settings.rounding.apply(amount)
    }

    /// Takes HP that are lost to no hit, so that nothing absorbs the loss and no status ends by it.
    #[inline(never)]
    pub(super) fn lose_hp(&mut self, by: usize, unit: usize, amount: f64, formula: FormulaId) {
        if self.state.stands(unit) {
            let mut loss = Hit { amount: self.rounded(amount), ..Hit::between(by, unit) };
            self.wound(&mut loss, Source::Regeneration, formula);
        }
    }

    /// Deals the hit's amount to its target, which must be standing. `formula` is where the amount came from, and is named
    /// in a fault.
    #[inline(always)]
    pub(super) fn wound(&mut self, hit: &mut Hit, source: Source, formula: FormulaId) {
        if hit.parts.count > 1 {
            hit.parts
                .each()
                .for_each(|(element, amount)| self.see(Event::HasPart { element, amount }));
        }
        self.cap(hit, formula);
        hit.met_statuses = self.state.bears(hit.target);
        if self.rules.watch.have_deep_wounds >> hit.target & 1 == 1 {
            self.wound_deeply(hit, source);
        } else {
            self.hurt(hit, hit.amount, source, None);
        }
    }

    /// Like `wound`, for a hit of one part on a target whose wounds are not deep.
    #[inline(always)]
    pub(super) fn wound_plainly(&mut self, hit: &mut Hit, formula: FormulaId) {
        self.cap(hit, formula);
        self.hurt(hit, hit.amount, hit.source(), None);
    }

    #[inline(always)]
    fn cap(&mut self, hit: &mut Hit, formula: FormulaId) {
        if hit.amount > HARDEST_HIT {
            std::hint::cold_path();
            hit.amount = HARDEST_HIT;
            self.see(Event::Fault(Fault::HitCapped(formula)));
        }
    }

    /// Takes `amount` off the target's HP, and queues the triggers that this sets off. Those read `cause`, if they read any.
    #[inline(always)]
    fn hurt(&mut self, hit: &mut Hit, amount: f64, source: Source, cause: Option<&Hit>) {
        let Hit { user, target, .. } = *hit;
        let (had, left) = (self.state.hp(target), self.state.hp_after(target, -amount));
        let is_watched = self.rules.watch.wound_subjects >> target & 1 == 1;

        hit.hp_taken = amount;
        if self.take_hp(user, target, amount, left, source) {
            (hit.hp_taken, hit.has_felled) = (had, true);
            self.lose_statuses_and_fall(target, amount - had);
        }
        if is_watched {
            self.queue_triggers(user, target, had, source, cause);
        }
    }

    #[inline(never)]
    fn wound_deeply(&mut self, hit: &mut Hit, source: Source) {
        let (rules, target) = (self.rules, hit.target);
        let is_damage = source != Source::Regeneration && hit.amount > 0.0;
        let has_pools = is_damage && !rules.kits[target].pools.is_empty();
        let amount = if has_pools { self.absorb(hit) } else { hit.amount };
        let cause = (rules.watch.wound_subjects >> target & 1 == 1).then_some(*hit);
        self.hurt(hit, amount, source, cause.as_ref());
        self.follow_resources(target);
        if is_damage {
            for &(element, cell) in &rules.layout.fighters[target].taken {
                let more = element.map_or(hit.amount, |element| hit.amount_of(element));
                self.state.cells[cell] = paper::add(self.state.cells[cell], more);
            }
            if hit.action.is_some() {
                each(self.state.bears(target) & rules.statuses.end_on_hit)
                    .for_each(|status| self.shed(target, status));
            }
            if self.state.bears(target) & rules.statuses.at(Moment::Damage) != 0 {
                self.with_cause(hit, |battle, _| {
                    battle.pass_moment(target, Moment::Damage, u64::MAX, u64::MAX)
                });
            }
            let is_a_hit = hit.action.is_some();
            for (stat, amount) in rules.kits[target].gains_when_hit.iter().filter(|_| is_a_hit) {
                let amount = self.with_cause(hit, |battle, _| {
                    battle.roll(amount, target, target, RollKind::Amount)
                });
                self.gain(target, *stat, amount);
            }
        }
    }

    /// Lets the target's pools take what they can of a hit, and returns the rest.
    #[inline(never)]
    fn absorb(&mut self, hit: &Hit) -> f64 {
        let (unit, mut left) = (hit.target, hit.amounts_by_type());
        for pool in &self.rules.kits[unit].pools {
            if pool.status.is_some_and(|status| self.state.bears(unit) >> status & 1 == 0) {
                continue;
            }
            let mut amount = 0.0;
            for (_, part) in
                left.iter_mut().filter(|part| pool.types == 0 || pool.types & part.0 != 0)
            {
                let taken = part.min(paper::subtract(self.state.cells[pool.cell], amount));
                (*part, amount) = (paper::subtract(*part, taken), paper::add(amount, taken));
            }
            if amount <= 0.0 {
                continue;
            }
            self.state.set_amount(pool.cell, paper::subtract(self.state.cells[pool.cell], amount));
            self.see(Event::Absorbs { unit, amount, status: pool.status, stat: pool.stat });
            if let Some(status) =
                pool.status.filter(|_| pool.stat.is_none() && self.state.cells[pool.cell] <= 0.0)
            {
                self.shed(unit, status);
            }
        }
        left.iter().map(|part| part.1).fold(0.0, paper::add)
    }

    /// Sets the target's HP to `left`. Returns true if none is left; the caller must then call [`fall`](Self::fall).
    #[inline(always)]
    pub(super) fn take_hp(
        &mut self,
        by: usize,
        target: usize,
        amount: f64,
        left: f64,
        source: Source,
    ) -> bool {
        let hp = &mut self.state.cells[FIRST_HP + target];
        *hp = left;
        if *hp > self.rules.residue[target % MOST_FIGHTERS] {
            self.see(Event::Damages { by, target, amount, source });
            return false;
        }
        std::hint::cold_path();
        *hp = 0.0;
        self.see(Event::Damages { by, target, amount, source });
        true
    }

    #[inline(never)]
    pub(super) fn heal(&mut self, by: usize, target: usize, amount: f64, source: Source) {
        if self.state.stands(target) {
            let had = self.state.hp(target);
            let (full, rounding) = (self.full(target, HP), self.rules.settings.heal_rounding);
            let mut hp = self
                .state
                .hp_after(target, if amount > 0.0 { rounding.apply(amount) } else { 0.0 });
            if hp >= full {
                hp = full;
                self.state.has_real_hp &= !(1 << target);
            }
            self.state.cells[FIRST_HP + target] = hp;
            self.follow_resources(target);
            self.see(Event::Heals { by, target, amount: hp - had, source });
        }
    }

    /// Returns the amount actually gained, which is 0 for a unit that lacks the resource.
    #[inline(always)]
    pub(super) fn gain(&mut self, unit: usize, stat: usize, amount: f64) -> f64 {
        let Some(cell) = self.rules.layout.fighters[unit].stats[stat] else { return 0.0 };
        let had = self.state.cells[cell];
        let full = self.full(unit, stat);
        let sum = self.state.changed(had, amount, |_| false);
        let now = sum.clamp(0.0, full);
        self.state.cells[cell] = now;
        let amount = if now == sum { amount } else { paper::subtract(now, had) };
        self.follow_resources(unit);
        self.see(Event::Gains { unit, stat, amount });
        amount
    }
}
