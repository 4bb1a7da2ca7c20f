//! A table: its columns with what each means, and its rows with which are ticked.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_base::number::{Convention, plain};
use oddsmith_base::problem::quote;
use oddsmith_base::text::some_of;

use super::{cells, headings};

/// The header is looked for among so many rows.
pub const TOP_ROWS: usize = 40;
const SUMS: [&str; 9] =
    ["total", "totals", "grand_total", "subtotal", "sum", "average", "averages", "mean", "合計"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// As in the spreadsheet, from 1.
    pub number: usize,
    pub cells: Vec<String>,
    pub is_ticked: bool,
    /// Whether it is a total or a remark, which starts without a tick.
    pub is_aside: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    pub heading: String,
    /// As in the spreadsheet. Empty for a column that a reader has added.
    pub letter: String,
    /// The id of one of its reader's meanings. Empty if it is left out.
    pub meaning: String,
    /// Whether the meaning is the user's choice, and not a guess.
    pub is_chosen: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Its sheet's name, where there are several.
    pub sheet: String,
    /// 0 if it has no header.
    pub header_row: usize,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub convention: Convention,
    /// As [`Grid::is_typed`](super::Grid::is_typed).
    pub is_typed: bool,
}

/// `A` for 0, and `AA` for 26.
pub fn column_letter(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_letter(column / 26 - 1)) }
}

/// The row with the most headings that pass `knows`. Without any, the widest row above the first number.
pub fn header_among(rows: &[Row], knows: &dyn Fn(&str) -> bool) -> Option<usize> {
    let mut is_above_numbers = true;
    let rank = |(at, row): (usize, &Row)| {
        let (filled, known) = (row.filled().count(), row.filled().filter(|it| knows(it)).count());
        let has_numbers = filled > 1 && row.filled().any(cells::is_a_number);
        is_above_numbers &= !has_numbers;
        let may_be = filled > 1 && (is_above_numbers || known > usize::from(has_numbers));
        may_be.then_some((known, !has_numbers, filled, std::cmp::Reverse(at)))
    };
    rows.iter().take(TOP_ROWS).enumerate().filter_map(rank).max().map(|best| best.3.0)
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn is_a_sum(&self) -> bool {
        self.filled().next().is_some_and(|it| it.len() < 20 && SUMS.contains(&&*headings::key(it)))
    }

    /// The cell as it was written.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cell, or nothing if it holds only a dash or `N/A`.
    pub fn value(&self, column: usize) -> &str {
        Some(self.text(column)).filter(|cell| !cells::is_blank(cell)).unwrap_or_default()
    }
}

impl Column {
    /// A column for each cell of a header, without a meaning yet.
    pub fn under(header: &Row) -> Vec<Column> {
        let column =
            |(at, heading)| Column { heading, letter: column_letter(at), ..Column::default() };
        header.cells.iter().cloned().enumerate().map(column).collect()
    }

    /// `“HP”`, or `column C` if it has no heading.
    pub fn in_words(&self) -> String {
        match (&*self.heading, &*self.letter) {
            ("", "") => "the first column".into(),
            ("", letter) => format!("column {letter}"),
            (heading, _) => quote(heading),
        }
    }
}

impl Table {
    /// `rows` are those under the header. A repeat of the header is dropped, and totals and remarks are put aside.
    pub fn new(header: Option<Row>, mut rows: Vec<Row>, is_typed: bool) -> Table {
        let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mut header = header.unwrap_or_default();
        rows.retain(|row| row.cells != header.cells);
        // In text, a cell past the last heading comes from a delimiter that should have been in quotes.
        if is_typed || header.number == 0 {
            header.cells.resize(header.cells.len().max(widest), String::new());
        }
        let is_wide = header.filled().count() > 2;
        for row in &mut rows {
            row.is_aside = row.is_a_sum()
                || (is_wide
                    && row.filled().nth(1).is_none()
                    && !row.filled().any(cells::is_a_number));
        }
        // A row of units of measure has no name and no figure.
        let first = header.cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        if let Some(row) = rows.first_mut().filter(|row| row.text(first).is_empty()) {
            row.is_aside |= !row.cells.iter().any(|cell| cell.contains(char::is_numeric));
        }
        let columns = Column::under(&header);
        Table { header_row: header.number, columns, rows, is_typed, ..Table::default() }
    }

