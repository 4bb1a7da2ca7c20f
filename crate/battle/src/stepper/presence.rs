//! Who is on the field: entering, falling, dying, getting up and fleeing.

use oddsmith_base::number::paper;

use super::{Battle, Dice, Event, Observer, RollKind};
use crate::compile::{FAILURES, FIRST_HP, PASSES, STANDING};
use crate::scenario::{HP, Status, each};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Gives a unit what it begins the battle with, beyond its fixed numbers.
    #[inline(never)]
    pub(super) fn set_up(&mut self, unit: usize) {
        self.roll_starting_amounts(unit);
        self.equip(unit, &|_| true);
    }

    pub(super) fn roll_starting_amounts(&mut self, unit: usize) {
        self.rules.kits[unit].start_rolls.iter().for_each(|it| self.start_anew(unit, it.0));
    }

    /// Sets a resource to its starting amount, which may be rolled.
    pub(super) fn start_anew(&mut self, unit: usize, stat: usize) {
        let rules = self.rules;
        let amount = match rules.kits[unit].start_rolls.iter().find(|it| it.0 == stat) {
            Some((_, roll)) => {
                self.roll(roll, unit, unit, RollKind::Amount).max(f64::from(stat == HP))
            }
            None => rules.scenario.fighters[unit].starts_with(stat),
        };
        if let Some(cell) = rules.layout.fighters[unit].stats[stat] {
            self.state.set_amount(cell, amount.min(self.full(unit, stat)));
        }
        self.follow_resources(unit);
    }

    /// Gives a unit its pool, the parts of its turn, and those of its starting statuses that are meant.
    #[inline(never)]
    pub(super) fn equip(&mut self, unit: usize, is_meant: &dyn Fn(&Status) -> bool) {
        let (rules, kit) = (self.rules, &self.rules.kits[unit]);
        let (fighter, cells) = (&rules.scenario.fighters[unit], &rules.layout.fighters[unit]);
        if let Some((cell, amount)) = cells.pool.zip(kit.start_pool.as_ref()) {
            self.state.cells[cell] = self.roll(amount, unit, unit, RollKind::Amount).max(0.0);
        }
        for &status in &rules.scenario.units[fighter.unit].start_statuses {
            if is_meant(&rules.scenario.statuses[status]) {
                self.add_status((unit, None), unit, status, None, 1.0);
            }
        }
        self.refill_allowances(unit, false);
    }

    /// Call this after any unit has come onto the field or left it.
    #[inline(always)]
    pub(super) fn count_standing(&mut self) {
        for (side, members) in self.rules.sides.into_iter().enumerate() {
            self.state.cells[STANDING + side] = (self.state.standing & members).count_ones().into();
        }
        let (left, [a, b]) = (self.state.standing | self.state.benched, self.rules.sides);
        self.state.is_over = (left & a == 0) | (left & b == 0) | self.state.overrun.is_some();
    }

    /// Updates the mean type match-ups of the foes of `changed` against those that stand.
    #[inline(always)]
    pub(super) fn update_matchups(&mut self, changed: usize) {
        if self.rules.has_matchups {
            self.update_matchups_against(self.rules.side_of(changed));
        }
    }

    #[inline(never)]
    pub(super) fn update_matchups_against(&mut self, side: u64) {
        let (rules, foes) = (self.rules, self.state.standing & side);
        for unit in each((rules.sides[0] | rules.sides[1]) & !side) {
            let Some(cell) = rules.layout.fighters[unit].matchup else { continue };
            let sum =
                each(foes).fold(0.0, |sum, foe| paper::add(sum, rules.kits[unit].matchups[foe]));
            self.state.cells[cell] = paper::divide(sum, foes.count_ones().max(1).into());
        }
    }

    /// If a trigger watches its fall, formulas still read the statuses that it fell with, until they are forgotten.
    /// `overkill` is the damage beyond what has felled it.
    #[inline(never)]
    pub(super) fn lose_statuses_and_fall(&mut self, unit: usize, overkill: f64) {
        let lost = self.clear_statuses(unit, self.rules.watch.fall_subjects >> unit & 1 == 1);
        self.fall(unit);
        if self.rules.settings.is_declared {
            self.cancel_declared(unit);
        }
        self.update_matchups(unit);
        if let Some(cells) = self.rules.layout.fighters[unit].dying {
            self.state.cells[cells..][..2].fill(0.0);
            self.die_if_due(unit, overkill);
        }
        each(lost).for_each(|status| self.end_dependents(unit, status));
    }

    /// `unit` must have no status left.
    #[inline(always)]
    pub(super) fn fall(&mut self, unit: usize) {
        self.state.standing &= !(1 << unit);
        self.state.fallen |= 1 << unit;
        self.state.dead |= 1 << unit & !self.rules.have_dying_rule;
        self.count_standing();
        self.see(Event::Falls { unit });
    }

    fn die_if_due(&mut self, unit: usize, overkill: f64) {
        let rule =
            self.rules.scenario.fighters[unit].dying.zip(self.rules.layout.fighters[unit].dying);
        let share = overkill / self.rules.kits[unit].full_hp;
        if rule.is_some_and(|(rule, cells)| {
            self.state.cells[cells + FAILURES] >= rule.dies_after || share >= rule.dies_by_overkill
        }) {
            self.state.dead |= 1 << unit;
            self.see(Event::Dies { unit });
        }
    }

    /// The start of the turn of a unit that is down.
    #[inline(never)]
    pub(super) fn roll_against_death(&mut self, unit: usize) {
        let rules = self.rules;
        let Some((rule, cells)) =
            rules.scenario.fighters[unit].dying.zip(rules.layout.fighters[unit].dying)
        else {
            return;
        };
        let has_no_effect = rule.dies_after.is_infinite() && rule.gets_up_on.is_none();
        if has_no_effect || self.state.cells[cells + PASSES] >= rule.stable_after {
            return;
        }
        let rolled = (rules.kits[unit].dying_roll.as_ref()).map(|(roll, goal)| {
            (self.roll(roll, unit, unit, RollKind::Save), self.read(goal, unit))
        });
        let (count, more) = match rolled {
            Some((roll, _)) if rule.gets_up_on.is_some_and(|least| roll >= least) => {
                self.revive(unit, unit, 1.0);
                return;
            }
            Some((roll, _)) if rule.fails_twice_on.is_some_and(|most| roll <= most) => {
                (FAILURES, 2.0)
            }
            Some((roll, goal)) if !paper::exceeds(goal, roll) => (PASSES, 1.0),
            _ => (FAILURES, 1.0),
        };
        self.state.cells[cells + count] += more;
        self.see(Event::FightsDeath { unit, roll: rolled.map(|it| it.0), passes: count == PASSES });
        self.die_if_due(unit, 0.0);
    }

    fn stand(&mut self, unit: usize, hp: f64) {
        self.forget_statuses(unit);
        self.state.set_amount(FIRST_HP + unit, hp);
        if self.is_placeless(unit) {
            self.state.benched |= 1 << unit;
            self.count_benched();
        } else {
            self.state.standing |= 1 << unit;
        }
        self.state.fallen &= !(1 << unit);
        self.state.dead &= !(1 << unit);
        self.state.routed &= !self.rules.side_of(unit);
        self.count_standing();
        self.update_matchups(unit);
        self.follow_resources(unit);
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

    pub(super) fn flee(&mut self, unit: usize) {
        if !self.state.stands(unit) {
            return;
        }
        let (lost, side) = (self.clear_statuses(unit, false), self.rules.side_of(unit));
        self.state.standing &= !(1 << unit);
        self.state.fled |= 1 << unit;
        if (self.state.standing | self.state.benched) & side == 0
            && !self.rules.settings.fleeing_loses
        {
            self.state.routed |= side;
        }
        self.count_standing();
        self.update_matchups(unit);
        self.see(Event::Flees { unit });
        each(lost).for_each(|status| self.end_dependents(unit, status));
    }

    /// Brings in up to `count` reserves of this kind that are not standing, each reset to its starting state.
    pub(super) fn summon(&mut self, by: usize, kind: usize, count: f64) {
        let (rules, fighters) = (self.rules, &self.rules.scenario.fighters);
        let waiting = rules.reserves & rules.side_of(by) & !self.state.standing & !self.state.fled;
        // Those who have not fought yet come first.
        let waiting = each(waiting & !self.state.fallen).chain(each(waiting & self.state.fallen));
        let is_called =
            |&unit: &usize| fighters[unit].unit == kind && fighters[unit].starts_with(HP) > 0.0;
        for unit in waiting.filter(is_called).take(count as usize) {
            for cells in [&rules.layout.fighters[unit].shown, &rules.kits[unit].limits] {
                self.state.cells[cells.clone()].copy_from_slice(&rules.layout.start[cells.clone()]);
            }
            rules.layout.fighters[unit]
                .taken
                .iter()
                .for_each(|&(_, cell)| self.state.cells[cell..][..2].fill(0.0));
            self.stand(unit, fighters[unit].starts_with(HP));
            self.see(Event::Joins { unit });
            self.set_up(unit);
        }
    }
}
