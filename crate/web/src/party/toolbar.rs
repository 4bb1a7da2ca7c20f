//! Starting, opening, keeping and undoing.

use leptos::prelude::*;
use oddsmith::battle::editor::{Ask, Glance};
use web_sys::KeyboardEvent;

use super::{Draft, opening, saves};
use crate::browser;
use crate::share::download_button;
use crate::widgets::{Icon, dialog, file_button, icon};

pub fn toolbar(draft: Draft) -> AnyView {
    let history = move |id: &'static str,
                        label: &'static str,
                        picture,
                        can: fn(&Glance) -> bool,
                        go: fn() -> Ask| {
        // Not disabled, which would drop the focus at the last step.
        let is_spent = move || (!can(&draft.glance.read())).to_string();
        view! {
            <button type="button" id=id class="square" aria-label=label title=label aria-disabled=is_spent on:click=move |_| draft.change(go())>
                {icon(picture)}
            </button>
        }
    };
    view! {
        <div class="toolbar actions" role="group" aria-label="The scenario’s file">
            {dialog("New…", "Start a fight", move || Some(opening::starters(draft)))}
            {file_button("Open…", ".toml,.json,.txt", move |name, bytes| opening::open_file(draft, &name, bytes))}
            {dialog("Saves…", "Saves in this browser", move || Some(saves::content(draft)))}
            {dialog("Spreadsheet…", "Units or actions from a spreadsheet", move || Some(opening::spreadsheet(draft)))}
            {download_button("Download", move || Some(draft.file()))}
            <span class="history">
                {history("undo", "Undo", Icon::Undo, |it| it.can_undo, || Ask::Undo)}
                {history("redo", "Redo", Icon::Redo, |it| it.can_redo, || Ask::Redo)}
            </span>
        </div>
    }
    .into_any()
}

/// The text view and dialogs keep the browser's own undo.
pub fn take_shortcuts(draft: Draft) {
    browser::listen("keydown", move |event: KeyboardEvent| {
        let is_own = event_target::<web_sys::Element>(&event)
            .closest("textarea, dialog, .prompt")
            .is_ok_and(|it| it.is_some());
        let go = match &*event.key().to_lowercase() {
            _ if is_own || event.alt_key() || !(event.ctrl_key() || event.meta_key()) => return,
            "z" if !event.shift_key() => Ask::Undo,
            "z" | "y" => Ask::Redo,
            _ => return,
        };
        event.prevent_default();
        draft.change(go);
    });
}
