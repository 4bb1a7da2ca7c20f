//! Triggers. Some fire at once, and others wait in a chain until the action that set them off is over. Each fires at most
//! once in a chain, and at most once in all that follows at once from one event, so both always end.

use oddsmith_base::number::paper;

use super::hit::{Hit, type_bit};
use super::{Battle, Dice, Event, Limit, Observer, Roll, RollKind, Source};
use crate::compile::{Answer, Reaction, SLOT, Watcher, WoundWatcher};
use crate::scenario::{Action, Cause, MOST_NESTED_TRIGGERS, Occasion, Period, Redirect};

/// Empty between steps.
#[derive(Default)]
pub(super) struct Triggers {
    chain: Vec<Link>,
    /// The hits that links read.
    hits: Vec<Hit>,
    /// The unit and the index of each that has fired since the outermost event.
    fired: Vec<(usize, usize)>,
    depth: usize,
    /// What formulas read before each trigger that is now firing.
    earlier_facts: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Link {
    unit: usize,
    reaction: usize,
    attacker: usize,
    victim: usize,
    /// An index into `hits`.
    hit: Option<usize>,
}

fn is_about(actions: &[Action], reaction: &Reaction, hit: &Hit) -> bool {
    let admits = |element| reaction.filter.admits(type_bit(element), hit.action);
    match reaction.cause {
        // It fires for the first part that it fits.
        Cause::AtOnce(Occasion::BeforeDealing) => {
            admits(hit.element) && !hit.parts.each().any(|part| admits(part.0))
        }
        // A friendly action sets off only the triggers that name it.
        Cause::AtOnce(Occasion::Targeted)
            if reaction.filter.actions.is_none()
                && hit.action.is_some_and(|at| !actions[at].is_hostile()) =>
        {
            false
        }
        Cause::AtOnce(Occasion::BeforeHit) if hit.is_early == Some(!reaction.is_early) => false,
        _ => reaction
            .filter
            .admits(if reaction.filter.types == 0 { 0 } else { hit.harmful_types() }, hit.action),
    }
}

impl Triggers {
    #[inline(never)]
    fn keep(&mut self, hit: &Hit) -> usize {
        self.hits.push(*hit);
        self.hits.len() - 1
    }
}

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Queues the triggers that a wound sets off. `cause` is needed only if one of them reads the hit.
    #[inline(always)]
    pub(super) fn queue_triggers(
        &mut self,
        attacker: usize,
        victim: usize,
        had: f64,
        source: Source,
        cause: Option<&Hit>,
    ) {
        let (hp, by) = (
            self.state.hp(victim),
            u64::from(matches!(source, Source::Hit | Source::CriticalHit)) << attacker,
        );
        for watcher in &self.rules.watch.wound_watchers[victim] {
            let WoundWatcher { unit, reaction, attackers, .. } = *watcher;
            let line = watcher.line(&self.state.cells);
            if (attackers & by != 0) | (hp < line) & (had >= line) {
                self.add_link(unit, reaction, attacker, victim, cause);
            }
        }
        if hp == 0.0 && self.triggers.chain.is_empty() {
            self.forget_statuses(victim);
        }
    }

    #[inline(never)]
    fn add_link(
        &mut self,
        unit: usize,
        reaction: usize,
        attacker: usize,
        victim: usize,
        cause: Option<&Hit>,
    ) {
        let (trigger, chain) = (&self.rules.kits[unit].reactions[reaction], &self.triggers.chain);
        self.steps += chain.len() as u64;
        if self.is_listening(unit, trigger, cause)
            && !chain.iter().any(|link| (link.unit, link.reaction) == (unit, reaction))
        {
            let hit = cause.map(|cause| self.triggers.keep(cause));
            self.triggers.chain.push(Link { unit, reaction, attacker, victim, hit });
        }
    }

    /// Whether the trigger is in force, has times left, and is about such a hit.
    #[inline(always)]
    fn is_listening(&self, unit: usize, reaction: &Reaction, hit: Option<&Hit>) -> bool {
        let has_met = |hit: &Hit| {
            hit.target == unit
                && reaction.status.is_some_and(|status| hit.met_statuses >> status & 1 == 1)
        };
        (reaction.stacks.is_none_or(|stacks| self.state.cells[stacks] > 0.0)
            || hit.is_some_and(has_met))
            && reaction.times_left.is_none_or(|times| self.state.cells[times] >= 1.0)
            && hit.is_none_or(|hit| is_about(&self.rules.scenario.actions, reaction, hit))
    }

    /// Whether the unit is in the state that its trigger needs: standing, or else fallen and not dead by its rule.
    #[inline(always)]
    fn is_fit_for(&self, unit: usize, reaction: &Reaction) -> bool {
        let down = self.state.fallen & !(self.state.dead & self.rules.have_dying_rule);
        (if reaction.while_fallen { down } else { self.state.standing }) >> unit & 1 == 1
    }

