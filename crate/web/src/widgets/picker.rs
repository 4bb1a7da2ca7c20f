//! A button that picks a file.

use leptos::prelude::*;
use web_sys::Event;

use crate::browser::files;

pub fn file_button(
    label: &'static str,
    endings: &'static str,
    open: impl Fn(String, Vec<u8>) + Copy + 'static,
) -> AnyView {
    let picked = move |event: Event| files::read(&event, Box::new(open));
    view! { <label class="button">{label}<input type="file" class="unseen" accept=endings on:change=picked /></label> }.into_any()
}
