//! Edits of the list of encounters, and of what refers to it.

use oddsmith_base::Side;
use oddsmith_engine::battle::describe::title;
use oddsmith_engine::battle::edit::names::{self, children, id_for};
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Path, number_value, same};
use toml_edit::Value;

use super::removal::few;
use super::variant;

pub fn fight() -> Path {
    Path::of(&["fight"])
}

pub fn journey() -> Path {
    Path::of(&["journey"])
}

pub fn has_journey(document: &Document) -> bool {
    !document.entries(&journey()).is_empty()
}

/// Writes the `[fight]` table, or removes it if it has nothing to say.
pub fn write_fight(document: &mut Document, encounter: Option<&str>, level: Option<f64>) {
    let values = [("encounter", encounter.map(Into::into)), ("level", level.map(number_value))];
    if values.iter().all(|(_, value)| value.is_none()) {
        document.remove(&fight());
    }
    for (key, value) in values {
        match value {
            Some(value) => _ = document.set(&fight().key(key), value),
            None => _ = document.remove(&fight().key(key)),
        }
    }
}

/// Takes the party's level out of the `[fight]` table.
pub fn forget_level(document: &mut Document) {
    let encounter = document.at(&fight().key("encounter")).and_then(|it| it.text());
    write_fight(document, encounter.map(String::from).as_deref(), None);
}

/// The id that `sides.b` would have among the encounters: from its name, or else from its first unit's.
pub fn id_for_side_b(document: &Document) -> String {
    let side = Path::side(Side::B);
    let name = document.at(&side.key("name")).and_then(|name| name.text()).map(String::from);
    let unit = names::listed(document, &side).first().and_then(|entry| entry.text());
    let wanted = name.or(unit.map(|id| title(document, Kind::Unit, id.trim())));
    let wanted = wanted.map(|name| id_for(&name)).filter(|id| !id.is_empty());
    names::unused_id(document, Kind::Encounter, wanted.as_deref().unwrap_or("encounter_1"))
}

/// Makes `sides.b` the first of `[encounters]`, in the base and in the variants at once.
pub fn name_side_b(document: &mut Document, id: &str) {
    let (from, to) = (Path::side(Side::B), Path::to(Kind::Encounter, id));
    if document.at(&from).is_none() {
        return;
    }
    variant::with_checks_kept(document, |document| {
        document.rename(Kind::Encounter, from.last_key(), id);
        variant::move_entry(document, &from, &to);
        put_at(document, 0);
    });
}

/// Moves the last of `[encounters]` to this place among them.
fn put_at(document: &mut Document, at: usize) {
    let section = Path::section(Kind::Encounter);
    let last = children(document, &section).len().saturating_sub(1);
    let at = at.min(last);
    document.reorder_keys(&section, &Vec::from_iter((0..at).chain([last]).chain(at..last)));
}

fn position(document: &Document, id: &str) -> Option<usize> {
    children(document, &Path::section(Kind::Encounter)).iter().position(|it| same(it.key(), id))
}

/// Adds an encounter after another, or else at the end.
pub fn add(document: &mut Document, id: &str, encounter: Value, after: Option<&str>) {
    let at = after.and_then(|id| position(document, id)).map_or(usize::MAX, |at| at + 1);
    if document.set(&Path::to(Kind::Encounter, id), encounter).is_ok() {
        put_at(document, at);
    }
}

/// Returns whether the file has both.
pub fn swap(document: &mut Document, one: &str, other: &str) -> bool {
    let section = Path::section(Kind::Encounter);
    let Some((one, other)) = position(document, one).zip(position(document, other)) else {
        return false;
    };
    let mut order = Vec::from_iter(0..children(document, &section).len());
    order.swap(one, other);
    document.reorder_keys(&section, &order);
    true
}

/// Removes what is left of a step that has lost its fight or its purpose. Returns whether the step is gone.
pub fn tidy_step(document: &mut Document, step: &Path) -> bool {
    let has = |document: &Document, key: &str| document.at(&step.key(key)).is_some();
    if !has(document, "fight") {
        document.remove(&step.key("may_flee"));
    }
    !["fight", "rest", "items", "levels"].iter().any(|key| has(document, key))
        && document.remove(step)
}

/// Runs `edit`, so that a check that names no encounter stays about what it was: the journey, or the first encounter.
/// Returns a notice if such checks have gone with their subject.
pub fn with_checks_aimed(
    document: &mut Document,
    edit: impl FnOnce(&mut Document),
) -> Option<String> {
    let subject = |document: &Document| {
        (!has_journey(document)).then(|| names::first_encounter(document).last_key().to_owned())
    };
    let before = subject(document);
    edit(document);
    if subject(document) == before {
        return None;
    }
    let kept = before.filter(|id| names::encounter(document, id).is_some());
    let checks = document.entries(&Path::of(&["checks"])).into_iter().enumerate();
    let unnamed = checks.filter(|(_, check)| check.get("encounter").is_none());
    let unnamed: Vec<(usize, Path)> = unnamed.map(|(at, check)| (at, check.path)).collect();
    let mut gone = Vec::new();
    for (at, check) in unnamed.into_iter().rev() {
        match &kept {
            Some(id) => _ = document.set(&check.key("encounter"), id.into()),
            None => {
                document.remove(&check);
                gone.insert(0, format!("check {}", at + 1));
            }
        }
    }
    (!gone.is_empty()).then(|| format!("That also removed {}.", few(&gone)))
}
