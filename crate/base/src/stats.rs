//! Confidence intervals and other statistics of simulated battles.

use serde::{Deserialize, Serialize};

/// The normal quantile of a two-sided 95% interval.
pub const Z95: f64 = 1.959_963_984_540_054;

/// How a figure was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Worked out from the rules, with no sampling error.
    Exact,
    /// Counted over simulated battles.
    Simulated,
}

impl std::fmt::Display for Method {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Method::Exact => "exact",
            Method::Simulated => "simulated",
        })
    }
}

/// Something that happened in `count` of `total` battles, `total` being at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub count: u64,
    pub total: u64,
}

impl Share {
    pub fn value(self) -> f64 {
        self.count as f64 / self.total as f64
    }

    /// The 95% Wilson interval.
    pub fn interval(self) -> (f64, f64) {
        self.within(Z95)
    }

    /// The Wilson interval of `z` standard deviations.
    pub fn within(self, z: f64) -> (f64, f64) {
        let (count, total) = (self.count as f64, self.total as f64);
        let centre = count + z * z / 2.0;
        let reach = z * (count * (total - count) / total + z * z / 4.0).sqrt();
        let end = |count: f64| count / (total + z * z);
        (
            if self.count == 0 { 0.0 } else { end(centre - reach) },
            if self.count == self.total { 1.0 } else { end(centre + reach) },
        )
    }

    /// The distance to the farther end of the interval.
    pub fn margin(self) -> f64 {
        let (low, high) = self.interval();
        (self.value() - low).max(high - self.value())
    }
}

/// Whether two sides' wins differ by more than chance explains (a sign test at 5%).
pub fn clearly_differ(a: u64, b: u64) -> bool {
    a.abs_diff(b) as f64 - 1.0 > Z95 * ((a + b) as f64).sqrt()
}

/// The log-likelihood ratio of two shares against their being one, with the sign of the first less the second. Chance
/// alone exceeds `x` in size less often than about e^-x, which holds for rare losses too, as a normal approximation does not.
pub fn evidence([with, without]: [Share; 2]) -> f64 {
    let fit = |Share { count, total }: Share| {
        let term = |part: u64| match part {
            0 => 0.0,
            _ => part as f64 * libm::log(part as f64 / total as f64),
        };
        term(count) + term(total - count)
    };
    let both = Share { count: with.count + without.count, total: with.total + without.total };
    let sign = if with.count * without.total > without.count * with.total { 1.0 } else { -1.0 };
    sign * (fit(with) + fit(without) - fit(both))
}

/// The progress, from 0 to 1, of a run that goes on until every share's margin is at most `wanted`.
pub fn share_of_precision(shares: &[Share], wanted: f64) -> f64 {
    let reached = (wanted / shares.iter().map(|it| it.margin()).fold(0.0, f64::max)).min(1.0);
    reached * reached
}

/// The number of battles that is enough for this margin, whatever the odds.
pub fn battles_for(margin: f64) -> u64 {
    (Z95 * Z95 / 4.0 / margin / margin) as u64
}

/// The 95% interval of a change in a share, over pairs of battles of which some `gained` the event
/// and some `lost` it. Agresti and Min's half counts keep it wide enough when hardly any pair differs.
pub fn paired_interval(gained: u64, lost: u64, pairs: u64) -> (f64, f64) {
    let (change, differing) = (gained as f64 - lost as f64, (gained + lost) as f64 + 1.0);
    let pairs = pairs as f64 + 2.0;
    let reach = Z95 * (differing - change * change / pairs).sqrt();
    (((change - reach) / pairs).max(-1.0), ((change + reach) / pairs).min(1.0))
}

/// Half the width of a mean's 95% interval. `None` with fewer than 30 values.
pub fn mean_margin(sum: f64, squares: f64, count: u64) -> Option<f64> {
    let total = count as f64;
    let variance = (squares - sum * sum / total) / (total - 1.0);
    (count >= 30).then(|| Z95 * (variance.max(0.0) / total).sqrt())
}

/// The sums that give the mean of whole numbers and its margin. They are exact, so their terms may come in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WholeSums {
    sum: i128,
    squares: i128,
}

impl WholeSums {
    pub fn count(&mut self, value: i32) {
        self.sum += i128::from(value);
        self.squares += i128::from(i64::from(value) * i64::from(value));
    }

    pub fn add(&mut self, more: WholeSums) {
        self.sum += more.sum;
        self.squares += more.squares;
    }

    pub fn negated(self) -> WholeSums {
        WholeSums { sum: -self.sum, ..self }
    }

    pub fn are_of_equal_values(self, count: u64) -> bool {
        self.sum.checked_pow(2) == self.squares.checked_mul(count.into())
    }

    /// The mean of `count` values, each divided by `scale`, and half the width of its 95% interval.
    pub fn mean_and_margin(self, count: u64, scale: f64) -> (f64, f64) {
        let (sum, squares) = (self.sum as f64 / scale, self.squares as f64 / scale / scale);
        let mean = sum / count as f64;
        // Even if all values were the same, a rare other one may exist, so the margin is never zero.
        (mean, mean_margin(sum, squares, count).unwrap_or(mean.abs()).max(3.0 / count as f64))
    }
}

/// The number of standard deviations that a normal error exceeds, in either direction, with this chance.
pub fn deviations_for(chance: f64) -> f64 {
    let (mut low, mut high) = (0.0, 40.0);
    for _ in 0..60 {
        let middle = f64::midpoint(low, high);
        *(if libm::erfc(middle / std::f64::consts::SQRT_2) > chance {
            &mut low
        } else {
            &mut high
        }) = middle;
    }
    high
}

pub fn mean(sum: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| sum / count as f64)
}

/// Adds `factor` times `from` to the start of `to`. It is not inlined, because a browser optimises a function only between
/// calls.
#[inline(never)]
pub fn add_scaled(to: &mut [f64], from: &[f64], factor: f64) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}

/// The chance of each number of successes in `tries` tries. It works outwards from the likeliest number, whose chance
/// cannot underflow.
pub fn binomial(tries: usize, chance: f64) -> Vec<f64> {
    let likeliest = (((tries + 1) as f64 * chance) as usize).min(tries);
    let next_over_this =
        |count: usize| (tries - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance);
    let mut chances = vec![0.0; tries + 1];
    chances[likeliest] = 1.0;
    (likeliest..tries)
        .for_each(|count| chances[count + 1] = chances[count] * next_over_this(count));
    (0..likeliest)
        .rev()
        .for_each(|count| chances[count] = chances[count + 1] / next_over_this(count));
    let total: f64 = chances.iter().sum();
    chances.iter().map(|chance| chance / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_match_the_textbook() {
        for (count, total, low, high) in
            [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (29, 29, 0.8830, 1.0)]
        {
            let found = Share { count, total }.interval();
            assert!((found.0 - low).abs() < 5e-5 && (found.1 - high).abs() < 5e-5, "{found:?}");
        }
    }

    #[test]
    fn deviations_match_the_tables() {
        assert!(
            (deviations_for(0.05) - Z95).abs() < 1e-12
                && (deviations_for(0.005) - 2.807034).abs() < 1e-6
        );
    }

    #[test]
    fn a_few_wins_prove_nothing() {
        assert!(!clearly_differ(5, 0));
        assert!(clearly_differ(6, 0));
        assert!(!clearly_differ(50_100, 49_900));
        assert!(clearly_differ(50_400, 49_600));
    }
}
