//! Follows the size of an element.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, ResizeObserver};

use crate::reactive::effect;

/// Calls `resized` once `element` is there and whenever its size changes, until the calling view is removed.
pub fn on_resize(element: impl Fn() -> Option<Element> + 'static, resized: &js_sys::Function) {
    let observer = StoredValue::new_local(ResizeObserver::new(resized).ok());
    on_cleanup(move || {
        observer.with_value(|observer| observer.iter().for_each(ResizeObserver::disconnect))
    });
    effect(move || {
        if let (Some(element), Some(observer)) = (element(), observer.get_value()) {
            observer.observe(&element);
        }
    });
}

/// Keeps an element's height in a CSS variable of the page, for whatever must stay clear of it.
pub fn publish_height(variable: &'static str) -> NodeRef<Div> {
    let node = NodeRef::<Div>::new();
    let publish = move || {
        let height = node.try_get_untracked()??.get_bounding_client_rect().height();
        let page: HtmlElement = document().document_element()?.unchecked_into();
        page.style().set_property(variable, &format!("{height}px")).ok()
    };
    let publish = Closure::<dyn Fn()>::new(move || _ = publish()).into_js_value();
    on_resize(move || node.get().map(Into::into), publish.unchecked_ref());
    node
}
