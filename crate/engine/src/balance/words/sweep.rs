//! A sweep as a line, as a table and in words.

use oddsmith_base::Side;
use oddsmith_base::number::{counted, plain};

use super::{Words, named};
use crate::balance::{Answer, Estimate, Figure, Grid, Report};
use crate::summary::{
    Axis, Cell, Chart, Ink, Label, Layer, Point, Wording, safe_cell, spreadsheet,
};

/// The most rows and columns of a heat map that a table shows.
const SAMPLED: usize = 9;
const SAMPLED_ON_A_LINE: usize = 21;

/// At most `most` evenly spaced indices below `count`, including the first and the last.
pub(super) fn sampled(count: usize, most: usize) -> Vec<usize> {
    let shown = count.min(most);
    (0..shown).map(|at| (at * (count - 1) + (shown - 1) / 2) / (shown - 1).max(1)).collect()
}

impl Grid {
    pub(super) fn gap_at(&self, column: usize, row: usize) -> Option<&str> {
        let at =
            self.gaps.binary_search_by_key(&(row, column), |gap| (gap.row, gap.column)).ok()?;
        Some(&self.gaps[at].message)
    }

    /// The columns that the chart shows: all of them for a heat map, and only the measured ones for a line.
    pub(super) fn charted_columns(&self) -> Vec<usize> {
        let is_known = |at: usize| self.points[0][at].is_some() || self.gap_at(at, 0).is_some();
        (0..self.x.values.len()).filter(|&at| self.y.is_some() || is_known(at)).collect()
    }

    /// The lowest and the highest figure.
    pub(super) fn extremes(&self) -> Option<[&Estimate; 2]> {
        let (all, order) = (
            || self.points.iter().flatten().flatten(),
            |one: &&Estimate, other: &&Estimate| one.value.total_cmp(&other.value),
        );
        Some([all().min_by(order)?, all().max_by(order)?])
    }
}

