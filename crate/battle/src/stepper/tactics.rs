//! Choosing an action: a unit follows the first line of its tactics that can be paid for and has a target.

use oddsmith_base::number::paper;

use super::state::Plan;
use super::{Battle, Dice, Observer, RollKind};
use crate::compile::{Line, Move, ROUND, Selection, Skill};
use crate::scenario::{Aim, Spread, Whom, each};

#[derive(Clone, Copy)]
pub struct Choice<'r> {
    pub(super) option: &'r Move<'r>,
    /// A mask of the single target, of all targets, or of those that random targets are picked from.
    pub(super) targets: u64,
}

/// The `attacker` mask when there is no attacker.
pub(super) const NOBODY: u64 = 0;
/// What [`Battle::steps`] counts for one action of one line, apart from its formulas.
const STEPS_A_LINE: u64 = 4;

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    #[inline(always)]
    pub fn choose(&mut self, unit: usize) -> Option<Choice<'r>> {
        if self.rules.plan_ahead >> unit & 1 == 1 {
            return self.choose_as_planned(unit);
        }
        for line in &self.rules.kits[unit].lines {
            if let Some(choice) = self.follow(unit, line, NOBODY) {
                return Some(choice);
            }
        }
        None
    }

    /// Chooses a move before the round. In planned rounds it also picks the target; otherwise that waits for the turn.
    #[inline(never)]
    pub fn plan(&mut self, unit: usize) -> Option<Plan> {
        self.rules.kits[unit].lines.iter().enumerate().find_map(|(at, line)| {
            let Choice { option, targets } = self.consider(unit, line, NOBODY)?;
            let is_aimed =
                self.rules.scenario.rules.is_planned && option.skill.spread == Spread::One;
            let target = each(targets).next().filter(|_| is_aimed);
            Some(Plan {
                line: at,
                option: line.moves.iter().position(|other| other.counter == option.counter)?,
                target: target
                    .map(|target| (target, self.state.places.get(target).copied().flatten())),
            })
        })
    }

    /// Uses the unit's plan. If that no longer works, or has been used this round, the unit chooses afresh.
    #[inline(never)]
    fn choose_as_planned(&mut self, unit: usize) -> Option<Choice<'r>> {
        let lines = &self.rules.kits[unit].lines;
        if self.state.committed >> unit & 1 == 1 {
            self.state.committed &= !(1 << unit);
            let plan = self.state.plans[unit]?;
            let line = self.rules.kits[unit].line(plan.line);
            let option = &line.moves[plan.option];
            if !self.rules.scenario.rules.is_planned && plan.target.is_none() {
                let targets = self.candidates(unit, line, option, NOBODY);
                if targets != 0 {
                    return Some(self.aim(unit, line, Choice { option, targets }));
                }
            } else if let Some(choice) = self.follow_plan(unit, plan, line, option) {
                return Some(choice);
            }
        }
        // In planned rounds a swap must be planned, so this fresh choice may not be one.
        self.state.arrived |= u64::from(self.rules.scenario.rules.is_planned) << unit;
        lines.iter().find_map(|line| self.consider(unit, line, NOBODY))
    }

    /// Aims a planned move without checking its condition again. If the target is gone, the move goes to whoever now
    /// has that place, or else, if it is used on foes, to a random one.
    fn follow_plan(
        &mut self,
        unit: usize,
        plan: Plan,
        line: &Line,
        option: &'r Move<'r>,
    ) -> Option<Choice<'r>> {
        let reach = Some(self.reachable(unit, option)).filter(|&reach| reach != 0)?;
        let Some((target, place)) = plan.target else {
            return Some(self.aim(unit, line, Choice { option, targets: reach }));
        };
        let meant = [Some(target), self.holder(target, place)]
            .into_iter()
            .flatten()
            .find(|other| reach >> other & 1 == 1);
        let is_hostile = option.skill.action.whom == Whom::Foes;
        let target = meant.or_else(|| is_hostile.then(|| self.pick(unit, reach)))?;
        Some(Choice { option, targets: 1 << target })
    }

    /// [`follow`](Self::follow) without inlining, for callers outside the hot loop.
    #[inline(never)]
    pub(super) fn consider(
        &mut self,
        unit: usize,
        line: &'r Line<'r>,
        attacker: u64,
    ) -> Option<Choice<'r>> {
        self.follow(unit, line, attacker)
    }

    #[inline(always)]
    fn follow(&mut self, unit: usize, line: &'r Line<'r>, attacker: u64) -> Option<Choice<'r>> {
        let choice = match line.selection {
            Selection::Only => {
                let option = &line.moves[0];
                Choice { option, targets: self.candidates(unit, line, option, attacker) }
            }
            Selection::ByWeight => self.weigh(unit, line, attacker)?,
            Selection::MostDamage => self.hardest_hitting(unit, line)?,
        };
        if choice.targets == 0 {
            return None;
        }
        if let Some(chance) = &line.chance {
            let chance = self.read(chance);
            if !self.happens(unit, RollKind::Tactic, chance) {
                return None;
            }
        }
        Some(self.aim(unit, line, choice))
    }

    /// A mask of the fighters that the move can target now. 0 if it cannot be paid for.
    #[inline(always)]
    pub(super) fn reachable(&mut self, unit: usize, option: &Move) -> u64 {
        if !option.skill.is_free && !self.can_pay(&option.skill) {
            return 0;
        } else if option.benched != 0 {
            return option.benched & self.free_bench(unit);
        }
        self.within_row(
            &option.skill,
            self.state.standing & option.standing | self.state.fallen & option.fallen,
        )
    }

    /// The reachable targets that pass the line's condition.
    #[inline(always)]
    fn candidates(&mut self, unit: usize, line: &Line, option: &Move, attacker: u64) -> u64 {
        self.steps += STEPS_A_LINE;
        if line.preconditions.iter().any(|part| self.read(part) == 0.0) {
            return 0;
        }
        let mut targets = self.reachable(unit, option);
        match line.aim {
            Aim::Attacker => targets &= attacker,
            Aim::AttackerOrRandom if targets & attacker != 0 => targets = attacker,
            _ => {}
        }
        let Some(when) = line.when.as_ref().filter(|_| targets != 0) else { return targets };
        if when.is_the_same_for_all() {
            return if self.read(when.against(unit)) != 0.0 { targets } else { 0 };
        }
        self.steps += u64::from(targets.count_ones());
        each(targets).fold(0, |passed, target| {
            passed | u64::from(self.read(when.against(target)) != 0.0) << target
        })
    }

    #[inline(always)]
    pub(super) fn can_pay(&mut self, skill: &Skill) -> bool {
        for cost in &skill.costs {
            if self.state.cells[cost.cell] - self.read(&cost.amount) < cost.least {
                return false;
            }
        }
        let cells = &self.state.cells;
        skill.stocks.iter().all(|&stock| cells[stock] >= 1.0)
            && (skill.slots.is_empty() || skill.slots.iter().any(|&(_, slots)| cells[slots] >= 1.0))
            && skill.ready_in.is_none_or(|ready_in| cells[ROUND] >= cells[ready_in])
    }

    /// Picks a usable move by weight. Each in turn replaces the choice with its share of the weight so far.
    #[inline(never)]
    fn weigh(&mut self, unit: usize, line: &'r Line<'r>, attacker: u64) -> Option<Choice<'r>> {
        let (mut chosen, mut total) = (None, 0.0);
        for option in &line.moves {
            let (targets, weight) =
                (self.candidates(unit, line, option, attacker), self.read(&option.weight));
            if targets != 0 && weight > 0.0 {
                total += weight;
                if chosen.is_none() || self.happens(unit, RollKind::Tactic, weight / total) {
                    chosen = Some(Choice { option, targets });
                }
            }
        }
        chosen
    }

    /// Picks a random foe, and the attack with the most expected damage to it. Ties go to the first listed.
    #[inline(never)]
    fn hardest_hitting(&mut self, unit: usize, line: &'r Line<'r>) -> Option<Choice<'r>> {
        let foes = self.state.standing & line.moves[0].standing;
        let foe = (foes != 0).then(|| self.pick(unit, foes))?;
        let (mut best, mut most) = (None, f64::NEG_INFINITY);
        for option in &line.moves {
            let reach = self.within_row(&option.skill, foes);
            let targets = match option.skill.spread {
                Spread::One if reach >> foe & 1 == 1 => 1 << foe,
                // That foe is in the other row, so the first reachable foe is used instead.
                Spread::One => reach & reach.wrapping_neg(),
                _ => reach,
            };
            if self.can_pay(&option.skill) {
                let damage = self.expected_over(&option.skill, targets);
                if paper::exceeds(damage, most) {
                    (best, most) = (Some(Choice { option, targets }), damage);
                }
            }
        }
        best
    }

    /// Picks the final targets from the candidates.
    #[inline(always)]
    fn aim(
        &mut self,
        unit: usize,
        line: &Line,
        Choice { option, targets }: Choice<'r>,
    ) -> Choice<'r> {
        let targets = match (option.skill.spread, line.aim) {
            // An action on all needs only one candidate, but then affects everyone in reach.
            (Spread::All, _) => {
                let skill = &option.skill;
                self.within_row(
                    skill,
                    self.state.standing & skill.reaches_standing
                        | self.state.fallen & skill.reaches_fallen,
                )
            }
            (Spread::Random { .. }, _) => targets,
            (_, Aim::First | Aim::MostDamage | Aim::Lowest(_) | Aim::Highest(_)) => {
                1 << self.best(line, option, targets)
            }
            _ => self.pick_bit(unit, targets),
        };
        Choice { option, targets }
    }

    /// The target that best fits the line's aim. Ties go to the first listed.
    #[inline(never)]
    fn best(&mut self, line: &Line, option: &Move, targets: u64) -> usize {
        let (mut best, mut highest) = (targets.trailing_zeros() as usize, f64::NEG_INFINITY);
        self.steps += u64::from(targets.count_ones());
        for target in each(targets) {
            let score = match line.aim {
                Aim::MostDamage => self.expected(&option.skill, target),
                Aim::Lowest(_) => -self.read_or(&line.rank, target, 0.0),
                Aim::Highest(_) => self.read_or(&line.rank, target, 0.0),
                _ => break,
            };
            if paper::exceeds(score, highest) {
                (best, highest) = (target, score);
            }
        }
        best
    }
}
