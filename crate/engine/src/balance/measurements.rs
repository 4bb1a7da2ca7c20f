//! What has been measured so far.
//!
//! A question is a pure function of the [`Measurements`]. When it reads one that is missing, that is recorded as wanted
//! and the function returns a partial answer. The job then measures everything wanted and calls the function again from
//! the start. A reading never changes once it is made, so each call takes the same path and gets further.

use std::collections::BTreeMap;

use oddsmith_base::blocks::Block;
use oddsmith_base::number::Bounds;
use oddsmith_base::stats::Z95;

use super::estimate::Sums;
use super::task::Point;
use super::{Estimate, Figure};
use crate::measure::Measure;

pub(super) const FEWEST_BATTLES: u64 = 256;
const MOST_BATTLES: u64 = 4_000_000;
/// The most battles in a paired comparison, which keeps the outcome of each one in memory.
pub(super) const MOST_PAIRED: u64 = 1 << 18;

#[derive(Debug, Default)]
pub(super) struct Measurements {
    tracks: BTreeMap<Point, Track>,
    /// The figure that is kept for each battle, if the question compares points battle by battle.
    pub paired: Option<Figure>,
    pub battles: u64,
}

#[derive(Debug, Default)]
struct Track {
    /// Set if the point is exact or invalid, and so needs no battles.
    settled: Option<Measure>,
    /// A snapshot of `sums` at each battle count that was asked for.
    looks: Vec<Sums>,
    sums: Sums,
    wanted: u64,
    /// The paired figure in each battle.
    battles: Vec<i32>,
}

impl Measurements {
    /// Records that `point` needs `battles` in total, and returns the block that is still to be played.
    pub fn plan(&mut self, point: Point, battles: u64) -> Block {
        let track = self.tracks.entry(point).or_default();
        track.wanted = battles;
        Block { first: track.sums.battles, battles: battles - track.sums.battles }
    }

