//! A party battle's checked scenario, its compiled rules, and the stepper that plays them. This crate is internal to
//! `oddsmith`, and has no stable API of its own.
//!
//! This crate is optimised for speed. A generic function is compiled at the optimisation level of the crate that calls
//! it, so every hot loop has a non-generic entry point here.

pub mod compile;
pub mod cost;
pub mod count;
mod ends;
pub mod exact;
pub mod forecast;
pub mod journey;
pub mod player;
pub mod position;
pub mod probe;
pub mod scenario;
pub mod stepper;
pub mod tally;
pub mod why;
