//! Removes a definition and whatever depends on it, and describes what was removed.

use std::collections::{HashSet, VecDeque};

use oddsmith_base::number::Convention;
use oddsmith_base::text::one_line;
use oddsmith_engine::battle::describe::{described, title};
use oddsmith_engine::battle::edit::names;
use oddsmith_engine::battle::file::keys::{Kind, Shape};
use oddsmith_engine::battle::file::{Document, Path, same};

use super::typing::Takes;
use super::{encounters, tags, types, variant};

const MOST_USERS_NAMED: usize = 12;

/// Whether `path` is a table that switches a rule on by being there.
pub fn is_optional_table(path: &Path) -> bool {
    ["attack_roll", "save", "dying", "forced"].iter().any(|key| same(key, path.last_key()))
        && matches!(path.shape(), Some(Shape::Table(_)))
}

/// Whether a list or a table means something even with nothing in it.
pub fn is_kept_empty(path: &Path) -> bool {
    is_optional_table(path)
        || ["units", "actions", "on", "sequence", "for"]
            .iter()
            .any(|key| same(key, path.last_key()))
}

/// Removes `path`, and any table or list that this leaves empty. Returns the outermost place that it changed.
pub fn remove(document: &mut Document, path: &Path) -> Path {
    let parent = path.parent();
    // A lone id without brackets is the whole list, so an empty list replaces it.
    if is_kept_empty(path) && path.holds_ids() && document.at(path).is_some_and(|it| !it.is_list())
    {
        document.set(path, toml_edit::Array::new().into()).ok();
        return path.clone();
    }
    // Damage that loses its only type keeps its amount.
    if let [only] = &names::children(document, &parent)[..]
        && only.path.is(path)
        && types::holds_parts(&parent)
    {
        document.set(&parent, only.to_value()).ok();
        return parent;
    }
    document.remove(path);
    let is_empty = (document.at(&parent))
        .is_some_and(|node| (node.is_table() || node.is_list()) && node.children().is_empty());
    let is_own = parent.parts().count() > 2 && parent.last_index().is_none();
    if is_empty && is_own && !is_kept_empty(&parent) {
        // A line whose `use` table is empty has no action left, so the whole line goes.
        return remove(
            document,
            &if same(parent.last_key(), "use") { parent.parent() } else { parent },
        );
    }
    path.clone()
}

