//! How amounts become whole, and the range that a stat is kept in.

use oddsmith_base::number::paper;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Rounding {
    #[default]
    None,
    Down,
    Up,
    Nearest,
    /// To the nearest, with halves going down.
    HalfDown,
}

impl Rounding {
    #[inline(always)]
    pub fn apply(self, amount: f64) -> f64 {
        match self {
            Rounding::None => amount,
            Rounding::Down => amount.floor(),
            Rounding::Up => amount.ceil(),
            Rounding::Nearest => paper::round(amount),
            Rounding::HalfDown => 0.0 - paper::round(-amount),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatLimits {
    pub low: f64,
    pub high: f64,
    pub rounding: Rounding,
}

impl StatLimits {
    pub fn apply(self, amount: f64) -> f64 {
        self.rounding.apply(amount.max(self.low).min(self.high))
    }
}

/// A fighter's stat that has limits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LimitedStat {
    pub stat: usize,
    pub limits: StatLimits,
    /// The stat before the limits, which is what statuses change.
    pub base: f64,
}
