//! Checks the `[statuses]` section.

use oddsmith_base::formula::Expr;
use oddsmith_base::number::paper;
use oddsmith_battle::scenario::*;

use super::formulas::Scope;
use super::names::Moreover;
use super::{Checker, Span};
use crate::battle::file::keys::{self, Kind};
use crate::battle::file::{Node, same};

pub(super) const STACKS: Span = Span::whole(1.0, 1000.0);
const MOST_ENDS: usize = 16;

impl Checker {
    pub(super) fn status(&mut self, node: &Node) -> Status {
        self.table(node, keys::STATUS);
        if same(node.key(), "all") {
            self.refuse(
                &node.path,
                "“all” means every status in a cure. Give this one another id.",
            );
        }
        self.warn_if_unused(node, "type", node.get("damage").is_some(), "damage");
        let ticks = ["duration", "damage", "heal"].iter().any(|key| node.get(key).is_some());
        self.warn_if_unused(
            node,
            "ticks_at",
            ticks,
            "a duration, damage or heal. To end it at a moment, use ends",
        );
        let lingers = self.flag(node, "lingers").unwrap_or(false);
        let durations = if lingers { Span::whole(0.0, Span::ROUNDS.most()) } else { Span::ROUNDS };
        let mut status = Status {
            title: self.title(node),
            duration: self.rolled(node, "duration", Scope::Target, durations),
            lingers,
            restarts: self.flag(node, "restarts").unwrap_or(false),
            opposite: node.get("opposite").and_then(|other| self.id(Kind::Status, &other)),
            unless: self.unrolled(node, "unless", Scope::User, Span::SIGNED),
            ticks_at: self.pick(node, "ticks_at", &keys::MOMENTS, &Moment::ALL),
            ends: self
                .list(node, "ends", MOST_ENDS)
                .iter()
                .filter_map(|end| self.status_end(end))
                .collect(),
            ends_with: node.get("ends_with").and_then(|other| self.id(Kind::Status, &other)),
            ends_on_hit: self.flag(node, "ends_on_hit").unwrap_or(false),
            lasts: self.flag(node, "lasts").unwrap_or(false),
            max_stacks: self.fixed(node, "max_stacks", STACKS).unwrap_or(1.0),
            adds_up: self.pick(node, "stacking", &keys::STACKINGS, &[false, true]),
            changes: self.stat_changes(node, "change", Span::SIGNED),
            factors: self.stat_changes(node, "multiply", Span::UNSIGNED),
            damage: self.hp(node, "damage", Scope::Target, Span::UNSIGNED),
            element: node.get("type").and_then(|element| self.id(Kind::Type, &element)),
            heal: self.hp(node, "heal", Scope::Target, Span::UNSIGNED),
            lose_turn: self.fixed(node, "lose_turn", Span::CHANCE).unwrap_or(0.0),
            traits: self.traits(node, Scope::Target),
            triggers: self.triggers(node),
            left_out: self.left_out(node),
        };
        status.traits.modifiers.extend(self.guard(node));
        status
    }

    /// `guard` is short for a modifier.
    fn guard(&mut self, status: &Node) -> Option<Modifier> {
        let share = self.fixed(status, "guard", Span::CHANCE).filter(|&share| share > 0.0)?;
        let passes = self.add_formula(Expr::Number(paper::subtract(1.0, share)), status, false);
        Some(Modifier {
            place: status.path.key("guard").to_string(),
            is_guard: true,
            to: vec![Quantity::DamageTaken],
            crit_on: None,
            filter: Filter { needs_an_action: true, ..Filter::default() },
            when: None,
            change: Change { add: None, multiply: Some(passes), set: None },
            advantage: None,
            disadvantage: None,
        })
    }

    fn status_end(&mut self, node: &Node) -> Option<StatusEnd<FormulaId>> {
        let word = match node.is_table() && self.table(node, keys::ENDING) {
            true => self.required(node, "at", "\"turn_end\""),
            false => Some(node.clone()),
        };
        let at = self.one_of(&word?, &keys::END_MOMENTS, &Moment::ALL)?;
        Some(self.reading(
            if at == Moment::Damage { Moreover::Cause } else { Moreover::Nothing },
            |checker| {
                StatusEnd {
                    at,
                    when: checker.unrolled(node, "when", Scope::Target, Span::SIGNED),
                    chance: checker.unrolled(node, "chance", Scope::Target, Span::CHANCE),
                    save: checker
                        .inner(node, "save", keys::ENDING_SAVE)
                        .and_then(|save| checker.save(&save)),
                }
            },
        ))
    }

    /// The stat that an entry's key names. Unlike `find`, this does not mark it as read.
    pub(super) fn stat_named(&mut self, entry: &Node) -> Option<usize> {
        self.position(Kind::Stat, entry.key()).or_else(|| self.find(Kind::Stat, entry.key(), entry))
    }

    pub(super) fn stat_changes(
        &mut self,
        status: &Node,
        key: &str,
        span: Span,
    ) -> Vec<(usize, f64)> {
        let mut changes = Vec::new();
        for entry in self.named(status, key) {
            let stat = self.stat_named(&entry);
            if key == "change" && entry.is_percentage() {
                self.refuse(&entry.path, "This is added as it stands. For a share more or less, use multiply, as 1.5 or 0.5.");
            }
            changes.extend(stat.zip(self.constant(&entry, span)));
        }
        changes
    }
}
