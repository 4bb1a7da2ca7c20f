//! Which stages to farm for the next upgrade, in whole runs.

mod answer;
mod binomial;
mod chance;
mod columns;
mod cover;
mod estimate;
mod figures;
mod file;
mod game;
mod goal;
mod grammar;
mod improve;
mod intent;
mod job;
mod lexicon;
mod odds;
mod raw_game;
mod report;
pub mod request;
mod shortfall;
mod simulation;
mod spreadsheet;
mod suggest;
mod sure;
mod unit;
mod vocabulary;
mod words;

pub use columns::GameReader;
pub use figures::split_drop;
pub use game::{Game, cells_of};
pub use job::{PlannerJob, PlannerOutcome, PlannerTask};
pub use raw_game::{Cell, List, RawGame};
pub use report::{Amounts, Blocked, Chance, Mix, Report, SingleStage};
pub use request::Request;
pub use suggest::suggestions;
pub use unit::Unit;
