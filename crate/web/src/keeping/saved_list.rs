//! A list of things in the browser's storage, each of which can be deleted and brought back.

use std::cell::RefCell;

use leptos::prelude::*;
use oddsmith_forms::keeping::{Area, Storage};

use crate::browser::STORAGE;
use crate::reactive::live;

thread_local! {
    /// Each key that was deleted since the page loaded, with what it held.
    pub static DELETED: RefCell<Vec<(String, String)>> = const { RefCell::new(Vec::new()) };
}

fn deleted(key: &str) -> Option<String> {
    DELETED.with_borrow(|all| all.iter().rfind(|it| it.0 == key).map(|it| it.1.clone()))
}

/// The browser's storage as it would be without those deletions. A list that is read from it keeps their rows.
pub struct WithDeleted;

impl Storage for WithDeleted {
    fn get(&self, area: Area, key: &str) -> Option<String> {
        STORAGE.get(area, key).or_else(|| deleted(key))
    }

    fn set(&self, area: Area, key: &str, text: &str) -> bool {
        STORAGE.set(area, key, text)
    }

    fn remove(&self, area: Area, key: &str) {
        if let Some(text) = STORAGE.get(area, key) {
            DELETED.with_borrow_mut(|all| all.push((key.into(), text)));
        }
        STORAGE.remove(area, key);
    }

    fn keys_after(&self, start: &str) -> Vec<String> {
        let mut keys = STORAGE.keys_after(start);
        for (key, _) in DELETED.with_borrow(Clone::clone) {
            let rest =
                key.strip_prefix(start).filter(|rest| keys.iter().all(|known| known != rest));
            keys.extend(rest.map(String::from));
        }
        keys
    }

    fn now(&self) -> u64 {
        STORAGE.now()
    }

    fn fresh_id(&self) -> u64 {
        STORAGE.fresh_id()
    }
}

pub struct SavedRow {
    pub name: String,
    pub about: String,
    /// `None` if it may not be deleted.
    pub key: Option<String>,
    /// Each with its label.
    pub buttons: Vec<(String, Callback<()>)>,
    /// Runs after it has been deleted or brought back.
    pub on_change: Option<Callback<()>>,
}

pub fn saved_list(rows: Vec<SavedRow>) -> AnyView {
    view! { <ul class="saved-list">{rows.into_iter().map(row).collect_view()}</ul> }.into_any()
}

/// A deleted row keeps its place and its size, so that a second tap finds nothing else to delete.
fn row(SavedRow { name, about, key, buttons, on_change }: SavedRow) -> AnyView {
    let (can_delete, key) = (key.is_some(), StoredValue::new(key.unwrap_or_default()));
    let is_gone = move || can_delete && STORAGE.get(Area::Lasting, &key.read_value()).is_none();
    let (is_deleted, about) = (RwSignal::new(is_gone()), RwSignal::new(about));
    let changed = move || {
        is_deleted.set(is_gone());
        on_change.iter().for_each(|tell| tell.run(()));
    };
    let delete = move |_| {
        WithDeleted.remove(Area::Lasting, &key.read_value());
        changed();
    };
    let bring_back = move |event: web_sys::MouseEvent| {
        let text = WithDeleted.get(Area::Lasting, &key.read_value()).unwrap_or_default();
        if !STORAGE.set(Area::Lasting, &key.read_value(), &text) {
            about.set("The browser’s storage was too full to bring this back.".into());
        }
        changed();
        crate::browser::keep_focus_near(&event_target(&event));
    };
    let button = |(label, press): (String, Callback<()>)| view! { <button type="button" class="small" on:click=move |_| press.run(())>{label}</button> };
    let deleting = can_delete.then(|| view! {
        <button type="button" class="small quiet delete" aria-disabled=move || is_deleted.get().to_string() on:click=delete>
            {live(move || if is_deleted.get() { "Deleted" } else { "Delete" })}
        </button>
    });
    view! {
        <li class:deleted=is_deleted>
            <span class="saved-name"><bdi>{name}</bdi><small role="status">{live(move || about.get())}</small></span>
            <span class="saved-actions">
                <span class="actions">{buttons.into_iter().map(button).collect_view()}</span>
                {live(move || is_deleted.get().then(|| view! { <button type="button" class="small" on:click=bring_back>"Undo"</button> }))}
            </span>
            {deleting}
        </li>
    }
    .into_any()
}
