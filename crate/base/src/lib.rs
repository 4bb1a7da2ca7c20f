//! The basics that the rest of Oddsmith shares: problems, numbers, statistics, random streams, luck rollers and
//! formulas. This crate is internal to `oddsmith`, and has no stable API of its own.

pub mod blocks;
pub mod choice;
pub mod formula;
pub mod luck;
pub mod number;
pub mod outcome_bits;
pub mod problem;
pub mod run;
mod side;
pub mod stats;
pub mod stream;
pub mod text;

pub use problem::{Problem, Problems};
pub use side::Side;
pub use stats::Method;
