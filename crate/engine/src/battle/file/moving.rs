//! Moves and reorders the entries of tables, keeping each comment with its entry.

use toml_edit::{Item, Key, RawString, Table, TableLike, Value};

use super::reshape::{clear_positions, rename_key};
use super::set::spelled;
use super::{Document, Path};

fn has_heading(item: &Item) -> bool {
    item.as_table().is_some_and(|table| !table.is_dotted())
}

/// Gives a table a heading of its own, in place of braces or dotted keys.
fn give_heading(key: &mut Key, item: &mut Item) {
    if let Item::Value(Value::InlineTable(inline)) = item {
        let text = |raw: Option<&RawString>| {
            raw.and_then(RawString::as_str).unwrap_or_default().to_owned()
        };
        let (above, after) = (text(key.leaf_decor().prefix()), text(inline.decor().suffix()));
        let mut table = std::mem::take(inline).into_table();
        table.decor_mut().set_prefix(format!("\n{}", above.trim_start()));
        table.decor_mut().set_suffix(after);
        key.leaf_decor_mut().clear();
        *item = Item::Table(table);
    }
    item.as_table_mut().into_iter().for_each(|table| table.set_dotted(false));
}

impl Document {
    fn table_mut(&mut self, path: &Path) -> Option<&mut dyn TableLike> {
        self.item_mut(path)?.as_table_like_mut()
    }

    /// Gives an entry of a table another key, and changes nothing that refers to it.
    pub fn rename_entry(&mut self, path: &Path, new: &str) {
        if let Some(table) = self.table_mut(&path.parent()) {
            let old = spelled(table, path.last_key());
            rename_key(table, &old, new);
        }
    }

    /// Moves an entry of one section to the end of another. A new section is written after the first.
    pub fn move_entry(&mut self, from: &Path, to: &Path) {
        let source = self.item_mut(&from.parent()).and_then(|section| section.as_table());
        let (was_in_braces, position) = (source.is_none(), source.and_then(Table::position));
        if self.at(&to.parent()).is_none() {
            let mut section = Table::new();
            section.set_implicit(true);
            section.set_position(position);
            self.toml.insert(to.parent().last_key(), section.into());
        }
        if self.table_mut(&to.parent()).is_none() {
            return;
        }
        let Some(table) = self.table_mut(&from.parent()) else { return };
        let old = spelled(table, from.last_key());
        let Some((old, mut item)) = table.key(&old).cloned().zip(table.remove(&old)) else {
            return;
        };
        self.tidy(&from.parent());
        let mut key = Key::new(to.last_key()).with_leaf_decor(old.leaf_decor().clone());
        let is_in_braces =
            self.item_mut(&to.parent()).is_some_and(|section| section.is_inline_table());
        if is_in_braces {
            item = item.into_value().map_or_else(|item| item, Item::Value);
        }
        if was_in_braces || is_in_braces {
            key.leaf_decor_mut().clear();
            item.as_value_mut().into_iter().for_each(|value| value.decor_mut().clear());
        }
        self.table_mut(&to.parent()).map(|table| table.entry_format(&key).or_insert(item));
    }

    /// `order` has the old index of each entry of a table, in the new order.
    pub fn reorder_keys(&mut self, path: &Path, order: &[usize]) {
        let Some(table) = self.table_mut(path) else { return };
        let entry = |(key, item): (&str, &Item)| Some((table.key(key)?.clone(), item.clone()));
        let entries: Vec<(Key, Item)> = table.iter().filter_map(entry).collect();
        // TOML writes plain keys before any heading, so if one entry has a heading, all need one to keep their order.
        let needs_headings = entries.iter().any(|entry| has_heading(&entry.1));
        let mut position = entries.iter().filter_map(|entry| entry.1.as_table()?.position()).min();
        table.clear();
        for (mut key, mut item) in order.iter().filter_map(|&at| entries.get(at).cloned()) {
            if needs_headings {
                give_heading(&mut key, &mut item);
                clear_positions(&mut item);
                item.as_table_mut().into_iter().for_each(|it| it.set_position(position.take()));
            }
            table.entry_format(&key).or_insert(item);
        }
        self.tidy(path);
    }
}
