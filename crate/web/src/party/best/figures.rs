//! The four bars, and the list of suggested changes.

use leptos::prelude::*;
use oddsmith_engine::battle::best::{Bar, Report};
use oddsmith_engine::summary::{Cell, InWords, Ink};

use crate::reactive::live;
use crate::widgets::ink_class;

fn figure(cell: &Cell) -> AnyView {
    view! { <b>{cell.text.clone()}</b>" "<small>{cell.margin.clone()}</small> }.into_any()
}

/// Each bar stays on the page from report to report, so that it can glide to its new length.
pub fn bars(report: Signal<Option<std::sync::Arc<Report>>>) -> AnyView {
    let bars = Memo::new(move |_| report.get().map(|it| it.words().bars()).unwrap_or_default());
    let row = move |at: usize| {
        let bar = Memo::new(move |_| bars.read().get(at).cloned());
        let words = move || {
            let Bar { label, figure: known, is_at_least } = bar.get()?;
            let shown = match known {
                None => view! { <small>"not yet known"</small> }.into_any(),
                Some((cell, method)) => {
                    let how = if is_at_least { "at least".into() } else { method.to_string() };
                    view! { <small>{how}</small>" "{figure(&cell)} }.into_any()
                }
            };
            Some(view! { <span>{label}</span>" "<span>{shown}</span> })
        };
        let length = move || {
            let share = bar.get().and_then(|it| it.figure?.0.value).unwrap_or(0.0);
            format!("{:.2}%", 100.0 * share)
        };
        view! {
            <li class:open-ended=move || bar.get().is_some_and(|it| it.is_at_least)>
                {live(words)}
                <div class="odds-bar" aria-hidden="true"><span style:width=length></span></div>
            </li>
        }
    };
    let ink =
        move || format!("ways {}", report.get().map_or("", |it| ink_class(Ink::Side(it.side))));
    view! {
        <h3>{live(move || report.get().map(|it| it.words().caption()))}</h3>
        <ul class=ink>{[0, 1, 2, 3].map(row)}</ul>
    }
    .into_any()
}

/// Each change's sentence, its gain, and what that is of.
pub type Changes = Vec<(String, Cell, &'static str)>;

pub fn changes_of(report: &Report) -> Changes {
    let words = report.words();
    let change = |it| {
        let (gain, measure) = words.gain(it);
        (it.text.clone(), gain, measure)
    };
    words.suggestions().iter().map(change).collect()
}

pub fn changes(changes: &Changes) -> AnyView {
    let row = |(text, gain, measure): &(String, Cell, &str)| {
        view! { <li><p>{text.clone()}</p><p class="gain"><span>{figure(gain)}</span>" "<small>{measure.to_string()}</small></p></li> }
    };
    view! { <ul class="changes">{changes.iter().map(row).collect_view()}</ul> }.into_any()
}
