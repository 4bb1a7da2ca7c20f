//! A figure over one number or two, from coarse to fine and then from rough to precise.

use oddsmith_base::stats::Z95;

use crate::balance::checked::CheckedRequest;
use crate::balance::measurements::{FEWEST_BATTLES, Pass, Reading};
use crate::balance::task::Point;
use crate::balance::{Gap, Grid, Question, Scale};

/// The share that a heat map's contour follows.
pub(in crate::balance) const EVEN: f64 = 0.5;

impl CheckedRequest {
    /// How many values a sweep takes of one parameter, and the step that they are multiples of.
    pub(in crate::balance) fn count_and_step(&self, at: usize) -> (usize, f64) {
        let asked = match &self.request.question {
            Question::Sweep(sweep) => sweep.points,
            _ => None,
        };
        let usual = if self.is_exact { 101 - usize::from(self.spans.len() > 1) } else { 21 };
        let (count, span) = (asked.map_or(usual, |points| points as usize), self.spans[at]);
        let spacing = (span.to - span.from) / (count - 1) as f64;
        // Use whole numbers unless there are too few, and then only as many digits as tell the points apart.
        let fine = libm::exp10(libm::log10(spacing).floor() - 1.0);
        let step = match span.finer {
            Some(_) if spacing < 1.0 && (self.is_exact || asked.is_some()) => fine,
            Some(_) if self.is_exact && spacing.fract() != 0.0 => fine.min(1.0),
            _ => span.step,
        };
        (count, step)
    }

    /// A sweep's values of one parameter.
    pub(in crate::balance) fn scale(&self, at: usize) -> Option<Scale> {
        let (path, (count, step)) =
            (self.parameters.get(at)?.path.clone(), self.count_and_step(at));
        Some(Scale { path, values: self.spans[at].spread(count, step) })
    }
}

pub(super) fn sweep(checked: &CheckedRequest, pass: &mut Pass) -> Grid {
    let is_map = checked.spans.len() > 1;
    let x = checked.scale(0).unwrap_or(Scale { path: String::new(), values: Vec::new() });
    let y = checked.scale(1);
    let (columns, rows) = (x.values.len(), y.as_ref().map_or(1, |y| y.values.len()));
    let point = |column: usize, row: usize| match &y {
        Some(y) => Point::at(&[x.values[column], y.values[row]]),
        None => Point::at(&[x.values[column]]),
    };
    let mut readings = vec![Reading::Pending(None); columns * rows];
    let first_looks = if checked.is_exact { 1.0 } else { 0.3 };

    let mut stride = if checked.is_exact { 16 } else { 4 };
    while stride > 0 && pass.wanted.is_empty() {
        let along = |count: usize| (0..count).filter(move |at| at % stride == 0 || at + 1 == count);
        for (column, row) in
            along(rows).flat_map(|row| along(columns).map(move |column| (column, row)))
        {
            if readings[row * columns + column].is_pending() {
                readings[row * columns + column] =
                    pass.read(point(column, row), FEWEST_BATTLES, Z95);
            }
        }
        let share = |stride: usize| first_looks / (stride * if is_map { stride } else { 1 }) as f64;
        pass.progress = [share(2 * stride), share(stride)];
        stride /= if checked.is_exact { 4 } else { 2 };
    }
    if pass.wanted.is_empty() {
        // On a heat map, play more battles only at points that could be on either side of the contour.
        let has_contour = is_map && pass.figure.is_chance();
        for (at, reading) in readings
            .iter_mut()
            .enumerate()
            .filter(|(_, it)| it.so_far().is_some_and(|it| !it.is_exact()))
        {
            *reading = pass.read_until(point(at % columns, at / columns), &|found| {
                has_contour && !found.holds(EVEN)
            });
        }
        super::set_doubling_progress(pass);
        pass.progress = pass.progress.map(|share| first_looks + (1.0 - first_looks) * share);
    }

    let gap = |(at, reading): (usize, &Reading)| match reading {
        Reading::Invalid(why) => {
            Some(Gap { column: at % columns, row: at / columns, message: why.clone() })
        }
        _ => None,
    };
    let points =
        readings.chunks(columns).map(|row| row.iter().map(Reading::so_far).collect()).collect();
    Grid { gaps: readings.iter().enumerate().filter_map(gap).collect(), points, x, y }
}
