//! The page's address, which holds the state of the open tab.

use leptos::prelude::*;
use oddsmith_forms::keeping::{Area, Storage};
use oddsmith_forms::link::{DUEL, Link, LinkError, known_tab};

use super::STORAGE;

/// Where the mark and the fragment that [`replace`] last replaced are stored.
const REPLACED: &str = "replaced-address";

pub fn fragment() -> String {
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

/// The query of the frame in the embed dialog, which `www/frame.js` knows too.
pub const PREVIEW: &str = "?preview";

pub fn is_preview() -> bool {
    window().location().search().is_ok_and(|query| query == PREVIEW)
}

/// The fragment, or else the link that a single file holds.
fn link_text() -> String {
    let held = || document().get_element_by_id("page-module")?.get_attribute("data-link");
    Some(fragment()).filter(|given| !given.is_empty()).or_else(held).unwrap_or_default()
}

/// The tab that the address is for. An address that names no known tab opens the Duel tab.
pub fn tab() -> &'static str {
    let text = link_text();
    let named = text.split('?').next().unwrap_or_default();
    known_tab(named).unwrap_or(DUEL)
}

/// The work that the address holds, if any.
pub fn link() -> Result<Option<Link>, LinkError> {
    Link::read(&format!("#{}", link_text()))
}

/// What was stored with this place in the browser's history by [`replace`]. An address from elsewhere has nothing.
pub fn mark() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// A reload that sets out just before [`replace`] arrives at the address before, and Chromium then drops its mark. This
/// gives that mark back.
pub fn mark_before_reload() -> Option<String> {
    let navigation = window().performance()?.get_entries_by_type("navigation").get(0);
    let is_reload = js_sys::Reflect::get(&navigation, &"type".into()).ok()? == "reload";
    let replaced = STORAGE.get(Area::ThisTab, REPLACED)?;
    let (mark, address) = replaced.split_once('#')?;
    (is_reload && address == fragment()).then(|| mark.to_owned())
}

/// Changes the address without adding to the history. A browser may refuse, and the old address then stays.
pub fn replace(link: &Link, mark: &str) {
    if let Some(before) = self::mark() {
        STORAGE.set(Area::ThisTab, REPLACED, &format!("{before}#{}", fragment()));
    }
    if let Ok(history) = window().history() {
        let address = format!("#{}", link.fragment(None));
        history.replace_state_with_url(&mark.into(), "", Some(&address)).ok();
    }
}
