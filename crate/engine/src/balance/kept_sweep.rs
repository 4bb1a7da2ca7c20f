//! Reuses a sweep after one of its points is applied. The fight then differs only in the swept numbers, so every figure
//! still holds.

use super::checked::CheckedRequest;
use super::{Answer, Report, Request};
use crate::summary::Wording;

impl Wording<'_, Report> {
    /// The start, the end and the step that keep this axis of a sweep as it is once its number has become `value`.
    /// The step is `None` if its default stays the same, which depends on whether the present value is whole.
    pub fn kept_axis(&self, axis: usize, value: f64) -> [Option<f64>; 3] {
        let (parameter, span) = (&self.parameters()[axis], self.checked.spans[axis]);
        let is_step_lost =
            !parameter.is_share && (parameter.value.fract() == 0.0) != (value.fract() == 0.0);
        [Some(span.from), Some(span.to), is_step_lost.then(|| self.checked.count_and_step(axis).1)]
    }

    /// Reuses this sweep as the answer to `request`, whose fight is one of its points. `None` if a new run is needed.
    pub fn kept_for(&self, request: &Request) -> Option<Report> {
        let Answer::Sweep(grid) = &self.answer else { return None };
        // A warning found by running says whether the unchanged fight has it, and only a new run can tell that.
        if !self.done || self.warnings != self.checked.outline.warnings {
            return None;
        }
        let checked = CheckedRequest::new(request.clone()).ok()?;
        (checked.scale(0).as_ref() == Some(&grid.x) && checked.scale(1) == grid.y).then(|| Report {
            warnings: checked.outline.warnings.clone(),
            checked: checked.into(),
            ..self.0.clone()
        })
    }
}
