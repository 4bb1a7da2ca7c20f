//! The cards of equipment, and the drop-downs that choose what a unit wears.

use oddsmith_base::text::one_line;
use oddsmith_engine::battle::edit::names::children;
use oddsmith_engine::battle::file::keys::{self, Kind};
use oddsmith_engine::battle::file::{Node, Path, same};

use super::Builder;
use super::shapes::all_but;
use crate::party::{Edit, Part};

const NEW_PIECE: &str = "[new]\nslot = \"Weapon\"\n";

fn slot_of(piece: &Node) -> String {
    one_line(piece.get("slot").and_then(|slot| slot.text()).unwrap_or("Equipment"))
}

fn is_for(piece: &Node, unit: &str) -> bool {
    let is_it = |entry: &Node| entry.text().is_some_and(|id| same(id.trim(), unit));
    piece.get("for").is_none_or(|wearers| wearers.one_or_more().iter().any(is_it))
}

impl Builder<'_> {
    pub(super) fn equipment(&self) -> Part {
        let body = |id: &str, path: &Path| {
            let keys = self.keys(path, keys::EQUIPMENT, &all_but(keys::EQUIPMENT, &["name"]));
            vec![group!("fields", self.name_field(Kind::Equipment, id), keys)]
        };
        let advice = "A piece of equipment changes the stats of each unit that wears it.";
        self.definitions(Kind::Equipment, advice, &body, &[("Add equipment", "piece_1", NEW_PIECE)])
    }

    /// Offers to make a piece, and to add it to a unit's list.
    pub(super) fn new_piece(&self, list: &Path) -> Part {
        let id = self.free_id(Kind::Equipment, "piece_1");
        let made = Edit::Define(Kind::Equipment, id.clone(), NEW_PIECE.into());
        let worn = Edit::All(vec![made, Edit::append(list.clone(), &id)]);
        Part::button("chip", "A new piece…", self.then_open(worn, Kind::Equipment, &id))
    }

    /// A drop-down for each piece that a unit wears, and for each empty slot that it has a piece for.
    pub(super) fn slots(&self, unit: &str) -> Vec<Part> {
        let list = Path::to(Kind::Unit, unit).key("options").key("equipment");
        let entries = self.entries(&list);
        let names = |entry: &Node, piece: &Node| {
            entry.text().is_some_and(|id| same(id.trim(), piece.key()))
        };
        let mut slots: Vec<(String, Vec<Node>)> = Vec::new();
        for piece in children(self.document, &Path::section(Kind::Equipment)) {
            if is_for(&piece, unit) || entries.iter().any(|entry| names(entry, &piece)) {
                let slot = slot_of(&piece);
                match slots.iter_mut().find(|known| known.0 == slot) {
                    Some(known) => known.1.push(piece),
                    None => slots.push((slot, vec![piece])),
                }
            }
        }
        let drop_down = |label: &str, pieces: &[Node], entry: Option<&Node>| {
            let option = |piece: &Node| {
                let edit = match entry {
                    Some(entry) => Edit::Set(entry.path.clone(), Edit::quoted(piece.key())),
                    None => Edit::append(list.clone(), piece.key()),
                };
                let is_worn = entry.is_some_and(|entry| names(entry, piece));
                Part::option(&self.title(Kind::Equipment, piece.key()), is_worn, edit)
            };
            let take_off = entry.map(|entry| Edit::Remove(entry.path.clone()));
            let nothing = Part::option("Nothing", entry.is_none(), take_off.unwrap_or_default());
            Part::choice(label, parts![nothing, pieces.iter().map(option)], "")
        };
        let mut all = Vec::new();
        for (slot, pieces) in &slots {
            let mut worn = entries.iter().filter(|entry| pieces.iter().any(|it| names(entry, it)));
            all.push(drop_down(slot, pieces, worn.next()));
            let others = worn.zip(2..);
            all.extend(
                others.map(|(entry, nth)| drop_down(&format!("{slot} {nth}"), pieces, Some(entry))),
            );
        }
        let with_id = |(at, part): (usize, Part)| part.with_id(self.id(&list.index(at), "#slot"));
        all.into_iter().enumerate().map(with_id).collect()
    }
}
