//! The duel inside someone else's page.

use leptos::prelude::*;
use oddsmith::duel::Form;
use oddsmith::summary::Ink;

use super::draft::read_link;
use super::form::{calculate_button, fighters, on_enter};
use super::results::Results;
use super::{Draft, Odds};
use crate::browser::{address, convention};
use crate::share::EmbedFooter;
use crate::widgets::{input_line, live, refusal, when};

#[component]
pub fn EmbeddedDuel(editable: bool) -> impl IntoView {
    let opened = address::opening_link()
        .and_then(|link| link.map_or(Ok((Form::new(convention()), None)), read_link));
    match opened {
        Ok((form, version_note)) => calculator(form, editable, version_note).into_any(),
        Err(error) => refusal(error.to_string()),
    }
}

fn calculator(original: Form, editable: bool, version_note: Option<String>) -> impl IntoView {
    let draft = Draft::restore();
    draft.form.set(original.clone());
    let odds = Odds::follow(draft.form);
    let reset = move |_| draft.form.set(original.clone());
    let inputs = move || {
        let inputs = odds.shown.get().map(|report| report.summary().inputs).unwrap_or_default();
        // The cards already show the fighters.
        inputs
            .iter()
            .filter(|input| !editable || input.label.ink == Ink::Text)
            .map(input_line)
            .collect_view()
    };
    let waits_for_a_click =
        move || !editable && odds.status.read().is_none() && !odds.awaited.get();
    let link = Signal::derive(move || match odds.shown.get().filter(|_| !odds.stale.get()) {
        Some(report) => report.link(),
        None => draft.form.read().to_link(),
    });
    view! {
        {editable
            .then(|| {
                view! {
                    <div class="setup" on:keydown=move |event| on_enter(&event, odds)>
                        {fighters(draft)}
                        <div class="actions">
                            {calculate_button(odds)}<button type="button" on:click=reset>
                                "Reset"
                            </button>
                        </div>
                    </div>
                }
            })}
        <div class="inputs">{live(inputs)}{version_note.map(|note| view! { <p>{note}</p> })}</div>
        {when(waits_for_a_click, move || calculate_button(odds))}
        <Results draft odds compact=true>
            <EmbedFooter source=odds.source() link />
        </Results>
    }
}
