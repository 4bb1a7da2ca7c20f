//! Tables on their way in, while the user corrects what the columns mean and ticks rows.

use std::collections::BTreeMap;
use std::sync::Arc;

use oddsmith_base::number::{Convention, grouped};

use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Problems};

use super::{Book, Grid, Mistakes, Table, cells, column_letter, header_among};

/// What a column can be.
#[derive(Clone, Debug, PartialEq)]
pub struct Meaning {
    pub id: String,
    pub label: String,
}

impl Meaning {
    pub fn new(id: &str, label: &str) -> Meaning {
        Meaning { id: id.into(), label: label.into() }
    }
}

/// What one subject knows about its tables.
pub trait Reader: Send + Sync {
    /// Whether a cell is a heading that it understands.
    fn knows(&self, cell: &str) -> bool;
    /// Gives a meaning to the [free](Table::free) columns that it understands.
    fn guess(&self, tables: &mut [Table]);
    /// What a column could be, besides left out.
    fn meanings(&self, table: &Table, column: usize) -> Vec<Meaning>;
    fn most_rows(&self, table: &Table) -> usize;

    fn tables(&self, Grid { mut rows, is_typed, .. }: Grid) -> Vec<Table> {
        let header = header_among(&rows, &|cell| self.knows(cell));
        let header = header.and_then(|at| rows.drain(..=at).next_back());
        vec![Table::new(header, rows, is_typed)]
    }

    /// Whether its tables may be on several sheets of a workbook.
    fn reads_every_sheet(&self) -> bool {
        false
    }

    /// Whether a column must give up the meaning `other` when the user chooses `chosen` for another.
    fn excludes(&self, chosen: &str, other: &str) -> bool {
        chosen == other
    }

    /// The meaning for a word that is none of [`meanings`](Self::meanings), if the user may make one up.
    fn further_meaning(&self, _: &Table, _word: &str) -> Option<String> {
        None
    }

    /// Two meanings that change places when the table is turned.
    fn opposites(&self) -> Option<[&'static str; 2]> {
        None
    }

    /// What the user should know about how it reads this table.
    fn notes(&self, _: &Table) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone)]
pub struct Import {
    pub(super) reader: Arc<dyn Reader>,
    book: Arc<Book>,
    /// The user's, for a number such as `1,200` that nothing else settles.
    convention: Convention,
    /// `None` for every sheet that has a table.
    sheet: Option<usize>,
    tables: Result<Vec<Table>, String>,
    /// The tables of the sheets that were chosen before, with their corrections.
    earlier: BTreeMap<Option<usize>, Vec<Table>>,
}

impl Import {
    pub fn of_file(
        reader: Arc<dyn Reader>,
        bytes: &[u8],
        convention: Convention,
    ) -> Result<Import, String> {
        let book = Book::of_file(bytes, &|cell| reader.knows(cell))?;
        Ok(Import::new(reader, book, convention))
    }

    pub fn of_text(
        reader: Arc<dyn Reader>,
        text: &str,
        convention: Convention,
    ) -> Result<Import, String> {
        let book = Book::of_text(text, &|cell| reader.knows(cell))?;
        Ok(Import::new(reader, book, convention))
    }

    /// The tables in `text`, as they are read without any correction.
    pub fn tables_in(
        reader: impl Reader + 'static,
        text: &str,
        convention: Convention,
    ) -> Result<Vec<Table>, Problems> {
        let import = Import::of_text(Arc::new(reader), text, convention);
        Ok(import.map_err(|why| Problem::new("", why))?.checked()?.to_vec())
    }

    /// The same, for a reader that finds one table.
    pub fn table_in(
        reader: impl Reader + 'static,
        text: &str,
        convention: Convention,
    ) -> Result<Table, Problems> {
        Ok(Import::tables_in(reader, text, convention)?.pop().unwrap_or_default())
    }

    fn new(reader: Arc<dyn Reader>, book: Book, convention: Convention) -> Import {
        let mut import = Import {
            reader,
            book: book.into(),
            convention,
            sheet: None,
            tables: Ok(Vec::new()),
            earlier: BTreeMap::new(),
        };
        let likeliest = (0..import.book.0.len()).rev().max_by_key(|&at| import.known_headings(at));
        import.choose_sheet(likeliest.filter(|_| !import.offers_every_sheet()));
        import
    }

    fn known_headings(&self, sheet: usize) -> usize {
        let knows = |cell: &str| self.reader.knows(cell);
        let Ok(Grid { rows, .. }) = &self.book.0[sheet].1 else { return 0 };
        header_among(rows, &knows).map_or(0, |at| rows[at].filled().filter(|it| knows(it)).count())
    }

    pub fn sheet_names(&self) -> Vec<String> {
        self.book.0.iter().map(|sheet| one_line(&sheet.0)).collect()
    }

    pub fn offers_every_sheet(&self) -> bool {
        self.reader.reads_every_sheet() && self.book.0.len() > 1
    }

    pub fn sheet(&self) -> Option<usize> {
        self.sheet
    }

    /// Goes to this sheet, or to every sheet.
    pub fn choose_sheet(&mut self, sheet: Option<usize>) {
        let left = std::mem::replace(&mut self.tables, Ok(Vec::new())).ok();
        self.earlier.extend(left.filter(|it| !it.is_empty()).map(|it| (self.sheet, it)));
        self.sheet = sheet;
        if let Some(tables) = self.earlier.remove(&sheet) {
            self.tables = Ok(tables);
            return self.guess();
        }
        let is_read =
            |&at: &usize| sheet.map_or_else(|| self.known_headings(at) > 0, |it| it == at);
        let tables = (0..self.book.0.len()).filter(is_read).map(|at| self.tables_of(at));
        self.tables = tables.collect::<Result<Vec<_>, _>>().map(|tables| tables.concat());
        self.guess();
        for table in self.tables.iter_mut().flatten() {
            // Of too many rows none is ticked, since the user will take only some.
            let fits = table.rows.iter().filter(|row| !row.is_aside).count()
                <= self.reader.most_rows(table);
            table.rows.iter_mut().for_each(|row| row.is_ticked = fits && !row.is_aside);
        }
    }

