//! The two panels that ask a fight one fixed question.

use oddsmith_base::Problem;
use oddsmith_base::choice::Choice;
use oddsmith_engine::Request;

use crate::fields::TypedFields;
use crate::link::{Link, LinkError};
use crate::tool::layout::notes;
use crate::tool::what_if::{Exhibit, FIELDS, Topic, exhibit};
use crate::tool::{Part, State, Tool, split};

pub(in crate::tool) struct FixedQuestion(pub Topic);

pub(in crate::tool) fn request(state: &State) -> (Option<Request>, Vec<Problem>) {
    match state.fight.clone() {
        Some((fight, seed)) => split(super::request_of(
            fight,
            &state.typed,
            state.convention,
            seed.unwrap_or(state.seed),
        )),
        None => (None, vec![Problem::new("", "The fight has a mistake. Mend that first.")]),
    }
}

/// A link with only the question, and no fight.
pub(in crate::tool) fn link(typed: &TypedFields) -> Link {
    let mut link = Link::new(crate::link::DUEL, Vec::new());
    link.asked.clone_from(&typed.0);
    link
}

impl Tool for FixedQuestion {
    fn fields(&self, _: Option<&Link>) -> Result<TypedFields, LinkError> {
        let mut typed = TypedFields::of(&FIELDS);
        typed.set("ask", self.0.word());
        Ok(typed)
    }

    fn link(&self, typed: &TypedFields) -> Link {
        link(typed)
    }

    fn name(&self, _: &TypedFields) -> String {
        self.0.label().into()
    }

    fn request(&self, state: &State) -> (Option<Request>, Vec<Problem>) {
        request(state)
    }

    fn page(&self, state: &State) -> Part {
        let summary = state.summary();
        let words = parts![state.verdict(&summary), state.tables(&summary), notes(&summary)];
        let results = parts![words, state.warnings(), state.run_status(), exhibit(Exhibit::Share)];
        group!("tool", state.other_problems(&Part::default()), state.results("results", results))
    }
}