    #[inline(never)]
    pub(super) fn fire_round_triggers(&mut self) {
        let (round, mut waiting) = (
            self.state.round,
            self.rules.watch.on_rounds & (self.state.standing | self.state.fallen),
        );
        while waiting != 0
            && let Some(unit) = self.first_in_turn_order(waiting)
        {
            waiting &= !(1 << unit);
            for (at, reaction) in self.rules.kits[unit].reactions.iter().enumerate() {
                if let Cause::Round { first, every } = reaction.cause
                    && round.checked_sub(first).is_some_and(|since| since.is_multiple_of(every))
                    && !self.is_over()
                    && self.is_listening(unit, reaction, None)
                {
                    self.triggers.chain.push(Link {
                        unit,
                        reaction: at,
                        attacker: unit,
                        victim: unit,
                        hit: None,
                    });
                    self.run_chain();
                }
            }
        }
    }

    pub(super) fn renew_triggers(&mut self, period: Period) {
        for &times in &self.rules.counted_per[period as usize] {
            self.state.cells[times] = self.rules.layout.start[times];
        }
    }

    #[inline(always)]
    pub(super) fn finish_chain(&mut self) {
        if !self.triggers.chain.is_empty() {
            self.run_chain();
        }
    }

    #[inline(never)]
    fn run_chain(&mut self) {
        let mut next = 0;
        while let Some(&Link { unit, reaction, attacker, victim, hit }) =
            self.triggers.chain.get(next)
        {
            next += 1;
            let reaction = &self.rules.kits[unit].reactions[reaction];
            let is_due = match reaction.cause {
                Cause::Fall if victim == unit => true,
                Cause::Hit => self.is_fit_for(unit, reaction) && !self.is_helpless(unit),
                _ => self.is_fit_for(unit, reaction),
            };
            // A status that the hit itself has ended still answers it, so only the times are checked again.
            if is_due
                && reaction.times_left.is_none_or(|times| self.state.cells[times] >= 1.0)
                && self.happens(unit, RollKind::Tactic, reaction.chance_beforehand)
            {
                self.involved = [u64::from(reaction.cause.has_a_hit()) << attacker, 1 << victim];
                match hit {
                    Some(hit) => self.use_action_with_cause(unit, reaction, hit),
                    None => _ = self.use_action(unit, reaction),
                }
            }
        }
        self.involved = [0; 2];
        self.triggers.chain.clear();
        self.triggers.hits.clear();
        self.forget_statuses_of_the_fallen();
    }

    #[inline(never)]
    fn use_action_with_cause(&mut self, unit: usize, reaction: &'r Reaction, hit: usize) {
        let mut hit = self.triggers.hits[hit];
        self.with_cause(&mut hit, |battle, _| battle.use_action(unit, reaction));
    }

    /// Uses the trigger's action, if it has one and its line applies.
    #[inline(never)]
    fn use_action(&mut self, unit: usize, reaction: &'r Reaction) -> Option<()> {
        let Answer::Use(line) = &reaction.answer else { return None };
        let choice = self.follow_first(unit, std::slice::from_ref(&**line))?;
        reaction.times_left.inspect(|&times| self.state.cells[times] -= 1.0);
        self.resolve_whole(unit, choice, true, None);
        Some(())
    }

    /// Fires the triggers on an occasion, the subject's own first. They may change the hit, and redirect it to one of
    /// `may_hit`. Returns whether one has cancelled it.
    #[inline(always)]
    pub(super) fn fire(&mut self, occasion: Occasion, hit: &mut Hit, may_hit: u64) -> bool {
        let subject = if occasion.is_the_attackers() { hit.user } else { hit.target };
        self.rules.watch.watches(occasion, subject)
            && self.fire_watchers(occasion, subject, hit, may_hit)
    }

    #[inline(never)]
    fn fire_watchers(
        &mut self,
        occasion: Occasion,
        subject: usize,
        hit: &mut Hit,
        may_hit: u64,
    ) -> bool {
        let (watchers, target) = (&self.rules.watch.watchers[occasion as usize], hit.target);
        // Others do not watch the turns of a unit that is not on the field.
        let is_seen = Cause::AtOnce(occasion).has_a_hit() || self.state.stands(subject);
        let own = watchers.iter().filter(|it| it.unit == subject);
        let others = watchers.iter().filter(|it| it.unit != subject && is_seen);
        let mut is_cancelled = false;
        self.steps += watchers.len() as u64;
        for &Watcher { unit, reaction: at, .. } in
            own.chain(others).filter(|it| it.subjects >> subject & 1 == 1)
        {
            let reaction = &self.rules.kits[unit].reactions[at];
            if !self.is_fit_for(unit, reaction)
                || !self.is_listening(unit, reaction, Some(hit))
                || self.triggers.fired.contains(&(unit, at))
            {
                continue;
            } else if self.triggers.depth == MOST_NESTED_TRIGGERS {
                self.stop_at(
                    Limit::NestedTriggers,
                    reaction.marker,
                    (MOST_NESTED_TRIGGERS + 1) as f64,
                );
                break;
            }
            self.triggers.fired.push((unit, at));
            self.triggers.depth += 1;
            let has_fired = self.react(unit, reaction, hit, may_hit);
            self.triggers.depth -= 1;
            if !has_fired {
                self.triggers.fired.pop();
            }
            is_cancelled = has_fired && reaction.cancels;
            if is_cancelled || hit.target != target || self.state.overrun.is_some() {
                break;
            }
        }
        if self.triggers.depth == 0 {
            self.triggers.fired.clear();
        }
        is_cancelled
    }

