//! What the chart comes to.

use leptos::prelude::*;
use oddsmith_engine::summary::InWords;

use super::Draft;
use crate::reactive::{live, when};
use crate::share::{Shareable, Source, json};
use crate::widgets::{TableStyle, table};

pub fn verdict(draft: Draft, foot: AnyView) -> AnyView {
    let report = Memo::new(move |_| draft.draft.read().chart().report());
    let list = |(heading, lines): (&'static str, Vec<String>)| {
        // A long list scrolls, so the keyboard must reach it.
        let tabindex = (lines.len() > 1).then_some("0");
        let lines = lines.into_iter().map(|line| view! { <p>{line}</p> }).collect_view();
        view! { <div class="type-finding"><h3>{heading}</h3><div tabindex=tabindex>{lines}</div></div> }
    };
    let is_stale = Memo::new(move |_| !draft.draft.read().is_well_named());
    view! {
        <section class="panel results" class:stale=is_stale aria-label="Results">
            {when(move || is_stale.get(), || view! { <p class="stale-mark">"Stale: a name has a mistake"</p> })}
            <div class="verdict">
                <h2 id="verdict" aria-live="polite">{live(move || report.read().words().headline())}</h2>
                <span class="tag">"exact"</span>
            </div>
            {live(move || report.read().words().findings().map(list))}
            {foot}
        </section>
    }
    .into_any()
}

pub fn by_type(draft: Draft) -> AnyView {
    let match_ups = move || {
        let summary = draft.draft.read().chart().words().summary();
        let found = summary.tables.iter().find(|table| table.is_key)?;
        Some(table("Each type’s match-ups", found, TableStyle::OfWords))
    };
    view! {
        <section class="panel finding" aria-labelledby="by-type-title">
            <div class="finding-head">
                <h2 id="by-type-title">"Each type"</h2>
                <p class="hint">"Attacking, and then defending. An immunity does not count as a resistance."</p>
            </div>
            {live(match_ups)}
        </section>
    }
    .into_any()
}

pub fn source(draft: Draft) -> Source {
    let describe = move |()| {
        let chart = draft.draft.read().chart();
        let for_csv = chart.clone();
        Some(Shareable {
            summary: chart.words().summary(),
            link: draft.keeping.link(),
            json: Box::new(move || json(&chart.report())),
            csv: Some(Box::new(move || for_csv.words().to_csv())),
            chart: None,
            is_a_long_run: false,
        })
    };
    let ready = Memo::new(move |_| draft.draft.read().is_well_named());
    Source { ready: ready.into(), describe: Callback::new(describe) }
}