    /// For each column, the one of `before` that has its heading.
    fn columns_in(&self, before: &Table) -> Vec<Option<usize>> {
        let find = |(at, column): (usize, &Column)| {
            let has_its_heading = |old: &Column| old.heading == column.heading;
            let in_its_place = before.columns.get(at).is_some_and(has_its_heading).then_some(at);
            in_its_place.or_else(|| before.columns.iter().position(has_its_heading))
        };
        self.columns.iter().enumerate().map(find).collect()
    }

    /// Columns are matched by their headings. Rows are matched by their cells in the columns that both tables have, or by
    /// their place if only that is left.
    pub(super) fn keep_choices_of(&mut self, before: &Table) {
        let sources = self.columns_in(before);
        let (new_columns, old_columns): (Vec<usize>, Vec<usize>) =
            (0..sources.len()).filter_map(|at| Some((at, sources[at]?))).unzip();
        let cells = |row: &Row, columns: &[usize]| -> Vec<String> {
            columns.iter().map(|&at| row.text(at).into()).collect()
        };
        let ticks: BTreeMap<_, bool> =
            before.rows.iter().map(|row| (cells(row, &old_columns), row.is_ticked)).collect();
        let tick_of = |row: &Row| ticks.get(&cells(row, &new_columns)).copied();
        let widths = [self.columns.len(), before.columns.len()];
        let has_its_headings = widths == [new_columns.len(); 2];
        let is_edited = 2 * new_columns.len() >= widths[0].min(widths[1])
            && self.rows.iter().any(|row| tick_of(row).is_some());
        for (&at, &old) in new_columns.iter().zip(&old_columns) {
            let (column, old) = (&mut self.columns[at], &before.columns[old]);
            if old.is_chosen && (is_edited || has_its_headings) {
                (column.meaning, column.is_chosen) = (old.meaning.clone(), true);
            }
        }
        // No tick at all was the state of a table with too many rows, and not a choice.
        if is_edited && before.ticked().next().is_some() {
            let is_as_long = self.rows.len() == before.rows.len();
            for (at, row) in self.rows.iter_mut().enumerate() {
                let in_its_place =
                    before.rows.get(at).filter(|it| is_as_long && it.is_aside == row.is_aside);
                let is_unmoved = |old: &&Row| cells(old, &old_columns) == cells(row, &new_columns);
                let was_ticked = (in_its_place.filter(is_unmoved).map(|it| it.is_ticked))
                    .or_else(|| tick_of(row))
                    .or(in_its_place.map(|it| it.is_ticked));
                row.is_ticked = was_ticked.unwrap_or(row.is_ticked);
            }
        }
    }

