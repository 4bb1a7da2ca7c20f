//! Groups the player's picks, so that a change in the chance to win can be attributed to them.

use std::cell::RefCell;
use std::ops::Range;

use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::position::Position;
use oddsmith_battle::stepper::{DynBattle, Event, Lucky, Observer, State};

use crate::battle::words::listed;

/// Consecutive picks that are resolved together, as those of a planned round are.
pub(super) struct Stretch {
    pub picks: Range<usize>,
    /// What the player's units did before the next pick, as `Cobblemole’s Rockslide`. Omits units that fell first.
    actions: Vec<String>,
    has_outcome: bool,
}

struct Watcher<'a> {
    rules: &'a Rulebook,
    own: u64,
    stretches: &'a RefCell<Vec<Stretch>>,
}

impl Observer for Watcher<'_> {
    fn see(&mut self, event: Event, _: &State) {
        let (scenario, mut stretches) = (&self.rules.scenario, self.stretches.borrow_mut());
        let Some(stretch) = stretches.last_mut() else { return };
        stretch.has_outcome |= !matches!(event, Event::TurnBegins { .. });
        let (unit, action_name) = match event {
            Event::Uses { unit, action, is_trigger: false, .. } => {
                (unit, &*scenario.actions[action].title.name)
            }
            Event::Waits { unit } => (unit, "Wait"),
            _ => return,
        };
        if self.own >> unit & 1 == 1 {
            stretch.actions.push(format!("{}’s {action_name}", scenario.fighters[unit].title.name));
        }
    }
}

impl Stretch {
    /// For example, `choice 3 in round 2: Cobblemole’s Rockslide`.
    pub fn in_words(&self, round: u32) -> String {
        let (first, last) = (self.picks.start + 1, self.picks.end);
        let choices = match self.picks.len() {
            1 => format!("choice {first}"),
            2 => format!("choices {first} and {last}"),
            _ => format!("choices {first} to {last}"),
        };
        let actions = listed(self.actions.iter().cloned());
        match self.actions.len() {
            0 => format!("{choices} in round {round}, before any unit of yours could act"),
            acted if acted < self.picks.len() => {
                format!("{choices} in round {round}, of which only {actions} took place")
            }
            _ => format!("{choices} in round {round}: {actions}"),
        }
    }
}

pub(super) fn stretches(position: &Position, rules: &Rulebook) -> Vec<Stretch> {
    let stretches = RefCell::new(Vec::<Stretch>::new());
    let own = rules.sides[position.side as usize];
    let mut watcher = Watcher { rules, own, stretches: &stretches };
    let mut dice = Lucky::new(&rules.scenario, position.seed, 0);
    position.reach(&mut DynBattle::new(rules, &mut dice, &mut watcher), &|at| {
        let mut stretches = stretches.borrow_mut();
        match stretches.last_mut().filter(|last| !last.has_outcome) {
            Some(last) => last.picks.end = at + 1,
            None => stretches.push(Stretch {
                picks: at..at + 1,
                actions: Vec::new(),
                has_outcome: false,
            }),
        }
    });
    stretches.into_inner()
}
