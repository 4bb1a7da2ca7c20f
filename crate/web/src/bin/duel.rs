//! The small module: the Duel tab and its simulator, for the front page and a duel's embed.

use oddsmith_web::entry;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn mount() {
    entry::mount_duel();
}

#[wasm_bindgen]
pub fn unmount() -> Vec<u8> {
    entry::unmount_duel()
}

#[wasm_bindgen(js_name = runTask)]
pub fn run_task(task: &[u8]) -> Result<Vec<u8>, JsError> {
    entry::run_duel_task(task).ok_or_else(|| JsError::new("the task cannot be read"))
}

/// A module starts nothing by itself, since it may be in a worker.
fn main() {}
