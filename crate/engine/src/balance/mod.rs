//! What if: from "who wins?" to "what should I change?"

mod answer;
pub mod checked;
mod estimate;
mod job;
mod kept_sweep;
mod measurements;
mod questions;
mod request;
pub mod roster;
mod task;
mod warnings;
mod words;

pub use answer::{
    Answer, BestValue, Breakpoint, CheckResult, Checks, Gap, Grid, Lucks, Outcome, Probe, Report,
    Scale, Shift, Solution, Status, UnderLuck, Worth, Worths,
};
pub use estimate::Estimate;
pub use job::BalanceJob;
pub use request::{Best, Check, Dial, Fight, Figure, Question, Request, Solve, Sweep};
pub use words::Offer;
