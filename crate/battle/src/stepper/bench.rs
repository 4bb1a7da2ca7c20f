//! Places on the field, and the bench: swapping, and replacing the fallen.

use super::{Battle, Dice, Event, Observer};
use crate::compile::Skill;
use crate::scenario::{MOST_FIGHTERS, Row, each};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Those of `targets` in the action's row, or all of them if none is.
    #[inline(always)]
    pub(super) fn within_row(&self, skill: &Skill, targets: u64) -> u64 {
        let Some(row) = skill.row else { return targets };
        let within =
            targets & if row == Row::Back { self.state.in_back } else { !self.state.in_back };
        if within == 0 { targets } else { within }
    }

    /// The fighter that holds `place` on `unit`'s side.
    pub(super) fn holder(&self, unit: usize, place: Option<u8>) -> Option<usize> {
        each(self.rules.side_of(unit))
            .find(|&other| place.is_some() && self.state.places.get(other) == Some(&place))
    }

    /// Whether a revived unit has lost its place, and so goes to the bench.
    pub(super) fn is_placeless(&self, unit: usize) -> bool {
        self.state.places.get(unit) == Some(&None) && self.rules.reserves >> unit & 1 == 0
    }

    pub(super) fn count_benched(&mut self) {
        for (side, members) in self.rules.sides.into_iter().enumerate() {
            self.state.cells[self.rules.layout.benched + side] =
                (self.state.benched & members).count_ones().into();
        }
    }

    /// `comes` takes the place of `goes`, which may have fallen.
    fn change_places(&mut self, goes: usize, comes: usize) {
        let (state, cells) = (&mut self.state, &self.rules.layout.fighters);
        let (stood, was_in_back) = (state.standing >> goes & 1, state.in_back >> goes & 1);
        state.places.swap(goes, comes);
        if let Some((one, other)) = cells[goes].row.zip(cells[comes].row) {
            state.cells.swap(one, other);
        }
        state.in_back = state.in_back & !(1 << goes) | was_in_back << comes;
        state.standing = state.standing & !(1 << goes) | 1 << comes;
        state.benched = state.benched & !(1 << comes) | stood << goes;
        self.count_standing();
        self.count_benched();
        self.update_matchups(comes);
        self.see(Event::Enters { unit: comes, in_place_of: goes });
    }

    /// Whom a unit could swap with. One that has just come in cannot leave, so that free swaps end.
    #[inline(always)]
    pub(super) fn free_bench(&self, unit: usize) -> u64 {
        let may_leave = self.state.arrived >> unit & 1 == 0
            && self.state.places.get(unit).is_some_and(Option::is_some);
        let plans = each(self.state.committed & !self.state.unplanned & self.state.prioritised)
            .filter_map(|other| self.state.plans[other]);
        let claimed =
            plans.filter_map(|plan| plan.target).fold(0, |claimed, target| claimed | 1 << target);
        if may_leave { self.state.benched & !claimed } else { 0 }
    }

    #[inline(never)]
    pub(super) fn swap(&mut self, goes: usize, comes: usize, is_trigger: bool) {
        self.change_places(goes, comes);
        let (state, rules) = (&mut self.state, &self.rules.settings);
        state.arrived |= 1 << comes;
        let mut passed = 0..state.place;
        state.queue.retain(|&unit| passed.next().is_some() || usize::from(unit) != comes);
        if rules.swaps_are_free && !is_trigger {
            state.queue.insert(state.place, comes as u8);
            if rules.is_planned {
                (state.unplanned, state.committed) = (1 << comes, state.committed | 1 << comes);
                state.plans[comes] = None;
            }
        }
    }

    /// Runs at the end of a round. All replacements are chosen before any enters, so no side sees the other's choice.
    #[inline(never)]
    pub(super) fn replace_the_fallen(&mut self) {
        let gone = each(self.state.fallen | self.state.fled)
            .filter(|&unit| self.state.places[unit].is_some());
        let gone = gone.fold(0, |mask, unit| mask | 1 << unit);
        let (mut waiting, mut newcomers) = (self.state.benched, [None; MOST_FIGHTERS]);
        for unit in each(gone) {
            let mut highest = f64::NEG_INFINITY;
            for other in each(waiting & self.rules.side_of(unit)) {
                let claim = self.read(&self.rules.kits[other].claim, other);
                if claim > highest {
                    (newcomers[unit], highest) = (Some(other as u8), claim);
                }
            }
            waiting &= !newcomers[unit].map_or(0, |other| 1 << other);
        }
        for (goes, comes) in each(gone).filter_map(|unit| Some((unit, newcomers[unit]?))) {
            self.change_places(goes, comes.into());
        }
    }
}