    /// Calls `work` while formulas read `hit` as the hit that has set it off.
    #[inline(always)]
    pub(super) fn with_cause<T>(
        &mut self,
        hit: &mut Hit,
        work: impl FnOnce(&mut Self, &mut Hit) -> T,
    ) -> T {
        let facts = &self.rules.layout.cause_facts;
        for &(fact, cell) in facts {
            self.triggers
                .earlier_facts
                .push(std::mem::replace(&mut self.state.cells[cell], hit.fact(fact)));
        }
        let result = work(self, hit);
        for &(_, cell) in facts.iter().rev() {
            self.state.cells[cell] = self.triggers.earlier_facts.pop().unwrap_or(0.0);
        }
        result
    }

    /// Returns whether the trigger has fired. The action that it interrupts finds its own numbers as it left them.
    #[inline(never)]
    fn react(&mut self, unit: usize, reaction: &'r Reaction, hit: &mut Hit, may_hit: u64) -> bool {
        let outer = (self.involved, self.is_interrupted, self.state.cells[SLOT]);
        self.involved = [u64::from(reaction.cause.has_a_hit()) << hit.user, 1 << hit.target];
        let has_fired = self
            .with_cause(hit, |battle, hit| battle.answer(unit, reaction, hit, may_hit))
            .is_some();
        (self.involved, self.is_interrupted, self.state.cells[SLOT]) = outer;
        if let (Some(action), Answer::Use(line)) = (hit.action, &reaction.answer)
            && has_fired
            && line.first.skill.is_hostile
        {
            self.see(Event::Resumes { unit: hit.user, action });
        }
        has_fired
    }

    #[inline(always)]
    fn answer(
        &mut self,
        unit: usize,
        reaction: &'r Reaction,
        hit: &mut Hit,
        may_hit: u64,
    ) -> Option<()> {
        let other = if hit.target == unit { hit.user } else { hit.target };
        let new_target =
            reaction.redirect.map(|to| if to == Redirect::ToBearer { unit } else { hit.user });
        new_target
            .is_none_or(|new| (may_hit & self.state.standing & !(1 << hit.target)) >> new & 1 == 1)
            .then_some(())?;
        if let Answer::Change { when, chance, counter } = &reaction.answer {
            (self.read_or(when, other, 1.0) != 0.0).then_some(())?;
            let chance = chance.as_ref().map_or(1.0, |chance| self.read(chance, unit));
            self.happens(unit, RollKind::Tactic, chance).then_some(())?;
            counter.inspect(|&counter| self.see(Event::Fires { counter }));
            reaction.times_left.inspect(|&times| self.state.cells[times] -= 1.0);
        } else {
            self.happens(unit, RollKind::Tactic, reaction.chance_beforehand).then_some(())?;
            self.use_action(unit, reaction)?;
        }
        if reaction.change.formulas().next().is_some() {
            self.change_damage(unit, other, reaction, hit);
        }
        if let Some(target) = new_target {
            hit.target = target;
            self.see(Event::Redirected { target });
        }
        Some(())
    }

    #[inline(never)]
    fn change_damage(&mut self, unit: usize, other: usize, reaction: &Reaction, hit: &mut Hit) {
        let (change, from, roll) =
            (&reaction.change, hit.amount, Roll { unit, stake: RollKind::Amount });
        if let Some(add) = &change.add {
            let times = 1 + u32::from(hit.doubles_dice && !hit.is_summed);
            hit.amount = paper::add(hit.amount, self.value(add, other, roll, times, None));
        }
        if let Some(multiply) = &change.multiply {
            hit.amount = paper::multiply(hit.amount.max(0.0), self.steady(multiply, other, None));
        }
        if let Some(set) = &change.set {
            hit.amount = self.with_cause(hit, |battle, _| battle.value(set, other, roll, 1, None));
        }
        // A part is rounded later, and the whole damage has been already.
        hit.amount = if hit.is_summed { self.rounded(hit.amount) } else { hit.amount }.max(0.0);
        if hit.amount != from {
            self.see(Event::Changes { unit, from, to: hit.amount, is_healing: false });
        }
    }
}
