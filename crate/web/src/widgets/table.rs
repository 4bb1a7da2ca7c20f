//! The one widget for a table of figures.

use leptos::prelude::*;
use oddsmith_engine::summary::{Cell, Ink, Label, Row, Table};

use super::swatch;

#[derive(Clone, Copy, PartialEq)]
pub enum TableStyle {
    /// It scrolls sideways.
    Wide,
    /// The same, with a bar for each row's first figure, which is a share.
    WithBars,
    /// The same, for cells that hold words and may wrap.
    OfWords,
    /// It is long, and scrolls under its heads.
    Scrolling,
}

/// `name` is for screen readers.
pub fn table(name: &str, table: &Table, style: TableStyle) -> AnyView {
    let share = |row: &Row| row.cells.first()?.value.filter(|_| style == TableStyle::WithBars);
    let base = table.rows.first().and_then(share).unwrap_or(0.0);
    let line = |it: &Row| {
        let bar = share(it).map(|share| view! { <i class="share-bar a" style=format!("--share: {share:.4}; --base: {base:.4}")></i> });
        let head = if style == TableStyle::Scrolling {
            label(&it.label)
        } else {
            swatch(&it.label).into_any()
        };
        row((head, bar).into_any(), &it.cells, None, false)
    };
    let class = match style {
        TableStyle::Wide => "wide-table",
        TableStyle::WithBars => "wide-table with-bars",
        TableStyle::OfWords => "wide-table of-words",
        TableStyle::Scrolling => "scroll",
    };
    let content =
        content(table.title.clone().into_any(), table, table.rows.iter().map(line).collect());
    view! { <div class=class role="region" tabindex="0" aria-label=name.to_owned()><table>{content}</table></div> }.into_any()
}

/// A summary's main figures, each row with its method. A row that has no figures yet shows those of `earlier`, marked
/// as stale.
pub fn figures(table: &Table, earlier: &[Row]) -> AnyView {
    let line = |now: &Row| {
        let old = earlier
            .iter()
            .find(|old| old.head() == now.head() && now.is_empty() && !old.is_empty());
        let (shown, is_stale) = (old.unwrap_or(now), old.is_some());
        let how = format!("{}{}", shown.how(), if is_stale { ", stale" } else { "" });
        let head = view! { {shown.label.text.clone()}" "<small>{how}</small> }.into_any();
        row(head, &shown.cells, (shown.cells.len() == 1).then_some(table.heads.len()), is_stale)
    };
    let corner = view! { <span class="unseen">"Figure"</span> }.into_any();
    view! { <table class="figures">{content(corner, table, table.rows.iter().map(line).collect())}</table> }.into_any()
}

fn label(label: &Label) -> AnyView {
    if label.ink == Ink::Text { label.text.clone().into_any() } else { swatch(label).into_any() }
}

fn content(corner: AnyView, table: &Table, rows: Vec<AnyView>) -> AnyView {
    let heads = [corner].into_iter().chain(table.heads.iter().map(label));
    let heads = heads.map(|head| view! { <th scope="col">{head}</th> }).collect_view();
    view! { <thead><tr>{heads}</tr></thead><tbody>{rows}</tbody> }.into_any()
}

/// `span` is the number of columns of a cell that belongs to them all.
fn row(head: AnyView, cells: &[Cell], span: Option<usize>, is_stale: bool) -> AnyView {
    let cell = |cell: &Cell| {
        let margin =
            (!cell.margin.is_empty()).then(|| view! { " " <small>{cell.margin.clone()}</small> });
        // Words break between their clauses before they break within one.
        let clause = |it: &str| view! { <span class="clause">{it.to_owned()}</span> };
        let text = match cell.value {
            None => cell.text.split_inclusive(", ").map(clause).collect_view().into_any(),
            Some(_) => cell.text.clone().into_any(),
        };
        view! { <td colspan=span>{text}{margin}</td> }
    };
    view! { <tr class:stale=is_stale><th scope="row">{head}</th>{cells.iter().map(cell).collect_view()}</tr> }.into_any()
}
