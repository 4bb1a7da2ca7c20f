//! The words that go with a picture of a summary.

use super::{Summary, Table};

impl Summary {
    /// The first table, if its rows and columns have the same names, as a type chart's multipliers do.
    pub fn multipliers(&self) -> Option<&Table> {
        self.tables
            .first()
            .filter(|table| table.heads.iter().eq(table.rows.iter().map(|row| &row.label)))
    }

    /// For a reader who cannot see the picture.
    pub fn alt_text(&self) -> String {
        let inputs = self
            .inputs
            .iter()
            .map(|input| format!(" {}: {}.", input.label.text, input.text.replace(" · ", ", ")));
        let chart_text = self.multipliers().map(|grid| {
            let names: Vec<&str> = grid.heads.iter().map(|head| &*head.text).collect();
            format!(" {}. {}", names.join(", "), self.notes.join(" "))
        });
        format!("{}.{}", self.opening(), inputs.chain(chart_text).collect::<String>())
    }

    pub fn file_stem(&self) -> String {
        file_stem(&self.title)
    }
}

/// A file name without an extension that is valid on any system.
pub fn file_stem(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = ["oddsmith"].into_iter().chain(words).collect();
    words.join("-").to_ascii_lowercase().chars().take(60).collect()
}
