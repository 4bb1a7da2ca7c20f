//! A battle in which the user plays one side. It is stored as a seed and the picks so far, and replayed from the start
//! for each view. Undo just drops picks, and a worker needs no other state.

mod details;
mod game;
mod hint;
mod offer;
mod scene;
mod swing;

pub use game::{ForecastTask, Game, Outlook};
pub use hint::{Hint, HintTask};
pub use oddsmith_battle::position::Position;
pub use offer::{Aimed, Offer};
pub use scene::Scene;
