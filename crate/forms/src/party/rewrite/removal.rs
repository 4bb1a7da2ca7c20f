//! Removes a definition and whatever depends on it, and describes what was removed.

use oddsmith_engine::battle::describe::{described, title};
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Path, same};
use oddsmith_engine::battle::words::listed;

use super::variant;

/// Whether a list or a table means something even with nothing in it.
pub fn is_kept_empty(path: &Path) -> bool {
    ["units", "actions", "attack_roll", "save", "on"].iter().any(|key| same(key, path.last_key()))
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
    document.remove(path);
    let is_empty = document.at(&parent).is_some_and(|node| node.children().is_empty());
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
fn dependent(place: &Path) -> Path {
    let is_the_point = ["use", "status"].iter().any(|key| same(key, place.last_key()));
    if is_the_point && place.parts().count() > 3 { place.parent() } else { place.clone() }
}

/// Deletes a definition from the base, and returns a notice for the user. [`variant::edit_base`] updates the variants.
pub fn delete(document: &mut Document, kind: Kind, id: &str) -> String {
    let (name, mut gone, mut readers) = (title(document, kind, id), Vec::new(), Vec::new());
    let is_in_a_variant = |place: &Path| place.start(1).is(&variant::list());
    // A removal can shift the paths of the other references, so search again each time.
    for _ in 0..document.references(kind, id).len() {
        let is_removable = |(place, is_formula): &(Path, bool)| {
            !is_in_a_variant(place) && (!is_formula || dependent(place).parts().count() == 2)
        };
        let Some((place, _)) = document.references(kind, id).into_iter().find(is_removable) else {
            break;
        };
        let is_plain = Path::of(&["sides"]).holds(&place.to_string())
            || (kind == Kind::Stat && place.parts().count() == 3);
        gone.extend((!is_plain).then(|| described(document, &dependent(&place), true)));
        remove(document, &dependent(&place));
    }
    if !matches!(kind, Kind::Stat | Kind::Item) {
        document.remove(&Path::to(kind, id));
    }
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
