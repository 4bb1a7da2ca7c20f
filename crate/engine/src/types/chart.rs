//! A square of multipliers, and the ways to change and keep it.

use serde::{Deserialize, Serialize};

use crate::battle::{Scenario, load};
use crate::link::{Link, LinkError, TYPES};
use crate::number::plain;
use crate::summary::{one_line, safe_cell, spreadsheet};
use crate::{Problem, Problems};

pub(super) const MOST_TYPES: usize = 64;
pub(super) const LARGEST: f64 = 1000.0;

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

    /// By the places of the two in [`names`](Self::names). 1 for a type that the chart lacks.
    pub fn multiplier(&self, attacker: usize, defender: usize) -> f64 {
        self.cells.get(attacker).and_then(|row| row.get(defender)).copied().unwrap_or(1.0)
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        let name = one_line(name).to_lowercase();
        self.names.iter().position(|known| one_line(known).to_lowercase() == name)
    }
}

#[doc(hidden)]
impl Chart {
    /// The `squads` preset's.
    pub fn example() -> Chart {
        Chart::read(include_str!("../../presets/squads.csv"))
            .unwrap_or(Chart { names: Vec::new(), cells: Vec::new() })
    }

    /// That of a scenario's text.
    pub fn in_scenario(text: &str) -> Result<Chart, Problems> {
        let chart = Chart::of(&load(text, &[])?.base);
        chart.ok_or_else(|| {
            Problem::new("types", "A chart takes two types or more, and the scenario has fewer.")
                .into()
        })
    }

    pub(crate) fn of(scenario: &Scenario) -> Option<Chart> {
        let names: Vec<String> = scenario.types.iter().map(|title| title.name.clone()).collect();
        (names.len() > 1).then(|| Chart { names, cells: scenario.chart.clone() })
    }

    /// `½` for a half.
    pub fn in_short(multiplier: f64) -> String {
        match multiplier {
            0.5 => "½".into(),
            other => crate::number::rounded(other, 3),
        }
    }

    pub fn set(&mut self, attacker: usize, defender: usize, multiplier: f64) {
        self.cells
            .get_mut(attacker)
            .and_then(|row| row.get_mut(defender))
            .into_iter()
            .for_each(|cell| *cell = multiplier);
    }

    /// It is kept as typed, and [`name_problem`](Self::name_problem) judges it.
    pub fn rename(&mut self, at: usize, name: &str) {
        self.names
            .get_mut(at)
            .into_iter()
            .for_each(|known| *known = name.chars().take(100).collect());
    }

    pub fn name_problem(&self, at: usize) -> Option<&'static str> {
        match self.names.get(at)? {
            name if name.trim().is_empty() => Some("Give this type a name."),
            name => (self.position(name) != Some(at)).then_some("Another type has this name."),
        }
    }

    pub fn is_well_named(&self) -> bool {
        (0..self.names.len()).all(|at| self.name_problem(at).is_none())
    }

    pub fn can_add(&self) -> bool {
        self.names.len() < MOST_TYPES
    }

    pub fn add(&mut self) {
        let name = (self.names.len() + 1..)
            .map(|number| format!("Type {number}"))
            .find(|name| self.position(name).is_none());
        if self.can_add() {
            self.names.extend(name);
            self.cells.push(Vec::new());
            self.cells.iter_mut().for_each(|row| row.resize(self.names.len(), 1.0));
        }
    }

    /// The last two stay.
    pub fn remove(&mut self, at: usize) {
        if at < self.names.len() && self.names.len() > 2 {
            self.names.remove(at);
            self.cells.remove(at);
            self.cells.iter_mut().for_each(|row| _ = row.remove(at));
        }
    }

    pub fn to_csv(&self) -> String {
        let names = || self.names.iter().map(|name| safe_cell(name));
        let heads = ["Attacking \\ defending".into()].into_iter().chain(names()).collect();
        let rows = names().zip(&self.cells).map(|(name, row)| {
            [name].into_iter().chain(row.iter().map(|&cell| plain(cell))).collect()
        });
        spreadsheet([heads].into_iter().chain(rows))
    }

    pub fn to_link(&self) -> Link {
        let row =
            |row: &Vec<f64>| row.iter().map(|&cell| plain(cell)).collect::<Vec<_>>().join("/");
        let fields =
            self.names.iter().zip(&self.cells).flat_map(|(name, cells)| {
                [("type".into(), name.clone()), ("row".into(), row(cells))]
            });
        Link::new(TYPES, fields.collect())
    }

    pub fn from_link(link: &Link) -> Result<Chart, LinkError> {
        link.check_tab(TYPES)?;
        let all = |wanted: &'static str| {
            link.fields.iter().filter(move |field| field.0 == wanted).map(|field| &field.1)
        };
        let cell = |text: &str| text.parse().ok().filter(|cell| (0.0..=LARGEST).contains(cell));
        let names: Vec<String> = all("type").cloned().collect();
        let cells: Option<Vec<Vec<f64>>> =
            all("row").map(|row| row.split('/').map(cell).collect()).collect();
        let is_whole =
            link.fields.len() == 2 * names.len() && (2..=MOST_TYPES).contains(&names.len());
        let cells = cells.filter(|cells| {
            is_whole
                && cells.len() == names.len()
                && cells.iter().all(|row| row.len() == names.len())
        });
        Ok(Chart {
            cells: cells
                .ok_or(LinkError::Damaged("it holds no square chart of 2 to 64 types.".into()))?,
            names,
        })
    }
}
