//! Play by the user: listing a unit's options, previewing their effects, and playing the chosen one.

use oddsmith_base::formula::{Expr, bounded};
use oddsmith_base::luck::{Model, two_rolls};
use oddsmith_base::number::paper;

use super::expect::attack_odds;
use super::rolls::d20_chance;
use super::state::Plan;
use super::tactics::Choice;
use super::wounds::HARDEST_HIT;
use super::{DynBattle, Event, Step};
use crate::compile::{Cell, Code, Move, SLOT, Skill};
use crate::scenario::{Spread, each};

/// An action's index in the unit's hand, with its single target if it takes one. `None` means waiting.
pub type Play = Option<(usize, Option<usize>)>;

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

impl DynBattle<'_, '_> {
    /// For each action in the unit's hand, whom it could be used on now.
    pub fn reach_of_hand(&mut self, unit: usize) -> Vec<u64> {
        let hand = &self.rules.kits[unit].hand;
        hand.iter().map(|line| self.reachable(unit, &line.moves[0])).collect()
    }

    pub fn plays(&mut self, unit: usize) -> Vec<Play> {
        let mut plays = Vec::new();
        for (at, reach) in
            self.reach_of_hand(unit).into_iter().enumerate().filter(|(_, reach)| *reach != 0)
        {
            match self.rules.kits[unit].hand[at].moves[0].skill.spread {
                Spread::One => plays.extend(each(reach).map(|target| Some((at, Some(target))))),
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
    pub fn planned(&self, unit: usize) -> Option<&Move<'_>> {
        let is_waiting =
            self.state.unplanned != 0 && self.state.waiting_with_plans() >> unit & 1 == 1;
        let plan = self.state.plans.get(unit)?.filter(|_| is_waiting)?;
        Some(&self.rules.kits[unit].line(plan.line).moves[plan.option])
    }

    /// `play` is one of [`plays`](Self::plays).
    pub fn play_by_hand(&mut self, step: Step, play: Play) {
        match (step, play) {
            (Step::Plan(unit), _) => {
                let placed =
                    |target: usize| (target, self.state.places.get(target).copied().flatten());
                let first = self.rules.kits[unit].lines.len();
                let plan = play.map(|(at, target)| Plan {
                    line: first + at,
                    option: 0,
                    target: target.map(placed),
                });
                self.commit(unit, plan);
            }
            (Step::Act(unit), Some((at, target))) => {
                let option = &self.rules.kits[unit].hand[at].moves[0];
                let targets =
                    target.map_or_else(|| self.reachable(unit, option), |target| 1 << target);
                self.act(unit, Choice { option, targets });
            }
            (Step::Act(unit), None) => self.see(Event::Waits { unit }),
            _ => {}
        }
    }

    pub fn range(&mut self, code: &Code) -> [f64; 2] {
        let of_tree =
            |tree: &Expr<Cell>| tree.range(&|&cell| [self.state.cells[cell]; 2]).map(bounded);
        match *code {
            Code::Whole { low, count } => [low, low + count - 1.0],
            Code::Real { low, high, plus } => [low + plus, high + plus],
            Code::Dice { count, sides, plus } => {
                [1.0, sides].map(|die| paper::add(f64::from(count) * die, plus))
            }
            Code::Tree(ref tree, _) => of_tree(tree),
            Code::Unfolded { formula, user, target } => {
                of_tree(&self.rules.layout.fold(formula, user.into(), target.into()))
            }
            _ => [self.read(code); 2],
        }
    }

    pub fn promise(&mut self, skill: &Skill, target: usize) -> ActionPreview {
        self.state.cells[SLOT] = self.slot_for(skill).map_or(0.0, |slot| slot.0);
        let effectiveness = skill.effectiveness.get(target).copied().unwrap_or(1.0);
        let variance = skill.action.variance;
        let passes = paper::multiply(effectiveness, self.unguarded(target));
        let [damage, healing] =
            [(&skill.damage, passes), (&skill.heal, 1.0)].map(|(table, factor)| {
                let [low, high] = self.range(table.as_ref()?.against(target));
                Some([(low, -variance), (high, variance)].map(|(amount, more)| {
                    let factor = paper::multiply(factor, paper::add(1.0, more));
                    self.rounded(paper::multiply(amount.max(0.0), factor)).min(HARDEST_HIT)
                }))
            });
        let luck = skill.action.luck.unwrap_or(self.rules.scenario.rules.luck[0]);
        let truly =
            |shown: f64| if luck.model == Model::TwoRolls { two_rolls(shown) } else { shown };
        let mut hit_chance = truly(self.read_or(&skill.hit_chance, target, 1.0).clamp(0.0, 1.0));
        if let Some(roll) = &skill.attack_roll {
            hit_chance *= truly(
                attack_odds(
                    self.mean_needed(roll, target),
                    skill.action.crit_on,
                    self.edge(roll, target),
                )
                .0,
            );
        }
        let missing = self.rules.kits[target].full_hp - self.state.hp(target);
        let saves = |save| d20_chance(self.mean_needed(save, target), self.edge(save, target));
        ActionPreview {
            save: skill.save.as_ref().map(saves),
            damage: damage
                .map(|range| range.map(|amount| amount.max(self.rules.scenario.rules.min_damage))),
            healing: healing.map(|range| range.map(|amount| amount.min(missing))),
            hits: skill.hits.as_ref().map_or([1.0; 2], |hits| self.range(hits.against(target))),
            hit_chance,
            effectiveness,
        }
    }
}
