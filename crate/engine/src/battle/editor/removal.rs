//! Removing a thing, with whatever cannot do without it, and saying what that was.

use super::names::{self, described};
use super::variant;
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Path, same};
use crate::battle::words::listed;

/// These mean something even with nothing in them.
const KEPT_EMPTY: [&str; 4] = ["units", "attack_roll", "save", "on"];

/// Also the tables and lists that this leaves empty. Says which variants had to go.
pub(super) fn remove(document: &mut Document, path: &Path) -> Option<String> {
    let mut gone = Vec::new();
    take_out(document, path, &mut gone);
    (!gone.is_empty()).then(|| format!("That also removed {}.", few(&gone)))
}

fn take_out(document: &mut Document, path: &Path, gone: &mut Vec<String>) {
    let parent = path.parent();
    match path.last_index() {
        Some(index) => {
            let order: Vec<usize> =
                (0..names::children(document, &parent).len()).filter(|&at| at != index).collect();
            gone.extend(variant::reorder(document, &parent, &order));
        }
        None => _ = document.remove(path),
    }
    let is_empty = document.at(&parent).is_some_and(|node| node.children().is_empty());
    let is_own = parent.parts().count() > 2 && parent.last_index().is_none();
    if is_empty && is_own && !KEPT_EMPTY.iter().any(|key| same(key, parent.last_key())) {
        // A weighted choice of nothing is no line at all.
        take_out(
            document,
            &if same(parent.last_key(), "use") { parent.parent() } else { parent },
            gone,
        );
    }
}

fn few(things: &[String]) -> String {
    const MOST: usize = 6;
    let more = if things.len() > MOST {
        format!("; and {} more", things.len() - MOST)
    } else {
        String::new()
    };
    things[..things.len().min(MOST)].join("; ") + &more
}

/// The part of the scenario that stands or falls with a mention.
fn dependent(place: &Path) -> Path {
    if variant::list().holds(&place.to_string()) {
        return place.start(2);
    }
    let is_the_point = ["use", "status"].iter().any(|key| same(key, place.last_key()));
    if is_the_point && place.parts().count() > 3 { place.parent() } else { place.clone() }
}

pub(super) fn delete(document: &mut Document, kind: Kind, id: &str) -> String {
    let (name, mut gone, mut readers) = (names::title(document, kind, id), Vec::new(), Vec::new());
    // Each removal may move the rest, so they are looked for afresh.
    for _ in 0..document.references(kind, id).len() {
        let is_removable = |(place, is_formula): &(Path, bool)| {
            !is_formula || dependent(place).parts().count() == 2
        };
        let Some((place, _)) = document.references(kind, id).into_iter().find(is_removable) else {
            break;
        };
        let is_plain = Path::of(&["sides"]).holds(&place.to_string())
            || (kind == Kind::Stat && place.parts().count() == 3);
        gone.extend((!is_plain).then(|| described(document, &dependent(&place), true)));
        take_out(document, &dependent(&place), &mut gone);
    }
    if !matches!(kind, Kind::Stat | Kind::Item) {
        document.remove(&Path::to(kind, id));
    }
    readers.extend(
        document.references(kind, id).iter().map(|(place, _)| described(document, place, true)),
    );
    let mut notice = format!("Removed {name}.");
    if !gone.is_empty() {
        notice += &format!(" With it went: {}.", few(&gone));
    }
    if !readers.is_empty() {
        notice += &format!(" Formulas still read it in: {}.", few(&readers));
    }
    notice
}

/// Who would miss it.
pub(super) fn users(document: &Document, kind: Kind, id: &str) -> String {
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
