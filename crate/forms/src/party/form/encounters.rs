//! The choice of the encounter that is shown as side B, and the buttons that add, copy, move and remove one.

use oddsmith_base::Side;
use oddsmith_base::number::grouped;
use oddsmith_engine::battle::edit::names;
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Path, same};

use super::{Builder, all, card_key};
use crate::party::rewrite::encounters::{fight, id_for_side_b, journey};
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part, Section};

impl Builder<'_> {
    /// Whether the file has more to meet than `sides.b`.
    pub(super) fn has_encounters(&self) -> bool {
        self.at(&Path::section(Kind::Encounter)).is_some() || self.editor.has_journey()
    }

    /// Returns the id that an encounter has once `sides.b` is among the others, and the edit that puts it there.
    fn named(&self, id: &str) -> (String, Edit) {
        if self.at(&Path::side(Side::B)).is_none() {
            return (id.into(), Edit::Nothing);
        }
        let new = id_for_side_b(self.document);
        (if same(id, "b") { new.clone() } else { id.into() }, Edit::NameSideB(new))
    }

    /// Returns an edit that adds an encounter, shows it and focuses its name.
    fn new_encounter(&self, wanted: &str, toml: String, after: Option<String>) -> Edit {
        let (first, naming) = self.named("b");
        let id = match self.free_id(Kind::Encounter, wanted) {
            id if same(&id, &first) => self.free_id(Kind::Encounter, &format!("{id}_copy")),
            id => id,
        };
        let name = Edit::Focus(Path::to(Kind::Encounter, &id).key("name").to_string());
        let add = Edit::AddEncounter(id.clone(), toml, after);
        Edit::InTurn(vec![naming, add, Edit::ShowEncounter(id), name])
    }

    /// A new encounter starts with a unit of its own, so that editing it changes no other fight, and with the reserves that
    /// this may summon.
    fn add_encounter(&self, shown: &Path) -> Part {
        let (unit, made) = self.unit_like_last_of(&shown.key("units"));
        let reserves =
            self.at(&shown.key("reserves")).map(|it| format!(", reserves = {}", it.to_value()));
        let toml =
            format!("{{ units = [{}]{} }}", Edit::quoted(&unit), reserves.unwrap_or_default());
        let wanted = format!("encounter_{}", self.ids(Kind::Encounter).len() + 1);
        let open = Edit::Open(card_key(Kind::Unit, &unit), true);
        let edit = Edit::InTurn(vec![made, open, self.new_encounter(&wanted, toml, None)]);
        Part::button("add", "Add encounter", edit)
    }

    fn add_journey(&self) -> Option<Part> {
        (self.has_encounters() && !self.editor.has_journey()).then_some(())?;
        let step = format!("{{ fight = {} }}", Edit::quoted(self.ids(Kind::Encounter).first()?));
        let edit = all([
            Edit::PickFight(None, None),
            self.new_line(&journey(), step, "fight"),
            Edit::Show(Section::Journey),
        ]);
        Some(Part::button("add", "Add journey", edit))
    }

    pub(super) fn encounter_adders(&self, shown: &Path) -> Part {
        group!("tools", self.add_encounter(shown), self.add_journey())
    }

    pub(super) fn encounter_picker(&self, shown: &Path) -> Part {
        let (ids, own) = (self.ids(Kind::Encounter), shown.last_key());
        let at = ids.iter().position(|id| same(id, own)).unwrap_or(0);
        let option = |id: &String| {
            let (title, is_shown) = (self.title(Kind::Encounter, id), same(id, own));
            (is_shown || self.matches_search(Kind::Encounter, id))
                .then(|| Part::option(&title, is_shown, Edit::ShowEncounter(id.clone())))
        };
        let [place, count] = [at + 1, ids.len()].map(|number| grouped(number as f64));
        let options = ids.iter().filter_map(option).collect();
        let mut picker = self.choice(&fight().key("encounter"), "Encounter", options);
        if picker.message.is_empty() {
            picker.message = format!("{place} of {count}");
        }
        let level = fight().key("level");
        let level = (self.at(&level).is_some() || self.is_typed_in(&level)).then(|| {
            self.field(&level, "The party’s level in this fight", Takes::Amount).or_else("its own")
        });
        let tools = group!("tools", self.encounter_tools(shown, ids, at));
        let parts = parts![picker, tools, level, self.encounter_adders(shown)];
        self.with_remarks(group!("card encounters", parts).named("Encounters"), &fight())
    }

    fn encounter_tools(&self, shown: &Path, ids: &[String], at: usize) -> Vec<Part> {
        let (title, (id, naming)) =
            (self.title(Kind::Encounter, shown.last_key()), self.named(shown.last_key()));
        let mover = |way: &'static str, to: Option<usize>| {
            let edit = to.and_then(|to| ids.get(to)).map(|other| {
                let swap = Edit::SwapEncounters(id.clone(), self.named(other).0);
                Edit::InTurn(vec![naming.clone(), swap, Edit::ShowEncounter(id.clone())])
            });
            Part::button(way, &format!("Move {title} {way} the list"), edit.unwrap_or_default())
        };
        let mut copy =
            self.at(shown).map_or(toml_edit::InlineTable::new().into(), |it| it.to_value());
        copy.as_inline_table_mut()
            .into_iter()
            .for_each(|it| it.retain(|key, _| !same(key, "name")));
        let duplicate = self.new_encounter(&id, copy.to_string(), Some(id.clone()));
        let neighbour = ids.get(at + 1).or(at.checked_sub(1).and_then(|at| ids.get(at)));
        let remove = neighbour.map(|next| {
            let delete = Edit::Delete(Kind::Encounter, id.clone());
            Edit::InTurn(vec![naming.clone(), delete, Edit::ShowEncounter(self.named(next).0)])
        });
        vec![
            Part::button("small", "Duplicate", duplicate),
            Part::button("small", "Remove", remove.unwrap_or_default()),
            mover("up", at.checked_sub(1)),
            mover("down", Some(at + 1)),
        ]
    }

    /// Deletes a unit, and the encounters other than the shown one that have no other.
    pub(super) fn delete_unit(&self, id: &str) -> Edit {
        let shown = self.editor.path_of(Side::B);
        let is_emptied = |side: &&Path| {
            side.parent().is(&Path::section(Kind::Encounter))
                && !side.is(&shown)
                && self.texts(&side.key("units")).iter().all(|other| same(other, id))
        };
        let mut emptied: Vec<&Path> = self.sides_with(id).iter().filter(is_emptied).collect();
        emptied.dedup();
        let deletions =
            emptied.iter().map(|it| Edit::Delete(Kind::Encounter, it.last_key().into()));
        match emptied.is_empty() {
            true => Edit::Delete(Kind::Unit, id.into()),
            false => Edit::All(deletions.chain([Edit::Delete(Kind::Unit, id.into())]).collect()),
        }
    }

    /// The sides that list a unit, each as often as it does.
    pub(super) fn sides_with(&self, unit: &str) -> &[Path] {
        let listings = self.listings.get_or_init(|| {
            let mut listings = super::Listings::new();
            for side in [Path::side(Side::A)].into_iter().chain(names::encounters(self.document)) {
                for id in names::listed(self.document, &side).iter().filter_map(|it| it.text()) {
                    listings.entry(id.trim().to_lowercase()).or_default().push(side.clone());
                }
            }
            listings
        });
        listings.get(&unit.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// Says which encounters share a unit, besides `side`, since an edit of the unit changes them too.
    pub(super) fn other_encounters_with(&self, unit: &str, side: Option<&Path>) -> Option<Part> {
        let is_other =
            |it: &&Path| !it.is(&Path::side(Side::A)) && side.is_none_or(|own| !own.is(it));
        let mut others: Vec<&Path> = self.sides_with(unit).iter().filter(is_other).collect();
        others.dedup();
        let titles: Vec<String> =
            others.iter().map(|side| self.title(Kind::Encounter, side.last_key())).collect();
        let words = oddsmith_base::text::some_of(&titles, 4, ", ");
        (self.has_encounters() && !titles.is_empty()).then(|| {
            Part::words(
                "hint",
                &format!("{} {words}.", if side.is_some() { "Also in" } else { "In" }),
            )
        })
    }
}
