//! Checks the `[[journey]]` list.

use oddsmith_base::formula::Expr;
use oddsmith_base::number::{grouped, percent};
use oddsmith_base::problem::{nearest, quote};
use oddsmith_battle::scenario::*;

use super::formulas::Scope;
use super::read::MOST_ENTRIES;
use super::{Checker, Span};
use crate::battle::file::keys::{self, Kind};
use crate::battle::file::{Node, Path, same};

const MOST_STEPS: usize = 3000;
const TIMES: Span = Span::whole(0.0, MOST_FIGHTS as f64);
const LEVELS: Span = Span::whole(0.0, 1000.0);

fn is_all(node: &Node) -> bool {
    node.one_or_more().iter().any(|it| it.text().is_some_and(|word| same(word.trim(), "all")))
}

impl Checker {
    pub(super) fn journey(&mut self, root: &Node) -> Vec<JourneyStep> {
        let nodes = self.list(root, "journey", MOST_STEPS);
        let steps: Vec<_> = nodes.iter().filter_map(|node| self.journey_step(node)).collect();
        let fighting = steps.iter().filter(|step| step.has_a_fight());
        let fights: f64 = fighting.map(|step| f64::from(step.repeats[1])).sum();
        let has_no_fight = !nodes.is_empty() && nodes.iter().all(|it| it.get("fight").is_none());
        if fights > MOST_FIGHTS.into() {
            let [fights, most] = [fights, MOST_FIGHTS.into()].map(grouped);
            let why = format!("This can come to {fights} fights. A journey may have {most}.");
            self.refuse(&"journey", why);
        } else if has_no_fight {
            self.refuse(&"journey", "A journey needs a fight. Add a step with fight = \"ID\".");
        }
        steps
    }

    fn journey_step(&mut self, node: &Node) -> Option<JourneyStep> {
        self.table(node, keys::STEP).then_some(())?;
        if ["fight", "rest", "items", "levels"].iter().all(|key| node.get(key).is_none()) {
            self.refuse(
                &node.path,
                "This step does nothing. Give it fight, rest, items or levels.",
            );
        }
        self.warn_if_unused(node, "may_flee", node.get("fight").is_some(), "a fight");
        let times = self.rolled(node, "times", Scope::Values, TIMES);
        let range =
            times.map_or([1.0; 2], |it| self.scenario.formulas[it].expr.range(&|_| [0.0; 2]));
        if range[1] > MOST_FIGHTS.into() && node.get("fight").is_none() {
            self.refuse(&node.path.key("times"), "A step may be taken 1,000 times.");
        }
        let mut items = Vec::new();
        for entry in self.named(node, "items") {
            let count = self.formula(&entry, Scope::Values, Span::whole(0.0, 1e6), true);
            if !self.is_used(Kind::Item, entry.key()) {
                let mut used = self.known(Kind::Item);
                used.retain(|id| self.is_used(Kind::Item, id));
                let fix =
                    nearest(entry.key(), &used).map(|id| format!(" Did you mean {}?", quote(id)));
                self.warn(
                    &entry.path,
                    format!("No action uses {}.{}", quote(entry.key()), fix.unwrap_or_default()),
                );
            }
            items.extend(self.position(Kind::Item, entry.key()).zip(count));
        }
        Some(JourneyStep {
            name: self.name(node),
            times,
            repeats: range.map(|end| end.floor() as u32),
            encounters: node.get("fight").map(|it| self.encounter_choice(&it)).unwrap_or_default(),
            may_flee: self.flag(node, "may_flee").unwrap_or(false),
            rest: node.get("rest").and_then(|rest| self.rest(&rest)),
            items,
            levels: self.fixed(node, "levels", LEVELS).unwrap_or(0.0) as u32,
        })
    }

    fn encounter_choice(&mut self, node: &Node) -> Vec<(usize, f64)> {
        if node.is_list() {
            let fix = "Name one encounter, or several with a weight each, as { bats = 2, wolves = 1 }. \
                To fight them one after another, give each a step.";
            self.refuse(&node.path, fix);
            return Vec::new();
        } else if !node.is_table() {
            return Vec::from_iter(self.id(Kind::Encounter, node).map(|at| (at, 1.0)));
        }
        let (mut choices, refusals) = (Vec::new(), self.refusals);
        for entry in self.entries(node, MOST_ENTRIES) {
            let weight = self.constant(&entry, Span::UNSIGNED).filter(|&weight| weight > 0.0);
            choices.extend(self.find(Kind::Encounter, entry.key(), &entry).zip(weight));
        }
        if choices.is_empty() && self.refusals == refusals {
            self.refuse(&node.path, "Name an encounter with a weight above 0, as { wolves = 1 }.");
        }
        choices
    }

