//! A question about luck as a job: the exact figures, and then blocks of runs for the rest.

use std::collections::VecDeque;

use oddsmith_base::Problems;
use oddsmith_base::blocks::{Block, Blocks};
use oddsmith_base::luck::Model;
use serde::{Deserialize, Serialize};

use super::record::Record;
use super::report::gap_horizon;
use super::sample::{Counts, Trial};
use super::{Figures, Models, Rarity, Report, Request};
use crate::VERSION;
use crate::job::{Job, Progress, Task};

const ROLLS_A_BLOCK: usize = 2_000_000;
const ROLLS_A_SECOND: f64 = 5e7;
/// A very long record gets fewer runs, and a wider interval.
const MOST_ROLLS_FOR_A_RECORD: u64 = 100_000_000;

/// `DECK`, `WALK` and `RECORD` give each simulated trial's index in `LuckJob::counts`.
const DECK: usize = 0;
const WALK: usize = 1;
const RECORD: [(usize, Model); 2] = [(2, Model::Deck), (3, Model::Rising)];

#[derive(Debug)]
pub struct LuckJob {
    request: Request,
    record: Option<Record>,
    is_exact_sent: bool,
    exact: Option<Box<Exact>>,
    unsent: VecDeque<(usize, Trial, Blocks)>,
    counts: [Counts; 4],
    wanted: u64,
    effort: f64,
}

/// The figures of dice, the rising chance and two rolls; and a record's rarity under dice and two rolls.
type Exact = ([Figures; 3], Option<[Rarity; 2]>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LuckTask {
    Solve(Request),
    Count(usize, Trial, Block),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LuckOutcome {
    Solved(Box<Exact>),
    Counted(usize, Counts),
}

impl Request {
    fn trial(&self, model: Model) -> Trial {
        let (hit, seed) = (self.hit, self.seed);
        Trial {
            luck: self.luck(model),
            hit,
            tries: self.tries as usize,
            seed,
            few_hits: 0,
            longest_gap: gap_horizon(hit),
        }
    }

    fn record(&self) -> Option<Record> {
        Record::read(self.observed.as_ref()?).ok()
    }
}

impl LuckJob {
    pub fn new(request: Request) -> Result<LuckJob, Problems> {
        request.check()?;
        let record = request.record();
        let mut trials = vec![(DECK, request.trial(Model::Deck), request.runs)];
        trials.extend(
            request.walk.map(|walk| (WALK, walk.trial(Model::Deck, request.seed), request.runs)),
        );
        for (record, (slot, model)) in
            record.iter().flat_map(|record| RECORD.map(|kind| (record, kind)))
        {
            let trial = Trial {
                tries: record.tries,
                few_hits: record.hits,
                longest_gap: 0,
                ..request.trial(model)
            };
            trials.push((
                slot,
                trial,
                request.runs.min(MOST_ROLLS_FOR_A_RECORD / record.tries as u64),
            ));
        }
        let blocks = |(slot, trial, runs): &(usize, Trial, u64)| {
            let largest = (ROLLS_A_BLOCK / trial.work_a_run()) as u64;
            (*slot, *trial, Blocks::new(*runs, largest).starting_at(largest))
        };
        Ok(LuckJob {
            request,
            record,
            is_exact_sent: false,
            exact: None,
            unsent: trials.iter().map(blocks).collect(),
            counts: Default::default(),
            wanted: trials.iter().map(|trial| trial.2).sum(),
            effort: trials
                .iter()
                .map(|(_, trial, runs)| *runs as f64 * trial.work_a_run() as f64)
                .sum::<f64>()
                / ROLLS_A_SECOND,
        })
    }
}

impl Job for LuckJob {
    type Task = LuckTask;
    type Report = Report;

    fn next_task(&mut self) -> Option<LuckTask> {
        if !std::mem::replace(&mut self.is_exact_sent, true) {
            return Some(LuckTask::Solve(self.request.clone()));
        }
        // Take the trials in turn, so that every figure gets an early estimate.
        while let Some((slot, trial, mut blocks)) = self.unsent.pop_front() {
            if let Some(block) = blocks.next() {
                self.unsent.push_back((slot, trial, blocks));
                return Some(LuckTask::Count(slot, trial, block));
            }
        }
        None
    }

    fn accept(&mut self, outcome: LuckOutcome) {
        match outcome {
            LuckOutcome::Solved(exact) => self.exact = Some(exact),
            LuckOutcome::Counted(slot, counts) => self.counts[slot].add(&counts),
        }
    }

    fn progress(&self) -> Progress {
        let battles = self.counts.iter().map(|counts| counts.runs).sum();
        Progress {
            battles,
            share: battles as f64 / self.wanted as f64,
            done: battles == self.wanted,
        }
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn report(&self) -> Report {
        let request = self.request.clone();
        let counted = |slot: usize| Some(&self.counts[slot]).filter(|counts| counts.runs > 0);
        let models = self.exact.as_ref().zip(counted(DECK)).map(|(exact, counts)| {
            let [dice, rising, two_rolls] = exact.0.clone();
            Models {
                dice,
                deck: Figures::of_deck(&request.trial(Model::Deck), counts),
                rising,
                two_rolls,
            }
        });
        let observed = || {
            let (record, [dice, two_rolls]) = (self.record?, self.exact.as_ref()?.1.clone()?);
            let [deck, rising] =
                RECORD.map(|(slot, model)| Some(record.counted_rarity(model, counted(slot)?)));
            Some(record.with(vec![dice, deck?, rising?, two_rolls]))
        };
        Report {
            engine: VERSION,
            hit: request.hit,
            tries: request.tries,
            seed: request.seed,
            models,
            observed: observed(),
            encounters: request
                .walk
                .zip(counted(WALK))
                .map(|(walk, counts)| walk.encounters(request.seed, counts)),
            request,
        }
    }
}

impl Task for LuckTask {
    const NAME: &str = "luck";
    type Outcome = LuckOutcome;

    fn run(&self) -> LuckOutcome {
        match self {
            LuckTask::Count(slot, trial, block) => LuckOutcome::Counted(*slot, trial.count(*block)),
            LuckTask::Solve(request) => {
                let figures = [Model::Dice, Model::Rising, Model::TwoRolls]
                    .map(|model| Figures::exact(&request.trial(model)));
                let rarity = |record: Record| {
                    [Model::Dice, Model::TwoRolls]
                        .map(|model| record.exact_rarity(request.luck(model), request.hit))
                };
                LuckOutcome::Solved(Box::new((figures, request.record().map(rarity))))
            }
        }
    }

    fn effort(&self) -> f64 {
        match self {
            LuckTask::Solve(_) => 1.0,
            LuckTask::Count(_, trial, block) => {
                block.battles as f64 * trial.work_a_run() as f64 / ROLLS_A_SECOND
            }
        }
    }
}
