//! The engine behind wasm-bindgen, for the page's workers and the JavaScript API.

mod calculation;

use oddsmith::Task;
use wasm_bindgen::prelude::*;

/// The page compares it with its own, since a cache may hold an older worker.
#[wasm_bindgen]
pub fn version() -> String {
    oddsmith::VERSION.to_owned()
}

#[wasm_bindgen(js_name = runTask)]
pub fn run_task(task: &[u8]) -> Result<Vec<u8>, JsError> {
    let task =
        Task::from_bytes(task).ok_or_else(|| JsError::new("the task is from another build"))?;
    Ok(task.run().to_bytes())
}

/// Throws the message for a name that is none.
#[wasm_bindgen]
pub fn preset(name: &str) -> Result<String, String> {
    oddsmith::battle::find_preset(name).map(|preset| preset.text.to_owned())
}

fn main() {}
