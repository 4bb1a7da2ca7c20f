//! The spread of streaks and of gaps.

use oddsmith_base::Method;
use oddsmith_base::number::{Bounds, grouped};

use super::{chance, exact_bounds, label, tries};
use crate::luck::Report;
use crate::summary::{Axis, Chart, Label, Layer, Point, Wording};

const MOST_POINTS: usize = 60;
/// A chart ends where every curve has fallen under this.
const FAINT: f64 = 0.002;

/// Each curve has a label, the chance of each gap from 0, and the number of gaps simulated (0 if it is exact).
fn gap_chart(
    title: &str,
    caption: &str,
    axis: &str,
    curves: &[(Label, &[f64], u64)],
) -> Option<Chart> {
    let highest = curves
        .iter()
        .flat_map(|curve| curve.1)
        .fold(0.0, |highest: f64, &share| highest.max(share));
    let last = curves
        .iter()
        .filter_map(|curve| curve.1.iter().rposition(|&share| share > highest / 50.0))
        .max()?
        .max(4);
    // A checkerboard has only odd gaps, so bins of an odd width would hold unequal numbers of them.
    let width = Some(last.div_ceil(MOST_POINTS))
        .filter(|&width| width > 1)
        .map_or(1, |width| width.next_multiple_of(2));
    let starts: Vec<usize> = (0..=last).step_by(width).collect();
    let bin = |gaps: &[f64], start: usize| gaps.iter().skip(start).take(width).sum::<f64>() + 0.0;
    let point = |&start: &usize| {
        let figure = |(_, gaps, seen): &(Label, &[f64], u64)| {
            let share = bin(gaps, start);
            chance(share, *seen, if *seen == 0 { exact_bounds(share) } else { Bounds::Uncertain })
                .with_margin()
        };
        let label = if width == 1 {
            grouped(start as f64)
        } else {
            format!("{start}–{}", start + width - 1)
        };
        Point { x: start as f64, label, figures: curves.iter().map(figure).collect() }
    };
    let line = |(label, gaps, _): &(Label, &[f64], u64)| Layer::Line {
        ink: label.ink,
        values: starts.iter().map(|&start| bin(gaps, start)).collect(),
    };
    let tallest = curves
        .iter()
        .flat_map(|curve| starts.iter().map(|&start| bin(curve.1, start)))
        .fold(0.0, f64::max);
    Some(Chart {
        title: title.into(),
        caption: format!("{caption} Only the deck’s line is simulated."),
        method: Method::Simulated,
        x: Axis::linear(axis, 0.0, last as f64),
        y: Axis::linear("Share of gaps", 0.0, (tallest * 1.1).min(1.0)),
        layers: curves.iter().map(line).collect(),
        series: curves.iter().map(|curve| curve.0.clone()).collect(),
        points: starts.iter().map(point).collect(),
    })
}

impl Wording<'_, Report> {
    pub fn streak_chart(&self) -> Option<Chart> {
        let models = self.models.as_ref()?.each();
        let longest = models
            .iter()
            .map(|(_, it)| it.miss_streak.partition_point(|&chance| chance > FAINT))
            .max()?;
        let last = (longest + 1).max(4);
        let lengths: Vec<usize> =
            (1..last).step_by(last.div_ceil(MOST_POINTS)).chain([last]).collect();
        let line = |(model, figures): (_, &crate::luck::Figures)| Layer::Line {
            ink: label(model).ink,
            values: lengths
                .iter()
                .map(|length| figures.miss_streak.get(length - 1).copied().unwrap_or(0.0))
                .collect(),
        };
        let point = |&length: &usize| Point {
            x: length as f64,
            label: grouped(length as f64),
            figures: models
                .map(|(_, figures)| self.streak_cell(figures, length).with_margin())
                .to_vec(),
        };
        Some(Chart {
            title: "The longest streak of misses".into(),
            caption: format!(
                "The chance of so many misses in a row, or more, in {}. Only the deck’s line is simulated.",
                tries(self.tries.into())
            ),
            method: Method::Simulated,
            x: Axis::linear("Misses in a row", 1.0, last as f64),
            y: Axis::linear("Share of runs", 0.0, 1.0),
            layers: models.map(line).to_vec(),
            series: models.map(|(model, _)| label(model)).to_vec(),
            points: lengths.iter().map(point).collect(),
        })
    }

    /// The chart of the gaps between two of the rarer outcome.
    pub fn gap_chart(&self) -> Option<Chart> {
        let hits_are_rarer = self.hit < 0.5;
        let curves = self.models.as_ref()?.each().map(|(model, it)| {
            let gaps =
                if hits_are_rarer { &it.misses_between_hits } else { &it.hits_between_misses };
            (label(model), &gaps[..], it.gaps_seen[usize::from(hits_are_rarer)])
        });
        let (title, axis) = if hits_are_rarer {
            ("Gaps between hits", "Misses in between")
        } else {
            ("Gaps between misses", "Hits in between")
        };
        gap_chart(title, "In the long run.", axis, &curves)
    }

    pub fn walk_chart(&self) -> Option<Chart> {
        let curves = self.walks()?.map(|(label, walk)| {
            (label, &walk.gaps[..], walk.counted.map_or(0, |counted| counted[1]))
        });
        gap_chart("Gaps between fights", "On a long walk.", "Quiet steps in between", &curves)
    }
}
