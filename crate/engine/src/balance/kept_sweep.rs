//! Reuses a sweep after one of its points is applied. The fight then differs only in the swept numbers, so every figure
//! still holds.

use oddsmith_base::number::{percent, plain};

use super::checked::CheckedRequest;
use super::{Answer, Report, Request};
use crate::summary::Wording;

impl Wording<'_, Report> {
    /// The field keys and texts that keep this sweep's axes once `changes` are applied. An empty range field would
    /// follow the present value instead.
    pub fn axes_as_fields(&self, changes: &[(String, f64)]) -> Vec<(String, String)> {
        let mut fields = Vec::new();
        if !matches!(self.answer, Answer::Sweep(_)) {
            return fields;
        }
        for (at, (key, (_, value))) in ["x", "y"].into_iter().zip(changes).enumerate() {
            let (parameter, span) = (&self.parameters()[at], self.checked.spans[at]);
            // The default step depends on whether the present value is whole.
            let is_step_lost =
                !parameter.is_share && (parameter.value.fract() == 0.0) != (value.fract() == 0.0);
            let step = is_step_lost.then(|| ("step", self.checked.count_and_step(at).1));
            let written = if parameter.is_share { percent } else { plain };
            let parts = [("from", span.from), ("to", span.to)].into_iter().chain(step);
            fields.extend(parts.map(|(part, number)| (format!("{key}.{part}"), written(number))));
        }
        fields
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
