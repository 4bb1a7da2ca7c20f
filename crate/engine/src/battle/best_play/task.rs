//! The pieces of work in finding best play.

use std::sync::Arc;

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::exact::{Budget, Expected, Solution, Unsolved, under_tactics};
use oddsmith_battle::player::{
    AtRandom, ByTactics, Learnt, Lesson, Measured, Player, Policy, measure, survey,
};
use oddsmith_battle::probe::WORK_A_SECOND;
use oddsmith_battle::scenario::Scenario;
use oddsmith_battle::stepper::Overrun;
use serde::{Deserialize, Serialize};

use crate::job::Task;

/// A task measures fewer battles than it was asked for rather than do more work than this.
const MOST_MEASURING_WORK: u64 = 100_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Fight {
    pub scenario: Arc<Scenario>,
    pub side: Side,
    pub seed: u64,
}

/// A way of playing, in a form that can be sent to a worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Strategy {
    Tactics,
    Random,
    Learnt(Arc<Policy>),
    /// A solution is too large to send, so whoever needs it solves the fight again.
    Solved(Budget),
}

impl Strategy {
    pub fn player(&self, rules: &Rulebook, side: Side) -> Box<dyn Player + '_> {
        match self {
            Strategy::Random => Box::new(AtRandom),
            Strategy::Learnt(policy) => Box::new(&**policy),
            Strategy::Solved(budget) if let Ok(solution) = Solution::new(rules, side, *budget) => {
                Box::new(solution)
            }
            _ => Box::new(ByTactics),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Work {
    Measure(Strategy, Block),
    /// Finds out whether there is anything to choose, and makes the policy that the search starts from.
    Survey(Block),
    /// The block's battles count the uses of actions.
    Solve(Budget, Block),
    SolveTactics(Budget),
    Learn(Arc<Policy>, Lesson),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BestPlayTask {
    pub(super) fight: Fight,
    pub(super) work: Work,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BestPlayOutcome(pub(super) Result<Found, Overrun>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Found {
    Measured(Box<Measured>),
    /// `None` if there is nothing to choose.
    FirstPolicy(Option<Policy>),
    Solved(Result<Box<Solved>, Unsolved>),
    SolvedTactics(Option<Expected>),
    Learnt(Learnt),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Solved {
    pub random: Expected,
    pub tactics: Expected,
    pub best: Expected,
    pub has_choices: bool,
    pub measured: Measured,
}

impl BestPlayTask {
    fn find(&self) -> Result<Found, Overrun> {
        let Fight { ref scenario, side, seed } = self.fight;
        let rules = &*Rulebook::recent(scenario);
        let measure = |player: &mut dyn Player, block| {
            measure(rules, side, player, (seed, block), MOST_MEASURING_WORK)
        };
        Ok(match self.work {
            Work::Measure(ref strategy, block) => {
                Found::Measured(measure(&mut *strategy.player(rules, side), block)?.into())
            }
            Work::Survey(block) => {
                let survey = survey(rules, side, (seed, block))?;
                Found::FirstPolicy(
                    survey.has_choices.then(|| Policy::new(rules, side, &survey, seed)),
                )
            }
            Work::Solve(budget, block) => Found::Solved(match Solution::new(rules, side, budget) {
                Ok(mut solution) => {
                    let measured = measure(&mut solution, block)?;
                    let Solution { random, tactics, best, has_choices, .. } = solution;
                    Ok(Solved { random, tactics, best, has_choices, measured }.into())
                }
                Err(unsolved) => Err(unsolved),
            }),
            Work::SolveTactics(mut budget) => {
                Found::SolvedTactics(under_tactics(rules, Some(side), &mut budget).ok())
            }
            Work::Learn(ref policy, ref lesson) => Found::Learnt(lesson.teach(rules, policy)),
        })
    }
}

impl Task for BestPlayTask {
    const NAME: &str = "best-play";
    type Outcome = BestPlayOutcome;

    fn run(&self) -> BestPlayOutcome {
        BestPlayOutcome(self.find())
    }

    fn effort(&self) -> f64 {
        let most_work = match &self.work {
            Work::Measure(..) | Work::Survey(_) => MOST_MEASURING_WORK,
            Work::Solve(budget, _) | Work::SolveTactics(budget) => budget.work,
            Work::Learn(_, lesson) => lesson.most_work,
        };
        most_work as f64 / WORK_A_SECOND
    }
}
