//! The engine behind wasm-bindgen, for the page's workers and the JavaScript API.

mod calculation;

use std::cell::RefCell;

use oddsmith::battle::editor::Desk;
use oddsmith::tool::{self, Kind};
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

/// The questions of the Party tab and of the tools. The page asks them of an instance on its own thread.
#[wasm_bindgen]
pub fn ask(question: &[u8]) -> Vec<u8> {
    thread_local! {
     static PARTY: RefCell<Desk> = RefCell::default();
     static TOOLS: RefCell<[tool::Desk; Kind::ALL.len()]> = RefCell::new(Kind::ALL.map(tool::Desk::new));
    }
    let answer =
        wire::read_first::<Option<Kind>>(question).and_then(|(door, question)| match door {
            None => wire::read(question)
                .map(|question| PARTY.with_borrow_mut(|desk| desk.answer(question))),
            Some(kind) => wire::read(question).map(|question| {
                TOOLS.with_borrow_mut(|desks| desks[kind as usize].answer(question))
            }),
        });
    answer.unwrap_or_default()
}

fn main() {}
