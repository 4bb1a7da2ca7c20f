//! The one kind of table: a report's main figures, its further tables and a chart's points all take this shape.

use oddsmith_base::Method;
use serde::{Deserialize, Serialize};

use super::{Cell, Ink, Label};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The heading above the rows' labels.
    pub title: String,
    pub heads: Vec<Label>,
    pub rows: Vec<Row>,
    /// Whether it matters enough for a chat message.
    pub is_key: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub label: Label,
    /// How its figures were found. A cell in an exact row can still be marked as simulated.
    pub method: Method,
    /// One cell for each heading, or a single one that spans them all.
    pub cells: Vec<Cell>,
}

impl Table {
    /// A table whose heads have no colours, and whose rows were all found by one method.
    pub(crate) fn new(
        title: &str,
        method: Method,
        heads: Vec<String>,
        rows: Vec<(Label, Vec<Cell>)>,
        is_key: bool,
    ) -> Table {
        Table {
            title: title.into(),
            heads: heads.into_iter().map(|head| Label::new(head, Ink::Text)).collect(),
            rows: rows.into_iter().map(|(label, cells)| Row { label, method, cells }).collect(),
            is_key,
        }
    }

    /// A report's main figures.
    pub(crate) fn of_figures(heads: Vec<Label>, rows: Vec<Row>) -> Table {
        Table { title: String::new(), heads, rows, is_key: true }
    }

    /// Its heads, and then each row, as text.
    pub fn grid(&self) -> Vec<Vec<String>> {
        self.grid_with(|row| row.label.text.clone())
    }

    pub(super) fn grid_with(&self, label: fn(&Row) -> String) -> Vec<Vec<String>> {
        let heads = self.heads.iter().map(|head| head.text.clone());
        let line = |row: &Row| {
            [label(row)].into_iter().chain(row.cells.iter().map(Cell::with_margin)).collect()
        };
        let heads = [self.title.clone()].into_iter().chain(heads).collect();
        [heads].into_iter().chain(self.rows.iter().map(line)).collect()
    }
}

impl Row {
    pub(crate) fn new(label: &str, method: Method, cells: Vec<Cell>) -> Row {
        Row { label: Label::new(label, Ink::Text), method, cells }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| *cell == Cell::dash())
    }

    /// The label with the method, such as `Wins, exact`.
    pub fn head(&self) -> String {
        format!("{}, {}", self.label.text, self.how())
    }

    pub fn how(&self) -> String {
        let is_mixed =
            self.method == Method::Exact && self.cells.iter().any(|cell| cell.is_simulated);
        if is_mixed { "partly simulated".into() } else { self.method.to_string() }
    }
}
