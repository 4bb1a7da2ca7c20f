//! The result of measuring a fight once, for the what-if questions.

use oddsmith_base::number::Bounds;
use oddsmith_base::outcome_bits::OutcomeBits;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Measure {
    /// The chance of each [`OutcomeBits`] event followed by the mean rounds, and the bounds of each chance.
    Exact([f64; OutcomeBits::EVENTS + 1], [Bounds; OutcomeBits::EVENTS]),
    /// The outcomes of the first battles that were asked for: as many as there was time for, and at least one.
    Played(Vec<OutcomeBits>),
    Invalid(String),
}
