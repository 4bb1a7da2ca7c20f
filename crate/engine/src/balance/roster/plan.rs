//! A roster as a job: runs of pairings, each worked out in both directions at once.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::table::{self, MOST_FIGHTERS};
use super::{Report, Request, Source};
use crate::balance::Figure;
use crate::balance::errand::SECONDS_AN_ERRAND;
use crate::balance::estimate::Sums;
use crate::balance::lab::FIRST_LOOK;
use crate::balance::setting::MARGINS;
use crate::battle::trial::{Outline, Trial};
use crate::blocks::Block;
use crate::duel::{self, Fighter, Rules};
use crate::gist::Measure;
use crate::number::Bounds;
use crate::stats::Z95;
use crate::{Problem, Problems, Progress, run};

const MARGIN: f64 = 0.02;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Cast {
    Fighters(Vec<Fighter>, Rules),
    /// A scenario, and the ids of its units.
    Units(String, Vec<String>),
}

/// One against another. The first's wins come first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pairing {
    pub wins: [f64; 2],
    pub bounds: [Bounds; 2],
    /// 0 if it is exact.
    pub battles: u32,
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub(super) request: Arc<Request>,
    pub(super) cast: Arc<Cast>,
    pub(super) names: Vec<String>,
    pub(super) notes: Vec<String>,
    /// In the order of [`pair`]. `None` until it is known, and where the two cannot fight.
    pub(super) pairings: Vec<Option<Pairing>>,
    pub(super) refusal: Option<String>,
    unsent: VecDeque<Range<usize>>,
    out: VecDeque<Range<usize>>,
    settled: usize,
    battles: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Errand {
    cast: Arc<Cast>,
    seed: u64,
    margin: f64,
    pairs: Range<usize>,
}

/// For the first pairs, and at least one.
pub(crate) type Finding = Vec<Result<Pairing, String>>;

/// The place of a pair whose `first` is not after its `second`. Everyone also meets itself.
pub(super) fn place(first: usize, second: usize) -> usize {
    second * (second + 1) / 2 + first
}

fn pair(place: usize) -> [usize; 2] {
    let second = ((8 * place + 1).isqrt() - 1) / 2;
    [place - self::place(0, second), second]
}

impl Plan {
    pub fn new(request: Request) -> Result<Plan, Problems> {
        Problems::check(run::out_of_range(&[
            ("margin", MARGINS, request.margin),
            ("seed", run::SEEDS, Some(request.seed as f64)),
        ]))?;
        let (names, notes, cast, errand_size): (Vec<String>, _, _, _) = match &request.source {
            Source::Table(text) => {
                let mut rules = duel::Request::default();
                rules.rules = Rules { from_zero: false, ..request.rules.clone() };
                rules.names()?;
                let (fighters, notes) = table::read(text)?;
                let (names, nameless) = fighters
                    .into_iter()
                    .map(|fighter| (fighter.name.clone(), fighter.named("")))
                    .unzip();
                (names, notes, Cast::Fighters(nameless, request.rules.clone()), 500)
            }
            Source::Scenario(text) => {
                let (ids, names) = Outline::of(text)?.units.into_iter().unzip();
                let how = "Each unit fights alone, with the level, items and reserves of its side.";
                (names, vec![how.into()], Cast::Units(text.clone(), ids), 3)
            }
        };
        if !(2..=MOST_FIGHTERS).contains(&names.len()) {
            return Err(Problem::new(
                "roster",
                format!("A roster has from 2 to 500 fighters, and this has {}.", names.len()),
            )
            .into());
        }
        let count = place(0, names.len());
        let size = count.div_ceil(4).min(errand_size);
        Ok(Plan {
            request: request.into(),
            cast: cast.into(),
            names,
            notes,
            pairings: vec![None; count],
            refusal: None,
            unsent: (0..count).step_by(size).map(|first| first..count.min(first + size)).collect(),
            out: VecDeque::new(),
            settled: 0,
            battles: 0,
        })
    }

