//! What a monster does on its turn, and with its legendary actions.

use std::collections::BTreeSet;

use super::{Writer, immunity, list_of};
use crate::battle::edit::names::id_for;
use crate::d20::Library;
use crate::d20::monster::{Action, Monster, Step, Timing};
use crate::d20::traits::Place;

/// What an ability that only repeats another comes to.
pub enum Repeated {
    /// An index into the monster's actions.
    Action(usize),
    /// The id of the library's action.
    Spell(String),
}

fn best(monster: &Monster, is_meant: &dyn Fn(&Action) -> bool) -> Option<usize> {
    let meant = (0..monster.actions.len()).rev().filter(|&at| is_meant(&monster.actions[at]));
    meant.max_by(|&one, &other| {
        monster.actions[one].worth().total_cmp(&monster.actions[other].worth())
    })
}

/// `None` if it repeats nothing that is played.
pub fn repeated(monster: &Monster, action: &Action, library: &Library) -> Option<Repeated> {
    let is_named = |it: &Action| {
        it.repeats.is_empty()
            && action.repeats.contains(&it.name)
            && matches!(it.timing, None | Some(Timing::Extra))
    };
    let needs_nothing = |it: &Action| is_named(it) && it.needs.is_none();
    let own =
        best(monster, &needs_nothing).or_else(|| best(monster, &is_named)).map(Repeated::Action);
    own.or_else(|| {
        let spells = monster.casting.as_ref()?.spells.iter();
        let mut spells = spells.filter_map(|spell| Some((spell, library.spell(&spell.name)?)));
        let found = spells.find(|(spell, shared)| {
            action.repeats.contains(&spell.name)
                || action.repeats == ["cantrip"] && shared.get("slot").is_none()
        });
        found.map(|it| Repeated::Spell(it.1.key().into()))
    })
}

