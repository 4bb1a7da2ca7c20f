//! Every encounter of a scenario against every level of its party.

mod counts;
mod job;
mod report;
mod request;
mod spikes;
mod task;
mod words;

pub use job::DifficultyJob;
pub use report::{Encounter, Fight, Gap, Mean, Report};
pub use request::{MARGINS, Request, TARGETS, read_levels};
pub use spikes::{Spike, SpikeKind};
pub use task::DifficultyTask;
pub use words::{ReadOut, Shading};