/// Whether a reference only says where a thing comes from, or who could wear a piece of equipment.
fn is_no_use(place: &Path) -> bool {
    same(place.start(1).last_key(), "source") || same(place.list().last_key(), "for")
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

/// What the deletion of a definition has done so far.
#[derive(Default)]
struct Deletion {
    /// Every place that was removed, in order, as it was numbered at the time.
    removed: Vec<Path>,
    /// The places to tell of, as they were numbered before the deletion.
    gone: Vec<Path>,
    /// The actions and statuses whose damage lost its only type.
    untyped: Vec<String>,
    /// The parts of damage that went with their type, each with its amount.
    lost_damage: Vec<String>,
    /// The actions that used up the item.
    freed: Vec<String>,
}

impl Deletion {
    /// Returns a place as the user last saw it, since each removal from a list renumbers the entries after it.
    fn as_it_was(&self, place: &Path) -> Path {
        self.removed.iter().rev().fold(place.clone(), |place, removed| {
            let list = removed.parent();
            let depth = list.parts().count();
            match removed.last_index().zip(place.start(depth + 1).last_index()) {
                Some((gap, at)) if at >= gap && place.start(depth).is(&list) => {
                    place.with_index(depth, at + 1)
                }
                _ => place,
            }
        })
    }

    /// Notes what becomes of the damage whose type is named at `place`. Returns whether there is any.
    fn note_damage(&mut self, document: &Document, place: &Path) -> bool {
        let (owner, table) = (described(document, &place.start(2), false), place.parent());
        let is_a_part = types::holds_parts(&table);
        let is_the_type = place.parts().count() == 3
            && same(place.last_key(), "type")
            && document.at(&table.key("damage")).is_some();
        if is_a_part && names::children(document, &table).len() > 1 {
            let amount = document.at(place).map(|it| Takes::Amount.show(&it, Convention::Point));
            self.lost_damage
                .push(format!("{} from {owner}", one_line(&amount.unwrap_or_default())));
        } else if is_a_part || is_the_type {
            self.untyped.push(owner);
        }
        is_a_part || is_the_type
    }

    /// Removes the references that the encounters, the journey, the checks and `[fight]` have. There may be thousands, so
    /// they are found once and taken from the last.
    fn remove_from_encounters(&mut self, document: &mut Document, kind: Kind, id: &str) {
        let (mut gone, mut has_lost_a_fight) = (Vec::new(), false);
        let means_a_tag = tags::is_a_tag(document, id);
        for (place, is_formula) in document.references(kind, id).into_iter().rev() {
            if is_formula || means_a_tag && place.list().takes_tags() {
                continue;
            }
            // A lone step or check may be written without brackets.
            let owner = place.start(1 + usize::from(place.start(2).last_index().is_some()));
            match &*place.start(1).last_key().to_lowercase() {
                "encounters" => _ = remove(document, &place),
                "fight" => _ = document.remove(&owner),
                "checks" => gone.extend(document.remove(&owner).then_some(owner)),
                "journey" => {
                    remove(document, &place);
                    has_lost_a_fight |= kind == Kind::Encounter;
                    gone.push(if encounters::tidy_step(document, &owner) { owner } else { place });
                }
                _ => {}
            }
        }
        let journey = encounters::journey();
        if has_lost_a_fight
            && document.entries(&journey).iter().all(|step| step.get("fight").is_none())
        {
            document.remove(&journey);
            gone.push(journey);
        }
        self.gone.extend(gone.into_iter().rev());
    }

    /// Removes the base's references to an id, other than those in formulas. Returns the sequences left without a step.
    fn remove_references(&mut self, document: &mut Document, kind: Kind, id: &str) -> Vec<String> {
        let mut emptied = Vec::new();
        self.remove_from_encounters(document, kind, id);
        // A removal can shift the paths of the other references, so search again each time.
        for _ in 0..document.references(kind, id).len() {
            let is_removable = |(place, is_formula): &(Path, bool)| {
                let means_a_tag = place.list().takes_tags() && tags::is_a_tag(document, id);
                // By its entry in `source`, a later import knows that it was removed.
                let is_a_record =
                    same(place.start(1).last_key(), "source") && place.parts().count() == 3;
                !means_a_tag
                    && !is_a_record
                    && !place.start(1).is(&variant::list())
                    && (!is_formula || place.parts().count() == 2)
            };
            let Some((place, _)) = document.references(kind, id).into_iter().find(is_removable)
            else {
                break;
            };
            let is_plain = Path::of(&["sides"]).holds(&place.to_string())
                || is_no_use(&place)
                || (kind == Kind::Stat && place.parts().count() == 3);
            let is_of_damage = kind == Kind::Type && self.note_damage(document, &place);
            let (dependent, list) = (dependent(document, &place), place.list());
            if kind == Kind::Item && place.start(1).is(&Path::section(Kind::Action)) {
                self.freed.push(described(document, &place, false));
            } else if !is_plain && !is_of_damage {
                self.gone.push(self.as_it_was(&dependent));
            }
            self.removed.push(remove(document, &dependent));
            let action = list.parent().last_key().to_owned();
            if list.is(&Path::to(Kind::Action, &action).key("sequence"))
                && document.entries(&list).is_empty()
                && !same(&action, id)
            {
                emptied.push(action);
            }
        }
        emptied
    }

    /// Deletes a definition, and then each sequence that had no other step.
    fn delete(&mut self, document: &mut Document, kind: Kind, id: &str) {
        let mut waiting = VecDeque::from([id.to_owned()]);
        while let Some(id) = waiting.pop_front() {
            let emptied = self.remove_references(document, kind, &id);
            if !matches!(kind, Kind::Stat | Kind::Item) {
                document.remove(&Path::to(kind, &id));
            }
            self.gone.extend(emptied.iter().map(|id| Path::to(Kind::Action, id)));
            waiting.extend(emptied);
        }
    }

    /// Describes what went, apart from the pieces of something that went whole.
    fn gone_in_words(&self, before: &Document) -> Vec<String> {
        let wholes: HashSet<String> = self.gone.iter().map(Path::to_string).collect();
        let is_a_piece = |place: &Path| {
            (1..place.parts().count()).any(|depth| wholes.contains(&place.start(depth).to_string()))
        };
        let places = self.gone.iter().filter(|place| !is_a_piece(place));
        places.map(|place| described(before, place, true)).collect()
    }
}

/// Deletes a definition from the base, and returns a notice for the user. [`variant::edit_base`] updates the variants.
pub fn delete(document: &mut Document, kind: Kind, id: &str) -> String {
    let (before, mut deletion) = (document.clone(), Deletion::default());
    deletion.delete(document, kind, id);
    // A tag goes with the last action that has it.
    let left = names::taken_ids(document, Kind::Action);
    for tag in names::tags(&before) {
        if !left.iter().any(|known| same(known, &tag)) {
            deletion.remove_references(document, Kind::Action, &tag);
        }
    }
    let formulas = document
        .references(kind, id)
        .into_iter()
        .filter(|(place, is_formula)| *is_formula && !is_no_use(place));
    let readers = formulas.map(|(place, _)| described(document, &place, true)).collect();
    let gone = deletion.gone_in_words(&before);
    let mut notice = format!("Removed {}.", title(&before, kind, id));
    for (start, things) in [
        ("This damage went with it", deletion.lost_damage),
        ("These keep their damage, without a type", deletion.untyped),
        ("These can now be used without an item", deletion.freed),
        ("With it went", gone),
        ("Formulas still read it in", readers),
    ] {
        if !things.is_empty() {
            notice += &format!(" {start}: {}.", few(&things));
        }
    }
    notice
}

/// Returns a sentence that lists what refers to a definition.
pub fn users(document: &Document, kind: Kind, id: &str) -> String {
    let mut users: Vec<String> = (document.references(kind, id).iter())
        .filter(|(place, _)| !is_no_use(place))
        .map(|(place, _)| described(document, &place.start(2), false))
        .collect();
    users.dedup();
    if users.is_empty() {
        "Nothing uses it yet.".into()
    } else {
        format!("Used by {}.", oddsmith_base::text::some_of(&users, MOST_USERS_NAMED, ", "))
    }
}
