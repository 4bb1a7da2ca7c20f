//! What the chart comes to.

use leptos::prelude::*;
use oddsmith::types::TypeReport;
use oddsmith::types::door::{Ask, Findings};

use super::{Draft, ask};
use crate::widgets::{live, when};

pub fn of(draft: Draft) -> Memo<Findings> {
    Memo::new(move |_| ask(Ask::Findings(draft.chart.get())).unwrap_or_default())
}

pub fn verdict(draft: Draft, found: Memo<Findings>, foot: AnyView) -> AnyView {
    let finding = |(heading, lines): (String, Vec<String>)| {
        // A long list scrolls, so the keyboard must reach it.
        let tabindex = (lines.len() > 1).then_some("0");
        let lines = lines.into_iter().map(|line| view! { <p>{line}</p> }).collect_view();
        view! { <div class="type-finding"><h3>{heading}</h3><div tabindex=tabindex>{lines}</div></div> }
    };
    let is_stale = move || !draft.is_well_named.get();
    view! {
        <section class="panel results" class:stale=is_stale aria-label="Results">
            {when(is_stale, || view! { <p class="stale-mark">"Stale: a name has a mistake"</p> })}
            <div class="verdict">
                <h2 id="verdict" aria-live="polite">{live(move || found.get().headline)}</h2>
                <span class="tag">"exact"</span>
            </div>
            {live(move || found.get().lists.into_iter().map(finding).collect_view())}
            {foot}
        </section>
    }
    .into_any()
}

pub fn by_type(found: Memo<Findings>) -> AnyView {
    let row = |(name, lists): (String, Vec<String>)| {
        let cell =
            |names: String| view! { <td>{if names.is_empty() { "–".into() } else { names }}</td> };
        view! { <tr><th scope="row">{name}<span class="unseen">" type"</span></th>{lists.into_iter().map(cell).collect_view()}</tr> }
    };
    view! {
        <section class="panel finding" aria-labelledby="by-type-title">
            <div class="finding-head">
                <h2 id="by-type-title">"Each type"</h2>
                <p class="hint">"Attacking, and then defending. An immunity does not count as a resistance."</p>
            </div>
            <div class="wide-table of-words" role="region" tabindex="0" aria-label="Each type’s match-ups">
                <table>
                    <thead><tr><th scope="col">"Type"</th>{TypeReport::HEADS.map(|head| view! { <th scope="col">{head}</th> })}</tr></thead>
                    <tbody>{live(move || found.get().types.into_iter().map(row).collect_view())}</tbody>
                </table>
            </div>
        </section>
    }
    .into_any()
}