impl Wording<'_, Report> {
    pub(super) fn cell_at(&self, grid: &Grid, column: usize, row: usize) -> Cell {
        match grid.points[row][column] {
            Some(estimate) => estimate.cell(self.figure),
            None if grid.gap_at(column, row).is_some() => Cell::words("not valid"),
            None => Cell::dash(),
        }
    }

    pub(super) fn ink(&self) -> Ink {
        use Figure::*;
        let favours_b = self.figure.is_cost()
            || matches!(self.figure, Loss | AAnyoneFalls | AAnyoneDies | AFlees | Deadly);
        Ink::Side(if favours_b { Side::B } else { Side::A })
    }

    pub(super) fn sweep_words(&self, grid: &Grid) -> Words {
        let (across, mut notes) = (&self.parameters()[0], Vec::new());
        if let Some(gap) = grid.gaps.first() {
            notes.push(format!(
                "The fight is not valid at {}. At the first: {}",
                counted(grid.gaps.len() as f64, "point"),
                gap.message
            ));
        }
        let Some([lowest, highest]) = grid.extremes() else {
            return Words {
                headline: self.done.then(|| "The fight is not valid at any of these points".into()),
                notes,
                ..Words::default()
            };
        };
        let names: Vec<&str> =
            self.parameters().iter().map(|parameter| parameter.label.as_str()).collect();
        let [lowest, highest] = [lowest, highest].map(|estimate| {
            crate::verdict::in_prose((estimate.cell(self.figure).text, String::new()))
        });
        let figures = if lowest == highest { lowest } else { format!("{lowest} to {highest}") };
        let headline = format!("Over {}: {} {figures}", names.join(" and "), self.measured());
        let x = |column: usize| across.shown(grid.x.values[column]);
        let table = match &grid.y {
            None => {
                let row = |column| (named(x(column)), vec![self.cell_at(grid, column, 0)]);
                self.table(
                    &across.label,
                    vec![self.measured()],
                    sampled(grid.x.values.len(), SAMPLED_ON_A_LINE).into_iter().map(row).collect(),
                )
            }
            Some(y) => {
                let (columns, up) = (sampled(grid.x.values.len(), SAMPLED), &self.parameters()[1]);
                let row = |row: usize| {
                    (
                        named(format!("{} {}", up.label, up.shown(y.values[row]))),
                        columns.iter().map(|&column| self.cell_at(grid, column, row)).collect(),
                    )
                };
                let rows = sampled(y.values.len(), SAMPLED).into_iter().rev().map(row).collect();
                self.table(
                    &format!("({})", across.label),
                    columns.iter().map(|&column| format!("({})", x(column))).collect(),
                    rows,
                )
            }
        };
        Words { headline: Some(headline), tables: vec![table], notes }
    }

    pub fn chart(&self) -> Option<Chart> {
        let Answer::Sweep(grid) = &self.answer else { return None };
        if grid.y.is_some() { self.heat_map(grid) } else { self.line(grid) }
    }

    fn line(&self, grid: &Grid) -> Option<Chart> {
        let (parameter, values, ink) = (&self.parameters()[0], &grid.x.values, self.ink());
        let known = grid.charted_columns();
        let along = |part: fn(Estimate) -> f64| {
            known.iter().map(move |&at| grid.points[0][at].map_or(f64::INFINITY, part))
        };
        let [lowest, highest] = grid.extremes()?;
        let gaps = known
            .iter()
            .map(|&at| (0.0, if grid.points[0][at].is_none() { f64::MAX } else { 0.0 }))
            .collect();
        let point = |&at: &usize| Point {
            x: values[at],
            label: parameter.shown(values[at]),
            figures: vec![self.cell_at(grid, at, 0).with_margin()],
        };
        let (from, to) = (values[0], values[values.len() - 1]);
        let distance = |&&at: &&usize| (values[at] - parameter.value).abs();
        let now = known
            .iter()
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
            .filter(|_| (from..=to).contains(&parameter.value));
        let mark =
            known.iter().map(|at| (0.0, if Some(at) == now { f64::MAX } else { 0.0 })).collect();
        let band = if self.battles > 0 { " The band is the 95% interval." } else { "" };
        Some(Chart {
            title: format!("{} by {}", self.measured(), parameter.label),
            caption: format!(
                "It is now {}{}.{band}{}",
                parameter.shown(parameter.value),
                if now.is_some() { ", near the upright line" } else { "" },
                if grid.gaps.is_empty() { "" } else { " Grey marks where the fight is not valid." }
            ),
            method: self.method(),
            x: Axis::plain(&parameter.label, from, to),
            y: if self.figure.is_share() {
                // A cost is negative if the side ends with more than it began with.
                Axis::linear(&self.measured(), lowest.value.min(0.0), 1.0)
            } else {
                Axis::plain(&self.measured(), 0.0, highest.high.max(0.1) * 1.1)
            },
            layers: vec![
                Layer::Bars {
                    shift: 0.0,
                    ink: Ink::Neutral,
                    spans: gaps,
                    width: (to - from) / values.len() as f64,
                },
                Layer::Bars {
                    shift: 0.0,
                    ink: Ink::Neutral,
                    spans: mark,
                    width: (to - from) / 300.0,
                },
                Layer::Band { ink, spans: along(|it| it.low).zip(along(|it| it.high)).collect() },
                Layer::Line { ink, values: along(|it| it.value).collect() },
            ],
            series: vec![Label::new(self.measured(), ink)],
            points: known.iter().map(point).collect(),
        })
    }

    /// Every point of a sweep, or the summary of any other answer.
    pub fn to_csv(&self) -> String {
        let Answer::Sweep(grid) = &self.answer else { return self.summary().to_csv() };
        let heads = self
            .parameters()
            .iter()
            .map(|parameter| safe_cell(&parameter.path))
            .chain([safe_cell(&self.measured())]);
        let mut rows =
            vec![heads.chain(["low_95", "high_95", "method", "note"].map(String::from)).collect()];
        for (row, points) in grid.points.iter().enumerate() {
            for (column, point) in points.iter().enumerate() {
                let place = [grid.x.values[column]]
                    .into_iter()
                    .chain(grid.y.as_ref().map(|y| y.values[row]))
                    .map(plain);
                let figures = point
                    .map(|it| {
                        [plain(it.value), plain(it.low), plain(it.high), it.method.to_string()]
                    })
                    .unwrap_or_default();
                rows.push(
                    place
                        .chain(figures)
                        .chain([safe_cell(grid.gap_at(column, row).unwrap_or_default())])
                        .collect(),
                );
            }
        }
        spreadsheet(rows)
    }
}
