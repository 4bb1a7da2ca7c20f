//! The Party tab.

mod desk;
mod draft;
mod editor;
mod embedded;
mod odds;
mod opening;
mod play;
mod results;
mod saves;
mod tables;
mod text;
mod toolbar;

use std::cell::Cell;

use leptos::prelude::*;
use oddsmith::battle::editor::Edit;
use oddsmith::types::Chart;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::browser::{self, address, host};
use crate::replay::replay_fold;
use crate::share::ShareBar;
use crate::widgets::{NoticeBar, afresh, live, refusal};
use draft::Draft;
use odds::Odds;

const PURPOSE: &str = "Your party, skills and tactics against an encounter: who wins, and why?";

thread_local! {
    static HANDED_OVER: Cell<Option<Chart>> = const { Cell::new(None) };
}

/// Goes to this tab, and puts a type chart into its fight.
pub fn open_with_chart(chart: Chart) {
    HANDED_OVER.set(Some(chart));
    window().location().set_hash(oddsmith::link::PARTY).ok();
}

/// Nothing here works before the engine's module has come.
fn once_loaded(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let loaded = RwSignal::new(None);
    spawn_local(async move {
        loaded.set(Some(
            JsFuture::from(host::load_engine(oddsmith::VERSION))
                .await
                .map(drop)
                .map_err(host::reason),
        ))
    });
    afresh(move || match loaded.get() {
        None => view! { <p class="loading" role="status">"Loading the engine…"</p> }.into_any(),
        Some(Err(why)) => {
            refusal(format!("The engine could not be loaded: {why}. Reload the page to try again."))
        }
        Some(Ok(())) => untrack(&view),
    })
    .into_any()
}

pub fn embedded_party(editable: bool) -> AnyView {
    once_loaded(move || embedded::view(editable))
}

pub fn party_tab() -> AnyView {
    view! { <h1 class="purpose">{PURPOSE}</h1>{once_loaded(tab)} }.into_any()
}

fn tab() -> AnyView {
    let draft = Draft::restore();
    let opened_well = address::opening_link().transpose().is_none_or(|link| draft.open_link(link));
    address::follow(move || draft.link(), !opened_well, move |link| _ = draft.open_link(link));
    HANDED_OVER.take().into_iter().for_each(|chart| draft.use_chart(chart));
    let odds = Odds::follow(draft);
    opening::accept_drops(draft);
    toolbar::take_shortcuts(draft);
    let glimpse = move || match odds.summary.get().headline {
        _ if !odds.problems.read().is_empty() => "There is a mistake: show it".into(),
        headline => headline
            .filter(|_| !odds.stale.get())
            .map_or("Simulating…".into(), |headline| headline.text),
    };
    let to_results = move |_| match odds.problems.get().first() {
        Some(problem) => draft.press(Edit::Reveal(problem.place.clone())),
        None => browser::focus("#party-results"),
    };
    view! {
        {toolbar::toolbar(draft)}
        <NoticeBar notice=draft.notice on_action=Callback::new(move |()| draft.take_offer()) />
        <div class="party">
            <div class="editing">
                {editor::editor(draft, odds)}
                <button type="button" class="glance primary" on:click=to_results>{live(glimpse)}</button>
            </div>
            {results::results(draft, odds, false, view! { <ShareBar source=odds.source() /> }.into_any())}
        </div>
        <div class="findings">
            {tables::units(odds)}
            {tables::variants(draft, odds)}
            {replay_fold(move |pick| odds.reel(pick), Signal::derive(move || odds.sides()))}
            {play::fold(odds)}
        </div>
    }
    .into_any()
}
