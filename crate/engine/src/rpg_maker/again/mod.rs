//! Importing a project again, into the scenario that an earlier import has made and the user has changed since.

mod checksum;
mod comparison;
pub(super) mod maps;
mod merge;
pub(super) mod renames;
mod source;
mod update;

pub use comparison::{Comparison, ComparisonTask, Moved};
pub(super) use merge::merge;
pub(super) use source::Source;
pub use source::is_imported;
