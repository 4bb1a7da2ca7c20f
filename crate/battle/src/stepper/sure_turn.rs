//! The loop for [sure turns](crate::compile::SureTurn). It must roll the same dice and send the same events as the steps
//! that it was compiled from, which a test checks.

use super::tactics::Choice;
use super::{Battle, Dice, Event, Observer, Roll, RollKind, Source};
use crate::compile::{SureAttack, SureTurn, TurnKind};
use crate::scenario::{MOST_FIGHTERS, each};

/// The most rounds that are played in one call, so that the caller can cut a long battle short.
const MOST_ROUNDS_A_CALL: u32 = 64;

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Plays until the battle is over, or until a turn or the end of a round needs the general code.
    #[inline(never)]
    pub(super) fn play_sure_turns(&mut self, turns: &'r [SureTurn; MOST_FIGHTERS]) {
        let last = self.rules.same_rounds_until.min(self.state.round + MOST_ROUNDS_A_CALL);
        while self.state.afflicted == 0 && !self.state.has_fractions && !self.is_over() {
            let Some(turn) = self.play_sure_attacks(turns, last) else { return };
            let Some(option) = &turn.condition.option else { return };
            let unit = usize::from(self.state.queue[self.state.place]);
            self.state.place += 1;
            self.see(Event::TurnBegins { unit });
            let choice = self.aim(unit, Choice { option, targets: self.qualified(turn) });
            self.resolve_inline(unit, choice, false);
            self.finish_chain();
        }
    }

    /// Plays sure attacks up to round `last`, and returns the line of the first turn of another kind. Everything that it calls
    /// is inlined, so that a browser keeps its numbers in registers.
    #[inline(never)]
    fn play_sure_attacks(
        &mut self,
        turns: &'r [SureTurn; MOST_FIGHTERS],
        last: u32,
    ) -> Option<&'r SureTurn> {
        let mut place = self.state.place;
        let other_turn = loop {
            let Some(&unit) = self.state.queue.get(place) else {
                if self.state.round >= last {
                    break None;
                }
                self.see(Event::RoundEnds);
                self.begin_round();
                place = 0;
                continue;
            };
            let unit = usize::from(unit) % MOST_FIGHTERS;
            if !self.state.stands(unit) {
                place += 1;
                continue;
            }
            let mut turn = &turns[unit];
            while !turn.is_bare
                && let Some(next) = &turn.next
                && self.skips(turn)
            {
                turn = next;
            }
            // The commonest turn of all is a free attack on the only foe standing.
            let foes = self.state.standing & turn.attack.foes;
            let anyone_fell = if turn.is_bare && foes & (foes - 1) == 0 {
                let SureAttack { action, counter, .. } = turn.attack;
                self.see(Event::TurnBegins { unit });
                self.see(Event::Uses { unit, action, counter, targets: foes, is_trigger: false });
                self.sure_blow(unit, &turn.attack, foes)
            } else if turn.kind == TurnKind::SureAttack {
                self.see(Event::TurnBegins { unit });
                self.sure_blows(unit, turn)
            } else {
                break Some(turn);
            };
            place += 1;
            if anyone_fell && self.is_over() {
                break None;
            }
        };
        self.state.place = place;
        other_turn
    }

    /// Plays a sure attack, and returns whether anyone falls.
    #[inline(always)]
    fn sure_blows(&mut self, unit: usize, turn: &'r SureTurn) -> bool {
        let attack = self.pick_attack(unit, turn);
        let standing = self.state.standing & attack.foes;
        if !attack.hits_all {
            let target = self.pick_bit(unit, standing);
            self.announce(unit, turn, attack, target);
            return self.sure_blow(unit, attack, target);
        }
        self.announce(unit, turn, attack, standing);
        each(standing).fold(false, |fell, target| fell | self.sure_blow(unit, attack, 1 << target))
    }

    /// `target` is a mask with one bit. Returns whether the target falls.
    #[inline(always)]
    fn sure_blow(&mut self, unit: usize, attack: &SureAttack, target: u64) -> bool {
        let target = target.trailing_zeros() as usize % MOST_FIGHTERS;
        let [low, count] = attack.ranges[target];
        let amount = self.dice.whole(Roll { unit, stake: RollKind::Damage }, low, count);
        let falls = self.take_hp(unit, target, amount, self.state.hp(target) - amount, Source::Hit);
        if falls {
            self.fall(target);
        }
        falls
    }

    #[inline(always)]
    fn skips(&self, turn: &SureTurn) -> bool {
        self.state.cells[turn.cell] - turn.amount < turn.least
            || turn.kind == TurnKind::Conditional && self.qualified(turn) == 0
    }

    /// The targets that pass a line's condition.
    #[inline(always)]
    fn qualified(&self, SureTurn { condition, .. }: &SureTurn) -> u64 {
        let mut below = 0;
        for &(bit, cell, limit) in &condition.limits {
            below |= if self.state.cells[cell] < limit { bit } else { 0 };
        }
        below & (self.state.standing & condition.standing | self.state.fallen & condition.fallen)
    }

    #[inline(always)]
    fn pick_attack(&mut self, unit: usize, turn: &'r SureTurn) -> &'r SureAttack {
        let mut attack = &turn.attack;
        for (chance, other) in &turn.others {
            if self.dice.happens(Roll { unit, stake: RollKind::Tactic }, *chance) {
                attack = other;
            }
        }
        attack
    }

    /// All amounts are whole, and the cost is known to be affordable.
    #[inline(always)]
    fn announce(&mut self, unit: usize, turn: &SureTurn, attack: &SureAttack, targets: u64) {
        let (&SureAttack { action, counter, .. }, &SureTurn { cell, amount, .. }) = (attack, turn);
        self.see(Event::Uses { unit, action, counter, targets, is_trigger: false });
        if turn.is_paid {
            self.state.cells[cell] -= amount;
            self.see(Event::Pays { cell, amount });
        }
    }
}
