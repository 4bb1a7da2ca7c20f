//! Choosing an action: a unit follows the first line of its tactics that can be paid for and has a target.

use std::rc::Rc;

use oddsmith_base::number::paper;

use super::{Battle, Dice, Observer, Roll, RollKind};
use crate::compile::{Check, Gate, Line, Move, Pick, Selection, Table, Takes};
use crate::scenario::{MOST_FIGHTERS, Spread, each};

#[derive(Clone, Copy)]
pub struct Choice<'r> {
    pub(super) option: &'r Move,
    /// A mask of the single target, of all targets, or of those that random targets are picked from.
    pub(super) targets: u64,
}

/// What [`Battle::steps`] counts for one line, apart from its formulas.
const STEPS_A_LINE: u64 = 4;

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    #[inline(always)]
    pub fn choose(&mut self, unit: usize) -> Option<Choice<'r>> {
        let rules = self.rules;
        if (self.state.committed | rules.have_sequences) >> unit & 1 == 1
            && let Some(settled) = self.settled_choice(unit)
        {
            return settled;
        }
        // In planned rounds a swap must be planned, so this choice may not be one.
        if rules.settings.is_planned {
            self.state.arrived |= 1 << unit;
        }
        self.first_that_applies(unit, &rules.lines[unit % MOST_FIGHTERS])
    }

    /// The choice that a plan or a sequence has already made, if there is one that still works.
    #[inline(never)]
    fn settled_choice(&mut self, unit: usize) -> Option<Option<Choice<'r>>> {
        match self.state.turn.as_ref().and_then(|turn| turn.sequence) {
            Some(sequence) => Some(self.choice_in_sequence(unit, sequence, 0)),
            None if self.state.committed >> unit & 1 == 1 => self.planned_choice(unit),
            None => None,
        }
    }

    /// Follows the first of the lines that applies.
    #[inline(never)]
    pub(super) fn follow_first(&mut self, unit: usize, lines: &'r [Line]) -> Option<Choice<'r>> {
        self.first_that_applies(unit, lines)
    }

    #[inline(always)]
    fn first_that_applies(&mut self, unit: usize, lines: &'r [Line]) -> Option<Choice<'r>> {
        // A few lines are no more work than the events that follow them.
        if lines.len() > 4 {
            self.steps += STEPS_A_LINE * lines.len() as u64;
        }
        for (at, line) in lines.iter().enumerate() {
            let choice = match &line.selection {
                Selection::Only => {
                    Choice { option: &line.first, targets: self.candidates(unit, &line.first) }
                }
                Selection::ByWeight => self.weigh(unit, &line.moves),
                Selection::ByChances(chances) => {
                    let (mut option, targets) = (&line.first, self.candidates(unit, &line.first));
                    for (&chance, other) in
                        chances.iter().zip(&line.moves[1..]).filter(|_| targets != 0)
                    {
                        if self.dice.happens(Roll { unit, stake: RollKind::Tactic }, chance) {
                            option = other;
                        }
                    }
                    Choice { option, targets }
                }
                Selection::MostDamage => self.hardest_hitting(unit, &line.moves),
                Selection::ByScore(score) => self.best_scoring(unit, &line.moves, score),
            };
            if choice.targets != 0
                && (line.chance.is_none() || self.takes_chance(unit, line, at, lines))
            {
                return Some(self.aim(unit, choice));
            }
        }
        None
    }

    /// In a turn in parts the tactics are followed several times. A line whose chance has failed is not tried again then,
    /// or it would be used more often than it says.
    #[inline(never)]
    fn takes_chance(&mut self, unit: usize, line: &Line, at: usize, lines: &[Line]) -> bool {
        let kit = &self.rules.kits[unit];
        let is_in_parts = kit.has_turn_in_parts && std::ptr::eq(lines, &*kit.lines);
        if is_in_parts && self.state.turn.as_ref().is_some_and(|turn| turn.declined >> at & 1 == 1)
        {
            return false;
        }
        let chance = line.chance.as_ref().map_or(1.0, |chance| self.read(chance, unit));
        let happens = self.happens(unit, RollKind::Tactic, chance);
        if is_in_parts && !happens {
            match &mut self.state.turn {
                Some(turn) => turn.declined |= 1 << at,
                None => self.state.declined_in_plans[unit] |= 1 << at,
            }
        }
        happens
    }

    /// A mask of the fighters that the rules let a move target now. 0 if it cannot be used.
    #[inline(never)]
    pub(super) fn reachable(&mut self, unit: usize, option: &Move) -> u64 {
        self.narrow(
            unit,
            option,
            &option.gates[..option.of_rules[0]],
            &option.checks[..option.of_rules[1]],
        )
    }

    /// The reachable targets that also pass the line's conditions.
    #[inline(always)]
    pub(super) fn candidates(&mut self, unit: usize, option: &Move) -> u64 {
        self.narrow(unit, option, &option.gates, &option.checks)
    }

    #[inline(always)]
    fn narrow(&mut self, unit: usize, option: &Move, gates: &[Gate], checks: &[Check]) -> u64 {
        for gate in gates {
            if !gate.is_open(&self.state.cells) {
                return 0;
            }
        }
        let targets = self.state.standing & option.standing | self.state.fallen & option.fallen;
        if checks.is_empty() { targets } else { self.pass_checks(unit, option, checks, targets) }
    }

    #[inline(always)]
    fn pass_checks(
        &mut self,
        unit: usize,
        option: &Move,
        checks: &[Check],
        mut targets: u64,
    ) -> u64 {
        let all_if = |holds: bool| if holds { u64::MAX } else { 0 };
        for check in checks {
            targets = match *check {
                Check::Pays => targets & all_if(self.can_pay(unit, &option.skill)),
                Check::Holds(ref condition) => targets & all_if(self.holds(condition, unit)),
                Check::HoldsFor(ref condition) => self.those_for_whom(condition, targets),
                Check::HasPart => targets & all_if(self.has_part(unit, option)),

                Check::HasUsableStep => targets & all_if(self.has_usable_step(unit, option)),
                Check::Never => 0,
                Check::NotDead(these) => targets & !(self.state.dead & these),
                Check::InRow => self.within_row(&option.skill, targets),
                Check::Unhidden => self.without_the_hidden(unit, &option.skill, targets),
                Check::OnBench(allies) => allies & self.free_bench(unit),
                Check::Involved { attacker, victim, or_any } => {
                    let involved =
                        self.involved[0] & all_if(attacker) | self.involved[1] & all_if(victim);
                    if or_any && targets & involved == 0 { targets } else { targets & involved }
                }
            };
            if targets == 0 {
                break;
            }
        }
        targets
    }

    #[inline(always)]
    pub(super) fn those_for_whom(&mut self, condition: &Table, targets: u64) -> u64 {
        let mut passed = 0;
        for target in each(targets) {
            passed |= u64::from(self.holds(condition.against(target), target)) << target;
        }
        self.steps += u64::from(targets.count_ones());
        passed
    }

    #[inline(never)]
    fn has_part(&self, unit: usize, option: &Move) -> bool {
        match option.takes {
            Takes::Nothing => true,
            Takes::Actions(count) => {
                self.state.turn.is_none_or(|turn| turn.actions - turn.actions_used >= count)
            }
            Takes::Part(left, count) => self.state.cells[left] >= count && !self.is_helpless(unit),
        }
    }

    /// Picks a usable move by weight. Each in turn replaces the choice with its share of the weight so far.
    #[inline(never)]
    fn weigh(&mut self, unit: usize, moves: &'r [Rc<Move>]) -> Choice<'r> {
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
    fn hardest_hitting(&mut self, unit: usize, moves: &'r [Rc<Move>]) -> Choice<'r> {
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
            let reach = self.narrow(unit, option, &option.gates, &option.checks) & foes;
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

    /// Picks the move and the target with the highest score above 0. Ties go to the first listed.
    #[inline(never)]
    fn best_scoring(&mut self, unit: usize, moves: &'r [Rc<Move>], score: &Table) -> Choice<'r> {
        self.steps += STEPS_A_LINE * moves.len() as u64;
        let (mut best, mut highest) = (Choice { option: &moves[0], targets: 0 }, 0.0);
        for option in moves {
            let (mut left, weight) =
                (self.candidates(unit, option), self.read(&option.weight, unit));
            if option.skill.spread == Spread::One {
                left = self.without_the_hidden(unit, &option.skill, left);
            }
            while left != 0 {
                let targets = match option.skill.spread {
                    Spread::One => left & left.wrapping_neg(),
                    _ => self.aim(unit, Choice { option, targets: left }).targets,
                };
                left &= !targets;
                let sum = self.sum_over(unit, &option.skill, targets, |battle, target| {
                    battle.score(unit, option, target, score)
                });
                if paper::exceeds(sum * weight, highest) {
                    (best, highest) = (Choice { option, targets }, sum * weight);
                }
                left = if option.skill.spread == Spread::One { left } else { 0 };
            }
        }
        best
    }

    fn score(&mut self, unit: usize, option: &Move, target: usize, score: &Table) -> f64 {
        let Some(cell) = self.rules.layout.expected else {
            return self.roll(score.against(target), target, unit, RollKind::Tactic);
        };
        let estimate = self.estimate(unit, option, target);
        let missing = self.rules.kits[target].full_hp - self.state.hp(target);
        self.state.cells[cell..][..2]
            .copy_from_slice(&[estimate.damage, estimate.healing.min(missing)]);
        let score = self.roll(score.against(target), target, unit, RollKind::Tactic);
        self.state.cells[cell..][..2].fill(0.0);
        score
    }
}
