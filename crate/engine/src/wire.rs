//! Messages between the page and the engine's module. They are read only by the build that wrote them.

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

/// One of the engine's own words. Under this name serde does not try to borrow it.
pub type Word = &'static str;

/// There are only so many, so each is kept for good.
pub(crate) fn word<'de, D: Deserializer<'de>>(from: D) -> Result<Word, D::Error> {
    thread_local!(static KNOWN: RefCell<Vec<Word>> = const { RefCell::new(Vec::new()) });
    let text = String::deserialize(from)?;
    Ok(KNOWN.with_borrow_mut(|known| {
        let at = known.binary_search(&text.as_str()).unwrap_or_else(|at| {
            known.insert(at, text.leak());
            at
        });
        known[at]
    }))
}

pub fn write(message: &impl Serialize) -> Vec<u8> {
    // Writing to a vector cannot fail, and no bytes would be refused by the reader.
    postcard::to_allocvec(message).unwrap_or_default()
}

/// A report as the text of a JSON file.
pub(crate) fn write_json(report: &impl Serialize) -> Vec<u8> {
    write(&(serde_json::to_string_pretty(report).unwrap_or_default() + "\n"))
}

/// The first of two things, and the bytes of the second.
pub fn read_first<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, &[u8])> {
    postcard::take_from_bytes(bytes).ok()
}

pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
