//! The result of measuring a fight once, for the what-if questions.

use oddsmith_base::number::Bounds;
use oddsmith_base::outcome_bits::OutcomeBits;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Measure {
    /// Each of the figures of [`OutcomeBits`], and the bounds of those that are chances.
    Exact([f64; OutcomeBits::FIGURES], [Bounds; OutcomeBits::EVENTS]),
    /// The outcomes of the first battles that were asked for: as many as there was time for, and at least one.
    Played(Vec<OutcomeBits>),
    Invalid(String),
}
