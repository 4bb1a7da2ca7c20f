//! How many battles to simulate, and from which seed: the same for every kind of fight.

use crate::Problem;
use crate::number::{Convention, Range};

pub const MOST_BATTLES: u64 = 10_000_000_000;
pub const RUNS: Range = Range::Whole(1, MOST_BATTLES);
pub const MARGINS: Range = Range::Share(1e-5, 0.1);
/// JavaScript cannot read a larger integer from JSON exactly.
pub const SEEDS: Range = Range::Whole(0, (1 << 53) - 1);

pub fn default_runs() -> u64 {
    100_000
}

pub fn check(runs: u64, until: Option<f64>, seed: u64) -> Vec<Problem> {
    out_of_range(&[
        ("runs", RUNS, Some(runs as f64)),
        ("until", MARGINS, until),
        ("seed", SEEDS, Some(seed as f64)),
    ])
}

/// Each entry is a field's path, its range, and its value if it has one.
pub fn out_of_range(numbers: &[(&str, Range, Option<f64>)]) -> Vec<Problem> {
    let problem = |&(place, range, value): &(&str, Range, Option<f64>)| {
        Some(Problem::new(place, range.check(value?).err()?))
    };
    numbers.iter().filter_map(problem).collect()
}

pub fn read_runs(text: &str, convention: Convention) -> Result<u64, String> {
    RUNS.read(text, convention).map(|reading| reading.value as u64)
}

pub fn read_margin(text: &str, convention: Convention) -> Result<f64, String> {
    MARGINS.read(text, convention).map(|reading| reading.value)
}

pub fn read_seed(text: &str, convention: Convention) -> Result<u64, String> {
    SEEDS.read(text, convention).map(|reading| reading.value as u64)
}
