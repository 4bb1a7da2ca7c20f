//! A table as any spreadsheet saves it, or as it is pasted from one.

use oddsmith_base::number::{self, Convention};

const MOST_ROWS: usize = 2000;
const MOST_COLUMNS: usize = 600;
/// Windows-1252 where it differs from Latin-1.
const WINDOWS: &str = "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";

/// The names of summary rows, which are skipped.
pub(crate) const SUMS: [&str; 6] = ["total", "totals", "grand_total", "sum", "average", "mean"];

#[derive(Debug)]
pub struct Sheet {
    pub heads: Vec<String>,
    pub header_row: usize,
    /// Each row's number in the spreadsheet, from 1, and a cell for each heading.
    pub rows: Vec<(usize, Vec<String>)>,
    pub convention: Convention,
}

/// Excel's plain CSV is in the system's code page, which cannot be told from the bytes. The western one is assumed.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let letter = |&byte: &u8| {
        WINDOWS.chars().nth(usize::from(byte.wrapping_sub(0x80))).unwrap_or(byte.into())
    };
    match crate::text_file::decode(bytes) {
        Err(_) if bytes.starts_with(b"PK") || bytes.starts_with(b"\xd0\xcf") => {
            Err("This is a workbook. Save the sheet as CSV, or copy its cells and paste them."
                .into())
        }
        Err(_) if !bytes.contains(&0) && bytes.len() <= crate::text_file::LARGEST_FILE => {
            Ok(bytes.iter().map(letter).collect())
        }
        text => text,
    }
}

/// `A` for 0, and `AA` for 26.
pub fn column_name(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}

/// Splits text into rows, each with its number. Blank lines are dropped, but counted as in the spreadsheet.
fn split(text: &str, delimiter: u8) -> Vec<(usize, Vec<String>)> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let (mut rows, mut record, mut number, mut end) = (Vec::new(), csv::ByteRecord::new(), 0, 0);
    while rows.len() <= MOST_ROWS && reader.read_byte_record(&mut record).unwrap_or(false) {
        number += 1 + text.as_bytes()[end..].iter().take_while(|&&byte| byte == b'\n').count();
        end = reader.position().byte() as usize;
        let cell = |cell| String::from_utf8_lossy(cell).trim().to_owned();
        let cells: Vec<String> = record.iter().take(MOST_COLUMNS).map(cell).collect();
        rows.extend(cells.iter().any(|cell| !cell.is_empty()).then_some((number, cells)));
    }
    rows
}

/// The decimal mark that a number shows, if it can be read in only one way.
fn decimal_mark(cell: &str) -> Option<Convention> {
    let [point, comma] = [Convention::Point, Convention::Comma]
        .map(|convention| number::read(cell, convention).ok());
    point
        .zip(comma)
        .filter(|(point, comma)| point.value == comma.value && !cell.contains(['e', 'E']))?;
    let last = cell.chars().rfind(|c| ".,".contains(*c))?;
    // A mark that appears more than once is a thousands separator.
    Some(if (last == '.') == (cell.matches(last).count() == 1) {
        Convention::Point
    } else {
        Convention::Comma
    })
}

impl Sheet {
    /// The header is the first row with a cell that passes `is_key`. `None` if there is no such row. `fallback` decides
    /// how to read `1,200` when neither the other numbers nor the delimiter do.
    pub fn read(
        text: &str,
        is_key: &dyn Fn(&str) -> bool,
        fallback: Convention,
    ) -> Result<Option<Sheet>, String> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // A table copied from a chat may come in a Markdown fence.
        let lines = text.split('\n').map(|line| if line.starts_with("```") { "" } else { line });
        let text = lines.collect::<Vec<_>>().join("\n");
        let with = |delimiter: u8| {
            let rows = split(&text, delimiter);
            let is_header = |cells: &[String]| {
                cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                    && cells.iter().any(|cell| is_key(cell))
            };
            let at = rows.iter().position(|(_, cells)| is_header(cells))?;
            Some((delimiter, at, rows))
        };
        let Some((delimiter, at, mut rows)) =
            b",;\t".iter().copied().filter_map(with).max_by_key(|(_, at, rows)| rows[*at].1.len())
        else {
            return Ok(None);
        };
        if rows.len() > MOST_ROWS {
            return Err("The table is too long: it may have 2,000 rows.".into());
        }
        let (header_row, heads) = std::mem::take(&mut rows[at]);
        rows.drain(..=at);
        rows.retain(|(_, cells)| *cells != heads);
        for (number, cells) in &mut rows {
            if let Some(extra) =
                (heads.len()..cells.len()).find(|&column| !cells[column].is_empty())
            {
                let column = column_name(extra);
                return Err(format!(
                    "Row {number} has a cell in column {column}, which has no heading. Put a cell that holds a delimiter in quotes."
                ));
            }
            cells.resize(heads.len(), String::new());
        }
        let shown = rows.iter().flat_map(|(_, cells)| cells).find_map(|cell| decimal_mark(cell));
        let convention = shown.unwrap_or(match delimiter {
            b',' => Convention::Point,
            b';' => Convention::Comma,
            _ => fallback,
        });
        Ok(Some(Sheet { heads, header_row, rows, convention }))
    }
}

/// Whether a number's value depends on the decimal mark, as with `1,200`.
pub fn is_ambiguous(cell: &str) -> bool {
    let [point, comma] = [Convention::Point, Convention::Comma]
        .map(|convention| number::read(cell, convention).ok());
    point.zip(comma).is_some_and(|(point, comma)| point.value != comma.value)
}
