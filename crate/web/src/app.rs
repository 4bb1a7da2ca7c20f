//! The frame around the tabs.

use leptos::prelude::*;
use oddsmith::link::{DUEL, LUCK, PARTY, PLANNER, TYPES};
use oddsmith::tool::Kind;

use crate::browser::{self, address, theme};
use crate::duel::{DuelTab, EmbeddedDuel};
use crate::party::{embedded_party, party_tab};
use crate::tool;
use crate::widgets::{Icon, afresh, effect, icon, live};

const TABS: [(&str, &str); 5] =
    [(DUEL, "Duel"), (PARTY, "Party"), (TYPES, "Types"), (LUCK, "Luck"), (PLANNER, "Planner")];

#[component]
pub fn App() -> impl IntoView {
    let dark = theme::watch();
    match address::embedded() {
        Some(editable) => view! {
            <main class="embed">
                <h1 class="unseen">{TABS[2..].iter().find(|tab| tab.0 == address::tab()).map_or("Battle odds", |tab| tab.1)}</h1>
                {match address::tab() {
                    TYPES => crate::types::embedded(editable),
                    LUCK => tool::embedded(Kind::Luck),
                    PLANNER => tool::embedded(Kind::Planner),
                    _ if address::opening_link().is_ok_and(|link| link.is_some_and(|link| link.asks_what_if())) => tool::embedded(Kind::WhatIf),
                    PARTY => embedded_party(editable),
                    _ => view! { <EmbeddedDuel editable /> }.into_any(),
                }}
            </main>
        }
        .into_any(),
        None => full_page(dark).into_any(),
    }
}

fn full_page(dark: RwSignal<bool>) -> impl IntoView {
    let addressed = RwSignal::new(address::tab());
    browser::listen("hashchange", move |_: web_sys::Event| addressed.set(address::tab()));
    let tab = Memo::new(move |_| addressed.get());
    let front_title = document().title();
    effect(move || {
        let quieter = TABS[1..].iter().find(|known| known.0 == tab.get());
        document().set_title(
            &quieter.map_or(front_title.clone(), |known| format!("{} · Oddsmith", known.1)),
        );
    });
    let link = move |(id, label): (&'static str, &'static str)| {
        let stay = move |click: web_sys::MouseEvent| {
            if tab.get() == id {
                click.prevent_default();
            }
        };
        view! { <a href=format!("#{id}") aria-current=move || (tab.get() == id).then_some("page") on:click=stay>{label}</a> }
    };
    let content = move || match tab.get() {
        PARTY => party_tab(),
        LUCK => tool::tab(Kind::Luck, "Dice, a deck or a rising chance: how does each feel?"),
        PLANNER => tool::tab(Kind::Planner, "Which stages do you farm for your next upgrade?"),
        TYPES => untrack(crate::types::types_tab),
        _ => view! { <DuelTab /> }.into_any(),
    };
    view! {
        <div class="app" data-tab=move || tab.get()>
            <header class="masthead">
                <span class="brand">{icon(Icon::Logo)}"Oddsmith"</span>
                <nav aria-label="Tools">
                    {TABS.map(link)}
                </nav>
                <button
                    type="button"
                    class="quiet square"
                    aria-label=move || {
                        if dark.get() { "Use the light theme" } else { "Use the dark theme" }
                    }
                    on:click=move |_| theme::choose(!dark.get())
                >
                    {live(move || icon(if dark.get() { Icon::Sun } else { Icon::Moon }))}
                </button>
            </header>
            <main>{afresh(content)}</main>
            <footer class="colophon">
                {format!(
                    "Oddsmith {}. Everything is worked out in your browser: no server, account or tracking.",
                    oddsmith::VERSION,
                )}
            </footer>
        </div>
    }
}
