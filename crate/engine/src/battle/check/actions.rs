//! Checks the `[actions]` section.

use oddsmith_base::formula::Expr;
use oddsmith_battle::scenario::*;

use super::formulas::Scope;
use super::formulas::Scope::{Pair, Target, User};

use super::{Checker, Span};
use crate::battle::file::Node;
use crate::battle::file::keys::{self, Kind};

const COUNT: Span = Span::whole(0.0, 1e12);
const MOST_TAGS: usize = 16;
const HITS: Span = Span::whole(0.0, MOST_HITS);

impl Checker {
    /// `at` is the action's index, and `rules` the file's section of that name.
    pub(super) fn action(
        &mut self,
        at: usize,
        node: &Node,
        rules: Option<&Node>,
        crit_multiplier: f64,
    ) -> Action {
        self.table(node, keys::ACTION);
        for tag in self.list(node, "tags", MOST_TAGS) {
            let tag = self.text(&tag).map(|tag| (tag.trim().to_owned(), at));
            self.tags.extend(tag);
        }
        let first_formula = self.scenario.formulas.len();
        let (whom, spread) = self.targets(node);
        let element = node.get("type").and_then(|element| self.id(Kind::Type, &element));
        self.element = Some(element);
        let attack_roll = self.inner(node, "attack_roll", keys::ATTACK_ROLL);
        let save = self.inner(node, "save", keys::SAVE);
        let saved = save.as_ref().and_then(|save| self.word(save, "damage", &keys::SAVED));
        let crit_on = attack_roll
            .as_ref()
            .and_then(|roll| self.fixed(roll, "crit_on", Span::whole(2.0, 20.0)));
        let own_multiplier = self.unrolled(node, "crit_multiplier", Pair, Span::UNSIGNED);
        let mut action = Action {
            title: self.title(node),
            whom,
            spread,
            element,
            row: match self.word(node, "row", &keys::ROWS) {
                Some("front") => Some(Row::Front),
                Some("back") => Some(Row::Back),
                _ => None,
            },
            when: self.unrolled(node, "when", Pair, Span::SIGNED),
            costs: self.resources(node, "cost", User, Span::UNSIGNED, false),
            uses: self.unrolled(node, "uses", Scope::Sheet, COUNT),
            slot: self.slot(node),
            item: node.get("item").and_then(|item| self.id(Kind::Item, &item)),
            cooldown: self
                .rolled(node, "cooldown", User, Span::whole(0.0, 1e6))
                .filter(|&it| self.scenario.formulas[it].expr.number() != Some(0.0)),
            recharge: self.rolled(node, "recharge", User, Span::CHANCE),
            takes: self.pick(
                node,
                "takes",
                &keys::TURN_PARTS,
                &[
                    TurnPart::Action,
                    TurnPart::Bonus,
                    TurnPart::Reaction,
                    TurnPart::Legendary,
                    TurnPart::Free,
                ],
            ),
            takes_count: self
                .fixed(node, "takes_count", Span::whole(1.0, MOST_ACTIONS_A_TURN))
                .unwrap_or(1.0),
            sequence: self.sequence(node),
            priority: self.fixed(node, "priority", Span::SIGNED).unwrap_or(0.0),
            speed: self.rolled(node, "speed", User, Span::SIGNED),
            hits: self.rolled(node, "hits", Pair, HITS),
            hit_chance: self.unrolled(node, "hit_chance", Pair, Span::CHANCE),
            attack_roll: attack_roll.and_then(|roll| self.attack_roll(&roll)),
            crit_on: crit_on.unwrap_or(20.0),
            save: save.and_then(|save| self.save(&save)),
            after_save: if saved == Some("none") { 0.0 } else { 0.5 },
            crit_chance: self.unrolled(node, "crit_chance", Pair, Span::CHANCE),
            crit_multiplier: own_multiplier
                .or_else(|| Some(self.add_formula(Expr::Number(crit_multiplier), node, false))),
            variance: self.fixed(node, "variance", Span::CHANCE).unwrap_or(0.0),
            luck: self.own_luck(node),
            damage: self.damage_parts(node, element),
            damage_steps: self.damage_steps(node, rules),
            shares_rolls: self.flag(node, "shared_roll").unwrap_or(false),
            heal: self.hp(node, "heal", Pair, Span::SIGNED),
            lifesteal: self.unrolled(node, "lifesteal", Pair, Span::from(0.0, 10.0)),
            effects: self.effects(node),
            revive: self.revive(node),
            revive_chance: self.unrolled(node, "revive_chance", Pair, Span::CHANCE),
            raises_dead: self.flag(node, "raises_dead").unwrap_or(false),

            gives: (self.list(node, "add_status", MOST_STATUSES).iter())
                .filter_map(|gift| self.gift(gift))
                .collect(),
            gains: self.resources(node, "gain", User, Span::SIGNED, true),
            summons: self.summons(node),
            left_out: self.left_out(node),
            formulas: 0..0,
        };
        action.formulas = first_formula..self.scenario.formulas.len();
        self.element = None;

        self.check_shared_roll(&action);
        self.check_key_combinations(node, &action);
        action
    }

