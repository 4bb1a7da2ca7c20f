//! A button that copies text, or failing that shows it selected.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{Icon, icon, live};
use crate::browser::{Delay, clipboard};

#[component]
pub fn CopyButton(label: &'static str, text: Callback<(), String>) -> impl IntoView {
    let copied = RwSignal::new(false);
    let by_hand = RwSignal::new(None::<String>);
    let revert = Delay::new();
    let copy = move |_| {
        let text = text.run(());
        let copying = clipboard::copy(text.clone());
        spawn_local(async move {
            let worked = copying.await;
            copied.set(worked);
            by_hand.set((!worked).then_some(text));
            revert.run(2000, move || copied.set(false));
        });
    };
    view! {
        <button type="button" on:click=copy>
            {live(move || icon(if copied.get() { Icon::Done } else { Icon::Copy }))}{label}
        </button>
        <span class="done" role="status">{live(move || copied.get().then_some("Copied"))}</span>
        {live(move || by_hand.get().map(selected_text))}
    }
}

fn selected_text(text: String) -> impl IntoView {
    let area = NodeRef::<leptos::html::Textarea>::new();
    area.on_load(|area| {
        area.focus().ok();
        area.select();
    });
    view! {
        <label class="by-hand">
            "The browser did not allow copying. The text is selected: copy it from here."
            <textarea node_ref=area readonly rows="6" prop:value=text></textarea>
        </label>
    }
}
