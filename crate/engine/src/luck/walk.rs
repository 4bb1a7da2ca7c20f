//! Random encounters on a walk: three ways to the same mean rate.

use oddsmith_base::luck::{CARDS, Event, Luck, Model, Start};
use oddsmith_base::number::{Range, percent};
use oddsmith_base::stream::Stream;
use oddsmith_base::{Method, Problem, run};
use serde::{Deserialize, Serialize};

use super::deck_limits;
use super::renewal::Renewal;
use super::report::{gap_horizon, written};
use super::request::TRIES;
use super::sample::{Counts, Trial};

/// A walk on which fights come at random.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Walk {
    /// The mean number of fights per step, from 0 to 0.5.
    pub rate: f64,
    /// The length of the walk, from 1 to 1,000.
    pub steps: u32,
    /// The deck's size. By default it is fitted to the rate.
    #[serde(default)]
    pub cards: Option<u32>,
}

/// A walk's figures under each way of deciding when a fight comes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Encounters {
    /// A chance on each step.
    pub each_step: WalkFigures,
    /// Twice that chance, on every other tile.
    pub checkerboard: WalkFigures,
    /// A card for each step, from a fresh deck.
    pub deck: WalkFigures,
}

/// How fights are spread over a walk.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WalkFigures {
    /// How `back_to_back` and `gaps` were found.
    pub method: Method,
    /// The chance that the walk has fights on two steps in a row.
    pub back_to_back: f64,
    /// In the long run, the chance of each number of quiet steps between two fights, starting at 0.
    pub gaps: Vec<f64>,
    /// One walk, with 1 for a fight and 0 for a quiet step.
    pub sample: String,
    #[serde(skip)]
    pub(super) can_repeat: bool,
    /// Whether back-to-back fights are possible on a walk of any length, and not only on this one.
    #[serde(skip)]
    pub(super) can_ever_repeat: bool,
    /// The walks and the gaps that were counted.
    #[serde(skip)]
    pub(super) counted: Option<[u64; 2]>,
}

impl Walk {
    /// A walk whose deck is fitted to the rate.
    pub fn new(rate: f64, steps: u32) -> Walk {
        Walk { rate, steps, cards: None }
    }

    pub(super) fn problems(&self) -> Vec<Problem> {
        let mut found = run::out_of_range(&[
            ("walk.rate", Range::Share(0.0, 1.0), Some(self.rate)),
            ("walk.steps", TRIES, Some(self.steps.into())),
            ("walk.cards", CARDS, self.cards.map(f64::from)),
        ]);
        if self.rate > 0.5 && self.rate <= 1.0 {
            let why = format!(
                "A checkerboard has fights on every other tile at most, and cannot give {}. Enter 0% to 50%.",
                percent(self.rate)
            );
            found.push(Problem::new("walk.rate", why));
        }
        found
    }

    /// Treats a fight as a miss, so that the figures for misses can be reused.
    pub(super) fn trial(&self, model: Model, seed: u64) -> Trial {
        let luck = Luck { model, cards: self.cards, ..Luck::default() };
        Trial {
            luck,
            hit: 1.0 - self.rate,
            tries: self.steps as usize,
            seed,
            few_hits: 0,
            longest_gap: gap_horizon(self.rate),
        }
    }

    pub(super) fn encounters(&self, seed: u64, counts: &Counts) -> Encounters {
        let [dice, deck] = [Model::Dice, Model::Deck].map(|model| self.trial(model, seed));
        let (steps, horizon) = (dice.tries, dice.longest_gap);
        let sample = |trial: &Trial| written(trial.strip(0).into_iter().map(|is_quiet| !is_quiet));
        let exact = |back_to_back, gaps, sample| WalkFigures {
            method: Method::Exact,
            back_to_back,
            gaps,
            sample,
            can_repeat: back_to_back > 0.0,
            can_ever_repeat: true,
            counted: None,
        };

        let renewal = Renewal::new(dice.luck, dice.hit, steps.max(horizon));
        let back_to_back = if steps > 1 { renewal.miss_streak(steps, 2) } else { 0.0 };
        let (on_a_tile, mut stream) = (2.0 * self.rate, Stream::new(seed, 1));
        let tiles =
            std::iter::successors(Some(on_a_tile), |chance| Some(chance * (1.0 - on_a_tile)));
        let tile_gaps =
            tiles.flat_map(|chance| [0.0, chance]).take(if self.rate > 0.0 { horizon } else { 0 });
        let (gaps, seen) = counts.gaps(false, horizon);
        Encounters {
            each_step: exact(back_to_back, renewal.gaps(Event::Miss, horizon), sample(&dice)),
            checkerboard: exact(
                0.0,
                tile_gaps.collect(),
                written((0..steps).map(|step| step % 2 == 1 && stream.share() < on_a_tile)),
            ),
            deck: WalkFigures {
                method: Method::Simulated,
                back_to_back: counts.miss_streak(2).value(),
                gaps,
                sample: sample(&deck),
                can_repeat: deck_limits::worst(
                    deck.luck.deck_size(deck.hit),
                    deck.hit,
                    Start::Fresh,
                    steps,
                ) > 1,
                can_ever_repeat: deck_limits::worst_ever(deck.luck.deck_size(deck.hit), deck.hit)
                    .is_none_or(|worst| worst > 1),
                counted: Some([counts.runs, seen]),
            },
        }
    }
}
