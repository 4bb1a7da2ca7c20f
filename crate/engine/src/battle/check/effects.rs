//! Checks what an action's hits do besides damage and healing.

use oddsmith_battle::scenario::*;

use super::formulas::Scope::Pair;
use super::statuses::STACKS;
use super::{Checker, Span};
use crate::battle::file::keys::{self, Kind};
use crate::battle::file::{Node, same};

impl Checker {
    /// In the order in which they happen.
    pub(super) fn effects(&mut self, action: &Node) -> Vec<Effect<FormulaId>> {
        let mut effects = Vec::new();
        let restores = self.resources(action, "restore", Pair, Span::SIGNED, true);
        effects.extend(restores.into_iter().map(|(stat, amount)| Effect::Restore(stat, amount)));
        let drains = self.resources(action, "drain", Pair, Span::UNSIGNED, true);
        effects.extend(drains.into_iter().map(|(stat, amount)| Effect::Drain(stat, amount)));
        let cures = self
            .list(action, "cure", super::read::MOST_ENTRIES)
            .iter()
            .filter_map(|cure| self.cure(cure))
            .collect();
        effects.extend(merged(cures).into_iter().map(|cure| Effect::Cure(cure.into())));
        effects.extend((self.flag(action, "flee") == Some(true)).then_some(Effect::Flee));
        effects
    }

    pub(super) fn gift(&mut self, node: &Node) -> Option<StatusGrant<FormulaId>> {
        let id = self.status_entry(node, keys::ADD_STATUS);
        Some(StatusGrant {
            chance: self.unrolled(node, "chance", Pair, Span::CHANCE),
            duration: self.rolled(node, "duration", Pair, Span::ROUNDS),
            stacks: self.rolled(node, "stacks", Pair, STACKS),
            to_user: self.word(node, "on", &keys::BEARERS) == Some("self"),
            status: self.id(Kind::Status, &id?)?,
        })
    }

    fn cure(&mut self, node: &Node) -> Option<Cure<FormulaId>> {
        let id = self.status_entry(node, keys::CURE);
        Some(Cure {
            chance: self.unrolled(node, "chance", Pair, Span::CHANCE),
            stacks: self.rolled(node, "stacks", Pair, STACKS),
            statuses: match id? {
                all if all.text().is_some_and(|id| same(id, "all")) => u64::MAX,
                id => super::bit(self.id(Kind::Status, &id)?),
            },
        })
    }

    /// The id in an entry that is either a status's id, or a table with one.
    fn status_entry<'a>(&mut self, node: &Node<'a>, keys: &[keys::Key]) -> Option<Node<'a>> {
        match node.is_table() && self.table(node, keys) {
            true => self.required(node, "status", "\"poison\""),
            false => Some(node.clone()),
        }
    }
}

/// Makes the cures that always work whole into one, which goes first.
fn merged(cures: Vec<Cure<FormulaId>>) -> Vec<Cure<FormulaId>> {
    let (sure, others): (Vec<_>, Vec<_>) =
        cures.into_iter().partition(|cure| cure.chance.or(cure.stacks).is_none());
    let sure = sure
        .into_iter()
        .reduce(|one, other| Cure { statuses: one.statuses | other.statuses, ..one });
    sure.into_iter().chain(others).collect()
}
