//! Two fighters with four stats each: exact odds, and a simulation beside them.

pub mod field;
mod job;
mod presets;
mod replay;
mod report;
mod request;
mod trial;
mod words;

pub use field::{Field, Stat};
pub use job::{Counted, DuelJob, DuelTask, Solving, solve_if_quick};
pub use presets::{PRESETS, Preset};
pub use replay::ReplayTask;
pub use report::{Exact, ExactSide, Report, Simulated, SimulatedSide, report_of};
pub use request::Request;
pub use words::{ChartView, Step, Working};

pub use crate::verdict::{Verdict, VerdictKind};
