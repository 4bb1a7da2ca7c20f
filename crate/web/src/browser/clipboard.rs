//! Copying, by whichever way this frame is allowed.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlElement, HtmlTextAreaElement};

// web-sys's own bindings would throw past Rust where there is no clipboard.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_text(text: &str) -> Result<js_sys::Promise, JsValue>;

    #[wasm_bindgen(catch, js_namespace = document, js_name = execCommand)]
    fn exec_command(command: &str) -> Result<bool, JsValue>;
}

/// Whether it worked. Call it in the click itself: browsers allow copying only then.
pub fn copy(text: String) -> impl Future<Output = bool> {
    let writing = write_text(&text);
    async move {
        if let Ok(writing) = writing
            && JsFuture::from(writing).await.is_ok()
        {
            return true;
        }
        copy_selection(&text).unwrap_or(false)
    }
}

fn copy_selection(text: &str) -> Option<bool> {
    let focused = document().active_element();
    let area: HtmlTextAreaElement = document().create_element("textarea").ok()?.unchecked_into();
    area.set_class_name("unseen");
    area.set_value(text);
    // Outside an open dialog nothing can be selected.
    let parent =
        document().query_selector("dialog[open]").ok()?.or(document().body().map(Into::into))?;
    parent.append_child(&area).ok()?;
    area.select();
    let copied = exec_command("copy");
    area.remove();
    if let Some(focused) = focused {
        focused.unchecked_ref::<HtmlElement>().focus().ok();
    }
    copied.ok()
}
