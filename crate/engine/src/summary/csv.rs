//! A summary as CSV: one number a row, with all its digits.

use super::{Cell, Summary};
use crate::Method;
use crate::number::plain;

/// A spreadsheet takes a cell that starts with one of these for a formula; an apostrophe stops it.
pub(crate) fn safe_cell(text: &str) -> String {
    let formula = text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // One that splits at semicolons would start a cell after each.
    let text = ["=", "+", "-", "@"].iter().fold(text.to_owned(), |text, mark| {
        text.replace(&format!(";{mark}"), &format!("; {mark}"))
    });
    if formula { format!("'{text}") } else { text }
}

impl Summary {
    pub fn to_csv(&self) -> String {
        let mut records =
            vec![["side", "figure", "method", "value", "low_95", "high_95"].map(String::from)];
        let digits = |value: Option<f64>| value.map(plain).unwrap_or_default();
        let mut add = |owner: &str, figure: &str, method: Method, cell: &Cell| {
            records.push([
                safe_cell(owner),
                safe_cell(figure),
                (if cell.is_simulated { Method::Simulated } else { method }).to_string(),
                cell.value.map_or_else(|| safe_cell(cell.text.trim_start_matches('–')), plain),
                digits(cell.interval.map(|interval| interval.0)),
                digits(cell.interval.map(|interval| interval.1)),
            ]);
        };
        for row in &self.rows {
            for (column, cell) in self.columns.iter().zip(&row.cells) {
                add(
                    if row.cells.len() == 1 { "" } else { &column.text },
                    &row.label,
                    row.method,
                    cell,
                );
            }
        }
        for table in &self.tables {
            for (label, cells) in &table.rows {
                for (head, cell) in table.heads.iter().zip(cells) {
                    add(&label.text, &format!("{}: {head}", table.title), table.method, cell);
                }
            }
        }
        records.extend(self.settings.iter().map(|setting| {
            let (owner, value) = (safe_cell(&setting.owner), safe_cell(&setting.value));
            [owner, setting.label.into(), "input".into(), value, String::new(), String::new()]
        }));

        spreadsheet(records.into_iter().map(Vec::from))
    }
}

/// A user's text in the rows has been through [`safe_cell`].
pub(crate) fn spreadsheet(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    // Excel reads UTF-8 only after a byte-order mark.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    // Writing to a vector cannot fail.
    rows.into_iter().try_for_each(|row| writer.write_record(row)).ok();
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
