//! What happens to a journey's party outside a fight, and how it is carried into one and out of it.

use oddsmith_base::number::paper;

use super::status::{keepers, set_keepers};
use super::{Battle, Dice, Event, Limit, Observer, RollKind, Source, State};
use crate::compile::{Code, FIRST_HP, GIVER, GIVING_ACTION, Rulebook, status_cells};
use crate::journey::{Transfer, UnitRest};
use crate::scenario::{HP, MOST_ACTIONS_BETWEEN_FIGHTS, each};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Like [`restart`](Self::restart), for the camp at the start of a journey.
    pub(crate) fn set_out(&mut self) {
        self.state.reset(self.rules);
        for unit in each(self.rules.need_set_up & self.state.standing) {
            self.roll_starting_amounts(unit);
            self.equip(unit, &|status| status.lasts);
        }
        self.count_standing();
    }

    /// Like [`restart`](Self::restart), with the party as it is in another rulebook's state.
    pub(crate) fn receive(&mut self, (old, from): (&Rulebook, &State), transfer: &Transfer) {
        let (rules, state, party) = (self.rules, &mut self.state, transfer.party);
        state.reset(rules);
        transfer.cells.iter().for_each(|&[old, new]| state.cells[new] = from.cells[old]);
        let of_party = |own: u64, carried: u64| own & !party | carried & party;
        (state.fallen, state.dead) =
            (of_party(state.fallen, from.fallen), of_party(state.dead, from.dead));
        state.benched = of_party(state.benched, rules.start_benched & !from.fallen);
        state.standing = of_party(state.standing, !rules.start_benched & !from.fallen);
        state.has_real_hp = from.has_real_hp & party;
        state.has_fractions |= from.has_fractions
            && transfer.cells.iter().any(|&[_, cell]| !paper::is_whole(state.cells[cell]));
        if !transfer.growth.is_empty() {
            self.grow(transfer);
        }
        if from.afflicted & party != 0 && transfer.carried != 0 {
            self.receive_statuses((old, from), transfer);
        }
        for unit in each(from.afflicted & party) {
            old.layout.fighters[unit].full.iter().for_each(|it| self.cut_to_full(unit, it.0));
        }
        each(rules.watch.follow_resources & party).for_each(|unit| self.follow_resources(unit));
        self.take_stock();
    }

    /// What was missing before a gain of levels is missing after it.
    #[inline(never)]
    fn grow(&mut self, transfer: &Transfer) {
        for &(unit, cell, [before, full]) in &transfer.growth {
            if cell != FIRST_HP + unit || self.state.fallen >> unit & 1 == 0 {
                let more = paper::subtract(full, before).max(0.0);
                self.state.set_amount(cell, paper::add(self.state.cells[cell], more).min(full));
            }
        }
    }

    #[inline(never)]
    fn receive_statuses(&mut self, (old, from): (&Rulebook, &State), transfer: &Transfer) {
        let (rules, party) = (self.rules, transfer.party);
        for unit in each(from.afflicted & party) {
            for was in each(from.bears(unit) & transfer.carried) {
                let status = transfer.statuses[was];
                let stated = &rules.scenario.statuses[status];
                let Some((source, cell)) = old.layout.fighters[unit].statuses[was]
                    .zip(rules.layout.fighters[unit].statuses[status])
                else {
                    continue;
                };
                let still_keep = old.scenario.statuses[was].ends_with.map(|parent| {
                    let keeps =
                        |&giver: &usize| (from.bears(giver) & transfer.carried) >> parent & 1 == 1;
                    let givers = each(keepers(&from.cells, source) & party).filter(keeps);
                    givers.fold(0, |all, giver| all | 1 << giver)
                });
                if still_keep == Some(0) {
                    continue;
                }
                let (cells, count) = (&mut self.state.cells, status_cells(stated));
                cells[cell..][..count].copy_from_slice(&from.cells[source..][..count]);
                still_keep.inspect(|&givers| set_keepers(cells, cell, givers));
                // A giver that is left behind is replaced by the bearer, and its action is forgotten.
                if party >> cells[cell + GIVER] as usize & 1 == 0 {
                    cells[cell + GIVER] = unit as f64;
                }
                if stated.ends_by_a_save() {
                    cells[cell + GIVING_ACTION] = 0.0;
                }
                self.state.bears[unit] |= 1 << status;
                self.state.afflicted |= 1 << unit;
                self.update_stats_for(unit, status);
            }
        }
    }

    /// Call this after [`receive`](Self::receive), for a fight.
    pub(crate) fn begin_fight(&mut self, party: u64) {
        if self.state.benched != 0 && self.state.fallen & party != 0 {
            self.replace_the_fallen();
        }
        for unit in each(party) {
            for (stat, is_fresh) in &self.rules.kits[unit].fresh {
                if self.holds(is_fresh, unit) {
                    self.start_anew(unit, *stat);
                }
            }
        }
        for unit in each(self.rules.need_set_up & (self.state.standing | self.state.benched)) {
            match party >> unit & 1 {
                1 => self.equip(unit, &|status| !status.lasts),
                _ => self.set_up(unit),
            }
        }
    }

    /// Tells formulas the values of [`Ahead`](crate::scenario::Ahead).
    pub(crate) fn look_ahead(&mut self, fights: [u32; 2]) {
        if let Some(first) = self.rules.layout.ahead {
            self.state.cells[first..][..2].copy_from_slice(&fights.map(f64::from));
        }
    }

    /// Rolls a count, such as a step's `times`.
    pub(crate) fn roll_count(&mut self, count: &Code) -> f64 {
        self.roll(count, 0, 0, RollKind::Amount).floor().max(0.0)
    }

    /// Gets a fallen unit up, unless its HP come to 0.
    pub(crate) fn get_up(&mut self, unit: usize, hp: &Code) {
        let hp = self.roll(hp, unit, unit, RollKind::Amount);
        if hp > 0.0 {
            self.revive(unit, unit, hp);
        }
    }

    pub(crate) fn rest(
        &mut self,
        &UnitRest { unit, ref revive, ref amounts, ref uses, cures }: &UnitRest,
    ) {
        if let Some(hp) = revive.as_ref().filter(|_| !self.state.stands(unit)) {
            self.get_up(unit, hp);
        }
        if !self.state.stands(unit) {
            return;
        }
        each(self.state.bears(unit) & cures).for_each(|status| self.shed(unit, status));
        for &(stat, ref amount) in amounts {
            let cell = self.rules.layout.fighters[unit].stats[stat];
            let full = self.full(unit, stat);
            if cell.is_none_or(|cell| self.state.cells[cell] >= full) {
                continue;
            }
            let amount = self.roll(amount, unit, unit, RollKind::Amount).max(0.0);
            // Rounding must not keep a full amount from filling the unit up.
            match stat {
                _ if amount >= full && stat == HP => {
                    self.heal(unit, unit, full.ceil(), Source::Regeneration)
                }
                HP => self.heal(unit, unit, amount, Source::Regeneration),
                _ if amount >= full => _ = self.gain(unit, stat, full),
                _ => _ = self.gain(unit, stat, self.rounded(amount)),
            }
        }
        for &cell in uses {
            self.state.cells[cell] = self.rules.layout.start[cell];
        }
    }

    /// These units follow their lines for between fights, one action each in turn, until no line applies.
    pub(crate) fn act_between_fights(&mut self, units: u64) {
        let rules = self.rules;
        for pass in 0.. {
            let mut has_acted = false;
            for unit in each(units) {
                if !self.state.stands(unit) {
                    continue;
                }
                self.refill_allowances(unit, false);
                let Some(choice) = self.follow_first(unit, &rules.kits[unit].lines) else {
                    continue;
                };
                if pass == MOST_ACTIONS_BETWEEN_FIGHTS {
                    let action = &rules.scenario.actions[choice.option.skill.index];
                    return self.stop_at(
                        Limit::BetweenFights,
                        action.formulas.start,
                        f64::INFINITY,
                    );
                }
                self.see(Event::TurnBegins { unit });
                self.resolve(unit, choice, false);
                self.finish_chain();
                has_acted = true;
            }
            if !has_acted || self.state.overrun.is_some() {
                return;
            }
        }
    }
}
