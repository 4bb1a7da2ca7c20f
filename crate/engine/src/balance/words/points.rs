//! One point of a sweep's chart, by its column and row there.

use super::Offer;
use crate::balance::{Answer, Grid, Report};
use crate::summary::Wording;

impl Wording<'_, Report> {
    /// The sweep's grid, and the grid column that a column of the chart shows.
    fn grid_at(&self, column: usize) -> Option<(&Grid, usize)> {
        let Answer::Sweep(grid) = &self.answer else { return None };
        Some((grid, *grid.charted_columns().get(column)?))
    }

    /// The values of the one or two swept numbers at a point.
    pub fn values_at(&self, column: usize, row: usize) -> Option<Vec<f64>> {
        let (grid, column) = self.grid_at(column)?;
        grid.points.get(row)?;
        Some(
            [grid.x.values[column]]
                .into_iter()
                .chain(grid.y.as_ref().map(|y| y.values[row]))
                .collect(),
        )
    }

    /// The inverse of [`values_at`](Self::values_at).
    pub fn spot_of(&self, values: &[f64]) -> Option<(usize, usize)> {
        let Answer::Sweep(grid) = &self.answer else { return None };
        let column = grid
            .charted_columns()
            .into_iter()
            .position(|at| grid.x.values.get(at) == values.first())?;
        let row = grid
            .y
            .as_ref()
            .map_or(Some(0), |y| y.values.iter().position(|it| Some(it) == values.get(1)))?;
        Some((column, row))
    }

    /// The figure, and then a line for each number.
    pub fn read_out(&self, column: usize, row: usize) -> Option<Vec<String>> {
        let (values, (grid, column)) = (self.values_at(column, row)?, self.grid_at(column)?);
        let place = (self.parameters().iter().zip(values))
            .map(|(parameter, value)| format!("{}: {}", parameter.label, parameter.shown(value)));
        let figure = grid.gap_at(column, row).map_or_else(
            || format!("{} {}", self.measured(), self.cell_at(grid, column, row).with_margin()),
            String::from,
        );
        Some([figure].into_iter().chain(place).collect())
    }

    /// The offer to apply a point. `None` where the fight is not valid.
    pub fn offer_at(&self, column: usize, row: usize) -> Option<Offer> {
        let (values, (grid, column)) = (self.values_at(column, row)?, self.grid_at(column)?);
        grid.gap_at(column, row).is_none().then(|| self.offer(&values, grid.points[row][column]))
    }
}
