//! Reads a file with a 5e-bits monster on each line, and writes the table of their names and figures.
//! `cargo xtask monsters` runs it.

use std::error::Error;

use oddsmith_engine::d20::read::read;
use serde_json::Value;

const CREDIT: &str = "\
# Names and figures from the System Reference Document 5.1 by Wizards of the Coast LLC, available at
# https://dnd.wizards.com/resources/systems-reference-document under CC BY 4.0, https://creativecommons.org/licenses/by/4.0/legalcode.
# `cargo xtask monsters` writes this file.
";

/// Takes out the keys that only have their defaults.
fn prune(value: &mut Value) {
    let is_default = |value: &Value| {
        value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty)
    };
    match value {
        Value::Array(values) => values.iter_mut().for_each(prune),
        Value::Object(entries) => {
            entries.retain(|_, value| !is_default(value));
            entries.values_mut().for_each(prune);
        }
        _ => {}
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, source, target] = &Vec::from_iter(std::env::args())[..] else {
        return Err("name the source and the table".into());
    };
    let mut table = String::from(CREDIT);
    for line in std::fs::read_to_string(source)?.lines() {
        let mut monster = serde_json::to_value(read(line)?.monster)?;
        prune(&mut monster);
        table += &format!("{monster}\n");
    }
    Ok(std::fs::write(target, table)?)
}
