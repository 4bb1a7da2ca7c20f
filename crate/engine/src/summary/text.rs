//! A summary as plain text.

use unicode_width::UnicodeWidthStr;

use super::{Cell, Row, Summary, Table};

impl Summary {
    /// Sentences and lists that need no fixed-width font, for a chat.
    pub fn to_chat(&self) -> String {
        let rows = self.figures.rows.iter().filter(|row| !row.is_empty());
        let mut figures = vec![rows.map(|row| self.sentence(row)).collect()];
        for table in self.tables.iter().filter(|table| table.is_key) {
            let rows = table.rows.iter().map(|Row { label, cells, .. }| {
                let cells =
                    table.heads.iter().zip(cells).filter(|(_, cell)| **cell != Cell::dash());
                let cells: Vec<_> = cells
                    .map(|(head, cell)| format!("{} {}", head.text, cell.with_margin()))
                    .collect();
                format!("{}: {}", label.text, cells.join(" · "))
            });
            // Skip a one-word title, which only says what kind of thing the rows are.
            let title = table.title.contains(' ').then(|| table.title.clone());
            figures.push(title.into_iter().chain(rows).collect());
        }
        self.around(figures)
    }

    /// With the figures in aligned columns, for a terminal.
    pub fn to_terminal(&self) -> String {
        let main = self.figures.grid_with(Row::head);
        let grids = std::iter::once(main)
            .filter(|main| main.len() > 1)
            .chain(self.tables.iter().map(Table::grid));
        self.around(grids.map(|grid| aligned(&grid)).collect())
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
            cells => std::iter::zip(&self.figures.heads, cells)
                .map(|(column, cell)| format!("{} {}", column.text, cell.with_margin()))
                .collect(),
        };
        format!("{}: {}", row.head(), figures.join(" · "))
    }

    fn around(&self, figures: Vec<Vec<String>>) -> String {
        let inputs =
            self.inputs.iter().map(|input| format!("{}: {}", input.label.text, input.text));
        let closing = self.notes.iter().chain(&self.source).cloned();
        let opening = [self.opening()].into_iter().chain(self.why.iter().cloned());
        let paragraphs =
            [vec![opening.collect(), inputs.collect()], figures, vec![closing.collect()]].concat();
        let paragraphs: Vec<String> = paragraphs
            .iter()
            .filter(|lines| !lines.is_empty())
            .map(|lines| lines.join("\n"))
            .collect();
        paragraphs.join("\n\n") + "\n"
    }
}

fn aligned(grid: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| {
        grid.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 3 - cell.width())));
        padded.collect::<String>().trim_end().to_owned()
    };
    grid.iter().map(line).collect()
}
