//! Checks an action's damage, and its sequence of other actions.

use oddsmith_battle::scenario::*;

use super::formulas::Scope;
use super::names::Moreover;
use super::{Checker, Span};
use crate::battle::file::keys::{self, Kind};
use crate::battle::file::{Node, same};

const MOST_IN_A_SEQUENCE: usize = 100;

/// The keys that say when a sequence can be used. Its effects are those of its actions.
const OF_A_SEQUENCE: [&str; 15] = [
    "name",
    "when",
    "sequence",
    "tags",
    "takes",
    "takes_count",
    "cost",
    "uses",
    "slot",
    "item",
    "cooldown",
    "recharge",
    "priority",
    "speed",
    "left_out",
];

impl Checker {
    pub(super) fn damage_parts(
        &mut self,
        action: &Node,
        element: Option<usize>,
    ) -> Vec<DamagePart> {
        let Some(table) = action.get("damage").filter(Node::is_table) else {
            return Vec::from_iter(
                self.hp(action, "damage", Scope::Pair, Span::SIGNED)
                    .map(|amount| DamagePart { element, amount }),
            );
        };
        if table.children().is_empty() {
            self.refuse(&table.path, "Name a type and its amount, as { fire = \"2d6\" }.");
        }
        let entries = self.entries(&table, MOST_DAMAGE_PARTS);
        let part = |entry: &Node| {
            let element = self.find(Kind::Type, entry.key(), entry);
            Some(DamagePart {
                amount: self.hp(&table, entry.key(), Scope::Pair, Span::SIGNED)?,
                element,
            })
        };
        entries.iter().filter_map(part).collect()
    }

    /// The rules' formula is read anew for each action, so that it is checked against that action's users and targets.
    pub(super) fn damage_steps(
        &mut self,
        action: &Node,
        rules: Option<&Node>,
    ) -> Option<FormulaId> {
        self.warn_if_unused(action, "damage_steps", action.get("damage").is_some(), "damage");
        let node = action
            .get("damage")
            .and(action.get("damage_steps").or_else(|| rules?.get("damage_steps")))?;
        self.reading(Moreover::Steps, |checker| {
            checker.formula(&node, Scope::Pair, Span::SIGNED, true)
        })
    }

    pub(super) fn check_shared_roll(&mut self, action: &Action) {
        for formula in action
            .damage
            .iter()
            .map(|part| part.amount)
            .chain(action.heal)
            .filter(|_| action.shares_rolls)
        {
            let formula = &self.scenario.formulas[formula];
            if formula.reads(&|term| term.who() == Some(Who::Target)) {
                let fix = "Put what depends on the target in a modifier or in damage_steps.";
                self.refuse(
                    &formula.place.clone(),
                    format!(
                        "A shared roll is the same for all targets, and so cannot read one. {fix}"
                    ),
                );
            }
        }
    }

    pub(super) fn sequence(&mut self, action: &Node) -> Vec<usize> {
        let Some(node) = action.get("sequence") else { return Vec::new() };
        let listed = self.list(action, "sequence", MOST_IN_A_SEQUENCE);
        if listed.is_empty() {
            self.refuse(&node.path, "List the actions that it uses, as [\"bite\", \"claw\"].");
        }
        let is_an_effect = |entry: &Node| {
            keys::ACTION
                .iter()
                .any(|key| same(key.name, entry.key()) && !OF_A_SEQUENCE.contains(&key.name))
        };
        for entry in action.children().into_iter().filter(is_an_effect) {
            self.refuse(
                &entry.path,
                "An action with a sequence only uses other actions. Put this in one of those.",
            );
        }
        listed.iter().filter_map(|entry| self.id(Kind::Action, entry)).collect()
    }

    /// Gives each sequence the targets of its first action, once all actions are known.
    pub(super) fn link_sequences(&mut self, nodes: &[Node]) {
        for (at, node) in nodes.iter().enumerate() {
            let actions = &mut self.scenario.actions;
            let Some(&first) = actions[at].sequence.first() else { continue };
            let unfit = actions[at].sequence.iter().position(|&next| {
                nodes[next].get("sequence").is_some() || actions[next].whom == Whom::Bench
            });
            (actions[at].whom, actions[at].row) = (actions[first].whom, actions[first].row);
            if let Some(unfit) = unfit {
                actions[at].sequence.clear();
                let entries = node.get("sequence").map(|it| it.one_or_more()).unwrap_or_default();
                self.refuse(
                    entries.get(unfit).map_or(&node.path, |entry| &entry.path),
                    "A sequence cannot hold another sequence, or a swap.",
                );
            }
        }
    }
}