impl Writer<'_> {
    /// The indices of the attacks of a routine, each the best that its step allows.
    fn attacks_of(&self, routine: &[Step]) -> Vec<usize> {
        let pick = |step: &Step| match step.any_of.is_empty() {
            true => best(self.monster, &Action::is_plain),
            false => {
                best(self.monster, &|it| it.timing.is_none() && step.any_of.contains(&it.name))
            }
        };
        let steps = routine
            .iter()
            .filter_map(|step| Some(std::iter::repeat_n(pick(step)?, step.count as usize)));
        steps.flatten().take(100).collect()
    }

    /// Defines the best of its routines, and returns that action's id and its worth.
    fn define_multiattack(&mut self) -> Option<(String, f64)> {
        let worth = |attacks: &Vec<usize>| {
            attacks.iter().map(|&at| self.monster.actions[at].worth()).sum::<f64>()
        };
        let routines = self.monster.routines.iter().rev().map(|routine| self.attacks_of(routine));
        let attacks = routines
            .filter(|it| !it.is_empty())
            .max_by(|one, other| worth(one).total_cmp(&worth(other)))?;
        let (worth, sequence) =
            (worth(&attacks), list_of(attacks.iter().map(|&at| &self.action_ids[at])));
        let id = self.new_id("multiattack");
        self.define("actions", &id, "Multiattack", vec![("sequence".into(), sequence)]);
        Some((id, worth))
    }

    /// The test that a target has the condition which an action needs. `None` if the monster cannot give that.
    pub(super) fn needed_target(&self, action: &Action) -> Option<String> {
        let (needed, actions) = (action.needs?, &self.monster.actions);
        let gives = |at: &usize| {
            actions[*at].effect.as_ref().is_some_and(|it| it.conditions.contains(&needed))
        };
        let ids = (0..actions.len()).filter(gives).filter_map(|at| self.status_id(at));
        let any = Vec::from_iter(BTreeSet::from_iter(ids.map(|id| format!("target.{id}"))));
        if any.len() > 1 { Some(format!("({})", any.join(" || "))) } else { any.into_iter().next() }
    }

    /// The condition on an action's target: it has what the action needs, and lacks what the action would only give.
    fn wanted_target(&self, action: &Action, at: Option<usize>) -> Option<Vec<String>> {
        let mut tests = Vec::new();
        if action.needs.is_some() {
            tests.push(self.needed_target(action)?);
        }
        let only_disables = !action.deals_damage() || action.needs.is_some();
        if let Some((id, effect)) = at
            .and_then(|at| self.status_id(at))
            .zip(action.effect.as_ref())
            .filter(|_| only_disables)
        {
            tests.push(format!("!target.{id}"));
            tests.extend(
                effect
                    .conditions
                    .first()
                    .and_then(|&it| immunity(it))
                    .map(|stat| format!("!target.{stat}")),
            );
        }
        if action.healing.is_some() {
            tests.push("target.hp_share < 0.5".into());
        }
        Some(tests)
    }

    fn add_line(&mut self, id: &str, tests: &[String], chance: Option<&str>) {
        let when = if tests.is_empty() {
            String::new()
        } else {
            format!(r#", when = "{}""#, tests.join(" && "))
        };
        let chance = chance.map(|chance| format!(r#", chance = "{chance}""#)).unwrap_or_default();
        self.add(Place::Tactic, format!(r#"{{ use = "{id}"{when}{chance} }}"#));
    }

    /// Defines an ability that repeats another, and returns the other's index if it is an action of the monster's own.
    fn define_repeat(&mut self, at: usize) -> Option<Option<usize>> {
        let action = &self.monster.actions[at];
        let (step, own) = match repeated(self.monster, action, self.library)? {
            Repeated::Action(own) => (self.action_ids[own].clone(), Some(own)),
            Repeated::Spell(shared) => {
                let innate = format!("{}_{}", self.id, id_for(&shared));
                (if self.taken_ids.contains(&innate) { innate } else { shared }, None)
            }
        };
        let mut keys = self.price_of(action);
        keys.push(("sequence".into(), list_of([step])));
        self.define("actions", &self.action_ids[at].clone(), &action.name, keys);
        Some(own)
    }

    /// Adds the lines for bonus, extra or legendary actions, from what hurts most for its cost.
    fn add_parts_of_a_turn(&mut self, is_meant: fn(&Timing) -> bool) {
        let mut lines = Vec::new();
        for (at, action) in self
            .monster
            .actions
            .iter()
            .enumerate()
            .filter(|it| it.1.timing.as_ref().is_some_and(is_meant))
        {
            let Some(own) =
                (if action.repeats.is_empty() { Some(Some(at)) } else { self.define_repeat(at) })
            else {
                continue;
            };
            let done = own.map_or(action, |own| &self.monster.actions[own]);
            let Some(tests) = self
                .wanted_target(&Action { needs: action.needs.or(done.needs), ..done.clone() }, own)
            else {
                continue;
            };
            let cost = if let Some(Timing::Legendary(cost)) = action.timing { cost } else { 1 };
            // A spell has no worth of its own, and counts as a fair attack.
            let worth = if done.healing.is_some() {
                f64::MAX
            } else if own.is_none() {
                8.0
            } else {
                done.worth()
            };
            lines.push((worth / f64::from(cost), at, tests));
        }
        lines.sort_by(|one, other| other.0.total_cmp(&one.0));
        lines
            .iter()
            .for_each(|(_, at, tests)| self.add_line(&self.action_ids[*at].clone(), tests, None));
    }

    pub(super) fn add_choices(&mut self) {
        // Such as Frightful Presence, which comes before the attacks.
        self.add_parts_of_a_turn(|timing| *timing == Timing::Extra);
        let (actions, multiattack) = (&self.monster.actions, self.define_multiattack());
        let single = best(self.monster, &Action::is_plain)
            .map(|at| (self.action_ids[at].clone(), actions[at].worth()));
        let usual = [single, multiattack.clone()]
            .into_iter()
            .flatten()
            .max_by(|one, other| one.1.total_cmp(&other.1));
        let mut has_stronger = !self.attacks.is_empty();
        self.attacks.splice(0..0, multiattack.map(|it| it.0));
        for (at, action) in actions.iter().enumerate().filter(|it| it.1.timing.is_none()) {
            let id = self.action_ids[at].clone();
            if action.deals_damage() && action.needs.is_none() {
                has_stronger |= !action.is_plain();
                self.attacks.push(id);
                continue;
            }
            if self
                .monster
                .routines
                .iter()
                .flatten()
                .any(|step| step.any_of == [action.name.as_str()])
            {
                continue;
            }
            let chance = match &action.effect {
                _ if usual.is_none() || action.needs.is_some() => None,
                Some(effect)
                    if effect.takes_turns() || action.limit.is_some() && !action.shares_limit =>
                {
                    Some("50%")
                }
                Some(_) => Some("20%"),
                None => None,
            };
            let is_worth_a_turn = usual
                .as_ref()
                .is_none_or(|usual| action.needs.is_none() || 2.0 * action.worth() > usual.1);
            if let Some(tests) = self.wanted_target(action, Some(at)).filter(|_| is_worth_a_turn) {
                self.add_line(&id, &tests, chance);
            }
        }
        // The engine's own choice among `actions` sees no saves that follow a hit, so where it can be, it is made here.
        if let Some((id, _)) = usual.filter(|_| !has_stronger && self.attacks.len() > 1) {
            self.add_line(&id, &[], None);
        }
        self.add_parts_of_a_turn(|timing| *timing == Timing::Bonus);
        self.add_parts_of_a_turn(|timing| matches!(timing, Timing::Legendary(_)));
    }
}
