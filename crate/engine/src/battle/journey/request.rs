//! A journey as it is asked for, before it is checked.

use oddsmith_base::{Problem, Problems, run};
use serde::{Deserialize, Serialize};
use toml_edit::InlineTable;

use super::route::NO_JOURNEY;
use super::{JourneyJob, Report};
use crate::battle::check::is_about_journey;
use crate::battle::file::{Document, Path};
use crate::battle::{self, Pick};
use crate::job::run_here;

/// A scenario whose journey is to be simulated.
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
    /// The journeys to simulate, from 1 to 10^10. 100,000 by default.
    #[serde(default = "run::default_runs")]
    pub runs: u64,
    /// In place of `runs`: go on until the 95% intervals of the journey's outcomes are within this.
    #[serde(default)]
    pub until: Option<f64>,
    /// Decides every roll of the simulation. Below 2^53, so that JSON keeps it whole.
    #[serde(default)]
    pub seed: u64,
    /// A journey to tell blow by blow. Its length is counted in rounds, and a win is a journey that gets through.
    #[serde(default)]
    pub replay: Option<Pick>,
}

impl Request {
    /// Creates a request for 100,000 journeys from seed 0, without the variants.
    pub fn new(scenario: impl Into<String>) -> Request {
        battle::Request::new(scenario).into()
    }

    /// Simulates the journey on this thread. A battle that overruns a limit, such as that on hits, is an error.
    pub fn run(&self) -> Result<Report, Problems> {
        run_here(JourneyJob::new(self.clone())?)
    }
}

impl From<battle::Request> for Request {
    fn from(request: battle::Request) -> Request {
        let battle::Request { scenario, set, variants, runs, until, seed, replay } = request;
        Request { scenario, set, variants, runs, until, seed, replay }
    }
}

impl From<Request> for battle::Request {
    fn from(request: Request) -> battle::Request {
        let Request { scenario, set, variants, runs, until, seed, replay } = request;
        battle::Request { scenario, set, variants, runs, until, seed, replay }
    }
}

/// A scenario's text, changed where needed so that it is about its journey, or else about one fight.
pub fn about(text: &str, is_of_journey: bool) -> Result<String, Problem> {
    let (mut document, fight) = (Document::read(text)?, Path::of(&["fight"]));
    if is_about_journey(&document) == is_of_journey {
        return Ok(text.into());
    } else if !is_of_journey {
        document
            .set(&fight, InlineTable::new().into())
            .map_err(|why| Problem::new("fight", why))?;
    } else if !document.remove(&fight) || !is_about_journey(&document) {
        return Err(Problem::new("journey", NO_JOURNEY));
    }
    Ok(document.to_string())
}
