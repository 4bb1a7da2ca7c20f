//! The engine behind wasm-bindgen, for the page's workers and the JavaScript API.

mod calculation;

use std::cell::RefCell;

use oddsmith::battle::editor::Desk;
use oddsmith::{Task, wire};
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

/// The Party tab's questions. The page asks them of an instance on its own thread.
#[wasm_bindgen]
pub fn ask(question: &[u8]) -> Vec<u8> {
    thread_local!(static DESK: RefCell<Desk> = RefCell::default());
    wire::read(question)
        .map(|question| DESK.with_borrow_mut(|desk| desk.answer(question)))
        .unwrap_or_default()
}

fn main() {}
