//! How one version of a scenario differs from the one that it was made from, however either is spelled.

use oddsmith_engine::battle::file::keys::Shape;
use oddsmith_engine::battle::file::{Document, Origins, Path, line_in_full, match_entries, same};
use toml_edit::{Array, InlineTable, Value};

use crate::party::rewrite::removal::is_optional_table;

#[derive(Clone)]
pub(super) struct Change {
    /// Indices in this path refer to the base's lines.
    pub path: Path,
    pub what: What,
}

#[derive(Clone)]
pub(super) enum What {
    Set(Value),
    Unset,
    /// Which entries a list of lines or of ids has, in order.
    List(Vec<Entry>),
}

#[derive(Clone)]
pub(super) enum Entry {
    Base(usize),
    Own(Value),
}

/// A scenario without its variants, with every list in brackets and every line in braces.
pub(super) struct Version<'a> {
    document: &'a Document,
    tree: Value,
}

fn get<'a>(table: &'a Value, wanted: &str) -> Option<&'a Value> {
    let table = table.as_inline_table()?;
    table
        .get(wanted)
        .or_else(|| table.iter().find(|(key, _)| same(key, wanted)).map(|(_, value)| value))
}

fn write_in_full(value: &mut Value, path: &Path) {
    if path.holds_lines() || path.holds_ids() && !value.is_inline_table() {
        let entries = value.as_array().map_or(vec![&*value], |list| list.iter().collect());
        let full = |entry: &Value| line_in_full(path, entry).unwrap_or_else(|| entry.clone());
        let mut list = Array::from_iter(entries.into_iter().map(full));
        list.fmt();
        *value = list.into();
    } else if let Some(table) = value.as_inline_table_mut() {
        // Most values are stats, and a number is never a list.
        for (key, inner) in table.iter_mut().filter(|it| !it.1.is_integer() && !it.1.is_float()) {
            write_in_full(inner, &path.key(key.get()));
        }
    }
}

impl<'a> Version<'a> {
    pub fn of(document: &'a Document) -> Version<'a> {
        let sections = document.root().children();
        let sections = sections.iter().filter(|section| !section.path.is(&super::list()));
        let mut tree = InlineTable::from_iter(sections.map(|it| (it.key(), it.to_value()))).into();
        write_in_full(&mut tree, &Path::default());
        Version { document, tree }
    }

    pub fn at(&self, path: &Path) -> Option<&Value> {
        path.parts().try_fold(&self.tree, |value, part| match part {
            Ok(key) => get(value, key),
            Err(index) => value.as_array()?.get(index),
        })
    }

    pub fn entries(&self, list: &Path) -> Vec<Value> {
        let list = self.at(list).and_then(Value::as_array);
        list.into_iter().flatten().cloned().collect()
    }

    /// Returns the index in `base` of each entry of a list. Ids are matched by text, and lines by tracked origin.
    pub fn origins(&self, base: &Version, list: &Path) -> Origins {
        let old = base.entries(list);
        if !list.holds_lines() {
            return match_entries(&old, &self.entries(list));
        }
        let origins = self.document.origins(list).into_iter();
        origins.map(|origin| origin.filter(|&at| at < old.len())).collect()
    }

    /// Where a place of the base is in this version. `None` if it is in a line that is gone.
    pub fn find(&self, path: &Path) -> Option<Path> {
        let Some((list, was)) = path.line() else { return Some(path.clone()) };
        let at = self.document.origins(&list).iter().position(|&origin| origin == Some(was))?;
        Some(path.clone().with_index(list.parts().count(), at))
    }

    /// What this version has for a place of the base.
    pub fn counterpart(&self, path: &Path) -> Option<&Value> {
        self.at(&self.find(path)?)
    }
}

/// Whether two values are equal, ignoring formatting and the order and case of keys.
pub fn are_alike(one: &Value, other: &Value) -> bool {
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    match (one, other) {
        (Value::InlineTable(table), Value::InlineTable(second)) => {
            let has = |(key, value)| get(other, key).is_some_and(|other| are_alike(value, other));
            table.len() == second.len() && table.iter().all(has)
        }
        (Value::Array(list), Value::Array(second)) => {
            list.len() == second.len() && list.iter().zip(second).all(|(a, b)| are_alike(a, b))
        }
        _ => {
            let scalar =
                |it: &Value| (it.is_array(), it.is_inline_table(), number(it), it.as_bool());
            scalar(one) == scalar(other) && one.as_str() == other.as_str()
        }
    }
}

/// Whether `path` is a table that is added or removed as a whole, such as a unit, a type or an attack roll.
pub(super) fn is_an_entity(path: &Path) -> bool {
    let is_in = |sections: &[&str]| sections.iter().any(|it| same(path.start(1).last_key(), it));
    match path.parts().count() {
        2 => is_in(&["units", "actions", "statuses", "types", "encounters", "equipment"]),
        _ => is_optional_table(path),
    }
}

/// Whether `path` is a table such as `start` or `cost`: its keys are independent, and empty means the same as absent.
pub(super) fn is_a_group(path: &Path) -> bool {
    !is_an_entity(path)
        && matches!(
            path.shape(),
            Some(Shape::Named(..) | Shape::Table(_) | Shape::TableAndStats(_))
        )
}

/// Whether two versions of a table or a list cannot be mixed. `on = { lowest = … }` takes one of its keys, a
/// `sequence` may repeat an id, and a line's own lists together say what it applies to.
pub(super) fn is_one_value(path: &Path) -> bool {
    match path.line() {
        Some(_) => same(path.last_key(), "on") || path.holds_ids(),
        None => same(path.last_key(), "sequence") && path.holds_ids(),
    }
}

struct Comparison<'a> {
    base: &'a Version<'a>,
    changed: &'a Version<'a>,
    changes: Vec<Change>,
}

