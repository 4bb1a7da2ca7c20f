//! Plays a plan many times, where its chance is too much work to compute.

use std::f64::consts::TAU;

use oddsmith_base::stats::Share;
use oddsmith_base::stream::Stream;

use super::cover::Cover;

/// The budget of rolls for all tries together, where a try rolls once for each stage and each drop.
const ROLLS: u64 = 2_000_000;

/// Above a mean of 60, a skew-corrected normal approximation is within the sampling error.
fn successes(tries: f64, chance: f64, stream: &mut Stream) -> f64 {
    let (mean, rest) = (tries * chance, 1.0 - chance);
    if chance > 0.5 {
        return tries - successes(tries, rest, stream);
    } else if mean == 0.0 {
        return 0.0;
    } else if mean > 60.0 {
        let normal = (-2.0 * libm::log(stream.share())).sqrt() * libm::cos(TAU * stream.share());
        return (mean
            + (mean * rest).sqrt() * normal
            + (rest - chance) * (normal * normal - 1.0) / 6.0)
            .round()
            .clamp(0.0, tries);
    }
    let (mut left, mut exactly, mut count) = (stream.share(), libm::pow(rest, tries), 0.0);
    while left > exactly && exactly > 0.0 && count < tries {
        left -= exactly;
        exactly *= (tries - count) / (count + 1.0) * chance / rest;
        count += 1.0;
    }
    count
}

impl Cover {
    fn rolls(&self, runs: &[f64]) -> u64 {
        self.stages
            .iter()
            .zip(runs)
            .filter(|(_, count)| **count > 0.0)
            .map(|(stage, _)| 1 + stage.drops.len() as u64)
            .sum::<u64>()
            .max(1)
    }

    pub fn simulate(&self, runs: &[f64], seed: u64) -> Share {
        let (total, mut gains) =
            ((ROLLS / self.rolls(runs)).clamp(2000, 20_000), self.needs.clone());
        let played: Vec<_> =
            self.stages.iter().zip(runs).filter(|(_, count)| **count > 0.0).collect();
        let is_enough = |&number: &u64| {
            let mut stream = Stream::new(seed, number);
            gains.fill(0.0);
            for &(stage, &count) in &played {
                let wins = successes(count, stage.win, &mut stream);
                stage.drops.iter().for_each(|drop| {
                    gains[drop.material] +=
                        drop.base * wins + drop.amount * successes(wins, drop.chance, &mut stream)
                });
            }
            gains.iter().zip(&self.needs).all(|(gain, need)| gain >= need)
        };
        Share { count: (0..total).filter(is_enough).count() as u64, total }
    }
}
