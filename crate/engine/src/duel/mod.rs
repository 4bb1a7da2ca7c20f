//! Two fighters, under the classic rules or a game's: exact odds, and a simulation beside them.

pub mod field;
mod fighters;
pub mod game;
mod job;
mod presets;
mod replay;
mod report;
mod request;
mod trial;
mod words;

pub use field::Field;
pub use fighters::{stat_place, unknown_stat};
pub use game::Game;
pub use job::{Counted, DuelJob, DuelTask, Solving, solve_if_quick};
pub use presets::{PRESETS, Preset};
pub use replay::ReplayTask;
pub use report::{Exact, ExactSide, Report, Simulated, SimulatedSide, report_of};
pub use request::{Request, check};
pub use words::{ChartView, Step, Working};

pub use crate::verdict::{Verdict, VerdictKind};
