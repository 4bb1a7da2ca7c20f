//! How many battles to simulate, and from which seed.

use oddsmith_base::stats::battles_for;
use serde::{Deserialize, Serialize};

/// The work, in seconds, of the short run that a long one opens on.
const SHORT_RUN: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSize {
    pub runs: u64,
    /// The margin to go on to, in place of `runs`.
    pub until: Option<f64>,
    /// `None` for a fresh one.
    pub seed: Option<u64>,
}

impl RunSize {
    /// Whether a run of that size and seed is one that `self` asks for, so that it need not be run again.
    pub fn is_met_by(self, run: RunSize) -> bool {
        self.until == run.until
            && (self.until.is_some() || self.runs == run.runs)
            && self.seed.is_none_or(|seed| run.seed == Some(seed))
    }

    /// The first battles of this run, whose whole takes `effort` seconds: a round number, and at most `usual`.
    pub fn shortened(self, effort: f64, usual: u64) -> RunSize {
        let whole = self.until.map_or(self.runs, battles_for);
        let runs = ((whole as f64 * SHORT_RUN / effort) as u64).clamp(1, usual);
        RunSize { runs: runs - runs % 10_u64.pow(runs.ilog10()), until: None, ..self }
    }
}
