//! What has been measured so far.
//!
//! A question is a plain function of the [`Lab`]. Whatever it reads and does not find is noted as wanted, and the
//! function gives what it can without it. The job measures all that was wanted, and calls it again from the start. Each
//! reading stays as it was first found, so the function takes the same path again and gets further.

use std::collections::BTreeMap;

use super::errand::Point;
use super::estimate::Sums;
use super::{Estimate, Figure};
use crate::blocks::Block;
use crate::gist::{Gist, Measure};
use crate::number::Bounds;
use crate::stats::Z95;

pub(super) const FIRST_LOOK: u64 = 256;
const MOST_BATTLES: u64 = 4_000_000;
/// Each battle of these is kept.
pub(super) const MOST_PAIRED: u64 = 1 << 18;

#[derive(Debug, Default)]
pub(super) struct Lab {
    tracks: BTreeMap<Point, Track>,
    pub keeps_battles: bool,
    pub battles: u64,
}

#[derive(Debug, Default)]
struct Track {
    /// It is exact or invalid.
    settled: Option<Measure>,
    /// At each count that was asked for, and at the count so far.
    looks: Vec<Sums>,
    sums: Sums,
    wanted: u64,
    gists: Vec<Gist>,
}

impl Lab {
    /// The battles that are still to be played for that.
    pub fn plan(&mut self, point: Point, battles: u64) -> Block {
        let track = self.tracks.entry(point).or_default();
        track.wanted = battles;
        Block { first: track.sums.battles, battles: battles - track.sums.battles }
    }

    /// Gives what is left of the block.
    pub fn take(&mut self, point: Point, block: Block, measure: Measure) -> Option<Block> {
        let track = self.tracks.entry(point).or_default();
        let Measure::Played(gists) = measure else {
            track.settled = Some(measure);
            return None;
        };
        let played = gists.len() as u64;
        self.battles += played;
        track.sums.add(&gists);
        if self.keeps_battles {
            track.gists.resize(track.wanted as usize, gists[0]);
            track.gists[block.first as usize..][..gists.len()].copy_from_slice(&gists);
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
    /// The best so far, while more is being measured.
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

/// One call of a question.
pub(super) struct Pass<'a> {
    lab: &'a Lab,
    pub figure: Figure,
    /// As [`Request::margin`](super::Request::margin).
    pub margin: f64,
    pub wanted: BTreeMap<Point, u64>,
    /// Roughly the share of the work that is done, before what is wanted and after it.
    pub progress: [f64; 2],
}

impl<'a> Pass<'a> {
    pub fn new(lab: &'a Lab, figure: Figure, margin: f64) -> Pass<'a> {
        Pass { lab, figure, margin, wanted: BTreeMap::new(), progress: [0.0, 1.0] }
    }

    /// The margin that is wanted of a figure of this size.
    pub fn tolerance(&self, size: f64) -> f64 {
        if self.figure.is_share() { self.margin } else { self.margin * size }
    }

    pub fn is_precise(&self, estimate: &Estimate) -> bool {
        estimate.margin() <= self.tolerance(estimate.value)
    }

    /// Over at least so many battles, and with an interval of so many deviations.
    pub fn read(&mut self, point: Point, battles: u64, deviations: f64) -> Reading {
        let track = self.lab.tracks.get(&point);
        let look = track.and_then(|track| track.looks.iter().find(|look| look.battles >= battles));
        match (track.and_then(|track| track.settled.as_ref()), look) {
            (Some(Measure::Invalid(why)), _) => Reading::Invalid(why.clone()),
            (Some(Measure::Exact(figures, bounds)), _) => {
                let at = self.figure as usize;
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

    /// With more and more battles, until it is precise or `is_enough`.
    pub fn read_until(&mut self, point: Point, is_enough: &dyn Fn(&Estimate) -> bool) -> Reading {
        let mut battles = FIRST_LOOK;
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

    /// `point` less `base`, over so many battles on the same streams.
    pub fn compare(&mut self, base: Point, point: Point, battles: u64) -> Reading {
        match [base, point].map(|point| self.read(point, battles, Z95)) {
            [Reading::Invalid(why), _] | [_, Reading::Invalid(why)] => Reading::Invalid(why),
            [Reading::Found(before), Reading::Found(after)]
                if before.is_exact() || after.is_exact() =>
            {
                Reading::Found(after.less(before))
            }
            [Reading::Found(_), Reading::Found(_)] => {
                let [base, other] =
                    [base, point].map(|point| &self.lab.tracks[&point].gists[..battles as usize]);
                Reading::Found(Estimate::paired(base, other, self.figure))
            }
            _ => Reading::Pending(None),
        }
    }

    /// The same with doubling counts, until the difference is known as closely as a figure is wanted.
    pub fn compare_precisely(&mut self, base: Point, point: Point) -> Reading {
        let size = self.read(base, FIRST_LOOK, Z95).so_far().map_or(1.0, |base| base.value);
        let tolerance = self.tolerance(size);
        let (mut battles, mut latest) = (FIRST_LOOK, None);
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

/// Twice as many, or as many as reach the margin if that is fewer.
fn more_battles(found: &Estimate, tolerance: f64) -> u64 {
    let factor = found.margin() * found.margin() / (tolerance * tolerance) * 1.03;
    ((found.battles as f64 * factor.min(2.0)) as u64).next_multiple_of(64).min(MOST_BATTLES)
}
