//! Buttons that copy text, or failing that show it selected.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{Icon, afresh, icon, when};
use crate::browser::{Delay, clipboard};

pub fn copy_button(label: &'static str, text: impl Fn() -> Option<String> + 'static) -> AnyView {
    erased_button(label, Box::new(text))
}

fn erased_button(label: &'static str, text: Box<dyn Fn() -> Option<String>>) -> AnyView {
    let copied = RwSignal::new(false);
    let by_hand = RwSignal::new(None::<String>);
    let revert = Delay::new();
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
    let show = |text| {
        selected_text(
            "The browser did not allow copying. The text is selected: copy it from here.",
            text,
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

pub fn selected_text(why: &'static str, text: String) -> AnyView {
    let area = NodeRef::<leptos::html::Textarea>::new();
    area.on_load(move |area| {
        area.set_value(&text);
        area.focus().ok();
        area.select();
    });
    view! { <label class="by-hand">{why}<textarea node_ref=area readonly rows="6"></textarea></label> }
    .into_any()
}
