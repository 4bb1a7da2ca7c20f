//! Checks `[equipment]`, and the other things that adjust a unit's stats before the battle.

use oddsmith_base::formula::{Expr, Op};
use oddsmith_base::problem::quote;
use oddsmith_battle::scenario::{LARGEST_STAT, StatLimits};

use super::settle::Pending;
use super::units::Sheet;
use super::{Checker, Span};
use crate::battle::file::keys::{self, Kind};
use crate::battle::file::{Node, same};

/// What is added to stats, and what they are then multiplied by.
#[derive(Clone, Debug, Default)]
pub(super) struct Adjustments {
    pub changes: Vec<(usize, f64)>,
    pub factors: Vec<(usize, f64)>,
    /// What the equipment leaves out that could matter, each after its piece's name.
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Equipment {
    adjustments: Adjustments,
    /// The ids of the units that it is for. `None` for all.
    wearers: Option<Vec<String>>,
}

impl Adjustments {
    pub fn include(&mut self, more: &Adjustments) {
        self.changes.extend(&more.changes);
        self.factors.extend(&more.factors);
        self.left_out.extend(more.left_out.iter().cloned());
    }
}

impl Sheet {
    pub fn adjusted_stats(&self) -> impl Iterator<Item = usize> {
        let Adjustments { changes, factors, .. } = &self.adjustments;
        changes.iter().chain(factors).map(|it| it.0).chain(self.limits.iter().map(|it| it.0))
    }

    /// Puts the adjustments into a stat's formula, and gives the stat its limits.
    pub fn adjust(&self, entry: &mut Pending) {
        let Adjustments { changes, factors, .. } = &self.adjustments;
        for (op, list) in [(Op::Add, changes), (Op::Multiply, factors)] {
            for &(_, amount) in list.iter().filter(|it| it.0 == entry.at) {
                let before = std::mem::replace(&mut entry.expr, Expr::Number(0.0));
                entry.expr = Expr::Step(op, vec![before, Expr::Number(amount)]);
            }
        }
        entry.limits = self.limits.iter().find(|it| it.0 == entry.at).map(|it| it.1);
    }
}

impl Checker {
    pub(super) fn piece_of_equipment(&mut self, node: &Node) -> Equipment {
        self.table(node, keys::EQUIPMENT);
        let (name, left_out) = (self.title(node).name, self.left_out(node).major);
        node.get("slot").inspect(|slot| _ = self.text(slot));
        let wearers = self.ids(Kind::Unit, node, "for");
        let id = |at: usize| self.ids[Kind::Unit as usize][at].clone();
        Equipment {
            wearers: node.get("for").map(|_| wearers.into_iter().map(id).collect()),
            adjustments: Adjustments {
                changes: self.stat_changes(node, "change", Span::SIGNED),
                factors: self.stat_changes(node, "multiply", Span::UNSIGNED),
                left_out: left_out.iter().map(|what| format!("{name}’s {what}")).collect(),
            },
        }
    }

    /// Reads a unit's `equipment` and `multiply`.
    pub(super) fn adjustments(&mut self, unit: &Node, options: &Node) -> Adjustments {
        const MOST_WORN: usize = 32;
        let factors = self.stat_changes(options, "multiply", Span::UNSIGNED);
        let (mut all, equipment) =
            (Adjustments { factors, ..Default::default() }, self.equipment.clone());
        for entry in self.list(options, "equipment", MOST_WORN) {
            let Some(piece) = self.id(Kind::Equipment, &entry).and_then(|at| equipment.get(at))
            else {
                continue;
            };
            all.include(&piece.adjustments);
            if piece.wearers.as_ref().is_some_and(|ids| !ids.iter().any(|id| same(id, unit.key())))
            {
                let id = quote(entry.text().unwrap_or_default());
                self.warn(
                    &entry.path,
                    format!("The “for” of {id} does not list this unit. It wears it all the same."),
                );
            }
        }
        all
    }

    pub(super) fn limits(&mut self, options: &Node) -> Vec<(usize, StatLimits)> {
        let entries = self.named(options, "limits");
        let limits = |entry: &Node| {
            self.table(entry, keys::LIMITS).then_some(())?;
            let low = self.fixed(entry, "min", Span::SIGNED).unwrap_or(-LARGEST_STAT);
            let high = self.fixed(entry, "max", Span::SIGNED).unwrap_or(LARGEST_STAT);
            if low > high {
                self.refuse(&entry.path.key("min"), "This is above max.");
            }
            let rounding = self.rounding(entry, "rounding").unwrap_or_default();
            Some((self.stat_named(entry)?, StatLimits { low, high, rounding }))
        };
        entries.iter().filter_map(limits).collect()
    }
}