    /// Records a measurement, and returns the part of `block` that was not played.
    pub fn take(&mut self, point: Point, block: Block, measure: Measure) -> Option<Block> {
        let track = self.tracks.entry(point).or_default();
        let Measure::Played(outcome_bits) = measure else {
            track.settled = Some(measure);
            return None;
        };
        let played = outcome_bits.len() as u64;
        self.battles += played;
        track.sums.add(&outcome_bits);
        if let Some(figure) = self.paired.map(Figure::index) {
            track.battles.resize(track.wanted as usize, 0);
            let kept = track.battles[block.first as usize..].iter_mut();
            kept.zip(&outcome_bits).for_each(|(kept, bits)| *kept = bits.whole(figure));
        }
        if track.sums.battles == track.wanted {
            track.looks.push(track.sums);
        }
        (played < block.battles)
            .then(|| Block { first: block.first + played, battles: block.battles - played })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reading {
    Found(Estimate),
    /// More is being measured. Holds the best estimate so far.
    Pending(Option<Estimate>),
    Invalid(String),
}

impl Reading {
    pub fn so_far(&self) -> Option<Estimate> {
        match *self {
            Reading::Found(estimate) | Reading::Pending(Some(estimate)) => Some(estimate),
            _ => None,
        }
    }

    pub fn is_pending(&self) -> bool {
        matches!(self, Reading::Pending(_))
    }
}

/// The state of one call of a question function.
pub(super) struct Pass<'a> {
    measurements: &'a Measurements,
    pub figure: Figure,
    /// As [`Request::margin`](super::Request::margin).
    pub margin: f64,
    pub wanted: BTreeMap<Point, u64>,
    /// Roughly the share of the work that is done, before what is wanted and after it.
    pub progress: [f64; 2],
}

impl<'a> Pass<'a> {
    pub fn new(measurements: &'a Measurements, figure: Figure, margin: f64) -> Pass<'a> {
        Pass { measurements, figure, margin, wanted: BTreeMap::new(), progress: [0.0, 1.0] }
    }

    /// The margin required for a figure of this size.
    pub fn tolerance(&self, size: f64) -> f64 {
        // No number of battles would bring a mean of 0 items within a share of itself.
        if self.figure.is_share() { self.margin } else { self.margin * size.max(1.0) }
    }

    pub fn is_precise(&self, estimate: &Estimate) -> bool {
        estimate.margin() <= self.tolerance(estimate.value)
    }

    /// Reads the figure over at least `battles` battles, with an interval of `deviations` standard deviations.
    pub fn read(&mut self, point: Point, battles: u64, deviations: f64) -> Reading {
        let track = self.measurements.tracks.get(&point);
        let look = track.and_then(|track| track.looks.iter().find(|look| look.battles >= battles));
        match (track.and_then(|track| track.settled.as_ref()), look) {
            (Some(Measure::Invalid(why)), _) => Reading::Invalid(why.clone()),
            (Some(Measure::Exact(figures, bounds)), _) => {
                let at = self.figure.index();
                Reading::Found(Estimate::exact(
                    figures[at],
                    bounds.get(at).copied().unwrap_or(Bounds::Uncertain),
                ))
            }
            (_, Some(look)) => Reading::Found(look.estimate(self.figure, deviations)),
            _ => {
                let wanted = self.wanted.entry(point).or_default();
                *wanted = battles.max(*wanted);
                Reading::Pending(
                    track
                        .and_then(|track| track.looks.last())
                        .map(|look| look.estimate(self.figure, deviations)),
                )
            }
        }
    }

    /// Reads the figure over more and more battles, until it is precise or `is_enough` accepts it.
    pub fn read_until(&mut self, point: Point, is_enough: &dyn Fn(&Estimate) -> bool) -> Reading {
        let mut battles = FEWEST_BATTLES;
        loop {
            match self.read(point, battles, Z95) {
                Reading::Found(found)
                    if !self.is_precise(&found)
                        && !is_enough(&found)
                        && found.battles < MOST_BATTLES =>
                {
                    battles = more_battles(&found, self.tolerance(found.value));
                }
                reading => return reading,
            }
        }
    }

    pub fn read_precisely(&mut self, point: Point) -> Reading {
        self.read_until(point, &|_| false)
    }

    /// The figure at `point` minus that at `base`, over `battles` battles on the same random streams.
    pub fn compare(&mut self, base: Point, point: Point, battles: u64) -> Reading {
        match [base, point].map(|point| self.read(point, battles, Z95)) {
            [Reading::Invalid(why), _] | [_, Reading::Invalid(why)] => Reading::Invalid(why),
            [Reading::Found(before), Reading::Found(after)]
                if before.is_exact() || after.is_exact() =>
            {
                Reading::Found(after.less(before))
            }
            [Reading::Found(_), Reading::Found(_)] => {
                let [base, other] = [base, point]
                    .map(|point| &self.measurements.tracks[&point].battles[..battles as usize]);
                Reading::Found(Estimate::paired(base, other, self.figure))
            }
            _ => Reading::Pending(None),
        }
    }

    /// Like `compare`, but doubles the battles until the difference is within the required margin.
    pub fn compare_precisely(&mut self, base: Point, point: Point) -> Reading {
        let size = self.read(base, FEWEST_BATTLES, Z95).so_far().map_or(1.0, |base| base.value);
        let tolerance = self.tolerance(size);
        let (mut battles, mut latest) = (FEWEST_BATTLES, None);
        loop {
            match self.compare(base, point, battles) {
                Reading::Found(found) if found.margin() > tolerance && battles < MOST_PAIRED => {
                    (battles, latest) = (2 * battles, Some(found))
                }
                Reading::Pending(_) => return Reading::Pending(latest),
                reading => return reading,
            }
        }
    }
}

/// The next battle count: twice the present one, or just enough to reach `tolerance` if that is fewer.
fn more_battles(found: &Estimate, tolerance: f64) -> u64 {
    let factor = found.margin() * found.margin() / (tolerance * tolerance) * 1.03;
    ((found.battles as f64 * factor.min(2.0)) as u64).next_multiple_of(64).min(MOST_BATTLES)
}
