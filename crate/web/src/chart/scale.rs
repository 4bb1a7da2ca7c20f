//! Where a value lies along an axis, and which values get a tick.

use oddsmith_base::number::{grouped, rounded};
use oddsmith_engine::summary::Axis;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

/// From 0 at the axis's low end to 1 at its high end.
pub fn place(axis: &Axis, value: f64) -> f64 {
    let along = |value: f64| if axis.logarithmic { value.ln() } else { value };
    (along(value) - along(axis.low)) / (along(axis.high) - along(axis.low))
}

fn round_values(axis: &Axis, most: usize) -> Vec<f64> {
    RangedCoordf64::from(axis.low.min(axis.high)..axis.low.max(axis.high)).key_points(most)
}

/// At most `most` ticks for an axis of counts.
pub fn count_ticks(axis: &Axis, most: usize) -> Vec<(f64, String)> {
    if axis.is_plain {
        return plain_ticks(axis, most.min(8));
    }
    let powers = (0..=10).map(|power| 10_u64.pow(power) as f64);
    let powers: Vec<f64> = powers.filter(|power| (axis.low..=axis.high).contains(power)).collect();
    if axis.logarithmic && powers.len() >= 2 {
        let spaced = powers.iter().rev().step_by(powers.len().div_ceil(most));
        return spaced.map(|&power| (power, brief(power))).collect();
    }
    let whole =
        round_values(axis, most).into_iter().filter(|value| (value - value.round()).abs() < 1e-6);
    whole.map(|value| (value, grouped(value.round()))).collect()
}

fn brief(count: f64) -> String {
    let units = [(1e9, "B"), (1e6, "M"), (1e3, "k")];
    let (size, unit) = units.into_iter().find(|unit| count >= unit.0).unwrap_or((1.0, ""));
    format!("{}{unit}", grouped(count / size))
}

fn plain_ticks(axis: &Axis, most: usize) -> Vec<(f64, String)> {
    let label = |value: f64| {
        if value.abs() >= 1e5 {
            brief(value)
        } else {
            rounded((value * 1e9).round() / 1e9 + 0.0, 8)
        }
    };
    round_values(axis, most).into_iter().map(|value| (value, label(value))).collect()
}

pub fn share_ticks(axis: &Axis) -> Vec<(f64, String)> {
    if axis.is_plain {
        return plain_ticks(axis, 6);
    }
    let values = if (axis.low, axis.high) == (0.0, 1.0) {
        vec![0.0, 0.25, 0.5, 0.75, 1.0]
    } else {
        round_values(axis, 6)
    };
    values.into_iter().map(|share| (share, format!("{}%", rounded(share * 100.0, 6)))).collect()
}
