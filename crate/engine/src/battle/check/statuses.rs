//! Checks the `[statuses]` section.

use oddsmith_battle::scenario::Status;

use super::formulas::Scope;
use super::{Checker, Span};
use crate::battle::file::keys::{self, Kind};
use crate::battle::file::{Node, same};

pub(super) const STACKS: Span = Span::whole(1.0, 1000.0);

impl Checker {
    pub(super) fn status(&mut self, node: &Node) -> Status {
        self.table(node, keys::STATUS);
        if same(node.key(), "all") {
            self.refuse(
                &node.path,
                "“all” means every status in a cure. Give this one another id.",
            );
        }
        Status {
            title: self.title(node),
            duration: self.rolled(node, "duration", Scope::Target, Span::ROUNDS),
            max_stacks: self.fixed(node, "max_stacks", STACKS).unwrap_or(1.0),
            changes: self.stat_changes(node, "change", Span::SIGNED),
            factors: self.stat_changes(node, "multiply", Span::UNSIGNED),
            damage: self.hp(node, "damage", Scope::Target, Span::UNSIGNED),
            heal: self.hp(node, "heal", Scope::Target, Span::UNSIGNED),
            lose_turn: self.fixed(node, "lose_turn", Span::CHANCE).unwrap_or(0.0),
            guard: self.fixed(node, "guard", Span::CHANCE).unwrap_or(0.0),
            ends_on_hit: self.flag(node, "ends_on_hit").unwrap_or(false),
        }
    }

    fn stat_changes(&mut self, status: &Node, key: &str, span: Span) -> Vec<(usize, f64)> {
        let mut changes = Vec::new();
        for entry in self.named(status, key) {
            // Changing a stat must not mark it as read, so `find` is called only to refuse an unknown one.
            let stat = self.position(Kind::Stat, entry.key());
            let stat = stat.or_else(|| self.find(Kind::Stat, entry.key(), &entry));
            if key == "change" && entry.is_percentage() {
                self.refuse(&entry.path, "This is added as it stands. For a share more or less, use multiply, as 1.5 or 0.5.");
            }
            changes.extend(stat.zip(self.constant(&entry, span)));
        }
        changes
    }
}
