//! HP and resources going down and up, and who is on the field.

use oddsmith_base::number::paper;

use super::{Battle, Dice, Event, Fault, Observer, Source};
use crate::compile::{Code, FIRST_HP, STANDING};
use crate::scenario::{FormulaId, HP, MOST_FIGHTERS, Rounding, each};

/// The cap on one hit's damage, which keeps the sum over any run finite.
pub(super) const HARDEST_HIT: f64 = 1e18;

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(always)]
    pub(super) fn rounded(&self, amount: f64) -> f64 {
        match self.rules.scenario.rules.rounding {
            Rounding::None => amount,
            Rounding::Down => amount.floor(),
            Rounding::Up => amount.ceil(),
            Rounding::Nearest => paper::round(amount),
        }
    }

    /// Call this before a hit, to mark the target if the damage comes from a continuous range.
    #[inline(always)]
    pub(super) fn note_real_damage(&mut self, target: usize, code: &Code, variance: f64) {
        let is_real = (variance != 0.0 || matches!(code, Code::Real { .. }))
            && self.rules.scenario.rules.rounding == Rounding::None;
        self.state.has_real_hp |= u64::from(is_real) << target;
    }

    /// Applies guard, rounding and the minimum damage to a hit, and then deals it.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        by: usize,
        target: usize,
        amount: f64,
        source: Source,
        formula: FormulaId,
    ) {
        let is_afflicted = self.state.afflicted >> target & 1 == 1;
        let amount =
            if is_afflicted { paper::multiply(amount, self.unguarded(target)) } else { amount };
        let (amount, least) = (self.rounded(amount), self.rules.scenario.rules.min_damage);
        let amount = if amount > least { amount } else { least };
        self.hurt(by, target, amount, source, formula);
        if is_afflicted && amount > 0.0 {
            self.end_statuses_on_hit(target);
        }
    }

    /// `target` must be standing. `formula` is where the amount came from, and is named in a fault.
    #[inline(always)]
    pub(super) fn hurt(
        &mut self,
        by: usize,
        target: usize,
        mut amount: f64,
        source: Source,
        formula: FormulaId,
    ) {
        if amount > HARDEST_HIT {
            std::hint::cold_path();
            amount = HARDEST_HIT;
            self.see(Event::Fault(Fault::HitCapped(formula)));
        }
        let had = self.state.hp(target);
        let left = self.state.hp_after(target, -amount);
        self.state.has_fractions |= !paper::is_whole(left);
        if self.take_hp(by, target, amount, left, source) {
            self.clear_statuses_and_fall(target);
        }
        self.follow_resources(target);
        if self.rules.watch_wounds >> target & 1 == 1 {
            self.queue_triggers(target, by, had, source);
        }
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
    fn clear_statuses_and_fall(&mut self, unit: usize) {
        self.clear_statuses(unit);
        self.fall(unit);
    }

    /// `unit` must have no status left.
    #[inline(always)]
    pub(super) fn fall(&mut self, unit: usize) {
        self.state.standing &= !(1 << unit);
        self.state.fallen |= 1 << unit;
        self.state.dead |= 1 << unit;
        self.count_standing();
        self.see(Event::Falls { unit });
    }

    fn stand(&mut self, unit: usize, hp: f64) {
        self.state.set_amount(FIRST_HP + unit, hp);
        if self.is_placeless(unit) {
            self.state.benched |= 1 << unit;
            self.count_benched();
        } else {
            self.state.standing |= 1 << unit;
        }
        self.state.fallen &= !(1 << unit);
        self.state.dead &= !(1 << unit);
        self.count_standing();
        self.follow_resources(unit);
    }

    #[inline(always)]
    pub(super) fn count_standing(&mut self) {
        for (side, members) in self.rules.sides.into_iter().enumerate() {
            self.state.cells[STANDING + side] = (self.state.standing & members).count_ones().into();
        }
    }

    #[inline(always)]
    pub(super) fn heal(&mut self, by: usize, target: usize, amount: f64, source: Source) {
        if self.state.stands(target) {
            let had = self.state.hp(target);
            let full = self.rules.kits[target].full_hp;
            let hp = self.state.hp_after(target, self.rounded(amount.max(0.0))).min(full);
            self.state.set_amount(FIRST_HP + target, hp);
            self.state.has_real_hp &= !(u64::from(hp == full) << target);
            self.follow_resources(target);
            self.see(Event::Heals { by, target, amount: hp - had, source });
        }
    }

    /// Returns whether the target gets up.
    pub(super) fn revive(&mut self, by: usize, target: usize, hp: f64) -> bool {
        // Rounding down must not undo a revival.
        let rounded = self.rounded(hp);
        let hp = (if rounded > 0.0 { rounded } else { hp }).min(self.rules.kits[target].full_hp);
        if hp > 0.0 {
            self.stand(target, hp);
            self.see(Event::Revives { by, target, hp });
        } else {
            self.see(Event::StaysDown { target });
        }
        hp > 0.0
    }

    /// Returns the amount actually gained, which is 0 for a unit that lacks the resource.
    pub(super) fn gain(&mut self, unit: usize, stat: usize, amount: f64) -> f64 {
        let Some(cell) = self.rules.layout.stats[unit][stat] else { return 0.0 };
        let had = self.state.cells[cell];
        let full = self.rules.scenario.fighters[unit].full(stat);
        self.state.set_amount(cell, paper::add(had, amount).clamp(0.0, full));
        let amount = paper::subtract(self.state.cells[cell], had);
        self.follow_resources(unit);
        self.see(Event::Gains { unit, stat, amount });
        amount
    }

    /// Brings in up to `count` reserves of this kind that are not standing, each reset to its starting state.
    pub(super) fn summon(&mut self, by: usize, kind: usize, count: f64) {
        let (rules, fighters) = (self.rules, &self.rules.scenario.fighters);
        let waiting =
            rules.reserves & rules.sides[fighters[by].side as usize] & !self.state.standing;
        // Those who have not fought yet come first.
        let waiting = each(waiting & !self.state.fallen).chain(each(waiting & self.state.fallen));
        let is_called =
            |&unit: &usize| fighters[unit].unit == kind && fighters[unit].starts_with(HP) > 0.0;
        for unit in waiting.filter(is_called).take(count as usize) {
            for cells in [&rules.layout.own[unit], &rules.kits[unit].limits] {
                self.state.cells[cells.clone()].copy_from_slice(&rules.layout.start[cells.clone()]);
            }
            self.stand(unit, fighters[unit].starts_with(HP));
            self.see(Event::Joins { unit });
            self.give_start_statuses(unit);
        }
    }
}
