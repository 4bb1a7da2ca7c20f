//! Checks the `[types]` section: a row of multipliers for each attacking type.

use oddsmith_battle::scenario::MOST_TYPES;

use super::{Checker, Span};
use crate::battle::file::Node;
use crate::battle::file::keys::Kind;

const MULTIPLIER: Span = Span::from(0.0, 1000.0);

impl Checker {
    pub(super) fn chart_row(&mut self, node: &Node) -> Vec<f64> {
        let mut row = vec![1.0; self.ids[Kind::Type as usize].len()];
        for entry in self.entries(node, MOST_TYPES) {
            if let Some((against, multiplier)) =
                self.find(Kind::Type, entry.key(), &entry).zip(self.constant(&entry, MULTIPLIER))
            {
                row[against] = multiplier;
            }
        }
        row
    }

    pub(super) fn types_of(&mut self, unit: &Node) -> Vec<usize> {
        let types = self.ids(Kind::Type, unit, "types");
        if types.len() > 2 || (types.len() == 2 && types[0] == types[1]) {
            self.refuse(&unit.path.key("types"), "A unit has one type, or two different ones.");
        }
        types
    }
}
