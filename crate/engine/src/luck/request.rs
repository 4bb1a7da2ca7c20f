//! A question about luck, before it is checked.

use oddsmith_base::luck::{CARDS, Event, Luck, Model, Start};
use oddsmith_base::number::Range;
use oddsmith_base::{Problem, Problems, run};
use serde::{Deserialize, Serialize};

use super::record::Record;
use super::{LuckJob, Report, Walk};
use crate::job::run_here;

pub const CHANCE: Range = Range::Share(0.0, 1.0);
pub const TRIES: Range = Range::Whole(1, 1000);
pub const RUNS: Range = Range::Whole(1, 100_000_000);

/// A chance and a number of tries, to see under each model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The chance to hit, from 0 to 1. 0.83 by default.
    pub hit: f64,
    /// The tries in a run, from 1 to 1,000. 24 by default.
    pub tries: u32,
    /// The length of the miss streak that the headline reports. 3 by default.
    pub streak: u32,
    /// The deck's size, from 2 to 1,000. By default it is fitted to the chance.
    pub cards: Option<u32>,
    /// The outcome whose chance rises.
    pub event: Event,
    /// Whether the rising chance is 0 at the first try after the event.
    pub from_zero: bool,
    /// Where the deck and the counter stand before the first try.
    pub start: Start,
    /// A player's record, as `HHMMMH`, `110001` or `15 of 24`, to find how unlucky it was.
    pub observed: Option<String>,
    /// A walk with random encounters.
    pub walk: Option<Walk>,
    /// The runs of tries behind each simulated figure. 100,000 by default.
    pub runs: u64,
    /// Decides the samples and the simulated figures. Below 2^53.
    pub seed: u64,
}

impl Default for Request {
    fn default() -> Request {
        Request::new(0.83, 24)
    }
}

impl Request {
    /// A request with a fresh start, seed 0 and a deck that is fitted to the chance.
    pub fn new(hit: f64, tries: u32) -> Request {
        let (cards, event, from_zero, start, observed, walk, seed) = Default::default();
        Request {
            hit,
            tries,
            streak: 3,
            cards,
            event,
            from_zero,
            start,
            observed,
            walk,
            runs: run::default_runs(),
            seed,
        }
    }

    /// Answers the request on this thread.
    pub fn run(&self) -> Result<Report, Problems> {
        run_here(LuckJob::new(self.clone())?)
    }

    pub(super) fn luck(&self, model: Model) -> Luck {
        let Request { cards, event, from_zero, start, .. } = *self;
        Luck { model, cards, event, from_zero, start }
    }

    pub(crate) fn check(&self) -> Result<(), Problems> {
        let numbers = [
            ("hit", CHANCE, Some(self.hit)),
            ("tries", TRIES, Some(self.tries.into())),
            ("streak", TRIES, Some(self.streak.into())),
            ("cards", CARDS, self.cards.map(f64::from)),
            ("runs", RUNS, Some(self.runs as f64)),
            ("seed", run::SEEDS, Some(self.seed as f64)),
        ];
        let mut found = run::out_of_range(&numbers);
        if found.is_empty() {
            found.extend(
                self.luck(Model::Rising)
                    .refusal(self.hit)
                    .map(|why| Problem::new("from_zero", why)),
            );
        }
        found.extend(
            self.observed
                .as_deref()
                .and_then(|text| Record::read(text).err())
                .map(|why| Problem::new("observed", why)),
        );
        found.extend(self.walk.iter().flat_map(Walk::problems));
        Problems::check(found)
    }
}

/// Reports every value of the request that is out of range.
pub fn check(request: &Request) -> Result<(), Problems> {
    request.check()
}
