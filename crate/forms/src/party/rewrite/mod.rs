//! The form's edits of a scenario's text, which keep its references, comments and variants consistent.

pub mod attacks;
pub mod encounters;
pub mod everywhere;
pub mod formation;
pub mod removal;
pub mod shorthand;
pub mod tags;
pub mod types;
pub mod typing;
pub mod variant;
