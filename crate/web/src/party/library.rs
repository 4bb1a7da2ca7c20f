//! Fetches the classes and monsters of d20 encounters, when they are first needed.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::d20::{self, Library};
use oddsmith_forms::party::{Section, Work};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{Editing, refuse};
use crate::browser::host;
use crate::reactive::effect;

async fn load(editing: Editing) -> Option<Arc<Library>> {
    if let Some(known) = untrack(|| editing.with(|editor| editor.library().cloned())) {
        return Some(known);
    }
    let texts = JsFuture::from(host::library_texts()).await.map_err(host::reason);
    let library = texts.and_then(|texts| {
        let text = |at| js_sys::Array::from(&texts).get(at).as_string().unwrap_or_default();
        Library::read(&text(0), &text(1)).map(Arc::new)
    });
    let library = library
        .map_err(|why| refuse(&format!("The classes and monsters could not be loaded: {why}.")))
        .ok()?;
    editing.set_library(library.clone());
    Some(library)
}

/// Loads them for a scenario that shows their form. After a failure, the next press of a button in it tries again.
pub fn load_for_the_form(editing: Editing) {
    let is_loading = StoredValue::new(false);
    effect(move || {
        let is_needed =
            editing.with(|it| it.section() == Section::Encounter && it.library().is_none());
        if is_needed && !std::mem::replace(&mut *is_loading.write_value(), true) {
            spawn_local(async move {
                load(editing).await;
                is_loading.try_set_value(false);
            });
        }
    });
}

pub fn start_an_encounter(editing: Editing) {
    spawn_local(async move {
        let Some(library) = load(editing).await else { return };
        match d20::first_encounter(&library) {
            Ok(text) => editing.open(Work::of(&text), "a new d20 encounter"),
            Err(why) => refuse(&why.to_string()),
        }
    });
}
