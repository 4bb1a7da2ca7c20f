//! The one way in which work is kept: undo, the browser's saves and the list of recent work, for any kind of draft.
//!
//! A piece of work has an id. Edits keep the id and update that entry of the list. Opening anything starts another
//! id, so what was there before stays in the list. A link gets an entry only once it is edited.

mod migration;
mod recent;
mod storage;

pub use migration::migrate;
pub use recent::{Entry, MOST_KEPT, Origin, Recent};
pub use storage::{Area, Storage};

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};

use crate::history::History;
use crate::pairs;

/// Where the What if panel of a tab keeps its question.
pub fn what_if_key(tab: &str) -> String {
    format!("what-if.{tab}")
}

/// A draft as text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    pub text: String,
    /// If so, it needs no entry in the list.
    pub is_built_in: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Step {
    save: Save,
    id: u64,
    origin: Origin,
    /// A link that has only been looked at, which leaves everything lasting as it is.
    is_only_seen: bool,
    displaced: Option<u64>,
}

impl AsRef<str> for Step {
    fn as_ref(&self) -> &str {
        &self.save.text
    }
}

impl Step {
    fn own(save: Save, id: u64) -> Step {
        Step { save, id, origin: Origin::Own, is_only_seen: false, displaced: None }
    }

    fn of(Entry { id, save, origin, displaced, .. }: Entry) -> Step {
        Step { origin, displaced, ..Step::own(Save { text: save, is_built_in: false }, id) }
    }
}

/// What became of a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Yes,
    /// Another browser tab has changed the same work, so this one goes on in an entry of its own.
    AsACopy,
    /// The storage is full or denied.
    No,
}

/// Keeps one kind of work, such as a tab's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Keeper {
    key: String,
    history: History<Step>,
    /// The checksum of each entry's save as this browser tab last read or wrote it. If the entry differs, another tab has changed it.
    known: Vec<(u64, u64)>,
    /// Changes when a link is opened. Addresses in the browser's history with the same number are all of this work.
    visit: u64,
    /// The entries that the storage has refused, oldest first. They are tried again at each change.
    unsaved: Vec<Entry>,
}

