//! Stats that change during a battle: through statuses, and through the stats that they are made of.

use oddsmith_base::formula::bounded;
use oddsmith_base::number::paper;

use super::{Battle, Dice, Event, Fault, Observer};
use crate::compile::{Cell, STACKS};
use crate::scenario::{HP, LARGEST_STAT, each};

/// Multipliers, of which some compound and others add up.
#[derive(Clone, Copy)]
pub(super) struct Factors {
    /// The products of those that compound, if they are under 1 and over 1.
    below: f64,
    above: f64,
    /// By how much those that add up are above 1.
    excess: f64,
}

impl Default for Factors {
    fn default() -> Factors {
        Factors { below: 1.0, above: 1.0, excess: 0.0 }
    }
}

impl Factors {
    /// Includes `factor` once for each stack.
    pub fn include(&mut self, factor: f64, stacks: f64, adds_up: bool) {
        if adds_up {
            self.excess =
                paper::add(self.excess, paper::multiply(paper::subtract(factor, 1.0), stacks));
            return;
        }
        let stacked = if stacks == 1.0 { factor } else { bounded(paper::power(factor, stacks)) };
        let product = if factor < 1.0 { &mut self.below } else { &mut self.above };
        *product = bounded(paper::multiply(stacked, *product));
    }

    pub fn below_and_above_one(mut self) -> [f64; 2] {
        if self.excess != 0.0 {
            self.include(paper::add(1.0, self.excess).max(0.0), 1.0, false);
        }
        [self.below, self.above]
    }

    pub fn product(self) -> f64 {
        match self.below_and_above_one() {
            [1.0, above] => above,
            [below, above] => paper::multiply(below, above),
        }
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Call this after a unit has gained or lost a status.
    #[inline(always)]
    pub(super) fn update_stats_for(&mut self, unit: usize, status: usize) {
        if self.rules.statuses.change_stats >> status & 1 == 1 {
            self.update_changed_stats(unit, status);
        }
    }

    #[inline(never)]
    fn update_changed_stats(&mut self, unit: usize, status: usize) {
        let rules = self.rules;
        let (fighter, cells) = (&rules.scenario.fighters[unit], &rules.layout.fighters[unit]);
        let status = &rules.scenario.statuses[status];
        for &(stat, _) in status.changes.iter().chain(&status.factors) {
            let Some(cell) = cells.stats[stat] else { continue };
            let base = fighter.limits_of(stat).map_or(fighter.full(stat), |limited| limited.base);
            match cells.full_of(stat) {
                Some(full) => {
                    self.set_stat(unit, stat, full, base);
                    // No status takes all of a unit's HP in this way.
                    let least = if stat == HP { base.clamp(f64::EPSILON, 1.0) } else { 0.0 };
                    self.state.set_amount(full, self.state.cells[full].max(least));
                    self.cut_to_full(unit, stat);
                }
                None => self.set_stat(unit, stat, cell, base),
            }
        }
        self.update_derived_stats(unit);
    }

    /// A resource's full amount, as the unit's statuses have made it.
    #[inline(always)]
    pub(super) fn full(&self, unit: usize, stat: usize) -> f64 {
        match self.rules.layout.fighters[unit].full_of(stat) {
            Some(cell) => self.state.cells[cell],
            None if stat == HP => self.rules.kits[unit].full_hp,
            None => self.rules.scenario.fighters[unit].full(stat),
        }
    }

    /// Call this after a resource's full amount may have shrunk.
    pub(super) fn cut_to_full(&mut self, unit: usize, stat: usize) {
        if let Some(cell) = self.rules.layout.fighters[unit].stats[stat] {
            self.state.cells[cell] = self.state.cells[cell].min(self.full(unit, stat));
        }
    }

    /// Call this after a unit's HP or another of its resources has changed.
    #[inline(always)]
    pub(super) fn follow_resources(&mut self, unit: usize) {
        if self.rules.watch.follow_resources >> unit & 1 == 1 {
            self.update_derived_stats(unit);
        }
    }

    #[inline(never)]
    fn update_derived_stats(&mut self, unit: usize) {
        for derived in &self.rules.kits[unit].derived {
            let base = self.read(&derived.formula, unit);
            self.set_stat(unit, derived.stat, derived.cell, base);
        }
    }

    /// Sets the stat to `base` as the unit's statuses modify it: first all additions, then all factors, and then its limits.
    fn set_stat(&mut self, unit: usize, stat: usize, cell: Cell, base: f64) {
        let on_stat =
            |list: &[(usize, f64)]| list.iter().find(|entry| entry.0 == stat).map(|entry| entry.1);
        let (mut sum, mut factors) = (base, Factors::default());
        for status in each(self.state.bears(unit) & self.rules.statuses.change_stats) {
            let Some(first_cell) = self.cell_of(unit, status) else { continue };
            let status = &self.rules.scenario.statuses[status];
            let stacks = self.state.cells[first_cell + STACKS];
            if let Some(change) = on_stat(&status.changes) {
                sum = paper::add(sum, paper::multiply(change, stacks));
            }
            if let Some(factor) = on_stat(&status.factors) {
                factors.include(factor, stacks, status.adds_up);
            }
        }
        let amount = paper::multiply(sum, factors.product());
        let limited = self.rules.scenario.fighters[unit].limits_of(stat);
        let amount = limited.map_or(amount, |it| it.limits.apply(amount));
        self.state.cells[cell] = amount.clamp(-LARGEST_STAT, LARGEST_STAT) + 0.0;
        if amount.abs() > LARGEST_STAT {
            self.see(Event::Fault(Fault::StatCapped { unit, stat }));
        }
    }
}
