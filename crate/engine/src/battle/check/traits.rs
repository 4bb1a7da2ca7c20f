//! Checks the keys that a status and a unit's `options` have in common.

use oddsmith_base::problem::unknown;
use oddsmith_battle::scenario::*;

use super::formulas::Scope;
use super::names::Moreover;
use super::read::MOST_ENTRIES;
use super::{Checker, Span};
use crate::battle::file::keys::{self, Kind};
use crate::battle::file::{Node, same};

const MOST_MODIFIERS: usize = 32;

impl Checker {
    /// `pool_scope` is that of the pool's amount.
    pub(super) fn traits(&mut self, node: &Node, pool_scope: Scope) -> Traits {
        Traits {
            modifiers: self
                .list(node, "modifiers", MOST_MODIFIERS)
                .iter()
                .filter_map(|it| self.modifier(it))
                .collect(),
            pool: self.pool(node, pool_scope),
            bars: self.actions_or_tags(node, "bars"),
            forced: self.forced(node, pool_scope == Scope::Target),
        }
    }

    fn modifier(&mut self, node: &Node) -> Option<Modifier> {
        self.table(node, keys::MODIFIER).then_some(())?;
        self.required(node, "to", "\"damage_taken\"");
        let words = self.list(node, "to", MOST_ENTRIES);
        let to: Vec<Quantity> = words
            .iter()
            .filter_map(|word| self.one_of(word, &keys::QUANTITIES, &Quantity::ALL))
            .collect();
        let has_amounts = to.iter().all(|it| !it.is_a_d20() && !it.is_a_weight());
        let modifier =
            self.reading(if has_amounts { Moreover::Hit } else { Moreover::Nothing }, |checker| {
                Modifier {
                    place: node.path.to_string(),
                    is_guard: false,
                    filter: checker.filter(node),
                    when: checker.unrolled(node, "when", Scope::Pair, Span::SIGNED),
                    change: checker.change(node, !to.iter().any(|it| it.is_a_weight())),
                    advantage: checker.unrolled(node, "advantage", Scope::Pair, Span::SIGNED),
                    disadvantage: checker.unrolled(node, "disadvantage", Scope::Pair, Span::SIGNED),
                    crit_on: checker.unrolled(node, "crit_on", Scope::Pair, Span::whole(2.0, 20.0)),
                    to,
                }
            });
        let (any_d20, only_d20s) = (
            modifier.to.iter().any(|it| it.is_a_d20()),
            modifier.to.iter().all(|it| it.is_a_d20()),
        );
        let is_an_attack =
            |it: &Quantity| matches!(it, Quantity::AttackRoll | Quantity::AttackAgainst);
        for (keys, is_wrong, why) in [
            (
                &["crit_on"][..],
                !modifier.to.iter().all(is_an_attack),
                "Only attack_roll and attack_against have this.",
            ),
            (&["multiply", "set"], any_d20, "A d20 takes only add, advantage and disadvantage."),
            (
                &["advantage", "disadvantage"],
                !only_d20s,
                "Only a d20 has this: attack_roll, attack_against or save.",
            ),
        ] {
            keys.iter()
                .filter_map(|key| node.get(key))
                .filter(|_| is_wrong)
                .for_each(|key| self.refuse(&key.path, why));
        }
        if ["add", "multiply", "set", "advantage", "disadvantage", "crit_on"]
            .iter()
            .all(|key| node.get(key).is_none())
        {
            let fix =
                if any_d20 { "add, advantage or disadvantage" } else { "add, multiply or set" };
            self.warn(&node.path, format!("This changes nothing. Give it {fix}."));
        }
        Some(modifier)
    }

    pub(super) fn change(&mut self, node: &Node, may_roll: bool) -> Change<FormulaId> {
        let mut amount = |key| {
            let entry = node.get(key)?;
            if entry.is_percentage() {
                self.refuse(
                    &entry.path,
                    "This is an amount. For a share more or less, use multiply, as 1.5 or 0.5.",
                );
            }
            self.formula(&entry, Scope::Pair, Span::SIGNED, may_roll)
        };
        let (add, set) = (amount("add"), amount("set"));
        Change { add, set, multiply: self.unrolled(node, "multiply", Scope::Pair, Span::UNSIGNED) }
    }

    pub(super) fn filter(&mut self, node: &Node) -> Filter {
        for entry in ["type", "action"].iter().filter_map(|key| node.get(key)) {
            if entry.one_or_more().is_empty() {
                self.refuse(
                    &entry.path,
                    "Nothing fits an empty list. Name at least one, or leave this key out.",
                );
            }
        }
        let actions = node.get("action").map(|_| self.actions_or_tags(node, "action"));
        Filter { types: self.type_bits(node), needs_an_action: actions.is_some(), actions }
    }

    fn type_bits(&mut self, node: &Node) -> u64 {
        self.ids(Kind::Type, node, "type")
            .into_iter()
            .fold(0, |types, element| types | 1 << element)
    }

