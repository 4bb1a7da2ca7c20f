//! Buttons that copy text, or failing that show it selected.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{Icon, icon};
use crate::browser::{Delay, clipboard};
use crate::reactive::{afresh, effect, when};

/// `text` reads the signals that it depends on, so that what is shown selected cannot outlast them.
pub fn copy_button(label: &'static str, text: impl Fn() -> Option<String> + 'static) -> AnyView {
    erased_button(label, Box::new(text))
}

fn erased_button(label: &'static str, text: Box<dyn Fn() -> Option<String>>) -> AnyView {
    let copied = RwSignal::new(false);
    let by_hand = RwSignal::new(None::<String>);
    let revert = Delay::new();
    let source = StoredValue::new_local(text);
    let text = move || source.try_with_value(|text| text()).flatten();
    let copy = move |_| {
        let Some(text) = text() else { return };
        let copying = clipboard::copy(text.clone());
        spawn_local(async move {
            let worked = copying.await;
            copied.set(worked);
            by_hand.set((!worked).then_some(text));
            revert.run(2000, move || copied.set(false));
        });
    };
    let show = move |shown: String| {
        selected_text(
            "The browser did not allow copying. The text is selected: copy it from here.",
            shown.clone(),
            move || text().is_some_and(|now| now == shown),
        )
    };
    view! {
        <span class="copy">
            <button type="button" on:click=copy>
                {icon(Icon::Copy)}
                {label}
            </button>
            <span role="status">
                {when(
                    move || copied.get(),
                    || view! { <span class="done">{icon(Icon::Done)}"Copied"</span> },
                )}
            </span>
        </span>
        {afresh(move || by_hand.get().map(show).into_any())}
    }
    .into_any()
}

/// Text to look at, with its button. `None` while the steps before it are not done.
pub fn copy_box(
    label: &'static str,
    button: &'static str,
    text: Signal<Option<String>>,
) -> AnyView {
    view! {
        <fieldset class="copy-box" disabled=move || text.read().is_none()>
            <label>
                {label}
                <textarea
                    readonly
                    rows="5"
                    placeholder="It appears once the steps above are done."
                    prop:value=move || text.get().unwrap_or_default()
                ></textarea>
            </label>
            {copy_button(button, move || text.get())}
        </fieldset>
    }
    .into_any()
}

/// Text shown selected, for copying by hand. It goes away once `is_current` is false, but not while it has the focus,
/// so that a run's next report does not interrupt the copying.
pub fn selected_text(
    why: &'static str,
    text: String,
    is_current: impl Fn() -> bool + 'static,
) -> AnyView {
    let area = NodeRef::<leptos::html::Textarea>::new();
    let (is_shown, has_focus) = (RwSignal::new(true), RwSignal::new(false));
    area.on_load(move |area| {
        area.set_value(&text);
        area.focus().ok();
        area.select();
    });
    effect(move || {
        if is_shown.get() && !has_focus.get() && !is_current() {
            is_shown.set(false);
        }
    });
    let note_focus =
        move |event: web_sys::FocusEvent| _ = has_focus.try_set(event.type_() == "focus");
    let view = move || {
        view! {
            <label class="by-hand">{why}<textarea node_ref=area readonly rows="6" on:focus=note_focus on:blur=note_focus></textarea></label>
        }
    };
    when(move || is_shown.get(), view).into_any()
}
