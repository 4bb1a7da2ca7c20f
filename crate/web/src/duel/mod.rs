//! The Duel tab.

mod draft;
mod embedded;
mod form;
mod guide;
mod odds;
mod results;
mod rules;

use leptos::prelude::*;

use crate::browser::address;
use crate::replay::replay_fold;
use crate::share::ShareBar;
use crate::tool::{self, Host};
use draft::Draft;
pub use draft::saved_link;
pub use embedded::EmbeddedDuel;
use odds::Odds;

#[component]
pub fn DuelTab() -> impl IntoView {
    let draft = Draft::restore();
    let asked = RwSignal::new(None);
    let open = move |link| {
        Host::note(asked, &link);
        draft.open(link)
    };
    let opened_well = address::opening_link().transpose().is_none_or(open);
    let odds = Odds::follow(draft.form);
    address::follow(
        move || draft.form.read().to_link(),
        !opened_well,
        move |link| {
            if open(link) {
                odds.open();
            }
        },
    );
    let host = Host {
        fight: Signal::derive(move || draft.form.read().to_link()),
        apply: Callback::new(move |(said, changes)| draft.apply(said, changes)),
        open: Callback::new(move |link| draft.open_pairing(link)),
        asked,
    };
    view! {
        <h1 class="purpose">"Two fighters, four stats each: who wins?"</h1>
        <div class="duel">
            <form::DuelForm draft odds />
            <results::Results draft odds>
                <ShareBar source=odds.source() />
            </results::Results>
            <div class="reading">
                {replay_fold(move |pick| odds.reel(pick), Signal::derive(move || odds.names()))}
                <guide::Working odds />
                <guide::Guide />
            </div>
        </div>
        <div class="findings">{tool::folds(host)}</div>
    }
}
