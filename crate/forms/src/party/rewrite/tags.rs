//! Tags, which share their lists with the ids of actions. A word that is both names the action and all that have the tag.

use oddsmith_engine::battle::edit::names;
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Path, same};

pub fn is_a_tag(document: &Document, word: &str) -> bool {
    names::tags(document).iter().any(|tag| same(tag, word))
}

pub fn lists(document: &Document, list: &Path, word: &str) -> bool {
    document.entries(list).iter().any(|entry| entry.text().is_some_and(|it| same(it.trim(), word)))
}

/// As [`Document::rename`], but a list that names an action and a tag by one word goes on naming both.
pub fn rename(document: &mut Document, kind: Kind, old: &str, new: &str) {
    if kind != Kind::Action || same(old, new) || !is_a_tag(document, old) {
        return document.rename(kind, old, new);
    }
    let has_the_tag = lists(document, &Path::to(kind, old).key("tags"), old);
    let places = document.references(kind, old).into_iter().map(|(place, _)| place.list());
    let filters: Vec<Path> = places.filter(Path::takes_tags).collect();
    for filter in filters.iter().filter(|_| !has_the_tag) {
        document.push(filter, new.into());
    }
    document.visit(&mut |it| {
        let is_the_action = it.kind == kind && same(it.id, old) && !it.place.list().takes_tags();
        is_the_action.then(|| new.into())
    });
}
