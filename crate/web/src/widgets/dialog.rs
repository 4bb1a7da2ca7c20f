//! A button that opens a modal dialog.

use leptos::html::Dialog;
use leptos::prelude::*;

use super::{Icon, icon};
use crate::reactive::{effect, when};

/// `content` is made each time that the dialog opens.
pub fn dialog(
    label: &'static str,
    title: &'static str,
    content: impl Fn() -> Option<AnyView> + Send + Sync + 'static,
) -> AnyView {
    dialog_of(label, title, RwSignal::new(false), content)
}

/// As [`dialog`], for one that is also opened by setting `open`.
pub fn dialog_of(
    label: &'static str,
    title: &'static str,
    open: RwSignal<bool>,
    content: impl Fn() -> Option<AnyView> + Send + Sync + 'static,
) -> AnyView {
    let button = view! { <button type="button" on:click=move |_| open.set(true)>{label}</button> };
    (button, modal(title, open, content)).into_any()
}

/// A dialog without a button of its own, which is opened by setting `open`.
pub fn modal(
    title: &'static str,
    open: RwSignal<bool>,
    content: impl Fn() -> Option<AnyView> + Send + Sync + 'static,
) -> AnyView {
    let element = NodeRef::<Dialog>::new();
    effect(move || {
        element.get().filter(|it| open.get() && !it.open()).map(|it| it.show_modal());
    });
    let close = move |_| element.get().iter().for_each(|element| element.close());
    view! {
        <dialog node_ref=element aria-label=title on:close=move |_: web_sys::Event| open.set(false)>
            <div class="dialog-head">
                <h2>{title}</h2>
                <button type="button" class="quiet square" aria-label="Close" on:click=close>
                    {icon(Icon::Close)}
                </button>
            </div>
            <div class="dialog-body">{when(move || open.get(), content)}</div>
        </dialog>
    }
    .into_any()
}

pub fn close_dialog() {
    if let Ok(Some(open)) = document().query_selector("dialog[open]") {
        wasm_bindgen::JsCast::unchecked_ref::<web_sys::HtmlDialogElement>(&open).close();
    }
}
