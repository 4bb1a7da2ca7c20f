//! Turns that are a simple attack, played in a tight loop. They roll the same dice and tell the same
//! events as they would through the tactics, and a test holds them to that.

use super::{Battle, Dice, Event, Observer, Roll, Source, Stake};
use crate::battle::compile::{Attack, Habit, Then};
use crate::battle::scenario::each;

/// Rounds in one go, so that whoever watches the battle's length gets a word in.
const STRETCH: u32 = 64;

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Up to a turn, or the end of a round, that takes more; or to the end of the battle.
    #[inline(never)]
    pub(super) fn rush(&mut self) {
        let rules = self.rules;
        let last = if rules.rounds_are_alike {
            rules.scenario.rules.round_limit.min(self.state.round + STRETCH)
        } else {
            0
        };
        while self.rush_round() && self.state.round < last {
            self.see(Event::RoundEnds);
            self.begin_round();
        }
    }

    /// Whether it came to the round's end.
    #[inline(always)]
    fn rush_round(&mut self) -> bool {
        let habits = &*self.rules.habits.0;
        for place in self.state.place..self.state.queue.len() {
            let unit = usize::from(self.state.queue[place]);
            if !self.state.stands(unit) {
                continue;
            }
            let mut habit = &habits[unit];
            while self.passes_over(habit) {
                habit = &habits[habit.next];
            }
            if habit.then != Then::Attacks || self.state.afflicted >> unit & 1 == 1 {
                self.state.place = place;
                return false;
            }
            self.see(Event::TurnBegins { unit });
            if self.attack(unit, habit) && self.ending().is_some() {
                self.state.place = place + 1;
                return false;
            }
        }
        self.state.place = self.state.queue.len();
        true
    }

    #[inline(always)]
    fn passes_over(&self, habit: &Habit) -> bool {
        let (state, watch) = (&self.state, &habit.watch);
        if habit.is_paid && state.cells[habit.cell] - habit.amount < habit.least {
            return true;
        }
        habit.then == Then::Watches && {
            let is_below = |&(bit, cell, limit): &(u64, usize, f64)| {
                bit * u64::from(state.cells[cell] < limit)
            };
            let below = watch.limits.iter().map(is_below).fold(0, |all, bit| all | bit);
            below & (state.standing & watch.standing | state.fallen & watch.fallen) == 0
        }
    }

    /// Whether anyone may have fallen.
    #[inline(always)]
    fn attack(&mut self, unit: usize, habit: &Habit) -> bool {
        let mut attack = &habit.attack;
        for (chance, other) in &habit.others {
            if self.happens(unit, Stake::Tactic, *chance) {
                attack = other;
            }
        }
        let standing = self.state.standing & attack.foes;
        let targets = if attack.hits_all {
            standing
        } else {
            self.pick_bit(unit, standing | self.state.fallen & attack.fallen)
        };
        self.see(Event::Uses {
            unit,
            action: attack.action,
            counter: attack.counter,
            targets,
            is_trigger: false,
        });
        if habit.is_paid {
            self.spend(habit.cell, habit.amount, habit.least);
        }
        if !attack.are_sure
            || targets & (!standing | self.state.afflicted | self.rules.watch_wounds) != 0
        {
            self.try_blows(unit, attack, targets);
            return true;
        }
        if !attack.hits_all {
            return self.sure_blow(unit, attack, targets.trailing_zeros() as usize);
        }
        each(targets).fold(false, |fell, target| fell | self.sure_blow(unit, attack, target))
    }

    #[inline(always)]
    fn sure_blow(&mut self, unit: usize, attack: &Attack, target: usize) -> bool {
        let blow = &attack.blows[target];
        let amount = self.dice.whole(Roll { unit, stake: Stake::Damage }, blow.low, blow.high);
        self.take_hp(unit, target, amount + blow.plus, Source::Hit)
    }

    #[inline(never)]
    fn try_blows(&mut self, unit: usize, attack: &Attack, targets: u64) {
        for target in each(targets) {
            let blow = &attack.blows[target];
            if !self.state.stands(target) {
                self.see(Event::Wastes { target });
            } else if !self.happens(unit, Stake::Hit, blow.hit_chance) {
                self.see(Event::Misses { target });
            } else {
                let (multiplier, source) =
                    match self.happens(unit, Stake::Critical, blow.crit_chance) {
                        true => (blow.crit_multiplier, Source::CriticalHit),
                        false => (1.0, Source::Hit),
                    };
                let amount = self.roll(&blow.damage, unit, Stake::Damage);
                self.strike(
                    unit,
                    target,
                    if amount > 0.0 { amount * multiplier } else { 0.0 },
                    source,
                );
            }
        }
        self.finish_chain();
    }
}
