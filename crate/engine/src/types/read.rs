//! A chart from a table.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_base::number::{self, Convention};
use oddsmith_base::problem::{quote, unknown};
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Problems};

use super::Chart;
use super::chart::{LARGEST, MOST_TYPES, name_problem};
use super::layout::{ATTACKER, ChartReader, DEFENDER, MULTIPLIER};
use crate::sheet::{Import, Mistakes, Row, Table, cells};

/// Reads a multiplier such as `½`, `1/2`, `0,5`, `2x` or `×2`. An empty cell or a dash is 1.
pub(super) fn multiplier(cell: &str, convention: Convention) -> Option<f64> {
    let text = cell.trim_matches(|c: char| "xX×*✕".contains(c) || c.is_whitespace());
    let number = |text: &str| number::read(text, convention).ok().map(|reading| reading.value);
    let fractions = [("½", 0.5), ("¼", 0.25), ("¾", 0.75), ("⅛", 0.125), ("1½", 1.5)];
    match text.split_once(['/', '⁄']) {
        _ if cells::is_blank(cell) => Some(1.0),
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

fn cells_of(table: &Table) -> impl Iterator<Item = &str> {
    let columns = (0..table.columns.len()).filter(|&at| table.columns[at].meaning == MULTIPLIER);
    columns.flat_map(|at| table.values(at))
}

/// Whether the chart has numbers such as 100, 200 and 50, and none that could be a plain multiplier.
pub(super) fn is_in_percent(table: &Table) -> bool {
    let numbers = cells_of(table).filter_map(|cell| cells::number(cell, table.convention));
    numbers.filter(|&number| number > 0.0).reduce(f64::min).is_some_and(|least| least >= 10.0)
}

/// A chart while it is being filled in.
struct Filling<'a> {
    table: &'a Table,
    chart: Chart,
    is_in_percent: bool,
    mistakes: Mistakes,
}

impl Filling<'_> {
    fn start(&mut self, names: Vec<String>) -> Result<(), Problems> {
        if !(2..=MOST_TYPES).contains(&names.len()) {
            let why = format!("A chart has from 2 to 64 types, and this has {}.", names.len());
            return Err(Problem::new("", why).into());
        }
        self.chart = Chart { cells: vec![vec![1.0; names.len()]; names.len()], names };
        Ok(())
    }

    fn set(&mut self, [attacker, defender]: [usize; 2], row: &Row, column: usize) {
        let (cell, convention) = (row.value(column), self.table.convention);
        if cell.starts_with('+') {
            let why = format!(
                "{} is a bonus. Enter the whole multiplier, as 150% for +50%.",
                quote(cell)
            );
            return self.mistakes.at(self.table, row.number, column, why);
        }
        let needs_a_sign = self.is_in_percent && cells::number(cell, convention).is_some();
        match read_cell(&format!("{cell}{}", if needs_a_sign { "%" } else { "" }), convention) {
            Ok(multiplier) => self.chart.set(attacker, defender, multiplier),
            Err(why) => self.mistakes.at(self.table, row.number, column, why),
        }
    }

    fn pairs(&mut self, roles: [usize; 2], column: usize) -> Result<(), Problems> {
        let (table, mut seen, mut rows_by_pair) = (self.table, BTreeSet::new(), BTreeMap::new());
        let names = roles.iter().flat_map(|&at| table.ticked().map(move |row| name(row.text(at))));
        self.start(names.filter(|it| !it.is_empty() && seen.insert(it.to_lowercase())).collect())?;
        for row in table.ticked() {
            match roles.map(|at| self.chart.position(&name(row.text(at)))) {
                [Some(attacker), Some(defender)] => {
                    match rows_by_pair.insert([attacker, defender], row.number) {
                        Some(first) => self.mistakes.at(
                            table,
                            row.number,
                            roles[0],
                            format!("This pair is already in row {first}."),
                        ),
                        None => self.set([attacker, defender], row, column),
                    }
                }
                [attacker, _] => self.mistakes.at(
                    table,
                    row.number,
                    roles[usize::from(attacker.is_some())],
                    "The type is missing.",
                ),
            }
        }
        Ok(())
    }

    /// A heading's type: the row of that name, or else the only one that it abbreviates, as FIR does Fire.
    fn type_of(&self, heading: &str, side: usize) -> String {
        let (heading, types) =
            (name(heading), self.table.values(side).take(2 * MOST_TYPES).map(name));
        let lower = heading.trim_end_matches('.').to_lowercase();
        match &types.filter(|it| it.to_lowercase().starts_with(&lower)).collect::<Vec<_>>()[..] {
            [only]
                if !lower.is_empty()
                    && (only.len() > heading.len() || heading == heading.to_uppercase()) =>
            {
                only.clone()
            }
            _ => heading,
        }
    }

    fn square(&mut self, side: usize) -> Result<(), Problems> {
        let table = self.table;
        let types: Vec<String> =
            table.columns.iter().map(|it| self.type_of(&it.heading, side)).collect();
        // A type is left out whole, whether the user has left out its row or its column.
        let ticked: BTreeSet<String> =
            table.ticked().map(|row| name(row.text(side)).to_lowercase()).collect();
        let rows = table
            .rows
            .iter()
            .map(|row| name(row.text(side)).to_lowercase())
            .filter(|it| !ticked.contains(it));
        let columns =
            table.columns.iter().zip(&types).filter(|it| it.0.is_chosen && it.0.meaning.is_empty());
        let left_out: BTreeSet<String> =
            rows.chain(columns.map(|it| it.1.to_lowercase())).collect();
        let is_kept = |name: &str| name.is_empty() || !left_out.contains(&name.to_lowercase());
        let columns: Vec<usize> = (0..types.len())
            .filter(|&at| table.columns[at].meaning == MULTIPLIER && is_kept(&types[at]))
            .collect();
        self.start(columns.iter().map(|&at| types[at].clone()).collect())?;
        let (names, mut row_of) = (self.chart.names.clone(), vec![None; columns.len()]);
        for row in table.ticked().filter(|row| is_kept(&name(row.text(side)))) {
            let (typed, own) = (row.text(side), self.chart.position(&name(row.text(side))));
            let why = match own.map(|at| row_of[at].replace(row.number)) {
                None if typed.is_empty() => Some("This row has no type.".into()),
                None => Some(unknown(
                    "column for the type",
                    typed,
                    &names.iter().map(String::as_str).collect::<Vec<_>>(),
                )),
                Some(first) => {
                    first.map(|first| format!("{} is already in row {first}.", quote(typed)))
                }
            };
            why.into_iter().for_each(|why| self.mistakes.at(table, row.number, side, why));
            for (other, &column) in columns.iter().enumerate() {
                let own = own.unwrap_or(usize::MAX);
                self.set(
                    if table.columns[side].meaning == ATTACKER {
                        [own, other]
                    } else {
                        [other, own]
                    },
                    row,
                    column,
                );
            }
        }
        for (at, &column) in columns.iter().enumerate() {
            let lacks_a_row = || {
                row_of[at].is_none().then(|| {
                    format!("{} has no row, so the chart is not square.", quote(&names[at]))
                })
            };
            let why = name_problem(&names, at).map(String::from).or_else(lacks_a_row);
            why.into_iter().for_each(|why| self.mistakes.at(table, table.header_row, column, why));
        }
        Ok(())
    }
}

/// The table must be one of [`ChartReader`]'s.
pub fn chart_in_table(table: &Table) -> Result<Chart, Problems> {
    let chart = Chart { names: Vec::new(), cells: Vec::new() };
    let mut filling = Filling {
        table,
        chart,
        is_in_percent: is_in_percent(table),
        mistakes: Mistakes::default(),
    };
    match [ATTACKER, DEFENDER, MULTIPLIER].map(|meaning| table.find(meaning)) {
        [Some(attacker), Some(defender), Some(column)] => {
            filling.pairs([attacker, defender], column)?
        }
        [Some(side), None, Some(_)] | [None, Some(side), Some(_)] => filling.square(side)?,
        _ => filling
            .mistakes
            .whole(table, "A chart needs a column of types, and multipliers beside it."),
    }
    filling.mistakes.check().map(|()| filling.chart)
}

impl Chart {
    /// Reads CSV, a Markdown table, JSON records, or cells pasted from a spreadsheet: the types across the top and down
    /// the side, in any order and letter case, or a row for each attacker and defender. An empty cell is 1.
    pub fn read(text: &str) -> Result<Chart, Problems> {
        chart_in_table(&Import::table_in(ChartReader, text, Convention::Point)?)
    }
}
