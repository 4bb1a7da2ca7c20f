//! Sums of whole numbers. Their chances lie in plain arrays, which is many times faster than pieces.

use super::walk::{Found, Walk};
use super::{Distribution, Piece};
use crate::formula::DiceRoll;
use crate::number::paper::is_whole;
use crate::stats::{add_scaled, binomial};

/// How many multiplications in an array cost as much as one step of a [`Walk`].
const PRODUCTS_A_STEP: f64 = 48.0;

impl Distribution {
    /// `weights[i]` belongs to the value `least + i`.
    pub(super) fn of_whole(least: f64, weights: &[f64]) -> Distribution {
        let values = weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0);
        Distribution::of(values.map(|(at, &it)| Piece::single(least + at as f64, it)).collect())
    }

    /// The chance of each whole number from the least on, if the values are whole and fill most of their range.
    fn as_whole(&self) -> Option<Vec<f64>> {
        let (least, most) = (self.least(), self.most());
        let is_dense = most - least < 4.0 * self.0.len() as f64 && least.abs() < 1e15;
        (is_dense && self.is_discrete() && self.0.iter().all(|it| is_whole(it.low))).then(|| {
            let mut chances = vec![0.0; (most - least) as usize + 1];
            self.0.iter().for_each(|piece| chances[(piece.low - least) as usize] = piece.chance);
            chances
        })
    }
}

/// The chances of the sum. One that is too small for a float stays above 0, so that the sum's range is right.
fn sum_of(x: &[f64], y: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; x.len() + y.len() - 1];
    y.iter().enumerate().for_each(|(at, &chance)| add_scaled(&mut sum[at..], x, chance));
    keep_ends_possible(sum)
}

fn keep_ends_possible(mut chances: Vec<f64>) -> Vec<f64> {
    const SLIMMEST: f64 = 1e-150;
    for end in [0, chances.len() - 1] {
        chances[end] = chances[end].max(SLIMMEST);
    }
    chances
}

impl Walk {
    /// `None` unless both are dense in whole numbers.
    pub(super) fn whole_sum(&mut self, x: &Distribution, y: &Distribution) -> Option<Found> {
        let (first, second) = (x.as_whole()?, y.as_whole()?);
        let (lengths, least) = ([first.len() as f64, second.len() as f64], x.least() + y.least());
        let spent = self.spend(lengths[0] * lengths[1] / PRODUCTS_A_STEP + lengths[0] + lengths[1]);
        Some(spent.map(|()| Distribution::of_whole(least, &sum_of(&first, &second))))
    }

    pub(super) fn dice(&mut self, dice: DiceRoll) -> Found {
        let DiceRoll { count, sides, kept, keeps_lowest } = dice;
        let sums = kept * (sides - 1.0) + 1.0;
        let products = if kept == count { count } else { kept * kept } * sides * sums / 2.0;
        self.spend(products / PRODUCTS_A_STEP + sums + count)?;
        let mut chances = if kept == count {
            let die = vec![1.0 / sides; sides as usize];
            (0..count as usize).fold(vec![1.0], |sum, _| sum_of(&sum, &die))
        } else {
            self.spend(sides * kept * count / 8.0)?;
            highest(count as usize, sides as usize, kept as usize)
        };
        if keeps_lowest {
            chances.reverse();
        }
        Ok(Distribution::of_whole(kept, &chances))
    }
}

/// The chances for the sum of the highest `kept` of `count` dice, from its least value on.
///
/// The faces are taken from the highest down. `open[n]` has the chance of each sum so far when n dice have shown a
/// higher face. Once `kept` dice are placed, the others no longer matter.
fn highest(count: usize, sides: usize, kept: usize) -> Vec<f64> {
    let empty = vec![0.0; kept * (sides - 1) + 1];
    let (mut done, mut open) = (empty.clone(), vec![empty.clone(); kept]);
    open[0][0] = 1.0;
    for above_one in (0..sides).rev() {
        let mut next = vec![empty.clone(); kept];
        for (placed, sums) in open.iter().enumerate() {
            let showing = binomial(count - placed, 1.0 / (above_one + 1) as f64);
            let (too_few, enough) = showing.split_at(kept - placed);
            for (more, &chance) in too_few.iter().enumerate() {
                add_scaled(&mut next[placed + more][more * above_one..], sums, chance);
            }
            add_scaled(&mut done[(kept - placed) * above_one..], sums, enough.iter().sum());
        }
        open = next;
    }
    keep_ends_possible(done)
}
