//! A figure with its interval, and the sums that it comes from.

use oddsmith_base::Method;
use oddsmith_base::number::{Bounds, exact_percent};
use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_base::stats::{Share, WholeSums, Z95, paired_interval};
use serde::Serialize;

use super::Figure;
use crate::summary::Cell;

/// A figure, or a difference of two.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// A share from 0 to 1, or a number of rounds or items.
    pub value: f64,
    /// The low end of its interval, which is a 95% one except in a check. The value itself if it is exact.
    pub low: f64,
    /// The high end.
    pub high: f64,
    /// How it was found.
    pub method: Method,
    /// The battles counted. 0 if it is exact.
    pub battles: u64,
    #[serde(skip)]
    bounds: Bounds,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Sums {
    pub battles: u64,
    events: [u64; OutcomeBits::EVENTS],
    /// The figures that follow the events.
    amounts: [WholeSums; OutcomeBits::FIGURES - OutcomeBits::EVENTS],
}

impl Sums {
    /// Every term is a whole number, so the sums do not depend on the order of the battles.
    pub fn add(&mut self, outcome_bits: &[OutcomeBits]) {
        self.battles += outcome_bits.len() as u64;
        for bits in outcome_bits {
            (0..OutcomeBits::EVENTS)
                .for_each(|event| self.events[event] += u64::from(bits.has(event)));
            for (sums, figure) in self.amounts.iter_mut().zip(OutcomeBits::EVENTS..) {
                sums.count(bits.whole(figure));
            }
        }
    }

    /// The figure, with an interval of `deviations` standard deviations on each side.
    pub fn estimate(&self, figure: Figure, deviations: f64) -> Estimate {
        let (battles, at) = (self.battles, figure.index());
        let (value, (low, high)) = match self.events.get(at) {
            Some(&count) => {
                (count as f64 / battles as f64, Share { count, total: battles }.within(deviations))
            }
            None => around(self.amounts[at - OutcomeBits::EVENTS], figure, battles, deviations),
        };
        Estimate { value, low, high, method: Method::Simulated, battles, bounds: Bounds::Uncertain }
    }
}

fn around(sums: WholeSums, figure: Figure, battles: u64, deviations: f64) -> (f64, (f64, f64)) {
    let (mean, margin) = sums.mean_and_margin(battles, OutcomeBits::scale(figure.index()));
    let margin = margin * deviations / Z95;
    (mean, (mean - margin, mean + margin))
}

impl Estimate {
    pub(super) fn exact(value: f64, bounds: Bounds) -> Estimate {
        Estimate { value, low: value, high: value, method: Method::Exact, battles: 0, bounds }
    }

    /// `other` minus `base`, compared battle by battle. Each holds the figure as [`OutcomeBits::whole`] gives it.
    pub(super) fn paired(base: &[i32], other: &[i32], figure: Figure) -> Estimate {
        let changes = || base.iter().zip(other).map(|(base, other)| other - base);
        let battles = changes().len() as u64;
        let (value, (low, high)) = if figure.is_chance() {
            let [gained, lost] = [1, -1].map(|by| changes().filter(|&it| it == by).count() as u64);
            ((gained as f64 - lost as f64) / battles as f64, paired_interval(gained, lost, battles))
        } else {
            let mut sums = WholeSums::default();
            changes().for_each(|change| sums.count(change));
            around(sums, figure, battles, Z95)
        };
        Estimate {
            value,
            low: low.min(value),
            high: high.max(value),
            method: Method::Simulated,
            battles,
            bounds: Bounds::Uncertain,
        }
    }

    /// `self` minus `base`. At most one of the two may be simulated.
    pub(super) fn less(self, base: Estimate) -> Estimate {
        let simulated = if self.is_exact() { base } else { self };
        Estimate {
            value: self.value - base.value,
            low: self.low - base.high,
            high: self.high - base.low,
            bounds: Bounds::Uncertain,
            ..simulated
        }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.method == Method::Exact
    }

    pub(super) fn margin(&self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }

    pub(super) fn holds(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub(super) fn cell(&self, figure: Figure) -> Cell {
        let count = (self.value * self.battles as f64).round() as u64;
        match (figure.is_chance(), self.is_exact()) {
            (true, true) => Cell::new(self.value, exact_percent(self.value, self.bounds)),
            (true, false) => Cell::share(Share { count, total: self.battles }, Bounds::Uncertain),
            (false, _) if figure.is_share() => Cell::mean_share(self.value, self.margin()),
            (false, true) => Cell::mean(self.value, 2),
            (false, false) => Cell::estimate(self.value, Some(self.margin())),
        }
    }

    /// Formats a difference, in percentage points or in what the figure counts.
    pub(super) fn change_cell(&self, figure: Figure) -> Cell {
        let (scale, decimals) = if figure.is_share() { (100.0, 1) } else { (1.0, 2) };
        Cell::change(
            self.value,
            (!self.is_exact()).then_some((self.low, self.high)),
            scale,
            decimals,
        )
    }
}
