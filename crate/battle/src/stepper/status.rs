//! Statuses: getting them, what they do, and running out.

use oddsmith_base::number::paper;

use super::state::Turn;
use super::stats::stacked;
use super::{Battle, Dice, Event, Observer, RollKind, Source};
use crate::compile::{Cell, GIVER, STACKS, Skill, TURNS_LEFT, Table};
use crate::scenario::{StatusGrant, each};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Each status in the mask `among` that the unit has, with its first cell.
    pub(super) fn statuses_of(
        &self,
        unit: usize,
        among: u64,
    ) -> impl Iterator<Item = (usize, Cell)> + use<'_, D, O> {
        let cells = &self.rules.layout.statuses[unit];
        each(self.state.bears[unit] & among).filter_map(|status| Some((status, cells[status]?)))
    }

    fn cell_of(&self, unit: usize, status: usize) -> Option<Cell> {
        self.statuses_of(unit, 1 << status).next().map(|(_, cell)| cell)
    }

    pub(super) fn give_start_statuses(&mut self, unit: usize) {
        let scenario = self.rules.scenario;
        for &status in &scenario.units[scenario.fighters[unit].unit].start_statuses {
            self.add_status(unit, unit, status, None, 1.0);
        }
    }

    #[inline(never)]
    pub(super) fn give(
        &mut self,
        skill: &Skill,
        by: usize,
        target: usize,
        gift: &StatusGrant<Table>,
    ) {
        let (unit, status) = (if gift.to_user { by } else { target }, gift.status);
        let chance = self.read_or(&gift.chance, target, 1.0);
        if !self.state.stands(unit) || !self.happens_in(skill, by, RollKind::Status, chance) {
            return;
        }
        if let Some((_, resists)) =
            self.rules.kits[unit].resists.iter().find(|resist| resist.0 == status)
        {
            let chance = self.read(resists);
            if self.happens(unit, RollKind::Status, chance) {
                return self.see(Event::Resists { unit, status });
            }
        }
        let mut roll = |table: &Option<Table>| {
            Some(self.roll(table.as_ref()?.against(target), by, RollKind::Amount))
        };
        let (duration, stacks) = (roll(&gift.duration), roll(&gift.stacks));
        self.add_status(by, unit, status, duration, stacks.unwrap_or(1.0));
    }

    /// Getting a status again adds stacks, and keeps the longer of the two durations.
    fn add_status(
        &mut self,
        by: usize,
        unit: usize,
        status: usize,
        duration: Option<f64>,
        stacks: f64,
    ) {
        let own = self.rules.status_formulas[status].duration[by].as_ref();
        let duration =
            duration.or_else(|| Some(self.roll(own?.against(unit), by, RollKind::Amount)));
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
        self.update_stats_for(unit, status);
        self.see(Event::Gets { unit, status });
    }

    fn remove_status(&mut self, unit: usize, status: usize) {
        let Some(cell) = self.cell_of(unit, status) else { return };
        (self.state.cells[cell + STACKS], self.state.cells[cell + TURNS_LEFT]) = (0.0, 0.0);
        self.state.bears[unit] &= !(1 << status);
        self.state.afflicted &= !(u64::from(self.state.bears[unit] == 0) << unit);
        self.update_stats_for(unit, status);
    }

    pub(super) fn shed(&mut self, unit: usize, status: usize) {
        self.remove_status(unit, status);
        self.see(Event::Sheds { unit, status });
    }

    pub(super) fn clear_statuses(&mut self, unit: usize) {
        each(self.state.bears[unit]).for_each(|status| self.remove_status(unit, status));
    }

    #[inline(never)]
    pub(super) fn end_statuses_on_hit(&mut self, unit: usize) {
        let statuses = &self.rules.scenario.statuses;
        let ending = each(self.state.bears[unit]).filter(|&status| statuses[status].ends_on_hit);
        ending.for_each(|status| self.shed(unit, status));
    }

    /// The share of a hit that gets past a unit's guards.
    #[inline(never)]
    pub(super) fn unguarded(&self, unit: usize) -> f64 {
        let passes =
            |(status, cell): (usize, Cell)| match self.rules.scenario.statuses[status].guard {
                0.0 => 1.0,
                guard => stacked(paper::subtract(1.0, guard), self.state.cells[cell + STACKS]),
            };
        self.statuses_of(unit, u64::MAX).map(passes).reduce(paper::multiply).unwrap_or(1.0)
    }

    pub(super) fn is_helpless(&self, unit: usize) -> bool {
        each(self.state.bears[unit])
            .any(|status| self.rules.scenario.statuses[status].lose_turn >= 1.0)
    }

    pub(super) fn loses_turn(&mut self, unit: usize) -> bool {
        let statuses = &self.rules.scenario.statuses;
        let held = self.state.bears[unit];
        let holds =
            |&status: &usize| self.happens(unit, RollKind::LostTurn, statuses[status].lose_turn);
        let Some(status) = each(held).find(holds) else { return false };
        self.see(Event::LosesTurn { unit, status });
        true
    }

    /// The end of a turn: the statuses that the unit began it with take effect, and then count down.
    pub(super) fn tick_statuses(&mut self, Turn { unit, held, renewed, .. }: Turn) {
        for status in each(held) {
            let Some(cell) = self.cell_of(unit, status) else { continue };
            let (giver, stacks) =
                (self.state.cells[cell + GIVER] as usize, self.state.cells[cell + STACKS]);
            let formulas = &self.rules.status_formulas[status];
            if let Some(heal) = &formulas.heal[giver] {
                let amount = self.roll(heal.against(unit), giver, RollKind::Amount);
                self.heal(giver, unit, paper::multiply(amount, stacks), Source::Status(status));
            }
            let formula = self.rules.scenario.statuses[status].damage;
            if let Some((damage, formula)) = formulas.damage[giver].as_ref().zip(formula) {
                let amount = self.roll(damage.against(unit), giver, RollKind::Damage).max(0.0);
                let amount = self.rounded(paper::multiply(amount, stacks));
                self.hurt(giver, unit, amount, Source::Status(status), formula);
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
