//! The page's address, which holds the state of the open tab.

use leptos::prelude::*;
use oddsmith::link::{Link, LinkError};

use super::Delay;
use super::storage::Shelf;
use crate::widgets::effect;

/// Safari refuses more than a hundred changes of address in thirty seconds.
const PAUSE_MS: u64 = 350;
const WRITTEN: &str = "address";

fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The address without its query or fragment.
pub fn page() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// Whether nobody on the internet could open this page's address.
pub fn is_private() -> bool {
    let host = window().location().hostname().unwrap_or_default();
    let private_network = host.parse::<std::net::Ipv4Addr>().is_ok_and(|address| {
        address.is_loopback()
            || address.is_private()
            || address.is_link_local()
            || address.is_unspecified()
    });
    !page().starts_with("http")
        || private_network
        || !host.contains('.')
        || host.ends_with(".localhost")
        || host.ends_with(".local")
}

/// In someone else's page: whether the reader may edit. `None` on the full page.
pub fn embedded() -> Option<bool> {
    Some(document().document_element()?.get_attribute("data-embed")? == "editable")
}

/// The link that the page was opened with, or that a single file holds.
pub fn opening_link() -> Result<Option<Link>, LinkError> {
    match fragment() {
        // After a reload the save is the better copy: it is as typed, and may be a keystroke newer.
        own if Shelf::ThisTab.get(WRITTEN).as_ref() == Some(&own) => Ok(None),
        none if none.is_empty() => {
            let module = document().get_element_by_id("page-module");
            Link::read(
                &module.and_then(|module| module.get_attribute("data-link")).unwrap_or_default(),
            )
        }
        given => Link::read(&format!("#{given}")),
    }
}

/// Keeps `state` in the address, without adding to the history, and calls `open` when the user goes
/// to another link. A bad link stays in the address until the next edit, so that it can be mended.
pub fn follow(
    state: impl Fn() -> Link + Copy + 'static,
    opened_badly: bool,
    open: impl Fn(Result<Link, LinkError>) + 'static,
) {
    let write = move || {
        let fragment = untrack(state).fragment(None);
        let address = format!("#{fragment}");
        let history = window().history();
        if history
            .and_then(|history| {
                history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(&address))
            })
            .is_ok()
        {
            Shelf::ThisTab.set(WRITTEN, &fragment);
        }
    };
    let (pause, first) = (Delay::new(), StoredValue::new(true));
    effect(move || {
        state();
        match first.get_value() {
            true if opened_badly => {}
            true => write(),
            false => pause.run(PAUSE_MS, write),
        }
        first.set_value(false);
    });
    window_event_listener_untyped("hashchange", move |_| {
        pause.cancel();
        Link::read(&format!("#{}", fragment())).transpose().map_or_else(write, &open);
    });
}
