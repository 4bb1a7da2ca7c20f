//! How much does skill matter? One side's results under random play, its tactics, suggested tactics and best play.

mod comparison;
mod job;
mod random_journeys;
mod report;
mod request;
mod rewritten;
mod words;

pub use job::{BestJob, BestOutcome, BestTask};
pub use report::{Play, Report, Suggested, Suggestion};
pub use request::{EFFORTS, Request};
pub use words::Bar;

pub use super::suggest::{ActionUses, Measure};
