//! The chances of each count of successes.

use std::f64::consts::{SQRT_2, TAU};
use std::iter::successors;

/// Counts whose chance is under this share of the likeliest count's are left out.
const TAIL: f64 = 1e-14;
/// Above this deviation the counts are too many to list, and are grouped.
const WIDEST: f64 = 100.0;
const GROUPS_A_DEVIATION: f64 = 24.0;

pub(super) struct Binomial {
    pub lowest: f64,
    /// The distance from one count to the next. If it is over 1, each count is the lowest of a group that it stands
    /// for.
    pub step: f64,
    pub chances: Vec<f64>,
}

pub(super) fn normal_below(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

impl Binomial {
    pub fn new(tries: f64, chance: f64) -> Binomial {
        let deviation = (tries * chance * (1.0 - chance)).sqrt();
        if deviation == 0.0 {
            return Binomial { lowest: tries * chance, step: 1.0, chances: vec![1.0] };
        } else if deviation > WIDEST {
            return Binomial::grouped(tries * chance, deviation, (1.0 - 2.0 * chance) / deviation);
        }
        // Ratios outwards from the likeliest count neither underflow nor need a factorial.
        let (likeliest, odds) =
            (((tries + 1.0) * chance).floor().min(tries), chance / (1.0 - chance));
        let outwards = |step: f64| {
            let next = move |&(count, weight): &(f64, f64)| {
                let ratio = match step > 0.0 {
                    true => (tries - count) * odds / (count + 1.0),
                    false => count / ((tries - count + 1.0) * odds),
                };
                Some((count + step, weight * ratio)).filter(|next| next.1 > TAIL)
            };
            // Past 2^53 adding 1 no longer changes a count, so the `TAIL` test alone might never end the list.
            successors(Some((likeliest, 1.0)), next).take(10 * WIDEST as usize).map(|it| it.1)
        };
        let mut chances: Vec<f64> = Vec::with_capacity(16 * deviation as usize + 24);
        chances.extend(outwards(-1.0));
        let lowest = likeliest + 1.0 - chances.len() as f64;
        chances.reverse();
        chances.extend(outwards(1.0).skip(1));
        let scale = chances.iter().sum::<f64>().recip();
        chances.iter_mut().for_each(|chance| *chance *= scale);
        Binomial { lowest, step: 1.0, chances }
    }

    /// A skew-corrected normal approximation, whose error is far less than what grouping rounds off.
    fn grouped(mean: f64, deviation: f64, skew: f64) -> Binomial {
        let (lowest, step) =
            ((mean - 6.0 * deviation).floor(), (deviation / GROUPS_A_DEVIATION).ceil());
        let below = |group: u32| {
            let z = (lowest - mean + f64::from(group) * step - 0.5) / deviation;
            normal_below(z) - libm::exp(-z * z / 2.0) / TAU.sqrt() * skew * (z * z - 1.0) / 6.0
        };
        let groups = (12.0 * deviation / step) as u32;
        let edges: Vec<f64> =
            [0.0].into_iter().chain((1..groups).map(below)).chain([1.0]).collect();
        Binomial { lowest, step, chances: edges.windows(2).map(|ends| ends[1] - ends[0]).collect() }
    }

    /// Each count with its chance.
    pub fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        let count = |at: usize| self.lowest + at as f64 * self.step;
        self.chances.iter().enumerate().map(move |(at, &chance)| (count(at), chance))
    }
}