    /// Reports keys that are valid alone but make no sense together.
    fn check_key_combinations(&mut self, node: &Node, action: &Action) {
        let has = |key| node.get(key).is_some();
        self.warn_if_unused(node, "lifesteal", has("damage"), "damage");
        self.warn_if_unused(node, "revive_chance", has("revive"), "revive");
        self.warn_if_unused(node, "raises_dead", has("revive"), "revive");
        self.warn_if_unused(node, "shared_roll", has("damage") || has("heal"), "damage or heal");
        self.warn_if_unused(
            node,
            "takes_count",
            action.takes != TurnPart::Free,
            "a part of the turn",
        );
        self.warn_if_unused(node, "crit_multiplier", has("crit_chance"), "crit_chance");
        self.warn_if_unused(node, "speed", self.scenario.rules.is_declared, "order = \"declared\"");
        for key in ["drain", "gain"] {
            if let Some(hp) = node.get(key).and_then(|table| table.get("hp")) {
                self.refuse(&hp.path, "For HP, use damage, heal or lifesteal.");
            }
        }
        if action.whom == Whom::Foes && !has("target") && action.flees() {
            self.warn(
                &node.path,
                "This makes a foe flee. Add target = \"self\", or \"foe\" if that is meant.",
            );
        } else if action.whom == Whom::Foes
            && !has("target")
            && !has("damage")
            && (has("heal") || has("revive"))
        {
            self.warn(
                &node.path,
                "This helps a foe. Add target = \"ally\", or \"foe\" if that is meant.",
            );
        }
    }

    fn targets(&mut self, node: &Node) -> (Whom, Spread) {
        let word = self.word(node, "target", &keys::TARGETS).unwrap_or("foe");
        let count = self.rolled(node, "count", User, HITS);
        let repeats = self.flag(node, "repeats").unwrap_or(false);
        let spread = match word {
            "all_foes" | "all_allies" | "everyone" => Spread::All,
            "random_foes" | "random_allies" => {
                self.required(node, "count", "3");
                count.map_or(Spread::One, |count| Spread::Random { count, repeats })
            }
            _ => Spread::One,
        };
        for key in ["count", "repeats"] {
            self.warn_if_unused(
                node,
                key,
                word.starts_with("random"),
                "target = \"random_foes\" or \"random_allies\"",
            );
        }
        let whom = match word {
            "ally" | "all_allies" | "random_allies" => Whom::Allies,
            "other_ally" => Whom::OtherAllies,
            "self" => Whom::Own,
            "everyone" => Whom::Everyone,
            "bench" => Whom::Bench,
            _ => Whom::Foes,
        };
        (whom, spread)
    }

    /// Looks up the stat that an entry's key names, and marks it as a resource.
    pub(super) fn resource(&mut self, entry: &Node) -> Option<usize> {
        let stat = self.find(Kind::Stat, entry.key(), entry)?;
        self.scenario.stats[stat].is_resource = true;
        Some(stat)
    }

    pub(super) fn resources(
        &mut self,
        table: &Node,
        key: &str,
        scope: Scope,
        span: Span,
        may_roll: bool,
    ) -> Vec<(usize, FormulaId)> {
        let entries = self.named(table, key);
        let who = if scope == User { Who::User } else { Who::Target };
        let amount = |entry: &Node| {
            let (stat, amount) =
                self.resource(entry).zip(self.formula(entry, scope, span, may_roll))?;
            Some((stat, self.of_full(amount, entry, who, stat)))
        };
        entries.iter().filter_map(amount).collect()
    }

    fn slot(&mut self, node: &Node) -> Option<u32> {
        let lowest = self.fixed(node, "slot", Span::whole(1.0, 100.0))? as u32;
        for (_, stat) in self.scenario.slots() {
            self.used[Kind::Stat as usize][stat] = true;
        }
        Some(lowest)
    }

    fn revive(&mut self, action: &Node) -> Option<FormulaId> {
        let node = action.get("revive")?;
        match node.flag() {
            Some(true) => self.default_formula("target.max_hp", &node, Pair),
            Some(false) => None,
            None => self.hp(action, "revive", Pair, Span::UNSIGNED),
        }
    }

    fn d20(
        &mut self,
        roll: &Node,
        bonus: Option<FormulaId>,
        goal: Option<FormulaId>,
    ) -> Option<D20<FormulaId>> {
        Some(D20 {
            advantage: self.unrolled(roll, "advantage", Pair, Span::SIGNED),
            disadvantage: self.unrolled(roll, "disadvantage", Pair, Span::SIGNED),
            bonus: bonus.unwrap_or_else(|| self.add_formula(Expr::Number(0.0), roll, false)),
            goal: goal?,
        })
    }

    fn attack_roll(&mut self, roll: &Node) -> Option<D20<FormulaId>> {
        let bonus = self.rolled(roll, "bonus", Pair, Span::SIGNED);
        let goal = match roll.get("against") {
            Some(against) => self.formula(&against, Target, Span::SIGNED, true),
            None => self.default_formula("ac", roll, Target),
        };
        self.d20(roll, bonus, goal)
    }

    pub(super) fn save(&mut self, save: &Node) -> Option<D20<FormulaId>> {
        let bonus = self.rolled(save, "with", Target, Span::SIGNED);
        let goal = self
            .required(save, "dc", "13")
            .and_then(|dc| self.formula(&dc, Pair, Span::SIGNED, true));
        self.d20(save, bonus, goal)
    }

    fn summons(&mut self, action: &Node) -> Vec<(usize, f64)> {
        if !action.get("summon").is_some_and(|node| node.is_table()) {
            return self
                .ids(Kind::Unit, action, "summon")
                .into_iter()
                .map(|unit| (unit, 1.0))
                .collect();
        }
        let span = Span::whole(0.0, MOST_A_SIDE as f64);
        let entries = self.named(action, "summon");
        let summon = |entry: &Node| {
            self.find(Kind::Unit, entry.key(), entry).zip(self.constant(entry, span))
        };
        entries.iter().filter_map(summon).collect()
    }
}
