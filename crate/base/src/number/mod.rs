//! Numbers as people type them and as they like to read them.

mod odds;
pub mod paper;
mod range;
mod read;
mod write;

pub use odds::{Bounds, exact_percent, first_decimal, one_in, simulated_percent};
pub use range::Range;
pub use read::to_ascii;
pub use read::{Convention, Misread, Reading, read};
pub use write::{counted, fixed, limit, percent, typed};
pub use write::{grouped, in_words, plain, rounded};

/// Undoes binary rounding in a ratio of typed decimals: 0.3 / 0.1 is meant to be 3.
pub fn whole_if_near(ratio: f64) -> f64 {
    let whole = ratio.round();
    if (ratio - whole).abs() <= 4.0 * f64::EPSILON * ratio { whole } else { ratio }
}
