//! Turns a document into a [`Scenario`], or lists every problem in it.

mod actions;
mod damage;
mod effects;
mod expectations;
mod formulas;
mod luck;
mod names;
mod needs;
mod never;
mod read;
mod rules;
mod settle;
mod sides;
mod slips;
mod statuses;
mod tactics;
mod traits;
mod triggers;
mod types;
mod units;

pub(crate) use expectations::Expectation;
pub(crate) use never::{NEVER_APPLIES, never_applies};
pub use read::name_for;
pub use units::is_stat;

use std::collections::BTreeSet;
use std::sync::Arc;

use oddsmith_base::Problem;
use oddsmith_base::problem::{nearest, quote};
use oddsmith_battle::scenario::{HP, MOST_STATUSES, MOST_TYPES, Scenario, Stat, Title, slot_level};

use super::file::keys::{self, Kind};
use super::file::{Document, Node, Path, same};
use super::simulation::Simulation;
use crate::VERSION;
use read::Span;
use units::Sheet;

const FORMAT: f64 = 1.0;
/// The limit on each of units, actions, values, stats and items.
const MOST_OF_A_KIND: usize = 500;
/// The most units, and the most actions.
pub const MOST_DEFINED: usize = 1000;

pub struct Checked {
    pub scenario: Arc<Scenario>,
    pub warnings: Vec<Problem>,
    /// The warnings about a stat or a value that nothing reads.
    pub unread: Vec<Problem>,
    pub expectations: Vec<Expectation>,
}

#[derive(Default)]
struct Checker {
    scenario: Scenario,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
    /// The ids of each [`Kind`], as they are written.
    ids: [Vec<String>; 7],
    /// For each id, whether anything refers to it.
    used: [Vec<bool>; 7],
    /// The numbers of the named values. Empty until they have been worked out.
    values: Vec<f64>,
    sheets: Vec<Sheet>,
    /// The entries of units' `actions` that name none.
    missing_actions: Vec<(Path, String)>,
    /// The type of the action whose formulas are being read, if there is just one such type.
    element: Option<Option<usize>>,
    moreover: names::Moreover,
    /// Each tag of each action, with that action.
    tags: Vec<(String, usize)>,
    /// The formulas that give a chance.
    chances: Vec<usize>,
    /// The places of the formulas that read a named value of 0, which is how a rule is switched off on purpose.
    switched_off: BTreeSet<String>,
    /// The settings in the rules, which an action's own luck starts from.
    luck: oddsmith_base::luck::Luck,
    expectations: Vec<Expectation>,
}

pub fn check(document: &Document) -> Result<Checked, Vec<Problem>> {
    let (root, mut checker) = (document.root(), Checker::default());
    checker.format(&root);
    if checker.problems.is_empty() {
        checker.file(&root);
    }
    if !checker.problems.is_empty() {
        return Err(checker.problems);
    }
    let unread = checker.unread(&root);
    Ok(Checked {
        scenario: checker.scenario.into(),
        warnings: checker.warnings,
        unread,
        expectations: checker.expectations,
    })
}

/// Returns a problem if the file is in a newer format than this version reads.
pub fn newer_format(document: &Document) -> Option<Problem> {
    let (root, mut checker) = (document.root(), Checker::default());
    root.get("format")?.number().filter(|&format| format > FORMAT)?;
    checker.format(&root);
    checker.problems.pop()
}

impl Checker {
    /// Checks the format version. This runs first, since a newer file's other problems would only mislead.
    fn format(&mut self, root: &Node) {
        if root.children().is_empty() {
            let fix = "It needs [sides] and [units]; a preset shows how.";
            return self.refuse(&root.path, format!("The scenario is empty. {fix}"));
        }
        let Some(node) = root.get("format") else { return };
        match self.constant(&node, Span::whole(1.0, 1e6)) {
            Some(FORMAT) | None => {}
            Some(newer) => self.refuse(
                &node.path,
                format!("The file is in format {newer}, from a newer Oddsmith. Version {VERSION} reads format {FORMAT}."),
            ),
        }
    }

