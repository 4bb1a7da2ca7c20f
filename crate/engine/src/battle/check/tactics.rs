//! A unit's tactics and triggers.

use oddsmith_base::formula::Expr;
use oddsmith_battle::scenario::*;

use super::formulas::{Scope, hp_share};
use super::{Checker, Span};
use crate::battle::file::Node;
use crate::battle::file::keys::{self, Kind};

const MOST_CHOICES: usize = 32;

impl Checker {
    pub(super) fn tactic(&mut self, node: &Node) -> Option<Tactic> {
        if !self.table(node, keys::TACTIC) {
            return None;
        }
        let tactic = self.line(node, false);
        Some(Tactic { wastes: self.flag(node, "waste_on_fallen").unwrap_or(false), ..tactic })
    }

    pub(super) fn trigger(&mut self, node: &Node) -> Option<Trigger> {
        if !self.table(node, keys::TRIGGER) {
            return None;
        }
        self.required(node, "event", "\"hit\", or \"hp_below\", \"fall\" or \"round\"");
        let event = self.word(node, "event", &keys::EVENTS);
        let mut tactic = self.line(node, event != Some("round"));
        let times = self.fixed(node, "times", Span::whole(0.0, 1e12));
        let share = self.fixed(node, "share", Span::CHANCE);
        let [first, every] =
            ["round", "every"].map(|key| self.fixed(node, key, Span::ROUNDS).map(|n| n as u32));
        self.warn_if_unused(node, "share", event == Some("hp_below"), "event = \"hp_below\"");
        for key in ["round", "every"] {
            self.warn_if_unused(node, key, event == Some("round"), "event = \"round\"");
        }
        let (cause, times) = match event? {
            "hp_below" => {
                self.required(node, "share", "0.5");
                (Cause::HpBelow(share?), times.or(Some(1.0)))
            }
            "fall" => (Cause::Fall, times),
            "hit" => (Cause::Hit, times),
            _ => {
                let every = every.unwrap_or(u32::from(first.is_none()));
                (Cause::Round { first: first.unwrap_or(every), every }, times)
            }
        };
        if cause == Cause::Hit && node.get("on").is_none() {
            tactic.on = Aim::AttackerOrRandom;
        }
        Some(Trigger { cause, tactic, times })
    }

    /// Reads the keys that tactics and triggers have in common.
    fn line(&mut self, node: &Node, has_attacker: bool) -> Tactic {
        let mut uses = Vec::new();
        match self.required(node, "use", "\"attack\"") {
            Some(choice) if choice.is_table() => {
                if choice.children().is_empty() {
                    self.refuse(
                        &choice.path,
                        "Name an action and its weight, as { bite = 2, breath = 1 }.",
                    );
                }
                for entry in self.entries(&choice, MOST_CHOICES) {
                    let weight = self.formula(&entry, Scope::User, Span::UNSIGNED, false);
                    uses.extend(
                        self.find(Kind::Action, entry.key(), &entry).map(|action| (action, weight)),
                    );
                }
            }
            Some(action) => {
                uses.extend(self.id(Kind::Action, &action).map(|action| (action, None)))
            }
            None => {}
        }
        let mut elements = uses.iter().map(|choice| self.scenario.actions[choice.0].element);
        self.element = elements.next().filter(|first| elements.all(|other| other == *first));
        let tactic = Tactic {
            place: node.path.to_string(),
            uses,
            on: self.aim(node, has_attacker).unwrap_or_default(),
            when: self.unrolled(node, "when", Scope::Pair, Span::SIGNED),
            chance: self.unrolled(node, "chance", Scope::User, Span::CHANCE),
            wastes: false,
        };
        self.element = None;
        tactic
    }

    fn aim(&mut self, line: &Node, has_attacker: bool) -> Option<Aim> {
        let node = line.get("on")?;
        if node.is_table() && self.table(&node, keys::RANK) {
            if node.children().len() != 1 {
                self.refuse(
                    &node.path,
                    "Enter either lowest or highest, as { lowest = \"defense\" }.",
                );
            }
            let [lowest, highest] = ["lowest", "highest"]
                .map(|key| self.unrolled(&node, key, Scope::Target, Span::SIGNED));
            return lowest.map(Aim::Lowest).or(highest.map(Aim::Highest));
        }
        let hp = Expr::Read(Term::Stat(Who::Target, HP));
        Some(match self.word(line, "on", &keys::AIMS)? {
            "first" => Aim::First,
            "self" => Aim::Own,
            "lowest_hp" => Aim::Lowest(self.add_formula(hp, &node, false)),
            "highest_hp" => Aim::Highest(self.add_formula(hp, &node, false)),
            "lowest_hp_share" => Aim::Lowest(self.add_formula(hp_share(Who::Target), &node, false)),
            "most_effective" => {
                Aim::Highest(self.default_formula("effectiveness", &node, Scope::Target)?)
            }
            "best_matchup" => {
                Aim::Highest(self.add_formula(Expr::Read(Term::Matchup(Who::Target)), &node, false))
            }
            "fallen" => Aim::Fallen,
            "most_damage" => Aim::MostDamage,
            "attacker" => {
                if !has_attacker {
                    self.refuse(
                        &node.path,
                        "Only a trigger on hit, fall or hp_below has an attacker.",
                    );
                }
                Aim::Attacker
            }
            _ => Aim::Random,
        })
    }
}
