//! The loop for [sure turns](crate::compile::SureTurn). It must roll the same dice and send the same events as the steps
//! that it was compiled from, which a test checks.

use super::{Battle, Dice, Event, Observer, Roll, RollKind, Source};
use crate::compile::{SureAttack, SureTurn, TurnKind};
use crate::scenario::{MOST_FIGHTERS, each};

/// The most rounds that are played in one call, so that the caller can cut a long battle short.
const MOST_ROUNDS_A_CALL: u32 = 64;

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Plays until the battle is over, or until a turn or the end of a round needs the general code. Nobody may have a status
    /// or a fraction of HP. Everything that it calls is inlined, so that a browser keeps its numbers in registers.
    #[inline(never)]
    pub(super) fn play_sure_turns(&mut self, turns: &'r [SureTurn; MOST_FIGHTERS]) {
        let last = self.rules.same_rounds_until.min(self.state.round + MOST_ROUNDS_A_CALL);
        let mut place = self.state.place;
        loop {
            let Some(&unit) = self.state.queue.get(place) else {
                if self.state.round >= last {
                    break;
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
            while let Some(next) = &turn.next
                && self.skips(turn)
            {
                turn = next;
            }
            if turn.kind != TurnKind::SureAttack {
                break;
            }
            place += 1;
            self.see(Event::TurnBegins { unit });
            // A special case for the commonest turn: a free attack on the only foe standing.
            let foes = self.state.standing & turn.attack.foes;
            let anyone_fell = if turn.is_bare && foes & (foes - 1) == 0 {
                let SureAttack { action, counter, .. } = turn.attack;
                self.see(Event::Uses { unit, action, counter, targets: foes, is_trigger: false });
                self.sure_blow(unit, &turn.attack, foes)
            } else {
                self.sure_blows(unit, turn)
            };
            if anyone_fell && self.is_over() {
                break;
            }
        }
        self.state.place = place;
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
        if self.state.cells[turn.cell] - turn.amount < turn.least {
            return true;
        }
        let (state, condition) = (&self.state, &turn.condition);
        turn.kind == TurnKind::Conditional && {
            let among = state.standing & condition.standing | state.fallen & condition.fallen;
            !condition
                .limits
                .iter()
                .any(|&(bit, cell, limit)| state.cells[cell] < limit && among & bit != 0)
        }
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
