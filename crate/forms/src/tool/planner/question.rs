//! The Planner's question box.

use oddsmith_engine::Reply;
use oddsmith_engine::planner::{RawGame, suggestions};

use crate::part::Role;
use crate::tool::{Edit, Part, State};

const FEW: usize = 3;

pub(super) fn panel(state: &State, cells: &RawGame) -> Part {
    let (typed, field) =
        (state.typed.get("question"), state.words_field("question", "Your question"));
    let answer = match &state.reply {
        Some(Reply::Planner(report))
            if state.typed.has("question") && !field.is_problem && !state.is_stale() =>
        {
            report.answer.clone()
        }
        _ => None,
    };
    let shows_all = state.opened.contains("examples");
    let offered = cells
        .game()
        .map(|game| suggestions(&game, typed, cells.has_a_tick()))
        .unwrap_or_default()
        .into_iter()
        .filter(|question| question != typed);
    let offer = |question: String| {
        Part::button("suggestion", &question.clone(), Edit::Choose("question".into(), question))
    };
    let more = Part::button(
        "small quiet",
        if shows_all { "Fewer examples" } else { "More examples" },
        Edit::Open("examples".into(), !shows_all),
    );
    let parts = vec![
        Part::heading("Ask").styled("major"),
        group!("form asking", field.or_else("Type, or click an example")),
        // The answer's element is always present, so that a screen reader announces its changes.
        Part { message: answer.unwrap_or(" ".into()), ..group!("answer") },
        group!("suggestions", offered.take(if shows_all { usize::MAX } else { FEW }).map(offer))
            .named("Suggestions"),
        group!("actions", Part { role: Role::Toggle, is_on: shows_all, ..more }),
    ];
    group!("panel block questions", parts)
}
