//! Buttons that pick files.

use leptos::prelude::*;
use web_sys::Event;

use crate::browser::files;

#[derive(Clone, Copy, PartialEq)]
pub enum Picks {
    /// With these endings.
    File(&'static str),
    Files(&'static str),
    Folder,
}

/// `picked` is given the event, for [`files::of`].
pub fn picker(label: &'static str, picks: Picks, picked: impl Fn(Event) + 'static) -> AnyView {
    let endings = match picks {
        Picks::File(endings) | Picks::Files(endings) => Some(endings),
        Picks::Folder => None,
    };
    let input = view! { <input type="file" class="unseen" accept=endings multiple=matches!(picks, Picks::Files(_)) on:change=picked /> };
    view! { <label class="button">{label}{input.attr("webkitdirectory", picks == Picks::Folder)}</label> }.into_any()
}

/// `open` is given the file's name and content.
pub fn file_button(
    label: &'static str,
    endings: &'static str,
    open: impl Fn(String, Vec<u8>) + Copy + 'static,
) -> AnyView {
    picker(label, Picks::File(endings), move |event| files::read(&event, Box::new(open)))
}
