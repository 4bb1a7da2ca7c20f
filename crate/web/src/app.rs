//! The frame around the tabs.

use leptos::prelude::*;

use crate::browser::{address, theme};
use crate::duel::{DuelTab, EmbeddedDuel};
use crate::widgets::{Icon, icon, live};

#[component]
pub fn App() -> impl IntoView {
    let dark = theme::watch();
    match address::embedded() {
        Some(editable) => view! {
            <main class="embed">
                <h1 class="unseen">"Battle odds"</h1>
                <EmbeddedDuel editable />
            </main>
        }
        .into_any(),
        None => full_page(dark).into_any(),
    }
}

fn full_page(dark: RwSignal<bool>) -> impl IntoView {
    view! {
        <div class="app">
            <header class="masthead">
                <span class="brand">{icon(Icon::Logo)}"Oddsmith"</span>
                <nav aria-label="Tools">
                    <a href="#" aria-current="page" on:click=|click| click.prevent_default()>
                        "Duel"
                    </a>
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
            <main>
                <DuelTab />
            </main>
            <footer class="colophon">
                {format!(
                    "Oddsmith {}. Everything is worked out in your browser: no server, account or tracking.",
                    oddsmith::VERSION,
                )}
            </footer>
        </div>
    }
}
