//! Checks lines of tactics.

use oddsmith_base::formula::Expr;
use oddsmith_battle::scenario::*;

use super::formulas::{Scope, hp_share};
use super::names::Moreover;
use super::{Checker, Span};
use crate::battle::file::Node;
use crate::battle::file::keys::{self, Kind};

const MOST_CHOICES: usize = 500;

impl Checker {
    pub(super) fn tactic(&mut self, node: &Node) -> Option<Tactic> {
        if !self.table(node, keys::TACTIC) {
            return None;
        }
        let mut tactic = self.line(node, None, true);
        self.rate(node, &mut tactic);
        self.element = self.element_of(&tactic.uses);
        let score = self.reading(Moreover::Estimates, |checker| {
            checker.rolled(node, "score", Scope::Pair, Span::SIGNED)
        });
        self.element = None;
        self.warn_if_unused(
            node,
            "on",
            score.is_none()
                || matches!(tactic.on, Aim::Own | Aim::Fallen)
                || tactic.uses.iter().any(|it| !self.scenario.actions[it.0].sequence.is_empty()),
            "leaving out the score, which picks the target",
        );
        for key in ["noise", "random_targets"] {
            self.warn_if_unused(node, key, score.is_some(), "a score");
        }
        let is_between_fights = self.flag(node, "between_fights").unwrap_or(false);
        if is_between_fights {
            self.check_use_between_fights(node, &tactic);
        }
        Some(Tactic {
            score,
            noise: self.fixed(node, "noise", Span::UNSIGNED).unwrap_or(0.0),
            scores_best_target: self.pick(
                node,
                "random_targets",
                &keys::RANDOM_SCORES,
                &[false, true],
            ),
            is_between_fights,
            wastes: self.flag(node, "waste_on_fallen").unwrap_or(false),
            ..tactic
        })
    }

    fn rate(&mut self, line: &Node, tactic: &mut Tactic) {
        let Some(rating) = self.unrolled(line, "rating", Scope::User, Span::SIGNED) else { return };
        let several = line.get("use").filter(Node::is_table);
        for other in several.into_iter().chain(
            ["score", "chance", "between_fights"].into_iter().filter_map(|key| line.get(key)),
        ) {
            self.refuse(&other.path, "A rated line has one action, and its rating alone says how likely that is in a fight. Remove this or the rating.");
        }
        tactic.uses.iter_mut().for_each(|choice| choice.1 = Some(rating));
        tactic.is_rated = true;
    }

    /// The type of a line's actions, if they all have the same.
    fn element_of(&self, uses: &[(usize, Option<FormulaId>)]) -> Option<Option<usize>> {
        let mut elements = uses.iter().map(|choice| self.scenario.actions[choice.0].element);
        elements.next().filter(|first| elements.all(|other| other == *first))
    }

    /// Reads the keys that tactics and triggers have in common. `has_attacker` is `None` for a tactic.
    pub(super) fn line(
        &mut self,
        node: &Node,
        has_attacker: Option<bool>,
        needs_use: bool,
    ) -> Tactic {
        let mut uses = Vec::new();
        match if needs_use { self.required(node, "use", "\"attack\"") } else { node.get("use") } {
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
        self.element = self.element_of(&uses);
        let tactic = Tactic {
            place: node.path.to_string(),
            uses,
            on: self.aim(node, has_attacker).unwrap_or_default(),
            has_aim: node.get("on").is_some(),
            when: self.unrolled(node, "when", Scope::Pair, Span::SIGNED),
            chance: self.unrolled(node, "chance", Scope::User, Span::CHANCE),
            ..Tactic::default()
        };
        self.element = None;
        tactic
    }

    fn aim(&mut self, line: &Node, has_attacker: Option<bool>) -> Option<Aim> {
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
        let word = self.word(line, "on", &keys::AIMS)?;
        self.aim_by_word(word, node, has_attacker)
    }

    pub(super) fn aim_of_side(&mut self, side: &Node) -> Option<Aim> {
        let word = self.word(side, "on", &keys::SIDE_AIMS)?;
        self.aim_by_word(word, side.get("on")?, None)
    }

    fn aim_by_word(&mut self, word: &str, node: Node, has_attacker: Option<bool>) -> Option<Aim> {
        let hp = Expr::Read(Term::Stat(Who::Target, HP));
        Some(match word {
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
            "victim" => {
                if has_attacker.is_none() {
                    self.refuse(&node.path, "Only a trigger has a victim.");
                }
                Aim::Victim
            }
            "attacker" => {
                if has_attacker != Some(true) {
                    self.refuse(
                        &node.path,
                        "Only a trigger on a hit, a fall or hp_below has an attacker.",
                    );
                }
                Aim::Attacker
            }
            _ => Aim::Random,
        })
    }
}
