//! Turns a document into a [`Scenario`], or lists every problem in it.

mod actions;
mod catalog;
mod damage;
mod effects;
mod encounters;
mod equipment;
mod every_unit;
mod excerpt;
mod expectations;
mod fighters;
mod formulas;
mod ids;
mod journey;
mod luck;
mod names;
mod needs;
mod never;
mod read;
mod references;
mod reporting;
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

pub use catalog::{Catalog, is_about_journey};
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
use super::file::{Document, Node, Path};
use super::simulation::Simulation;
use crate::VERSION;
use catalog::PartyLevel;
use excerpt::Excerpt;
use ids::Ids;
use read::Span;
use units::Sheet;

const FORMAT: f64 = 1.0;
/// The limit on each of values, stats and items.
const MOST_OF_A_KIND: usize = 2000;
/// The most units, and the most actions.
pub const MOST_DEFINED: usize = 5000;
/// One fight can use [`MOST_STATUSES`] of them.
const MOST_DEFINED_STATUSES: usize = 1000;
pub(crate) const UNLISTED: &str = "Never used: no unit has it in its tactics, triggers or actions.";

pub struct Checked {
    pub scenario: Arc<Scenario>,
    pub catalog: Arc<Catalog>,
    pub warnings: Vec<Problem>,
    /// The warnings about a stat or a value that nothing reads.
    pub unread: Vec<Problem>,
    pub expectations: Vec<Expectation>,
}

#[derive(Default)]
struct Checker {
    scenario: Scenario,
    problems: Vec<Problem>,
    /// How often a problem was met. One that is met again is listed only once.
    refusals: usize,
    warnings: Vec<Problem>,
    /// The ids of each [`Kind`], as they are written.
    ids: [Ids; Kind::NAMED],
    /// For each id, whether anything refers to it.
    used: [Vec<bool>; Kind::NAMED],
    /// The numbers of the named values. Empty until they have been worked out.
    values: Vec<f64>,
    sheets: Vec<Sheet>,
    equipment: Arc<[equipment::Equipment]>,
    /// The entries of units' `actions` that name none.
    missing_actions: Vec<(Path, String)>,
    /// The type of the action whose formulas are being read, if there is just one such type.
    element: Option<Option<usize>>,
    moreover: names::Moreover,
    /// Each tag of each action, with that action.
    tags: Vec<(String, usize)>,
    /// The tags that the rules declare.
    declared_tags: Vec<String>,
    /// The formulas that give a chance.
    chances: Vec<usize>,
    /// The places of the formulas that read a named value of 0, which is how a rule is switched off on purpose.
    switched_off: BTreeSet<String>,
    /// The settings in the rules, which an action's own luck starts from.
    luck: oddsmith_base::luck::Luck,
    expectations: Vec<Expectation>,
    /// `None` while the whole file is read.
    excerpt: Option<Excerpt>,
    party_level: Option<PartyLevel>,
    side_paths: [Path; 2],
    /// Empty for one that has none.
    encounter_names: Vec<String>,
}

/// Checks the whole file, and returns the fight that it picks.
pub fn check(document: &Document) -> Result<Checked, Vec<Problem>> {
    let (root, mut checker) = (document.root(), Checker::default());
    let (catalog, encounters) = checker.whole(&root)?;
    let is_one_fight = !catalog.has_encounters
        && !catalog.has_journey()
        && checker.scenario.statuses.len() <= MOST_STATUSES;
    if is_one_fight {
        checker.party_level = catalog.chosen_level.map(PartyLevel::At);
        checker.fight(&root, encounters.first());
        let unread = checker.unread(&root);
        return checker.finish(catalog, unread);
    }
    checker.without_fighters(&catalog)?;
    let fight = catalog.fight(document, catalog.chosen, catalog.chosen_level)?;
    fight.warnings.into_iter().for_each(|warning| read::note(&mut checker.warnings, warning));
    let unread = checker.unread(&root);
    Ok(Checked { scenario: fight.scenario, ..checker.finish(catalog, unread)? })
}

/// Checks all that does not depend on who meets whom.
pub fn catalog(document: &Document) -> Result<Arc<Catalog>, Vec<Problem>> {
    let mut checker = Checker::default();
    let (catalog, _) = checker.whole(&document.root())?;
    checker.without_fighters(&catalog).map(|()| catalog)
}

