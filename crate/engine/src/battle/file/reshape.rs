//! Removes, reorders and copies entries, keeping each comment with its entry.

use toml_edit::{Array, ArrayOfTables, Item, Key, RawString, Table, TableLike, Value};

use super::path::Part;
use super::{Document, Path};

/// An entry of a list with the comments on the lines above it, and the one after it.
#[derive(Clone)]
struct Listed {
    above: String,
    value: Value,
    after: String,
}

/// Splits the gap between two entries into the rest of the first one's line and the lines that follow.
fn split_gap(gap: Option<&RawString>) -> (String, String) {
    let gap = gap.and_then(RawString::as_str).unwrap_or_default();
    let (rest, lines) = gap.split_once('\n').unwrap_or_default();
    (rest.trim_end().into(), lines.trim_end_matches([' ', '\t']).into())
}

fn change_list(array: &mut Array, change: &dyn Fn(&mut Vec<Listed>)) {
    let mut gaps: Vec<_> = array.iter().map(|value| split_gap(value.decor().prefix())).collect();
    let last = array.iter().last().filter(|_| !array.trailing_comma());
    gaps.push(split_gap(last.map_or(Some(array.trailing()), |last| last.decor().suffix())));
    let listed = |(at, value): (usize, &Value)| Listed {
        above: gaps[at].1.clone(),
        value: value.clone(),
        after: gaps[at + 1].0.clone(),
    };
    let mut entries: Vec<Listed> = array.iter().enumerate().map(listed).collect();
    change(&mut entries);

    let has_comments = gaps.iter().any(|(rest, lines)| rest.contains('#') || lines.contains('#'));
    let is_tall = has_comments || (entries.len() > 1 && entries[0].value.is_inline_table());
    let mut rest = gaps[0].0.clone();
    array.clear();
    for Listed { above, mut value, after } in entries {
        value.decor_mut().clear();
        if is_tall {
            value.decor_mut().set_prefix(format!("{rest}\n{above}  "));
        }
        array.push_formatted(value);
        rest = after;
    }
    array.set_trailing_comma(is_tall);
    array.set_trailing(if is_tall {
        format!("{rest}\n{}", gaps[gaps.len() - 1].1)
    } else {
        String::new()
    });
}

/// Clears table positions, so that each table is written after the one before it in the tree.
pub(super) fn clear_positions(item: &mut Item) {
    match item {
        Item::Table(table) => {
            table.set_position(None);
            table.iter_mut().for_each(|(_, inner)| clear_positions(inner));
        }
        Item::ArrayOfTables(tables) => {
            for table in tables.iter_mut() {
                table.set_position(None);
                table.iter_mut().for_each(|(_, inner)| clear_positions(inner));
            }
        }
        _ => {}
    }
}

/// Renames a key, keeping its position and its comments.
pub(super) fn rename_key(table: &mut dyn TableLike, old: &str, new: &str) {
    let entry = |(key, item): (&str, &Item)| {
        let known = table.key(key)?.clone();
        let key = if key == old {
            Key::new(new).with_leaf_decor(known.leaf_decor().clone())
        } else {
            known
        };
        Some((key, item.clone()))
    };
    let entries: Vec<(Key, Item)> = table.iter().filter_map(entry).collect();
    table.clear();
    entries.into_iter().for_each(|(key, item)| _ = table.entry_format(&key).or_insert(item));
}

impl Document {
    pub(super) fn item_mut(&mut self, path: &Path) -> Option<&mut Item> {
        path.0.iter().try_fold(self.toml.as_item_mut(), |item, part| match part {
            Part::Index(index) => item.get_mut(*index),
            Part::Key(wanted) => {
                let table = item.as_table_like_mut()?;
                table.get_mut(&super::set::spelled(table, wanted))
            }
        })
    }

    /// Evens out the spaces in `{ … }`, if it is on one line.
    pub(super) fn tidy(&mut self, path: &Path) {
        if let Some(table) = self.item_mut(path).and_then(Item::as_inline_table_mut) {
            let decor = std::mem::take(table.decor_mut());
            if !table.to_string().contains('\n') {
                table.fmt();
            }
            *table.decor_mut() = decor;
        }
    }

