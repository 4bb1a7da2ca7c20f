//! What a modifier or a trigger does to an amount, a roll or a hit. Its sentence has the first such change as a
//! choice, and tells of the others in words.

use oddsmith_engine::battle::file::{Path, same};

use super::wording::spelled;
use super::{Builder, all};
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part};

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub key: &'static str,
    pub words: &'static str,
    pub value: Written,
}

#[derive(Clone, Copy)]
pub(super) enum Written {
    /// An amount that the user types, with the TOML that it starts as.
    Amount(&'static str),
    /// `true`, or a condition.
    Yes,
    Word(&'static str),
}

impl Change {
    pub const fn new(key: &'static str, words: &'static str, value: Written) -> Change {
        Change { key, words, value }
    }

    pub fn toml(&self) -> String {
        match self.value {
            Written::Amount(start) => start.into(),
            Written::Yes => "true".into(),
            Written::Word(word) => Edit::quoted(word),
        }
    }
}

impl Builder<'_> {
    /// Returns those of `changes` that a line makes, in the file's order.
    pub(super) fn changes_made(&self, line: &Path, changes: &[Change]) -> Vec<Change> {
        let entries = self.at(line).map(|line| line.children()).unwrap_or_default();
        let made = entries.iter().filter_map(|entry| {
            changes.iter().filter(|it| same(it.key, entry.key())).find(|it| match it.value {
                Written::Amount(_) => true,
                Written::Yes => entry.flag() != Some(false) || self.is_typed_in(&entry.path),
                Written::Word(word) => entry.text().is_some_and(|text| spelled(text) == word),
            })
        });
        made.copied().collect()
    }

    /// Whether the change has an amount or a condition to show.
    fn has_value(&self, line: &Path, change: &Change) -> bool {
        let path = line.key(change.key);
        match change.value {
            Written::Amount(_) => true,
            Written::Yes => {
                self.at(&path).is_some_and(|it| it.flag().is_none()) || self.is_typed_in(&path)
            }
            Written::Word(_) => false,
        }
    }

    /// Builds the choice among `offered` in place of `made`, and the field for its amount. `nothing` labels the option
    /// to make no change.
    pub(super) fn change_choice(
        &self,
        line: &Path,
        offered: &[Change],
        made: Option<Change>,
        nothing: Option<&str>,
    ) -> Vec<Part> {
        let undo = |unless: &str| match made.filter(|made| made.key != unless) {
            Some(made) => Edit::Remove(line.key(made.key)),
            None => Edit::Nothing,
        };
        let option = |change: &Change| {
            let is_on = made.is_some_and(|made| made.words == change.words);
            let edit = all([undo(change.key), Edit::Set(line.key(change.key), change.toml())]);
            Part::option(change.words, is_on, edit)
        };
        let unfit = made.filter(|made| !offered.iter().any(|it| it.words == made.words));
        let nothing = nothing.map(|words| Part::option(words, made.is_none(), all([undo("")])));
        let options = parts![nothing, offered.iter().chain(&unfit).map(option)];
        let choice = self.choice(&line.key("#change"), "Change", options).styled("bare");
        let Some(made) = made else { return vec![choice] };
        let path = line.key(made.key);
        if !self.has_value(line, &made) {
            return vec![self.with_remarks(choice, &path)];
        }
        let is_amount = matches!(made.value, Written::Amount(_));
        let mut field =
            self.field(&path, if is_amount { "Amount" } else { "Only if" }, Takes::Entry);
        let class =
            if field.text.len() > 8 || field.is_problem { "bare formula" } else { "bare amount" };
        // A range under a short field would push it out of its sentence.
        if class == "bare amount" && field.message.starts_with('=') {
            field.message.clear();
        }
        parts![choice, (!is_amount).then(|| Part::plain("if")), field.styled(class)]
    }

    /// `is multiplied by 2`.
    pub(super) fn change_in_words(&self, line: &Path, change: &Change) -> String {
        let value = self.shown(&line.key(change.key)).filter(|_| self.has_value(line, change));
        match (value, change.value) {
            (Some(amount), Written::Amount(_)) => format!("{} {amount}", change.words),
            (Some(condition), _) => format!("{} if {condition}", change.words),
            (None, _) => change.words.into(),
        }
    }
}
