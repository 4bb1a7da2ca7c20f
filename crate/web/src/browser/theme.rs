//! Light or dark. `boot.js` applies it, so that the first paint already has it.

use leptos::prelude::*;
use oddsmith_forms::keeping::{Area, Storage};

use super::{STORAGE, host};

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
    super::listen("oddsmith-theme", move |_: web_sys::Event| dark.set(is_dark()));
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
    STORAGE.set(Area::Lasting, "theme", choice);
    host::apply_theme(choice);
}
