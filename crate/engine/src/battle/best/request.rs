//! A question about the best way to play, before it is checked.

use oddsmith_base::number::Range;
use oddsmith_base::{Problem, Problems, Side, run};
use serde::{Deserialize, Serialize};

use super::{BestJob, Report};
use crate::job::run_here;

pub const EFFORTS: Range = Range::Within(0.01, 100.0);

/// A scenario in which one side is to play as well as it can. It is about the journey, if it has one and picks no fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The text of a scenario file, in TOML or JSON.
    pub scenario: String,
    /// Changes to it, each as `path=value`.
    #[serde(default)]
    pub set: Vec<String>,
    /// The side whose play is varied. The other keeps its tactics. Side A by default.
    #[serde(default = "usual_side")]
    pub side: Side,
    /// Whether a small fight is solved exactly, as it is by default. Otherwise it is searched as a large one is.
    #[serde(default = "usually_exact")]
    pub exact: bool,
    /// Scales the work of the searches, from 0.01 to 100. At the default of 0.5 it is up to about a minute of one core.
    #[serde(default = "usual_effort")]
    pub effort: f64,
    /// Decides every roll. Below 2^53.
    #[serde(default)]
    pub seed: u64,
}

fn usual_side() -> Side {
    Side::A
}

fn usually_exact() -> bool {
    true
}

fn usual_effort() -> f64 {
    0.5
}

impl Request {
    /// Asks about side A, with the usual effort and from seed 0.
    pub fn new(scenario: impl Into<String>) -> Request {
        let (side, exact, effort) = (usual_side(), usually_exact(), usual_effort());
        Request { scenario: scenario.into(), set: Vec::new(), side, exact, effort, seed: 0 }
    }

    /// Does all the work on this thread. A battle that overruns a limit, such as that on hits, is an error.
    pub fn run(&self) -> Result<Report, Problems> {
        run_here(BestJob::new(self.clone())?)
    }

    /// The problems that show without the scenario.
    pub(super) fn problems(&self) -> Vec<Problem> {
        run::out_of_range(&[
            ("effort", EFFORTS, Some(self.effort)),
            ("seed", run::SEEDS, Some(self.seed as f64)),
        ])
    }
}
