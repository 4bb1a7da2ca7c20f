//! Chances, written with no more certainty than they have.

use super::{fixed, in_words};
use crate::stats::Share;

/// Whether the rules make an outcome impossible or certain. A float cannot tell, since it may round to 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Bounds {
    Impossible,
    Uncertain,
    Certain,
}

impl Bounds {
    pub fn new(can_happen: bool, can_fail: bool) -> Bounds {
        match (can_happen, can_fail) {
            (false, _) => Bounds::Impossible,
            (true, true) => Bounds::Uncertain,
            (true, false) => Bounds::Certain,
        }
    }

    /// Of a simulated share. Only a run in which nothing is rolled, and which is thus `is_certain`, can settle it.
    pub fn of(share: Share, is_certain: bool) -> Bounds {
        Bounds::new(share.count > 0 || !is_certain, share.count < share.total || !is_certain)
    }

    fn settled(self) -> Option<String> {
        match self {
            Bounds::Impossible => Some("0%".into()),
            Bounds::Uncertain => None,
            Bounds::Certain => Some("100%".into()),
        }
    }
}

/// One decimal, and up to four near 0% and 100%.
pub fn exact_percent(chance: f64, bounds: Bounds) -> String {
    bounds.settled().unwrap_or_else(|| {
        let gap = chance.min(1.0 - chance) * 100.0;
        match gap {
            0.1.. => fixed(chance * 100.0, 1) + "%",
            0.01.. => fixed(chance * 100.0, 3) + "%",
            0.0001.. => fixed(chance * 100.0, 4) + "%",
            _ if chance < 0.5 => "<0.0001%".into(),
            _ => ">99.9999%".into(),
        }
    })
}

/// The share and its 95% interval: `19.5%` and `±0.2`. With few events the interval is asymmetric, so it is given as a
/// range. With none, only a bound is given.
pub fn simulated_percent(share: Share, bounds: Bounds) -> (String, String) {
    const FEW: u64 = 30;
    if let Some(text) = bounds.settled() {
        return (text, String::new());
    }
    let (low, high) = share.interval();
    let [value, low, high, margin] = [share.value(), low, high, share.margin()].map(|x| x * 100.0);
    let up =
        |x: f64, decimals| (x * libm::exp10(decimals as f64)).ceil() / libm::exp10(decimals as f64);
    let down = |x: f64, decimals| -up(-x, decimals);
    let decimals = first_decimal(margin);
    // Over a handful of battles the bound alone would hide what happened.
    let tally = if share.total < 100 {
        format!("({} of {})", share.count, share.total)
    } else {
        String::new()
    };
    match share.count.min(share.total - share.count) {
        0 if share.count == 0 => (format!("<{}%", fixed(up(high, decimals), decimals)), tally),
        0 => (format!(">{}%", fixed(down(low, decimals), decimals)), tally),
        1..FEW => {
            let decimals = first_decimal(low.min(100.0 - high)).max(decimals);
            let ends = [down(low, decimals), up(high, decimals)].map(|end| fixed(end, decimals));
            let decimals = first_decimal(value.min(100.0 - value).min(margin));
            (format!("{}%", fixed(value, decimals)), format!("({}–{})", ends[0], ends[1]))
        }
        _ => {
            // Halves round towards 50, so that 35.95 and 64.05 still sum to 100.
            let value = value + (50.0 - value).signum() * 1e-11;
            (format!("{}%", fixed(value, decimals)), format!("±{}", fixed(margin, decimals)))
        }
    }
}

/// The decimal place of a number's first digit. `100 − 99.999` counts as the 0.001 that it is meant to be.
pub fn first_decimal(value: f64) -> usize {
    (-(libm::log10(value) + 1e-6).floor()).clamp(0.0, 12.0) as usize
}

/// A slim chance in words: `about 1 in 351 billion`.
pub fn one_in(chance: f64) -> String {
    if chance < 1.001e-15 {
        "less than 1 in 1,000 trillion".into()
    } else {
        format!("about 1 in {}", in_words(1.0 / chance))
    }
}

#[cfg(test)]
mod tests {
    use super::Bounds::*;
    use super::*;

    #[test]
    fn nothing_uncertain_reads_as_0_or_100_percent() {
        for (chance, text) in [
            (0.80398, "80.4%"),
            (0.9996, "99.960%"),
            (0.999901970395, "99.9902%"),
            (9.80296e-5, "0.0098%"),
            (2.8e-12, "<0.0001%"),
            (0.0, "<0.0001%"),
            (1.0, ">99.9999%"),
        ] {
            assert_eq!(exact_percent(chance, Uncertain), text);
        }
        assert_eq!(exact_percent(0.0, Impossible), "0%");
        assert_eq!(exact_percent(1.0, Certain), "100%");
    }

    #[test]
    fn a_simulated_share_has_the_digits_that_its_interval_supports() {
        for (count, total, text) in [
            (19_532, 100_000, "19.5% ±0.2"),
            (195_321_000, 1_000_000_000, "19.532% ±0.002"),
            (35_950, 100_000, "36.0% ±0.3"),
            (64_050, 100_000, "64.0% ±0.3"),
            (195, 1_000, "20% ±3"),
            (0, 100_000, "<0.004% "),
            (100_000, 100_000, ">99.996% "),
            (1, 100_000, "0.001% (0.0001–0.0057)"),
            (99_999, 100_000, "99.999% (99.9943–99.9999)"),
            (1, 1, ">20% (1 of 1)"),
        ] {
            let (value, interval) = simulated_percent(Share { count, total }, Uncertain);
            assert_eq!(format!("{value} {interval}"), text);
        }
    }
}
