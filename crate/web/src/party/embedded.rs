//! A party battle inside someone else's page.

use leptos::prelude::*;
use oddsmith::battle::editor::Work;
use oddsmith::summary::Ink;

use super::{Draft, Odds, editor, results, tables};
use crate::browser::address;
use crate::share::EmbedFooter;
use crate::widgets::{input_line, live, parts, refusal, when};

pub fn embedded_party(editable: bool) -> AnyView {
    let opened = address::opening_link().and_then(|link| {
        link.map_or(Ok(Default::default()), |link| {
            Ok((Work::from_link(&link)?, link.version_note()))
        })
    });
    let (original, version_note) = match opened {
        Ok(opened) => opened,
        Err(error) => return refusal(error.to_string()),
    };
    let draft = Draft::of(original.clone());
    let odds = Odds::follow(draft);
    let inputs = move || {
        let inputs = odds.shown.get().map(|report| report.summary().inputs).unwrap_or_default();
        inputs
            .iter()
            .filter(|input| !editable || input.label.ink == Ink::Text)
            .map(input_line)
            .collect_view()
    };
    let link =
        Signal::derive(move || odds.fresh().map_or_else(|| draft.link(), |report| report.link()));
    let stats = editable.then(|| {
        view! {
            <div class="stat-scroll">{parts(Memo::new(move |_| draft.editor.read().stat_form().root), editor::hands(draft))}</div>
            <div class="actions"><button type="button" on:click=move |_| draft.open(original.clone(), "")>"Reset"</button></div>
        }
    });
    let has_variants = move || odds.shown.get().is_some_and(|report| !report.variants.is_empty());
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
