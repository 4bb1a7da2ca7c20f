//! The numbers of a fight that a what-if question can change.

use oddsmith_base::number::{grouped, percent};
use serde::{Deserialize, Serialize};

/// A number of a fight that can be varied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub path: String,
    pub label: String,
    pub value: f64,
    /// Whether it is written as a percentage.
    pub is_share: bool,
    /// The least and the most that it may be, where that is known.
    pub limits: Option<[f64; 2]>,
}

impl Parameter {
    pub fn shown(&self, value: f64) -> String {
        if self.is_share { percent(value) } else { grouped(value) }
    }

    pub fn usual_range(&self) -> [f64; 2] {
        let [least, most] = self.limits.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let [low, high] = match self.value {
            share if (self.is_share && share <= 1.0) || (share > 0.0 && share < 1.0) => [0.0, 1.0],
            0.0 => [0.0, 10.0],
            small @ 0.0..10.0 => [0.0, 2.0 * small],
            value => [(value / 2.0).min(1.5 * value), (value / 2.0).max(1.5 * value)],
        };
        [low.max(least), high.min(most)]
    }
}

/// A small step down or up in a stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum StatStep {
    Tenths(i8),
    /// A whole step, for a stat that is a count.
    Whole(i64),
}

impl StatStep {
    /// The factor and the added term that apply this step to a stat whose value is `present`.
    pub fn factor_and_term(self, present: f64) -> (f64, f64) {
        match self {
            StatStep::Tenths(tenths) => ((10.0 + f64::from(tenths) * present.signum()) / 10.0, 0.0),
            StatStep::Whole(step) => (1.0, step as f64),
        }
    }

    /// Applies the step to `number`, which is the stat itself or its entry for another level.
    pub fn applied_to(self, number: f64, present: f64) -> f64 {
        let (factor, term) = self.factor_and_term(present);
        tidy(number * factor + term)
    }
}

/// Rounds to 14 significant digits, to remove floating-point noise.
pub fn tidy(number: f64) -> f64 {
    format!("{number:.13e}").parse::<f64>().unwrap_or(number) + 0.0
}
