//! The parts of the engine that are in the worker's module, and are called on this thread.

use leptos::prelude::*;
use oddsmith::tool::Kind;
use oddsmith::wire;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::browser::host;
use crate::widgets::{afresh, refusal};

/// Of a tool, or else of the Party tab's desk. The answer has the type that the question says.
pub fn answer<T: DeserializeOwned>(tool: Option<Kind>, question: &impl Serialize) -> Option<T> {
    wire::read(&host::ask(&wire::write(&(tool, question))))
}

/// Nothing behind the door works before the engine's module has come.
pub fn once_loaded(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(view: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        let loaded = RwSignal::new(None);
        spawn_local(async move {
            loaded.set(Some(
                JsFuture::from(host::load_engine(oddsmith::VERSION))
                    .await
                    .map(drop)
                    .map_err(host::reason),
            ));
        });
        afresh(move || match loaded.get() {
            None => view! { <p class="loading" role="status">"Loading the engine…"</p> }.into_any(),
            Some(Err(why)) => refusal(format!(
                "The engine could not be loaded: {why}. Reload the page to try again."
            )),
            Some(Ok(())) => untrack(&view),
        })
        .into_any()
    }
    erased(Box::new(view))
}
