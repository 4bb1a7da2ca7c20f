//! Reading the entries of a data file, with a message that names what is damaged.

use std::cell::RefCell;
use std::collections::BTreeMap;

use oddsmith_base::text::one_line;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// No number in a project comes near this, and a product of a few is still a valid stat.
const LARGEST: f64 = 1e9;

pub fn json<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, String> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        return Err(format!("{name} is damaged or encrypted: it is not text in UTF-8."));
    }
    serde_json::from_str(&text)
        .map_err(|why| format!("{name} is damaged or encrypted: {}.", one_line(&why.to_string())))
}

/// An object of a data file. A key that it lacks reads as nothing, and is noted.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub value: &'a Value,
    lacking: &'a RefCell<Option<&'static str>>,
}

fn number_in(value: &Value) -> Option<f64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| number.abs() <= LARGEST)
}

impl<'a> Row<'a> {
    /// Reads an object with `read`. `place` names it in a message.
    pub fn read<T>(
        value: &Value,
        place: &dyn Fn() -> String,
        read: impl FnOnce(Row) -> T,
    ) -> Result<T, String> {
        let lacking = RefCell::new(None);
        let result = read(Row { value, lacking: &lacking });
        lacking.take().map_or(Ok(result), |key| Err(format!("{} has no valid “{key}”.", place())))
    }

    fn or_note<T: Default>(self, key: &'static str, found: Option<T>) -> T {
        found.unwrap_or_else(|| {
            self.lacking.borrow_mut().get_or_insert(key);
            T::default()
        })
    }

    pub fn number(self, key: &'static str) -> f64 {
        self.or_note(key, number_in(&self.value[key]))
    }

    /// For a number that the editor writes only where it applies.
    pub fn number_or_zero(self, key: &'static str) -> f64 {
        if self.value[key].is_null() { 0.0 } else { self.number(key) }
    }

    /// Another entry's number, or a choice among a few.
    pub fn index(self, key: &'static str) -> usize {
        self.number(key) as usize
    }

    pub fn flag(self, key: &'static str) -> bool {
        self.or_note(key, self.value[key].as_bool().or(self.value[key].is_null().then_some(false)))
    }

    pub fn text(self, key: &str) -> String {
        match &self.value[key] {
            Value::Number(number) => number.to_string(),
            other => other.as_str().unwrap_or_default().into(),
        }
    }

    pub fn inner(self, key: &str) -> Row<'a> {
        Row { value: &self.value[key], ..self }
    }

    pub fn list(self, key: &'static str) -> impl Iterator<Item = Row<'a>> {
        let list = self.or_note(key, self.value[key].as_array().map(Vec::as_slice));
        list.iter().map(move |value| Row { value, ..self })
    }

    /// This value as a list of at least `least` numbers. `key` is where it stands.
    pub fn as_numbers(self, key: &'static str, least: usize) -> Vec<f64> {
        let numbers = self.value.as_array().filter(|list| list.len() >= least).and_then(|list| {
            list.iter().map(|it| if it.is_null() { Some(0.0) } else { number_in(it) }).collect()
        });
        self.or_note(key, numbers)
    }

    pub fn numbers(self, key: &'static str, least: usize) -> Vec<f64> {
        self.inner(key).as_numbers(key, least)
    }

    pub fn texts(self, key: &str) -> Vec<String> {
        let list = self.value[key].as_array().into_iter().flatten();
        list.map(|it| it.as_str().unwrap_or_default().into()).collect()
    }

    pub fn require(self, key: &'static str, holds: bool) {
        self.or_note(key, holds.then_some(()));
    }
}

/// A file's entries by their numbers. Deleted ones are left out.
pub fn table<T>(
    name: &str,
    bytes: &[u8],
    read: fn(Row) -> T,
) -> Result<BTreeMap<usize, T>, String> {
    let Value::Array(rows) = json(name, bytes)? else {
        return Err(format!("{name} is damaged: it is no list of entries."));
    };
    let entry = |(at, row): (usize, &Value)| {
        Ok((at, Row::read(row, &|| format!("{name} is damaged: entry {at}"), read)?))
    };
    rows.iter().enumerate().filter(|it| !it.1.is_null()).map(entry).collect()
}
