//! How well one side can do against the other's tactics: exactly in a small fight, and by a search in a large one.

mod findings;
mod job;
mod replay;
mod task;

pub use findings::{ActionUse, Findings, Mean, Played};
pub use job::{BestPlayJob, Settings};
pub use oddsmith_battle::exact::Unsolved;
pub use replay::BestReplayTask;
pub use task::{BestPlayOutcome, BestPlayTask};
