//! A chart as something to take along, and inside someone else's page.

use leptos::prelude::*;
use oddsmith::types::Chart;
use oddsmith::types::door::Ask;

use super::{Draft, ask, findings, grid};
use crate::browser::address;
use crate::share::{EmbedFooter, Shareable, Source};
use crate::widgets::refusal;

pub fn source(draft: Draft) -> Source {
    let describe = move |()| {
        let chart = draft.chart.get();
        let for_csv = chart.clone();
        Some(Shareable {
            summary: ask(Ask::Summary(chart.clone()))?,
            link: chart.to_link(),
            json: Box::new(move || ask(Ask::Json(chart.clone())).unwrap_or_default()),
            csv: Some(Box::new(move || for_csv.to_csv())),
            chart: None,
            waits_for_a_click: false,
        })
    };
    Source { ready: draft.is_well_named.into(), describe: Callback::new(describe) }
}

pub fn embedded(editable: bool) -> AnyView {
    crate::door::once_loaded(move || {
        let linked = address::opening_link().transpose().map(|link| Chart::from_link(&link?));
        let chart = match linked.transpose() {
            Ok(chart) => chart.or_else(|| ask(Ask::Example)),
            Err(why) => return refusal(why.to_string()),
        };
        let view = |chart: Chart| {
            let draft = Draft::restore(&chart);
            let link = Signal::derive(move || draft.chart.read().to_link());
            let foot = view! { <EmbedFooter source=source(draft) link /> }.into_any();
            let cells = if editable { grid::editor(draft, false) } else { grid::read_only(&chart) };
            let reset = move |_| draft.chart.set(chart.clone());
            let reset = editable.then(|| view! { <div class="actions"><button type="button" on:click=reset>"Reset"</button></div> });
            (cells, reset, findings::verdict(draft, findings::of(draft), foot))
        };
        chart.map(view).into_any()
    })
}
