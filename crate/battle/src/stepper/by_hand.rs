//! Play by the user: listing a unit's options, previewing their effects, and playing the chosen one.

use oddsmith_base::luck::Model;

use super::estimate::{Imagined, Rolls};
use super::state::Plan;
use super::tactics::Choice;
use super::wounds::HARDEST_HIT;
use super::{DynBattle, State, Step};
use crate::compile::{Code, Move, Skill};
use crate::scenario::{HP, Spread, each};

/// An action's index in the unit's hand, with its single target if it takes one. `None` means waiting.
pub type Play = Option<(usize, Option<usize>)>;

/// What waiting would give up, for a unit that has already acted in its turn.
pub enum MidTurn {
    Sequence,
    Parts,
}

/// A preview of an action against one target. Amounts are for one hit that is neither critical nor saved against.
pub struct ActionPreview {
    pub damage: Option<[f64; 2]>,
    pub healing: Option<[f64; 2]>,
    pub hits: [f64; 2],
    pub hit_chance: f64,
    pub effectiveness: f64,
    /// The chance that the target saves.
    pub save: Option<f64>,
}

impl<'r> DynBattle<'r, '_> {
    /// The moves that the unit chooses among: only the next attack, in the midst of a sequence.
    pub fn hand(&self, unit: usize) -> Vec<&'r Move> {
        let kit = &self.rules.kits[unit];
        match self.state.turn.and_then(|turn| turn.sequence) {
            Some(sequence) => vec![&kit.moves[kit.moves[sequence.option].sequence[sequence.next]]],
            None => kit.hand.iter().map(|&option| &*kit.moves[option]).collect(),
        }
    }

    pub fn mid_turn(&self) -> Option<MidTurn> {
        let turn = self.state.turn?;
        let is_in_parts = turn.has_acted && self.rules.kits[turn.unit].has_turn_in_parts;
        turn.sequence.map(|_| MidTurn::Sequence).or(is_in_parts.then_some(MidTurn::Parts))
    }

    /// Whom the unit could use a move on now.
    pub fn reach_of(&mut self, unit: usize, option: &Move) -> u64 {
        let reach = self.reachable(unit, option);
        if option.skill.spread == Spread::One {
            self.without_the_hidden(unit, &option.skill, reach)
        } else {
            reach
        }
    }

    pub fn plays(&mut self, unit: usize) -> Vec<Play> {
        let mut plays = Vec::new();
        for (at, option) in self.hand(unit).into_iter().enumerate() {
            match (self.reach_of(unit, option), option.skill.spread) {
                (0, _) => {}
                (reach, Spread::One) => {
                    plays.extend(each(reach).map(|target| Some((at, Some(target)))))
                }
                _ => plays.push(Some((at, None))),
            }
        }
        plays.push(None);
        plays
    }

    /// The step, if any, that the user must answer for a fighter in the mask `own`. The user's fighters plan first, so
    /// that the state from which their chances are forecast holds none of the other side's plans.
    pub fn step_by_hand(&self, step: Step, own: u64) -> Option<Step> {
        match step {
            Step::Plan(_) => each(self.state.unplanned & own).next().map(Step::Plan),
            Step::Act(unit) if (own & !self.state.committed) >> unit & 1 == 1 => Some(step),
            _ => None,
        }
    }

    /// The move that a unit has planned, while other units are still planning.
    pub fn planned(&self, unit: usize) -> Option<&'r Move> {
        if self.rules.settings.is_declared {
            let plan =
                self.declared_by(unit).last().flatten().filter(|_| self.state.unplanned != 0);
            return Some(&self.rules.kits[unit].moves[plan?.option]);
        }
        let is_waiting =
            self.state.unplanned != 0 && self.state.waiting_with_plans() >> unit & 1 == 1;
        let plan = self.state.plans.get(unit)?.filter(|_| is_waiting)?;
        Some(&self.rules.kits[unit].moves[plan.option])
    }

    /// Replaces a unit's plan with one that it might as well have made in the state `then`. The order of turns is in
    /// sight, so the new plan has the same priority.
    pub fn plan_again(&mut self, unit: usize, then: &State) {
        const MOST_TRIES: usize = 32;
        let (now, moves) = (std::mem::take(&mut self.state), &self.rules.kits[unit].moves);
        let priority = |battle: &Self, plan: Option<Plan>| {
            plan.map_or(0.0, |plan| battle.priority_of(&moves[plan.option]))
        };
        let other = (0..MOST_TRIES).find_map(|_| {
            self.state.clone_from(then);
            let plan = self.plan(unit);
            (priority(self, plan) == priority(self, now.plans[unit])).then_some(plan)
        });
        self.state = now;
        self.state.plans[unit] = other.unwrap_or(self.state.plans[unit]);
    }

    /// `play` is one of [`plays`](Self::plays).
    pub fn play_by_hand(&mut self, step: Step, play: Play) {
        match (step, play) {
            (Step::Plan(unit), _) => {
                let plan = play.map(|(at, target)| self.plan_of(self.hand(unit)[at], target));
                self.commit(unit, plan);
            }
            (Step::Act(unit), Some((at, target))) => {
                let option = self.hand(unit)[at];
                let targets =
                    target.map_or_else(|| self.reachable(unit, option), |target| 1 << target);
                self.act(unit, Choice { option, targets });
            }
            (Step::Act(unit), None) => self.wait(unit),
            _ => {}
        }
    }

    /// The least and the most that a formula can come to now.
    pub fn range(&mut self, code: &Code, target: usize) -> [f64; 2] {
        [Rolls::Least, Rolls::Most].map(|rolls| self.imagine(code, target, 1, rolls))
    }

    pub fn preview(&mut self, skill: &Skill, user: usize, target: usize) -> ActionPreview {
        self.assume_slot(skill);
        let (action, missing) = (
            &self.rules.scenario.actions[skill.index],
            self.full(target, HP) - self.state.hp(target),
        );
        let [least, most] = [Rolls::Least, Rolls::Most].map(|rolls| {
            let mut amounts = [None; 2];
            self.each_way(skill, [user, target], Imagined::new(rolls), &mut |way, hit| {
                amounts = [
                    hit.and_then(|hit| hit.dealt).map(|it| it.min(HARDEST_HIT)),
                    way.healing.map(|it| it.min(missing)),
                ];
            });
            amounts
        });
        let [damage, healing] =
            [0, 1].map(|at| Some([least[at]?.min(most[at]?), most[at]?.max(least[at]?)]));

        let mut first = Imagined::new(Rolls::Mean);
        first.has_two_rolls =
            action.luck.unwrap_or(self.rules.settings.luck[0]).model == Model::TwoRolls;
        let (mut lands, mut is_saved) = (0.0, 0.0);
        self.each_way(skill, [user, target], first, &mut |way, hit| {
            lands += if hit.is_some() { way.chance } else { 0.0 };
            is_saved += if hit.is_some_and(|hit| hit.is_saved) { way.chance } else { 0.0 };
        });
        ActionPreview {
            damage,
            healing,
            hits: skill
                .hits
                .as_ref()
                .map_or([1.0; 2], |hits| self.range(hits.0.against(target), target)),
            hit_chance: lands,
            effectiveness: skill.effectiveness.get(target).copied().unwrap_or(1.0),
            save: (action.save.is_some() && lands > 0.0).then(|| is_saved / lands),
        }
    }
}