impl Keeper {
    /// Takes up the work that this browser tab last had, or else the latest of any tab, or else the example.
    /// `read` gives `None` for a save that cannot be read. Such a save stays in the list, and is also returned.
    pub fn restore(
        storage: &dyn Storage,
        key: &str,
        example: Save,
        read: &dyn Fn(&str) -> Option<Save>,
    ) -> (Keeper, Option<String>) {
        let recent = Recent { storage, key };
        let is_built_in = |text: &str| read(text).is_some_and(|save| save.is_built_in);
        let latest = storage.get(Area::Lasting, key).filter(|text| !is_built_in(text));
        let latest = latest.and_then(|text| recent.adopt(&text));

        let about = pairs::read(&storage.get(Area::ThisTab, &about_key(key)).unwrap_or_default());
        let about = about.unwrap_or_default();
        let number = |name| pairs::value(&about, name).parse().ok();
        let text = storage.latest(key);
        let save = text.as_deref().and_then(read);
        let unreadable = text.clone().filter(|_| save.is_none());
        let step = match (save, number("id"), latest) {
            (None, ..) => Step::own(example, storage.fresh_id()),
            (Some(save), Some(id), _) => Step {
                save,
                id,
                origin: Origin::of_word(pairs::value(&about, "origin")),
                is_only_seen: pairs::value(&about, "only_seen") == "true",
                displaced: number("displaced"),
            },
            (Some(save), None, Some(entry)) if text.as_ref() == Some(&entry.save) => {
                Step { save, ..Step::of(entry) }
            }
            (Some(save), ..) => Step::own(save, storage.fresh_id()),
        };
        // The entry is this tab's to change if nobody has changed it since this tab last did.
        let entry = recent.get(step.id).filter(|entry| {
            Some(&entry.save) == text.as_ref() || number("written") == Some(checksum(&entry.save))
        });
        let mut keeper = Keeper {
            key: key.into(),
            known: entry.map(|entry| (entry.id, checksum(&entry.save))).into_iter().collect(),
            history: History::new(step),
            visit: number("visit").unwrap_or_else(|| storage.fresh_id()),
            unsaved: Vec::new(),
        };
        if pairs::value(&about, "unsaved") == "true" {
            keeper.keep(storage);
        }
        keeper.keep_in_this_tab(storage);
        (keeper, unreadable)
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn present(&self) -> &str {
        self.history.present().as_ref()
    }

    /// Whether the open work is an example that the user has not changed.
    pub fn is_built_in(&self) -> bool {
        self.history.present().save.is_built_in
    }

    /// The id of the entry that is open.
    pub fn id(&self) -> u64 {
        self.history.present().id
    }

    /// The latest work that the storage has refused.
    pub fn unsaved(&self) -> Option<&Entry> {
        self.unsaved.last()
    }

    /// The recent list with the work that is not saved, newest first.
    pub fn entries(&self, storage: &dyn Storage) -> Vec<Entry> {
        let is_current = |entry: &Entry| self.unsaved.iter().all(|newer| newer.id != entry.id);
        let stored = self.recent(storage).list().into_iter().filter(is_current);
        self.unsaved.iter().rev().cloned().chain(stored).collect()
    }

    fn entry(&self, storage: &dyn Storage, id: u64) -> Option<Entry> {
        let unsaved = self.unsaved.iter().find(|entry| entry.id == id);
        unsaved.cloned().or_else(|| self.recent(storage).get(id))
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// A change to the open work. Keystrokes in one `field` are undone together.
    pub fn edit(&mut self, storage: &dyn Storage, save: Save, field: Option<&str>) -> Saved {
        let step = Step { save, is_only_seen: false, ..self.history.present().clone() };
        self.history.record(step, field);
        self.keep(storage)
    }

    pub fn end_typing(&mut self) {
        self.history.end_typing();
    }

    /// A change that follows from something else, and so is neither a step to undo nor the user's work.
    pub fn amend(&mut self, storage: &dyn Storage, text: String) {
        self.history.present_mut().save.text = text;
        self.keep_in_this_tab(storage);
    }

    /// Other work of the user's own, such as a file or an example, in place of the open work.
    pub fn open(&mut self, storage: &dyn Storage, save: Save) -> Saved {
        match self.recent(storage).find(&save.text) {
            Some(entry) => self.open_entry(storage, entry),
            None => {
                self.history.record(Step::own(save, storage.fresh_id()), None);
                self.keep(storage)
            }
        }
    }

    pub fn open_entry(&mut self, storage: &dyn Storage, entry: Entry) -> Saved {
        if !self.unsaved.contains(&entry) {
            self.note(entry.id, &entry.save);
        }
        self.history.record(Step { displaced: None, ..Step::of(entry) }, None);
        self.keep(storage)
    }

    /// Shows a link's work, which is not saved until it is edited.
    pub fn open_link(&mut self, storage: &dyn Storage, save: Save) -> Saved {
        let before = self.history.present();
        let own = self.entry(storage, before.id).map(|entry| entry.id);
        let step = Step {
            origin: Origin::Link,
            is_only_seen: true,
            displaced: before.displaced.or(own),
            ..Step::own(save, storage.fresh_id())
        };
        self.visit = storage.fresh_id();
        self.history.record(step, None);
        self.keep(storage)
    }

    /// `None` if there is nothing to undo.
    pub fn undo(&mut self, storage: &dyn Storage) -> Option<Saved> {
        self.history.undo().then(|| self.keep(storage))
    }

    /// `None` if there is nothing to redo.
    pub fn redo(&mut self, storage: &dyn Storage) -> Option<Saved> {
        self.history.redo().then(|| self.keep(storage))
    }

    /// The user's own work that the open link was opened over, until it is brought back or forgotten.
    pub fn displaced(&self, storage: &dyn Storage) -> Option<Entry> {
        self.entry(storage, self.history.present().displaced?)
    }

    pub fn forget_displaced(&mut self, storage: &dyn Storage) {
        let id = self.id();
        self.history.all_mut().filter(|step| step.id == id).for_each(|step| step.displaced = None);
        if let Some(entry) = self.recent(storage).get(id) {
            self.recent(storage).put(&Entry { displaced: None, ..entry });
        }
        self.keep_in_this_tab(storage);
    }

    /// Keeps the next visit from opening this entry, if it has been deleted from the list.
    pub fn forget_deleted(&self, storage: &dyn Storage, entry: &Entry) {
        let is_deleted = self.recent(storage).get(entry.id).is_none();
        if is_deleted && storage.get(Area::Lasting, &self.key).as_ref() == Some(&entry.save) {
            storage.remove(Area::Lasting, &self.key);
        }
    }

    /// What to store with an address in the browser's history, for [`come_back`](Self::come_back).
    pub fn mark(&self) -> String {
        // Work that could not be saved is newer in the address than in its stored entry.
        let unsaved = self.unsaved.iter().find(|entry| entry.id == self.id());
        format!("{} {} {}", self.visit, self.id(), unsaved.map_or(0, |entry| entry.changed))
    }

    /// The user has come back to an address that this page wrote. That address is only as new as its last writing, so
    /// the work itself is taken in its place. Whether it was found.
    pub fn come_back(&mut self, storage: &dyn Storage, mark: &str) -> bool {
        let numbers: Vec<u64> = mark.split(' ').map_while(|number| number.parse().ok()).collect();
        let [visit, id, changed] = numbers[..] else { return false };
        if visit != self.visit {
            let entry = self.entry(storage, id).filter(|entry| entry.changed >= changed);
            let Some(entry) = entry else { return false };
            self.visit = visit;
            if id != self.id() {
                self.open_entry(storage, entry);
            }
        }
        true
    }

    pub fn recent<'a>(&'a self, storage: &'a dyn Storage) -> Recent<'a> {
        Recent { storage, key: &self.key }
    }

    fn note(&mut self, id: u64, save: &str) {
        self.known.retain(|known| known.0 != id);
        self.known.push((id, checksum(save)));
    }

    fn known_checksum(&self, id: u64) -> Option<u64> {
        self.known.iter().find(|known| known.0 == id).map(|known| known.1)
    }

    fn is_known(&self, entry: &Entry) -> bool {
        self.known_checksum(entry.id) == Some(checksum(&entry.save))
    }

    /// Saves the present step, and whatever is still unsaved.
    fn keep(&mut self, storage: &dyn Storage) -> Saved {
        let Step { save, id, origin, displaced, is_only_seen } = self.history.present().clone();
        let mut entries = std::mem::take(&mut self.unsaved);
        entries.retain(|entry| entry.id != id);
        if !is_only_seen && !save.is_built_in {
            let (save, changed) = (save.text.clone(), storage.now());
            entries.push(Entry { id, save, changed, origin, displaced });
        }
        let mut has_copied = false;
        for mut entry in entries {
            if self.is_changed_elsewhere(storage, &entry) {
                let (old, copy) = (entry.id, storage.fresh_id());
                self.history.all_mut().filter(|it| it.id == old).for_each(|step| step.id = copy);
                (entry.id, has_copied) = (copy, true);
            }
            if !self.put(storage, &entry) {
                self.unsaved.push(entry);
            }
        }
        if !is_only_seen && save.is_built_in {
            // The entry stays if it is now another browser tab's work.
            if self.recent(storage).get(id).is_some_and(|entry| self.is_known(&entry)) {
                self.recent(storage).remove(id);
            }
            storage.set(Area::Lasting, &self.key, &save.text);
        }
        self.keep_in_this_tab(storage);
        match self.unsaved[..] {
            [_, ..] => Saved::No,
            [] if has_copied => Saved::AsACopy,
            [] => Saved::Yes,
        }
    }

    fn is_changed_elsewhere(&self, storage: &dyn Storage, entry: &Entry) -> bool {
        let stored = self.recent(storage).get(entry.id);
        stored.is_some_and(|stored| stored.save != entry.save && !self.is_known(&stored))
    }

    /// Writes an entry, also as the work that the next visit opens. Whether both were kept.
    fn put(&mut self, storage: &dyn Storage, entry: &Entry) -> bool {
        let recent = self.recent(storage);
        if recent.get(entry.id).is_none_or(|stored| stored.save != entry.save) && !recent.put(entry)
        {
            return false;
        }
        self.note(entry.id, &entry.save);
        storage.set(Area::Lasting, &self.key, &entry.save)
    }

    fn keep_in_this_tab(&self, storage: &dyn Storage) {
        let step = self.history.present();
        let text = |number: Option<u64>| number.map(|it| it.to_string()).unwrap_or_default();
        let about = pairs::write_borrowed(&[
            ("id", &step.id.to_string()),
            ("origin", step.origin.word()),
            ("unsaved", &self.unsaved.iter().any(|entry| entry.id == step.id).to_string()),
            ("only_seen", &step.is_only_seen.to_string()),
            ("displaced", &text(step.displaced)),
            ("written", &text(self.known_checksum(step.id))),
            ("visit", &self.visit.to_string()),
        ]);
        let keys = [self.key.clone(), about_key(&self.key)];
        let is_kept = storage.set(Area::ThisTab, &keys[0], self.present())
            && storage.set(Area::ThisTab, &keys[1], &about);
        if !is_kept {
            // After a reload an older copy would come back, in place of the address's.
            keys.iter().for_each(|key| storage.remove(Area::ThisTab, key));
        }
    }
}

fn about_key(key: &str) -> String {
    format!("{key}.about")
}

fn checksum(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}
