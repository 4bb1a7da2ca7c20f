//! Type charts: is one balanced, and where do several people's charts disagree?

mod chart;
mod layout;
mod merge;
mod read;
mod report;
mod words;

pub use chart::{
    Chart, LARGEST, MOST_TYPES, chart_in, chart_of, chart_of_scenario, example, in_short,
    name_problem, position,
};
pub use layout::ChartReader;
pub use merge::{Merged, MergedCell, Way, merge};
pub use read::{chart_in_table, read_cell, write_cell};
pub use report::{Guide, Outclassed, Report, TypeReport};
