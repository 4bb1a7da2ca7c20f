//! Reads tables, keywords, ids and plain numbers, and reports values of the wrong kind.

use std::collections::BTreeSet;
use std::fmt::Display;

use oddsmith_base::Problem;
use oddsmith_base::formula::LARGEST_RESULT;
use oddsmith_base::number::{grouped, limit, percent, plain};
use oddsmith_base::problem::unknown;
use oddsmith_base::text::one_line;
use oddsmith_battle::scenario::{LARGEST_STAT, Title};

use super::Checker;
use crate::battle::file::keys::{Key, Kind};
use crate::battle::file::{Node, same};

pub(super) const MOST_PROBLEMS: usize = 100;
pub(super) const LONGEST_NAME: usize = 100;
/// The limit on a list or table that has no limit of its own.
pub(super) const MOST_ENTRIES: usize = 2000;

/// The numbers that a key allows.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span {
    low: f64,
    high: f64,
    whole: bool,
}

impl Span {
    pub const SIGNED: Span = Span::from(-LARGEST_STAT, LARGEST_STAT);
    pub const UNSIGNED: Span = Span::from(0.0, LARGEST_STAT);
    pub const CHANCE: Span = Span::from(0.0, 1.0);
    pub const ROUNDS: Span = Span::whole(1.0, 1e6);

    pub const fn from(low: f64, high: f64) -> Span {
        Span { low, high, whole: false }
    }

    pub const fn whole(low: f64, high: f64) -> Span {
        Span { low, high, whole: true }
    }

    pub fn most(self) -> f64 {
        self.high
    }

    pub fn is_whole(self) -> bool {
        self.whole
    }

    /// Refuses a chance written as a percentage over 100%, where `refusal` would wrongly suggest a percentage.
    pub fn refusal_as_written(self, value: f64, node: &Node) -> Option<String> {
        let is_percentage = self == Span::CHANCE && node.is_percentage() && value > 1.0;
        is_percentage.then(|| format!("{} is too large. Enter 0% to 100%.", percent(value)))
    }

    pub fn refusal(self, value: f64) -> Option<String> {
        let fault = match value {
            _ if value > self.high => "is too large",
            _ if value < self.low && self.low == 0.0 => "is negative",
            _ if value < self.low => "is too small",
            _ if self.whole && value.fract() != 0.0 => "is not whole",
            _ => return None,
        };
        let (kind, low, high) =
            (if self.whole { "whole " } else { "" }, limit(self.low), limit(self.high));
        let fix = match value {
            1.0..=100.0 if self.high == 1.0 => format!("Did you mean \"{}%\"?", plain(value)),
            _ => format!("Enter a {kind}number from {low} to {high}."),
        };
        let shown = if value.abs() == LARGEST_RESULT { "Infinity".into() } else { grouped(value) };
        Some(format!("{shown} {fault}. {fix}"))
    }
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Kind::Value => "value",
            Kind::Unit => "unit",
            Kind::Action => "action",
            Kind::Status => "status",
            Kind::Stat => "stat",
            Kind::Item => "item",
            Kind::Type => "type",
            Kind::Encounter => "encounter",
            Kind::Equipment => "equipment",
            Kind::Path => "path",
        }
    }
}

pub(super) fn note(list: &mut Vec<Problem>, problem: Problem) {
    if list.len() < MOST_PROBLEMS && !list.contains(&problem) {
        list.push(problem);
    }
}

/// `Full heal` for `full_heal`.
pub fn name_for(id: &str) -> String {
    let words = one_line(&id.replace('_', " "));
    let mut letters = words.chars();
    letters.next().map_or(one_line(id), |first| first.to_uppercase().chain(letters).collect())
}

impl Checker {
    pub(super) fn refuse(&mut self, place: &dyn Display, message: impl Into<String>) {
        self.refusals += 1;
        note(&mut self.problems, Problem::new(place.to_string(), message));
    }

    pub(super) fn warn(&mut self, place: &dyn Display, message: impl Into<String>) {
        note(&mut self.warnings, Problem::new(place.to_string(), message));
    }

    pub(super) fn mismatch<T>(&mut self, node: &Node, wanted: &str) -> Option<T> {
        self.refuse(&node.path, format!("Enter {wanted}, not {}.", node.described()));
        None
    }

