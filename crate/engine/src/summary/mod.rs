//! A report as people see it. Each kind of report words its figures once, as a [`Summary`] and [`Chart`]s. The page,
//! the terminal and the clipboard only lay them out.

mod by_round;
mod cell;
mod chart;
mod csv;
pub mod markdown;
mod picture;
mod replay_frames;
mod strips;
mod table;
mod text;

pub(crate) use by_round::{ByRound, OVER_TIME, in_words};
pub use cell::Cell;
pub use chart::{Axis, Chart, Layer, Map, Point};
pub use csv::{safe_cell, spreadsheet};
pub use picture::file_stem;
pub(crate) use replay_frames::MOST_SENTENCES;
pub use replay_frames::{Actor, Frame, Pose, ReplayFrames};
pub use strips::Strips;
pub use table::{Row, Table};

use oddsmith_base::{Method, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub title: String,
    /// `None` until something is known.
    pub headline: Option<Headline>,
    /// Sentences on what sets the losses apart from the wins, to show under the headline.
    pub why: Vec<String>,
    pub inputs: Vec<Input>,
    /// The inputs as single values, for a spreadsheet.
    pub settings: Vec<Setting>,
    /// The main figures, with a column for each side or model. It may have no rows.
    pub figures: Table,
    pub tables: Vec<Table>,
    /// Sentences to show beside the figures.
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

/// A colour, named by its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ink {
    Side(Side),
    /// One of a few colours near a side's. Tint 0 is the side's own colour.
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
    pub fn new(text: impl Into<String>, ink: Ink) -> Label {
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
    pub label: String,
    pub value: String,
}

impl Setting {
    /// Makes settings that belong to no side, and appends the version.
    pub(crate) fn all(settings: impl IntoIterator<Item = (&'static str, String)>) -> Vec<Setting> {
        let settings = settings.into_iter().chain([("Oddsmith version", crate::VERSION.into())]);
        settings
            .map(|(label, value)| Setting { owner: String::new(), label: label.into(), value })
            .collect()
    }
}

/// For [`Summary::source`].
pub(crate) fn source(battles: u64, seed: u64) -> String {
    let battles = oddsmith_base::number::counted(battles as f64, "battle");
    format!("Simulated over {battles} with seed {seed}. Margins are 95% intervals.")
}

/// A view of a report with the methods that put it in words. Having them here keeps them out of the `oddsmith` crate's
/// API.
pub struct Wording<'a, R>(pub &'a R);

impl<R> std::ops::Deref for Wording<'_, R> {
    type Target = R;

    fn deref(&self) -> &R {
        self.0
    }
}

pub trait InWords: Sized {
    fn words(&self) -> Wording<'_, Self> {
        Wording(self)
    }
}
