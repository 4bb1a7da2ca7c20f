//! What stands in for a view that is not there.

use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::browser::host;
use crate::reactive::live;

/// In place of a view that only the `full` module has. That module takes over the whole page once it has loaded.
pub fn load_full() -> AnyView {
    let failure = RwSignal::new(None);
    let load = move || {
        failure.set(None);
        spawn_local(async move {
            if let Err(error) = JsFuture::from(host::load_full()).await {
                failure.try_set(Some(host::reason(error)));
            }
        });
    };
    load();
    live(move || match failure.get() {
        None => view! { <p class="loading" role="status">"Loading…"</p> }.into_any(),
        Some(why) => view! {
            <div class="notice problem" role="alert">
                <p>{format!("This part of Oddsmith could not be loaded: {why}.")}</p>
                <button type="button" class="small" on:click=move |_| load()>"Try again"</button>
            </div>
        }
        .into_any(),
    })
    .into_any()
}

/// In place of an embed whose link is bad.
pub fn refusal(why: String) -> AnyView {
    view! { <p class="notice problem" role="alert">{why}</p> }.into_any()
}
