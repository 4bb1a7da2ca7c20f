//! A change of tactics, and how it is written into a scenario.
//!
//! A change says how one line differs from the file, whatever steps the search took to get there. So any of them can be
//! left out or refined, and the rest still apply.

use oddsmith_base::number::Convention;
use serde::{Deserialize, Serialize};
use toml_edit::{Array, InlineTable, Value};

use super::condition::join;
use crate::battle::edit::names::children;
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Node, Path, same, typed_value};

/// A line's `on`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Word(String),
    /// `lowest` or `highest`, and a formula.
    Rank(String, String),
}

impl Aim {
    pub(super) fn word(word: &str) -> Aim {
        Aim::Word(word.into())
    }

    /// `None` for the default.
    fn value(&self) -> Option<Value> {
        match self {
            Aim::Word(word) => (word != "random").then(|| word.into()),
            Aim::Rank(way, formula) => Some(InlineTable::from_iter([(way, formula)]).into()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TacticsChange {
    Line(LineChange),
    /// Gives one aim to many lines, each named by its unit and its index. Joining forces on one foe often pays only if
    /// everyone does it.
    Focus(Aim, Vec<(String, usize)>),
}

/// What is `None` stays as the file has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LineChange {
    pub unit: String,
    /// Its index in the file. A new line has a number beyond those.
    pub line: usize,
    pub new: Option<NewLine>,
    pub is_dropped: bool,
    /// A unit's lines are sorted by this. For a line that stays in its place it is the index.
    pub rank: Option<f64>,
    pub on: Option<Aim>,
    pub when: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewLine {
    pub action: String,
    pub is_between_fights: bool,
    /// The attacks to list, for a unit that picks from all only as long as it has no tactics.
    pub fallback: Option<Vec<String>>,
}

impl TacticsChange {
    pub(super) fn line(&self) -> Option<&LineChange> {
        if let TacticsChange::Line(line) = self { Some(line) } else { None }
    }

    /// Whether the two are about the same thing, so that one replaces the other.
    pub(super) fn is_rival_of(&self, other: &TacticsChange) -> bool {
        self.line().map(|it| (&it.unit, it.line)) == other.line().map(|it| (&it.unit, it.line))
    }

    /// These changes and this one.
    pub(super) fn added_to(&self, changes: &[TacticsChange]) -> Vec<TacticsChange> {
        let mut changes = changes.to_vec();
        match changes.iter_mut().find(|known| known.is_rival_of(self)) {
            Some(rival) => *rival = self.clone(),
            None => changes.push(self.clone()),
        }
        changes
    }

    /// The list whose lines no longer have the same numbers after this change, if there is one.
    pub fn renumbered(&self) -> Option<Path> {
        self.line().filter(|it| it.is_dropped || it.rank.is_some()).map(|it| tactics_of(&it.unit))
    }
}

pub(super) fn tactics_of(unit: &str) -> Path {
    Path::to(Kind::Unit, unit).key("tactics")
}

fn put(document: &mut Document, path: &Path, value: Option<Value>) -> Result<(), String> {
    match value {
        Some(value) => document.set(path, value),
        None => {
            document.remove(path);
            Ok(())
        }
    }
}

/// Whether an id names a value that is no more than a number for formulas. One that is the default of a stat or of the
/// level is a part of the rules, which a change of tactics must not touch.
pub(super) fn is_plain_value(document: &Document, id: &str) -> bool {
    let has_it = |unit: &Node| unit.get(id).is_some();
    document.at(&Path::to(Kind::Value, id)).is_some()
        && !same(id, "level")
        && !children(document, &Path::section(Kind::Unit)).iter().any(has_it)
        && document.references(Kind::Stat, id).iter().all(|&(_, is_in_formula)| is_in_formula)
}

/// The named value that `new` has as a number, if that is all that sets it apart and only this condition reads the value.
fn tuned_value(document: &Document, old: &str, new: &str) -> Option<(Path, Value)> {
    let [old, new] = [old, new].map(|formula| formula.split_whitespace().collect::<Vec<_>>());
    let differing: Vec<_> = old.iter().zip(&new).filter(|(old, new)| old != new).collect();
    let &[(name, number)] = differing.as_slice() else { return None };
    let path = Path::to(Kind::Value, name);
    let readers = || document.references(Kind::Value, name).iter().filter(|it| it.1).count();
    let is_own = old.len() == new.len()
        && number.parse::<f64>().is_ok()
        && is_plain_value(document, name)
        && old.iter().filter(|word| *word == name).count() == 1
        && readers() == 1;
    is_own.then(|| (path, typed_value(number, Convention::Point)))
}

/// The named values that a line reads in its formulas.
fn values_in(document: &Document, line: &Path) -> Vec<String> {
    let text = document.at(line).map(|line| line.to_value().to_string()).unwrap_or_default();
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|id| is_plain_value(document, id)).map(String::from).collect()
}

fn change_line(document: &mut Document, line: &Path, change: &LineChange) -> Result<(), String> {
    if let Some(aim) = &change.on {
        put(document, &line.key("on"), aim.value())?;
    }
    let Some(clauses) = &change.when else { return Ok(()) };
    let (path, new) = (line.key("when"), join(clauses));
    let old = document.at(&path).and_then(|node| node.text()).unwrap_or_default();
    match tuned_value(document, old, &new) {
        Some((value, number)) => document.set(&value, number),
        None => put(document, &path, (!new.is_empty()).then(|| new.into())),
    }
}

fn add_line(document: &mut Document, change: &LineChange, new: &NewLine) -> Result<(), String> {
    if let Some(attacks) = &new.fallback {
        let list = Path::to(Kind::Unit, &change.unit).key("actions");
        document.set(&list, Array::from_iter(attacks).into())?;
    }
    let when = change.when.as_deref().map(join).filter(|when| !when.is_empty());
    let keys = [
        ("use", Some(Value::from(&new.action))),
        ("on", change.on.as_ref().and_then(Aim::value)),
        ("when", when.map(Value::from)),
        ("between_fights", new.is_between_fights.then(|| true.into())),
    ];
    let line = InlineTable::from_iter(keys.into_iter().filter_map(|(key, it)| Some((key, it?))));
    document.push(&tactics_of(&change.unit), line.into());
    Ok(())
}

fn change_unit(document: &mut Document, unit: &str, changes: &[&LineChange]) -> Result<(), String> {
    let list = tactics_of(unit);
    let count = document.entries(&list).len();
    // Each line's rank and number, and whether it is dropped.
    let mut lines: Vec<_> = (0..count).map(|at| (at as f64, at, false)).collect();
    let mut values = Vec::new();
    for change in changes {
        let placed = (change.rank.unwrap_or(change.line as f64), change.line, change.is_dropped);
        match (&change.new, lines.get_mut(change.line).filter(|_| change.line < count)) {
            (Some(new), _) => {
                add_line(document, change, new)?;
                lines.push(placed);
            }
            (None, Some(line)) => {
                *line = placed;
                values.extend(values_in(document, &list.index(change.line)));
                change_line(document, &list.index(change.line), change)?;
            }
            (None, None) => {
                return Err(format!("The scenario has no {}.", list.index(change.line)));
            }
        }
    }
    let mut order: Vec<usize> = (0..lines.len()).collect();
    order.sort_by(|&a, &b| lines[a].0.total_cmp(&lines[b].0).then(lines[a].1.cmp(&lines[b].1)));
    if !order.is_sorted() {
        document.reorder(&list, &order);
    }
    for (at, _) in order.iter().enumerate().rev().filter(|&(_, &was)| lines[was].2) {
        document.remove(&list.index(at));
    }
    // A value that nothing mentions any more would only cause a warning.
    for id in values {
        if document.references(Kind::Value, &id).is_empty() {
            document.remove(&Path::to(Kind::Value, &id));
        }
    }
    Ok(())
}

/// Writes changes into the scenario that they were found for. Comments stay with their lines.
pub fn apply(document: &mut Document, changes: &[TacticsChange]) -> Result<(), String> {
    let mut units: Vec<&str> = Vec::new();
    for change in changes {
        match change {
            TacticsChange::Line(it) if !units.contains(&&*it.unit) => units.push(&it.unit),
            TacticsChange::Line(_) => {}
            TacticsChange::Focus(aim, lines) => {
                for (unit, line) in lines {
                    put(document, &tactics_of(unit).index(*line).key("on"), aim.value())?;
                }
            }
        }
    }
    units.into_iter().try_for_each(|unit| {
        let own = changes.iter().filter_map(TacticsChange::line).filter(|it| it.unit == unit);
        change_unit(document, unit, &own.collect::<Vec<_>>())
    })
}
