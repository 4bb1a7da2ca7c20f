//! Puts a table's units on their sides.

use oddsmith_base::Side;
use oddsmith_base::problem::{quote, unknown};
use oddsmith_battle::scenario::MOST_A_SIDE;

use super::{Entry, Loader};
use crate::battle::describe::{described, title};
use crate::battle::edit::names::{self, listed};
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Node, Path, same};

fn listing(document: &Document, side: &Path, id: &str) -> Option<Path> {
    let is_it = |entry: &Node| entry.text().is_some_and(|text| same(text, id));
    listed(document, side).into_iter().find(is_it).map(|entry| entry.path)
}

fn copies(document: &Document, id: &str) -> f64 {
    document.at(&Path::to(Kind::Unit, id).key("count")).and_then(|it| it.number()).unwrap_or(1.0)
}

/// `sides` are the party and the encounter that side B stands for. A cell may also name any other encounter.
fn side_named(document: &Document, cell: &str, sides: &[Path; 2]) -> Result<Path, String> {
    let name =
        |side: &Path| document.at(&side.key("name")).and_then(|it| it.text()).unwrap_or_default();
    let is_named = |&side: &Side| {
        [name(side.of(sides)), side.pick("a", "b"), side.pick("1", "2")]
            .iter()
            .any(|it| same(it, cell))
    };
    if let Some(side) = Side::BOTH.into_iter().find(is_named) {
        return Ok(side.of(sides).clone());
    }
    let encounters = names::children(document, &Path::section(Kind::Encounter));
    let titles: Vec<String> =
        encounters.iter().map(|it| title(document, Kind::Encounter, it.key())).collect();
    let found = encounters
        .iter()
        .zip(&titles)
        .find(|(it, title)| same(it.key(), cell) || same(title, cell));
    found.map(|(encounter, _)| encounter.path.clone()).ok_or_else(|| {
        let side_b = name(&Path::side(Side::B));
        let known = ["a", "b", name(&sides[0]), side_b].into_iter().filter(|it| !it.is_empty());
        unknown("side", cell, &known.chain(titles.iter().map(String::as_str)).collect::<Vec<_>>())
    })
}

impl Loader<'_> {
    pub(super) fn place_on_sides(
        &mut self,
        entries: &[Entry],
        joins: Option<Side>,
        sides: [Path; 2],
    ) {
        let (mut named, mut unnamed) =
            (Vec::from(sides.clone().map(|side| (side, Vec::new()))), Vec::new());
        for entry in entries {
            match self
                .table
                .find("side")
                .map(|at| (at, entry.row.value(at)))
                .filter(|it| !it.1.is_empty())
            {
                None => unnamed.extend(entry.is_new.then_some(&*entry.id)),
                Some((at, cell)) => match side_named(self.document, cell, &sides) {
                    Ok(side) => match named.iter_mut().find(|known| known.0.is(&side)) {
                        Some((_, ids)) => ids.push(&*entry.id),
                        None => named.push((side, vec![&*entry.id])),
                    },
                    Err(why) => self.mistakes.at(self.table, entry.row.number, at, why),
                },
            }
        }
        for (side, ids) in &named {
            let foes = &sides[usize::from(side.is(&sides[0]))];
            for id in ids {
                listing(self.document, foes, id).inspect(|entry| _ = self.document.remove(entry));
            }
        }
        for (side, ids) in &named {
            if !self.join(side, ids) {
                let side = described(self.document, side, false);
                self.mistakes.whole(self.table, format!("{side} would have over {MOST_A_SIDE} units. Choose fewer rows, or leave out the column of sides."));
            }
        }
        if joins.is_some_and(|side| !self.join(side.of(&sides), &unnamed)) {
            self.note(format!(
                "A side has at most {MOST_A_SIDE} units, so the new ones are on neither."
            ));
        } else if joins == Some(Side::B)
            && !unnamed.is_empty()
            && !sides[1].is(&Path::side(Side::B))
        {
            self.note(format!(
                "The new units join the encounter {}.",
                quote(&described(self.document, &sides[1], false))
            ));
        }
    }

    /// Adds the units that the side lacks, if it has room for them all.
    fn join(&mut self, side: &Path, ids: &[&str]) -> bool {
        let new: Vec<&str> =
            ids.iter().copied().filter(|id| listing(self.document, side, id).is_none()).collect();
        let old = listed(self.document, side).into_iter().filter_map(|entry| entry.text());
        let size: f64 = old.chain(new.iter().copied()).map(|id| copies(self.document, id)).sum();
        let has_room = new.is_empty() || size <= MOST_A_SIDE as f64;
        for id in new.into_iter().filter(|_| has_room) {
            self.document.push(&side.key("units"), id.into());
        }
        has_room
    }
}
