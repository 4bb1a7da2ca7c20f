//! The chances of each count of wins or drops.

use std::f64::consts::{SQRT_2, TAU};
use std::iter::successors;

use super::game::Loot;

/// Counts whose chance is under this share of the likeliest count's are left out.
const TAIL: f64 = 1e-14;
/// Above this deviation the counts are too many to list, and are grouped.
const WIDEST: f64 = 100.0;
const GROUPS_A_DEVIATION: f64 = 24.0;
/// The limits of [`Counts::of_drop`], past which it groups counts of wins, and totals.
const MOST_COUNTS_OF_WINS: usize = 400;
const MOST_TOTALS: f64 = 16_384.0;

pub(super) struct Counts {
    pub lowest: f64,
    /// The distance from one count to the next. If it is over 1, each count is the lowest of a group that it stands
    /// for.
    pub step: f64,
    pub chances: Vec<f64>,
}

pub(super) fn normal_below(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

impl Counts {
    pub fn binomial(tries: f64, chance: f64) -> Counts {
        let deviation = (tries * chance * (1.0 - chance)).sqrt();
        if deviation == 0.0 {
            return Counts { lowest: tries * chance, step: 1.0, chances: vec![1.0] };
        } else if deviation > WIDEST {
            return Counts::grouped(tries * chance, deviation, (1.0 - 2.0 * chance) / deviation);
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
        Counts { lowest, step: 1.0, chances }
    }

    /// What a drop gives over `runs` runs that are each won with the chance `win`, in multiples of its amount. Also
    /// returns the number of outcomes that were worked out.
    pub fn of_drop(drop: &Loot, runs: f64, win: f64) -> (Counts, usize) {
        if drop.base == 0.0 || win == 1.0 {
            let extra = Counts::binomial(runs, drop.chance * win);
            let outcomes = extra.chances.len() * if extra.step > 1.0 { 4 } else { 1 };
            return (Counts { lowest: extra.lowest + runs * drop.base, ..extra }, outcomes);
        }
        // The base and the extra item both depend on the wins, so each count of wins is a case of its own.
        let wins = Counts::binomial(runs, win);
        let group = wins.chances.len().div_ceil(MOST_COUNTS_OF_WINS);
        let cases: Vec<(Counts, f64)> = (wins.outcomes().step_by(group))
            .zip(wins.chances.chunks(group))
            .map(|((won, _), chances)| (Counts::of_drop(drop, won, 1.0).0, chances.iter().sum()))
            .collect();
        let totals = || {
            cases.iter().flat_map(|(case, weight)| {
                case.outcomes().map(move |(count, chance)| (count, chance * weight))
            })
        };
        let (lowest, highest) = totals()
            .fold((f64::INFINITY, 0.0_f64), |(low, high), it| (low.min(it.0), high.max(it.0)));
        let is_listed = group == 1 && wins.step == 1.0 && cases.iter().all(|it| it.0.step == 1.0);
        let step = ((highest - lowest) / MOST_TOTALS).ceil().max(if is_listed { 1.0 } else { 2.0 });
        let place = |count: f64| ((count - lowest) / step) as usize;
        let mut chances = vec![0.0; place(highest) + 1];
        totals().for_each(|(count, chance)| chances[place(count)] += chance);
        let outcomes = chances.len() + cases.iter().map(|it| it.0.chances.len()).sum::<usize>();
        (Counts { lowest, step, chances }, outcomes)
    }

    /// A skew-corrected normal approximation, whose error is far less than what grouping rounds off.
    fn grouped(mean: f64, deviation: f64, skew: f64) -> Counts {
        let (lowest, step) =
            ((mean - 6.0 * deviation).floor(), (deviation / GROUPS_A_DEVIATION).ceil());
        let below = |group: u32| {
            let z = (lowest - mean + f64::from(group) * step - 0.5) / deviation;
            normal_below(z) - libm::exp(-z * z / 2.0) / TAU.sqrt() * skew * (z * z - 1.0) / 6.0
        };
        let groups = (12.0 * deviation / step) as u32;
        let edges: Vec<f64> =
            [0.0].into_iter().chain((1..groups).map(below)).chain([1.0]).collect();
        Counts { lowest, step, chances: edges.windows(2).map(|ends| ends[1] - ends[0]).collect() }
    }

    /// Each count with its chance.
    pub fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        let count = |at: usize| self.lowest + at as f64 * self.step;
        self.chances.iter().enumerate().map(move |(at, &chance)| (count(at), chance))
    }
}
