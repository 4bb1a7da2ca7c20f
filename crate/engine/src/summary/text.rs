//! A summary as plain text.

use unicode_width::UnicodeWidthStr;

use super::{Cell, Row, Summary};

impl Summary {
    /// Sentences and lists that need no fixed-width font, for a chat.
    pub fn to_chat(&self) -> String {
        let rows = self.rows.iter().filter(|row| !row.is_empty());
        self.around(rows.map(|row| self.sentence(row)).collect())
    }

    /// With the figures in aligned columns, for a terminal.
    pub fn to_terminal(&self) -> String {
        let heads = self.columns.iter().map(|column| column.text.clone());
        let mut table = vec![std::iter::once(String::new()).chain(heads).collect::<Vec<_>>()];
        for row in &self.rows {
            let cells = row.cells.iter().map(Cell::with_margin);
            table.push(std::iter::once(row.head()).chain(cells).collect());
        }
        let width = |column: usize| {
            table.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()
        };
        let line = |row: &Vec<String>| {
            let padded = row.iter().enumerate().map(|(column, cell)| {
                format!("{cell}{}", " ".repeat(width(column).unwrap_or(0) + 3 - cell.width()))
            });
            padded.collect::<String>().trim_end().to_owned()
        };
        self.around(table.iter().map(line).collect())
    }

    /// The title and the verdict in one line.
    pub fn opening(&self) -> String {
        match &self.headline {
            Some(headline) => format!("{}: {} ({})", self.title, headline.text, headline.method),
            None => self.title.clone(),
        }
    }

    fn sentence(&self, row: &Row) -> String {
        let figures: Vec<String> = match row.cells.as_slice() {
            [shared] => vec![shared.with_margin()],
            cells => std::iter::zip(&self.columns, cells)
                .map(|(column, cell)| format!("{} {}", column.text, cell.with_margin()))
                .collect(),
        };
        format!("{}: {}", row.head(), figures.join(" · "))
    }

    fn around(&self, figures: Vec<String>) -> String {
        let inputs =
            self.inputs.iter().map(|input| format!("{}: {}", input.label.text, input.text));
        let closing = self.notes.iter().chain(&self.source).cloned();
        let paragraphs = [vec![self.opening()], inputs.collect(), figures, closing.collect()];
        let paragraphs: Vec<String> = paragraphs
            .iter()
            .filter(|lines| !lines.is_empty())
            .map(|lines| lines.join("\n"))
            .collect();
        paragraphs.join("\n\n") + "\n"
    }
}

impl Row {
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.value.is_none())
    }

    pub fn head(&self) -> String {
        format!("{}, {}", self.label, self.method)
    }
}
