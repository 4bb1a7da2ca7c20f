//! Who wins a turn-based fight, how often, and how sure that is.
//!
//! ```
//! use oddsmith::duel::{Fighter, Request};
//!
//! let warrior = Fighter::new(80.0, 20.0, 50.0, 120.0).named("Warrior");
//! let guardian = Fighter::new(60.0, 60.0, 60.0, 100.0).named("Guardian");
//! let report = Request::new(warrior, guardian).run()?;
//!
//! assert_eq!(report.verdict.unwrap().text, "Guardian wins 80.4% of battles");
//! # Ok::<(), oddsmith::Problems>(())
//! ```
//!
//! The engine has no clock, threads or entropy. To use several threads, show progress or stop
//! early, drive a [`Job`]. One seed gives the same digits however the work is shared out.
//!
//! Items hidden from this documentation serve Oddsmith's own front ends and may change.

#![warn(missing_docs)]

pub mod balance;
pub mod battle;
mod blocks;
#[doc(hidden)]
pub mod choice;
pub mod duel;
mod floats;
mod formula;
mod gist;
mod job;
#[doc(hidden)]
pub mod link;
pub mod luck;
#[doc(hidden)]
pub mod number;
mod pairs;
mod pick;
pub mod planner;
mod problem;
mod request;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod sheet;
mod side;
mod stats;
mod stream;
#[doc(hidden)]
pub mod summary;
#[doc(hidden)]
pub mod tool;
#[doc(hidden)]
pub mod typed;
pub mod types;
mod verdict;
#[doc(hidden)]
pub mod wire;

pub use job::{Job, Outcome, Progress, Task};
pub use problem::{Problem, Problems};
pub use request::{Reply, Request};
pub use side::Side;
pub use stats::Method;

/// The engine's version. A seed gives the same digits within one version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
