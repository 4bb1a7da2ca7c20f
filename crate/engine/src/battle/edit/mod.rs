//! The edits of a scenario's text that an importer needs.

mod import;
pub mod names;

pub use import::{UnitReader, import};
