//! A turn that is more than one action: what happens at its start, its actions and their sequences, and its end.

use oddsmith_base::number::paper;

use super::hit::Hit;
use super::state::{Sequence, Turn};
use super::tactics::Choice;
use super::{Battle, Dice, Event, Observer, RollKind};
use crate::compile::{TAKEN_EARLIER, Takes};
use crate::scenario::{ForcedTarget, MOST_ACTIONS_A_TURN, Moment, Occasion, Period, each};

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// A unit that does not stand gets a turn without actions, unless it gets up at its start.
    #[inline(never)]
    pub(super) fn begin_turn(&mut self, unit: usize) {
        let (rules, held) = (self.rules, self.state.bears(unit));
        self.state.renewed[unit] = 0;
        if rules.have_turn_events >> unit & 1 == 1 {
            self.start_turn_events(unit);
        }
        if (self.state.fallen & !self.state.dead) >> unit & 1 == 1 {
            self.roll_against_death(unit);
        }
        let is_idle = !self.state.stands(unit);
        let mut is_over = is_idle || self.is_stopped(unit) || self.loses_turn(unit);
        let actions = match rules.settings.is_declared {
            _ if is_over => 0.0,
            true => self.declared_by(unit).count() as f64,
            false => self.roll_actions_a_turn(unit),
        };
        if rules.settings.is_declared && actions == 0.0 && !is_over {
            self.see(Event::Waits { unit });
            is_over = true;
        }
        let has_planned = self.state.committed >> unit & 1 == 1;
        let declined = if has_planned { self.state.declined_in_plans[unit] } else { 0 };
        self.state.turn =
            Some(Turn { unit, actions, held, declined, is_idle, is_over, ..Turn::default() });
    }

    #[inline(always)]
    pub(super) fn roll_actions_a_turn(&mut self, unit: usize) -> f64 {
        self.roll(&self.rules.kits[unit].actions_per_turn, unit, unit, RollKind::Amount).floor()
    }

    #[inline(never)]
    fn start_turn_events(&mut self, unit: usize) {
        for &(_, cell) in &self.rules.layout.fighters[unit].taken {
            self.state.cells[cell + TAKEN_EARLIER] = self.state.cells[cell];
        }
        self.renew_triggers(Period::Turn);
        self.refill_allowances(unit, false);
        self.forget_spent_slots(unit);
        if self.rules.statuses.at(Moment::GiverTurnEnd) != 0 {
            self.state.renewed.clear();
        }
        if self.state.stands(unit) {
            self.pass_moment(unit, Moment::TurnStart, u64::MAX, u64::MAX);
        }
        self.pass_givers_moment(unit, Moment::GiverTurnStart);
        if self.state.stands(unit) {
            self.try_to_recharge(unit);
        }
        self.fire(Occasion::TurnStart, &mut Hit::between(unit, unit), 0);

        self.finish_chain();
    }

    /// Continues the turn up to its next choice and returns true, or else plays or ends it.
    #[inline(never)]
    pub(super) fn continue_turn(&mut self) -> bool {
        let Some(Turn { unit, actions, actions_used, is_over, sequence, .. }) = self.state.turn
        else {
            return false;
        };
        if !is_over && self.state.stands(unit) {
            if sequence.is_some() && self.skip_to_usable_attack(unit) {
                return true;
            } else if actions_used < actions {
                if actions_used >= MOST_ACTIONS_A_TURN {
                    self.stop_for_actions(unit, actions);
                    return false;
                }
                let is_forced =
                    self.rules.may_be_forced >> unit & 1 == 1 && self.act_as_forced(unit);
                return !is_forced;
            } else if self.rules.kits[unit].has_turn_in_parts && self.has_anything_at_hand(unit) {
                return true;
            }
        }
        self.end_turn();
        false
    }

    #[inline(never)]
    fn has_anything_at_hand(&mut self, unit: usize) -> bool {
        let kit = &self.rules.kits[unit];
        kit.hand.iter().any(|&option| self.reachable(unit, &kit.moves[option]) != 0)
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        let Some(Turn { unit, held, is_idle, .. }) = self.state.turn.take() else { return };
        self.see(Event::TurnEnds);
        if self.rules.settings.is_declared {
            self.cancel_declared(unit);
        }
        if self.state.bears(unit) & self.rules.statuses.linger != 0 {
            self.shed_what_has_run_out(unit);
        }
        if held != 0 && self.state.benched >> unit & 1 == 0 {
            self.pass_moment(unit, Moment::TurnEnd, held, !self.state.renewed[unit]);
            self.finish_chain();
        }
        if self.rules.have_turn_events >> unit & 1 == 1 && !self.is_over() {
            self.end_turn_events(unit, is_idle);
        }
    }

    #[inline(never)]
    fn end_turn_events(&mut self, unit: usize, is_idle: bool) {
        self.pass_givers_moment(unit, Moment::GiverTurnEnd);
        self.fire(Occasion::TurnEnd, &mut Hit::between(unit, unit), 0);
        self.finish_chain();
        for &(_, cell) in &self.rules.layout.fighters[unit].taken {
            let earlier = std::mem::take(&mut self.state.cells[cell + TAKEN_EARLIER]);
            self.state.cells[cell] = paper::subtract(self.state.cells[cell], earlier);
        }
        self.forget_spent_slots(unit);
        for other in each(self.rules.have_legendary_lines & !(1 << unit)).filter(|_| !is_idle) {
            if self.state.stands(other)
                && !self.is_over()
                && let Some(choice) =
                    self.follow_first(other, &self.rules.kits[other].legendary_lines)
            {
                self.resolve_whole(other, choice, true, None);
                self.finish_chain();
            }
        }
    }

    /// Answers [`Step::Act`](super::Step::Act), and runs the triggers that this sets off.
    #[inline(always)]
    pub fn act(&mut self, unit: usize, choice: Choice<'r>) {
        if self.state.turn.is_some() {
            return self.act_in_turn(unit, choice);
        }
        self.resolve_inline(unit, choice, false);
        self.finish_chain();
    }

    #[inline(never)]
    fn act_in_turn(&mut self, unit: usize, mut choice: Choice<'r>) {
        let Some(turn) = &mut self.state.turn else { return };
        turn.has_acted = true;
        let compulsion = match (&mut turn.sequence, choice.option.takes) {
            (Some(sequence), _) => {
                sequence.next += 1;
                sequence.compulsion
            }
            (None, takes) => {
                turn.actions_used += if let Takes::Actions(count) = takes { count } else { 0.0 };
                if self.rules.may_be_forced >> unit & 1 == 1 {
                    self.compulsion(unit, false)
                } else {
                    None
                }
            }
        };
        if let Some(compulsion) = compulsion {
            choice = self.misdirect(unit, compulsion, choice);
        }
        self.resolve(unit, choice, false);
        self.finish_chain();
        if !choice.option.sequence.is_empty() {
            self.begin_sequence(
                unit,
                Sequence { option: choice.option.index, next: 0, compulsion },
                choice.targets,
            );
        }
    }

    /// Answers [`Step::Act`](super::Step::Act) by doing nothing. That ends a sequence, and a turn in parts.
    #[inline(never)]
    pub fn wait(&mut self, unit: usize) {
        let is_in_parts = self.rules.kits[unit].has_turn_in_parts;
        if let Some(turn) = &mut self.state.turn {
            if turn.sequence.take().is_some() {
                return;
            }
            (turn.actions_used, turn.is_over) = (turn.actions_used + 1.0, is_in_parts);
            if is_in_parts && turn.has_acted {
                return;
            }
        }
        self.see(Event::Waits { unit });
    }

    /// Takes the action that a status or a trait forces on the unit, if one does. Returns whether it did.
    #[inline(never)]
    fn act_as_forced(&mut self, unit: usize) -> bool {
        let (kit, Some(compulsion)) = (&self.rules.kits[unit], self.compulsion(unit, true)) else {
            return false;
        };
        let Some(option) = kit.compulsions[compulsion].option.map(|option| &kit.moves[option])
        else {
            return false;
        };
        match self.rules.settings.is_declared {
            true => _ = self.take_declared(unit),
            false => self.state.committed &= !(1 << unit),
        }
        if let Some(turn) = &mut self.state.turn {
            turn.actions_used += 1.0;
            (turn.has_acted, turn.is_over) = (true, turn.actions_used >= turn.actions);
        }
        self.see(Event::IsForced { unit, status: kit.compulsions[compulsion].status });
        match self.reachable(unit, option) {
            _ if self.rules.settings.is_declared && self.is_helpless(unit) => {}
            0 => self.see(Event::Waits { unit }),
            targets => {
                let is_aimed_later =
                    kit.compulsions[compulsion].target.is_some_and(|it| it != ForcedTarget::Giver)
                        && option.skill.is_on_one_foe();
                let choice = Choice {
                    option,
                    targets: if is_aimed_later {
                        targets & targets.wrapping_neg()
                    } else {
                        targets
                    },
                };
                let choice = self.aim(unit, choice);
                self.resolve_whole(unit, choice, false, Some(compulsion));
                self.finish_chain();
            }
        }
        true
    }
}
