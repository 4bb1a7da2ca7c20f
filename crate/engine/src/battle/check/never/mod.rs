//! Warns of rules that can never apply. Whatever is unknown counts as possible, so that no warning is false.

mod actions;
mod blows;
mod bounds;
mod conditions;
mod contradictions;
mod lines;
mod traits;

use std::cell::Cell;
use std::collections::BTreeSet;

use oddsmith_base::Problem;
use oddsmith_battle::scenario::*;

use super::Checker;
use crate::battle::file::Path;
use blows::Blow;

/// How a warning begins if it explains why a run would find its rule unused.
pub(crate) const NEVER_APPLIES: &str = "Never applies";

/// The steps of formulas, fighters and blows that are looked at. Past this, the remaining rules get no warning.
const MOST_WORK: usize = 1_000_000;

/// Whether one of `warnings` says that the rule at `place` never applies.
pub(crate) fn never_applies(warnings: &[Problem], place: &str) -> bool {
    warnings.iter().any(|it| it.place == place && it.message.starts_with(NEVER_APPLIES))
}

/// What could happen in any battle of a scenario. A `u64` has a bit for each fighter.
struct Survey<'a> {
    scenario: &'a Scenario,
    switched_off: &'a BTreeSet<String>,
    /// For each action, those that could use it.
    users: Vec<u64>,
    /// The fighters of each side.
    sides: [u64; 2],
    blows: Vec<Blow>,
    /// Whether a unit could be on its feet again by the time that the triggers on its fall fire.
    may_rise_at_once: bool,
    work_left: Cell<usize>,
    /// Each warning's place and message.
    found: Vec<(String, String)>,
}

impl Checker {
    pub(super) fn warn_of_what_never_applies(&mut self) {
        let mut survey = Survey::new(&self.scenario, &self.switched_off);
        survey.check_units();
        if !self.scenario.is_one_of_many {
            survey.check_statuses();
            survey.check_actions();
        }
        for (place, message) in survey.found {
            // An earlier warning about the rule or one of its keys is nearer to the cause.
            let is_within = |other: &str| {
                other
                    .strip_prefix(&place)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            if !self.warnings.iter().any(|known| is_within(&known.place)) {
                self.warn(&place, message);
            }
        }
    }
}

impl<'a> Survey<'a> {
    fn new(scenario: &'a Scenario, switched_off: &'a BTreeSet<String>) -> Survey<'a> {
        let mut users = vec![0; scenario.actions.len()];
        for fighter in 0..scenario.fighters.len() {
            scenario
                .known_actions(fighter)
                .into_iter()
                .for_each(|action| users[action] |= 1 << fighter);
        }
        let mut survey = Survey {
            scenario,
            switched_off,
            users,
            sides: [Whom::Allies, Whom::Foes].map(|whom| scenario.reach(0, whom)),
            blows: Vec::new(),
            may_rise_at_once: false,
            work_left: MOST_WORK.into(),
            found: Vec::new(),
        };
        survey.blows = survey.list_blows();
        let in_triggers = survey.used_by_triggers(|_| true);
        survey.may_rise_at_once = scenario.actions.iter().enumerate().any(|(at, action)| {
            let raises = action.revive.is_some() || !action.summons.is_empty();
            let is_in_sequence = || scenario.actions.iter().any(|it| it.sequence.contains(&at));
            raises
                && survey.users[at] != 0
                && (in_triggers[at] || !action.damage.is_empty() || is_in_sequence())
        });
        survey
    }

    /// Returns false once the work is used up.
    fn spend(&self, work: usize) -> bool {
        self.work_left.update(|left| left.saturating_sub(work));
        self.work_left.get() > 0
    }

    fn never(&mut self, place: &dyn std::fmt::Display, why: Option<String>) {
        self.found.extend(why.map(|why| (place.to_string(), format!("{NEVER_APPLIES}: {why}."))));
    }

    /// For each action, whether such a trigger of any unit or status in the file uses it.
    fn used_by_triggers(&self, is_meant: fn(&Trigger) -> bool) -> Vec<bool> {
        let Scenario { units, statuses, actions, .. } = self.scenario;
        let triggers = units
            .iter()
            .flat_map(|it| &it.triggers)
            .chain(statuses.iter().flat_map(|it| &it.triggers));
        let mut is_used = vec![false; actions.len()];
        for &(action, _) in triggers.filter(|it| is_meant(it)).flat_map(|it| &it.tactic.uses) {
            is_used[action] = true;
            actions[action].sequence.iter().for_each(|&next| is_used[next] = true);
        }
        is_used
    }

    /// Those that any of `users` could use an action on.
    fn reach(&self, users: u64, whom: Whom) -> u64 {
        let reach = |side: u64| match (whom, users & side) {
            (_, 0) => 0,
            (Whom::Own, own) => own,
            (Whom::OtherAllies | Whom::Bench, own) if own.is_power_of_two() => side & !own,
            (Whom::Allies | Whom::OtherAllies | Whom::Bench, _) => side,
            (Whom::Foes, _) => (self.sides[0] | self.sides[1]) & !side,
            (Whom::Everyone, _) => self.sides[0] | self.sides[1],
        };
        reach(self.sides[0]) | reach(self.sides[1])
    }

    fn bearers(&self, status: usize) -> u64 {
        self.scenario.fighters_where(&|at| self.scenario.fighters[at].may_bear >> status & 1 == 1)
    }

    fn givers(&self, status: usize) -> u64 {
        self.scenario.fighters_where(&|at| self.scenario.fighters[at].may_give >> status & 1 == 1)
    }

    fn check_units(&mut self) {
        let scenario = self.scenario;
        let units = BTreeSet::from_iter(scenario.fighters.iter().map(|fighter| fighter.unit));
        for at in units.into_iter().filter(|&unit| scenario.shows_all_of(unit)) {
            let (unit, copies) = (
                &scenario.units[at],
                scenario.fighters_where(&|it| scenario.fighters[it].unit == at),
            );
            let tactics = unit.tactics.iter().filter(|tactic| !tactic.is_between_fights);
            tactics.for_each(|tactic| self.check_tactic(tactic, copies));
            unit.triggers.iter().for_each(|trigger| self.check_trigger(trigger, copies));
            self.check_traits(
                &unit.traits,
                copies,
                &Path::of(&["units", &unit.title.id, "options"]),
            );
        }
    }

    fn check_statuses(&mut self) {
        for (at, status) in self.scenario.statuses.iter().enumerate() {
            let (bearers, path) = (self.bearers(at), Path::of(&["statuses", &status.title.id]));
            if bearers == 0 {
                self.never(&path, self.why_nobody_gets(at));
            } else {
                status.triggers.iter().for_each(|trigger| self.check_trigger(trigger, bearers));
                self.check_traits(&status.traits, bearers, &path);
                self.check_ends(at, &path);
            }
        }
    }
}
