//! The ways in which a line picks one of its several moves.

use std::rc::Rc;

use oddsmith_base::number::paper;

use super::tactics::{Choice, STEPS_A_LINE};
use super::{Battle, Dice, Observer, Roll, RollKind};
use crate::compile::{Cell, Move, Pick, Scoring};
use crate::scenario::{HP, Spread};

/// The weight of the best rated move. Each point of rating below it takes 1 off.
const WEIGHT_OF_THE_BEST: f64 = 3.0;

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Picks a usable move by weight. Each in turn replaces the choice with its share of the weight so far.
    #[inline(never)]
    pub(super) fn weigh(&mut self, unit: usize, moves: &'r [Rc<Move>]) -> Choice<'r> {
        self.steps += STEPS_A_LINE * moves.len() as u64;
        let (mut chosen, mut total) = (Choice { option: &moves[0], targets: 0 }, 0.0);
        for option in moves {
            let (targets, weight) =
                (self.candidates(unit, option), self.read(&option.weight, unit));
            if targets != 0 && weight > 0.0 {
                total += weight;
                if chosen.targets == 0 || self.happens(unit, RollKind::Tactic, weight / total) {
                    chosen = Choice { option, targets };
                }
            }
        }
        chosen
    }

    /// Picks a foe, and the attack with the most expected damage to it. Ties go to the first listed.
    #[inline(never)]
    pub(super) fn hardest_hitting(&mut self, unit: usize, moves: &'r [Rc<Move>]) -> Choice<'r> {
        let (mut best, mut most) = (Choice { option: &moves[0], targets: 0 }, f64::NEG_INFINITY);
        let foes = self.state.standing & moves[0].standing;
        if foes == 0 {
            return best;
        }
        let foe = match &moves[0].pick {
            Pick::Random => self.pick_target(unit, &moves[0].skill, foes),
            pick => self.best(unit, pick, &moves[0], foes),
        };
        for option in moves {
            let reach = self.candidates(unit, option) & foes;
            let targets = match option.skill.spread {
                _ if reach == 0 => continue,
                Spread::One if reach >> foe & 1 == 1 => 1 << foe,
                // That foe is in the other row, so the first reachable foe is used instead.
                Spread::One => reach & reach.wrapping_neg(),
                _ => reach,
            };
            let damage = self.sum_over(unit, &option.skill, targets, |battle, target| {
                battle.estimate(unit, option, target).damage
            });
            if paper::exceeds(damage, most) {
                (best, most) = (Choice { option, targets }, damage);
            }
        }
        best
    }

    /// Picks among the usable moves whose ratings are near the best. The move may have nobody in its reach.
    #[inline(never)]
    pub(super) fn pick_by_rating(
        &mut self,
        unit: usize,
        moves: &'r [Rc<Move>],
    ) -> Option<Choice<'r>> {
        self.steps += STEPS_A_LINE * moves.len() as u64;
        let (mut usable, mut best) = (0_u128, f64::NEG_INFINITY);
        for (at, option) in moves.iter().enumerate() {
            let all = [option.gates.len(), option.checks.len()];
            if self.candidates(unit, option) != 0 || self.lacks_only_a_target(unit, option, all) {
                (usable, best) = (usable | 1 << at, best.max(self.read(&option.weight, unit)));
            }
        }
        let (mut chosen, mut total) = (None, 0.0);
        for (_, option) in moves.iter().enumerate().filter(|it| usable >> it.0 & 1 == 1) {
            let weight = self.read(&option.weight, unit) - best + WEIGHT_OF_THE_BEST;
            total += weight.max(0.0);
            if weight > 0.0 && self.happens(unit, RollKind::Tactic, weight / total) {
                chosen = Some(&**option);
            }
        }
        chosen.map(|option| Choice { option, targets: self.candidates(unit, option) })
    }

    /// Picks the move and the target with the highest score above 0. Ties go to the first listed.
    #[inline(never)]
    pub(super) fn best_scoring(
        &mut self,
        unit: usize,
        moves: &'r [Rc<Move>],
        scoring: &Scoring,
    ) -> Choice<'r> {
        self.steps += STEPS_A_LINE * moves.len() as u64;
        let (mut best, mut highest) = (Choice { option: &moves[0], targets: 0 }, 0.0);
        for option in moves {
            let (targets, mut score) = self.best_use(unit, option, scoring);
            if score > 0.0 && scoring.noise > 0.0 {
                score += self.dice.real(Roll { unit, stake: RollKind::Tactic }, 0.0, scoring.noise);
            }
            if paper::exceeds(score, highest) {
                (best, highest) = (Choice { option, targets }, score);
            }
        }
        best
    }

    /// The targets on which a move scores highest, and that score times its weight.
    fn best_use(&mut self, unit: usize, option: &'r Move, scoring: &Scoring) -> (u64, f64) {
        let (candidates, weight) = (self.candidates(unit, option), self.read(&option.weight, unit));
        let mut left = match option.spread {
            _ if candidates == 0 => return (0, 0.0),
            Spread::One => self.without_the_hidden(unit, &option.skill, candidates),
            Spread::Random { .. } if scoring.scores_best_target => candidates,
            _ => {
                let targets = self.aim(unit, Choice { option, targets: candidates }).targets;
                let sum = self.sum_over(unit, &option.skill, targets, |battle, target| {
                    battle.score(unit, option, target, scoring)
                });
                return (targets, sum * weight);
            }
        };
        let (mut best, mut highest) = (0, 0.0);
        while left != 0 {
            let target = left & left.wrapping_neg();
            let score =
                self.score(unit, option, target.trailing_zeros() as usize, scoring) * weight;
            if paper::exceeds(score, highest) {
                (best, highest) = (target, score);
            }
            left &= !target;
        }
        (if option.spread == Spread::One { best } else { candidates }, highest)
    }

    fn score(&mut self, unit: usize, option: &Move, target: usize, scoring: &Scoring) -> f64 {
        let layout = &self.rules.layout;
        let expected = layout.expected.filter(|_| scoring.reads_expected);
        let rolled = layout.rolled.filter(|_| scoring.reads_rolled);
        if let Some(cell) = expected {
            let estimate = self.estimate(unit, option, target);
            self.show_amounts(cell, target, [estimate.damage, estimate.healing]);
        }
        if let Some(cell) = rolled {
            let amounts = self.sample(&option.skill, unit, target);
            self.show_amounts(cell, target, amounts);
        }
        let score = self.roll(scoring.score.against(target), target, unit, RollKind::Tactic);
        expected.into_iter().chain(rolled).for_each(|cell| self.state.cells[cell..][..2].fill(0.0));
        score
    }

    /// Lets a score read damage and healing. Healing counts up to the HP that the target lacks.
    fn show_amounts(&mut self, cell: Cell, target: usize, [damage, healing]: [f64; 2]) {
        let missing = self.full(target, HP) - self.state.hp(target);
        self.state.cells[cell..][..2].copy_from_slice(&[damage, healing.min(missing)]);
    }
}
