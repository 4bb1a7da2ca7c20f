//! Suggested tactics: a search for a few readable changes to one side's lines that make it win more often.

mod batch;
mod budget;
mod candidates;
mod change;
mod condition;
mod found;
mod job;
mod menu;
mod race;
mod simplify;
mod sums;
mod task;
mod team;
mod threshold;
mod words;

pub use change::{TacticsChange, apply};
pub use found::{Suggested, Suggestion};
pub use job::{Settings, SuggestJob};
pub use sums::{Gains, Measure, Sums};
pub use task::{SuggestOutcome, SuggestTask};
pub use team::ActionUses;
