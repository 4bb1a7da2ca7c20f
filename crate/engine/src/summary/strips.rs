//! Samples of hits and misses, to show how a model of luck feels.

use super::Label;

/// Runs of two outcomes, each written as 0s and 1s.
#[derive(Clone, Debug, PartialEq)]
pub struct Strips {
    /// What 0 and 1 mean.
    pub marks: [String; 2],
    /// Whether the 1s are highlighted, rather than the 0s.
    pub marks_the_ones: bool,
    pub rows: Vec<(Label, Vec<String>)>,
}

impl Strips {
    pub fn to_terminal(&self) -> String {
        let width = self.rows.iter().map(|row| row.0.text.chars().count()).max().unwrap_or(0);
        let (marked, plain) = if self.marks_the_ones { ('1', '0') } else { ('0', '1') };
        let mut text =
            format!("A sample, with x for a {}\n", self.marks[usize::from(self.marks_the_ones)]);
        for (label, runs) in &self.rows {
            let run: String = runs.iter().take(1).flat_map(|run| run.chars().take(100)).collect();
            text += &format!(
                "{:width$}   {}\n",
                label.text,
                run.replace(marked, "x").replace(plain, "·")
            );
        }
        text
    }
}
