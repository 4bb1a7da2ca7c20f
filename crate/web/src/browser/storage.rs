//! The browser's storage, which may be full or denied.

use leptos::prelude::window;
use oddsmith_forms::keeping::{Area, Storage};

const PREFIX: &str = "oddsmith.";

pub struct BrowserStorage;

pub const STORAGE: BrowserStorage = BrowserStorage;

fn open(area: Area) -> Option<web_sys::Storage> {
    match area {
        // An embed shares its storage with the full page, whose saves are the reader's own.
        _ if super::address::embedded().is_some() => None,
        Area::Lasting => window().local_storage().ok()?,
        Area::ThisTab => window().session_storage().ok()?,
    }
}

impl Storage for BrowserStorage {
    fn get(&self, area: Area, key: &str) -> Option<String> {
        open(area)?.get_item(&format!("{PREFIX}{key}")).ok()?
    }

    fn set(&self, area: Area, key: &str, text: &str) -> bool {
        open(area).is_some_and(|storage| storage.set_item(&format!("{PREFIX}{key}"), text).is_ok())
    }

    fn remove(&self, area: Area, key: &str) {
        open(area).inspect(|storage| _ = storage.remove_item(&format!("{PREFIX}{key}")));
    }

    fn keys_after(&self, start: &str) -> Vec<String> {
        let (storage, start) = (open(Area::Lasting), format!("{PREFIX}{start}"));
        let keys = (0..).map_while(|at| storage.as_ref()?.key(at).ok()?);
        keys.filter_map(|key| key.strip_prefix(&start).map(String::from)).collect()
    }

    fn now(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn fresh_id(&self) -> u64 {
        super::random()
    }
}
