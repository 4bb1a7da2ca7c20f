//! Puts a table's units on their sides.

use oddsmith_base::Side;
use oddsmith_base::problem::unknown;
use oddsmith_battle::scenario::MOST_A_SIDE;

use super::{Entry, Loader};
use crate::battle::edit::names::listed;
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Node, Path, same};

fn listing(document: &Document, side: Side, id: &str) -> Option<Path> {
    let is_it = |entry: &Node| entry.text().is_some_and(|text| same(text, id));
    listed(document, side).into_iter().find(is_it).map(|entry| entry.path)
}

fn copies(document: &Document, id: &str) -> f64 {
    document.at(&Path::to(Kind::Unit, id).key("count")).and_then(|it| it.number()).unwrap_or(1.0)
}

fn side_named(document: &Document, cell: &str) -> Result<Side, String> {
    let name = |side| {
        document.at(&Path::side(side).key("name")).and_then(|it| it.text()).unwrap_or_default()
    };
    let is_named = |&side: &Side| {
        [name(side), side.pick("a", "b"), side.pick("1", "2")].iter().any(|it| same(it, cell))
    };
    Side::BOTH.into_iter().find(is_named).ok_or_else(|| {
        let known =
            ["a", "b", name(Side::A), name(Side::B)].into_iter().filter(|it| !it.is_empty());
        unknown("side", cell, &known.collect::<Vec<_>>())
    })
}

impl Loader<'_> {
    pub(super) fn place_on_sides(&mut self, entries: &[Entry], joins: Option<Side>) {
        let (mut named, mut unnamed) = ([Vec::new(), Vec::new()], Vec::new());
        for entry in entries {
            match self
                .table
                .find("side")
                .map(|at| (at, entry.row.value(at)))
                .filter(|it| !it.1.is_empty())
            {
                None => unnamed.extend(entry.is_new.then_some(&*entry.id)),
                Some((at, cell)) => match side_named(self.document, cell) {
                    Ok(side) => side.of_mut(&mut named).push(&*entry.id),
                    Err(why) => self.mistakes.at(self.table, entry.row.number, at, why),
                },
            }
        }
        for side in Side::BOTH {
            for id in side.of(&named) {
                listing(self.document, side.foe(), id)
                    .inspect(|entry| _ = self.document.remove(entry));
            }
        }
        for side in Side::BOTH {
            if !self.join(side, &named[side as usize]) {
                self.mistakes.whole(self.table, format!("Side {side:?} would have over {MOST_A_SIDE} units. Choose fewer rows, or leave out the column of sides."));
            }
        }
        if joins.is_some_and(|side| !self.join(side, &unnamed)) {
            self.note(format!(
                "A side has at most {MOST_A_SIDE} units, so the new ones are on neither."
            ));
        }
    }

    /// Adds the units that the side lacks, if it has room for them all.
    fn join(&mut self, side: Side, ids: &[&str]) -> bool {
        let new: Vec<&str> =
            ids.iter().copied().filter(|id| listing(self.document, side, id).is_none()).collect();
        let old = listed(self.document, side).into_iter().filter_map(|entry| entry.text());
        let size: f64 = old.chain(new.iter().copied()).map(|id| copies(self.document, id)).sum();
        let has_room = new.is_empty() || size <= MOST_A_SIDE as f64;
        for id in new.into_iter().filter(|_| has_room) {
            self.document.push(&Path::side(side).key("units"), id.into());
        }
        has_room
    }
}
