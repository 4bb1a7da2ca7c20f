//! A chart from a spreadsheet. Its rows attack, and its columns defend.

use oddsmith_base::number::{self, Convention};
use oddsmith_base::problem::{quote, unknown};
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Problems};

use super::Chart;
use super::chart::{LARGEST, MOST_TYPES, name_problem};
use crate::sheet::{Sheet, column_name};

const MOST_PROBLEMS: usize = 100;

/// Reads a multiplier such as `½`, `1/2`, `0,5`, `2x` or `×2`. An empty cell is 1.
fn multiplier(cell: &str, convention: Convention) -> Option<f64> {
    let text = cell.trim_matches(|c: char| "xX×*✕".contains(c) || c.is_whitespace());
    let number = |text: &str| number::read(text, convention).ok().map(|reading| reading.value);
    let fractions = [("½", 0.5), ("¼", 0.25), ("¾", 0.75), ("⅛", 0.125), ("1½", 1.5)];
    match text.split_once(['/', '⁄']) {
        _ if cell.is_empty() => Some(1.0),
        Some((above, below)) => Some(number(above)? / number(below)?),
        None => fractions
            .iter()
            .find(|known| known.0 == text)
            .map(|known| known.1)
            .or_else(|| number(text)),
    }
}

/// Reads a type's name, without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn name(cell: &str) -> String {
    one_line(
        cell.strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
            .unwrap_or(cell),
    )
    .chars()
    .take(100)
    .collect()
}

/// Reads one typed cell.
pub fn read_cell(cell: &str, convention: Convention) -> Result<f64, String> {
    let read = multiplier(cell.trim(), convention).filter(|cell| (0.0..=LARGEST).contains(cell));
    read.map(|cell| cell + 0.0).ok_or_else(|| {
        format!("{} is no multiplier. Enter a number from 0 to 1,000, such as 2 or ½.", quote(cell))
    })
}

/// Writes one cell with every digit, in a form that [`read_cell`] accepts.
pub fn write_cell(multiplier: f64, convention: Convention) -> String {
    number::typed(&number::plain(multiplier), convention)
}

impl Chart {
    /// Reads CSV, or cells pasted from a spreadsheet: the types across the top and down the side, in
    /// any order and letter case. An empty cell is 1.
    pub fn read(text: &str) -> Result<Chart, Problems> {
        let whole = |message: String| Problems::from(Problem::new("", message));
        let sheet = Sheet::read(text, &|_| true, Convention::Point).map_err(whole)?;
        let sheet = sheet.ok_or_else(|| {
            whole(
                "A chart has its types across the top and down the side, and at least two of them."
                    .into(),
            )
        })?;
        let is_used = |column: &usize| sheet.rows.iter().any(|row| !row.1[*column].is_empty());
        let side = (0..sheet.heads.len()).find(is_used).unwrap_or(0);
        let columns: Vec<usize> = (side + 1..sheet.heads.len())
            .filter(|column| !sheet.heads[*column].is_empty() || is_used(column))
            .collect();
        if !(2..=MOST_TYPES).contains(&columns.len()) {
            return Err(whole(format!(
                "A chart has from 2 to 64 types, and this one's header has {}.",
                columns.len()
            )));
        }
        let names: Vec<String> = columns.iter().map(|&column| name(&sheet.heads[column])).collect();
        let mut chart = Chart { cells: vec![vec![1.0; names.len()]; names.len()], names };
        let mut problems = Vec::new();
        let mut refuse = |row: usize, column: usize, message: String| {
            problems
                .push(Problem::new(format!("Row {row}, column {}", column_name(column)), message));
        };
        let mut row_of = vec![None; columns.len()];
        for (at, &column) in columns.iter().enumerate() {
            name_problem(&chart.names, at)
                .inspect(|problem| refuse(sheet.header_row, column, (*problem).into()));
        }
        for (row, cells) in &sheet.rows {
            let attacker = chart.position(&name(&cells[side]));
            match attacker.map(|at| row_of[at].replace(*row)) {
                None => refuse(
                    *row,
                    side,
                    unknown(
                        "column for the type",
                        &cells[side],
                        &chart.names.iter().map(String::as_str).collect::<Vec<_>>(),
                    ),
                ),
                Some(Some(first)) => refuse(
                    *row,
                    side,
                    format!("{} already attacks in row {first}.", quote(&cells[side])),
                ),
                Some(None) => {}
            }
            for (defender, &column) in columns.iter().enumerate() {
                match read_cell(&cells[column], sheet.convention) {
                    Ok(cell) => chart.set(attacker.unwrap_or(usize::MAX), defender, cell),
                    Err(why) => refuse(*row, column, why),
                }
            }
        }
        for at in (0..columns.len())
            .filter(|&at| row_of[at].is_none() && name_problem(&chart.names, at).is_none())
        {
            refuse(
                sheet.header_row,
                columns[at],
                format!("{} has no row, so the chart is not square.", quote(&chart.names[at])),
            );
        }
        problems.truncate(MOST_PROBLEMS);
        Problems::check(problems).map(|()| chart)
    }
}
