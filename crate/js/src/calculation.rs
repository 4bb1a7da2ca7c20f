//! A job for the JavaScript API, with JSON on both sides.

use oddsmith_engine::Request;
use oddsmith_engine::public_job::Job;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Calculation(Job);

#[wasm_bindgen]
impl Calculation {
    /// Throws the problems, as a JSON array.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<Calculation, String> {
        let reader = &mut serde_json::Deserializer::from_str(request);
        let request: Request = serde_path_to_error::deserialize(reader).map_err(|error| {
            // The subject's key and the place in the text are this bridge's, not the caller's.
            let (path, message) = (error.path().to_string(), error.inner().to_string());
            let place = path.split_once('.').map_or("request", |(_, place)| place);
            let message =
                message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
            json!([{ "place": place, "message": in_javascript_terms(message) }]).to_string()
        })?;
        Job::new(request).map(Calculation).map_err(|problems| json!(problems).to_string())
    }

    /// Runs one task, and says whether there are more.
    pub fn step(&mut self) -> bool {
        if let Some(task) = self.0.next_task() {
            self.0.accept(task.run());
        }
        !self.0.is_done()
    }

    pub fn progress(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.progress())?)
    }

    /// Throws the problems, as a JSON array, if a limit has stopped the job.
    pub fn reply(&self) -> Result<String, String> {
        let reply = self.0.result().map_err(|problems| json!(problems).to_string())?;
        serde_json::to_string(&reply)
            .map_err(|error| json!([{ "place": "", "message": error.to_string() }]).to_string())
    }
}

/// serde speaks of Rust's types, and `index.js` sends the numbers that JSON lacks as strings.
fn in_javascript_terms(message: &str) -> String {
    let terms = [
        ("string \"NaN\"", "NaN"),
        ("string \"Infinity\"", "Infinity"),
        ("string \"-Infinity\"", "-Infinity"),
        ("floating point ", ""),
        ("expected f64", "expected a number"),
        ("expected u64", "expected a whole number from 0 up"),
        ("expected u32", "expected a whole number from 0 up"),
        ("expected struct", "expected an object:"),
    ];
    terms.iter().fold(message.to_owned(), |message, (rust, script)| message.replace(rust, script))
}
