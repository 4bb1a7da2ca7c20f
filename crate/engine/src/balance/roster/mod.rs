//! Many fighters, each against each.

mod example;
mod job;
mod report;
mod table;
mod words;

pub use example::{EXAMPLE, example_for, is_an_example};
pub use job::{RosterJob, RosterOutcome, RosterTask};
pub use report::{Power, Report, Standing};
pub use table::FighterReader;

use oddsmith_base::Problems;
use oddsmith_duel::{Fighter, Rules};
use serde::{Deserialize, Serialize};

use crate::duel::{self, Game};
use crate::job::run_here;

/// From 2 to 500 fighters, to pair in every way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Where the fighters come from.
    pub source: Source,
    /// Whether `1.200` in a table is 1,200, where neither its other numbers nor its delimiter settle that.
    #[serde(default)]
    pub decimal_comma: bool,
    /// The game that a table's fighters fight under. Without one, the classic rules apply.
    #[serde(default)]
    pub game: Option<Game>,
    /// The rules for a table's fighters. A scenario has its own.
    #[serde(default)]
    pub rules: Rules,
    /// The precision required of a simulated pairing, from 0.0005 to 0.1. By default 0.02, which is ±2 points.
    #[serde(default)]
    pub margin: Option<f64>,
    /// Decides every roll. Below 2^53.
    #[serde(default)]
    pub seed: u64,
}

/// Where a roster's fighters come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// CSV, a Markdown table, JSON records or pasted cells, with a name and the game's stats for each. They fight duels.
    Table(String),
    /// The text of a scenario. Its units fight one against one, under its rules.
    Scenario(String),
}

impl Request {
    /// A roster under the default rules, with seed 0.
    pub fn new(source: Source) -> Request {
        Request {
            source,
            decimal_comma: false,
            game: None,
            rules: Rules::default(),
            margin: None,
            seed: 0,
        }
    }

    /// A duel under this roster's game and rules.
    fn duel(&self, a: Fighter, b: Fighter) -> duel::Request {
        duel::Request {
            game: self.game.clone(),
            rules: self.rules.clone(),
            ..duel::Request::new(a, b)
        }
    }

    /// Works out every pairing on this thread.
    pub fn run(&self) -> Result<Report, Problems> {
        run_here(RosterJob::new(self.clone())?)
    }
}
