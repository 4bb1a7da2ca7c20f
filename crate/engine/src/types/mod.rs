//! Type charts: is one balanced, and where do several people's charts disagree?
//!
//! ```
//! use oddsmith::types::Chart;
//!
//! let chart = Chart::read(",Fire,Leaf,Sea\nFire,,2,½\nLeaf,½,,2\nSea,2,½,")?;
//! let report = chart.report();
//!
//! assert_eq!(report.weaknesses_per_type, 1.0);
//! assert_eq!(report.cycles, [["Fire", "Leaf", "Sea"]]);
//! # Ok::<(), oddsmith::Problems>(())
//! ```

mod chart;
#[doc(hidden)]
pub mod door;
#[doc(hidden)]
mod merge;
mod read;
mod report;
mod words;

pub use chart::Chart;
#[doc(hidden)]
pub use merge::{Merged, MergedCell, Way, merge};
pub use report::{Guide, Outclassed, Report, TypeReport};
