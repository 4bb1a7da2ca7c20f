//! The mistakes in tables, with one message for each cause.

use std::collections::BTreeMap;

use oddsmith_base::number::counted;
use oddsmith_base::problem::quote;
use oddsmith_base::{Problem, Problems};

use super::Table;

const MOST_MESSAGES: usize = 8;

/// A sheet, a row and a column, by which mistakes are sorted.
type Spot = (String, usize, usize);

#[derive(Default)]
pub struct Mistakes {
    /// The first mistake of each cause, and how many more cells have it.
    causes: Vec<(Spot, Problem, usize)>,
    /// An index into `causes`, by a message, and by a column with a message's wording.
    known: BTreeMap<String, usize>,
}

/// A message without the text that it quotes and without its numbers.
fn wording(message: &str) -> String {
    message.split(['“', '”']).step_by(2).flat_map(str::chars).filter(|c| !c.is_numeric()).collect()
}

impl Mistakes {
    /// A mistake in the table as a whole.
    pub fn whole(&mut self, table: &Table, why: impl Into<String>) {
        self.causes.push((
            (table.sheet.clone(), table.header_row, 0),
            Problem::new(&table.sheet, why),
            0,
        ));
    }

    /// `row` is a number, as in the spreadsheet.
    pub fn at(&mut self, table: &Table, row: usize, column: usize, why: impl Into<String>) {
        let (why, within) = (why.into(), format!("{} {}", table.sheet, table.header_row));
        let keys = [format!("{within} {why}"), format!("{within} {column} {}", wording(&why))];
        if let Some(&cause) = keys.iter().find_map(|key| self.known.get(key)) {
            return self.causes[cause].2 += 1;
        }
        self.known.extend(keys.map(|key| (key, self.causes.len())));
        let of_sheet =
            if table.sheet.is_empty() { "Row".into() } else { format!("{}, row", table.sheet) };
        let place = match table.columns.get(column).filter(|it| !it.letter.is_empty()) {
            Some(it) if it.heading.is_empty() => format!("{of_sheet} {row}, column {}", it.letter),
            Some(it) => format!("{of_sheet} {row}, column {} ({})", it.letter, quote(&it.heading)),
            None => format!("{of_sheet} {row}"),
        };
        self.causes.push(((table.sheet.clone(), row, column), Problem::new(place, why), 0));
    }

    pub fn count(&self) -> usize {
        self.causes.len()
    }

    /// Fails with the first few causes, if there are any.
    pub fn check(&mut self) -> Result<(), Problems> {
        let mut causes = std::mem::take(self).causes;
        causes.sort_by(|one, other| one.0.cmp(&other.0));
        let rest: usize = causes.iter().skip(MOST_MESSAGES).map(|cause| 1 + cause.2).sum();
        let with_count = |(_, problem, more): (Spot, Problem, usize)| match more {
            0 => problem,
            _ => {
                let message = format!(
                    "{} The same goes for {}.",
                    problem.message,
                    counted(more as f64, "more cell")
                );
                problem.with_message(message)
            }
        };
        let rest = (rest > 0)
            .then(|| Problem::new("", format!("And {}.", counted(rest as f64, "more mistake"))));
        Problems::check(
            causes.into_iter().take(MOST_MESSAGES).map(with_count).chain(rest).collect(),
        )
    }
}
