//! Which fighters have modifiers, and whose events a trigger watches. Other fighters skip those steps.

use std::collections::BTreeSet;

use oddsmith_base::number::paper;

use super::{Cell, Layout};
use crate::scenario::*;

/// Each `u64` has a bit for each fighter.
#[derive(Default)]
pub struct Watch {
    /// For each [`Quantity`], those that could have a modifier of it.
    pub modified: [u64; Quantity::ALL.len()],
    /// For each fighter and [`Quantity`], a bit for each status that modifies it. `None` if the unit itself does.
    pub modifying_statuses: Vec<[Option<u64>; Quantity::ALL.len()]>,
    /// For each [`Occasion`], those on whom it could set off a trigger, and the triggers.
    pub subjects: [u64; Occasion::ALL.len()],
    pub watchers: [Vec<Watcher>; Occasion::ALL.len()],
    /// The same for the triggers that wait until the action is over: on a hit, a fall or a share of HP. They are listed for
    /// each victim.
    pub wound_subjects: u64,
    pub wound_watchers: Vec<Vec<WoundWatcher>>,
    /// Those whose statuses a trigger on their fall may read.
    pub fall_subjects: u64,
    /// Those that have a stat which is derived from their HP or from another resource.
    pub follow_resources: u64,
    /// Those whose damage has effects beyond their HP: on a pool, a status that may end, a memory, a stat, or a trigger that reads the hit.
    pub have_deep_wounds: u64,
    /// Those with a trigger on the start of a round.
    pub on_rounds: u64,
    /// The actions that a `targeted` trigger names. These set it off even if they are friendly.
    pub named_by_targeted: BTreeSet<usize>,
}

#[derive(Clone, Copy)]
pub struct Watcher {
    pub unit: usize,
    /// Its index in [`Kit::reactions`](super::Kit::reactions).
    pub reaction: usize,
    pub subjects: u64,
}

/// A wound sets it off by taking its victim's HP from `line` or above to below it, or else by being a hit of one of `attackers`.
#[derive(Clone, Copy)]
pub struct WoundWatcher {
    pub unit: usize,
    pub reaction: usize,
    line: f64,
    /// If the line is a share of a full HP that statuses can change: that share, and the cell of the full HP.
    moving_line: Option<(f64, Cell)>,
    pub attackers: u64,
}

fn line_at(share: f64, full: f64) -> f64 {
    let limit = paper::multiply(share, full);
    limit - paper::margin(limit)
}

impl WoundWatcher {
    #[inline(always)]
    pub fn line(&self, cells: &[f64]) -> f64 {
        self.moving_line.map_or(self.line, |(share, full)| line_at(share, cells[full]))
    }

    fn new(
        layout: &Layout,
        [unit, victim]: [usize; 2],
        reaction: usize,
        cause: Cause,
    ) -> WoundWatcher {
        let (scenario, mut moving_line) = (&layout.scenario, None);
        let (line, attackers) = match cause {
            Cause::HpBelow(share) => {
                moving_line = layout.fighters[victim].full_of(HP).map(|full| (share, full));
                (line_at(share, scenario.fighters[victim].full(HP)), 0)
            }
            Cause::Fall => (0.0_f64.next_up(), 0),
            _ => (0.0, scenario.reach(victim, Whom::Foes)),
        };
        WoundWatcher { unit, reaction, line, moving_line, attackers }
    }
}

impl Watch {
    pub fn new(layout: &Layout) -> Watch {
        let scenario = &*layout.scenario;
        let mut watch =
            Watch { wound_watchers: vec![Vec::new(); scenario.fighters.len()], ..Watch::default() };
        for unit in 0..scenario.fighters.len() {
            watch.note_traits(layout, unit);
            let triggers = scenario.triggers_of(unit).map(|it| it.1).enumerate();
            for (reaction, trigger) in triggers.filter(|it| !scenario.never_fires(it.1, unit)) {
                let subjects = scenario.watched(unit, trigger.whose);
                match trigger.cause {
                    Cause::AtOnce(occasion) => {
                        if occasion == Occasion::Targeted {
                            watch.named_by_targeted.extend(trigger.filter.actions.iter().flatten());
                        }
                        watch.subjects[occasion as usize] |= subjects;
                        watch.watchers[occasion as usize].push(Watcher {
                            unit,
                            reaction,
                            subjects,
                        });
                    }
                    Cause::Round { .. } => watch.on_rounds |= 1 << unit,
                    cause => {
                        let reads_the_hit =
                            trigger.filter != Filter::default() || !layout.cause_facts.is_empty();
                        watch.have_deep_wounds |= if reads_the_hit { subjects } else { 0 };
                        watch.fall_subjects |= if cause == Cause::Fall { subjects } else { 0 };
                        watch.wound_subjects |= subjects;
                        for victim in each(subjects) {
                            watch.wound_watchers[victim].push(WoundWatcher::new(
                                layout,
                                [unit, victim],
                                reaction,
                                cause,
                            ));
                        }
                    }
                }
            }
        }
        watch
    }

    fn note_traits(&mut self, layout: &Layout, unit: usize) {
        let (scenario, mut statuses) = (&*layout.scenario, [Some(0); Quantity::ALL.len()]);
        for (status, traits) in scenario.traits_of(unit) {
            let modifiers = traits.modifiers.iter().filter(|it| !scenario.never_modifies(it, unit));
            for &quantity in modifiers.flat_map(|modifier| &modifier.to) {
                self.modified[quantity as usize] |= 1 << unit;
                statuses[quantity as usize] =
                    statuses[quantity as usize].zip(status).map(|(all, status)| all | 1 << status);
            }
        }
        self.modifying_statuses.push(statuses);
        let Fighter { derived, may_bear, .. } = &scenario.fighters[unit];
        let is_resource = |stat: usize| scenario.stats[stat].is_resource;
        let follows_resources =
            derived.iter().any(|stat| scenario.formulas[stat.1].reads_stat(&is_resource));
        let is_deep = follows_resources
            || may_bear & scenario.statuses_where(&Status::may_end_by_damage) != 0
            || !scenario.units[scenario.fighters[unit].unit].gains_when_hit.is_empty()
            || !layout.fighters[unit].taken.is_empty()
            || scenario.traits_of(unit).any(|(_, traits)| traits.pool.is_some());
        self.follow_resources |= u64::from(follows_resources) << unit;
        self.have_deep_wounds |= u64::from(is_deep) << unit;
    }

    #[inline(always)]
    pub fn watches(&self, occasion: Occasion, subject: usize) -> bool {
        self.subjects[occasion as usize] >> subject & 1 == 1
    }

    /// Whether a hit of this action could set off a trigger on the occasion.
    pub(super) fn is_set_off(
        &self,
        occasion: Occasion,
        action: &Action,
        user: usize,
        targets: u64,
    ) -> bool {
        match occasion {
            _ if occasion.is_the_attackers() => self.watches(occasion, user),
            Occasion::Damaged => self.subjects[occasion as usize] & targets != 0,
            _ => action.is_hostile() && self.subjects[occasion as usize] & targets != 0,
        }
    }
}
