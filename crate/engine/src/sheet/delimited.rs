//! Text whose cells are separated by commas, semicolons, tabs or bars.

use oddsmith_base::number::Convention;

use super::Grid;

/// On a tie the later one is taken, since a comma is the likeliest to be part of a cell.
const DELIMITERS: [u8; 4] = *b"|,;\t";
/// The delimiter is chosen on so many rows.
const SAMPLE: usize = 60;

/// Splits `text` at the delimiter whose grid has the highest `score`.
pub fn read(text: &str, score: &dyn Fn(&Grid) -> (usize, usize)) -> Result<Grid, String> {
    let tried = DELIMITERS.into_iter().max_by_key(|&it| score(&split(text, it, SAMPLE).0));
    let delimiter = tried.unwrap_or(b',');
    let (mut grid, result) = split(text, delimiter, usize::MAX);
    grid.convention = match delimiter {
        b',' => Some(Convention::Point),
        b';' => Some(Convention::Comma),
        _ => None,
    };
    result.map(|()| grid)
}

/// The rows up to the first mistake. Blank lines are counted, so that a row has its number in the spreadsheet.
fn split(text: &str, delimiter: u8, most: usize) -> (Grid, Result<(), String>) {
    let (mut builder, bytes) = (csv::ReaderBuilder::new(), text.as_bytes());
    let mut reader =
        builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(bytes);
    let (mut grid, mut record, mut number, mut end) =
        (Grid::default(), csv::StringRecord::new(), 0, 0);
    while grid.rows.len() < most && reader.read_record(&mut record).unwrap_or(false) {
        let blank = bytes[end..].iter().take_while(|&&byte| byte == b'\n').count();
        let start = end + blank;
        (number, end) = (number + blank + 1, reader.position().byte() as usize);
        let pushed = match has_an_open_quote(&bytes[start..end], delimiter) {
            true => Err(format!(
                "Row {number} has a quote (\") that is never closed. Close it, or remove it."
            )),
            false => grid.push(number, record.iter().map(|cell| cell.trim().into()).collect()),
        };
        if pushed.is_err() {
            return (grid, pushed);
        }
    }
    (grid, Ok(()))
}

/// The csv crate lets such a quote run on, to the end of the file or to the next cell's opening quote.
fn has_an_open_quote(mut record: &[u8], delimiter: u8) -> bool {
    loop {
        if let Some(quoted) = record.strip_prefix(b"\"") {
            let mut length = 0;
            while quoted.get(length) != Some(&b'"') || quoted.get(length + 1) == Some(&b'"') {
                let Some(&byte) = quoted.get(length) else { return true };
                length += 1 + usize::from(byte == b'"');
            }
            record = &quoted[length + 1..];
            let next = record.iter().find(|&&byte| byte != b' ');
            if quoted[..length].contains(&b'\n')
                && next.is_some_and(|it| ![delimiter, b'\n'].contains(it))
            {
                return true;
            }
        }
        let Some(at) = record.iter().position(|&byte| byte == delimiter) else { return false };
        record = &record[at + 1..];
    }
}
