//! The four models of luck, and the roller that turns a chance into hits and misses under each.

pub mod deck;
pub mod model;
pub mod rising;
pub mod roller;

pub use model::{CARDS, Event, Luck, MODELS, Model, Start, event_rate, two_rolls};
pub use roller::Roller;
