//! Light or dark. `boot.js` applies it, so that the first paint already has it.

use leptos::prelude::*;

use super::host;
use super::storage::Shelf;

#[derive(Clone, Copy)]
struct Dark(RwSignal<bool>);

/// Whether the page is dark, now and as that changes.
pub fn watch() -> RwSignal<bool> {
    if let Some(Dark(dark)) = use_context() {
        return dark;
    }
    let is_dark = || {
        let theme = document().document_element().and_then(|root| root.get_attribute("data-theme"));
        theme.as_deref() == Some("dark")
    };
    let dark = RwSignal::new(is_dark());
    window_event_listener_untyped("oddsmith-theme", move |_| dark.set(is_dark()));
    provide_context(Dark(dark));
    dark
}

/// Choosing what the system has anyway goes back to following it.
pub fn choose(dark: bool) {
    let system = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let choice = match (dark, system.is_some_and(|query| query.matches())) {
        (true, false) => "dark",
        (false, true) => "light",
        _ => "",
    };
    Shelf::Lasting.set("theme", choice);
    host::apply_theme(choice);
}
