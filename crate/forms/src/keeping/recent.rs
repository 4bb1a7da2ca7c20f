//! The list of recent work. Each entry has a key of its own, so two browser tabs never write over each other's lists.

use serde::{Deserialize, Serialize};

use super::{Area, Storage};
use crate::pairs;

/// The most entries kept for each [`Origin`], so that links cannot push out the user's own work.
pub const MOST_KEPT: usize = 30;

/// Where a piece of work began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// From an example, a file or a save.
    Own,
    /// From a link, which may be somebody else's.
    Link,
}

impl Origin {
    pub(super) fn word(self) -> &'static str {
        if self == Origin::Link { "link" } else { "own" }
    }

    pub(super) fn of_word(word: &str) -> Origin {
        if word == "link" { Origin::Link } else { Origin::Own }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: u64,
    pub save: String,
    /// Milliseconds since 1970.
    pub changed: u64,
    pub origin: Origin,
    /// The id of the work that the link was opened over.
    pub displaced: Option<u64>,
}

/// The entries of one kind of work.
#[derive(Clone, Copy)]
pub struct Recent<'a> {
    pub storage: &'a dyn Storage,
    pub key: &'a str,
}

impl Recent<'_> {
    pub fn key_of(self, id: u64) -> String {
        format!("recent.{}.{id}", self.key)
    }

    /// An entry is a line of settings, and then the save.
    pub fn get(self, id: u64) -> Option<Entry> {
        let text = self.storage.get(Area::Lasting, &self.key_of(id))?;
        let (settings, save) = pairs::read_headed(&text);
        Some(Entry {
            id,
            save: save.into(),
            changed: pairs::value(&settings, "changed").parse().unwrap_or(0),
            origin: Origin::of_word(pairs::value(&settings, "origin")),
            displaced: pairs::value(&settings, "displaced").parse().ok(),
        })
    }

    /// The newest first.
    pub fn list(self) -> Vec<Entry> {
        let ids = self.storage.keys_after(&format!("recent.{}.", self.key));
        let mut entries: Vec<_> = ids.iter().filter_map(|id| self.get(id.parse().ok()?)).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.changed));
        entries
    }

    pub fn find(self, save: &str) -> Option<Entry> {
        self.list().into_iter().find(|entry| entry.save == save)
    }

    /// Whether it was kept. A new entry takes the place of the oldest of its origin, if there are too many.
    pub fn put(self, entry: &Entry) -> bool {
        let key = self.key_of(entry.id);
        let is_new = self.storage.get(Area::Lasting, &key).is_none();
        let text = pairs::write_headed(
            &[
                ("format", "1"),
                ("changed", &entry.changed.to_string()),
                ("origin", entry.origin.word()),
                ("displaced", &entry.displaced.map(|id| id.to_string()).unwrap_or_default()),
            ],
            &entry.save,
        );
        let is_kept = self.storage.set(Area::Lasting, &key, &text);
        if is_new && is_kept {
            let is_rival = |other: &Entry| other.origin == entry.origin && other.id != entry.id;
            for oldest in self.list().into_iter().filter(is_rival).skip(MOST_KEPT - 1) {
                self.remove(oldest.id);
            }
        }
        is_kept
    }

    pub fn remove(self, id: u64) {
        self.storage.remove(Area::Lasting, &self.key_of(id));
    }

    /// The entry that holds this save, which is made if there is none. `None` if it cannot be kept.
    pub fn adopt(self, save: &str) -> Option<Entry> {
        self.find(save).or_else(|| {
            let (id, changed) = (self.storage.fresh_id(), self.storage.now());
            let entry =
                Entry { id, save: save.into(), changed, origin: Origin::Own, displaced: None };
            self.put(&entry).then_some(entry)
        })
    }
}
