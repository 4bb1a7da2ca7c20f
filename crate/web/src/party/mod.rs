//! The Party tab.

mod draft;
mod editor;
mod embedded;
mod odds;
mod opening;
mod results;
mod saves;
mod tables;
mod text;
mod toolbar;

use leptos::prelude::*;
use oddsmith::battle::editor::Edit;

use crate::browser::{self, address};
use crate::replay::replay_fold;
use crate::share::ShareBar;
use crate::widgets::{NoticeBar, live};
pub use draft::Draft;
pub use embedded::embedded_party;
use odds::Odds;

/// `draft` outlives the tab, so that a look at another loses no step of its history.
pub fn party_tab(draft: Draft) -> AnyView {
    let opened_well = address::opening_link().transpose().is_none_or(|link| draft.open_link(link));
    address::follow(move || draft.link(), !opened_well, move |link| _ = draft.open_link(link));
    let odds = Odds::follow(draft);
    opening::accept_drops(draft);
    toolbar::take_shortcuts(draft);
    let verdict =
        move || odds.shown.get().and_then(|report| Some(report.verdict.as_ref()?.text.clone()));
    let to_results = move |_| match odds.problems.read().first() {
        Some(problem) => draft.press(&Edit::Reveal(problem.place.clone()), ""),
        None => browser::focus("#party-results"),
    };
    view! {
        <h1 class="purpose">"Your party, skills and tactics against an encounter: who wins, and why?"</h1>
        {toolbar::toolbar(draft)}
        <NoticeBar notice=draft.notice on_action=Callback::new(move |()| draft.take_offer()) />
        <div class="party">
            <div class="editing">
                {editor::editor(draft, odds)}
                <button type="button" class="glance primary" on:click=to_results>
                    {live(move || if odds.problems.read().is_empty() { verdict().unwrap_or("Simulating…".into()) } else { "There is a mistake: show it".into() })}
                </button>
            </div>
            {results::results(draft, odds, false, view! { <ShareBar source=odds.source() /> }.into_any())}
        </div>
        <div class="findings">
            {tables::units(odds)}
            {tables::variants(draft, odds)}
            {replay_fold(Callback::new(move |()| odds.finished()), odds.sides())}
        </div>
    }
    .into_any()
}
