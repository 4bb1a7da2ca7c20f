//! The sheets of an .xlsx or .ods file.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, DataRef, Ods, Reader, Xlsx, XlsxCellFormula};
use oddsmith_base::number::plain;

use super::Grid;
use super::book::Sheet;

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let sheets = if let Ok(mut book) = Xlsx::new(Cursor::new(bytes)) {
        let names = book.sheet_names();
        let sheet = |name: String| {
            let grid = xlsx_sheet(&mut book, &name);
            (name, grid)
        };
        names.into_iter().map(sheet).collect()
    } else if let Ok(mut book) = Ods::new(Cursor::new(bytes)) {
        let names = book.sheet_names();
        let sheet = |name: String| {
            let grid = book.worksheet_range(&name).map_err(damaged).and_then(|range| {
                let (top, left) = range.start().unwrap_or_default();
                let cells = range.used_cells();
                grid(cells.map(|(row, column, it)| {
                    Ok(((top + row as u32, left + column as u32), value(it)))
                }))
            });
            (name, grid)
        };
        names.into_iter().map(sheet).collect()
    } else {
        Vec::new()
    };
    let other = "This is a zip archive or a damaged workbook. A workbook must be .xlsx or .ods.";
    Some(sheets).filter(|sheets| !sheets.is_empty()).ok_or(other.into())
}

fn xlsx_sheet(book: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Grid, String> {
    let merges = book.merge_cells_by_sheet_name(name).map_err(damaged)?;
    // The cells are streamed, because one stray cell far away would make a whole range huge.
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    let cells = std::iter::from_fn(|| cells.next_cell_with_formula().transpose());
    let mut grid = grid(cells.map(|cell| match cell.map_err(damaged)? {
        // A program that writes a formula may save no result for it, and the cell must not pass for an empty one.
        XlsxCellFormula { pos, value: DataRef::Empty, formula: Some(formula) } => {
            Ok((pos, (format!("(no saved result of ={formula})"), None)))
        }
        cell => Ok((cell.pos, value(&cell.value.into()))),
    }))?;
    for merge in merges {
        let rows = [merge.start.0, merge.end.0].map(|row| (row as usize).saturating_add(1));
        grid.fill_down(merge.start.1 as usize, rows)?;
    }
    Ok(grid)
}

fn damaged(why: impl std::fmt::Display) -> String {
    format!("The sheet cannot be read: {why}.")
}

/// A cell's text, and its seconds if it is a time.
type Value = (String, Option<f64>);

/// The cells come row by row, each with its row and column from 0.
fn grid(cells: impl Iterator<Item = Result<((u32, u32), Value), String>>) -> Result<Grid, String> {
    let mut times = BTreeMap::<usize, Vec<(usize, f64)>>::new();
    let (mut grid, mut number, mut row) = (Grid::typed(), 0, Vec::new());
    for cell in cells.filter(|cell| !cell.as_ref().is_ok_and(|cell| cell.1.0.is_empty())) {
        let ((down, across), (text, seconds)) = cell?;
        if down as usize + 1 != number {
            grid.push(number, std::mem::take(&mut row))?;
            number = down as usize + 1;
        }
        row.resize(usize::from(u16::try_from(across).map_err(damaged)?), String::new());
        seconds
            .into_iter()
            .for_each(|it| times.entry(row.len()).or_default().push((number, it.round())));
        row.push(text);
    }
    grid.push(number, row)?;
    // A spreadsheet takes a typed 2:15 for hours and minutes, and shows it so.
    times.retain(|_, it| {
        it.iter().all(|it| it.1 % 60.0 == 0.0) && it.iter().any(|it| it.1 >= 3600.0)
    });
    for (column, times) in times {
        for (number, seconds) in times {
            let row = grid.rows.binary_search_by_key(&number, |row| row.number).ok();
            let cell = row.and_then(|at| grid.rows[at].cells.get_mut(column));
            cell.into_iter().for_each(|cell| *cell = clock(seconds / 60.0));
        }
    }
    Ok(grid)
}

fn clock(seconds: f64) -> String {
    format!("{}:{:02}", (seconds.round() / 60.0).floor(), seconds.round() % 60.0)
}

fn value(cell: &Data) -> Value {
    let time = |seconds: f64| (clock(seconds), Some(seconds));
    match cell {
        // A spreadsheet shows 15 digits, which hides the rounding errors of its formulas.
        Data::Float(number) => (plain(format!("{number:.14e}").parse().unwrap_or(*number)), None),
        Data::DateTime(it) if it.is_duration() || it.as_f64() < 1.0 => time(it.as_f64() * 86_400.0),
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            (format!("{year}-{month:02}-{day:02}"), None)
        }
        // As in `PT00H01M30S`.
        Data::DurationIso(it) => {
            let parts = it.split(char::is_alphabetic).filter_map(|part| part.parse::<f64>().ok());
            time(parts.fold(0.0, |seconds, part| 60.0 * seconds + part))
        }
        _ => (cell.to_string().trim().into(), None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(seconds: [f64; 2]) -> Vec<String> {
        let cells = (0..).zip(seconds).map(|(row, it)| Ok(((row, 0), (clock(it), Some(it)))));
        grid(cells).unwrap().rows.iter().map(|row| row.text(0).into()).collect()
    }

    #[test]
    fn times_are_read_as_the_spreadsheet_shows_them() {
        assert_eq!(column([8100.0, 2700.0]), ["2:15", "0:45"]);
        assert_eq!(column([135.0, 3600.0]), ["2:15", "60:00"]);
    }
}