    pub fn ticked(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.is_ticked)
    }

    /// The indices of the rows that hold each word of `search`, in any letter case. Commas separate several searches.
    pub fn rows_with(&self, search: &str) -> Vec<usize> {
        let search = search.to_lowercase();
        let searches: Vec<&str> = search.split(',').filter(|it| !it.trim().is_empty()).collect();
        let is_found = |&at: &usize| {
            let text = || self.rows[at].cells.join("\n").to_lowercase();
            searches.is_empty()
                || Some(text()).is_some_and(|text| {
                    searches.iter().any(|it| it.split_whitespace().all(|word| text.contains(word)))
                })
        };
        (0..self.rows.len()).filter(is_found).collect()
    }

    /// The first column that has this meaning.
    pub fn find(&self, meaning: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.meaning == meaning)
    }

    /// Every column that has this meaning.
    pub fn all(&self, meaning: &'static str) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&at| self.columns[at].meaning == meaning)
    }

    /// The numbers of a column that have no percent sign.
    pub fn numbers(&self, column: usize) -> impl Iterator<Item = f64> {
        let bare = self.values(column).filter(|cell| !cell.contains(['%', '％']));
        bare.filter_map(|cell| cells::number(cell, self.convention))
    }

    /// The cells of a column that hold something, apart from totals and remarks.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let rows = self.rows.iter().filter(|row| !row.is_aside);
        rows.map(move |row| row.value(column)).filter(|cell| !cell.is_empty())
    }

    /// The columns whose meaning is still to be guessed.
    pub fn free(&self) -> Vec<usize> {
        let is_free =
            |&at: &usize| self.columns[at].meaning.is_empty() && !self.columns[at].is_chosen;
        (0..self.columns.len()).filter(is_free).collect()
    }

    /// The free columns that have the lowest rank.
    pub fn likeliest<R: Ord>(&self, rank: impl Fn(usize, &str) -> Option<R>) -> Vec<usize> {
        let ranked = |at: usize| Some((rank(at, &self.columns[at].heading)?, at));
        let all: Vec<(R, usize)> = self.free().into_iter().filter_map(ranked).collect();
        let best = all.iter().map(|it| &it.0).min();
        all.iter().filter(|it| Some(&it.0) == best).map(|it| it.1).collect()
    }

    /// Gives a meaning that no column has to the likeliest one. Between several that are as likely, the user must choose.
    pub fn assign<R: Ord>(&mut self, meaning: &str, rank: impl Fn(usize, &str) -> Option<R>) {
        if let (None, &[at]) = (self.find(meaning), &self.likeliest(rank)[..]) {
            self.columns[at].meaning = meaning.into();
        }
    }

    /// The free column that names the rows: `Name`, or else a column of words whose cells differ.
    pub fn likeliest_names(&self) -> Option<usize> {
        let rank = |at: usize, heading: &str| {
            let (as_name, cells) = (headings::rank_as_name(heading), self.values(at));
            let is_words = cells
                .clone()
                .any(|cell| !cell.starts_with(|c: char| c.is_numeric() || "+-".contains(c)));
            let different = cells.collect::<BTreeSet<_>>().len();
            let is_named = as_name.is_some() && is_words;
            let rank = (as_name != Some(0), !is_named, std::cmp::Reverse(different), as_name, at);
            (is_words || as_name.is_some()).then_some(rank)
        };
        self.likeliest(rank).first().copied()
    }

    /// Whether the cells of a column are amounts such as `12/30`, and not fractions.
    pub fn holds_pools(&self, column: usize) -> bool {
        let pools = || self.values(column).filter_map(|cell| cells::pool(cell, self.convention));
        ["hp", "mp"].contains(&&*self.columns[column].meaning)
            || pools().any(|[left, full]| left == full)
    }

    /// What was left out, and how a number was read that could mean two things.
    pub fn notes(&self) -> Vec<String> {
        let is_left_out =
            |&at: &usize| self.columns[at].meaning.is_empty() && self.values(at).next().is_some();
        let columns =
            (0..self.columns.len()).filter(is_left_out).map(|at| self.columns[at].in_words());
        let rows = self.rows.iter().filter(|row| row.is_aside && !row.is_ticked);
        let rows = rows.map(|row| {
            format!("row {} ({})", row.number, quote(row.filled().next().unwrap_or_default()))
        });
        let left_out: Vec<String> = columns.chain(rows).collect();
        let mut notes = Vec::from_iter(
            (!left_out.is_empty()).then(|| format!("Left out: {}.", some_of(&left_out, 8, ", "))),
        );
        let is_read = |at: &usize| !self.is_typed && !self.columns[*at].meaning.is_empty();
        let mut read = self
            .ticked()
            .flat_map(|row| (0..self.columns.len()).filter(is_read).map(|at| row.text(at)));
        notes.extend(read.find(|cell| cells::is_ambiguous(cell)).map(|cell| {
            let value = plain(cells::number(cell, self.convention).unwrap_or_default());
            format!("{} is read as {value}, and others like it likewise.", quote(cell))
        }));
        notes
    }
}
