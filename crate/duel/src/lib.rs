//! The duel's rules, its exact odds and its simulators. This crate is internal to `oddsmith`, and has no stable API of
//! its own.
//!
//! This crate is optimised for speed. A generic function is compiled at the optimisation level of the crate that calls
//! it, so every hot loop has a non-generic entry point here.

pub mod exact;
mod floats;
pub mod kernel;
pub mod matchup;
pub mod one_by_one;
pub mod order;
mod plain;
mod rules;
pub mod strike;
pub mod tally;

pub use rules::{Fighter, Order, Rules, hit_luck, stats_of};
