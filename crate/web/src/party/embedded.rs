//! A party battle inside someone else's page.

use leptos::prelude::*;
use oddsmith::battle::editor::{Ask, Form};
use oddsmith::summary::Ink;

use super::desk::ask;
use super::draft::read_link;
use super::{Draft, Odds, editor, results, tables};
use crate::browser::address;
use crate::share::EmbedFooter;
use crate::widgets::{input_line, live, parts, refusal, when};

pub fn view(editable: bool) -> AnyView {
    let (original, version_note) =
        match address::opening_link().transpose().map(read_link).transpose() {
            Ok(opened) => opened.unwrap_or_default(),
            Err(why) => return refusal(why),
        };
    let draft = Draft::of(original.clone());
    let odds = Odds::follow(draft);
    let inputs = move || {
        let inputs = odds.summary.get().inputs;
        inputs
            .iter()
            .filter(|input| !editable || input.label.ink == Ink::Text)
            .map(input_line)
            .collect_view()
    };
    let link = Signal::derive(move || odds.link().unwrap_or_else(|| draft.link()));
    let stats = editable.then(|| {
        let form = Memo::new(move |_| draft.glance.with(|_| ask::<Form>(Ask::StatForm).root));
        view! {
            <div class="stat-scroll">{parts(form, editor::hands(draft))}</div>
            <div class="actions"><button type="button" on:click=move |_| draft.change(Ask::Open(original.clone()))>"Reset"</button></div>
        }
    });
    let has_variants = move || odds.summary.read().tables.iter().any(|table| table.is_key);
    let foot = view! {
        {when(has_variants, move || view! { <details class="chart-table"><summary>"Variants"</summary>{tables::variant_table(odds)}</details> })}
        <EmbedFooter source=odds.source() link />
    };
    view! {
        {stats}
        <div class="inputs">{live(inputs)}{version_note.map(|note| view! { <p>{note}</p> })}</div>
        {results::results(draft, odds, true, foot.into_any())}
    }
    .into_any()
}
