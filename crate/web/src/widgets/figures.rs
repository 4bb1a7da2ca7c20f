//! A summary's verdict and table.

use super::live;
use leptos::prelude::*;
use oddsmith::Side;
use oddsmith::summary::{self, Cell, Ink, Label, Row, Summary};

pub fn ink_class(ink: Ink) -> &'static str {
    match ink {
        Ink::Side(Side::A) => "a",
        Ink::Side(Side::B) => "b",
        Ink::Neutral => "neutral",
        Ink::Text => "text",
    }
}

/// A label behind a mark in its colour.
pub fn swatch(label: &Label) -> impl IntoView + use<> {
    view! {
        <span class=format!("swatch {}", ink_class(label.ink))>
            <bdi>{label.text.clone()}</bdi>
        </span>
    }
}

#[component]
pub fn Headline(#[prop(into)] headline: Signal<Option<summary::Headline>>) -> impl IntoView {
    let text = move || headline.get().map_or("No result yet".into(), |headline| headline.text);
    let method = move || headline.get().map(|headline| headline.method.to_string());
    let part = move |at: usize| {
        let part = move || headline.get().and_then(|headline| headline.bar.get(at).copied());
        view! {
            <span
                class=move || part().map(|(ink, _)| ink_class(ink))
                style:width=move || {
                    format!("{:.2}%", part().map_or(0.0, |(_, share)| share * 100.0))
                }
            ></span>
        }
    };
    view! {
        <div class="verdict">
            <h2 id="verdict">{live(text)}</h2>
            <span class="tag">{live(method)}</span>
        </div>
        <div class="odds-bar" aria-hidden="true">
            {[0, 1, 2].map(part)}
        </div>
    }
}

/// A row that has no figures yet shows those of `earlier`, marked as stale.
#[component]
pub fn Figures(summary: Memo<Summary>, #[prop(into)] earlier: Signal<Vec<Row>>) -> impl IntoView {
    let heads = move || {
        let head = |label| view! { <th scope="col">{swatch(label)}</th> };
        summary.read().columns.iter().map(head).collect_view()
    };
    let rows = move || {
        let (summary, earlier) = (summary.read(), earlier.read());
        let row = |row: &Row| {
            let old = earlier
                .iter()
                .find(|old| old.head() == row.head() && row.is_empty() && !old.is_empty());
            figure_row(old.unwrap_or(row), old.is_some(), summary.columns.len())
        };
        summary.rows.iter().map(row).collect_view()
    };
    view! {
        <table class="figures">
            <thead>
                <tr>
                    <th scope="col">
                        <span class="unseen">"Figure"</span>
                    </th>
                    {live(heads)}
                </tr>
            </thead>
            <tbody>{live(rows)}</tbody>
        </table>
    }
}

fn figure_row(row: &Row, stale: bool, columns: usize) -> impl IntoView + use<> {
    let span = (row.cells.len() == 1).then_some(columns);
    let cell = |cell: &Cell| {
        let margin = (!cell.margin.is_empty()).then(|| {
            view! {
                " "
                <small>{cell.margin.clone()}</small>
            }
        });
        view! { <td colspan=span>{cell.text.clone()}{margin}</td> }
    };
    view! {
        <tr class:stale=stale>
            <th scope="row">
                {row.label}" "
                <small>{format!("{}{}", row.method, if stale { ", stale" } else { "" })}</small>
            </th>
            {row.cells.iter().map(cell).collect_view()}
        </tr>
    }
}
