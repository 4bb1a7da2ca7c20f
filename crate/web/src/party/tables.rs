//! The tables of units and of variants.

use leptos::prelude::*;
use oddsmith_forms::party::{Edit, Section};

use super::{Editing, Odds, Views};
use crate::browser;
use crate::reactive::live;
use crate::widgets::{TableStyle, table};

fn figures(odds: Odds, label: &'static str, is_key: bool) -> AnyView {
    let style = if is_key { TableStyle::WithBars } else { TableStyle::Wide };
    let found = Memo::new(move |_| {
        odds.summary.read().tables.iter().find(|table| table.is_key == is_key).cloned()
    });
    live(move || found.read().as_ref().map(|found| table(label, found, style))).into_any()
}

pub fn units(odds: Odds) -> AnyView {
    view! {
        <p class="hint">"How each unit fares: simulated, as means for a battle. Damage includes overkill."</p>
        {figures(odds, "Units’ figures", false)}
    }
    .into_any()
}

pub fn variant_table(odds: Odds) -> AnyView {
    figures(odds, "Variants’ figures", true)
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
