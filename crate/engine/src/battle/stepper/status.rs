//! Statuses: getting them, what they do, and running out.

use super::state::Turn;
use super::{Battle, Dice, Event, Observer, Source, Stake};
use crate::battle::compile::{Cell, GIVER, STACKS, Skill, TURNS_LEFT, Table};
use crate::battle::scenario::{Gift, LARGEST_STAT, each};

/// `factor` once for each stack. Only multiplication gives the same digits everywhere.
fn stacked(factor: f64, stacks: f64) -> f64 {
    (0..stacks as u32).fold(1.0, |product, _| (product * factor).min(LARGEST_STAT))
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Each status that a unit bears, with its first cell.
    fn borne(
        &self,
        unit: usize,
        among: u64,
    ) -> impl Iterator<Item = (usize, Cell)> + use<'_, D, O> {
        let cells = &self.rules.layout.statuses[unit];
        each(self.state.bears[unit] & among).filter_map(|status| Some((status, cells[status]?)))
    }

    fn cell_of(&self, unit: usize, status: usize) -> Option<Cell> {
        self.borne(unit, 1 << status).next().map(|(_, cell)| cell)
    }

    pub(super) fn give_start_statuses(&mut self, unit: usize) {
        let scenario = self.rules.scenario;
        for &status in &scenario.units[scenario.fighters[unit].unit].start_statuses {
            self.add_status(unit, unit, status, None, 1.0);
        }
    }

    #[inline(never)]
    pub(super) fn give(&mut self, skill: &Skill, by: usize, target: usize, gift: &Gift<Table>) {
        let (unit, status) = (if gift.to_user { by } else { target }, gift.status);
        let chance = self.read_or(&gift.chance, target, 1.0);
        if !self.state.stands(unit) || !self.happens_in(skill, by, Stake::Status, chance) {
            return;
        }
        if let Some((_, resists)) =
            self.rules.kits[unit].resists.iter().find(|resist| resist.0 == status)
        {
            let chance = self.read(resists);
            if self.happens(unit, Stake::Status, chance) {
                return self.see(Event::Resists { unit, status });
            }
        }
        let mut roll = |table: &Option<Table>| {
            Some(self.roll(table.as_ref()?.against(target), by, Stake::Amount))
        };
        let (duration, stacks) = (roll(&gift.duration), roll(&gift.stacks));
        self.add_status(by, unit, status, duration, stacks.unwrap_or(1.0));
    }

    /// Getting it again adds stacks, and keeps the longer of the two durations.
    fn add_status(
        &mut self,
        by: usize,
        unit: usize,
        status: usize,
        duration: Option<f64>,
        stacks: f64,
    ) {
        let own = self.rules.ailments[status].duration[by].as_ref();
        let duration = duration.or_else(|| Some(self.roll(own?.against(unit), by, Stake::Amount)));
        let (turns, stacks) = (duration.unwrap_or(f64::INFINITY).floor(), stacks.floor());
        let cell = self.rules.layout.statuses[unit][status];
        let Some(cell) = cell.filter(|_| turns >= 1.0 && stacks >= 1.0) else { return };
        let (cells, most) =
            (&mut self.state.cells, self.rules.scenario.statuses[status].max_stacks);
        cells[cell + STACKS] = (cells[cell + STACKS] + stacks).min(most);
        cells[cell + GIVER] = by as f64;
        if turns >= cells[cell + TURNS_LEFT] {
            cells[cell + TURNS_LEFT] = turns;
            if let Some(turn) = self.state.turn.as_mut().filter(|turn| turn.unit == unit) {
                turn.renewed |= 1 << status;
            }
        }
        self.state.bears[unit] |= 1 << status;
        self.state.afflicted |= 1 << unit;
        self.restate(unit, status);
        self.see(Event::Gets { unit, status });
    }

    fn remove_status(&mut self, unit: usize, status: usize) {
        let Some(cell) = self.cell_of(unit, status) else { return };
        (self.state.cells[cell + STACKS], self.state.cells[cell + TURNS_LEFT]) = (0.0, 0.0);
        self.state.bears[unit] &= !(1 << status);
        self.state.afflicted &= !(u64::from(self.state.bears[unit] == 0) << unit);
        self.restate(unit, status);
    }

    pub(super) fn shed(&mut self, unit: usize, status: usize) {
        self.remove_status(unit, status);
        self.see(Event::Sheds { unit, status });
    }

    pub(super) fn clear_statuses(&mut self, unit: usize) {
        each(self.state.bears[unit]).for_each(|status| self.remove_status(unit, status));
    }

    /// Ends what a hit ends.
    #[inline(never)]
    pub(super) fn shake_off(&mut self, unit: usize) {
        let statuses = &self.rules.scenario.statuses;
        let ending = each(self.state.bears[unit]).filter(|&status| statuses[status].ends_on_hit);
        ending.for_each(|status| self.shed(unit, status));
    }

    /// Works out afresh each stat that `changed` bears on: all that is added, then all that multiplies.
    fn restate(&mut self, unit: usize, changed: usize) {
        let scenario = self.rules.scenario;
        let changed = &scenario.statuses[changed];
        for &(stat, _) in changed.changes.iter().chain(&changed.factors) {
            let Some(own) = self.rules.layout.stats[unit][stat] else { continue };
            let (mut sum, mut factor) = (scenario.fighters[unit].full(stat), 1.0);
            let on_stat = |list: &[(usize, f64)]| {
                list.iter().find(|entry| entry.0 == stat).map(|entry| entry.1)
            };
            for (status, cell) in self.borne(unit, u64::MAX) {
                let (status, stacks) =
                    (&scenario.statuses[status], self.state.cells[cell + STACKS]);
                sum += on_stat(&status.changes).unwrap_or(0.0) * stacks;
                factor *= on_stat(&status.factors).map_or(1.0, |each| stacked(each, stacks));
                factor = factor.min(LARGEST_STAT);
            }
            self.state.cells[own] = (sum * factor).clamp(-LARGEST_STAT, LARGEST_STAT);
        }
    }

    /// The share of a hit that gets past a unit's guards.
    #[inline(never)]
    pub(super) fn unguarded(&self, unit: usize) -> f64 {
        let passes =
            |(status, cell): (usize, Cell)| match self.rules.scenario.statuses[status].guard {
                0.0 => 1.0,
                guard => stacked(1.0 - guard, self.state.cells[cell + STACKS]),
            };
        self.borne(unit, u64::MAX).map(passes).product()
    }

    pub(super) fn is_helpless(&self, unit: usize) -> bool {
        each(self.state.bears[unit])
            .any(|status| self.rules.scenario.statuses[status].lose_turn >= 1.0)
    }

    pub(super) fn loses_turn(&mut self, unit: usize) -> bool {
        let statuses = &self.rules.scenario.statuses;
        let borne = self.state.bears[unit];
        let holds =
            |&status: &usize| self.happens(unit, Stake::LostTurn, statuses[status].lose_turn);
        let Some(status) = each(borne).find(holds) else { return false };
        self.see(Event::LosesTurn { unit, status });
        true
    }

    /// The end of a turn: the statuses that the unit began it with take effect, and then count down.
    pub(super) fn wear_on(&mut self, Turn { unit, held, renewed, .. }: Turn) {
        for status in each(held) {
            let Some(cell) = self.cell_of(unit, status) else { continue };
            let (giver, stacks) =
                (self.state.cells[cell + GIVER] as usize, self.state.cells[cell + STACKS]);
            let ailment = &self.rules.ailments[status];
            if let Some(heal) = &ailment.heal[giver] {
                let amount = self.roll(heal.against(unit), giver, Stake::Amount);
                self.heal(giver, unit, amount * stacks, Source::Status(status));
            }
            if let Some(damage) = &ailment.damage[giver] {
                let amount = self.roll(damage.against(unit), giver, Stake::Damage).max(0.0);
                self.hurt(giver, unit, self.rounded(amount * stacks), Source::Status(status));
            }
        }
        for status in each(held & !renewed) {
            let Some(cell) = self.cell_of(unit, status) else { continue };
            self.state.cells[cell + TURNS_LEFT] -= 1.0;
            if self.state.cells[cell + TURNS_LEFT] <= 0.0 {
                self.shed(unit, status);
            }
        }
        self.finish_chain();
    }
}
