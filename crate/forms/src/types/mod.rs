//! The Types tab's chart as it is being edited, and the charts that wait to be merged.

mod merge_list;

pub use merge_list::{Listed, MergeList};

use oddsmith_base::number::{Convention, counted, plain};
use oddsmith_engine::types::{self, Chart, LARGEST, MOST_TYPES};

use crate::draft::{Draft, first_few, from_saved_link};
use crate::link::{Link, LinkError, TYPES};

const LONGEST_NAME: usize = 100;

/// A square of multipliers whose names are as they were typed: one may be empty, or the same as another.
#[derive(Clone, Debug, PartialEq)]
pub struct ChartDraft {
    names: Vec<String>,
    cells: Vec<Vec<f64>>,
}

impl From<&Chart> for ChartDraft {
    fn from(chart: &Chart) -> ChartDraft {
        let all = 0..chart.names().len();
        let row = |row| all.clone().map(|column| chart.multiplier(row, column)).collect();
        ChartDraft { names: chart.names().to_vec(), cells: all.clone().map(row).collect() }
    }
}

impl ChartDraft {
    pub fn example() -> ChartDraft {
        ChartDraft::from(&types::example())
    }

    pub fn chart(&self) -> Chart {
        types::chart_of(self.names.clone(), self.cells.clone())
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// 1 for a type that the chart lacks.
    pub fn multiplier(&self, attacker: usize, defender: usize) -> f64 {
        self.cells.get(attacker).and_then(|row| row.get(defender)).copied().unwrap_or(1.0)
    }

    pub fn set(&mut self, attacker: usize, defender: usize, multiplier: f64) {
        if let Some(cell) = self.cells.get_mut(attacker).and_then(|row| row.get_mut(defender)) {
            *cell = multiplier;
        }
    }

    pub fn rename(&mut self, at: usize, name: &str) {
        if let Some(known) = self.names.get_mut(at) {
            *known = name.chars().take(LONGEST_NAME).collect();
        }
    }

    pub fn name_problem(&self, at: usize) -> Option<&'static str> {
        types::name_problem(&self.names, at)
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
            .find(|name| types::position(&self.names, name).is_none());
        if self.can_add() {
            self.names.extend(name);
            self.cells.push(Vec::new());
            self.cells.iter_mut().for_each(|row| row.resize(self.names.len(), 1.0));
        }
    }

    /// Removes a type, unless only two are left.
    pub fn remove(&mut self, at: usize) {
        if at < self.names.len() && self.names.len() > 2 {
            self.names.remove(at);
            self.cells.remove(at);
            self.cells.iter_mut().for_each(|row| _ = row.remove(at));
        }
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

    pub fn from_link(link: &Link) -> Result<ChartDraft, LinkError> {
        link.check_tab(TYPES)?;
        let all = |wanted: &'static str| {
            link.fields.iter().filter(move |field| field.0 == wanted).map(|field| &field.1)
        };
        let cell = |text: &str| text.parse().ok().filter(|cell| (0.0..=LARGEST).contains(cell));
        let names: Vec<String> = all("type").cloned().collect();
        let cells: Option<Vec<Vec<f64>>> =
            all("row").map(|row| row.split('/').map(cell).collect()).collect();
        let size = names.len();
        let is_whole = link.fields.len() == 2 * size && (2..=MOST_TYPES).contains(&size);
        let is_square = |cells: &Vec<Vec<f64>>| {
            cells.len() == size && cells.iter().all(|row| row.len() == size)
        };
        let cells = cells.filter(|cells| is_whole && is_square(cells));
        let damaged = LinkError::Damaged("it holds no square chart of 2 to 64 types.".into());
        Ok(ChartDraft { cells: cells.ok_or(damaged)?, names })
    }
}

impl Draft for ChartDraft {
    fn save(&self) -> String {
        self.to_link().fragment(None)
    }

    fn with_save(&self, save: &str) -> Result<ChartDraft, String> {
        from_saved_link(self, save)
    }

    fn link(&self, _: Convention) -> Link {
        self.to_link()
    }

    fn with_link(&self, link: &Link) -> Result<ChartDraft, LinkError> {
        ChartDraft::from_link(link)
    }

    fn name(&self) -> String {
        format!("{}: {}", counted(self.names.len() as f64, "type"), first_few(&self.names))
    }
}
