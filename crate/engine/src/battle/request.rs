//! A party battle as it is asked for, before it is checked.

use std::str::FromStr;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Plan, Report};
use crate::number::Convention;
use crate::problem::unknown;
use crate::{Problems, run};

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
    /// In place of `runs`: go on until the 95% intervals of the wins and the draws are within this.
    #[serde(default)]
    pub until: Option<f64>,
    /// Decides every roll of the simulation. Below 2^53, so that JSON keeps it whole.
    #[serde(default)]
    pub seed: u64,
    /// A battle to tell blow by blow.
    #[serde(default)]
    pub replay: Option<Pick>,
}

/// One battle of a run. As JSON, a number or a word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// By its number, from 1.
    Battle(u64),
    /// One with the fewest rounds.
    Shortest,
    /// One of the median length, with the commonest outcome of that length.
    Median,
    /// One with the most rounds.
    Longest,
    /// One that side A wins, of the median length of those.
    Win,
    /// One that side B wins, of the median length of those.
    Loss,
}

impl Request {
    /// 100,000 battles from seed 0, without the variants.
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

    /// Simulates the scenario on this thread.
    pub fn run(&self) -> Result<Report, Problems> {
        let mut plan = Plan::new(self.clone())?;
        while !plan.progress().done
            && let Some(errand) = plan.next_errand()
        {
            plan.take(errand.run());
        }
        Ok(plan.report())
    }
}

const WORDS: [(&str, Pick); 5] = [
    ("shortest", Pick::Shortest),
    ("median", Pick::Median),
    ("longest", Pick::Longest),
    ("win", Pick::Win),
    ("loss", Pick::Loss),
];

impl FromStr for Pick {
    type Err = String;

    fn from_str(text: &str) -> Result<Pick, String> {
        match WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim())) {
            Some(&(_, pick)) => Ok(pick),
            None if text.contains(char::is_numeric) => run::RUNS
                .read(text, Convention::Point)
                .map(|number| Pick::Battle(number.value as u64)),
            None => Err(unknown(
                "battle",
                text,
                &["a number", "shortest", "median", "longest", "win", "loss"],
            )),
        }
    }
}

impl Serialize for Pick {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Pick::Battle(number) => to.serialize_u64(*number),
            _ => WORDS.iter().find(|(_, pick)| pick == self).map(|(word, _)| word).serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Pick {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Pick, D::Error> {
        struct Either;
        impl Visitor<'_> for Either {
            type Value = Pick;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a battle's number from 1, or shortest, median, longest, win or loss")
            }
            fn visit_u64<E>(self, number: u64) -> Result<Pick, E> {
                Ok(Pick::Battle(number))
            }
            fn visit_str<E: Error>(self, text: &str) -> Result<Pick, E> {
                text.parse().map_err(E::custom)
            }
        }
        from.deserialize_any(Either)
    }
}
