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

    pub fn remove(self, key: &str) {
        self.storage().inspect(|storage| _ = storage.remove_item(&format!("oddsmith.{key}")));
    }

    /// The rest of each key that starts so, in order.
    pub fn names(self, start: &str) -> Vec<String> {
        let (storage, start) = (self.storage(), format!("oddsmith.{start}"));
        let keys = (0..).map_while(|at| storage.as_ref()?.key(at).ok()?);
        let mut names: Vec<String> = Vec::new();
        for name in keys.filter_map(|key| key.strip_prefix(&start).map(String::from)) {
            names.insert(
                names.partition_point(|other| other.to_lowercase() < name.to_lowercase()),
                name,
            );
        }
        names
    }

    /// Whether it was kept.
    pub fn set(self, key: &str, value: &str) -> bool {
        self.storage()
            .is_some_and(|storage| storage.set_item(&format!("oddsmith.{key}"), value).is_ok())
    }
}
