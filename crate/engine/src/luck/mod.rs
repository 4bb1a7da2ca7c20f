//! Dice, decks, rising chances and two rolls: what each does to streaks.
//!
//! ```
//! let report = oddsmith::luck::Request::new(5.0 / 6.0, 24).run()?;
//! let models = report.models.unwrap();
//!
//! // Three misses running come in one of twelve runs with dice, and a deck never gives even two.
//! assert!((models.dice.miss_streak[2] - 0.083).abs() < 0.001);
//! assert_eq!(models.deck.worst_streak, 1);
//! # Ok::<(), oddsmith::Problems>(())
//! ```

mod deck;
mod deck_limits;
mod link;
mod model;
mod plan;
mod record;
mod renewal;
mod report;
mod request;
mod rising;
mod roller;
mod sample;
#[cfg(test)]
mod tests;
mod walk;
mod words;

pub(crate) use model::{CARDS, Luck, two_rolls};
pub use model::{Event, Model, Start};
pub(crate) use plan::{Errand, Finding, Plan};
pub use record::{Observed, Rarity};
pub use report::{Figures, Models, Report};
pub use request::Request;
pub(crate) use roller::Roller;
pub use walk::{Encounters, Walk, WalkFigures};
pub(crate) use words::ADVICE;