    fn file(&mut self, root: &Node) {
        self.table(root, keys::FILE);
        self.scenario.name = self.name(root).unwrap_or_default();
        root.get("description").inspect(|node| _ = self.text(node));
        self.problems.extend(Simulation::read(root).err());
        let values = self.section(root, "values", Kind::Value, MOST_OF_A_KIND);
        let units = self.section(root, "units", Kind::Unit, MOST_DEFINED);
        let actions = self.section(root, "actions", Kind::Action, MOST_DEFINED);
        let statuses = self.section(root, "statuses", Kind::Status, MOST_STATUSES);
        let types = self.section(root, "types", Kind::Type, MOST_TYPES);
        self.gather_stats(&units);
        self.gather_items(root);

        self.work_out_values(&values);
        self.scenario.values.clone_from(&self.values);
        let title = |node: &Node| Title { id: node.key().into(), name: name_for(node.key()) };
        self.scenario.types = types.iter().map(title).collect();
        self.scenario.chart = types.iter().map(|node| self.chart_row(node)).collect();
        let crit_multiplier = self.rules(root);
        let rules = root.get("rules");
        let action = |(at, node)| {
            self.reading(names::Moreover::Cause, |checker| {
                checker.action(at, node, rules.as_ref(), crit_multiplier)
            })
        };
        self.scenario.actions = actions.iter().enumerate().map(action).collect();
        self.link_sequences(&actions);
        self.scenario.statuses = statuses.iter().map(|node| self.status(node)).collect();
        self.scenario.units = units.iter().map(|node| self.unit(node)).collect();
        self.refuse_missing_actions();
        self.expectations = self
            .list(root, "checks", expectations::MOST)
            .iter()
            .filter_map(|node| self.expectation(node))
            .collect();
        self.sides(root);
        self.check_needs();
        self.refuse_what_luck_cannot_do();
        self.warn_of_percentages();
        if self.problems.is_empty() {
            self.warn_of_what_never_applies();
        }
    }

    /// Returns the entries of a section, and notes their ids first so that definitions can refer to each other.
    fn section<'a>(
        &mut self,
        root: &Node<'a>,
        key: &str,
        kind: Kind,
        most: usize,
    ) -> Vec<Node<'a>> {
        let entries = root.get(key).map(|node| self.entries(&node, most)).unwrap_or_default();
        for entry in &entries {
            self.ids[kind as usize].push(entry.key().to_owned());
            self.used[kind as usize].push(false);
            if entry.key().trim().is_empty() || entry.key().chars().count() > read::LONGEST_NAME {
                self.refuse(&entry.path, "An id has from 1 to 100 characters.");
            } else if kind == Kind::Unit && entry.key().contains('#') {
                self.refuse(&entry.path, "An id cannot hold #, which numbers a unit's copies.");
            }
        }
        entries
    }

    /// Notes a name that is defined by being used, as a stat's or an item's is.
    fn gather(&mut self, kind: Kind, node: &Node) {
        if self.position(kind, node.key()).is_some() {
        } else if self.ids[kind as usize].len() < MOST_OF_A_KIND {
            self.ids[kind as usize].push(node.key().to_owned());
            self.used[kind as usize].push(false);
        } else {
            self.refuse(&node.path, "A scenario may have 500 different stats, and 500 items.");
        }
    }

    fn gather_stats(&mut self, units: &[Node]) {
        self.ids[Kind::Stat as usize].push("hp".into());
        self.used[Kind::Stat as usize].push(true);
        for unit in units.iter().filter(|unit| unit.is_table()) {
            let stats = unit.children().into_iter().filter(units::is_stat).take(MOST_OF_A_KIND);
            stats.for_each(|stat| self.gather(Kind::Stat, &stat));
        }
        let stat = |(at, id): (usize, &String)| Stat {
            id: id.clone(),
            is_resource: at == HP || slot_level(id).is_some(),
        };
        self.scenario.stats = self.ids[Kind::Stat as usize].iter().enumerate().map(stat).collect();
    }

    fn position(&self, kind: Kind, id: &str) -> Option<usize> {
        self.ids[kind as usize].iter().position(|known| same(known, id.trim()))
    }

    fn known(&self, kind: Kind) -> Vec<&str> {
        self.ids[kind as usize].iter().map(String::as_str).collect()
    }

    fn is_used(&self, kind: Kind, id: &str) -> bool {
        self.position(kind, id).is_some_and(|at| self.used[kind as usize][at])
    }

    fn unread(&self, root: &Node) -> Vec<Problem> {
        let children = |key| root.get(key).map(|node| node.children()).unwrap_or_default();
        let is_read = |id: &str| self.is_used(Kind::Stat, id) || self.is_used(Kind::Value, id);
        let mut meant: Vec<&str> = [self.known(Kind::Stat), self.known(Kind::Value)].concat();
        meant.retain(|id| is_read(id));
        meant.extend(keys::UNIT.iter().map(|key| key.name));

        let stats = children("units").into_iter().flat_map(|unit| unit.children());
        let mut unread = Vec::new();
        for node in children("values").into_iter().chain(stats.filter(units::is_stat)) {
            if !is_read(node.key()) && unread.len() < read::MOST_PROBLEMS {
                let fix =
                    nearest(node.key(), &meant).map(|id| format!(" Did you mean {}?", quote(id)));
                let message =
                    format!("Nothing reads {}.{}", quote(node.key()), fix.unwrap_or_default());
                unread.push(Problem::new(node.path.to_string(), message));
            }
        }
        unread
    }
}
