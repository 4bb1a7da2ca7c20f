//! The engine behind wasm-bindgen, for `npm/index.js`.

mod calculation;

use oddsmith_engine::battle::simulation::Simulation;
use oddsmith_engine::presets::preset_text;
use wasm_bindgen::prelude::*;

/// Throws the message for a name that is none.
#[wasm_bindgen]
pub fn preset(name: &str) -> Result<String, String> {
    preset_text(name).map(String::from)
}

/// The `runs` and the `seed` that a scenario's file sets, as a JSON object.
#[wasm_bindgen(js_name = simulationIn)]
pub fn simulation_in(scenario: &str) -> String {
    serde_json::json!(Simulation::in_text(scenario)).to_string()
}

fn main() {}
