//! Dice, decks, rising chances and two rolls: what each does to streaks.

mod deck_limits;
mod job;
mod record;
mod renewal;
mod report;
pub mod request;
mod sample;
#[cfg(test)]
mod tests;
mod walk;
mod words;

pub use job::{LuckJob, LuckOutcome, LuckTask};
pub use record::{Observed, Rarity};
pub use report::{Figures, Models, Report};
pub use request::Request;
pub use walk::{Encounters, Walk, WalkFigures};
pub use words::ADVICE;
