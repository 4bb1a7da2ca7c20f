//! A question about difficulty, before it is checked.

use oddsmith_base::number::{Convention, Range, grouped};
use oddsmith_base::problem::quote;
use oddsmith_base::{Problem, Problems, run};
use serde::{Deserialize, Serialize};

use super::{DifficultyJob, Report};
use crate::battle::check::Catalog;
use crate::job::run_here;

pub const TARGETS: Range = Range::Share(0.01, 0.999);
pub const MARGINS: Range = Range::Share(0.002, 0.1);
const LEVELS: Range = Range::Whole(0, 1_000_000);
const MOST_LEVELS: u32 = 200;
const USUAL_LEVELS: u32 = 20;

/// A scenario whose encounters are each fought at each level of the party.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The text of a scenario file, in TOML or JSON.
    pub scenario: String,
    /// Changes to it, each as `path=value`.
    #[serde(default)]
    pub set: Vec<String>,
    /// The lowest and the highest level, which may span 200. By default those that the party's lists of stats
    /// cover, or else 1 to 20, widened to hold its present level.
    #[serde(default)]
    pub levels: Option<[u32; 2]>,
    /// The share of battles to be won, from 0.01 to 0.999. 0.9 by default.
    #[serde(default = "usual_target")]
    pub target: f64,
    /// How closely each share is wanted, from 0.002 to 0.1. 0.03 by default, which is ±3 points.
    #[serde(default = "usual_margin")]
    pub margin: f64,
    /// Decides every roll. Below 2^53.
    #[serde(default)]
    pub seed: u64,
}

fn usual_target() -> f64 {
    0.9
}

fn usual_margin() -> f64 {
    0.03
}

impl Request {
    /// Asks for the first levels that win 90%, to ±3 points, from seed 0.
    pub fn new(scenario: impl Into<String>) -> Request {
        let (scenario, target, margin) = (scenario.into(), usual_target(), usual_margin());
        Request { scenario, set: Vec::new(), levels: None, target, margin, seed: 0 }
    }

    /// Works out the whole map on this thread.
    pub fn run(&self) -> Result<Report, Problems> {
        run_here(DifficultyJob::new(self.clone())?)
    }

    /// The problems that show without the scenario.
    pub(super) fn problems(&self) -> Vec<Problem> {
        let levels = self.levels.and_then(|levels| check_levels(levels).err());
        let numbers = run::out_of_range(&[
            ("target", TARGETS, Some(self.target)),
            ("margin", MARGINS, Some(self.margin)),
            ("seed", run::SEEDS, Some(self.seed as f64)),
        ]);
        levels.map(|why| Problem::new("levels", why)).into_iter().chain(numbers).collect()
    }

    /// Empty if nothing depends on the party's level.
    pub(super) fn levels_for(&self, catalog: &Catalog) -> Vec<u32> {
        let Some(covered) = &catalog.levels else { return Vec::new() };
        let [lowest, highest] = self.levels.unwrap_or_else(|| {
            let (least, most) = (covered.start().ceil() as u32, *covered.end() as u32);
            let usual = if least > USUAL_LEVELS { least + USUAL_LEVELS - 1 } else { USUAL_LEVELS };
            let usual = if most < least + MOST_LEVELS { most } else { usual };
            let highest = usual.max(catalog.party_level.ceil() as u32).min(most).max(least);
            let lowest = (catalog.party_level as u32).min(1).max(least);
            [lowest.max(highest.saturating_sub(MOST_LEVELS - 1)), highest]
        });
        (lowest..=highest).collect()
    }
}

fn check_levels([lowest, highest]: [u32; 2]) -> Result<(), String> {
    [lowest, highest].into_iter().try_for_each(|level| LEVELS.check(level.into()))?;
    match highest.checked_sub(lowest) {
        None => Err(format!("The range is reversed. Enter {highest}..{lowest}.")),
        Some(span @ MOST_LEVELS..) => Err(format!(
            "That is {} levels. A map may have {MOST_LEVELS}.",
            grouped((span + 1).into())
        )),
        Some(_) => Ok(()),
    }
}

/// Reads `1..20`, `1-20`, `1 to 20`, or one level.
pub fn read_levels(text: &str) -> Result<[u32; 2], String> {
    let lower = text.trim().to_lowercase();
    let ends = ["..=", "...", "..", "…", "to", "–", "-"].iter().find_map(|to| lower.split_once(to));
    let read = |end: &str| match end.trim() {
        "" => Err(format!("{} is no range of levels. Enter one such as 1..20.", quote(text))),
        end => LEVELS.read(end, Convention::Point).map(|reading| reading.value as u32),
    };
    let (lowest, highest) = ends.unwrap_or((&lower, &lower));
    let levels = [read(lowest)?, read(highest)?];
    check_levels(levels).map(|()| levels)
}
