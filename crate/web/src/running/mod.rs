//! Running jobs on workers. A [`Runner`] runs any job, and a [`Simulation`] keeps one in step with a fight.

mod pool;
mod runner;
mod simulation;

pub use pool::{Stage, Status, end_idle_workers};
pub use runner::{LONGEST_UNASKED_MS, Runner, Started};
pub use simulation::{Fight, Preparing, Simulation};
