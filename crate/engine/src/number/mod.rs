//! Numbers as people type them and as they like to read them.

mod odds;
mod range;
mod read;
mod write;

pub(crate) use odds::{Bounds, exact_percent, first_decimal, one_in, simulated_percent};
pub(crate) use range::Range;
pub use read::{Convention, Misread, Reading, read};
pub(crate) use write::{counted, fixed, percent, typed};
pub use write::{grouped, in_words, plain, rounded};
