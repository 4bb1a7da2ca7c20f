//! A report as people see it. A subject words its figures once, as a [`Summary`] and [`Chart`]s,
//! and the page, the terminal and the clipboard only lay them out.

mod cell;
mod chart;
mod course;
mod csv;
mod exhibit;
mod film;
mod markdown;
mod snippets;
mod text;

pub use cell::Cell;
pub use chart::{Axis, Chart, Layer, Map, Point};
pub(crate) use course::{Course, OVER_TIME, in_words};
pub(crate) use csv::{safe_cell, spreadsheet};
pub use exhibit::{Exhibit, Strips};
pub(crate) use film::MOST_SENTENCES;
pub use film::{Actor, Film, Frame, Pose};
pub use snippets::{PICTURE_WIDTH, file_stem};

use serde::{Deserialize, Serialize};

use crate::wire::Word;
use crate::{Method, Side};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub title: String,
    /// `None` until something is known.
    pub headline: Option<Headline>,
    pub inputs: Vec<Input>,
    /// The same, one value at a time, for a spreadsheet.
    pub settings: Vec<Setting>,
    pub columns: Vec<Label>,
    pub rows: Vec<Row>,
    pub tables: Vec<Table>,
    /// Sentences that the figures need beside them.
    pub notes: Vec<String>,
    /// How the simulated figures were made, and how to get them again.
    pub source: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Headline {
    pub text: String,
    pub method: Method,
    /// The parts of a bar, which sum to one.
    pub bar: Vec<(Ink, f64)>,
}

/// A colour by its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ink {
    Side(Side),
    /// One of a few colours near a side's, from 0 for its own.
    Tint(Side, usize),
    Neutral,
    Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub text: String,
    pub ink: Ink,
}

impl Label {
    pub(crate) fn new(text: impl Into<String>, ink: Ink) -> Label {
        Label { text: text.into(), ink }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub label: Label,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// Empty if it belongs to no side.
    pub owner: String,
    #[serde(deserialize_with = "crate::wire::word")]
    pub label: Word,
    pub value: String,
}

impl Setting {
    /// Those that belong to no side, and then the version.
    pub(crate) fn all(settings: impl IntoIterator<Item = (Word, String)>) -> Vec<Setting> {
        let settings = settings.into_iter().chain([("Oddsmith version", crate::VERSION.into())]);
        settings.map(|(label, value)| Setting { owner: String::new(), label, value }).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    pub method: Method,
    /// One for each column, or a single one that belongs to all.
    pub cells: Vec<Cell>,
}

/// Figures with a row for each of the user's things, such as units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    pub method: Method,
    pub heads: Vec<String>,
    pub rows: Vec<(Label, Vec<Cell>)>,
    /// Whether it matters enough for a chat message.
    pub is_key: bool,
}

/// A user's text with nothing in it that could drive a terminal, break a line or reorder its
/// neighbours.
pub fn one_line(text: &str) -> String {
    let tame = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        c if c.is_control() => Some('\u{fffd}'),
        c => Some(c),
    };
    text.chars().filter_map(tame).collect::<String>().trim().to_owned()
}

/// For [`Summary::source`].
pub(crate) fn source(battles: u64, seed: u64) -> String {
    let battles = crate::number::counted(battles as f64, "battle");
    format!("Simulated over {battles} with seed {seed}. Margins are 95% intervals.")
}
