//! One battle, blow by blow.

use serde::{Deserialize, Serialize};

use crate::Side;
use crate::number::grouped;
use crate::summary::Film;

/// One battle of a run, played again from its random stream.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// Its number in the run, from 1.
    pub battle: u64,
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The round in which it ended.
    pub rounds: u32,
    /// A very long battle's middle is left out.
    pub log: Vec<LogLine>,
    #[serde(skip)]
    #[doc(hidden)]
    pub film: Film,
}

/// What came of one action, or of one moment between actions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LogLine {
    /// From 1.
    pub round: u32,
    /// For people. Its wording may change.
    pub text: String,
}

/// As a worker sends it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recording {
    /// From 0.
    pub battle: u64,
    pub winner: Option<Side>,
    pub rounds: u32,
    pub film: Film,
}

impl Replay {
    pub(super) fn new(Recording { battle, winner, rounds, film }: Recording) -> Replay {
        let log = film
            .frames
            .iter()
            .skip(1)
            .map(|frame| LogLine { round: frame.round, text: frame.text.clone() })
            .collect();
        Replay { battle: battle + 1, winner, rounds, log, film }
    }

    #[doc(hidden)]
    pub fn to_terminal(&self) -> String {
        let mut text = format!("Battle {}\n", grouped(self.battle as f64));
        for round in self.log.chunk_by(|one, next| one.round == next.round) {
            text += &format!("\nRound {}\n", grouped(round[0].round.into()));
            round.iter().for_each(|line| text += &format!("  {}\n", line.text));
        }
        text
    }
}
