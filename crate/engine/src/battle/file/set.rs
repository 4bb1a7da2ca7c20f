//! Setting a value at a path: what `--set`, a variant and an edit in the form all do.

use oddsmith_base::number::counted;
use oddsmith_base::number::{self, Convention};
use oddsmith_base::problem::unknown;
use toml_edit::{InlineTable, Item, Table, TableLike, Value};

use super::path::Part;
use super::{Document, Node, Path, json, same};

/// Parses text as TOML, then as JSON, and otherwise takes it as a string.
pub fn read_value(text: &str) -> Value {
    let text = text.trim();
    let mut value = text.parse().ok().or_else(|| json::value(text)).unwrap_or(text.into());
    value.decor_mut().clear();
    value
}

/// A number, a flag, a list or a table as a person types it. Other text is kept, for the checker to judge.
pub fn typed_value(text: &str, convention: Convention) -> Value {
    match number::read(text, convention) {
        Ok(reading) if !reading.value.is_finite() => text.into(),
        Ok(reading) if reading.percent => number::percent(reading.value).into(),
        Ok(reading) => number_value(reading.value),
        Err(_) => Some(read_value(text))
            .filter(|value| value.is_bool() || value.is_array() || value.is_inline_table())
            .unwrap_or(text.into()),
    }
}

/// The changes that a variant's `set` asks for, each with the place where it is written.
pub fn changes_in(set: &Node, base: &Document) -> Vec<(Path, Result<Path, String>, Value)> {
    let mut changes = Vec::new();
    let entries = set.children().into_iter().rev();
    let mut open: Vec<_> = entries.map(|entry| (Path::read(entry.key()), entry)).collect();
    while let Some((path, entry)) = open.pop() {
        match path {
            // `units.mage.hp = 1` without quotes is tables within tables, and means that one stat.
            // A whole unit, action or status that the base lacks is a new one.
            Ok(path)
                if entry.is_table()
                    && (entry.is_dotted()
                        || path.0.len() == 1
                        || (path.0.len() == 2 && base.at(&path).is_some())) =>
            {
                let inner = entry.children().into_iter().rev();
                open.extend(inner.map(|inner| (Ok(path.key(inner.key())), inner)));
            }
            path => changes.push((entry.path.clone(), path, entry.to_value())),
        }
    }
    changes
}

/// The key as the table spells it.
pub(super) fn spelled(table: &dyn TableLike, key: &str) -> String {
    if table.contains_key(key) {
        return key.into();
    }
    table.iter().map(|(known, _)| known).find(|known| same(known, key)).unwrap_or(key).to_owned()
}

impl Document {
    pub fn at(&self, path: &Path) -> Option<Node<'_>> {
        path.0.iter().try_fold(self.root(), |node, part| match part {
            Part::Key(key) => node.get(key),
            Part::Index(index) => node.nth(*index),
        })
    }

    /// Sets a value, creating any missing tables on the way. The index just past a list's end appends. In a list of
    /// lines, a number stands for the line now at that index.
    pub fn set(&mut self, path: &Path, value: Value) -> Result<(), String> {
        let path = &self.expand_shorthand(path);
        let value = match value {
            Value::Array(lines) if path.holds_lines() => self.replacing_lines(path, lines)?.into(),
            value => value,
        };
        self.put(path, value)
    }

    pub(super) fn put(&mut self, path: &Path, value: Value) -> Result<(), String> {
        let first_new = (0..path.0.len()).find(|&depth| self.at(&path.start(depth + 1)).is_none());
        let mut item = self.toml.as_item_mut();
        for (depth, part) in path.0.iter().enumerate() {
            let here = Path(path.0[..depth].to_vec());
            let next = path.0.get(depth + 1);
            // Sections and their entries get headings of their own, as in the presets.
            let fresh = match next {
                Some(Part::Index(_)) => Item::Value(Value::Array(Default::default())),
                _ if depth < 2 && next.is_some() && item.is_table() => {
                    let mut table = Table::new();
                    table.set_implicit(depth == 0);
                    Item::Table(table)
                }
                _ => Item::Value(InlineTable::new().into()),
            };
            item = match part {
                Part::Key(key) => {
                    let no_table = || format!("{here} is no table, so it has no keys.");
                    let table = item.as_table_like_mut().ok_or_else(no_table)?;
                    table.entry(&spelled(table, key)).or_insert(fresh)
                }
                Part::Index(index) => {
                    let length = match item {
                        Item::ArrayOfTables(tables) => {
                            tables.extend((*index == tables.len()).then(Table::new));
                            tables.len()
                        }
                        Item::Value(Value::Array(values)) => {
                            values.extend((*index == values.len()).then(InlineTable::new));
                            values.len()
                        }
                        _ => return Err(format!("{here} is no list.")),
                    };
                    let length = counted(length as f64, "item");
                    (item.get_mut(*index))
                        .ok_or_else(|| format!("{here} has {length}, numbered from 0."))?
                }
            };
        }
        *item = match (&*item, value) {
            // A comment after the value stays.
            (Item::Value(old), mut value) => {
                *value.decor_mut() = old.decor().clone();
                Item::Value(value)
            }
            (Item::Table(old), Value::InlineTable(table)) => {
                let mut table = table.into_table();
                *table.decor_mut() = old.decor().clone();
                table.set_position(old.position());
                Item::Table(table)
            }
            _ if matches!((&*item, path.0.last()), (Item::Table(_), Some(Part::Index(_)))) => {
                return Err(format!("{path} is a table, and needs one in its place."));
            }
            (_, value) => Item::Value(value),
        };
        if let Some(depth) = first_new {
            self.tidy(&path.start(depth));
        }
        Ok(())
    }

    /// Refuses a path into a unit, action, status or encounter that does not exist, which is nearly always a typo.
    pub fn check_owner(&self, path: &Path) -> Result<(), String> {
        let [Part::Key(section), Part::Key(id), _, ..] = path.0.as_slice() else { return Ok(()) };
        let kinds = [
            ("units", "unit"),
            ("actions", "action"),
            ("statuses", "status"),
            ("encounters", "encounter"),
            ("equipment", "equipment"),
        ];
        let Some((_, kind)) = kinds.iter().find(|(known, _)| same(known, section)) else {
            return Ok(());
        };
        let entries = self.root().get(section).map(|node| node.children()).unwrap_or_default();
        let known: Vec<&str> = entries.iter().map(Node::key).collect();
        if known.iter().any(|known| same(known, id)) {
            Ok(())
        } else {
            Err(unknown(kind, id, &known))
        }
    }
}

pub fn number_value(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        (number as i64).into()
    } else {
        number.into()
    }
}
