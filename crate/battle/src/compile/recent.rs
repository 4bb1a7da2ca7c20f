//! The rulebooks of the latest tasks, so that a worker compiles a scenario once and keeps its memos.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::Rulebook;
use super::folding::MOST_FOLDED_STEPS;
use crate::scenario::Scenario;

/// Enough for a base and its variants to take turns.
const MOST_KEPT: usize = 16;

thread_local! {
    /// The latest first.
    static RECENT: RefCell<Vec<Rc<Rulebook>>> = const { RefCell::new(Vec::new()) };
}

impl Rulebook {
    /// Like [`new`](Self::new), but reuses this thread's earlier work on an equal scenario.
    pub fn recent(scenario: &Arc<Scenario>) -> Rc<Rulebook> {
        RECENT.with_borrow_mut(|recent| {
            let is_it = |rules: &Rc<Rulebook>| {
                Arc::ptr_eq(&rules.scenario, scenario) || rules.scenario == *scenario
            };
            let known = recent.iter().position(is_it).map(|at| recent.remove(at));
            // Together the older ones may take as much room as one large rulebook.
            let mut total = 0;
            recent.truncate(MOST_KEPT - 1);
            recent.retain(|rules| {
                total += rules.size();
                total < MOST_FOLDED_STEPS
            });
            let rules = known.unwrap_or_else(|| Rc::new(Rulebook::new(scenario)));
            recent.insert(0, rules.clone());
            rules
        })
    }

    /// Roughly the room that it takes, counted in folded steps.
    fn size(&self) -> usize {
        let moves: usize = self.kits.iter().map(|kit| kit.moves.len()).sum();
        let formulas: usize = self.layout.steps.iter().sum();
        MOST_FOLDED_STEPS - self.layout.steps_left_to_fold.get() + 10 * moves + formulas
    }
}
