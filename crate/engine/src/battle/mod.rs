//! Parties, spells and tactics under a game's own rules, from a scenario file.
//!
//! ```
//! use oddsmith::battle::{Request, preset};
//!
//! let mut request = Request::new(preset("dragon").unwrap());
//! request.set.push("units.dragon.hp=1000".into());
//! let run = request.run()?.simulated.unwrap();
//!
//! assert!(run.a.win > 0.99);
//! assert!(run.units.get("mage").unwrap().falls < 0.4);
//! # Ok::<(), oddsmith::Problems>(())
//! ```

mod check;
mod compile;
mod count;
#[doc(hidden)]
pub mod editor;
mod errand;
#[doc(hidden)]
pub mod file;
mod from_duel;
mod link;
mod load;
mod plan;
#[doc(hidden)]
pub mod play;
mod presets;
mod record;
mod replay;
mod report;
mod request;
mod scenario;
mod simulated;
mod stepper;
mod tally;
pub(crate) mod trial;
mod words;

pub(crate) use errand::{Errand, Finding};
pub use file::schema;
pub use from_duel::from_duel;
pub(crate) use plan::Plan;
pub use presets::preset;
#[doc(hidden)]
pub use presets::{PRESETS, Preset, find_preset};
pub use replay::{LogLine, Replay};
pub use report::{Change, Difference, Report, Variant};
pub use request::Request;
pub use simulated::{ById, LineUse, Simulated, SimulatedSide, SimulatedUnit};
#[doc(hidden)]
pub use words::ChartView;
pub(crate) use {load::load, scenario::Scenario};

pub use crate::pick::Pick;
pub use crate::verdict::{Verdict, VerdictKind};
