//! What the chart comes to.

use leptos::prelude::*;
use oddsmith::types::TypeReport;

use super::Draft;
use crate::widgets::live;

pub fn verdict(draft: Draft) -> AnyView {
    let finding = |(heading, lines): (&'static str, Vec<String>)| {
        view! { <div class="type-finding"><h3>{heading}</h3>{lines.into_iter().map(|line| view! { <p>{line}</p> }).collect_view()}</div> }
    };
    view! {
        <section class="panel results" aria-label="Results">
            <div class="verdict">
                <h2 id="verdict" aria-live="polite">{live(move || draft.chart.read().report().headline())}</h2>
                <span class="tag">"exact"</span>
            </div>
            {live(move || draft.chart.read().report().findings().map(finding))}
        </section>
    }
    .into_any()
}

pub fn by_type(draft: Draft) -> AnyView {
    let row = |own: &TypeReport| {
        let cell =
            |names: String| view! { <td>{if names.is_empty() { "–".into() } else { names }}</td> };
        view! { <tr><th scope="row">{own.name.clone()}<span class="unseen">" type"</span></th>{own.lists().map(cell)}</tr> }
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
                    <tbody>{live(move || draft.chart.read().report().types.iter().map(row).collect_view())}</tbody>
                </table>
            </div>
        </section>
    }
    .into_any()
}
