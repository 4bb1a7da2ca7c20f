//! How well a side does in some battles, and how much better than under other tactics in the same battles.

use oddsmith_base::Side;
use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_base::stats::{Share, WholeSums, Z95, paired_interval};
use serde::{Deserialize, Serialize};

/// A chance this near to 0 or 1 no longer tells good tactics from bad.
const NEAR_CERTAIN: f64 = 0.02;
const HP_PARTS: f64 = OutcomeBits::HP_PARTS as f64;

/// What ways to play are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The chance to win, or to get through a journey.
    Win,
    /// The mean share of the side's full HP that it has at the end.
    HpLeft,
    /// The mean share of the foes' full HP that they lack at the end.
    DamageDealt,
}

impl Measure {
    /// The measure that tells apart ways to play whose chances to win are all within these two.
    pub(in crate::battle) fn between(lowest: f64, highest: f64) -> Measure {
        match () {
            () if lowest >= 1.0 - NEAR_CERTAIN => Measure::HpLeft,
            () if highest <= NEAR_CERTAIN => Measure::DamageDealt,
            () => Measure::Win,
        }
    }
}

/// A battle's HP left and damage dealt, in [`HP_PARTS`].
fn amounts(bits: OutcomeBits, side: Side) -> [i32; 2] {
    [bits.hp_left(side), OutcomeBits::HP_PARTS - bits.hp_left(side.foe())].map(i32::from)
}

/// A mean and the ends of its 95% interval.
pub type Interval = (f64, (f64, f64));

fn around(sums: WholeSums, battles: u64) -> Interval {
    let (mean, margin) = sums.mean_and_margin(battles, HP_PARTS);
    (mean, (mean - margin, mean + margin))
}

/// All its terms are whole numbers, so it does not depend on how the battles were divided among tasks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sums {
    pub battles: u64,
    wins: u64,
    amounts: [WholeSums; 2],
}

impl Sums {
    pub(in crate::battle) fn of(battles: &[OutcomeBits], side: Side) -> Sums {
        let mut sums = Sums { battles: battles.len() as u64, ..Sums::default() };
        for &bits in battles {
            sums.wins += u64::from(bits.has(side as usize));
            sums.amounts.iter_mut().zip(amounts(bits, side)).for_each(|(to, it)| to.count(it));
        }
        sums
    }

    pub(in crate::battle) fn add(&mut self, more: &Sums) {
        self.battles += more.battles;
        self.wins += more.wins;
        self.amounts.iter_mut().zip(more.amounts).for_each(|(to, it)| to.add(it));
    }

    pub fn wins(&self) -> Share {
        Share { count: self.wins, total: self.battles.max(1) }
    }

    pub fn get(&self, measure: Measure) -> Interval {
        match measure {
            Measure::Win => (self.wins().value(), self.wins().interval()),
            Measure::HpLeft => around(self.amounts[0], self.battles.max(1)),
            Measure::DamageDealt => around(self.amounts[1], self.battles.max(1)),
        }
    }
}

/// The differences between two ways to play, battle by battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gains {
    pub battles: u64,
    gained: u64,
    lost: u64,
    amounts: [WholeSums; 2],
}

impl Gains {
    pub(super) fn of(before: &[OutcomeBits], after: &[OutcomeBits], side: Side) -> Gains {
        let mut gains = Gains::default();
        for (&before, &after) in before.iter().zip(after) {
            let [won, wins] = [before, after].map(|bits| bits.has(side as usize));
            gains.battles += 1;
            gains.gained += u64::from(wins && !won);
            gains.lost += u64::from(won && !wins);
            let [old, new] = [before, after].map(|bits| amounts(bits, side));
            (0..2).for_each(|at| gains.amounts[at].count(new[at] - old[at]));
        }
        gains
    }

    pub(super) fn add(&mut self, more: &Gains) {
        self.battles += more.battles;
        self.gained += more.gained;
        self.lost += more.lost;
        self.amounts.iter_mut().zip(more.amounts).for_each(|(to, it)| to.add(it));
    }

    pub fn get(&self, measure: Measure) -> Interval {
        let battles = self.battles.max(1);
        match measure {
            Measure::Win => {
                let mean = (self.gained as f64 - self.lost as f64) / battles as f64;
                let (low, high) = paired_interval(self.gained, self.lost, battles);
                (mean, (low.min(mean), high.max(mean)))
            }
            Measure::HpLeft => around(self.amounts[0], battles),
            Measure::DamageDealt => around(self.amounts[1], battles),
        }
    }

    /// The same, seen from the other way to play.
    pub(super) fn reversed(self) -> Gains {
        Gains {
            gained: self.lost,
            lost: self.gained,
            amounts: self.amounts.map(WholeSums::negated),
            ..self
        }
    }

    /// The mean and its standard error.
    pub(super) fn with_error(&self, measure: Measure) -> (f64, f64) {
        let (mean, (low, high)) = self.get(measure);
        (mean, (high - low) / 2.0 / Z95)
    }
}
