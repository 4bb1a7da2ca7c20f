//! What statuses do as time passes: they heal, hurt, count down and end.

use oddsmith_base::number::paper;

use super::hit::{Hit, type_bit};
use super::{Battle, Dice, Event, Observer, RollKind, Source};
use crate::compile::{GIVER, GIVING_ACTION, STACKS, TURNS_LEFT, Table};
use crate::scenario::{Moment, Occasion, Quantity, StatusEnd, each};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// The statuses in the mask `among` take effect. Then those that are also in `aging` count down, and may end.
    #[inline(never)]
    pub(super) fn pass_moment(&mut self, unit: usize, moment: Moment, among: u64, aging: u64) {
        let (rules, among) = (&self.rules.statuses, among & self.state.bears(unit));
        let ticking = among & rules.tick_at[moment as usize];
        each(ticking & rules.hurt_or_heal).for_each(|status| self.take_effect(unit, status));
        for status in each(ticking & aging) {
            let Some(cell) = self.cell_of(unit, status) else { continue };
            let left = (self.state.cells[cell + TURNS_LEFT] - 1.0).max(0.0);
            self.state.cells[cell + TURNS_LEFT] = left;
            if left == 0.0 && rules.linger >> status & 1 == 0 {
                self.shed(unit, status);
            }
        }
        for status in each(among & aging & rules.end_at[moment as usize]) {
            self.try_to_end(unit, status, moment);
        }
    }

    /// Ends the lingering statuses that have no duration left.
    #[inline(never)]
    pub(super) fn shed_what_has_run_out(&mut self, unit: usize) {
        for status in each(self.state.bears(unit) & self.rules.statuses.linger) {
            if self.cell_of(unit, status).is_some_and(|it| self.state.cells[it + TURNS_LEFT] == 0.0)
            {
                self.shed(unit, status);
            }
        }
    }

    /// Passes a moment of the giver's turn, for the statuses that it has given.
    pub(super) fn pass_givers_moment(&mut self, giver: usize, moment: Moment) {
        let statuses = self.rules.statuses.at(moment);
        for bearer in
            each(if statuses == 0 { 0 } else { self.state.afflicted & self.state.standing })
        {
            let new = if moment == Moment::GiverTurnEnd { self.state.renewed[bearer] } else { 0 };
            self.pass_moment(
                bearer,
                moment,
                self.given_by(giver, bearer, statuses & !new),
                u64::MAX,
            );
        }
    }

    #[inline(never)]
    fn take_effect(&mut self, unit: usize, status: usize) {
        let Some(cell) = self.cell_of(unit, status) else { return };
        let (giver, stacks) =
            (self.state.cells[cell + GIVER] as usize, self.state.cells[cell + STACKS]);
        let (formulas, stated) =
            (&self.rules.statuses.formulas[status][giver], &self.rules.scenario.statuses[status]);
        if let Some(heal) = &formulas.heal {
            let amount = self.roll(heal.against(unit), unit, giver, RollKind::Amount);
            self.heal(giver, unit, paper::multiply(amount, stacks), Source::Status(status));
        }
        let Some((damage, formula)) = formulas.damage.as_ref().zip(stated.damage) else { return };
        let element = stated.element.map(|element| element as u8);
        let mut hit = Hit::between(giver, unit);
        (hit.element, hit.types) = (element, type_bit(element));
        hit.amount = self.roll(damage.against(unit), unit, giver, RollKind::Damage);
        hit.multiply(stacks);
        if element.is_some() {
            hit.multiply(self.rules.scenario.effectiveness(stated.element, unit));
        }
        self.modify(Quantity::DamageTaken, &mut hit);
        hit.end_part(self.rounded(hit.amount));
        hit.sum_parts(0.0);
        self.wound(&mut hit, Source::Status(status), formula);
        if hit.amount > 0.0 {
            self.fire(Occasion::Damaged, &mut hit, 0);
        }
    }

    #[inline(never)]
    fn try_to_end(&mut self, unit: usize, status: usize, moment: Moment) {
        let Some(cell) = self.cell_of(unit, status) else { return };
        let giver = self.state.cells[cell + GIVER] as usize;
        let mut ends =
            self.rules.statuses.formulas[status][giver].ends.iter().filter(|end| end.at == moment);
        let mut hit = Hit::between(giver, unit);
        // A save to end a status is one against the action that gave it. A save to keep it is not.
        if self.rules.statuses.end_by_saves >> status & 1 == 1 && moment != Moment::Damage {
            hit.action = (self.state.cells[cell + GIVING_ACTION] as usize).checked_sub(1);
            hit.types = hit.action.map_or(0, |action| self.rules.scenario.actions[action].types());
        }
        if ends.any(|end| self.comes_true(end, hit, status)) {
            self.shed(unit, status);
        }
    }

    /// `hit` goes from the status's giver to its bearer.
    fn comes_true(&mut self, end: &StatusEnd<Table>, mut hit: Hit, status: usize) -> bool {
        let unit = hit.target;
        if self.read_or(&end.when, unit, 1.0) == 0.0 {
            return false;
        }
        let chance = self.read_or(&end.chance, unit, 1.0);
        self.happens(unit, RollKind::Status, chance)
            && end.save.as_ref().is_none_or(|save| {
                let chance = self.attempt(save, unit, &hit, &[Quantity::Save]).chance();
                let passes = self.happens(unit, RollKind::Save, chance)
                    || end.at != Moment::Damage && self.fire(Occasion::FailedSave, &mut hit, 0);
                self.see(Event::SavesOver { unit, status, passes });
                passes != (end.at == Moment::Damage)
            })
    }
}
