//! A scenario's journey: the chance of getting through each step, and what the party has left on the way.

mod job;
mod replay;
mod report;
mod request;
mod route;
mod simulated;
mod task;
mod words;

pub use job::JourneyJob;
pub use replay::{Leg, LegLog, Replay, ReplayTask};
pub use report::{Report, Sentence, Variant, report_of_variant};
pub use request::{Request, about};
pub(super) use route::{Prepared, route_of};
pub use simulated::{Amount, Encounter, Party, PartyUnit, Simulated, Step};
pub use task::JourneyTask;
pub(super) use words::{title_of, unused_lines};