    pub fn next_errand(&mut self) -> Option<Errand> {
        let pairs = self.unsent.pop_front()?;
        self.out.push_back(pairs.clone());
        Some(Errand {
            cast: self.cast.clone(),
            seed: self.request.seed,
            margin: self.request.margin.unwrap_or(MARGIN),
            pairs,
        })
    }

    pub fn take(&mut self, finding: Finding) {
        let mut pairs = self.out.pop_front().unwrap_or_default();
        for (found, at) in finding.into_iter().zip(&mut pairs) {
            self.settled += 1;
            self.battles += found.as_ref().map_or(0, |pairing| pairing.battles.into());
            let [one, other] = pair(at).map(|at| &self.names[at]);
            self.pairings[at] = found
                .map_err(|why| {
                    _ = self.refusal.get_or_insert_with(|| format!("{one} against {other}: {why}"))
                })
                .ok();
        }
        if !pairs.is_empty() {
            self.unsent.push_front(pairs);
        }
    }

    pub fn progress(&self) -> Progress {
        Progress {
            battles: self.battles,
            share: self.settled as f64 / self.pairings.len() as f64,
            done: self.settled == self.pairings.len(),
        }
    }

    pub fn effort(&self) -> f64 {
        self.pairings.len() as f64
            * if matches!(*self.cast, Cast::Fighters(..)) { 1e-4 } else { 0.01 }
    }

    pub fn report(&self) -> Report {
        Report::new(self)
    }
}

impl Errand {
    pub fn run(&self) -> Finding {
        let mut seconds = SECONDS_AN_ERRAND;
        let pairs = self.pairs.clone().map(pair);
        match &*self.cast {
            Cast::Fighters(fighters, rules) => {
                let settle = |[a, b]: [usize; 2]| {
                    let duel = duel::Request {
                        rules: rules.clone(),
                        ..duel::Request::new(fighters[a].clone(), fighters[b].clone())
                    };
                    (seconds > 0.0).then(|| {
                        self.settle(&mut seconds, &|block, seconds| {
                            duel.measure(self.seed, block, seconds)
                        })
                    })
                };
                pairs.map_while(settle).collect()
            }
            Cast::Units(text, ids) => {
                let Ok(trial) = Trial::new(text) else { return vec![Err(String::new())] };
                let settle = |pair: [usize; 2]| {
                    let scenario =
                        (seconds > 0.0).then(|| trial.paired(pair.map(|at| &*ids[at])))?;
                    Some(self.settle(&mut seconds, &|block, seconds| {
                        trial.measure(&scenario, self.seed, block, seconds)
                    }))
                };
                pairs.map_while(settle).collect()
            }
        }
    }

    /// A one-sided pairing takes few battles. One whose battles are very long keeps a wider interval.
    fn settle(
        &self,
        seconds: &mut f64,
        measure: &dyn Fn(Block, &mut f64) -> Measure,
    ) -> Result<Pairing, String> {
        const SECONDS_A_PAIRING: f64 = 2.0;
        let (mut sums, mut left) = (Sums::default(), SECONDS_A_PAIRING);
        let pairing = loop {
            match measure(
                Block { first: sums.battles, battles: (sums.battles / 2).max(FIRST_LOOK) },
                &mut left,
            ) {
                Measure::Invalid(why) => break Err(why),
                Measure::Exact([a, b, ..], [of_a, of_b, ..]) => {
                    break Ok(Pairing { wins: [a, b], bounds: [of_a, of_b], battles: 0 });
                }
                Measure::Played(gists) => sums.add(&gists),
            }
            let wins = [Figure::Win, Figure::Loss].map(|figure| sums.estimate(figure, Z95));
            if left <= 0.0 || wins.iter().all(|wins| wins.margin() <= self.margin) {
                break Ok(Pairing {
                    wins: wins.map(|wins| wins.value),
                    bounds: [Bounds::Uncertain; 2],
                    battles: sums.battles as u32,
                });
            }
        };
        *seconds -= SECONDS_A_PAIRING - left;
        pairing
    }
}
