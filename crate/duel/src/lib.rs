//! The duel's rules, its exact odds and its simulators. This crate is internal to `oddsmith`, and has no stable API of
//! its own.
//!
//! This crate is optimised for speed. A generic function is compiled at the optimisation level of the crate that calls
//! it, so every hot loop has a non-generic entry point here.

mod chance;
pub mod classic;
pub mod exact;
pub mod fighter;
mod floats;
pub mod formulas;
mod kernel;
pub mod matchup;
pub mod one_by_one;
pub mod order;
mod plain;
mod rules;
pub mod simulation;
pub mod strike;
pub mod tally;

pub use chance::Chance;
pub use fighter::Fighter;
pub use rules::{Order, Rules, hit_luck};