/// A status's bit. A whole file may have more statuses than bits, but only an excerpt of it is played.
fn bit(status: usize) -> u64 {
    1_u64.checked_shl(status as u32).unwrap_or(0)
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

    /// Reads every definition. Returns the catalog, and each encounter's table.
    fn whole<'a>(
        &mut self,
        root: &Node<'a>,
    ) -> Result<(Arc<Catalog>, Vec<Node<'a>>), Vec<Problem>> {
        self.format(root);
        if !self.problems.is_empty() {
            return Err(std::mem::take(&mut self.problems));
        }
        self.table(root, keys::FILE);
        self.scenario.name = self.name(root).unwrap_or_default();
        root.get("description").inspect(|node| _ = self.text(node));
        self.word(root, "form", &keys::FORMS);
        self.problems.extend(Simulation::read(root).err());
        let units = self.section(root, "units", Kind::Unit, MOST_DEFINED);
        let actions = self.section(root, "actions", Kind::Action, MOST_DEFINED);
        let statuses = self.section(root, "statuses", Kind::Status, MOST_DEFINED_STATUSES);
        let encounters = self.gather_encounters(root);
        self.section(root, "equipment", Kind::Equipment, MOST_DEFINED);
        self.gather_stats(root, &units);
        root.get("source").inspect(|source| _ = self.table(source, keys::SOURCE));
        self.gather_items(root, &encounters);
        self.definitions(root, [&units, &actions, &statuses]);
        self.scenario.journey = self.journey(root);
        self.expectations = self
            .list(root, "checks", expectations::MOST)
            .iter()
            .filter_map(|node| self.expectation(node))
            .collect();
        Ok((self.catalog(root, &encounters).into(), encounters))
    }

    fn definitions(&mut self, root: &Node, [units, actions, statuses]: [&[Node]; 3]) {
        let values = self.section(root, "values", Kind::Value, MOST_OF_A_KIND);
        let types = self.section(root, "types", Kind::Type, MOST_TYPES);
        let item = |id: &String| Title { id: id.clone(), name: name_for(id) };
        self.scenario.items = self.ids[Kind::Item as usize].iter().map(item).collect();
        self.work_out_values(&values);
        self.scenario.values.clone_from(&self.values);
        let title = |node: &Node| Title { id: node.key().into(), name: name_for(node.key()) };
        self.scenario.types = types.iter().map(title).collect();
        self.scenario.chart = types.iter().map(|node| self.chart_row(node)).collect();
        let crit_multiplier = self.rules(root);
        self.scenario.reporting = self.reporting(root);
        let rules = root.get("rules");
        let action = |(at, node)| {
            self.reading(names::Moreover::Cause, |checker| {
                checker.action(at, node, rules.as_ref(), crit_multiplier)
            })
        };
        self.scenario.actions = actions.iter().enumerate().map(action).collect();
        self.link_sequences(actions);
        self.scenario.statuses = statuses.iter().map(|node| self.status(node)).collect();
        if self.excerpt.is_none() {
            let pieces = root.get("equipment").filter(Node::is_table).map(|it| it.children());
            let pieces = pieces.iter().flatten().take(MOST_DEFINED);
            self.equipment = pieces.map(|node| self.piece_of_equipment(node)).collect();
        }
        let shared = self.every_unit(root);
        for node in units {
            let (mut unit, mut sheet) = self.unit(node);
            shared.iter().for_each(|shared| every_unit::inherit((&mut unit, &mut sheet), shared));
            unit.left_out.major.append(&mut sheet.adjustments.left_out);
            self.scenario.units.push(unit);
            self.sheets.push(sheet);
        }
        self.refuse_missing_actions();
    }

    /// Fields both sides, and checks all that depends on who meets whom.
    fn fight(&mut self, root: &Node, foes: Option<&Node>) {
        self.sides(root, foes);
        self.check_formulas();
        if self.problems.is_empty()
            && !self.scenario.reporting.expects_unused
            && self.excerpt.as_ref().is_none_or(|it| it.encounter.is_some())
        {
            self.warn_of_what_never_applies();
        }
    }

    fn without_fighters(&mut self, catalog: &Catalog) -> Result<(), Vec<Problem>> {
        self.check_formulas();
        if !self.scenario.reporting.expects_unused {
            self.warn_of_unlisted_actions(catalog);
        }
        if self.problems.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.problems)) }
    }

    fn check_formulas(&mut self) {
        self.check_needs();
        self.refuse_what_luck_cannot_do();
        self.warn_of_percentages();
    }

    fn finish(self, catalog: Arc<Catalog>, unread: Vec<Problem>) -> Result<Checked, Vec<Problem>> {
        let Checker { scenario, problems, warnings, expectations, .. } = self;
        match problems.is_empty() {
            true => {
                Ok(Checked { scenario: scenario.into(), catalog, warnings, unread, expectations })
            }
            false => Err(problems),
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
            self.define(kind, entry.key());
            if entry.key().trim().is_empty() || entry.key().chars().count() > read::LONGEST_NAME {
                self.refuse(&entry.path, "An id has from 1 to 100 characters.");
            } else if kind == Kind::Unit && entry.key().contains('#') {
                self.refuse(&entry.path, "An id cannot hold #, which numbers a unit's copies.");
            }
        }
        entries
    }

    fn define(&mut self, kind: Kind, id: &str) {
        self.ids[kind as usize].push(id);
        self.used[kind as usize].push(false);
    }

    /// Notes a name that is defined by being used, as a stat's or an item's is.
    fn gather(&mut self, kind: Kind, node: &Node) {
        if self.position(kind, node.key()).is_some() {
        } else if self.ids[kind as usize].len() < MOST_OF_A_KIND {
            self.define(kind, node.key());
        } else {
            self.refuse(&node.path, "A scenario may have 2,000 different stats, and 2,000 items.");
        }
    }

    fn gather_stats(&mut self, root: &Node, units: &[Node]) {
        self.define(Kind::Stat, "hp");
        self.used[Kind::Stat as usize][HP] = true;
        for unit in units.iter().chain(&root.get("every_unit")).filter(|unit| unit.is_table()) {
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
        self.ids[kind as usize].position(id.trim())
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

        let stats = children("units")
            .into_iter()
            .flat_map(|unit| unit.children())
            .chain(children("every_unit"));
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
