//! Markdown tables.

use super::Grid;

/// As in `|---|:-:|`, under the header.
fn is_a_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
}

pub fn has_a_table(text: &str) -> bool {
    text.lines().any(is_a_rule)
}

/// A row has the number of its line.
pub fn read(text: &str) -> Result<Grid, String> {
    let (mut grid, mut is_in_a_table) = (Grid::default(), false);
    for (number, line) in (1..).zip(text.lines()) {
        // Further down, such a line is a row of dashes.
        if is_a_rule(line) && !is_in_a_table {
            is_in_a_table = true;
        } else if line.contains('|') {
            grid.push(number, cells(line.trim()))?;
        } else {
            is_in_a_table = false;
        }
    }
    Ok(grid)
}

fn cells(line: &str) -> Vec<String> {
    let (mut cells, mut start, mut is_escaped) =
        (Vec::new(), usize::from(line.starts_with('|')), false);
    for (at, c) in line.char_indices().skip(start) {
        if c == '|' && !is_escaped {
            cells.push(without_markup(&line[start..at]));
            start = at + 1;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    cells.extend((start < line.len()).then(|| without_markup(&line[start..])));
    cells
}

/// The text of a cell that is bold, in code or a link.
fn without_markup(cell: &str) -> String {
    let mut cell = cell.trim();
    for mark in ["**", "__", "*", "_", "`"] {
        cell = cell.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)).unwrap_or(cell);
    }
    let linked =
        cell.strip_prefix('[').filter(|_| cell.ends_with(')')).and_then(|it| it.split_once("]("));
    let (mut letters, mut text) =
        (linked.map_or(cell, |link| link.0).chars().peekable(), String::new());
    while let Some(c) = letters.next() {
        text.push(letters.next_if(|next| c == '\\' && next.is_ascii_punctuation()).unwrap_or(c));
    }
    text.trim().into()
}
