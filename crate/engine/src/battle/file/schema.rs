//! The format as a JSON Schema, for editors.

use serde_json::{Map, Value, json};

use super::keys::{FILE, Key, Shape};

/// A JSON Schema (draft 7) of scenario files. It knows keys in lower case only.
pub fn schema() -> String {
    let mut schema = table(FILE, false.into());
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Oddsmith scenario".into();
    schema["required"] = json!(["sides", "units"]);
    format!("{schema:#}\n")
}

fn table(keys: &[Key], others: Value) -> Value {
    let described = |key: &Key| {
        let mut schema = of(&key.shape);
        schema["description"] = key.help.into();
        (key.name.to_owned(), schema)
    };
    let properties: Map<String, Value> = keys.iter().map(described).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": others })
}

fn of(shape: &Shape) -> Value {
    let amount = || of(&Shape::Amount);
    match shape {
        Shape::Text | Shape::Id(_) => json!({ "type": "string" }),
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Amount => json!({ "type": ["number", "string"] }),
        Shape::Chance => json!({ "type": ["number", "string"], "minimum": 0, "maximum": 1 }),
        Shape::Condition => json!({ "type": ["boolean", "number", "string"] }),
        Shape::Stat => json!({
            "type": ["number", "string", "boolean", "array", "object"],
            "items": amount(),
            "patternProperties": { "^[0-9]+$": amount() },
            "additionalProperties": false,
        }),
        Shape::Anything => json!({}),
        Shape::Word(words) => json!({ "enum": words }),
        Shape::Table(keys) => table(keys, false.into()),
        Shape::TableAndStats(keys) => table(keys, of(&Shape::Stat)),
        Shape::Named(_, entry) => json!({ "type": "object", "additionalProperties": of(entry) }),
        Shape::List(entry) => {
            json!({ "anyOf": [{ "type": "array", "items": of(entry) }, of(entry)] })
        }
        Shape::Either(shapes) => json!({ "anyOf": shapes.iter().map(of).collect::<Vec<_>>() }),
    }
}
