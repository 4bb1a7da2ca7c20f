//! The user's corrections as words, and how a table is read in words, for the command line.

use oddsmith_base::problem::{quote, unknown};
use oddsmith_base::text::one_line;

use super::{Column, Import, Meaning, Row, Table, headings};

const LEFT_OUT: [&str; 5] = ["", "none", "skip", "ignore", "leave_out"];

impl Import {
    /// By its name, or by its number from 1.
    pub fn choose_sheet_named(&mut self, name: &str) -> Result<(), String> {
        let names = self.sheet_names();
        let numbered =
            || name.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
        match names
            .iter()
            .position(|it| it.to_lowercase() == name.trim().to_lowercase())
            .or_else(numbered)
        {
            Some(at) => self.choose_sheet(Some(at)),
            None if names == [""] => return Err("This file has no sheets.".into()),
            None => {
                return Err(unknown(
                    "sheet",
                    name,
                    &names.iter().map(String::as_str).collect::<Vec<_>>(),
                ));
            }
        }
        Ok(())
    }

    /// Sets the meaning of the columns that have this heading, or else this letter. Returns whether there is one.
    pub fn set_meaning_named(&mut self, heading: &str, word: &str) -> Result<bool, String> {
        let (heading, mut is_found) = (heading.trim().to_lowercase(), false);
        let is_a_heading = self.headings().iter().any(|it| it.to_lowercase() == heading);
        for at in 0..self.tables().len() {
            let table = &self.tables()[at];
            let names =
                table.columns.iter().map(|it| if is_a_heading { &it.heading } else { &it.letter });
            let Some(column) = names.map(|it| it.to_lowercase()).position(|it| it == heading)
            else {
                continue;
            };
            let meaning = self.meaning_named(table, column, word)?;
            self.set_meaning(at, column, &meaning);
            is_found = true;
        }
        Ok(is_found)
    }

    pub fn headings(&self) -> Vec<&str> {
        let columns = self.tables().iter().flat_map(|table| &table.columns);
        columns.map(|column| column.heading.as_str()).filter(|it| !it.is_empty()).collect()
    }

    fn meaning_named(&self, table: &Table, column: usize, word: &str) -> Result<String, String> {
        let (key, all) = (headings::key(word), self.meanings(table, column));
        let by =
            |name: fn(&Meaning) -> &String| all.iter().find(|it| headings::key(name(it)) == key);
        let known = by(|it| &it.id).or_else(|| by(|it| &it.label)).map(|it| it.id.clone());
        let found = known.or_else(|| LEFT_OUT.contains(&&*key).then(String::new));
        found.or_else(|| self.reader.further_meaning(table, word)).ok_or_else(|| {
            let ids: Vec<&str> = all.iter().skip(1).map(|it| &*it.id).chain(["none"]).collect();
            unknown("meaning", word, &ids)
        })
    }

    /// Ticks only these rows: numbers, ranges such as `2-13`, and names, with commas between them.
    pub fn tick_only(&mut self, list: &str) -> Result<(), String> {
        let mut wanted = vec![Vec::new(); self.tables().len()];
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let (first, last) =
                item.split_once("..").or(item.split_once(['-', '–'])).unwrap_or((item, item));
            let range = first.trim().parse::<usize>().ok().zip(last.trim().parse::<usize>().ok());
            let name = item.to_lowercase();
            let is_meant = |row: &Row| match range {
                Some((first, last)) => {
                    (first..=last).contains(&row.number) && (first == last || !row.is_aside)
                }
                None => row.filled().any(|cell| cell.to_lowercase() == name),
            };
            let before: usize = wanted.iter().map(Vec::len).sum();
            for (table, wanted) in self.tables().iter().zip(&mut wanted) {
                wanted.extend((0..table.rows.len()).filter(|&at| is_meant(&table.rows[at])));
            }
            if wanted.iter().map(Vec::len).sum::<usize>() == before {
                return Err(format!(
                    "{} is the number of no row under the header, and no cell holds it.",
                    quote(item)
                ));
            }
        }
        // Of several tables, one that the list does not touch is kept whole.
        for (at, rows) in wanted.iter().enumerate().filter(|it| !it.1.is_empty()) {
            self.tick(at, &Vec::from_iter(0..self.tables()[at].rows.len()), false);
            self.tick(at, rows, true);
        }
        Ok(())
    }

    /// For each table, a line on how its columns are read, and its notes.
    pub fn in_words(&self) -> Vec<String> {
        let lines = |table: &Table| {
            let read: Vec<_> =
                table.columns.iter().enumerate().filter(|it| !it.1.meaning.is_empty()).collect();
            let told = |alike: &[(usize, &Column)]| {
                let label = self
                    .meanings(table, alike[0].0)
                    .into_iter()
                    .find(|it| it.id == alike[0].1.meaning)?
                    .label;
                let headings: Vec<String> = alike.iter().map(|it| it.1.in_words()).collect();
                Some(format!("{} as {}", headings.join(", "), one_line(&label)))
            };
            let columns: Vec<String> = read
                .chunk_by(|one, next| one.1.meaning == next.1.meaning)
                .filter_map(told)
                .collect();
            let sheet = if table.sheet.is_empty() {
                String::new()
            } else {
                format!("the sheet {}, with ", quote(&table.sheet))
            };
            let read =
                (!columns.is_empty()).then(|| format!("Read {sheet}{}.", columns.join(", ")));
            read.into_iter().chain(self.notes(table))
        };
        self.tables().iter().flat_map(lines).collect()
    }
}
