//! Edits as a variant, and keeping variants' paths true when lists change.

use toml_edit::{Array, InlineTable, Value};

use super::names::children;
use crate::battle::file::{Document, Node, Path, changes_in, read_value};
use crate::battle::load::variant_name;

pub(super) fn list() -> Path {
    Path::of(&["variants"])
}

/// `None` stands for a key that is gone.
type Changes = Vec<(Path, Option<Value>)>;

/// Whatever their spelling and their order of keys.
pub(super) fn are_alike(one: &Node, other: &Node) -> bool {
    let mut changes = Vec::new();
    compare(Some(one), other, &mut changes);
    changes.is_empty()
}

fn compare(base: Option<&Node>, changed: &Node, changes: &mut Changes) {
    let (old, new) = (base.map(Node::children).unwrap_or_default(), changed.children());
    if changed.is_table() && base.map_or(changed.path.parts().count() < 2, Node::is_table) {
        new.iter().for_each(|entry| {
            compare(base.and_then(|base| base.get(entry.key())).as_ref(), entry, changes)
        });
        changes.extend(
            old.iter()
                .filter(|entry| changed.get(entry.key()).is_none())
                .map(|entry| (entry.path.clone(), None)),
        );
    } else if changed.is_list() && base.is_some_and(Node::is_list) && old.len() == new.len() {
        let before = changes.len();
        old.iter().zip(&new).for_each(|(old, new)| compare(Some(old), new, changes));
        // A list that was put in another order reads better whole.
        if changes.len() > before + 1 {
            changes.truncate(before);
            changes.push((changed.path.clone(), Some(changed.to_value())));
        }
    } else {
        let scalar = |node: &Node| {
            (
                node.number(),
                node.flag(),
                node.text().map(String::from),
                node.is_table() || node.is_list(),
            )
        };
        if base.is_none_or(|base| scalar(base) != scalar(changed) || scalar(base).3) {
            changes.push((changed.path.clone(), Some(changed.to_value())));
        }
    }
}

/// Makes a variant of `base` say what `changed` does. Gives its place, which is the last for a new one.
pub(super) fn write(base: &mut Document, index: usize, changed: &Document) -> usize {
    let mut changes = Vec::new();
    compare(Some(&base.root()), &changed.root(), &mut changes);
    let (mut set, mut unset) = (InlineTable::new(), Array::new());
    for (path, value) in changes.into_iter().filter(|(path, _)| !list().holds(&path.to_string())) {
        match value {
            Some(value) => _ = set.insert(path.to_string(), value),
            None => unset.push(path.to_string()),
        }
    }
    let count = base.at(&list()).map_or(0, |variants| variants.one_or_more().len());
    if index >= count {
        base.push(&list(), InlineTable::new().into());
    }
    let place = list().index(index.min(count));
    for (key, is_empty, value) in
        [("set", set.is_empty(), Value::from(set)), ("unset", unset.is_empty(), unset.into())]
    {
        if is_empty {
            base.remove(&place.key(key));
        } else {
            base.set(&place.key(key), value).ok();
        }
    }
    index.min(count)
}

/// Reorders a list, and the paths of variants into it. A variant of an entry that is gone goes too, and is named.
pub(super) fn reorder(document: &mut Document, path: &Path, order: &[usize]) -> Vec<String> {
    document.reorder(path, order);
    let (depth, mut gone) = (path.parts().count(), Vec::new());
    for at in (0..children(document, &list()).len()).rev() {
        let mut is_orphaned = false;
        let mut moved = |text: &str| {
            let inner = Path::read(text).ok().filter(|inner| inner.start(depth).is(path))?;
            let old = inner.start(depth + 1).last_index()?;
            let new = order.iter().position(|&stays| stays == old);
            is_orphaned |= new.is_none();
            Some(inner.with_index(depth, new?).to_string())
        };
        document.reword_paths(&list().index(at), &mut moved);
        if is_orphaned {
            gone.push(format!("variant “{}”", variant_name(document, at)));
            document.remove(&list().index(at));
        }
    }
    gone
}

/// Of all variants: where each is written, its path and its value.
pub(super) fn changes(document: &Document) -> Vec<(Path, Path, Value)> {
    let sets = children(document, &list()).into_iter().filter_map(|variant| variant.get("set"));
    let changes = sets.flat_map(|set| changes_in(&set, document));
    changes.filter_map(|(place, path, value)| Some((place, path.ok()?, value))).collect()
}

fn entries(document: &Document, list: &Path) -> Vec<String> {
    let entries = document.at(list).map(|list| list.one_or_more()).unwrap_or_default();
    entries.iter().map(|entry| entry.to_value().to_string()).collect()
}

/// Changes the base. A variant that has a whole list of its own gains and loses what the base's does.
pub(super) fn with_lists_kept<T>(
    base: &mut Document,
    change: impl FnOnce(&mut Document) -> T,
) -> T {
    let lists = |base: &Document| changes(base).into_iter().filter(|change| change.2.is_array());
    let before: Vec<_> = lists(base).map(|(_, path, _)| (entries(base, &path), path)).collect();
    let result = change(base);
    for (place, path, _) in lists(base).filter(|_| !before.is_empty()) {
        let Some((old, _)) = before.iter().find(|known| known.1.is(&path)) else { continue };
        let (new, mut own) = (entries(base, &path), entries(base, &place));
        if new != *old {
            own.retain(|entry| new.contains(entry) || !old.contains(entry));
            for (at, entry) in new.iter().enumerate().filter(|(_, entry)| !old.contains(entry)) {
                if !own.contains(entry) {
                    own.insert(at.min(own.len()), entry.clone());
                }
            }
            base.set(&place, read_value(&format!("[{}]", own.join(", ")))).ok();
        }
    }
    result
}
