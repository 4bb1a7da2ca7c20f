//! A file or pasted text, as grids of cells.

use oddsmith_base::number::Convention;
use unicode_normalization::UnicodeNormalization;

use super::table::{Row, header_among};
use super::{delimited, markdown, records, workbook};
use crate::text_file::{LARGEST_FILE, TOO_LARGE, ZIP, decode};

const MOST_CELLS: usize = 2_000_000;
const TOO_MANY_CELLS: &str = "The table is too large: it may have 2 million cells.";
const MOST_COLUMNS: usize = 1000;

/// The rows of one sheet that are not blank.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub rows: Vec<Row>,
    /// How to read `1,200`, unless the other numbers show it. `None` where the user's language decides.
    pub convention: Option<Convention>,
    /// Whether its numbers were stored as numbers, so that they have a decimal point and have lost any % sign.
    pub is_typed: bool,
    cells: usize,
}

impl Grid {
    pub(super) fn typed() -> Grid {
        Grid { is_typed: true, ..Grid::default() }
    }

    pub(super) fn push(&mut self, number: usize, mut cells: Vec<String>) -> Result<(), String> {
        if cells.iter().all(String::is_empty) {
            return Ok(());
        }
        self.cells += cells.len();
        if cells.len() > MOST_COLUMNS {
            return Err(format!("Row {number} is too wide: a table may have 1,000 columns."));
        } else if self.cells > MOST_CELLS {
            return Err(TOO_MANY_CELLS.into());
        }
        // An accent or a space can be stored in two ways, and names must match in either.
        for cell in cells.iter_mut().filter(|cell| !cell.is_ascii()) {
            *cell = cell.nfc().map(|c| if c == '\u{a0}' { ' ' } else { c }).collect();
        }
        self.rows.push(Row { number, cells, ..Row::default() });
        Ok(())
    }

    /// Copies a cell that is merged with those below it into their rows. `top` and `bottom` are rows' numbers.
    pub(super) fn fill_down(
        &mut self,
        column: usize,
        [top, bottom]: [usize; 2],
    ) -> Result<(), String> {
        let Ok(at) = self.rows.binary_search_by_key(&top, |row| row.number) else { return Ok(()) };
        let text = self.rows[at].text(column).to_owned();
        let is_covered = |row: &&mut Row| {
            !text.is_empty() && row.number <= bottom && row.text(column).is_empty()
        };
        for row in self.rows[at + 1..].iter_mut().take_while(is_covered) {
            // Each copy counts by its length, since a small file could otherwise fill the memory.
            self.cells += (column + 1).saturating_sub(row.cells.len()) + text.len() / 100;
            if self.cells > MOST_CELLS {
                return Err(TOO_MANY_CELLS.into());
            }
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column].clone_from(&text);
        }
        Ok(())
    }
}

/// A sheet's name, and its cells or why they cannot be read.
pub(super) type Sheet = (String, Result<Grid, String>);

#[derive(Clone, Debug)]
pub struct Book(pub(super) Vec<Sheet>);

impl Book {
    /// `knows` tells a heading from any other cell, which is how the delimiter is found.
    pub(super) fn of_file(bytes: &[u8], knows: &dyn Fn(&str) -> bool) -> Result<Book, String> {
        match bytes.starts_with(ZIP) {
            _ if bytes.len() > LARGEST_FILE => Err(TOO_LARGE.into()),
            true => workbook::read(bytes).map(Book),
            false => Book::of_text(&decode(bytes)?, knows),
        }
    }

    pub(super) fn of_text(text: &str, knows: &dyn Fn(&str) -> bool) -> Result<Book, String> {
        if text.len() > LARGEST_FILE {
            return Err(TOO_LARGE.into());
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // A table that is copied from a chat may come in a Markdown fence.
        let lines = text.split('\n').map(|line| if line.starts_with("```") { "" } else { line });
        let text = lines.collect::<Vec<_>>().join("\n");
        let grid = if records::is_json(&text) {
            return records::read(&text).map(Book);
        } else if is_toml(&text) {
            return Err(
                "This is a TOML file, such as a scenario or a game, and not a table.".into()
            );
        } else if ["<!doctype", "<html", "<?xml", "<table"]
            .iter()
            .any(|tag| starts_with(&text, tag))
        {
            return Err(
                "This is a web page or XML, and not a table. Copy its cells and paste them.".into(),
            );
        } else if markdown::has_a_table(&text) {
            markdown::read(&text)
        } else {
            let score = |grid: &Grid| {
                let header = header_among(&grid.rows, knows).map(|at| &grid.rows[at]);
                let known = header.map_or(0, |row| row.filled().filter(|it| knows(it)).count());
                (known, grid.rows.iter().filter(|row| row.filled().nth(1).is_some()).count())
            };
            delimited::read(&text, &score)
        };
        Ok(Book(vec![(String::new(), Ok(grid?))]))
    }
}

fn starts_with(text: &str, tag: &str) -> bool {
    text.trim_start().get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag))
}

/// Whether the first line that is no comment is a TOML heading, or sets a key.
fn is_toml(text: &str) -> bool {
    let is_a_key = |key: &str| {
        !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-.\"$ ".contains(c))
    };
    let mut lines = text.split(['\n', '\r']).map(|line| line.trim_matches(['\u{feff}', ' ', '\t']));
    let mut settings =
        (&mut lines).filter(|line| !line.is_empty() && !line.starts_with(['#', '`']));
    // A title such as `[Monsters]` is told from a TOML heading by the line under it.
    let line = settings.find(|line| !(line.starts_with('[') && line.ends_with(']')));
    // Excel's `sep=;` names a table's delimiter.
    line.and_then(|line| line.split_once('=')).is_some_and(|(key, _)| is_a_key(key) && key != "sep")
}

/// Whether text holds cells, and not the settings of a scenario or a game in TOML or JSON.
pub fn has_cells(text: &str) -> bool {
    match text.trim_start_matches('\u{feff}').trim_start() {
        json if records::is_json(json) => json.starts_with('['),
        text => !is_toml(text) && text.contains([',', ';', '\t', '|']),
    }
}

/// The same for a file.
pub fn is_a_table(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || decode(bytes).is_ok_and(|text| has_cells(&text))
}
