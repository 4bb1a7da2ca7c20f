//! What a run counts the uses of.

use super::{Fighter, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counter {
    pub fighter: usize,
    /// Its index in [`Unit::lines`](super::Unit::lines). `None` for any other use, such as a pick from the repertoire.
    pub line: Option<usize>,
    /// `None` for a trigger that only changes a hit.
    pub action: Option<usize>,
}

impl Scenario {
    /// For each fighter, one for each action of each of its lines, and one for any other use of each of its actions.
    pub fn counters(&self) -> Vec<Counter> {
        let mut counters = Vec::new();
        for (fighter, Fighter { unit, .. }) in self.fighters.iter().enumerate() {
            let mut count = |line, action| counters.push(Counter { fighter, line, action });
            for (line, tactic) in self.units[*unit].lines().enumerate() {
                tactic.uses.iter().for_each(|choice| count(Some(line), Some(choice.0)));
                if tactic.uses.is_empty() {
                    count(Some(line), None);
                }
            }
            self.known_actions(fighter).into_iter().for_each(|action| count(None, Some(action)));
        }
        counters
    }
}
