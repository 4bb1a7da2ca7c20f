//! The tables of a fight's units, of a journey's steps and of the variants.

use leptos::prelude::*;
use oddsmith_engine::summary::Table;
use oddsmith_forms::party::{Edit, Results, Section};

use super::{Editing, Odds, Views};
use crate::browser;
use crate::reactive::{live, when};
use crate::widgets::{TableStyle, table};

type FindTable = dyn Fn(&Results) -> Option<&Table> + Send + Sync;

/// Shows the table that `find` finds, if it finds one.
fn figures(
    odds: Odds,
    label: &'static str,
    style: TableStyle,
    find: impl Fn(&Results) -> Option<&Table> + Send + Sync + 'static,
) -> AnyView {
    let find: Box<FindTable> = Box::new(find);
    let found = Memo::new(move |_| find(&*odds.results.get()?).cloned());
    live(move || found.read().as_ref().map(|found| table(label, found, style))).into_any()
}

pub fn units(odds: Odds) -> AnyView {
    view! {
        <p class="hint">"How each unit fares: simulated, as means for a battle. Damage includes overkill."</p>
        {figures(odds, "Units’ figures", TableStyle::Wide, |it| it.battle().and(it.tables().next()))}
    }
    .into_any()
}

/// A journey's tables, each by the heading of its first column: its name, and what it tells.
const OF_A_JOURNEY: [(&str, &str, &str); 4] = [
    ("Step", "Getting through", "Shares of all the journeys that set out."),
    (
        "Before",
        "What is left",
        "The whole party’s mean in the journeys that get that far, with the middle 80% in brackets.",
    ),
    ("Encounter", "Each encounter", ""),
    ("Tactic or trigger", "The party’s tactics", ""),
];

fn of_journey(odds: Odds, (title, name, _): (&'static str, &'static str, &str)) -> AnyView {
    figures(odds, name, TableStyle::Wide, move |it| it.tables().find(|table| table.title == title))
}

pub fn steps(odds: Odds) -> AnyView {
    let part = move |part @ (title, name, about): (&'static str, &'static str, &'static str)| {
        let is_there = move || {
            odds.is_of_journey() && odds.summary.read().tables.iter().any(|it| it.title == title)
        };
        when(
            is_there,
            move || view! { <div class="titled-table"><h3>{name}</h3><p class="hint">{about}</p>{of_journey(odds, part)}</div> },
        )
    };
    OF_A_JOURNEY.map(part).into_any()
}

fn variant_table(odds: Odds) -> AnyView {
    figures(odds, "Variants’ figures", TableStyle::WithBars, |it| it.variant_table.as_ref())
}

/// The tables that a frame has room for.
pub fn folded(odds: Odds) -> AnyView {
    let fold = |title: &'static str, table: AnyView| view! { <details class="chart-table"><summary>{title}</summary>{table}</details> };
    let has_variants = move || odds.results.get().is_some_and(|it| it.variant_table.is_some());
    view! {
        {when(move || odds.is_of_journey(), move || fold("What is left before each fight", of_journey(odds, OF_A_JOURNEY[1])))}
        {when(has_variants, move || fold("Variants", variant_table(odds)))}
    }
    .into_any()
}

pub fn variants(editing: Editing, odds: Odds, views: Views) -> AnyView {
    let pin = move |_| {
        let section = editing.with(|editor| editor.section());
        let section = if matches!(section, Section::Text | Section::Variants) {
            Section::Units
        } else {
            section
        };
        editing.press(Edit::All(vec![Edit::Pin, Edit::Show(section)]));
        views.go_to_form(|| browser::reveal(".sections"));
    };
    view! {
        <div class="view-head">
            <p class="hint">"Pin the scenario as it is, and your next edits become a variant to compare with it."</p>
            <button type="button" class="small" on:click=pin>{live(move || if editing.kept.draft.read().variant.is_some() { "Start another" } else { "Pin as base" })}</button>
        </div>
        {variant_table(odds)}
    }
    .into_any()
}
