//! Choosing an action: a unit follows the first line of its tactics that can be paid for and has a target.

use super::{Battle, Dice, Observer, Roll, RollKind};
use crate::compile::{Check, Gate, Line, Move, Selection, Table, Takes};
use crate::scenario::{MOST_FIGHTERS, each};

#[derive(Clone, Copy)]
pub struct Choice<'r> {
    pub(super) option: &'r Move,
    /// A mask of the single target, of all targets, or of those that random targets are picked from.
    pub(super) targets: u64,
}

/// What [`Battle::steps`] counts for one line, apart from its formulas.
pub(super) const STEPS_A_LINE: u64 = 4;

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
        self.first_that_applies(unit, &rules.lines[unit % MOST_FIGHTERS], false)
    }

    /// The choice that a plan or a sequence has already made, if there is one that still works.
    #[inline(never)]
    fn settled_choice(&mut self, unit: usize) -> Option<Option<Choice<'r>>> {
        match self.state.turn.as_ref().and_then(|turn| turn.sequence) {
            Some(sequence) => Some(self.choice_in_sequence(unit, sequence, 0)),
            None if self.state.committed >> unit & 1 == 0 => None,
            None if self.rules.settings.is_declared => Some(self.declared_choice(unit)),
            None => self.planned_choice(unit),
        }
    }

    /// Follows the first of the lines that applies.
    #[inline(always)]
    pub(super) fn follow_first(&mut self, unit: usize, lines: &'r [Line]) -> Option<Choice<'r>> {
        self.follow_lines(unit, lines, false)
    }

    /// In a plan, a move that [aims late](Move::aims_late) keeps all its candidates.
    #[inline(never)]
    pub(super) fn follow_lines(
        &mut self,
        unit: usize,
        lines: &'r [Line],
        is_a_plan: bool,
    ) -> Option<Choice<'r>> {
        self.first_that_applies(unit, lines, is_a_plan)
    }

    #[inline(always)]
    fn first_that_applies(
        &mut self,
        unit: usize,
        lines: &'r [Line],
        is_a_plan: bool,
    ) -> Option<Choice<'r>> {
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
                Selection::ByScore(scoring) => self.best_scoring(unit, &line.moves, scoring),
                Selection::ByRating => match self.pick_by_rating(unit, &line.moves) {
                    None => continue,
                    Some(choice) if choice.targets == 0 => return Some(choice),
                    Some(choice) => choice,
                },
            };
            if choice.targets != 0
                && (line.chance.is_none() || self.takes_chance(unit, line, at, lines))
            {
                let is_aimed_later = is_a_plan && choice.option.aims_late;
                return Some(if is_aimed_later { choice } else { self.aim(unit, choice) });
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

    /// Whether a move passes that many of its gates and checks, leaving aside that nobody is in its reach. A condition on
    /// the target needs one.
    #[inline(never)]
    pub(super) fn lacks_only_a_target(
        &mut self,
        unit: usize,
        option: &Move,
        [gates, checks]: [usize; 2],
    ) -> bool {
        option.gates[..gates].iter().all(|gate| gate.is_open(&self.state.cells))
            && option.checks[..checks].iter().all(|check| match check {
                Check::HoldsFor(_) | Check::OnBench(_) | Check::Involved { .. } => false,
                Check::NotDead(_) | Check::InRow | Check::Unhidden => true,
                _ => self.pass_checks(unit, option, std::slice::from_ref(check), 1) != 0,
            })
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
}
