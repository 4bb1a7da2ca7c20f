//! A labelled drop-down.

use leptos::prelude::*;

use crate::reactive::live;

pub fn option(at: usize, label: &str, is_chosen: bool) -> AnyView {
    view! { <option value=at.to_string() prop:selected=is_chosen>{label.to_owned()}</option> }
        .into_any()
}

pub fn options(
    label: &'static str,
    labels: Signal<Vec<String>>,
    chosen: RwSignal<usize>,
) -> AnyView {
    drop_down(label, labels, chosen.into(), Callback::new(move |at| chosen.set(at)))
}

/// As [`options`], for a choice that is kept elsewhere.
pub fn drop_down(
    label: &'static str,
    labels: Signal<Vec<String>>,
    chosen: Signal<usize>,
    choose: Callback<usize>,
) -> AnyView {
    let all = move || {
        labels
            .get()
            .iter()
            .enumerate()
            .map(|(at, label)| option(at, label, at == chosen.get()))
            .collect_view()
    };
    let id = label.to_lowercase().replace(' ', "-");
    view! {
        <div class="field drop-down">
            <label for=id.clone()>{label}</label>
            <select id=id on:change=move |event: web_sys::Event| choose.run(event_target_value(&event).parse().unwrap_or(0))>{live(all)}</select>
        </div>
    }
    .into_any()
}