    /// The actions that a list names by id or by tag, in the order of the file.
    pub(super) fn actions_or_tags(&mut self, node: &Node, key: &str) -> Vec<usize> {
        let mut actions = std::collections::BTreeSet::new();
        for entry in self.list(node, key, MOST_ENTRIES) {
            let Some(word) = self.text(&entry) else { continue };
            let tagged = self.tags.iter().filter(|tag| same(&tag.0, word.trim())).map(|tag| tag.1);
            let named: Vec<usize> = tagged.chain(self.position(Kind::Action, word)).collect();
            let is_declared = || self.declared_tags.iter().any(|tag| same(tag, word.trim()));
            if named.is_empty() && !self.is_elsewhere() && !is_declared() {
                let tags = self.tags.iter().map(|tag| &tag.0).chain(&self.declared_tags);
                let tags = tags.map(String::as_str);
                let known: std::collections::BTreeSet<&str> =
                    tags.chain(self.known(Kind::Action)).collect();
                self.refuse(&entry.path, unknown("action or tag", word, &Vec::from_iter(known)));
            }
            actions.extend(named);
        }
        actions.into_iter().collect()
    }

    fn pool(&mut self, bearer: &Node, scope: Scope) -> Option<Pool> {
        let node = bearer.get("absorb")?;
        let amount = |checker: &mut Checker, entry: &Node| {
            let amount = checker.formula(entry, scope, Span::UNSIGNED, true)?;
            Some(PoolStore::Amount(checker.of_full(
                amount,
                entry,
                if scope == Scope::User { Who::User } else { Who::Target },
                HP,
            )))
        };
        if !node.is_table() {
            return Some(Pool { store: amount(self, &node)?, types: 0 });
        }
        self.table(&node, keys::POOL);
        let store = match (node.get("amount"), node.get("resource")) {
            (Some(entry), None) => amount(self, &entry),
            (None, Some(entry)) => {
                let stat = self.id(Kind::Stat, &entry)?;
                if stat == HP {
                    self.refuse(
                        &entry.path,
                        "A pool takes damage before HP does. Name another resource.",
                    );
                }
                self.scenario.stats[stat].is_resource = true;
                Some(PoolStore::Resource(stat))
            }
            _ => {
                self.refuse(&node.path, "Enter either amount or resource, as { amount = 10 }.");
                None
            }
        };
        Some(Pool { types: self.type_bits(&node), store: store? })
    }

    fn forced(&mut self, bearer: &Node, has_giver: bool) -> Option<Forced> {
        use ForcedTarget::*;
        let node = self.inner(bearer, "forced", keys::FORCED)?;
        let targets = [None, Some(Giver), Some(Foe), Some(Ally), Some(EitherSide), Some(Own)];
        let forced = Forced {
            target: self.pick(&node, "target", &keys::FORCED_TARGETS, &targets),
            action: node.get("use").and_then(|action| self.id(Kind::Action, &action)),
            chance: self.unrolled(&node, "chance", Scope::User, Span::CHANCE),
        };
        if forced.target == Some(Giver) && !has_giver {
            self.refuse(&node.path.key("target"), "Only a status has a giver.");
        } else if forced.target.is_none() && node.get("use").is_none() {
            self.warn(&node.path, "This forces nothing. Give it a target, or an action to use.");
        }
        self.scenario.rules.has_friendly_fire |=
            matches!(forced.target, Some(Ally | EitherSide | Own));
        Some(forced)
    }

    pub(super) fn dying(&mut self, owner: &Node) -> Option<Dying> {
        let node = self.inner(owner, "dying", keys::DYING)?;
        let has_roll = node.get("roll").is_some();
        let roll = self.rolled(&node, "roll", Scope::User, Span::SIGNED);
        let goal = if has_roll { self.required(&node, "dc", "10") } else { None };
        for key in ["dc", "stable_after", "fails_twice_on", "gets_up_on"] {
            self.warn_if_unused(&node, key, has_roll, "a roll");
        }
        let mut count =
            |key, least| self.fixed(&node, key, Span::whole(least, 1e6)).unwrap_or(f64::INFINITY);
        Some(Dying {
            dies_after: count("dies_after", 0.0),
            stable_after: count("stable_after", 1.0),
            roll: roll
                .zip(goal.and_then(|goal| self.formula(&goal, Scope::User, Span::SIGNED, false))),
            fails_twice_on: self.fixed(&node, "fails_twice_on", Span::SIGNED),
            gets_up_on: self.fixed(&node, "gets_up_on", Span::SIGNED),
            dies_by_overkill: self
                .fixed(&node, "dies_by_overkill", Span::from(0.01, 1e6))
                .unwrap_or(f64::INFINITY),
            after_battle: node.get("after_battle").and_then(|hp| self.own_hp(&hp)),
        })
    }
}