    fn rest(&mut self, node: &Node) -> Option<Rest> {
        let actions = self.scenario.actions.iter().enumerate();
        let all_uses = Vec::from_iter(actions.filter(|it| it.1.uses.is_some()).map(|it| it.0));
        if node.text().is_some() {
            self.one_of(node, &keys::RESTS, &[()])?;
            let stats = 0..self.scenario.stats.len();
            let full = |stat| {
                (stat, self.add_formula(Expr::Read(Term::Full(Who::User, stat)), node, false))
            };
            let amounts = stats.map(full).collect();
            return Some(Rest { revive: None, amounts, uses: all_uses, cures: u64::MAX });
        } else if !node.is_table() {
            return self.mismatch(node, "\"full\", or a table such as { hp = \"50%\" }");
        }
        let mut rest = Rest::default();
        for entry in self.entries(node, MOST_ENTRIES) {
            match entry.key().to_lowercase().as_str() {
                "uses" if is_all(&entry) => rest.uses.clone_from(&all_uses),
                "uses" => rest.uses = self.restored_uses(node, &entry),
                "cure" if is_all(&entry) => rest.cures = u64::MAX,
                "cure" => {
                    let statuses = self.ids(Kind::Status, node, "cure");
                    rest.cures = statuses.into_iter().fold(0, |all, it| all | super::bit(it));
                }
                "revive" => rest.revive = self.own_hp(&entry),
                _ => rest.amounts.extend(self.restored_amount(&entry)),
            }
        }
        Some(rest)
    }

    fn restored_uses(&mut self, rest: &Node, entry: &Node) -> Vec<usize> {
        let actions = self.actions_or_tags(rest, "uses");
        if !actions.is_empty() && actions.iter().all(|&at| self.scenario.actions[at].uses.is_none())
        {
            self.warn(&entry.path, "This does nothing, since none of these actions has uses.");
        }
        actions
    }

    fn restored_amount(&mut self, entry: &Node) -> Option<(usize, FormulaId)> {
        let stat = self.find(Kind::Stat, entry.key(), entry);
        if stat.is_some_and(|stat| !self.scenario.stats[stat].is_resource) {
            self.warn(&entry.path, "This does nothing, since nothing spends or drains this stat.");
        } else if let Some(amount) = entry.number().filter(|&amount| amount > 0.0 && amount < 1.0) {
            let fix = percent(amount);
            self.warn(
                &entry.path,
                format!("This is an amount, of less than 1. For a share, write \"{fix}\"."),
            );
        }
        let (stat, amount) = stat.zip(self.formula(entry, Scope::Sheet, Span::UNSIGNED, true))?;
        Some((stat, self.of_full(amount, entry, Who::User, stat)))
    }

    /// Reads the HP that a unit gets up with outside a fight. A percentage is a share of its full HP.
    pub(super) fn own_hp(&mut self, node: &Node) -> Option<FormulaId> {
        if let Some(is_full) = node.flag() {
            return self.default_formula("max_hp", node, Scope::Sheet).filter(|_| is_full);
        }
        let amount = self.formula(node, Scope::Sheet, Span::UNSIGNED, true)?;
        Some(self.of_full(amount, node, Who::User, HP))
    }

    /// A line for between fights can use only what needs no foe and no turn.
    pub(super) fn check_use_between_fights(&mut self, line: &Node, tactic: &Tactic) {
        for &(action, _) in &tactic.uses {
            let action = &self.scenario.actions[action];
            let why = match action.whom {
                Whom::Foes => "is used on foes",
                Whom::Bench => "is a swap",
                _ if !action.sequence.is_empty() => "is a sequence",
                _ if !action.summons.is_empty() => "summons",
                _ if action.flees() => "flees",
                _ => continue,
            };
            let why = format!("{} {why}, so it cannot be used between fights.", action.title.name);
            self.refuse(&line.path.key("use"), why);
        }
    }

    /// Lets the party of a journey bring any lasting status into this fight.
    pub(super) fn admit_lasting_statuses(&mut self) {
        let lasting = self.scenario.statuses_where(&|status| status.lasts);
        for fighter in &mut self.scenario.fighters {
            if fighter.travels() {
                (fighter.may_bear, fighter.may_give) = (lasting, lasting);
            }
        }
    }

    pub(super) fn refuse_lasting_statuses_that_read_a_foe(&mut self) {
        let scenario = &self.scenario;
        let others = scenario.fighters.iter().filter(|fighter| !fighter.travels());
        let given = others.fold(0, |all, fighter| all | fighter.may_give);
        let mut refused = Vec::new();
        for status in each(given).map(|at| &scenario.statuses[at]).filter(|status| status.lasts) {
            let is_read_later = |&id: &FormulaId| {
                ![status.duration, status.traits.pool_amount()].contains(&Some(id))
            };
            for formula in status.givers_formulas().filter(is_read_later) {
                let formula = &scenario.formulas[formula];
                if formula.reads(&|term| term.who() == Some(Who::User)) {
                    refused.push((formula.place.clone(), status.title.id.clone()));
                }
            }
        }
        for (place, id) in refused {
            let lasts = Path::to(Kind::Status, &id).key("lasts");
            self.refuse(&place, format!(
                "This reads the unit that gave {}, which is gone in the next fight. Read the bearer instead, as in target.max_hp / 8, or remove {lasts}.",
                quote(&id)
            ));
        }
    }
}
