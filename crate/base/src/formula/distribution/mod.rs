//! Every result that a formula can have, with its chance.

mod dice;
mod operations;
mod walk;

use serde::{Deserialize, Serialize};

use crate::number::paper::exceeds;

/// Why a formula has no [`Distribution`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoDistribution {
    /// There are too many outcomes to list quickly, or `uniform` rolls are combined in a way that pieces cannot hold.
    TooManyOutcomes,
    /// A step can have no value, as `0 / 0`.
    NoValue,
    TooManyDice,
}

/// A single value if `width` is 0. Otherwise every real from `low` to `low + width`, all equally likely.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub low: f64,
    pub width: f64,
    pub chance: f64,
}

/// At least one piece, sorted by `low`, with chances that sum to 1. Pieces with a width may overlap others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distribution(Vec<Piece>);

impl Piece {
    pub fn single(value: f64, chance: f64) -> Piece {
        Piece { low: value, width: 0.0, chance }
    }

    /// Sorted, with the chances of equal pieces added up.
    pub fn merged(mut pieces: Vec<Piece>) -> Vec<Piece> {
        // Adding zero turns -0 into 0.
        pieces.iter_mut().for_each(|piece| piece.low += 0.0);
        pieces.sort_by(|x, y| x.low.total_cmp(&y.low).then(x.width.total_cmp(&y.width)));
        pieces.dedup_by(|later, first| {
            let is_same = (later.low, later.width) == (first.low, first.width);
            first.chance += if is_same { later.chance } else { 0.0 };
            is_same
        });
        pieces
    }

    pub fn high(&self) -> f64 {
        self.low + self.width
    }

    pub fn middle(&self) -> f64 {
        self.low + self.width / 2.0
    }

    /// The share of this piece that lies under `limit`.
    pub fn share_under(&self, limit: f64) -> f64 {
        match self.width {
            0.0 => f64::from(exceeds(limit, self.low)),
            _ if !exceeds(limit, self.low) => 0.0,
            _ if !exceeds(self.high(), limit) => 1.0,
            width => (limit - self.low) / width,
        }
    }

    /// The chance that a value of this piece is under one of `other`.
    fn share_under_piece(&self, other: &Piece) -> f64 {
        match (self.width, other.width) {
            (_, 0.0) => self.share_under(other.low),
            (0.0, _) => 1.0 - other.share_under(self.low),
            _ if self.high() <= other.low => 1.0,
            _ => {
                // The integral of `share_under` up to a limit.
                let integral = |limit: f64| {
                    let inside = (limit - self.low).clamp(0.0, self.width);
                    inside * inside / (2.0 * self.width) + (limit - self.high()).max(0.0)
                };
                (integral(other.high()) - integral(other.low)) / other.width
            }
        }
    }
}

impl Distribution {
    pub fn certain(value: f64) -> Distribution {
        Distribution(vec![Piece::single(value, 1.0)])
    }

    /// Merges equal pieces, and scales the chances to sum to 1. There must be a piece.
    pub fn of(pieces: Vec<Piece>) -> Distribution {
        let mut pieces = Piece::merged(pieces);
        let total: f64 = pieces.iter().map(|piece| piece.chance).sum();
        pieces.iter_mut().for_each(|piece| piece.chance /= total);
        Distribution(pieces)
    }

    /// One of several distributions, each with its chance. At least one chance must be above 0.
    pub fn mix<'a>(parts: impl IntoIterator<Item = (&'a Distribution, f64)>) -> Distribution {
        let possible = parts.into_iter().filter(|part| part.1 > 0.0);
        Distribution::of(possible.flat_map(|(part, chance)| part.scaled(chance)).collect())
    }

    fn scaled(&self, factor: f64) -> impl Iterator<Item = Piece> {
        self.0.iter().map(move |piece| Piece { chance: piece.chance * factor, ..*piece })
    }

    /// The same, with each value under `floor` raised to it.
    pub fn at_least(&self, floor: f64) -> Distribution {
        let mut pieces = Vec::new();
        self.0.iter().for_each(|&piece| operations::limit(piece, floor, true, &mut pieces));
        Distribution::of(pieces)
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    /// Whether every piece is a single value.
    pub fn is_discrete(&self) -> bool {
        self.0.iter().all(|piece| piece.width == 0.0)
    }

    pub fn least(&self) -> f64 {
        self.0[0].low
    }

    pub fn most(&self) -> f64 {
        self.0.iter().map(Piece::high).fold(f64::NEG_INFINITY, f64::max)
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().map(|piece| piece.chance * piece.middle()).sum()
    }

    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        let square = |x: f64| x * x;
        let of_piece = |piece: &Piece| square(piece.middle() - mean) + square(piece.width) / 12.0;
        self.0.iter().map(|piece| piece.chance * of_piece(piece)).sum()
    }

    /// The chances that a value of this is under, equal to and over one of `other`. `None` if that would take long.
    pub fn compare(&self, other: &Distribution) -> Option<[f64; 3]> {
        const MOST_PAIRS: usize = 1 << 20;
        (self.0.len() * other.0.len() <= MOST_PAIRS).then_some(())?;
        let mut chances = [0.0; 3];
        for (x, y) in self.0.iter().flat_map(|x| other.0.iter().map(move |y| (x, y))) {
            let (under, over) = (x.share_under_piece(y), y.share_under_piece(x));
            let shares = [under, f64::from(under == 0.0 && over == 0.0), over];
            (0..3).for_each(|at| chances[at] += x.chance * y.chance * shares[at]);
        }
        let total: f64 = chances.iter().sum();
        Some(chances.map(|chance| chance / total))
    }
}