pub(super) fn between(base: &Version, changed: &Version) -> Vec<Change> {
    let mut comparison = Comparison { base, changed, changes: Vec::new() };
    comparison.keys(&Path::default(), Some(&base.tree), Some(&changed.tree));
    comparison.changes
}

impl Comparison<'_> {
    fn note(&mut self, path: &Path, what: What) {
        self.changes.push(Change { path: path.clone(), what });
    }

    fn keys(&mut self, path: &Path, old: Option<&Value>, new: Option<&Value>) {
        for (key, value) in new.and_then(Value::as_inline_table).into_iter().flatten() {
            self.values(&path.key(key), old.and_then(|old| get(old, key)), Some(value));
        }
        for (key, value) in old.and_then(Value::as_inline_table).into_iter().flatten() {
            if new.and_then(|new| get(new, key)).is_none() {
                self.values(&path.key(key), Some(value), None);
            }
        }
    }

    fn values(&mut self, path: &Path, old: Option<&Value>, new: Option<&Value>) {
        use Value::{Array, InlineTable};
        // A missing `actions` differs from an empty one: the unit then picks from every attack.
        let may_be_left_out = !same(path.last_key(), "actions");
        match (old, new) {
            (Some(Array(_)) | None, Some(Array(_))) | (Some(Array(_)), None)
                if (path.holds_lines() || path.holds_ids() && !is_one_value(path))
                    && (new.is_some() || may_be_left_out) =>
            {
                self.list(path, old.is_none() && !may_be_left_out)
            }
            (Some(InlineTable(_)), Some(InlineTable(_))) if !is_one_value(path) => {
                self.keys(path, old, new)
            }
            (Some(InlineTable(_)), None) if is_a_group(path) => self.keys(path, old, new),
            (None, Some(InlineTable(table)))
                if is_a_group(path)
                    || is_an_entity(path) && path.parts().count() > 2 && !table.is_empty() =>
            {
                self.keys(path, old, new)
            }
            // A stat listed by level is compared entry by entry.
            (Some(Array(old)), Some(Array(new)))
                if !is_one_value(path)
                    && old.len() == new.len()
                    && old.iter().zip(new).any(|(a, b)| are_alike(a, b)) =>
            {
                for (at, (old, new)) in old.iter().zip(new).enumerate() {
                    self.values(&path.index(at), Some(old), Some(new));
                }
            }
            (Some(old), Some(new)) if are_alike(old, new) => {}
            (_, Some(new)) => self.note(path, What::Set(new.clone())),
            (_, None) => self.note(path, What::Unset),
        }
    }

    fn list(&mut self, path: &Path, is_new: bool) {
        let (old, new) = (self.base.entries(path), self.changed.entries(path));
        let origins = self.changed.origins(self.base, path);
        for (origin, line) in origins.iter().zip(&new).filter(|_| path.holds_lines()) {
            if let Some(was) = *origin {
                self.values(&path.index(was), Some(&old[was]), Some(line));
            }
        }
        if is_new || !origins.iter().copied().eq((0..old.len()).map(Some)) {
            let entry = |(origin, value): (Option<usize>, Value)| {
                origin.map_or(Entry::Own(value), Entry::Base)
            };
            self.note(path, What::List(origins.into_iter().zip(new).map(entry).collect()));
        }
    }
}
