//! A sweep of two numbers as a heat map.

use oddsmith_base::Side;
use oddsmith_base::number::rounded;

use super::sweep::sampled;
use crate::balance::questions::sweep::EVEN;
use crate::balance::{Grid, Report};
use crate::summary::{Axis, Cell, Chart, Ink, Label, Layer, Map, Point, Wording};

/// A heat map's legend. `high` labels side A's colour, and `low` side B's.
pub(in crate::balance) fn legend([high, low]: [String; 2], has_gaps: bool) -> Vec<Label> {
    let gaps = has_gaps.then(|| Label::new("Not valid", Ink::Neutral));
    [Label::new(high, Ink::Side(Side::A)), Label::new(low, Ink::Side(Side::B))]
        .into_iter()
        .chain(gaps)
        .collect()
}

/// The figure at a point. While that is pending, the figure at the nearest point of a coarser grid.
fn value_near(grid: &Grid, column: usize, row: usize) -> Option<f64> {
    let snap = |at: usize, stride: usize, count: usize| {
        ((at + stride / 2) / stride * stride).min(count - 1)
    };
    [1, 2, 4, 16]
        .into_iter()
        .find_map(|stride| {
            grid.points[snap(row, stride, grid.points.len())]
                [snap(column, stride, grid.x.values.len())]
        })
        .map(|it| it.value)
}

/// The 50% contour, found by marching squares between the cells' centres.
fn contour(grid: &Grid) -> Vec<[f32; 4]> {
    let (columns, rows, mut lines) = (grid.x.values.len(), grid.points.len(), Vec::new());
    for (column, row) in (1..rows).flat_map(|row| (1..columns).map(move |column| (column, row))) {
        let corners = [(column - 1, row - 1), (column, row - 1), (column, row), (column - 1, row)];
        let crossing = |side: usize| {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            let (one, other) =
                (grid.points[from.1][from.0]?.value - EVEN, grid.points[to.1][to.0]?.value - EVEN);
            let between = |from: usize, to: usize, count: usize| {
                ((from as f64 + (to as f64 - from as f64) * one / (one - other) + 0.5)
                    / count as f64) as f32
            };
            ((one < 0.0) != (other < 0.0))
                .then(|| [between(from.0, to.0, columns), between(from.1, to.1, rows)])
        };
        let crossings: Vec<[f32; 2]> = (0..4).filter_map(crossing).collect();
        lines.extend(
            crossings.as_chunks().0.iter().map(|&[[x, y], [to_x, to_y]]| [x, y, to_x, to_y]),
        );
    }
    lines
}

/// An axis from the outer edge of the first cell to that of the last.
fn axis(label: &str, values: &[f64]) -> Axis {
    let (from, to) = (values[0], values[values.len() - 1]);
    let half = (to - from) / (values.len() - 1) as f64 / 2.0;
    Axis::plain(label, from - half, to + half)
}

impl Wording<'_, Report> {
    pub(super) fn heat_map(&self, grid: &Grid) -> Option<Chart> {
        let ([across, up], x, y) =
            (self.parameters().first_chunk()?, &grid.x.values, &grid.y.as_ref()?.values);
        let [lowest, highest] = grid.extremes()?.map(|estimate| estimate.value);
        let is_for_b = self.ink() == Ink::Side(Side::B);
        let share = |value: f64| {
            let along = match self.figure.is_chance() {
                true => value,
                false => (value - lowest) / (highest - lowest).max(1e-9),
            };
            if is_for_b { 1.0 - along } else { along }
        };
        let mut shades: Vec<u8> = (0..x.len() * y.len())
            .map(|at| {
                value_near(grid, at % x.len(), at / x.len())
                    .map_or(Map::UNKNOWN, |value| Map::shade(share(value)))
            })
            .collect();
        grid.gaps.iter().for_each(|gap| shades[gap.row * x.len() + gap.column] = Map::GAP);
        let mut ends = match self.figure.is_chance() {
            true => ["over", "under"].map(|way| format!("{} {way} 50%", self.measured())),
            false => [highest, lowest].map(|end| match self.figure.noun() {
                Some(noun) => format!("{} {noun}s", rounded(end, 3)),
                None => format!("{} {}", self.measured(), Cell::mean_share(end, 0.0).text),
            }),
        };
        ends.rotate_left(usize::from(is_for_b));
        let (mut contour, line) = if self.figure.is_chance() {
            (contour(grid), "The line marks 50%, and a deeper colour is further from it. ")
        } else {
            Default::default()
        };
        let axes = [axis(&across.label, x), axis(&up.label, y)];
        let [left, height] = [(&axes[0], across), (&axes[1], up)].map(|(axis, parameter)| {
            ((parameter.value - axis.low) / (axis.high - axis.low)) as f32
        });
        let is_in_view = [left, height].iter().all(|share| (0.0..=1.0).contains(share));
        Vec::extend(
            &mut contour,
            [
                [left - 0.008, height, left + 0.008, height],
                [left, height - 0.02, left, height + 0.02],
            ]
            .into_iter()
            .filter(|_| is_in_view),
        );
        let [x_axis, y_axis] = axes;
        let rows = sampled(y.len(), 5);
        let point = |column: usize| Point {
            x: x[column],
            label: across.shown(x[column]),
            figures: rows
                .iter()
                .map(|&row| self.cell_at(grid, column, row).with_margin())
                .collect(),
        };
        Some(Chart {
            title: format!("{} by {} and {}", self.measured(), across.label, up.label),
            caption: format!(
                "{line}They are now {} and {}{}.",
                across.shown(across.value),
                up.shown(up.value),
                if is_in_view { ", at the cross" } else { "" }
            ),
            method: self.method(),
            x: x_axis,
            y: y_axis,
            layers: vec![Layer::Map(Map {
                columns: x.len(),
                shades,
                contour,
                legend: legend(ends, !grid.gaps.is_empty()),
            })],
            series: rows
                .iter()
                .map(|&row| Label::new(format!("{} {}", up.label, up.shown(y[row])), Ink::Text))
                .collect(),
            points: sampled(x.len(), 21).into_iter().map(point).collect(),
        })
    }
}
