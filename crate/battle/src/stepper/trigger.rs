//! Triggers. All that follows from one action is a chain, in which each trigger is set off at most
//! once, so a chain always ends.

use oddsmith_base::number::paper;

use super::tactics::NOBODY;
use super::{Battle, Dice, Observer, Source};
use crate::scenario::Cause;

#[derive(Default)]
pub(super) struct Chain(Vec<Link>);

#[derive(Clone, Copy)]
struct Link {
    unit: usize,
    reaction: usize,
    attacker: u64,
}

impl Chain {
    fn add(&mut self, link: Link) {
        if !self.0.iter().any(|other| (other.unit, other.reaction) == (link.unit, link.reaction)) {
            self.0.push(link);
        }
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Queues the triggers that a wound sets off. They fire once the action that dealt it is over.
    #[inline(never)]
    pub(super) fn queue_triggers(&mut self, unit: usize, by: usize, had: f64, source: Source) {
        let (kit, fighters) = (&self.rules.kits[unit], &self.rules.scenario.fighters);
        let is_hit = matches!(source, Source::Hit | Source::CriticalHit);
        for (reaction, cause) in kit.reactions.iter().map(|reaction| reaction.cause).enumerate() {
            let is_set_off = match cause {
                Cause::HpBelow(share) => {
                    let limit = paper::multiply(share, kit.full_hp);
                    !paper::exceeds(limit, had) && paper::exceeds(limit, self.state.hp(unit))
                }
                Cause::Fall => !self.state.stands(unit),
                Cause::Hit => is_hit && fighters[by].side != fighters[unit].side,
                Cause::Round { .. } => false,
            };
            if is_set_off {
                self.chain.add(Link { unit, reaction, attacker: 1 << by });
            }
        }
    }

    /// Fires them in turn order. Units whose gauge gives them no turn this round come last, in tie order.
    #[inline(never)]
    pub(super) fn fire_round_triggers(&mut self) {
        let (round, mut waiting) =
            (self.state.round, self.rules.watch_rounds & self.state.standing);
        while let Some(unit) = (self.state.queue.iter().chain(&self.state.tie_order))
            .map(|&unit| usize::from(unit))
            .find(|unit| waiting >> unit & 1 == 1)
        {
            waiting &= !(1 << unit);
            for (at, reaction) in self.rules.kits[unit].reactions.iter().enumerate() {
                if let Cause::Round { first, every } = reaction.cause
                    && round.checked_sub(first).is_some_and(|since| since.is_multiple_of(every))
                    && self.ending().is_none()
                {
                    self.chain.add(Link { unit, reaction: at, attacker: NOBODY });
                    self.run_chain();
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn finish_chain(&mut self) {
        if !self.chain.0.is_empty() {
            self.run_chain();
        }
    }

    #[inline(never)]
    fn run_chain(&mut self) {
        let mut next = 0;
        while let Some(&Link { unit, reaction, attacker }) = self.chain.0.get(next) {
            next += 1;
            let reaction = &self.rules.kits[unit].reactions[reaction];
            if (reaction.cause == Cause::Fall || self.state.stands(unit))
                && (reaction.cause != Cause::Hit || !self.is_helpless(unit))
                && reaction.times_left.is_none_or(|times| self.state.cells[times] >= 1.0)
                && let Some(choice) = self.consider(unit, &reaction.line, attacker)
            {
                reaction.times_left.inspect(|&times| self.state.cells[times] -= 1.0);
                self.resolve(unit, choice, true);
            }
        }
        self.chain.0.clear();
    }
}
