//! Two fighters with four stats each: exact odds, and a simulation beside them.
//!
//! Build a [`Request`], and [`run`](Request::run) it or hand it to a [`Job`](crate::Job).

mod exact;
mod field;
mod form;
mod kernel;
mod link;
mod matchup;
mod order;
mod plain;
mod plan;
mod presets;
mod replay;
mod report;
mod request;
mod rolling;
mod save;
mod strike;
mod tally;
pub(crate) mod trial;
mod words;

pub use crate::verdict::{Verdict, VerdictKind};
pub(crate) use plan::{Errand, Finding, Parts, Plan};
pub use report::{Exact, ExactSide, Report, Simulated, SimulatedSide};
pub use request::{Fighter, Order, Request, Rules};
#[doc(hidden)]
pub use {
    field::{Field, Stat},
    form::Form,
    plan::Solving,
    presets::{PRESETS, Preset},
    words::{ChartView, Step, Working},
};
