//! What the page needs from the browser. Each service copes with being denied.

pub mod address;
pub mod clipboard;
pub mod files;
pub mod host;
mod in_sight;
mod size;
mod storage;
pub mod theme;

pub use host::{focus_soon, keep_focus_near};
pub use in_sight::keep_in_sight;
pub use size::{on_resize, publish_height};
pub use storage::STORAGE;

use leptos::prelude::*;
use oddsmith_base::number::Convention;
use wasm_bindgen::JsCast;

/// How this browser's language reads `1,200`.
pub fn convention() -> Convention {
    let format = js_sys::Intl::NumberFormat::new(&js_sys::Array::new(), &js_sys::Object::new());
    let sample = format.format().call1(&format, &1.5.into()).ok().and_then(|text| text.as_string());
    if sample.is_some_and(|text| text.contains(',')) {
        Convention::Comma
    } else {
        Convention::Point
    }
}

fn random() -> u64 {
    // Every supported browser has `crypto.getRandomValues`.
    getrandom::u64().unwrap_or_default()
}

/// Short enough to read out.
pub fn fresh_seed() -> u64 {
    random() % 1_000_000_000
}

pub fn seconds() -> f64 {
    window().performance().map_or_else(js_sys::Date::now, |clock| clock.now()) / 1000.0
}

/// Moves the focus to the first match, unfolding whatever hides it.
pub fn focus(selector: &str) {
    let Ok(Some(element)) = document().query_selector(selector) else { return };
    if let Ok(Some(fold)) = element.closest("details") {
        fold.set_attribute("open", "").ok();
    }
    element.unchecked_ref::<web_sys::HtmlElement>().focus().ok();
}

/// Listens to an event of the window until the calling view is removed.
pub fn listen<E: JsCast>(name: &str, hear: impl Fn(E) + 'static) {
    let listener = window_event_listener_untyped(name, move |event| hear(event.unchecked_into()));
    on_cleanup(move || listener.remove());
}

/// After a fold's `toggle`. What is inside is worked out only when it can be seen.
pub fn is_unfolded(toggle: &web_sys::Event) -> bool {
    event_target::<web_sys::Element>(toggle).has_attribute("open")
}

/// Scrolls no further than it takes to show the first match.
pub fn reveal(selector: &str) {
    scroll_to(selector, web_sys::ScrollLogicalPosition::Nearest);
}

/// Scrolls until the first match is at the top.
pub fn bring_to_top(selector: &str) {
    scroll_to(selector, web_sys::ScrollLogicalPosition::Start);
}

fn scroll_to(selector: &str, position: web_sys::ScrollLogicalPosition) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(position);
    if let Ok(Some(element)) = document().query_selector(selector) {
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// Whether there is a match that no style hides.
pub fn is_shown(selector: &str) -> bool {
    let element = document().query_selector(selector).ok().flatten();
    element.is_some_and(|element| element.get_bounding_client_rect().width() > 0.0)
}

/// Runs only the last of a burst of calls.
#[derive(Clone, Copy)]
pub struct Delay(StoredValue<Option<TimeoutHandle>>);

impl Delay {
    pub fn new() -> Delay {
        let delay = Delay(StoredValue::new(None));
        on_cleanup(move || delay.cancel());
        delay
    }

    pub fn run(self, milliseconds: u64, action: impl FnOnce() + 'static) {
        self.cancel();
        let wait = std::time::Duration::from_millis(milliseconds);
        self.0.set_value(set_timeout_with_handle(action, wait).ok());
    }

    pub fn cancel(self) {
        if let Some(timer) = self.0.try_get_value().flatten() {
            timer.clear();
        }
    }
}
