//! How an amount is spread over many journeys, in a fixed amount of memory.

use serde::{Deserialize, Serialize};

const BINS: usize = 256;

/// A histogram from 0, whose bins double in width whenever an amount falls beyond the last. It therefore comes out the same
/// in whatever order the amounts are added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// A power of two.
    bins_a_unit: f64,
    counts: Vec<u64>,
    sum: f64,
    least: f64,
    most: f64,
}

impl Default for Spread {
    fn default() -> Spread {
        Spread {
            bins_a_unit: BINS as f64,
            counts: Vec::new(),
            sum: 0.0,
            least: f64::MAX,
            most: 0.0,
        }
    }
}

impl Spread {
    /// `amount` is finite, and not below 0.
    #[inline]
    pub fn count(&mut self, amount: f64) {
        if amount > self.most || amount < self.least {
            self.make_room(amount);
        }
        self.counts[(amount * self.bins_a_unit) as usize] += 1;
        self.sum += amount;
    }

    #[inline(never)]
    fn make_room(&mut self, amount: f64) {
        (self.least, self.most) = (self.least.min(amount), self.most.max(amount));
        while self.most * self.bins_a_unit >= BINS as f64 {
            self.counts = self.counts.chunks(2).map(|pair| pair.iter().sum()).collect();
            self.bins_a_unit /= 2.0;
        }
        self.counts.resize((self.most * self.bins_a_unit) as usize + 1, 0);
    }

    pub fn add(&mut self, other: &Spread) {
        if other.counts.is_empty() {
            return;
        }
        [other.least, other.most].into_iter().for_each(|amount| self.make_room(amount));
        let ratio = self.bins_a_unit / other.bins_a_unit;
        for (bin, count) in other.counts.iter().enumerate() {
            self.counts[(bin as f64 * ratio) as usize] += count;
        }
        self.sum += other.sum;
    }

    fn total(&self) -> f64 {
        self.counts.iter().sum::<u64>() as f64
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.total()
    }

    /// The amount that this share of all amounts does not exceed. It is exact for whole amounts under 256, and otherwise
    /// within 1% of the largest.
    pub fn quantile(&self, share: f64) -> f64 {
        let (wanted, mut seen) = (share * self.total(), 0);
        let bin = self.counts.iter().position(|count| {
            seen += count;
            seen as f64 >= wanted
        });
        let bin = bin.unwrap_or(0);
        match bin {
            _ if bin + 1 == self.counts.len() => self.most,
            _ if bin == (self.least * self.bins_a_unit) as usize => self.least,
            _ if self.bins_a_unit >= 1.0 => bin as f64 / self.bins_a_unit,
            _ => (bin as f64 + 0.5) / self.bins_a_unit,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread_of(amounts: impl Iterator<Item = u32>) -> Spread {
        let mut spread = Spread::default();
        amounts.for_each(|amount| spread.count(amount.into()));
        spread
    }

    #[test]
    fn small_whole_amounts_have_exact_quantiles() {
        let spread = spread_of(1..=200);
        assert_eq!([0.1, 0.5, 0.9].map(|share| spread.quantile(share)), [20.0, 100.0, 180.0]);
        assert_eq!(spread.mean(), 100.5);
    }

    #[test]
    fn parts_add_up_to_the_whole_in_any_order() {
        let (mut rising, mut falling) = (spread_of(0..3), spread_of(3..10_000));
        rising.add(&spread_of(3..10_000));
        falling.add(&spread_of(0..3));
        assert_eq!([&rising, &falling], [&spread_of(0..10_000); 2]);
        assert!((rising.quantile(0.9) - 9000.0).abs() <= 100.0);
    }
}
