//! The tables of units and of variants.

use leptos::prelude::*;
use oddsmith::battle::editor::{Edit, Section};

use super::{Draft, Odds};
use crate::browser;
use crate::widgets::{live, table};

fn figures(odds: Odds, label: &'static str, is_key: bool) -> AnyView {
    let found = Memo::new(move |_| {
        odds.summary.read().tables.iter().find(|table| table.is_key == is_key).cloned()
    });
    live(move || found.read().as_ref().map(|found| table(label, found, is_key))).into_any()
}

pub fn units(odds: Odds) -> AnyView {
    view! {
        <section class="panel finding" class:stale=odds.stale aria-labelledby="units-title">
            <div class="finding-head">
                <h2 id="units-title">"How each unit fares"</h2>
                <p class="hint">"Simulated, as means for a battle. Damage includes overkill."</p>
            </div>
            {figures(odds, "Units’ figures", false)}
        </section>
    }
    .into_any()
}

pub fn variant_table(odds: Odds) -> AnyView {
    figures(odds, "Variants’ figures", true)
}

pub fn variants(draft: Draft, odds: Odds) -> AnyView {
    let pin = move |_| {
        let section = draft.glance.read_untracked().section;
        let section = if matches!(section, Section::Text | Section::Variants) {
            Section::Units
        } else {
            section
        };
        draft.press(Edit::All(vec![Edit::Pin, Edit::Show(section)]));
        browser::focus(".editor");
        browser::reveal(".sections");
    };
    view! {
        <section class="panel finding" class:stale=odds.stale aria-labelledby="variants-title">
            <div class="finding-head">
                <h2 id="variants-title">"Variants"</h2>
                <p class="hint">"Pin the fight as it is, and your next edits become a variant to compare with it."</p>
                <button type="button" class="small" on:click=pin>{live(move || if draft.work.read().variant.is_some() { "Start another" } else { "Pin as base" })}</button>
            </div>
            {variant_table(odds)}
        </section>
    }
    .into_any()
}
