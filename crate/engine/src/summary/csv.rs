//! A summary as CSV: one number a row, with all its digits.

use oddsmith_base::Method;
use oddsmith_base::number::plain;

use super::{Cell, Row, Summary};

/// Escapes text that a spreadsheet would take for a formula, by putting an apostrophe before it.
pub fn safe_cell(text: &str) -> String {
    let formula = text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // A spreadsheet that splits at semicolons starts a new cell after each, so guard those places too.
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
        for row in &self.figures.rows {
            for (column, cell) in self.figures.heads.iter().zip(&row.cells) {
                add(
                    if row.cells.len() == 1 { "" } else { &column.text },
                    &row.label.text,
                    row.method,
                    cell,
                );
            }
        }
        for table in &self.tables {
            for Row { label, method, cells } in &table.rows {
                for (head, cell) in table.heads.iter().zip(cells) {
                    add(&label.text, &format!("{}: {}", table.title, head.text), *method, cell);
                }
            }
        }
        records.extend(self.settings.iter().map(|setting| {
            let (owner, value) = (safe_cell(&setting.owner), safe_cell(&setting.value));
            [owner, safe_cell(&setting.label), "input".into(), value, String::new(), String::new()]
        }));

        spreadsheet(records.into_iter().map(Vec::from))
    }
}

/// Writes rows as CSV. The caller must pass any user's text through [`safe_cell`] first.
pub fn spreadsheet(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    // Excel reads UTF-8 only after a byte-order mark.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    // Writing to a vector cannot fail.
    rows.into_iter().try_for_each(|row| writer.write_record(row)).ok();
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
