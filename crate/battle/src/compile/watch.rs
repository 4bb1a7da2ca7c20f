//! Which fighters have modifiers, and whose events a trigger watches. Other fighters skip those steps.

use crate::scenario::*;

/// Each `u64` has a bit for each fighter.
#[derive(Default)]
pub struct Watch {
    /// For each [`Quantity`], those that could have a modifier of it.
    pub modified: [u64; Quantity::ALL.len()],
    /// For each [`Occasion`], those on whom it could set off a trigger, and the triggers.
    pub subjects: [u64; Occasion::ALL.len()],
    pub watchers: [Vec<Watcher>; Occasion::ALL.len()],
    /// The same for the triggers that wait until the action is over: on a hit, a fall or a share of HP.
    pub wound_subjects: u64,
    pub wound_watchers: Vec<Watcher>,
    /// Whether any of those depends on the type or the action of the hit.
    pub reads_wounds: bool,
    /// Those with a trigger on the start of a round.
    pub on_rounds: u64,
}

#[derive(Clone, Copy)]
pub struct Watcher {
    pub unit: usize,
    /// Its index in [`Kit::reactions`](super::Kit::reactions).
    pub reaction: usize,
    pub subjects: u64,
    pub cause: Cause,
}

impl Watch {
    pub fn new(scenario: &Scenario) -> Watch {
        let mut watch = Watch::default();
        for unit in 0..scenario.fighters.len() {
            let modifiers = scenario.traits_of(unit).flat_map(|(_, traits)| &traits.modifiers);
            for &quantity in modifiers.flat_map(|modifier| &modifier.to) {
                watch.modified[quantity as usize] |= 1 << unit;
            }
            for (reaction, (_, trigger)) in scenario.triggers_of(unit).enumerate() {
                let (subjects, watchers) = match trigger.cause {
                    Cause::AtOnce(it) => {
                        (&mut watch.subjects[it as usize], &mut watch.watchers[it as usize])
                    }
                    Cause::HpBelow(_) | Cause::Fall | Cause::Hit => {
                        watch.reads_wounds |= trigger.filter != Filter::default();
                        (&mut watch.wound_subjects, &mut watch.wound_watchers)
                    }
                    Cause::Round { .. } => {
                        watch.on_rounds |= 1 << unit;
                        continue;
                    }
                };
                let watcher = Watcher {
                    unit,
                    reaction,
                    cause: trigger.cause,
                    subjects: scenario.watched(unit, trigger.whose),
                };
                *subjects |= watcher.subjects;
                watchers.push(watcher);
            }
        }
        watch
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
