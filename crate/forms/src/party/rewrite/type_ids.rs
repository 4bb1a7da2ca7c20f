//! The ids of types. A type has no `name` key, so its id has to carry its name.

use oddsmith_base::text::one_line;
use oddsmith_engine::battle::check::name_for;
use oddsmith_engine::battle::edit::names::{self, id_for};
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, same};

/// The id for a typed name. No formula names a type, so `Light+` can be a type's id as it is.
pub fn id_of(kind: Kind, name: &str) -> String {
    let id = id_for(name);
    if kind == Kind::Type && name_for(&id) != name_for(name) { one_line(name) } else { id }
}

/// Returns an id for each of a chart's names. An existing type keeps its id, since units and actions refer to it.
pub fn for_chart(document: &Document, names: &[String]) -> Vec<String> {
    let (known, mut ids) = (names::ids(document, Kind::Type), Vec::<String>::new());
    let names: Vec<String> = names.iter().map(|name| one_line(name)).collect();
    for name in &names {
        let is_free = |id: &String| {
            let others = names.iter().filter(|other| *other != name);
            !ids.iter().chain(others).any(|taken| same(taken, id))
        };
        let exact = known.iter().filter(|id| same(id, name));
        let shown_alike = known.iter().filter(|id| same(&name_for(id), name));
        let mut choices = exact.chain(shown_alike).cloned().chain([id_of(Kind::Type, name)]);
        let id = choices.find(is_free).unwrap_or_else(|| name.clone());
        ids.push(id);
    }
    ids
}
