//! Checks the `luck` key of the rules and of an action.

use oddsmith_base::choice::Choice;
use oddsmith_base::formula::Expr;
use oddsmith_base::luck::Luck;

use super::{Checker, Span};
use crate::battle::file::Node;
use crate::battle::file::keys::{self, Key};

impl Checker {
    /// Returns the luck settings for each kind of roll, in the order of `keys::ROLLS`.
    pub(super) fn lucks(&mut self, rules: &Node) -> [Luck; 5] {
        let Some(node) = rules.get("luck") else { return Default::default() };
        self.luck = self.changed_luck(&node, keys::LUCKS);
        keys::ROLLS
            .map(|kind| node.get(kind).map_or(self.luck, |own| self.changed_luck(&own, keys::LUCK)))
    }

    pub(super) fn own_luck(&mut self, action: &Node) -> Option<Luck> {
        action.get("luck").map(|node| self.changed_luck(&node, keys::LUCK))
    }

    /// Reads a model's name or a table of settings. Settings that are left out come from the rules.
    fn changed_luck(&mut self, node: &Node, keys: &[Key]) -> Luck {
        let base = self.luck;
        if !node.is_table() {
            return base.with(self.choice(Some(node.clone())).unwrap_or(base.model));
        }
        self.table(node, keys);
        Luck {
            model: self.choice(node.get("model")).unwrap_or(base.model),
            cards: self
                .fixed(node, "cards", Span::whole(2.0, 1000.0))
                .map(|cards| cards as u32)
                .or(base.cards),
            event: self.choice(node.get("event")).unwrap_or(base.event),
            from_zero: self.flag(node, "from_zero").unwrap_or(base.from_zero),
            start: self.choice(node.get("start")).unwrap_or(base.start),
        }
    }

    fn choice<T: Choice>(&mut self, node: Option<Node>) -> Option<T> {
        let node = node?;
        T::read(self.text(&node)?).map_err(|why| self.refuse(&node.path, why)).ok()
    }

    /// Checks only chances that are plain numbers, since a formula's chance is not known until the battle.
    pub(super) fn refuse_what_luck_cannot_do(&mut self) {
        let (scenario, mut refused) = (&self.scenario, Vec::new());
        for action in &scenario.actions {
            let gifts = action.gives.iter().map(|gift| (2, gift.chance));
            for (kind, chance) in
                [(0, action.hit_chance), (1, action.crit_chance), (4, action.revive_chance)]
                    .into_iter()
                    .chain(gifts)
            {
                if let Some(formula) = chance.map(|chance| &scenario.formulas[chance])
                    && let Expr::Number(chance) = formula.expr
                    && chance > 0.0
                    && chance < 1.0
                    && let Some(why) =
                        action.luck.unwrap_or(scenario.rules.luck[kind]).refusal(chance)
                {
                    refused.push((formula.place.clone(), why));
                }
            }
        }
        refused.into_iter().for_each(|(place, why)| self.refuse(&place, why));
    }
}
