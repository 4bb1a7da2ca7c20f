//! JSON records, as a table with a column for each key.

use std::collections::BTreeMap;

use oddsmith_base::number::plain;
use serde_json::Value;

use super::Grid;
use super::book::Sheet;

pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let inner = text.get(1..).unwrap_or_default().trim_start();
    let starts_a_value = inner.starts_with(['{', '[', ']']) || inner.starts_with("null");
    // `[[variants]]` is TOML.
    let is_a_heading =
        inner.strip_prefix('[').is_some_and(|it| it.starts_with(char::is_alphabetic));
    text.starts_with('{') || (text.starts_with('[') && starts_a_value && !is_a_heading)
}

/// A list of records is one sheet. An object has a sheet for each such list in it, or else its keys name its records.
pub fn read(text: &str) -> Result<Vec<Sheet>, String> {
    let json: Value =
        serde_json::from_str(text).map_err(|why| format!("This is not valid JSON: {why}."))?;
    let sheet =
        |name: &str, list: &[Value]| (name.to_owned(), grid(list.iter().map(|it| (None, it))));
    let is_records = |list: &&Vec<Value>| list.iter().any(|it| it.is_object() || it.is_array());
    let sheets = match &json {
        Value::Array(list) => vec![sheet("", list)],
        Value::Object(all) if all.contains_key("sides") => {
            return Err("This is a scenario, and not a table.".into());
        }
        Value::Object(all) if all.values().all(Value::is_object) => {
            vec![(String::new(), grid(all.iter().map(|(name, it)| (Some(name), it))))]
        }
        _ => (json.as_object().into_iter().flatten())
            .filter_map(|(name, list)| Some(sheet(name, list.as_array().filter(is_records)?)))
            .collect(),
    };
    let none = "This JSON holds no list of records, such as [{ \"name\": \"Orc\", \"hp\": 15 }].";
    Some(sheets).filter(|sheets| !sheets.is_empty()).ok_or(none.into())
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Number(number) => number.as_f64().map(plain).unwrap_or_default(),
        Value::Array(list) => list.iter().map(cell).collect::<Vec<_>>().join(", "),
        Value::Null => String::new(),
        _ => value.to_string(),
    }
}

/// Each plain value of a record, with the keys that lead to it.
fn flatten(heading: String, value: &Value, found: &mut Vec<(String, String)>) {
    match value {
        Value::Object(inner) => inner.iter().for_each(|(key, value)| {
            flatten(format!("{heading} {key}").trim().into(), value, found);
        }),
        _ => found.push((heading, cell(value))),
    }
}

/// The keys are row 1, as if the records had been saved as CSV.
fn grid<'a>(
    records: impl Iterator<Item = (Option<&'a String>, &'a Value)>,
) -> Result<Grid, String> {
    let (mut body, mut columns) = (Grid::typed(), BTreeMap::new());
    for (number, (key, record)) in (2..).zip(records.filter(|record| !record.1.is_null())) {
        let (mut found, mut cells) =
            (Vec::from_iter(key.map(|it| ("id".into(), it.clone()))), Vec::new());
        match record {
            Value::Array(row) => cells.extend(row.iter().map(cell)),
            _ => flatten(String::new(), record, &mut found),
        }
        for (heading, text) in found {
            let next = columns.len();
            let at = *columns.entry(heading).or_insert(next);
            cells.resize(cells.len().max(at + 1), String::new());
            cells[at] = text;
        }
        body.push(number, cells)?;
    }
    let mut header = vec![String::new(); columns.len()];
    columns.into_iter().for_each(|(heading, at)| header[at] = heading);
    let mut grid = Grid::typed();
    grid.push(1, header)?;
    grid.rows.append(&mut body.rows);
    Ok(grid)
}
