//! The figures of each model. Shares run from 0 to 1.

use oddsmith_base::Method;
use oddsmith_base::luck::{Event, Model};
use serde::{Deserialize, Serialize};

use super::renewal::Renewal;
use super::sample::{Counts, Trial};
use super::{Encounters, Observed, Request, deck_limits};

/// Short runs get several samples, up to about this many tries in all.
const TRIES_SAMPLED: usize = 100;
const MOST_SAMPLES: usize = 3;

/// What each model of luck does with a chance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the engine that made it.
    pub engine: &'static str,
    /// The chance to hit that was asked for.
    pub hit: f64,
    /// The tries in a run.
    pub tries: u32,
    /// The seed of the samples and of the simulated figures.
    pub seed: u64,
    /// Each model's figures. `None` only while a job has not produced them yet.
    pub models: Option<Models>,
    /// How rare the observed record is. `None` unless the request has one.
    pub observed: Option<Observed>,
    /// The figures of the walk. `None` unless the request has one.
    pub encounters: Option<Encounters>,
    #[serde(skip)]
    pub(super) request: Request,
}

/// The figures of the four models.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Models {
    /// See [`Model::Dice`].
    pub dice: Figures,
    /// See [`Model::Deck`].
    pub deck: Figures,
    /// See [`Model::Rising`].
    pub rising: Figures,
    /// See [`Model::TwoRolls`].
    pub two_rolls: Figures,
}

/// One model's figures. The rates and the worst streaks are always exact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    /// How the other figures were found.
    pub method: Method,
    /// The runs that were counted. 0 if all is exact.
    pub runs: u64,
    /// The share of hits in the long run.
    pub rate: f64,
    /// The mean share of hits in these tries, which a fresh start can move.
    pub early_rate: f64,
    /// Entry k, counting from 1, is the chance of k or more misses in a row somewhere in these tries.
    pub miss_streak: Vec<f64>,
    /// The mean length of the longest streak of misses.
    pub longest_streak: f64,
    /// The longest streak of misses that is possible in these tries.
    pub worst_streak: u32,
    /// The longest streak of misses that is ever possible. `None` if there is no limit.
    pub worst_streak_ever: Option<u64>,
    /// In the long run, the chance of each number of hits between two misses, starting at 0.
    pub hits_between_misses: Vec<f64>,
    /// The same for the misses between two hits.
    pub misses_between_hits: Vec<f64>,
    /// The share of tries that differ from the one before, in the long run.
    pub alternation: f64,
    /// The share of tries that a player who counts outcomes would predict correctly, in the long run.
    pub predictability: f64,
    /// The deck's size.
    pub cards: Option<u32>,
    /// How much the rising chance grows with each try, often called C.
    pub step: Option<f64>,
    /// A few runs, with 1 for a hit and 0 for a miss.
    pub samples: Vec<String>,
    /// How many of each kind of gap were counted.
    #[serde(skip)]
    pub(super) gaps_seen: [u64; 2],
}

/// A gap length that covers nearly all the gaps between two of the rarer outcome.
pub(super) fn gap_horizon(chance: f64) -> usize {
    (5.0 / chance.min(1.0 - chance)).clamp(12.0, 1000.0) as usize
}

pub(super) fn written(tries: impl Iterator<Item = bool>) -> String {
    tries.map(|happens| if happens { '1' } else { '0' }).collect()
}

fn samples(trial: &Trial) -> Vec<String> {
    let count = (TRIES_SAMPLED / trial.tries).clamp(1, MOST_SAMPLES) as u64;
    // Each model has streams of its own, or dice and two rolls would miss at the same tries.
    let first = trial.luck.model as u64 * count;
    (first..first + count).map(|run| written(trial.strip(run).into_iter())).collect()
}

impl Models {
    /// Each model with its figures.
    pub(super) fn each(&self) -> [(Model, &Figures); 4] {
        [
            (Model::Dice, &self.dice),
            (Model::Deck, &self.deck),
            (Model::Rising, &self.rising),
            (Model::TwoRolls, &self.two_rolls),
        ]
    }
}

impl Figures {
    pub(super) fn exact(trial: &Trial) -> Figures {
        let Trial { luck, hit, tries, longest_gap, .. } = *trial;
        let renewal = Renewal::new(luck, hit, tries.max(longest_gap).max(200));
        let miss_streak = renewal.miss_streaks(tries);
        Figures {
            method: Method::Exact,
            runs: 0,
            rate: if luck.model == Model::TwoRolls { renewal.hit_rate() } else { hit },
            early_rate: renewal.early_rate(tries),
            longest_streak: miss_streak.iter().sum(),
            miss_streak,
            worst_streak: renewal.worst(tries) as u32,
            worst_streak_ever: renewal.worst_ever(),
            hits_between_misses: renewal.gaps(Event::Miss, longest_gap),
            misses_between_hits: renewal.gaps(Event::Hit, longest_gap),
            alternation: renewal.alternation(),
            predictability: renewal.predictability(),
            cards: None,
            step: renewal.step(),
            samples: samples(trial),
            gaps_seen: [0; 2],
        }
    }

    pub(super) fn of_deck(trial: &Trial, counts: &Counts) -> Figures {
        let Trial { luck, hit, tries, longest_gap, .. } = *trial;
        let size = luck.deck_size(hit);
        if hit == 0.0 || hit == 1.0 {
            return Figures { cards: Some(size as u32), ..Figures::exact(trial) };
        }
        let miss_streak: Vec<f64> =
            (1..=tries).map(|length| counts.miss_streak(length).value()).collect();
        let [after_a_miss, after_a_hit] =
            [false, true].map(|after_a_hit| counts.gaps(after_a_hit, longest_gap));
        Figures {
            method: Method::Simulated,
            runs: counts.runs,
            rate: hit,
            early_rate: deck_limits::early_rate(size, hit, luck.start, tries),
            longest_streak: miss_streak.iter().sum(),
            miss_streak,
            worst_streak: deck_limits::worst(size, hit, luck.start, tries) as u32,
            worst_streak_ever: deck_limits::worst_ever(size, hit),
            gaps_seen: [after_a_miss.1, after_a_hit.1],
            hits_between_misses: after_a_miss.0,
            misses_between_hits: after_a_hit.0,
            alternation: counts.share(counts.alternations).value(),
            predictability: counts.share(counts.right_guesses).value(),
            cards: Some(size as u32),
            step: None,
            samples: samples(trial),
        }
    }
}
