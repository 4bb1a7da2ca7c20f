//! Stats that change during a battle: through statuses, and through the stats that they are made of.

use oddsmith_base::formula::bounded;
use oddsmith_base::number::paper;

use super::{Battle, Dice, Event, Fault, Observer};
use crate::compile::{Cell, STACKS};
use crate::scenario::LARGEST_STAT;

/// `factor`, applied once for each stack.
pub(super) fn stacked(factor: f64, stacks: f64) -> f64 {
    if stacks == 1.0 { factor } else { bounded(paper::power(factor, stacks)) }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Call this after a unit has gained or lost a status.
    pub(super) fn update_stats_for(&mut self, unit: usize, status: usize) {
        let rules = self.rules;
        let status = &rules.scenario.statuses[status];
        for &(stat, _) in status.changes.iter().chain(&status.factors) {
            if let Some(cell) = rules.layout.stats[unit][stat] {
                self.set_stat(unit, stat, cell, rules.scenario.fighters[unit].full(stat));
            }
        }
        if !status.changes.is_empty() || !status.factors.is_empty() {
            self.update_derived_stats(unit);
        }
    }

    /// Call this after a unit's HP or another of its resources has changed.
    #[inline(always)]
    pub(super) fn follow_resources(&mut self, unit: usize) {
        if self.rules.follow_resources >> unit & 1 == 1 {
            self.update_derived_stats(unit);
        }
    }

    #[inline(never)]
    fn update_derived_stats(&mut self, unit: usize) {
        for derived in &self.rules.kits[unit].derived {
            let base = self.read(&derived.formula);
            self.set_stat(unit, derived.stat, derived.cell, base);
        }
    }

    /// Sets the stat to `base` as the unit's statuses modify it: first all additions, and then all factors.
    fn set_stat(&mut self, unit: usize, stat: usize, cell: Cell, base: f64) {
        let on_stat =
            |list: &[(usize, f64)]| list.iter().find(|entry| entry.0 == stat).map(|entry| entry.1);
        let (mut sum, mut factor) = (base, 1.0);
        for (status, first_cell) in self.statuses_of(unit, u64::MAX) {
            let status = &self.rules.scenario.statuses[status];
            let stacks = self.state.cells[first_cell + STACKS];
            if let Some(change) = on_stat(&status.changes) {
                sum = paper::add(sum, paper::multiply(change, stacks));
            }
            if let Some(each) = on_stat(&status.factors) {
                factor = bounded(paper::multiply(stacked(each, stacks), factor));
            }
        }
        let amount = paper::multiply(sum, factor);
        self.state.cells[cell] = amount.clamp(-LARGEST_STAT, LARGEST_STAT) + 0.0;
        if amount.abs() > LARGEST_STAT {
            self.see(Event::Fault(Fault::StatCapped { unit, stat }));
        }
    }
}
