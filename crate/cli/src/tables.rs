//! Reads a table's file with the user's corrections, and prints how it was read.

use std::sync::Arc;

use oddsmith_base::Problems;
use oddsmith_base::number::Convention;
use oddsmith_base::problem::{quote, unknown};
use oddsmith_base::text::one_line;
use oddsmith_engine::sheet::{Import, Reader, Table};

use crate::Refusal;
use crate::output::remark;

#[derive(clap::Args, Clone, Default, PartialEq)]
pub struct Corrections {
    /// What a column means, as "Lv50 Atk=attack", or none to leave it out. Its letter does for its heading. Can be given many times
    #[arg(long, value_name = "HEADING=MEANING", help_heading = "Tables")]
    column: Vec<String>,
    /// The sheet of a workbook, by its name or its number [default: the one with the most known headings]
    #[arg(long, value_name = "SHEET", help_heading = "Tables")]
    sheet: Option<String>,
    /// Take only these rows, by their numbers or names, as 2-13,20,Mewtwo
    #[arg(long, value_name = "ROWS", help_heading = "Tables")]
    rows: Option<String>,
}

/// The corrections, while they are applied to one file after another.
pub struct Tables<'a> {
    corrections: &'a Corrections,
    /// For each `--column` that no file has had yet, the message for that.
    unused: Vec<Option<String>>,
    pub turns: bool,
}

impl Corrections {
    pub fn tables(&self) -> Tables<'_> {
        Tables {
            corrections: self,
            unused: vec![Some(String::new()); self.column.len()],
            turns: false,
        }
    }
}

impl Tables<'_> {
    fn correct(&mut self, import: &mut Import) -> Result<(), String> {
        let Corrections { column, sheet, rows } = self.corrections;
        sheet
            .iter()
            .try_for_each(|name| import.choose_sheet_named(name))
            .map_err(|why| format!("--sheet: {why}"))?;
        for (pair, unused) in column.iter().zip(&mut self.unused) {
            let (heading, meaning) = pair.rsplit_once('=').ok_or(format!(
                "--column: {} has no meaning. Write HEADING=MEANING.",
                quote(pair)
            ))?;
            let is_found = import
                .set_meaning_named(heading, meaning)
                .map_err(|why| format!("--column: {why}"))?;
            *unused = (!is_found && unused.is_some())
                .then(|| unknown("column", heading, &import.headings()));
        }
        if self.turns {
            import.turn();
        }
        rows.iter()
            .try_for_each(|rows| import.tick_only(rows))
            .map_err(|why| format!("--rows: {why}"))
    }

    /// `is_last` says that no further file will be read, which could have a column that this one lacks.
    pub fn read<T>(
        &mut self,
        reader: impl Reader + 'static,
        (name, bytes, is_last): (&str, &[u8], bool),
        load: impl FnOnce(&[Table]) -> Result<T, Problems>,
    ) -> Result<T, Refusal> {
        let line = |text: String| format!("{}: {text}", one_line(name));
        let mut import = Import::of_file(Arc::new(reader), bytes, Convention::Point)
            .map_err(|why| vec![line(why)])?;
        self.correct(&mut import).map_err(|why| vec![line(why)])?;
        if let Some(why) = self.unused.iter().flatten().next().filter(|_| is_last) {
            return Err(vec![line(format!("--column: {why}"))]);
        }
        import.in_words().into_iter().for_each(|words| remark(&line(words)));
        import.checked().and_then(load).map_err(|problems| {
            let mut lines: Refusal = problems.iter().map(|it| line(it.to_string())).collect();
            if lines.iter().any(|it| it.to_lowercase().contains("choose")) {
                lines.push("Choose rows with --rows, and a column's meaning with --column HEADING=MEANING.".into());
            }
            lines
        })
    }

    /// For where the command has been given no table.
    pub fn refuse_corrections(&self) -> Result<(), Refusal> {
        match *self.corrections == Corrections::default() && !self.turns {
            true => Ok(()),
            false => Err(vec![
                "--column, --sheet, --rows and --turn are for a table, and none is given.".into(),
            ]),
        }
    }
}
