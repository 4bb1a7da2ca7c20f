//! Declared rounds: everyone declares all its actions, the order of turns is rolled, and nobody chooses again.

use super::order::PendingTurn;
use super::state::Plan;
use super::tactics::Choice;
use super::{Battle, Dice, Limit, Observer, Roll, RollKind};
use crate::compile::Move;
use crate::scenario::{MOST_ACTIONS_A_TURN, Spread, each};

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Call this once `unplanned` has all who could declare.
    #[inline(never)]
    pub(super) fn call_for_declarations(&mut self) {
        self.state.declared.clear();
        let helpless = each(self.state.unplanned).filter(|&unit| self.is_helpless(unit));
        self.state.unplanned &= !helpless.fold(0, |all, unit| all | 1 << unit);
        self.state.committed = self.state.unplanned;
        if self.state.unplanned == 0 {
            self.order_by_declarations();
        }
    }

    /// Takes one of the unit's actions for this round. How many it has is rolled with the first, so that no side can
    /// know that of the other.
    #[inline(never)]
    pub(super) fn declare(&mut self, unit: usize, plan: Option<Plan>) {
        let left = match self.state.left_to_declare[unit] {
            0 => {
                let count = self.roll_actions_a_turn(unit);
                if count > MOST_ACTIONS_A_TURN {
                    return self.stop_for_actions(unit, count);
                }
                count as u8
            }
            left => left,
        };
        if left > 0 {
            self.state.declared.push((unit as u8, plan));
            plan.inspect(|&plan| self.note_help(unit, plan));
        }
        self.state.left_to_declare[unit] = left.saturating_sub(1);
        self.state.unplanned &= !(u64::from(left <= 1) << unit);
        if self.state.unplanned == 0 {
            self.order_by_declarations();
        }
    }

    pub(super) fn stop_for_actions(&mut self, unit: usize, count: f64) {
        let scenario = &self.rules.scenario;
        let formula = scenario.units[scenario.fighters[unit].unit].actions_per_turn;
        self.stop_at(Limit::ActionsATurn, formula.unwrap_or_default(), count);
    }

    /// Counts the plan in `help_coming`, for those whom it will heal, revive or cure.
    fn note_help(&mut self, unit: usize, plan: Plan) {
        let (rules, option) = (self.rules, &self.rules.kits[unit].moves[plan.option]);
        if rules.layout.fighters[unit].help_coming.is_none()
            || !rules.scenario.actions[option.skill.index].helps()
        {
            return;
        }
        let targets = match option.spread {
            Spread::All => self.reachable(unit, option),
            _ => plan.target.map_or(0, |target| 1 << target),
        };
        for cell in each(targets).filter_map(|target| rules.layout.fighters[target].help_coming) {
            self.state.cells[cell] += 1.0;
        }
    }

    /// A unit goes at the speed of its slowest action, and one without actions goes first.
    fn order_by_declarations(&mut self) {
        for at in 0..self.state.queue.len() {
            let unit = self.state.queue[at];
            let (mut priority, mut rank) = (None, f64::INFINITY);
            for next in 0..self.state.declared.len() {
                let (user, plan) = self.state.declared[next];
                if user == unit {
                    let option =
                        plan.map(|it| &*self.rules.kits[usize::from(unit)].moves[it.option]);
                    let own = option.map_or(0.0, |option| self.priority_of(option));
                    priority = Some(priority.map_or(own, |lowest| own.min(lowest)));
                    rank = rank.min(self.roll_speed(unit.into(), option));
                }
            }
            self.pending_turns.push(PendingTurn { time: -priority.unwrap_or(0.0), rank, unit });
        }
        self.sort_into_queue();
        for cell in self.rules.layout.fighters.iter().filter_map(|cells| cells.help_coming) {
            self.state.cells[cell] = 0.0;
        }
    }

    fn roll_speed(&mut self, unit: usize, option: Option<&Move>) -> f64 {
        let roll = Roll { unit, stake: RollKind::Order };
        let own = self.roll_times(&self.rules.kits[unit].rank, unit, roll, 1);
        let more = option.and_then(|option| option.skill.speed.as_ref());
        own + more.map_or(0.0, |more| self.roll_times(more, unit, roll, 1))
    }

    pub(super) fn declared_by(&self, unit: usize) -> impl Iterator<Item = Option<Plan>> {
        self.state.declared.iter().filter(move |it| usize::from(it.0) == unit).map(|it| it.1)
    }

    /// Removes and returns the unit's next declared action.
    pub(super) fn take_declared(&mut self, unit: usize) -> Option<Plan> {
        let at = self.state.declared.iter().position(|it| usize::from(it.0) == unit);
        let plan = at.and_then(|at| self.state.declared.remove(at).1);
        if self.declared_by(unit).next().is_none() {
            self.state.committed &= !(1 << unit);
        }
        plan
    }

    /// The unit loses what it has declared and not yet done.
    #[inline(never)]
    pub(super) fn cancel_declared(&mut self, unit: usize) {
        self.state.declared.retain(|it| usize::from(it.0) != unit);
        self.state.committed &= !(1 << unit);
        self.state.turn.iter_mut().filter(|it| it.unit == unit).for_each(|it| it.is_over = true);
    }

    /// The unit's next declared action, or `None` if that cannot be used any more. If it has only lost its targets, it is
    /// used on nobody.
    #[inline(never)]
    pub(super) fn declared_choice(&mut self, unit: usize) -> Option<Choice<'r>> {
        let plan = self.take_declared(unit).filter(|_| !self.is_helpless(unit))?;
        let option = &*self.rules.kits[unit].moves[plan.option];
        let targets = self.reachable(unit, option);
        if targets == 0 {
            let is_usable = self.lacks_only_a_target(unit, option, option.of_rules);
            return is_usable.then_some(Choice { option, targets });
        } else if plan.target.is_none() {
            return Some(self.aim(unit, Choice { option, targets }));
        }
        let target = self.planned_target(plan, targets).or(each(targets).next())?;
        Some(Choice { option, targets: 1 << target })
    }
}
