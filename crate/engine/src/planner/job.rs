//! A planner request as a job. It finds the plan for the wanted upgrades, and then any plan that the question needs.

use std::sync::Arc;

use oddsmith_base::{Problem, Problems};
use serde::{Deserialize, Serialize};

use super::cover::{Cover, Found, Runs};
use super::goal::Goal;
use super::grammar::Query;
use super::odds::Odds;
use super::request::Standing;
use super::sure::SureSearch;
use super::{Report, Request, answer};
use crate::job::{Job, Progress, Task};

#[derive(Debug)]
pub struct PlannerJob {
    request: Arc<Request>,
    standing: Standing,
    query: Option<Query>,
    /// The request's goal, followed by the question's if that is different.
    goals: Vec<Goal>,
    /// The index of the goal whose task is running.
    busy: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PlannerTask {
    First(Arc<Cover>),
    /// The number is the solver's node limit.
    Improve(Arc<Cover>, Found, u64),
    BreakTies(Arc<Cover>, Runs),
    Sure(Arc<Cover>, SureSearch),
    /// Holds the best mix, the sure plan and the seed.
    Odds(Arc<Cover>, Runs, Option<Found>, u64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PlannerOutcome {
    Plan(Found),
    TiesBroken(Runs),
    Sure(SureSearch),
    Odds(Odds),
}

impl PlannerJob {
    pub fn new(request: Request) -> Result<PlannerJob, Problems> {
        let (standing, upgrades) = request.check()?;
        let query = request
            .question
            .as_ref()
            .map(|question| Query::read(&request.game, question, &upgrades))
            .transpose()
            .map_err(|why| Problem::new("question", why))?;
        let mut wanted = vec![upgrades];
        wanted.extend(
            query.iter().filter(|query| query.takes_a_plan()).map(|query| query.upgrades.clone()),
        );
        wanted.dedup();
        let goals = wanted
            .into_iter()
            .map(|upgrades| Goal::new(&request.game, &standing, upgrades))
            .collect();
        Ok(PlannerJob { request: request.into(), standing, query, goals, busy: None })
    }
}

impl Job for PlannerJob {
    type Task = PlannerTask;
    type Report = Report;

    fn next_task(&mut self) -> Option<PlannerTask> {
        let mut goals = self.goals.iter().enumerate().filter(|_| self.busy.is_none());
        let (at, task) =
            goals.find_map(|(at, goal)| Some((at, goal.next_task(self.request.seed)?)))?;
        self.busy = Some(at);
        Some(task)
    }

    fn accept(&mut self, outcome: PlannerOutcome) {
        self.busy
            .take()
            .into_iter()
            .zip([outcome])
            .for_each(|(at, outcome)| self.goals[at].take(outcome));
    }

    fn progress(&self) -> Progress {
        let share = self.goals.iter().map(Goal::share_done).sum::<f64>() / self.goals.len() as f64;
        Progress { battles: 0, share, done: share == 1.0 }
    }

    /// Only one task runs at a time, so one worker is enough.
    fn effort(&self) -> f64 {
        0.0
    }

    fn report(&self) -> Report {
        let of = |goal: &Goal| Report::new(self.request.clone(), &self.standing, goal);
        let answer = self.query.as_ref().map(|query| {
            match self.goals.last().filter(|_| query.takes_a_plan()) {
                Some(goal) => answer::answer(query, &of(goal), goal),
                None => {
                    let goal =
                        Goal::new(&self.request.game, &self.standing, query.upgrades.clone());
                    answer::answer(query, &of(&goal), &goal)
                }
            }
        });
        Report { answer, done: self.progress().done, ..of(&self.goals[0]) }
    }
}

impl Task for PlannerTask {
    const NAME: &str = "planner";
    type Outcome = PlannerOutcome;

    fn run(&self) -> PlannerOutcome {
        match self {
            PlannerTask::First(cover) => PlannerOutcome::Plan(cover.first()),
            PlannerTask::Improve(cover, known, nodes) => {
                PlannerOutcome::Plan(cover.improve(known, *nodes))
            }
            PlannerTask::BreakTies(cover, runs) => {
                PlannerOutcome::TiesBroken(cover.break_ties(runs.clone()))
            }
            PlannerTask::Sure(cover, search) => PlannerOutcome::Sure(search.clone().advance(cover)),
            PlannerTask::Odds(cover, average, sure, seed) => {
                PlannerOutcome::Odds(cover.simplified().odds(average, sure.as_ref(), *seed))
            }
        }
    }

    /// An upper bound: the task limits its own work.
    fn effort(&self) -> f64 {
        10.0
    }
}
