//! Removes a definition and whatever depends on it, and describes what was removed.

use oddsmith_engine::battle::describe::{described, title};
use oddsmith_engine::battle::edit::names;
use oddsmith_engine::battle::file::keys::{Kind, Shape};
use oddsmith_engine::battle::file::{Document, Path, same};
use oddsmith_engine::battle::words::listed;

use super::{tags, types, variant};

/// Whether `path` is a table that switches a rule on by being there.
pub fn is_optional_table(path: &Path) -> bool {
    ["attack_roll", "save", "dying", "forced"].iter().any(|key| same(key, path.last_key()))
        && matches!(path.shape(), Some(Shape::Table(_)))
}

/// Whether a list or a table means something even with nothing in it.
pub fn is_kept_empty(path: &Path) -> bool {
    is_optional_table(path)
        || ["units", "actions", "on"].iter().any(|key| same(key, path.last_key()))
}

/// Removes `path`, and any table or list that this leaves empty.
pub fn remove(document: &mut Document, path: &Path) {
    let parent = path.parent();
    // A lone id without brackets is the whole list, so an empty list replaces it.
    if is_kept_empty(path) && path.holds_ids() && document.at(path).is_some_and(|it| !it.is_list())
    {
        document.set(path, toml_edit::Array::new().into()).ok();
        return;
    }
    // Damage that loses its only type keeps its amount.
    if let [only] = &names::children(document, &parent)[..]
        && only.path.is(path)
        && types::holds_parts(&parent)
    {
        document.set(&parent, only.to_value()).ok();
        return;
    }
    document.remove(path);
    let is_empty = (document.at(&parent))
        .is_some_and(|node| (node.is_table() || node.is_list()) && node.children().is_empty());
    let is_own = parent.parts().count() > 2 && parent.last_index().is_none();
    if is_empty && is_own && !is_kept_empty(&parent) {
        // A line whose `use` table is empty has no action left, so the whole line goes.
        remove(document, &if same(parent.last_key(), "use") { parent.parent() } else { parent });
    }
}

pub fn few(things: &[String]) -> String {
    oddsmith_base::text::some_of(things, 6, "; ")
}

/// Returns the part of the scenario that has to be removed along with the reference at `place`.
fn dependent(document: &Document, place: &Path) -> Path {
    let (list, table) = (place.list(), place.list().parent());
    let is_one_of = |keys: &[&str]| keys.iter().any(|key| same(key, list.last_key()));
    // Without its last entry, a filter would let everything through.
    let is_whole_filter =
        is_one_of(&["type", "action"]) && list.holds_ids() && document.entries(&list).len() == 1;
    let forces_a_target =
        same(table.last_key(), "forced") && document.at(&table.key("target")).is_some();
    let is_the_point = is_one_of(&["use", "status", "resource"]) && !forces_a_target;
    if (is_whole_filter || is_the_point) && place.parts().count() > 3 {
        table
    } else {
        place.clone()
    }
}

/// Removes the base's references to an id, other than those in formulas, and describes what went with them.
fn remove_references(document: &mut Document, kind: Kind, id: &str) -> Vec<String> {
    let mut gone = Vec::new();
    // A removal can shift the paths of the other references, so search again each time.
    for _ in 0..document.references(kind, id).len() {
        let is_removable = |(place, is_formula): &(Path, bool)| {
            let means_a_tag = place.list().takes_tags() && tags::is_a_tag(document, id);
            !means_a_tag
                && !place.start(1).is(&variant::list())
                && (!is_formula || place.parts().count() == 2)
        };
        let Some((place, _)) = document.references(kind, id).into_iter().find(is_removable) else {
            break;
        };
        let is_plain = Path::of(&["sides"]).holds(&place.to_string())
            || (kind == Kind::Stat && place.parts().count() == 3);
        let dependent = dependent(document, &place);
        gone.extend((!is_plain).then(|| described(document, &dependent, true)));
        remove(document, &dependent);
    }
    gone
}

/// Deletes a definition from the base, and returns a notice for the user. [`variant::edit_base`] updates the variants.
pub fn delete(document: &mut Document, kind: Kind, id: &str) -> String {
    let (name, mut readers) = (title(document, kind, id), Vec::new());
    let (mut lost_tags, mut gone) = (names::tags(document), remove_references(document, kind, id));
    if !matches!(kind, Kind::Stat | Kind::Item) {
        document.remove(&Path::to(kind, id));
    }
    // A tag goes with the last action that has it.
    let left = names::taken_ids(document, Kind::Action);
    lost_tags.retain(|tag| !left.iter().any(|known| same(known, tag)));
    gone.extend(lost_tags.iter().flat_map(|tag| remove_references(document, Kind::Action, tag)));
    let formulas = document.references(kind, id).into_iter().filter(|(_, is_formula)| *is_formula);
    readers.extend(formulas.map(|(place, _)| described(document, &place, true)));
    let mut notice = format!("Removed {name}.");
    if !gone.is_empty() {
        notice += &format!(" With it went: {}.", few(&gone));
    }
    if !readers.is_empty() {
        notice += &format!(" Formulas still read it in: {}.", few(&readers));
    }
    notice
}

/// Returns a sentence that lists what refers to a definition.
pub fn users(document: &Document, kind: Kind, id: &str) -> String {
    let mut users: Vec<String> = (document.references(kind, id).iter())
        .map(|(place, _)| described(document, &place.start(2), false))
        .collect();
    users.dedup();
    if users.is_empty() {
        "Nothing uses it yet.".into()
    } else {
        format!("Used by {}.", listed(users))
    }
}
