//! What happens between one round's last turn and the next one's first.

use super::hit::Hit;
use super::{Battle, Dice, Event, Observer, RollKind, Source};
use crate::compile::ROUND;
use crate::scenario::{HP, Moment, Occasion, Period, each};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Ends this round and begins the next. Returns false at the round limit.
    #[inline(never)]
    pub(super) fn next_round(&mut self) -> bool {
        let rules = self.rules;
        if self.state.round > 0 {
            if rules.has_round_events {
                self.state.turns_are_over = true;
                self.end_round_events();
                if self.is_over() {
                    return true;
                }
                self.state.turns_are_over = false;
            }
            if self.state.benched != 0 && self.state.fallen | self.state.fled != 0 {
                self.see(Event::TurnsAreOver);
                self.replace_the_fallen();
            }
            self.see(Event::RoundEnds);
            if self.state.round == rules.settings.round_limit {
                return false;
            }
        }
        self.begin_round();
        if rules.has_round_events {
            self.renew_triggers(Period::Round);
            if self.state.round == 1 {
                self.fire_for_each(Occasion::BattleStart, |_, waiting| each(waiting).next());
            }
        }
        self.line_up();
        if rules.plan_ahead | rules.start_benched != 0 {
            if !rules.settings.reroll || rules.settings.swaps_are_free || rules.settings.alternates
            {
                self.state.order.clone_from(&self.state.queue);
            }
            (self.state.arrived, self.state.committed) = (0, 0);
        }
        if rules.watch.on_rounds != 0 {
            self.fire_round_triggers();
        }
        if rules.plan_ahead != 0 {
            // A plan may be for a part of the turn, which the last turn has used up.
            each(rules.plan_ahead & rules.have_turn_events)
                .for_each(|unit| self.refill_allowances(unit, true));
            self.call_for_plans();
        }
        true
    }

    #[inline(always)]
    pub(super) fn begin_round(&mut self) {
        (self.state.round, self.state.place) = (self.state.round + 1, 0);
        self.state.cells[ROUND] = self.state.round.into();
        self.see(Event::RoundBegins);
    }

    /// The first of `waiting` in turn order. Units that have no turn this round come last.
    pub(super) fn first_in_turn_order(&self, waiting: u64) -> Option<usize> {
        if waiting & waiting.wrapping_sub(1) == 0 {
            return each(waiting).next();
        }
        let ordered =
            self.state.queue.iter().chain(&self.state.tie_order).map(|&unit| usize::from(unit));
        ordered.chain(each(waiting)).find(|unit| waiting >> unit & 1 == 1)
    }

    /// Fires the triggers on an occasion that comes for every unit, in the order that `next` gives.
    #[inline(always)]
    fn fire_for_each(&mut self, occasion: Occasion, next: fn(&Self, u64) -> Option<usize>) {
        let mut waiting = self.rules.watch.subjects[occasion as usize];
        while waiting != 0
            && !self.is_over()
            && let Some(unit) = next(self, waiting)
        {
            waiting &= !(1 << unit);
            self.renew_triggers(Period::Turn);
            self.fire(occasion, &mut Hit::between(unit, unit), 0);
            self.finish_chain();
        }
    }

    #[inline(always)]
    fn end_round_events(&mut self) {
        self.see(Event::TurnsAreOver);
        self.fire_for_each(Occasion::RoundEnd, Self::first_in_turn_order);
        if self.rules.regenerate & self.state.standing != 0 && !self.is_over() {
            self.see(Event::TurnsAreOver);
            self.regenerate();
        }
        if self.rules.statuses.at(Moment::RoundEnd) != 0 && !self.is_over() {
            for unit in each(self.state.afflicted & self.state.standing) {
                self.pass_moment(unit, Moment::RoundEnd, u64::MAX, u64::MAX);
            }
            self.finish_chain();
        }
    }

    #[inline(always)]
    fn regenerate(&mut self) {
        for unit in each(self.rules.regenerate & self.state.standing) {
            for &(stat, ref amount, formula) in &self.rules.kits[unit].regen {
                let amount = self.roll(amount, unit, unit, RollKind::Amount);
                match stat {
                    HP if amount < 0.0 => self.lose_hp(unit, unit, -amount, formula),
                    HP => self.heal(unit, unit, amount, Source::Regeneration),
                    stat => _ = self.gain(unit, stat, amount),
                }
            }
        }
        self.finish_chain();
    }
}
