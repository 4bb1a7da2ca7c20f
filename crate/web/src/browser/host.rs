//! The scripts in `www/`, as `host.d.ts` describes them.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = oddsmithHost)]
    pub fn fail(message: &str);

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = applyTheme)]
    pub fn apply_theme(choice: &str);

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = startWorker)]
    pub fn start_worker() -> Worker;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = loadFull)]
    pub fn load_full() -> Promise;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = libraryTexts)]
    pub fn library_texts() -> Promise;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = dateInWords)]
    pub fn date_in_words(milliseconds: f64) -> String;

    /// Whether the download can be trusted to have happened.
    #[wasm_bindgen(js_namespace = oddsmithHost)]
    pub fn save(name: &str, content: &str, kind: &str) -> bool;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = copyPicture)]
    pub fn copy_picture(canvas: &web_sys::HtmlCanvasElement) -> Promise;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = singleFile)]
    pub fn single_file(fragment: &str) -> Promise;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = claimDrag)]
    pub fn claim_drag(event: &web_sys::Event) -> bool;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = filesOf)]
    pub fn files_of(event: &web_sys::Event) -> Promise;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = keepProject)]
    pub fn keep_project(event: &web_sys::Event) -> bool;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = takeProject)]
    pub fn take_project() -> Option<Promise>;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = bytesOf)]
    pub fn bytes_of(file: &JsValue, most: f64) -> Promise;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = textOf)]
    pub fn text_of(bytes: &[u8]) -> Promise;

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = focusSoon)]
    pub fn focus_soon(id: &str);

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = keepFocusNear)]
    pub fn keep_focus_near(element: &web_sys::Element);

    #[wasm_bindgen(js_namespace = oddsmithHost, js_name = tellDialog)]
    pub fn tell_dialog(result: &[u8]);

    #[derive(Clone, PartialEq)]
    pub type Worker;

    #[wasm_bindgen(method, getter)]
    pub fn ready(this: &Worker) -> Promise;

    #[wasm_bindgen(method)]
    pub fn run(this: &Worker, task: js_sys::Uint8Array, patience: f64) -> Promise;

    #[wasm_bindgen(method)]
    pub fn stop(this: &Worker);
}

/// The words of something that was thrown.
pub fn reason(thrown: JsValue) -> String {
    thrown.dyn_ref::<js_sys::Error>().map_or("unknown cause".into(), |error| error.message().into())
}
