//! Oddsmith's files, jobs, tools and reports, with the wording of every figure. It uses no clock, threads, file system
//! or entropy. It is internal to the `oddsmith` crate, and has no stable API of its own.
//!
//! `oddsmith` re-exports some of these types, which exposes all their public methods. Anything that only Oddsmith's own
//! front ends need is therefore a free function, or a method of [`summary::Wording`].

pub mod as_scenario;
pub mod balance;
pub mod battle;
pub mod d20;
pub mod duel;
pub mod job;
pub mod luck;
mod measure;
pub mod parameter;
pub mod pick;
pub mod planner;
pub mod presets;
pub mod public_job;
pub mod request;
pub mod rpg_maker;
pub mod sheet;
pub mod summary;
pub mod text_file;
pub mod types;
mod verdict;
pub mod wire;

pub use request::{Reply, Request};

/// The engine's version. A seed gives the same digits within one version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