    /// Removes the entry at `path`, and returns whether it existed.
    pub fn remove(&mut self, path: &Path) -> bool {
        let path = &self.expand_shorthand(path);
        self.note_order(path, std::iter::empty());
        let (parent, was_there) = (path.parent(), self.at(path).is_some());
        if let Some(index) = path.last_index() {
            let length = self.at(&parent).map_or(0, |list| list.children().len());
            self.reorder(&parent, &(0..length).filter(|&at| at != index).collect::<Vec<_>>());
        } else if let Some(table) = self.item_mut(&parent).and_then(Item::as_table_like_mut) {
            table.remove(&super::set::spelled(table, path.last_key()));
            self.tidy(&parent);
        }
        was_there
    }

    /// Puts a key after the others of its table, with its comments.
    pub fn move_to_end(&mut self, path: &Path) {
        if let Some(table) = self.item_mut(&path.parent()).and_then(Item::as_table_like_mut) {
            let spelled = super::set::spelled(table, path.last_key());
            if let Some((key, item)) = table.key(&spelled).cloned().zip(table.remove(&spelled)) {
                table.entry_format(&key).or_insert(item);
            }
            self.tidy(&path.parent());
        }
    }

    /// `order` has the old indices of the entries to keep, in their new order.
    pub fn reorder(&mut self, list: &Path, order: &[usize]) {
        self.note_order(list, order.iter().copied().map(Some));
        match self.item_mut(list) {
            Some(Item::Value(Value::Array(array))) => change_list(array, &|entries| {
                *entries = order.iter().filter_map(|&at| entries.get(at).cloned()).collect();
            }),
            Some(item @ Item::ArrayOfTables(_)) => {
                let Some(old) = item.as_array_of_tables() else { return };
                let position = old.get(0).and_then(Table::position);
                *item = Item::ArrayOfTables(
                    order.iter().filter_map(|&at| old.get(at).cloned()).collect(),
                );
                clear_positions(item);
                if let Item::ArrayOfTables(tables) = item {
                    tables.get_mut(0).into_iter().for_each(|first| first.set_position(position));
                }
            }
            _ => {}
        }
    }

    /// Appends to a list, first creating it if it is missing or is a single entry without brackets.
    pub fn push(&mut self, list: &Path, value: Value) {
        self.note_length(list);
        match self.at(list).map(|node| (node.is_list(), node.to_value())) {
            Some((true, _)) => {}
            None if list.0.len() == 1 => {
                _ = self.toml.insert(list.last_key(), ArrayOfTables::new().into())
            }
            lone => _ = self.put(list, Array::from_iter(lone.map(|lone| lone.1)).into()),
        }
        match (self.item_mut(list), value) {
            (Some(Item::ArrayOfTables(tables)), Value::InlineTable(table)) => {
                tables.push(table.into_table())
            }
            (Some(Item::Value(Value::Array(array))), value) => change_list(array, &|entries| {
                entries.push(Listed {
                    above: String::new(),
                    value: value.clone(),
                    after: String::new(),
                });
            }),
            _ => {}
        }
    }

    /// Copies a unit, an action, a status or a value out of `source`, with its comments.
    pub fn copy_from(&mut self, source: &mut Document, from: &Path, to: &Path) {
        let Some(mut item) = source.item_mut(from).cloned() else { return };
        clear_positions(&mut item);
        if let Item::Table(table) = &mut item {
            table.set_dotted(false);
            table.decor_mut().set_prefix("\n");
        }
        self.set(to, 0.into()).ok();
        let has_headings = self.item_mut(&to.parent()).is_some_and(|section| section.is_table());
        if let Some(place) = self.item_mut(to) {
            *place = if has_headings {
                item
            } else {
                item.into_value().map_or_else(|item| item, Item::Value)
            };
        }
    }
}
