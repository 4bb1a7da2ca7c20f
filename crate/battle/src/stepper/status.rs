//! Statuses: getting them, losing them, and losing turns to them.

use super::{Battle, Dice, Event, Observer, RollKind};
use crate::compile::{Cell, GIVER, GIVING_ACTION, KEEPERS, POOL, STACKS, Skill, TURNS_LEFT, Table};
use crate::scenario::{StatusGrant, each};

/// A mask of the givers that keep a status up. A cell holds half of it, since a float has no room for 64 bits.
pub(super) fn keepers(cells: &[f64], first: Cell) -> u64 {
    cells[first + KEEPERS] as u64 | (cells[first + KEEPERS + 1] as u64) << 32
}

pub(super) fn set_keepers(cells: &mut [f64], first: Cell, keepers: u64) {
    cells[first + KEEPERS..][..2]
        .copy_from_slice(&[keepers as u32, (keepers >> 32) as u32].map(f64::from));
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// The first cell of a status, if the unit has it.
    #[inline(always)]
    pub(super) fn cell_of(&self, unit: usize, status: usize) -> Option<Cell> {
        (self.state.bears(unit) >> status & 1 == 1)
            .then(|| self.rules.layout.fighters[unit].statuses[status])?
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
            let chance = self.read(resists, unit);
            if self.happens(unit, RollKind::Status, chance) {
                return self.see(Event::Resists { unit, status });
            }
        }
        let mut roll = |table: &Option<Table>| {
            Some(self.roll(table.as_ref()?.against(target), target, by, RollKind::Amount))
        };
        let (duration, stacks) = (roll(&gift.duration), roll(&gift.stacks));
        self.add_status((by, Some(skill.index)), unit, status, duration, stacks.unwrap_or(1.0));
    }

    /// Getting a status again adds stacks, and keeps the larger pool and, unless it restarts, the longer duration.
    pub(super) fn add_status(
        &mut self,
        (by, action): (usize, Option<usize>),
        unit: usize,
        status: usize,
        duration: Option<f64>,
        stacks: f64,
    ) {
        let rules = self.rules;
        let (formulas, stated) =
            (&rules.statuses.formulas[status][by], &rules.scenario.statuses[status]);
        if stated.unless.is_some() && self.is_barred(unit, status) {
            return self.see(Event::Resists { unit, status });
        }
        let stacks = match stated.opposite {
            Some(opposite) => self.cancel_stacks(unit, opposite, stacks.floor()),
            None => stacks,
        };
        let mut roll = |table: &Option<Table>| {
            Some(self.roll(table.as_ref()?.against(unit), unit, by, RollKind::Amount))
        };
        let (turns, stacks) = (
            duration.or_else(|| roll(&formulas.duration)).unwrap_or(f64::INFINITY).floor(),
            stacks.floor(),
        );
        let cell = rules.layout.fighters[unit].statuses[status];
        let shortest = f64::from(!stated.lingers);
        let Some(cell) = cell.filter(|_| turns >= shortest && stacks >= 1.0) else { return };
        if let Some(pool) = roll(&formulas.pool) {
            self.state.cells[cell + POOL] = self.state.cells[cell + POOL].max(pool);
        }
        let (cells, most) = (&mut self.state.cells, stated.max_stacks);
        cells[cell + STACKS] = (cells[cell + STACKS] + stacks).min(most);
        cells[cell + GIVER] = by as f64;
        if rules.statuses.end_by_saves >> status & 1 == 1 {
            cells[cell + GIVING_ACTION] = action.map_or(0.0, |action| action as f64 + 1.0);
        }
        if rules.statuses.end_with_others >> status & 1 == 1 {
            let keepers = keepers(cells, cell) | 1 << by;
            set_keepers(cells, cell, keepers);
        }
        if stated.restarts || turns >= cells[cell + TURNS_LEFT] {
            cells[cell + TURNS_LEFT] = turns;
            self.state.renewed[unit] |= 1 << status;
        }
        let controlling = rules.statuses.take_control;
        if rules.settings.is_declared
            && controlling >> status & 1 == 1
            && self.state.bears(unit) & controlling == 0
        {
            self.cancel_declared(unit);
        }
        self.state.bears[unit] |= 1 << status;
        self.state.afflicted |= 1 << unit;
        self.update_stats_for(unit, status);
        self.see(Event::Gets { unit, status });
        self.shed_what_is_barred(unit);
    }

    /// Takes up to `stacks` off a status, and returns how many of them are left over.
    fn cancel_stacks(&mut self, unit: usize, status: usize, stacks: f64) -> f64 {
        let held = self.cell_of(unit, status).map_or(0.0, |cell| self.state.cells[cell + STACKS]);
        self.remove_stacks(unit, status, stacks);
        stacks - held
    }

    fn is_barred(&mut self, unit: usize, status: usize) -> bool {
        let mut bans = self.rules.kits[unit].barred_statuses.iter();
        bans.any(|(barred, test)| *barred == status && self.holds(test, unit))
    }

    #[inline(always)]
    fn shed_what_is_barred(&mut self, unit: usize) {
        for (status, test) in &self.rules.kits[unit].barred_statuses {
            if self.state.bears(unit) >> status & 1 == 1 && self.holds(test, unit) {
                self.shed(unit, *status);
            }
        }
    }

    /// Returns false if the unit does not have the status.
    fn remove_status(&mut self, unit: usize, status: usize, keeps_stacks: bool) -> bool {
        let Some(cell) = self.cell_of(unit, status) else { return false };
        let cells = &mut self.state.cells;
        (cells[cell + STACKS], cells[cell + TURNS_LEFT]) =
            (if keeps_stacks { cells[cell + STACKS] } else { 0.0 }, 0.0);
        if self.rules.statuses.have_pools >> status & 1 == 1 {
            cells[cell + POOL] = 0.0;
        }
        if self.rules.statuses.end_with_others >> status & 1 == 1 {
            set_keepers(cells, cell, 0);
        }
        self.state.bears[unit] &= !(1 << status);
        self.state.afflicted &= !(u64::from(self.state.bears(unit) == 0) << unit);
        self.update_stats_for(unit, status);
        true
    }

    /// Ends a status, and those that end with it.
    pub(super) fn shed(&mut self, unit: usize, status: usize) {
        if self.remove_status(unit, status, false) {
            self.see(Event::Sheds { unit, status });
            self.end_dependents(unit, status);
            self.shed_what_is_barred(unit);
        }
    }

    pub(super) fn remove_stacks(&mut self, unit: usize, status: usize, stacks: f64) {
        let Some(cell) = self.cell_of(unit, status).filter(|_| stacks >= 1.0) else { return };
        if self.state.cells[cell + STACKS] <= stacks {
            return self.shed(unit, status);
        }
        self.state.cells[cell + STACKS] -= stacks;
        self.update_stats_for(unit, status);
        self.see(Event::Gets { unit, status });
    }

    /// Those of the statuses in the mask `among` that `bearer` has from `giver`.
    pub(super) fn given_by(&self, giver: usize, bearer: usize, among: u64) -> u64 {
        let is_given = |&status: &usize| {
            self.cell_of(bearer, status)
                .is_some_and(|cell| self.state.cells[cell + GIVER] == giver as f64)
        };
        each(self.state.bears(bearer) & among)
            .filter(is_given)
            .fold(0, |all, status| all | 1 << status)
    }

    /// Ends the statuses that end with the one that `giver` has lost, unless another giver keeps them up.
    #[inline(always)]
    pub(super) fn end_dependents(&mut self, giver: usize, lost: usize) {
        let dependents = self.rules.statuses.dependents[lost];
        for bearer in each(if dependents == 0 { 0 } else { self.state.afflicted }) {
            each(self.state.bears(bearer) & dependents)
                .for_each(|status| self.stop_keeping(giver, bearer, status));
        }
    }

    #[inline(never)]
    fn stop_keeping(&mut self, giver: usize, bearer: usize, status: usize) {
        let Some(cell) = self.cell_of(bearer, status) else { return };
        let cells = &mut self.state.cells;
        let others = keepers(cells, cell) & !(1 << giver);
        let Some(other) = each(others).next() else { return self.shed(bearer, status) };
        set_keepers(cells, cell, others);
        if cells[cell + GIVER] == giver as f64 {
            cells[cell + GIVER] = other as f64;
        }
    }

    /// Returns the statuses that the unit had. The caller ends those that end with them.
    pub(super) fn clear_statuses(&mut self, unit: usize, keeps_stacks: bool) -> u64 {
        let had = self.state.bears(unit);
        each(had).for_each(|status| _ = self.remove_status(unit, status, keeps_stacks));
        self.with_kept_stacks |= u64::from(keeps_stacks && had != 0) << unit;
        had
    }

    /// Clears the stacks that a unit fell with, once no trigger on its fall can read them any more.
    pub(super) fn forget_statuses(&mut self, unit: usize) {
        if self.with_kept_stacks >> unit & 1 == 1 {
            self.with_kept_stacks &= !(1 << unit);
            let statuses = self.rules.layout.fighters[unit].statuses.iter().flatten();
            statuses.for_each(|&cell| self.state.cells[cell + STACKS] = 0.0);
        }
    }

    #[inline(always)]
    pub(super) fn forget_statuses_of_the_fallen(&mut self) {
        each(self.with_kept_stacks).for_each(|unit| self.forget_statuses(unit));
    }

    #[inline(always)]
    pub(super) fn is_helpless(&self, unit: usize) -> bool {
        self.state.bears(unit) & self.rules.statuses.always_cost_turns != 0
    }

    #[inline(always)]
    pub(super) fn loses_turn(&mut self, unit: usize) -> bool {
        let (statuses, held) = (
            &self.rules.scenario.statuses,
            self.state.bears(unit) & self.rules.statuses.may_cost_turns,
        );
        let holds =
            |&status: &usize| self.happens(unit, RollKind::LostTurn, statuses[status].lose_turn);
        let Some(status) = each(held).find(holds) else { return false };
        self.see(Event::LosesTurn { unit, status });
        true
    }
}
