//! A type chart, which is a square of multipliers, and the ways to get one.

use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Problems};
use oddsmith_battle::scenario::Scenario;
use serde::{Deserialize, Serialize};

use crate::battle::load;

pub const MOST_TYPES: usize = 64;
pub const LARGEST: f64 = 1000.0;

/// What each type's attacks are multiplied by against each type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub(super) names: Vec<String>,
    pub(super) cells: Vec<Vec<f64>>,
}

impl Chart {
    /// The types, in the order of both the rows and the columns.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The multiplier for two types, given as indices in [`names`](Self::names). 1 for a type that the chart lacks.
    pub fn multiplier(&self, attacker: usize, defender: usize) -> f64 {
        self.cells.get(attacker).and_then(|row| row.get(defender)).copied().unwrap_or(1.0)
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        position(&self.names, name)
    }

    pub(super) fn set(&mut self, attacker: usize, defender: usize, multiplier: f64) {
        if let Some(cell) = self.cells.get_mut(attacker).and_then(|row| row.get_mut(defender)) {
            *cell = multiplier;
        }
    }
}

/// `cells` has a row for each name, with a multiplier for each name.
pub fn chart_of(names: Vec<String>, cells: Vec<Vec<f64>>) -> Chart {
    Chart { names, cells }
}

/// The chart of the `squads` preset.
pub fn example() -> Chart {
    Chart::read(include_str!("../../presets/squads.csv"))
        .unwrap_or(Chart { names: Vec::new(), cells: Vec::new() })
}

/// The chart in a scenario's text.
pub fn chart_in(text: &str) -> Result<Chart, Problems> {
    let too_few = "A chart takes two types or more, and the scenario has fewer.";
    chart_of_scenario(&load(text, &[])?.base).ok_or_else(|| Problem::new("types", too_few).into())
}

pub fn chart_of_scenario(scenario: &Scenario) -> Option<Chart> {
    let names: Vec<String> = scenario.types.iter().map(|title| title.name.clone()).collect();
    (names.len() > 1).then(|| Chart { names, cells: scenario.chart.clone() })
}

/// A multiplier in few characters, with `½` for a half.
pub fn in_short(multiplier: f64) -> String {
    if multiplier == 0.5 { "½".into() } else { oddsmith_base::number::rounded(multiplier, 3) }
}

/// The index of a name, ignoring letter case.
pub fn position(names: &[String], name: &str) -> Option<usize> {
    let name = one_line(name).to_lowercase();
    names.iter().position(|known| one_line(known).to_lowercase() == name)
}

pub fn name_problem(names: &[String], at: usize) -> Option<&'static str> {
    match names.get(at)? {
        name if name.trim().is_empty() => Some("Give this type a name."),
        name => (position(names, name) != Some(at)).then_some("Another type has this name."),
    }
}