    pub(super) fn entries<'a>(&mut self, node: &Node<'a>, most: usize) -> Vec<Node<'a>> {
        if !node.is_table() {
            return self.mismatch(node, "a table, { key = value }").unwrap_or_default();
        }
        let (mut entries, mut seen) = (self.at_most(node, node.children(), most), BTreeSet::new());
        entries.retain(|entry| {
            let is_new = seen.insert(entry.key().to_lowercase());
            if !is_new {
                self.refuse(&entry.path, "This key comes twice: letter case makes no difference.");
            }
            is_new
        });
        entries
    }

    fn at_most<'a>(&mut self, node: &Node, mut all: Vec<Node<'a>>, most: usize) -> Vec<Node<'a>> {
        if all.len() > most {
            let [has, most] = [all.len(), most].map(|count| grouped(count as f64));
            self.refuse(&node.path, format!("This has {has} entries, and may have {most}."));
        }
        all.truncate(most);
        all
    }

    /// Returns the entries of a table whose keys the user chooses.
    pub(super) fn named<'a>(&mut self, table: &Node<'a>, key: &str) -> Vec<Node<'a>> {
        table.get(key).map(|node| self.entries(&node, MOST_ENTRIES)).unwrap_or_default()
    }

    pub(super) fn list<'a>(&mut self, table: &Node<'a>, key: &str, most: usize) -> Vec<Node<'a>> {
        table.get(key).map(|node| self.at_most(&node, node.one_or_more(), most)).unwrap_or_default()
    }

    /// Returns whether `node` is a table, and refuses each of its keys that is not among `keys`.
    pub(super) fn table(&mut self, node: &Node, keys: &[Key]) -> bool {
        let names: Vec<&str> = keys.iter().map(|key| key.name).collect();
        for entry in self.entries(node, MOST_ENTRIES) {
            if !names.iter().any(|name| same(name, entry.key())) {
                self.refuse(&entry.path, unknown("key", entry.key(), &names));
            }
        }
        node.is_table()
    }

    pub(super) fn inner<'a>(
        &mut self,
        table: &Node<'a>,
        key: &str,
        keys: &[Key],
    ) -> Option<Node<'a>> {
        table.get(key).filter(|node| self.table(node, keys))
    }

    pub(super) fn required<'a>(
        &mut self,
        table: &Node<'a>,
        key: &str,
        example: &str,
    ) -> Option<Node<'a>> {
        let node = table.get(key);
        if node.is_none() {
            self.refuse(&table.path.key(key), format!("This is missing. Add {key} = {example}."));
        }
        node
    }

    /// Warns that `key` does nothing without `lacking`, if the key is present and `unless` is false.
    pub(super) fn warn_if_unused(&mut self, table: &Node, key: &str, unless: bool, lacking: &str) {
        if let Some(node) = table.get(key).filter(|_| !unless) {
            self.warn(&node.path, format!("This does nothing without {lacking}."));
        }
    }

    pub(super) fn text<'a>(&mut self, node: &Node<'a>) -> Option<&'a str> {
        node.text().or_else(|| self.mismatch(node, "text in quotes"))
    }

    pub(super) fn name(&mut self, table: &Node) -> Option<String> {
        let node = table.get("name")?;
        let name = one_line(self.text(&node)?);
        if name.chars().count() > LONGEST_NAME {
            self.refuse(&node.path, "A name may have 100 characters.");
        }
        Some(name).filter(|name| !name.is_empty())
    }

    pub(super) fn title(&mut self, table: &Node) -> Title {
        let name = self.name(table).unwrap_or_else(|| name_for(table.key()));
        Title { id: table.key().to_owned(), name }
    }

    pub(super) fn word(
        &mut self,
        table: &Node,
        key: &str,
        words: &[&'static str],
    ) -> Option<&'static str> {
        self.one_of(&table.get(key)?, words, words)
    }

    /// The entry of `meanings` at the place that the node's text has among `words`.
    pub(super) fn one_of<T: Copy>(
        &mut self,
        node: &Node,
        words: &[&str],
        meanings: &[T],
    ) -> Option<T> {
        let text = self.text(node)?;
        let at = words.iter().position(|word| same(word, &text.trim().replace([' ', '-'], "_")));
        if at.is_none() {
            self.refuse(&node.path, unknown("choice", text, words));
        }
        meanings.get(at?).copied()
    }

    /// Like `one_of`, for a key whose default is the first word.
    pub(super) fn pick<T: Copy>(
        &mut self,
        table: &Node,
        key: &str,
        words: &[&str],
        meanings: &[T],
    ) -> T {
        table.get(key).and_then(|node| self.one_of(&node, words, meanings)).unwrap_or(meanings[0])
    }

    /// Returns the index of `id` and marks it as used. An unknown id is refused at `node`.
    pub(super) fn find(&mut self, kind: Kind, id: &str, node: &Node) -> Option<usize> {
        let found = self.position(kind, id);
        match found {
            Some(at) => self.used[kind as usize][at] = true,
            None if self.is_elsewhere() || self.problems.len() >= MOST_PROBLEMS => {}
            None => self.refuse(
                &node.path,
                match kind {
                    Kind::Stat if id.len() <= 2 => format!(
                        "No unit has the stat {}. Give it to one.",
                        oddsmith_base::problem::quote(id)
                    ),
                    Kind::Encounter => self.unknown_encounter(id),
                    _ => unknown(kind.word(), id, &self.known(kind)),
                },
            ),
        }
        found
    }

    pub(super) fn id(&mut self, kind: Kind, node: &Node) -> Option<usize> {
        let id = self.text(node)?;
        self.find(kind, id, node)
    }

    pub(super) fn ids(&mut self, kind: Kind, table: &Node, key: &str) -> Vec<usize> {
        self.list(table, key, MOST_ENTRIES).iter().filter_map(|node| self.id(kind, node)).collect()
    }
}
