//! Applying an answer to the fight, and what the panel shows once the changed fight comes back.

use oddsmith_base::number::{percent, plain};
use oddsmith_engine::balance::{Answer, Offer};
use oddsmith_engine::battle::trial::written;
use oddsmith_engine::summary::InWords;
use oddsmith_engine::{Reply, Request};

use crate::tool::{Response, State};

#[derive(Default)]
pub(in crate::tool) struct Applying {
    /// An offer that has been sent to the fight's editor, while the changed fight has not come back.
    sent: Option<Offer>,
    /// The offer that was last applied, as long as nothing has changed since.
    pub made: Option<Offer>,
    /// The fields that were filled in to pin a sweep's axes: each key, with its text before and after.
    pinned: Vec<(String, [String; 2])>,
}

impl State {
    /// Whether the fight already has these values.
    pub(in crate::tool) fn has_applied(&self, offer: &Offer) -> bool {
        let has = |(path, value): &(String, f64)| {
            self.parameters
                .iter()
                .any(|parameter| parameter.path == *path && parameter.value == *value)
        };
        offer.changes.iter().all(has)
    }

    /// A stale answer is about another fight, so its values would not give its figures.
    pub(in crate::tool) fn can_apply(&self, offer: &Offer) -> bool {
        !self.is_stale() && !self.has_applied(offer)
    }

    pub(in crate::tool) fn apply(&mut self, offer: Offer) -> Response {
        let (mut said, mut changes) = (Vec::new(), Vec::new());
        for &(ref path, value) in offer.changes.iter().filter(|_| self.can_apply(&offer)) {
            let Some(parameter) = self.parameters.iter().find(|parameter| parameter.path == *path)
            else {
                continue;
            };
            let text = match (self.is_a_duel, parameter.is_share) {
                (true, true) => parameter.shown(value),
                (true, false) => plain(value),
                (false, _) => written(parameter, value).to_string(),
            };
            said.push(format!("{} is now {}.", parameter.label, parameter.shown(value)));
            changes.push((path.clone(), text));
        }
        if changes.is_empty() {
            return Response::Nothing;
        }
        self.applying.sent = Some(offer);
        Response::Apply(said.join(" "), changes)
    }

    /// Called when a new fight arrives. If it comes from applying an offer, this writes a sweep's ranges into their
    /// fields, so that the axes stay put.
    pub(in crate::tool) fn pin_axes(&mut self) {
        self.applying.sent = self.applying.sent.take().filter(|offer| self.has_applied(offer));
        let (Some(offer), Some(Reply::Balance(report))) = (&self.applying.sent, &self.reply) else {
            return;
        };
        let Answer::Sweep(_) = report.answer else { return };
        for (at, (axis, &(_, value))) in ["x", "y"].into_iter().zip(&offer.changes).enumerate() {
            let written = if report.words().parameters()[at].is_share { percent } else { plain };
            let ends = ["from", "to", "step"].into_iter().zip(report.words().kept_axis(at, value));
            for (key, text) in
                ends.filter_map(|(end, it)| Some((format!("{axis}.{end}"), written(it?))))
            {
                let before = self.typed.get(&key).to_owned();
                self.typed.set(&key, &text);
                self.applying.pinned.push((key, [before, text]));
            }
        }
    }

    /// Undoes `pin_axes`. A search shares those fields, and must not be limited to a range that the user never typed.
    pub(in crate::tool) fn unpin_axes(&mut self) {
        for (key, [before, after]) in self.applying.pinned.drain(..).rev() {
            if self.typed.get(&key) == after {
                self.typed.set(&key, &before);
            }
        }
    }

    /// Called when the request has changed. After an Apply, this reuses a sweep or clears a party's answer, instead of
    /// showing it as stale.
    pub(in crate::tool) fn finish_applying(&mut self) {
        self.applying.made = self.applying.sent.take();
        let (Some(_), Some(Reply::Balance(report)), Some(Request::Balance(request))) =
            (&self.applying.made, &self.reply, &self.request)
        else {
            return;
        };
        if let Some(kept) = report.words().kept_for(request) {
            (self.reply, self.is_outdated) = (Some(Reply::Balance(kept)), false);
        } else if !self.is_a_duel && !matches!(report.answer, Answer::Sweep(_)) {
            // A party's search takes too long to repeat automatically, so the new odds are shown instead.
            self.reply = None;
        }
    }
}
