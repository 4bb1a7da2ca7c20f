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
                method.to_string(),
                digits(cell.value),
                digits(cell.interval.map(|interval| interval.0)),
                digits(cell.interval.map(|interval| interval.1)),
            ]);
        };
        for row in &self.rows {
            for (column, cell) in self.columns.iter().zip(&row.cells) {
                add(
                    if row.cells.len() == 1 { "" } else { &column.text },
                    row.label,
                    row.method,
                    cell,
                );
            }
        }
        for table in &self.tables {
            for (label, cells) in &table.rows {
                for (head, cell) in table.heads.iter().zip(cells) {
                    add(&label.text, &format!("{}: {head}", table.title), Method::Simulated, cell);
                }
            }
        }
        records.extend(self.settings.iter().map(|setting| {
            let (owner, value) = (safe_cell(&setting.owner), safe_cell(&setting.value));
            [owner, setting.label.into(), "input".into(), value, String::new(), String::new()]
        }));

        // Excel reads UTF-8 only after a byte-order mark.
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer("\u{feff}".as_bytes().to_vec());
        // Writing to a vector cannot fail.
        records.iter().try_for_each(|record| writer.write_record(record)).ok();
        String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
    }
}
