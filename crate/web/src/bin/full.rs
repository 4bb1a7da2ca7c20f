//! The module that holds everything.

use oddsmith_web::entry;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn mount(handover: Option<Vec<u8>>) {
    entry::mount_full(handover.unwrap_or_default());
}

#[wasm_bindgen(js_name = runTask)]
pub fn run_task(task: &[u8]) -> Result<Vec<u8>, JsError> {
    entry::run_any_task(task).ok_or_else(|| JsError::new("the task cannot be read"))
}

/// A module starts nothing by itself, since it may be in a worker.
fn main() {}
