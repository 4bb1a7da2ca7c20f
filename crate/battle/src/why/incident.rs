//! The things that may happen in a battle, and that are watched for.

use oddsmith_base::Side;
use serde::{Deserialize, Serialize};

use crate::compile::Rulebook;
use crate::scenario::{HP, Scenario, Tactic, each};

/// This bounds a sample's size. It is above the number of fighters, so every first fall is watched for.
const MOST_INCIDENTS: usize = 128;
const MOST_PAIRS_IN_ORDER: usize = 24;
/// The most times that one incident is counted in a battle.
const MOST_TIMES: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Incident {
    pub kind: IncidentKind,
    pub side: Side,
    /// Whose copies it happens to, on that side. `None` for anyone on the side.
    pub unit: Option<usize>,
}

/// The numbers are indices into the scenario's lists.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum IncidentKind {
    /// It has the battle's first turn.
    Opens,
    /// In the first round's order, it comes before every copy of this foe.
    GoesBefore(usize),
    /// No ally has fallen before the action that fells it, and that action leaves some of its side in the battle.
    FallsFirst,
    /// Only a fighter's first fall counts.
    Falls,
    Flees,
    /// It can no longer pay the least that any of its actions costs of this stat.
    RunsOutOf(usize),
    RunsOutOfSlots,
    RunsOutOfItem(usize),
    /// It gets this status from a foe.
    Gets(usize),
    /// It uses this action, which its tactics or a recharge leave to chance.
    Uses(usize),
    Crits,
    Misses,
}

impl Incident {
    /// A bit for each fighter that it can happen to.
    pub fn fighters(&self, scenario: &Scenario) -> u64 {
        scenario.fighters_where(&|at| {
            let fighter = &scenario.fighters[at];
            fighter.side == self.side && self.unit.is_none_or(|unit| unit == fighter.unit)
        })
    }

    /// Whether it is counted up to a round. The others are settled once for the whole battle.
    pub(super) fn has_a_round(&self) -> bool {
        use IncidentKind::*;
        !matches!(self.kind, Opens | GoesBefore(_) | FallsFirst)
    }

    pub(super) fn most_times(&self, scenario: &Scenario) -> u8 {
        use IncidentKind::*;
        let has_copies = self.unit.is_some() && self.fighters(scenario).count_ones() > 1;
        match self.kind {
            Falls | Flees | Gets(_) | Uses(_) | Crits | Misses if !has_copies => MOST_TIMES,
            _ => 1,
        }
    }

    /// Whether it should go with more wins for its own side, if that is plain. The reverse is then only a sign of something
    /// else: a mage who runs out of MP has lived to spend it.
    pub(super) fn is_welcome(&self) -> Option<bool> {
        use IncidentKind::*;
        match self.kind {
            Opens | GoesBefore(_) | FallsFirst | Falls | Flees => None,
            RunsOutOf(_) | RunsOutOfSlots | RunsOutOfItem(_) | Gets(_) | Misses => Some(false),
            Uses(_) | Crits => Some(true),
        }
    }
}

/// A bit for each copy of a fighter's unit on its side.
pub(super) fn copies_of(rules: &Rulebook, fighter: usize) -> u64 {
    let unit_of = |at: usize| rules.scenario.fighters[at].unit;
    rules.scenario.fighters_where(&|at| unit_of(at) == unit_of(fighter)) & rules.side_of(fighter)
}

/// The actions of a fighter whose use is a matter of chance. Any other use only shows that its line's condition holds.
fn actions_left_to_chance(scenario: &Scenario, fighter: usize) -> Vec<usize> {
    let tactics = &scenario.units[scenario.fighters[fighter].unit].tactics;
    let triggers = scenario.triggers_of(fighter).map(|(_, trigger)| &trigger.tactic);
    let is_by_chance =
        |line: &&Tactic| line.chance.is_some() || line.uses.iter().any(|it| it.1.is_some());
    let lines = tactics.iter().chain(triggers).filter(is_by_chance);
    let known = scenario.known_actions(fighter).into_iter();
    let recharged = known.filter(|&action| scenario.actions[action].recharge.is_some());
    lines.flat_map(|line| &line.uses).map(|choice| choice.0).chain(recharged).collect()
}

/// What a fighter's actions can use up.
fn shortages(scenario: &Scenario, fighter: usize) -> Vec<IncidentKind> {
    let mut kinds = Vec::new();
    for action in scenario.known_actions(fighter).into_iter().map(|at| &scenario.actions[at]) {
        let stats = action.costs.iter().map(|cost| cost.0).filter(|&stat| stat != HP);
        kinds.extend(stats.map(IncidentKind::RunsOutOf));
        kinds.extend(action.slot.map(|_| IncidentKind::RunsOutOfSlots));
        kinds.extend(action.item.map(IncidentKind::RunsOutOfItem));
    }
    kinds
}

/// The incidents that a fight is watched for. Those most likely to matter come first, since there is a limit.
pub(super) fn incidents_of(rules: &Rulebook) -> Vec<Incident> {
    use IncidentKind::*;
    let scenario = &*rules.scenario;
    let mut incidents = vec![Incident { kind: Opens, side: Side::A, unit: None }];
    let mut watch = |kind, fighter: usize, is_of_side: bool| {
        let fighter = &scenario.fighters[fighter];
        let unit = (!is_of_side).then_some(fighter.unit);
        let incident = Incident { kind, side: fighter.side, unit };
        if incidents.len() < MOST_INCIDENTS && !incidents.contains(&incident) {
            incidents.push(incident);
        }
    };
    let unit_of = |fighter: usize| scenario.fighters[fighter].unit;
    let copies = |at: usize| each(copies_of(rules, at));
    let has_allies = |at: usize| rules.side_of(at).count_ones() > 1;
    let firsts: Vec<usize> =
        (0..scenario.fighters.len()).filter(|&at| copies(at).next() == Some(at)).collect();

    for &at in &firsts {
        if copies(at).count() < rules.side_of(at).count_ones() as usize {
            watch(FallsFirst, at, false);
        }
    }
    for &at in firsts.iter().filter(|&&at| has_allies(at)) {
        [Falls, Flees].into_iter().for_each(|kind| watch(kind, at, true));
    }
    let (own, foes): (Vec<usize>, Vec<usize>) =
        firsts.iter().partition(|&&at| scenario.fighters[at].side == Side::A);
    if own.len() * foes.len() <= MOST_PAIRS_IN_ORDER {
        for &at in &own {
            foes.iter().for_each(|&foe| watch(GoesBefore(unit_of(foe)), at, false));
        }
    }
    for &at in &firsts {
        // Copies' uses are counted together, which reads best as their side's.
        let is_of_side = copies(at).count() > 1;
        for action in actions_left_to_chance(scenario, at) {
            watch(Uses(action), at, is_of_side);
        }
        for kind in shortages(scenario, at) {
            watch(kind, at, matches!(kind, RunsOutOfItem(_)));
        }
        watch(Falls, at, false);
    }
    for is_of_side in [true, false] {
        for &at in firsts.iter().filter(|&&at| !is_of_side || has_allies(at)) {
            let from_foes = each(!rules.side_of(at) & (rules.sides[0] | rules.sides[1]))
                .fold(0, |statuses, foe| statuses | scenario.fighters[foe].may_give);
            let statuses = each(from_foes & scenario.fighters[at].may_bear).map(Gets);
            statuses.chain([Crits, Misses]).for_each(|kind| watch(kind, at, is_of_side));
        }
    }
    incidents
}