    /// Guesses again for a subject that has changed, around the user's choices.
    pub fn set_reader(&mut self, reader: Arc<dyn Reader>) {
        self.reader = reader;
        self.guess();
    }

    /// Takes over the corrections and the ticks of an import whose text the user has gone on to edit.
    pub fn keep_choices_of(&mut self, before: &Import) {
        for (table, before) in self.tables.iter_mut().flatten().zip(before.tables()) {
            table.keep_choices_of(before);
        }
        self.guess();
    }

    fn tables_of(&self, sheet: usize) -> Result<Vec<Table>, String> {
        let (name, grid) = &self.book.0[sheet];
        let grid = grid.as_ref()?;
        let shown =
            grid.rows.iter().flat_map(|row| &row.cells).find_map(|cell| cells::decimal_mark(cell));
        let convention = match grid.is_typed {
            true => Convention::Point,
            false => shown.or(grid.convention).unwrap_or(self.convention),
        };
        let sheet = if self.book.0.len() > 1 { one_line(name) } else { String::new() };
        let tables =
            self.reader.tables(grid.clone()).into_iter().filter(|it| !it.columns.is_empty());
        Ok(tables.map(|table| Table { sheet: sheet.clone(), convention, ..table }).collect())
    }

    fn guess(&mut self) {
        let Ok(tables) = &mut self.tables else { return };
        let columns = tables.iter_mut().flat_map(|table| &mut table.columns);
        columns.filter(|column| !column.is_chosen).for_each(|column| column.meaning.clear());
        self.reader.guess(tables);
    }

    pub fn tables(&self) -> &[Table] {
        self.tables.as_deref().unwrap_or_default()
    }

    /// What a column could be. The first is to be left out.
    pub fn meanings(&self, table: &Table, column: usize) -> Vec<Meaning> {
        [vec![Meaning::new("", "Leave out")], self.reader.meanings(table, column)].concat()
    }

    /// The other columns are guessed again, around the user's choices.
    pub fn set_meaning(&mut self, table: usize, column: usize, meaning: &str) {
        let Some(table) = self.tables.iter_mut().flatten().nth(table) else { return };
        for (at, it) in table.columns.iter_mut().enumerate() {
            if at == column {
                (it.meaning, it.is_chosen) = (meaning.into(), true);
            } else if !meaning.is_empty() && self.reader.excludes(meaning, &it.meaning) {
                it.is_chosen = false;
            }
        }
        self.guess();
    }

    pub fn can_turn(&self) -> bool {
        self.reader.opposites().is_some()
    }

    pub fn turn(&mut self) {
        let Some(opposites) = self.reader.opposites() else { return };
        for column in self.tables.iter_mut().flatten().flat_map(|table| &mut table.columns) {
            if let Some(at) = opposites.iter().position(|&it| it == column.meaning) {
                (column.meaning, column.is_chosen) = (opposites[1 - at].into(), true);
            }
        }
    }

    /// `rows` are indices into the table's rows.
    pub fn tick(&mut self, table: usize, rows: &[usize], is_ticked: bool) {
        let Some(table) = self.tables.iter_mut().flatten().nth(table) else { return };
        for &at in rows {
            table.rows.get_mut(at).into_iter().for_each(|row| row.is_ticked = is_ticked);
        }
    }

    pub fn notes(&self, table: &Table) -> Vec<String> {
        [self.reader.notes(table), table.notes()].concat()
    }

    /// The tables, unless their shape or their number of rows keeps them from being loaded.
    pub fn checked(&self) -> Result<&[Table], Problems> {
        let tables = self.tables.as_ref().map_err(|why| Problem::new("", why))?;
        let mut mistakes = Mistakes::default();
        if tables.iter().all(|table| table.columns.len() < 2) {
            let why = "No table was found. Put its headings in one row, with commas, semicolons or tabs between the cells.";
            return Err(Problem::new("", why).into());
        }
        for table in tables {
            let (most, ticked) = (self.reader.most_rows(table), table.ticked().count());
            let offered = if ticked == 0 {
                table.rows.iter().filter(|it| !it.is_aside).count()
            } else {
                ticked
            };
            if offered > most {
                let [offered, most] = [offered, most].map(|count| grouped(count as f64));
                mistakes.whole(
                    table,
                    format!(
                        "There are {offered} rows, and at most {most} can be loaded. Choose which."
                    ),
                );
            }
            for row in table.ticked() {
                if let Some(extra) =
                    (table.columns.len()..row.cells.len()).find(|&at| !row.text(at).is_empty())
                {
                    let why = format!(
                        "It has a cell in column {}, which has no heading. Put a cell that holds a delimiter in quotes.",
                        column_letter(extra)
                    );
                    mistakes.at(table, row.number, usize::MAX, why);
                }
            }
        }
        mistakes.check()?;
        match tables.iter().all(|table| table.ticked().next().is_none()) {
            true if tables.iter().all(|it| it.rows.is_empty()) => {
                Err(Problem::new("", "The table has a header and no rows.").into())
            }
            true => Err(Problem::new("", "No row is chosen.").into()),
            false => Ok(tables),
        }
    }
}
