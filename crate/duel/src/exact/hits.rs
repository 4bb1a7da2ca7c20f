//! How many hits it takes to fell the foe.

use std::ops::RangeInclusive;

use super::irwin_hall;
use crate::strike::{Chance, Strike};

/// The counts of hits that fell the foe with a chance above e^-`depth`, from the sub-Gaussian
/// bound: n uniforms stray y from their mean with a chance under e^(-6y²/n).
pub(super) fn likely(strike: &Strike, depth: f64) -> RangeInclusive<f64> {
    let (mean, slack) = (strike.plain_damage(), strike.spread * (depth / 6.0).sqrt());
    let root = (slack * slack + 4.0 * mean * strike.foe_hp).sqrt();
    let hits = |slack: f64| (root + slack) / (2.0 * mean) * ((root + slack) / (2.0 * mean));
    let within = |hits: f64| hits.max(strike.fewest_hits()).min(strike.most_hits());
    within(hits(-slack).floor())..=within(hits(slack).ceil())
}

/// For each count in `counts`: the chance that this very hit fells the foe, and that the foe
/// stood before it.
pub(super) fn chances(strike: &Strike, counts: RangeInclusive<u32>) -> (Vec<f64>, Vec<f64>) {
    let mut before = felled_by(strike, counts.start() - 1);
    counts
        .map(|hits| {
            let after = felled_by(strike, hits);
            // Subtracting in the smaller tail keeps the digits of a slim chance.
            let felling =
                if after.yes < 0.5 { after.yes - before.yes } else { before.no - after.no };
            let stood = std::mem::replace(&mut before, after).no;
            (felling.max(0.0), stood)
        })
        .unzip()
}

fn felled_by(strike: &Strike, hits: u32) -> Chance {
    match f64::from(hits) {
        n if n < strike.fewest_hits() => Chance::new(0.0),
        n if n >= strike.most_hits() => Chance::new(1.0),
        n => irwin_hall::reaches(hits, (strike.foe_hp - n * strike.base) / strike.spread),
    }
}
