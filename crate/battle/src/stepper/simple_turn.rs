//! The fast path for simple attacks and heals. It must roll the same dice and send the same events as the general code
//! for tactics, which a test checks.

use oddsmith_base::number::paper;

use super::{Battle, Dice, Event, Observer, Roll, RollKind, Source};
use crate::compile::{Attack, Code, SimpleHeal, SimpleTurn, TurnKind};
use crate::scenario::{MOST_FIGHTERS, each};

/// The most rounds that are played in one call, so that the caller can cut a long battle short.
const MOST_ROUNDS_A_CALL: u32 = 64;

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Plays until the battle is over, or until a turn or the end of a round needs the general code.
    #[inline(always)]
    pub(super) fn play_simple_turns(&mut self) {
        let last = self.rules.same_rounds_until.min(self.state.round + MOST_ROUNDS_A_CALL);
        while let Some((unit, simple)) = self.play_sure_turns(last) {
            if simple.kind == TurnKind::General
                || simple.kind == TurnKind::Conditional
                || self.state.afflicted >> unit & 1 == 1
            {
                return;
            }
            self.state.place += 1;
            self.see(Event::TurnBegins { unit });
            match &simple.healing {
                Some(healing) => self.heal_simply(unit, simple, healing),
                None => self.attack_simply(unit, simple),
            }
            if self.ending().is_some() {
                return;
            }
        }
    }

    /// Plays sure attacks up to round `last`, and returns the first turn of another kind. Everything that it calls is
    /// inlined, so that a browser keeps its numbers in registers.
    #[inline(never)]
    fn play_sure_turns(&mut self, last: u32) -> Option<(usize, &'r SimpleTurn)> {
        let (simple_turns, mut place) = (&*self.rules.simple_turns.0, self.state.place);
        let is_plain = self.state.afflicted == 0 && !self.state.has_fractions;
        let sure = if is_plain { TurnKind::SureAttack } else { TurnKind::Never };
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
            let mut simple = &simple_turns[unit];
            while let Some(next) = &simple.next
                && self.skips(simple)
            {
                simple = next;
            }
            if simple.kind != sure {
                break Some((unit, simple));
            }
            place += 1;
            self.see(Event::TurnBegins { unit });
            // A special case for the commonest turn: a free attack on the only foe standing.
            let foes = self.state.standing & simple.attack.foes;
            let anyone_fell = if simple.is_bare && foes & (foes - 1) == 0 {
                let Attack { action, counter, .. } = simple.attack;
                self.see(Event::Uses { unit, action, counter, targets: foes, is_trigger: false });
                self.sure_blow(unit, &simple.attack, foes)
            } else {
                self.sure_blows(unit, simple)
            };
            if anyone_fell && self.ending().is_some() {
                break None;
            }
        };
        self.state.place = place;
        other_turn
    }

    /// Plays a sure attack, and returns whether anyone falls.
    #[inline(always)]
    fn sure_blows(&mut self, unit: usize, simple: &'r SimpleTurn) -> bool {
        let attack = self.pick_attack(unit, simple);
        let standing = self.state.standing & attack.foes;
        if !attack.hits_all {
            let target = self.pick_bit(unit, standing);
            self.announce_sure(unit, simple, attack, target);
            return self.sure_blow(unit, attack, target);
        }
        self.announce_sure(unit, simple, attack, standing);
        each(standing).fold(false, |fell, target| fell | self.sure_blow(unit, attack, 1 << target))
    }

    /// `target` is a mask with one bit. Returns whether the target falls.
    #[inline(always)]
    fn sure_blow(&mut self, unit: usize, attack: &Attack, target: u64) -> bool {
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
    fn skips(&self, simple: &SimpleTurn) -> bool {
        if self.state.cells[simple.cell] - simple.amount < simple.least {
            return true;
        }
        let (state, condition) = (&self.state, &simple.condition);
        simple.kind >= TurnKind::Conditional && {
            let among = state.standing & condition.standing | state.fallen & condition.fallen;
            !condition
                .limits
                .iter()
                .any(|&(bit, cell, limit)| state.cells[cell] < limit && among & bit != 0)
        }
    }

    #[inline(always)]
    fn pick_attack(&mut self, unit: usize, simple: &'r SimpleTurn) -> &'r Attack {
        let mut attack = &simple.attack;
        if let Some(others) = &simple.others {
            for (chance, other) in others {
                if self.dice.happens(Roll { unit, stake: RollKind::Tactic }, *chance) {
                    attack = other;
                }
            }
        }
        attack
    }

    #[inline(always)]
    fn announce(
        &mut self,
        unit: usize,
        simple: &SimpleTurn,
        &Attack { action, counter, .. }: &Attack,
        targets: u64,
    ) {
        self.see(Event::Uses { unit, action, counter, targets, is_trigger: false });
        if simple.is_paid {
            self.spend(simple.cell, simple.amount, simple.least);
        }
    }

    /// Like `announce`, when all amounts are whole and the cost is known to be affordable.
    #[inline(always)]
    fn announce_sure(&mut self, unit: usize, simple: &SimpleTurn, attack: &Attack, targets: u64) {
        let (&Attack { action, counter, .. }, &SimpleTurn { cell, amount, .. }) = (attack, simple);
        self.see(Event::Uses { unit, action, counter, targets, is_trigger: false });
        if simple.is_paid {
            self.state.cells[cell] -= amount;
            self.see(Event::Pays { cell, amount });
        }
    }

    /// Heals the qualifying target with the lowest share of HP. Ties go to the first listed.
    #[inline(always)]
    fn heal_simply(&mut self, unit: usize, simple: &SimpleTurn, healing: &SimpleHeal) {
        let (mut target, mut lowest, mut amount) = (0, f64::INFINITY, &Code::Fixed(0.0));
        for (&(bit, cell, limit), (over, heal)) in simple.condition.limits.iter().zip(&healing.0) {
            let at = bit.trailing_zeros() as usize % MOST_FIGHTERS;
            if self.state.cells[cell] < limit
                && self.state.standing & bit != 0
                && let share = paper::divide(self.state.hp(at), *over)
                && paper::exceeds(lowest, share)
            {
                (target, lowest, amount) = (at, share, heal);
            }
        }
        self.announce(unit, simple, &simple.attack, 1 << target);
        let amount = self.roll(amount, unit, RollKind::Amount);
        self.heal(unit, target, amount, Source::Hit);
    }

    #[inline(never)]
    fn attack_simply(&mut self, unit: usize, simple: &'r SimpleTurn) {
        let attack = self.pick_attack(unit, simple);
        let mut targets = self.state.standing & attack.foes;
        if !attack.hits_all {
            targets = self.pick_bit(unit, targets | self.state.fallen & attack.fallen);
        }
        self.announce(unit, simple, attack, targets);
        for target in each(targets) {
            let blow = &attack.blows[target];
            if !self.state.stands(target) {
                self.see(Event::Wastes { target });
            } else if !self.happens(unit, RollKind::Hit, blow.hit_chance) {
                self.see(Event::Misses { target });
            } else {
                let (multiplier, source) =
                    match self.happens(unit, RollKind::Critical, blow.crit_chance) {
                        true => (blow.crit_multiplier, Source::CriticalHit),
                        false => (1.0, Source::Hit),
                    };
                let amount = self.roll(&blow.damage, unit, RollKind::Damage);
                let amount = if amount > 0.0 { paper::multiply(amount, multiplier) } else { 0.0 };
                self.note_real_damage(target, &blow.damage, 0.0);
                self.strike(unit, target, amount, source, blow.formula);
            }
        }
        self.finish_chain();
    }
}
