//! Copies a unit into a scenario together with all that it needs, and takes out again what only it has needed.

use std::collections::BTreeSet;

use crate::battle::edit::names;
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Node, Path};

/// The kinds of definition that come and go with units.
const NEEDED: [Kind; 3] = [Kind::Action, Kind::Status, Kind::Value];

/// Gives the table at `to` the keys that it lacks, and adds to its lists.
fn merge(document: &mut Document, to: &Path, from: &Node) {
    for entry in from.children() {
        let path = to.key(entry.key());
        match document.at(&path).map(|own| (own.is_list(), own.key() == "options")) {
            _ if entry.key() == "includes" && document.at(&path).is_some() => {
                entry.one_or_more().iter().for_each(|it| document.push(&path, it.to_value()))
            }
            None => _ = document.set(&path, entry.to_value()),
            Some((true, _)) => {
                let known = Vec::from_iter(
                    document.entries(&path).iter().map(|it| it.to_value().to_string()),
                );
                let values = entry.children().into_iter().map(|it| it.to_value());
                values
                    .filter(|it| !known.contains(&it.to_string()))
                    .for_each(|it| document.push(&path, it));
            }
            Some((_, true)) => merge(document, &path, &entry),
            Some(_) => {}
        }
    }
}

/// Replaces a definition's `includes` by the keys of the shared parts that it names.
fn spell_out(document: &mut Document, path: &Path, rules: &Document) {
    let includes = path.key("includes");
    while document.at(&includes).is_some() {
        let names = Vec::from_iter(
            document.entries(&includes).iter().filter_map(|it| it.text().map(String::from)),
        );
        document.remove(&includes);
        for name in names {
            rules.at(&Path::of(&["shared", &name])).inspect(|shared| merge(document, path, shared));
        }
    }
}

/// The definitions that are named by the entries at whose path `is_meant` holds.
fn named_by(document: &mut Document, is_meant: &dyn Fn(&Path) -> bool) -> Vec<(Path, Path)> {
    let mut found = Vec::new();
    document.visit(&mut |mention| {
        let (owner, named) =
            (mention.place.start(2), Path::to(mention.kind, &mention.id.to_lowercase()));
        if NEEDED.contains(&mention.kind) && is_meant(&owner) && !owner.is(&named) {
            found.push((owner, named));
        }
        None
    });
    found
}

/// Copies the unit at `from`, which is in `piece` or else in `rules`, to `to`. Definitions that the scenario already has
/// are shared, as the user may have changed them.
pub fn bring(document: &mut Document, mut sources: [Document; 2], from: &Path, to: &Path) {
    let mut waiting = std::collections::VecDeque::from([(from.clone(), to.clone())]);
    while let Some((from, to)) = waiting.pop_front() {
        let source = sources.iter().position(|source| source.at(&from).is_some());
        let Some(source) = source.filter(|_| document.at(&to).is_none()) else { continue };
        let mut alone = Document::default();
        alone.copy_from(&mut sources[source], &from, &to);
        spell_out(&mut alone, &to, &sources[1]);
        waiting.extend(named_by(&mut alone, &|_| true).into_iter().map(|it| (it.1.clone(), it.1)));
        document.copy_from(&mut alone, &to, &to);
    }
}

/// The places of the actions, statuses and values that the rest of the scenario needs, directly or through each other.
pub fn needed(document: &mut Document) -> BTreeSet<String> {
    let is_a_definition =
        |owner: &Path| NEEDED.iter().any(|&kind| owner.parent().is(&Path::section(kind)));
    let (mut links, mut needed) = (named_by(document, &|_| true), BTreeSet::new());
    loop {
        let is_live = |owner: &Path| {
            !is_a_definition(owner) || needed.contains(&owner.to_string().to_lowercase())
        };
        let live = Vec::from_iter(
            links.extract_if(.., |link| is_live(&link.0)).map(|link| link.1.to_string()),
        );
        if live.is_empty() {
            return needed;
        }
        needed.extend(live);
    }
}

/// Removes the definitions that were [`needed`] before an edit, and no longer are.
pub fn remove_orphans(document: &mut Document, needed_before: &BTreeSet<String>) {
    let now = needed(document);
    for kind in NEEDED {
        for path in names::ids(document, kind).iter().map(|id| Path::to(kind, id)) {
            let place = path.to_string().to_lowercase();
            if needed_before.contains(&place) && !now.contains(&place) {
                document.remove(&path);
            }
        }
    }
}
