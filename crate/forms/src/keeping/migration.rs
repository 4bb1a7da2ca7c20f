//! Moves what Oddsmith 0.1 kept in the browser to where it is kept now. Every other key is read as it stands.

use super::{Area, Recent, Storage, what_if_key};
use crate::link::{DUEL, PARTY};

pub fn migrate(storage: &dyn Storage) {
    for area in [Area::Lasting, Area::ThisTab] {
        // The Duel and Party tabs each kept the one piece of work that had last been replaced.
        for tab in [DUEL, PARTY] {
            let key = format!("{tab}.replaced");
            let is_moved = |save: String| {
                save.is_empty() || Recent { storage, key: tab }.adopt(&save).is_some()
            };
            if storage.get(area, &key).is_some_and(is_moved) {
                storage.remove(area, &key);
            }
        }
        // They shared one What if.
        let is_copied = |save: String| {
            [DUEL, PARTY].map(what_if_key).iter().all(|key| match storage.get(area, key) {
                Some(_) => Recent { storage, key }.adopt(&save).is_some(),
                None => storage.set(area, key, &save),
            })
        };
        if storage.get(area, "what-if").is_some_and(is_copied) {
            storage.remove(area, "what-if");
        }
    }
}
