//! A duel as it is asked for, before it is checked.

use oddsmith_base::run::default_runs;
use oddsmith_base::{Problems, Side};
use oddsmith_duel::matchup::Matchup;
use oddsmith_duel::{Fighter, Rules};
use serde::{Deserialize, Serialize};

use super::{DuelJob, PRESETS, Report};
use crate::job::run_here;

/// A duel to work out. The default is Warrior against Guardian.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The first fighter.
    pub a: Fighter,
    /// The second fighter.
    pub b: Fighter,
    /// The rules of the fight.
    #[serde(default)]
    pub rules: Rules,
    /// The battles to simulate, from 1 to 10^10. 100,000 by default.
    #[serde(default = "default_runs")]
    pub runs: u64,
    /// Overrides `runs`: simulate until every share's 95% margin is at most this. 0.001 is ±0.1%.
    #[serde(default)]
    pub until: Option<f64>,
    /// Decides every roll of the simulation. Below 2^53, so that JSON keeps it whole.
    #[serde(default)]
    pub seed: u64,
}

impl Request {
    /// A duel under the default rules, with 100,000 battles from seed 0.
    pub fn new(a: Fighter, b: Fighter) -> Request {
        Request { a, b, rules: Rules::default(), runs: default_runs(), until: None, seed: 0 }
    }

    /// Works the duel out on this thread.
    pub fn run(&self) -> Result<Report, Problems> {
        run_here(DuelJob::new(self.clone())?)
    }

    /// The numbers that decide the duel, or else every value that is out of range.
    pub(super) fn matchup(&self) -> Result<Matchup, Problems> {
        super::field::check(self).map(|()| Matchup::new(&self.a, &self.b, &self.rules))
    }

    pub(crate) fn fighter(&self, side: Side) -> &Fighter {
        side.pick(&self.a, &self.b)
    }

    pub(crate) fn fighter_mut(&mut self, side: Side) -> &mut Fighter {
        side.pick(&mut self.a, &mut self.b)
    }
}

impl Default for Request {
    fn default() -> Request {
        PRESETS[0].request()
    }
}
