//! Undo, redo and the list of recent work, for any draft.

use leptos::prelude::*;
use oddsmith_forms::keeping::{Entry, Keeper, MOST_KEPT, Origin, Save};
use web_sys::KeyboardEvent;

use super::notices::dismiss_button;
use super::{Keeping, Notices, SavedRow, WithDeleted, saved_list};
use crate::browser::{self, STORAGE, host};
use crate::reactive::when;
use crate::share::download_button;
use crate::widgets::{Icon, close_dialog, dialog, icon};

/// `within` is empty for a tab's own draft, and else names the panel, as in ` in What if`.
pub fn history_buttons(keeping: Keeping, within: &'static str) -> AnyView {
    let button = move |name: &'static str, picture, can: fn(&Keeper) -> bool, go: fn(Keeping)| {
        let (id, label) =
            (within.is_empty().then(|| name.to_lowercase()), format!("{name}{within}"));
        // Not `disabled`, which would drop the focus at the last step.
        let is_spent = move || (!can(&keeping.keeper.read())).to_string();
        view! {
            <button type="button" id=id class="quiet square" aria-label=label.clone() title=label aria-disabled=is_spent on:click=move |_| go(keeping)>
                {icon(picture)}
            </button>
        }
    };
    view! {
        <span class="history">
            {when(move || keeping.is_unsaved.get(), move || view! { <span class="not-saved">{download_button("Not saved", move || keeping.unsaved_file())}</span> })}
            {recent_button("Recent…", keeping)}
            {button("Undo", Icon::Undo, Keeper::can_undo, Keeping::undo)}
            {button("Redo", Icon::Redo, Keeper::can_redo, Keeping::redo)}
        </span>
    }
    .into_any()
}

pub fn recent_button(label: &'static str, keeping: Keeping) -> AnyView {
    dialog(label, "Recent work", move || Some(recent_work(keeping)))
}

fn recent_work(keeping: Keeping) -> AnyView {
    let keeper = keeping.keeper.read_untracked();
    let (recent, open) = (keeper.recent(&WithDeleted), keeper.id());
    let row = |entry: Entry| {
        let name = keeping.name_of(&entry.save);
        let origin = if entry.origin == Origin::Link { " · from a link" } else { "" };
        let is_open = entry.id == open;
        let about = format!(
            "{}{origin}{}",
            host::date_in_words(entry.changed as f64),
            if is_open { " · open now" } else { "" }
        );
        let key = (!is_open && recent.get(entry.id).as_ref() == Some(&entry))
            .then(|| recent.key_of(entry.id));
        let entry = StoredValue::new(entry);
        let open = Callback::new(move |()| {
            close_dialog();
            keeping.open_entry(entry.get_value());
        });
        let on_change = Some(Callback::new(move |()| {
            keeping.keeper.update(|keeper| keeper.forget_deleted(&STORAGE, &entry.read_value()));
        }));
        let buttons = Vec::from_iter((name.is_ok() && !is_open).then(|| ("Open".to_owned(), open)));
        SavedRow { name: name.unwrap_or_else(|why| why), about, key, buttons, on_change }
    };
    let rows: Vec<SavedRow> = keeper.entries(&WithDeleted).into_iter().map(row).collect();
    let words = if rows.is_empty() {
        "Nothing yet. Whatever you change is kept here, in this browser.".into()
    } else {
        format!(
            "This browser keeps your last {MOST_KEPT} pieces of work, and as many again that began as links."
        )
    };
    view! { <div class="choices"><p class="hint">{words}</p>{saved_list(rows)}</div> }.into_any()
}

/// While a link is open over the user's own work.
pub fn bring_back_offer(keeping: Keeping) -> AnyView {
    let displaced = move || keeping.keeper.read().displaced(&STORAGE);
    let bring_back = move |event: web_sys::MouseEvent| {
        browser::keep_focus_near(&event_target(&event));
        displaced().into_iter().for_each(|entry| keeping.open_entry(entry));
    };
    let forget = Callback::new(move |()| keeping.keeper.update(|it| it.forget_displaced(&STORAGE)));
    let offer = move || {
        view! {
            <div class="note actions bring-back">
                <p>"This came from a link. Your own work is kept."</p>
                <button type="button" class="small" on:click=bring_back>"Bring it back"</button>
                {dismiss_button(forget)}
            </div>
        }
    };
    when(move || displaced().is_some(), offer).into_any()
}

/// For an embed. It goes back to the draft as it is now.
pub fn reset_button(keeping: Keeping) -> AnyView {
    let text = keeping.keeper.read_untracked().present().to_owned();
    let reset = move |_| keeping.open_save(Save { text: text.clone(), is_built_in: false });
    view! { <button type="button" on:click=reset>"Reset"</button> }.into_any()
}

/// The keyboard's undo is for whichever draft of the tab was last changed. `own` is the tab's main one.
pub fn take_shortcuts(own: Keeping) {
    let last_changed = move || Notices::get().last_changed.get_value().unwrap_or(own);
    browser::listen("change", move |_: web_sys::Event| last_changed().end_typing());
    browser::listen("keydown", move |event: KeyboardEvent| {
        // These keep the browser's own undo.
        let has_own = event_target::<web_sys::Element>(&event).closest("textarea, dialog, .prompt");
        if has_own.is_ok_and(|it| it.is_some())
            || event.alt_key()
            || !(event.ctrl_key() || event.meta_key())
        {
            return;
        }
        match &*event.key().to_lowercase() {
            "z" if event.shift_key() => last_changed().redo(),
            "z" if last_changed().keeper.read_untracked().can_undo() => last_changed().undo(),
            "z" => own.undo(),
            "y" => last_changed().redo(),
            _ => return,
        }
        event.prevent_default();
    });
}
