//! A party battle as it is asked for, before it is checked.

use oddsmith_base::{Problems, run};
use serde::{Deserialize, Serialize};

use super::{BattleJob, Pick, Report};
use crate::job::run_here;

/// A scenario to simulate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The text of a scenario file, in TOML or JSON.
    pub scenario: String,
    /// Changes to it, each as `path=value`. The value is TOML or JSON, or else a string.
    #[serde(default)]
    pub set: Vec<String>,
    /// Whether to run the scenario's variants beside it.
    #[serde(default)]
    pub variants: bool,
    /// The battles to simulate, from 1 to 10^10. 100,000 by default.
    #[serde(default = "run::default_runs")]
    pub runs: u64,
    /// In place of `runs`: go on until the 95% intervals of the wins, draws and flights are within this.
    #[serde(default)]
    pub until: Option<f64>,
    /// Decides every roll of the simulation. Below 2^53, so that JSON keeps it whole.
    #[serde(default)]
    pub seed: u64,
    /// A battle to tell blow by blow.
    #[serde(default)]
    pub replay: Option<Pick>,
}

impl Request {
    /// Creates a request for 100,000 battles from seed 0, without the variants.
    pub fn new(scenario: impl Into<String>) -> Request {
        let (scenario, runs) = (scenario.into(), run::default_runs());
        Request {
            scenario,
            set: Vec::new(),
            variants: false,
            runs,
            until: None,
            seed: 0,
            replay: None,
        }
    }

    /// Simulates the scenario on this thread. A battle that overruns a limit, such as that on hits, is an error.
    pub fn run(&self) -> Result<Report, Problems> {
        run_here(BattleJob::new(self.clone())?)
    }
}
