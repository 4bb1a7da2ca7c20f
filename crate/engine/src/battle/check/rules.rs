//! Checks the `[rules]` section.

use oddsmith_base::Side;
use oddsmith_battle::scenario::{Knockout, Order, Rounding, Rules};

use super::formulas::Scope;
use super::{Checker, Span};
use crate::battle::file::{Node, keys};

const ROUND_LIMIT: f64 = 1000.0;
const CRIT_MULTIPLIER: f64 = 2.0;

impl Checker {
    /// Returns the critical multiplier for actions that have none of their own.
    pub(super) fn rules(&mut self, root: &Node) -> f64 {
        self.scenario.rules.round_limit = ROUND_LIMIT as u32;
        let Some(rules) = self.inner(root, "rules", keys::RULES) else { return CRIT_MULTIPLIER };
        let tags = self.list(&rules, "tags", super::read::MOST_ENTRIES);
        self.declared_tags =
            tags.iter().filter_map(|tag| Some(self.text(tag)?.trim().into())).collect();
        let order = self.order(&rules);
        let by_sides = matches!(order, Order::AFirst | Order::BFirst | Order::EitherFirst);
        self.warn_if_unused(&rules, "alternate", by_sides, "order = \"sides\"");
        self.warn_if_unused(&rules, "ties", !by_sides, "an order by speed or initiative");
        let knockouts = [
            Knockout::Draw,
            Knockout::Side(Side::A),
            Knockout::Side(Side::B),
            Knockout::Attacker,
            Knockout::Defender,
        ];
        let word = self.word(&rules, "order", &keys::ORDERS);
        let rounding = self.rounding(&rules, "rounding").unwrap_or_default();
        self.scenario.rules = Rules {
            order,
            ties: self.pick(&rules, "ties", &keys::TIES, &[None, Some(Side::A), Some(Side::B)]),
            alternates: self.flag(&rules, "alternate").unwrap_or(false) && by_sides,
            knockout: self.pick(&rules, "double_knockout", &keys::KNOCKOUTS, &knockouts),
            fleeing_loses: self.pick(&rules, "fleeing", &keys::FLIGHTS, &[false, true]),
            has_friendly_fire: false,
            luck: self.lucks(&rules),
            is_planned: matches!(word, Some("planned" | "declared")),
            is_declared: word == Some("declared"),
            finishes_actions: self.flag(&rules, "finish_actions").unwrap_or(false),
            ended_stays_ended: self.flag(&rules, "ended_stays_ended").unwrap_or(false),
            varies_by_two_dice: self.pick(
                &rules,
                "variance_roll",
                &keys::VARIANCE_ROLLS,
                &[false, true],
            ),
            swaps_are_free: self.flag(&rules, "swap_costs_turn") == Some(false),
            replace: self.unrolled(&rules, "replace", Scope::User, Span::SIGNED),
            rest: rules.get("rest").and_then(|rest| self.id(keys::Kind::Action, &rest)),
            reroll: self.flag(&rules, "reroll").unwrap_or(matches!(order, Order::Speed(_))),
            round_limit: self.fixed(&rules, "round_limit", Span::ROUNDS).unwrap_or(ROUND_LIMIT)
                as u32,
            min_damage: self.fixed(&rules, "min_damage", Span::UNSIGNED).unwrap_or(0.0),
            rounding,
            heal_rounding: self.rounding(&rules, "heal_rounding").unwrap_or(rounding),
        };
        if self.scenario.rules.is_declared && self.scenario.rules.swaps_are_free {
            let why = "In declared rounds a unit that is swapped in has declared nothing, so it cannot act. Use order = \"planned\".";
            self.refuse(&rules.path.key("swap_costs_turn"), why);
        }
        self.fixed(&rules, "crit_multiplier", Span::UNSIGNED).unwrap_or(CRIT_MULTIPLIER)
    }

    pub(super) fn rounding(&mut self, table: &Node, key: &str) -> Option<Rounding> {
        use Rounding::*;
        self.one_of(&table.get(key)?, &keys::ROUNDINGS, &[None, Down, Up, Nearest, HalfDown])
    }

    /// The settings of the other orders are checked too, since a variant may switch to them.
    fn order(&mut self, rules: &Node) -> Order {
        let speed = self.rolled(rules, "speed", Scope::User, Span::SIGNED);
        let initiative = self.rolled(rules, "initiative", Scope::User, Span::SIGNED);
        let sides = match self.word(rules, "first", &keys::FIRSTS) {
            Some("b") => Order::BFirst,
            Some("random") => Order::EitherFirst,
            _ => Order::AFirst,
        };
        let node = rules.get("order");
        self.warn_if_unused(rules, "speed", node.is_some(), "order = \"speed\" or \"gauge\"");
        self.warn_if_unused(rules, "initiative", node.is_some(), "order = \"initiative\"");
        let word = self.word(rules, "order", &keys::ORDERS);
        let mut default = |key, text| match rules.get(key) {
            Some(_) => None,
            None => self
                .default_formula(text, node.as_ref()?, Scope::User)
                .inspect(|&it| self.scenario.formulas[it].may_roll = true),
        };
        match word {
            Some("speed" | "planned" | "declared") => {
                speed.or_else(|| default("speed", "speed")).map(Order::Speed)
            }
            Some("gauge") => speed.or_else(|| default("speed", "speed")).map(Order::Gauge),
            Some("initiative") => {
                initiative.or_else(|| default("initiative", "1d20")).map(Order::Initiative)
            }
            _ => None,
        }
        .unwrap_or(sides)
    }
}
