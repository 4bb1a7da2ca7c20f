//! An action that uses several others in order, each with a target of its own.

use super::state::Sequence;
use super::tactics::Choice;
use super::{Battle, Dice, Observer};
use crate::compile::{ActionStep, Check, Move};
use crate::scenario::Spread;

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Makes the first attack at once, on the target that the sequence was chosen for. Each later one is a step of its own,
    /// so that a player can aim it.
    pub(super) fn begin_sequence(&mut self, unit: usize, sequence: Sequence, targets: u64) {
        self.state.turn.iter_mut().for_each(|turn| turn.sequence = Some(sequence));
        if self.skip_to_usable_attack(unit)
            && let Some(sequence) = self.state.turn.and_then(|turn| turn.sequence)
            && let Some(choice) = self.choice_in_sequence(unit, sequence, targets)
        {
            self.act(unit, choice);
        }
    }

    #[inline(never)]
    pub(super) fn has_usable_step(&mut self, unit: usize, option: &Move) -> bool {
        let moves = &self.rules.kits[unit].moves;
        option.sequence.iter().any(|&next| self.reachable(unit, &moves[next]) != 0)
    }

    /// Returns false, and ends the turn's sequence, if no usable action is left in it or its user has become helpless.
    #[inline(never)]
    pub(super) fn skip_to_usable_attack(&mut self, unit: usize) -> bool {
        let Some(sequence) = self.state.turn.and_then(|turn| turn.sequence) else { return false };
        let moves = &self.rules.kits[unit].moves;
        let rest = &moves[sequence.option].sequence[sequence.next..];
        let skipped = rest
            .iter()
            .position(|&next| self.reachable(unit, &moves[next]) != 0)
            .filter(|_| sequence.next == 0 || !self.is_helpless(unit));
        let sequence =
            skipped.map(|skipped| Sequence { next: sequence.next + skipped, ..sequence });
        self.state.turn.iter_mut().for_each(|turn| turn.sequence = sequence);
        sequence.is_some()
    }

    /// A sequence's next action, aimed as its line says. Among its targets it prefers `meant`, and then those that pass the
    /// line's condition.
    pub(super) fn choice_in_sequence(
        &mut self,
        unit: usize,
        sequence: Sequence,
        meant: u64,
    ) -> Option<Choice<'r>> {
        let moves = &self.rules.kits[unit].moves;
        let whole = &moves[sequence.option];
        let option = &moves[*whole.sequence.get(sequence.next)?];
        let reach = Some(self.reachable(unit, option)).filter(|&reach| reach != 0)?;
        let preferred = match whole.checks.last() {
            _ if !matches!(option.skill.spread, Spread::One) => 0,
            _ if reach & meant != 0 => reach & meant,
            Some(Check::HoldsFor(condition)) => {
                let seen = self.without_the_hidden(unit, &option.skill, reach);
                self.those_for_whom(condition, seen)
            }
            _ => 0,
        };
        Some(self.aim_by(
            unit,
            &whole.pick,
            Choice { option, targets: if preferred == 0 { reach } else { preferred } },
        ))
    }

    /// Resolves an action that nobody can be asked about, with all of its sequence.
    pub(super) fn resolve_whole(
        &mut self,
        unit: usize,
        choice: Choice<'r>,
        is_trigger: bool,
        compulsion: Option<usize>,
    ) {
        let resolve = |battle: &mut Self, choice| {
            let choice =
                compulsion.map_or(choice, |compulsion| battle.misdirect(unit, compulsion, choice));
            // This may interrupt an earlier use of the same action, whose shared rolls must outlast it.
            let shared = choice.option.skill.steps.iter().filter_map(|step| match *step {
                ActionStep::ForgetRoll(cell) => Some([cell, cell + 1]),
                _ => None,
            });
            let kept: Vec<_> =
                shared.flatten().map(|cell| (cell, battle.state.cells[cell])).collect();
            battle.resolve(unit, choice, is_trigger);
            kept.into_iter().for_each(|(cell, roll)| battle.state.cells[cell] = roll);
        };
        self.is_interrupted = false;
        let (stood, was_helpless) = (self.state.stands(unit), self.is_helpless(unit));
        resolve(self, choice);
        for next in 0..choice.option.sequence.len() {
            let sequence = Sequence { option: choice.option.index, next, compulsion };
            // A trigger's sequence keeps to the unit that set it off, for as long as that stands.
            let meant = if next == 0 || self.involved != [0; 2] { choice.targets } else { 0 };
            let is_stopped =
                stood && !self.state.stands(unit) || !was_helpless && self.is_helpless(unit);
            if self.is_interrupted || is_stopped || self.is_over() {
                break;
            } else if let Some(choice) = self.choice_in_sequence(unit, sequence, meant) {
                resolve(self, choice);
            }
        }
    }
}
