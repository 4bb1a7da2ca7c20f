//! Moves that are chosen before the round's first turn, because of their priority or because rounds are planned.

use super::order::PendingTurn;
use super::state::Plan;
use super::tactics::Choice;
use super::{Battle, Dice, Observer};
use crate::compile::Move;
use crate::scenario::{Order, Spread, Whom, each};

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    pub(super) fn call_for_plans(&mut self) {
        let (rules, state) = (self.rules, &mut self.state);
        // Only a gauge leaves a unit without a turn in a round.
        let in_queue = match rules.settings.order {
            Order::Gauge(_) => state.queue.iter().fold(0, |mask, &unit| mask | 1 << unit),
            _ => u64::MAX,
        };
        state.unplanned = rules.plan_ahead & state.standing & in_queue;
        state.committed = state.unplanned;
        state.declined_in_plans.fill(0);
        if rules.settings.is_planned {
            let have_turns = state.committed | rules.have_idle_turns & !state.standing;
            state.queue.retain(|&unit| have_turns >> unit & 1 == 1);
        }
        if rules.settings.is_declared {
            self.call_for_declarations();
        }
    }

    /// Chooses a move before the round. In planned rounds it also picks the target; otherwise that waits for the turn.
    #[inline(always)]
    pub fn plan(&mut self, unit: usize) -> Option<Plan> {
        let Choice { option, targets } =
            self.follow_lines(unit, &self.rules.kits[unit].lines, true)?;
        let is_aimed =
            self.rules.settings.is_planned && option.spread == Spread::One && !option.aims_late;
        Some(self.plan_of(option, each(targets).next().filter(|_| is_aimed)))
    }

    #[inline(always)]
    pub(super) fn plan_of(&self, option: &Move, target: Option<usize>) -> Plan {
        let place = target.and_then(|target| *self.state.places.get(target)?);
        Plan { option: option.index, target, place: place.map(usize::from) }
    }

    /// Answers [`Step::Plan`](super::Step::Plan).
    #[inline(always)]
    pub fn commit(&mut self, unit: usize, plan: Option<Plan>) {
        if self.rules.settings.is_declared {
            return self.declare(unit, plan);
        }
        self.state.plans[unit] = plan;
        let is_moved = plan
            .is_some_and(|plan| self.priority_of(&self.rules.kits[unit].moves[plan.option]) != 0.0);
        self.state.prioritised =
            self.state.prioritised & !(1 << unit) | u64::from(is_moved) << unit;
        self.state.unplanned &= !(1 << unit);
        if self.state.unplanned == 0
            && (self.state.prioritised & self.state.committed != 0 || self.state.place > 0)
        {
            self.order_by_priority();
        }
    }

    /// Where a planned move puts its user's turn: the higher, the earlier.
    pub fn priority_of(&self, option: &Move) -> f64 {
        let is_swap = option.skill.whom == Whom::Bench && self.rules.settings.is_planned;
        if is_swap { f64::INFINITY } else { option.skill.priority }
    }

    /// Once all have chosen, priority moves each one's first turn.
    #[inline(never)]
    fn order_by_priority(&mut self) {
        let state = &mut self.state;
        // After a free swap the newcomer takes its place among those who have yet to act.
        if state.place > 0 {
            let waiting =
                state.queue.drain(..).skip(state.place).fold(0_u64, |mask, unit| mask | 1 << unit);
            state.queue.extend(state.order.iter().filter(|&&unit| waiting >> unit & 1 == 1));
            state.place = 0;
        }
        let priority = |battle: &Self, unit: usize| {
            battle.state.plans[unit]
                .map_or(0.0, |plan| battle.priority_of(&battle.rules.kits[unit].moves[plan.option]))
        };
        let mut unmoved = self.state.prioritised & self.state.committed;
        for at in 0..self.state.queue.len() {
            let unit = self.state.queue[at];
            let rank = if unmoved >> unit & 1 == 1 { priority(self, unit.into()) } else { 0.0 };
            self.pending_turns.push(PendingTurn { time: 0.0, rank, unit });
            unmoved &= !(1 << unit);
        }
        self.sort_into_queue();
    }

    /// The unit's plan, which may be to wait. `None` if the plan no longer works, so that the unit chooses afresh.
    #[inline(always)]
    pub(super) fn planned_choice(&mut self, unit: usize) -> Option<Option<Choice<'r>>> {
        self.state.committed &= !(1 << unit);
        let Some(plan) = self.state.plans[unit] else { return Some(None) };
        let option = &self.rules.kits[unit].moves[plan.option];
        let checks_again = !self.rules.settings.is_planned && plan.target.is_none();
        let targets =
            if checks_again { self.candidates(unit, option) } else { self.reachable(unit, option) };
        (targets != 0).then_some(())?;
        if plan.target.is_none() {
            return Some(Some(self.aim(unit, Choice { option, targets })));
        }
        let meant = self.planned_target(plan, targets);
        let is_hostile = option.skill.whom == Whom::Foes;
        let target =
            meant.or_else(|| is_hostile.then(|| self.pick_target(unit, &option.skill, targets)))?;
        Some(Some(Choice { option, targets: 1 << target }))
    }

    /// The plan's target if it is among `targets`, or else whoever of them now has its place.
    #[inline(always)]
    pub(super) fn planned_target(&self, plan: Plan, targets: u64) -> Option<usize> {
        let is_in_reach = |other: &usize| targets >> other & 1 == 1;
        plan.target.filter(is_in_reach).or_else(|| {
            self.holder(plan.target?, plan.place.map(|place| place as u8)).filter(is_in_reach)
        })
    }
}
