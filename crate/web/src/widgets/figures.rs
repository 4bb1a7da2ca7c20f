//! A summary's verdict, tables and notes.

use super::live;
use leptos::prelude::*;
use oddsmith::Side;
use oddsmith::summary::{self, Cell, Ink, Input, Label, Row, Summary, Table};

pub fn ink_class(ink: Ink) -> &'static str {
    match ink {
        Ink::Side(Side::A) => "a",
        Ink::Side(Side::B) => "b",
        Ink::Tint(side, tint) => {
            side.pick(["a", "a1", "a2", "a3"], ["b", "b1", "b2", "b3"])[tint % 4]
        }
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
    let cell = |figure: &Cell| cell(figure, span);
    view! {
        <tr class:stale=stale>
            <th scope="row">
                {row.label.clone()}" "
                <small>{format!("{}{}", row.how(), if stale { ", stale" } else { "" })}</small>
            </th>
            {row.cells.iter().map(cell).collect_view()}
        </tr>
    }
}

fn cell(cell: &Cell, span: Option<usize>) -> AnyView {
    let margin =
        (!cell.margin.is_empty()).then(|| view! { " " <small>{cell.margin.clone()}</small> });
    view! { <td colspan=span>{cell.text.clone()}{margin}</td> }.into_any()
}

/// `with_bars` draws each row's first figure, which is a share.
pub fn table(label: &str, table: &Table, with_bars: bool) -> AnyView {
    let head = |head: &str| view! { <th scope="col">{head.to_owned()}</th> };
    let base = table.rows.first().and_then(|(_, cells)| cells.first()?.value).unwrap_or(0.0);
    let row = |(name, cells): &(Label, Vec<Cell>)| {
        let bar = cells.first().and_then(|cell| cell.value).filter(|_| with_bars);
        let bar = bar.map(|share| view! { <i class="share-bar a" style=format!("--share: {share:.4}; --base: {base:.4}")></i> });
        view! { <tr><th scope="row">{swatch(name)}{bar}</th>{cells.iter().map(|it| cell(it, None)).collect_view()}</tr> }
    };
    view! {
        <div class="wide-table" class:with-bars=with_bars role="region" tabindex="0" aria-label=label.to_owned()>
            <table>
                <thead><tr>{head(&table.title)}{table.heads.iter().map(|it| head(it)).collect_view()}</tr></thead>
                <tbody>{table.rows.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

pub fn notes(summary: &Summary) -> impl IntoView + use<> {
    summary.notes.iter().map(|note| view! { <p class="note">{note.clone()}</p> }).collect_view()
}

pub fn input_line(input: &Input) -> impl IntoView + use<> {
    let label = if input.label.ink == Ink::Text {
        format!("{}:", input.label.text).into_any()
    } else {
        swatch(&input.label).into_any()
    };
    view! {
        <p>
            <b>{label}</b>
            " "
            {input.text.clone()}
        </p>
    }
}
