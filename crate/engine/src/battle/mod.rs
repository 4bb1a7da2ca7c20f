//! Parties, spells and tactics under a game's own rules, from a scenario file.

pub mod best;
pub mod best_play;
pub mod check;
pub mod describe;
pub mod difficulty;
pub mod edit;
mod exact;
pub(crate) mod fates;
pub mod file;
mod job;
pub mod journey;
pub mod load;
pub mod phrases;
pub mod play;
mod presets;
pub mod record;
mod replay;
mod report;
mod request;
pub mod run;
mod simulated;
pub mod simulation;
pub mod suggest;
mod task;
pub mod trial;
mod why;
pub mod words;

pub use exact::{Exact, ExactSide};
pub use file::schema;
pub use job::BattleJob;
pub use load::{changed_text, load};
pub use presets::{PRESETS, Preset, STARTERS, find_preset, preset};
pub use replay::{LogLine, Recording, Replay, ReplayTask};
pub use report::{Change, Difference, Report, Variant, report_of_variant};
pub use request::Request;
pub use simulated::{ById, LineUse, Simulated, SimulatedSide, SimulatedUnit};
pub use task::BattleTask;
pub use why::Contrast;
pub use words::ChartView;

pub use crate::pick::Pick;
pub use crate::verdict::{Verdict, VerdictKind};
