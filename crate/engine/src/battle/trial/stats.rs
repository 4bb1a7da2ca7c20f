//! The stats, levels and named values of a scenario, in whatever form they are written.

use oddsmith_base::Side;
use oddsmith_base::formula::{Expr, Means};
use oddsmith_base::number::plain;
use oddsmith_battle::scenario::{Fighter, Scenario, StatValue, Term};
use toml_edit::Value;

use super::{Case, Trial, plain_number, written};
use crate::battle::check::is_stat;
use crate::battle::file::{Node, Path, number_value, same};
use crate::parameter::{Parameter, StatStep};

const MOST_STATS: usize = 5000;

/// A fighter's rolled stat with each roll at its mean.
fn at_mean(expr: &Expr<Term>, fighter: &Fighter) -> f64 {
    let read = |term: &Term| match *term {
        Term::Stat(_, stat) | Term::Full(_, stat) => fighter.full(stat),
        _ => fighter.level,
    };
    expr.work_out(&mut Means { read, dice_factor: 1.0 })
}

/// Returns a unit's stat or level as its first fighter has it. `None` if the unit does not fight.
fn worked_out(scenario: &Scenario, unit: &Node, entry: &Node) -> Option<f64> {
    let is_of_unit = |fighter: &&Fighter| same(&scenario.units[fighter.unit].title.id, unit.key());
    let fighter = scenario.fighters.iter().find(is_of_unit)?;
    if !is_stat(entry) {
        return same(entry.key(), "level").then_some(fighter.level);
    }
    let stat = scenario.stats.iter().position(|stat| same(&stat.id, entry.key()))?;
    match fighter.stats[stat] {
        StatValue::Rolled(id) => Some(at_mean(&scenario.formulas[id].expr, fighter)),
        _ => Some(fighter.full(stat)),
    }
}

/// The entries of a list or a table by level, or else the one number or formula.
fn entries<'a>(stat: &Node<'a>) -> Vec<Node<'a>> {
    if stat.is_table() { stat.children() } else { stat.one_or_more() }
}

/// Returns one of the [`entries`] of `stat` with `stat_step` applied.
fn stepped(entry: &Node, stat: &Parameter, stat_step: StatStep) -> Option<Value> {
    let (factor, added) = stat_step.factor_and_term(stat.value);
    Some(match plain_number(entry) {
        Some(number) if stat.is_share => written(stat, stat_step.applied_to(number, stat.value)),
        Some(number) => number_value(stat_step.applied_to(number, stat.value)),
        None => format!("({}) * {} + {}", entry.text()?, plain(factor), plain(added)).into(),
    })
}

impl Trial {
    /// Returns the stats, levels and named values, each with its value in this fight. Boolean traits are left out.
    pub fn stats(&self) -> Vec<Parameter> {
        let Ok(case) = self.unchanged() else { return Vec::new() };
        let (scenario, fights) = (&case.checked.scenario, case.fights());
        let section =
            |key| self.document.root().get(key).map(|node| node.children()).unwrap_or_default();
        let mut stats = Vec::new();
        for unit in section("units") {
            let of_entry = |entry: Node<'_>| {
                Some((fights.iter().find_map(|it| worked_out(it, &unit, &entry))?, entry.path))
            };
            stats.extend(unit.children().into_iter().filter_map(of_entry));
        }
        stats.extend(
            scenario
                .values
                .iter()
                .copied()
                .zip(section("values").into_iter().map(|node| node.path)),
        );
        for side in Side::BOTH {
            let has_own_level = |fighter: &Fighter| {
                let id = &scenario.units[fighter.unit].title.id;
                self.document.at(&Path::of(&["units", id, "level"])).is_some()
            };
            let follower =
                scenario.fighters.iter().find(|it| it.side == side && !has_own_level(it));
            let catalog = &case.checked.catalog;
            let owner = match side {
                Side::A if catalog.chosen_level.is_some() => Path::of(&["fight"]),
                Side::A => Path::side(side),
                Side::B if catalog.is_about_journey => continue,
                Side::B => catalog.path_of(catalog.chosen),
            };
            stats.extend(follower.map(|fighter| (fighter.level, owner.key("level"))));
        }
        let parameter = |(value, path): (f64, Path)| {
            let node = self.document.at(&path)?;
            entries(&node)
                .iter()
                .all(|entry| entry.flag().is_none())
                .then(|| self.parameter(&node, value))
        };
        stats.into_iter().filter_map(parameter).take(MOST_STATS).collect()
    }

    /// Applies `stat_step` to one of the [`stats`](Trial::stats) at every level. Fails if a count would become a fraction.
    pub fn with_stepped(&self, stat: &Parameter, stat_step: StatStep) -> Result<Case, String> {
        let mut document = self.document.clone();
        for entry in self.document.at(&Path::read(&stat.path)?).iter().flat_map(entries) {
            document
                .set(&entry.path, stepped(&entry, stat, stat_step).ok_or("This is no number.")?)?;
        }
        self.with_whole_counts(document, stat, stat_step.applied_to(stat.value, stat.value))
    }
}
