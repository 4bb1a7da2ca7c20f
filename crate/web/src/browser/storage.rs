//! Saves, in a browser that may refuse them.

use leptos::prelude::window;

#[derive(Clone, Copy)]
pub enum Shelf {
    /// Until the user clears it.
    Lasting,
    /// Until this browser tab is closed.
    ThisTab,
}

impl Shelf {
    fn storage(self) -> Option<web_sys::Storage> {
        match self {
            // An embed shares its storage with the full page, whose saves are the reader's own.
            _ if super::address::embedded().is_some() => None,
            Shelf::Lasting => window().local_storage().ok()?,
            Shelf::ThisTab => window().session_storage().ok()?,
        }
    }

    pub fn get(self, key: &str) -> Option<String> {
        self.storage()?.get_item(&format!("oddsmith.{key}")).ok()?
    }

    /// Whether it was kept.
    pub fn set(self, key: &str, value: &str) -> bool {
        self.storage()
            .is_some_and(|storage| storage.set_item(&format!("oddsmith.{key}"), value).is_ok())
    }
}
