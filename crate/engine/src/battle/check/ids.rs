//! The ids of one kind of thing, in the order of the file.

use std::collections::BTreeMap;
use std::sync::Arc;

/// A whole game has thousands, so they are looked up in a map, and its fights share them.
/// Like all ids they match in any letter case.
#[derive(Clone, Debug, Default)]
pub(super) struct Ids {
    written: Arc<Vec<String>>,
    places: Arc<BTreeMap<String, usize>>,
}

impl Ids {
    pub fn push(&mut self, id: &str) {
        Arc::make_mut(&mut self.places).entry(id.to_lowercase()).or_insert(self.written.len());
        Arc::make_mut(&mut self.written).push(id.into());
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        let is_lower_case = id.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        if is_lower_case { self.places.get(id) } else { self.places.get(&id.to_lowercase()) }
            .copied()
    }
}

impl std::ops::Deref for Ids {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.written
    }
}
