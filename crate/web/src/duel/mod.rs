//! The Duel tab.

mod draft;
mod form;
mod guide;
mod odds;
mod results;
mod rules;

use leptos::prelude::*;

use draft::Draft;
use odds::Odds;

#[component]
pub fn DuelTab() -> impl IntoView {
    let draft = Draft::restore();
    let odds = Odds::follow(draft.form);
    view! {
        <h1 class="purpose">"Two fighters, four stats each: who wins?"</h1>
        <div class="duel">
            <form::DuelForm draft odds />
            <results::Results draft odds />
            <div class="reading">
                <guide::Working odds />
                <guide::Guide />
            </div>
        </div>
    }
}
