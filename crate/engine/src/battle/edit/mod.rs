//! Edits of a scenario's text that keep its references, comments and variants consistent.

pub mod attacks;
pub mod everywhere;
pub mod formation;
mod import;
pub mod names;
pub mod removal;
pub mod type_ids;
pub mod typing;
pub mod variant;

pub use import::import;
