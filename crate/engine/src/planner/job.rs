//! A planner request as a job. It finds the plan for the wanted upgrades, and then any plan that the question needs.

use std::ops::Range;
use std::sync::Arc;

use oddsmith_base::{Problem, Problems};
use serde::{Deserialize, Serialize};

use super::cover::{Cover, Found};
use super::game::Stage;
use super::goal::Goal;
use super::grammar::Query;
use super::obstacle::Obstacle;
use super::odds::Odds;
use super::recipes::Batch;
use super::request::Standing;
use super::sure::SureSearch;
use super::workshop::Workshop;
use super::{Report, Request, answer};
use crate::job::{Job, Progress, Task};

#[derive(Debug)]
pub struct PlannerJob {
    request: Arc<Request>,
    standing: Standing,
    query: Option<Query>,
    /// The request's goal, followed by the question's if that is different.
    goals: Vec<Goal>,
    /// The answer, if it was a task of its own.
    answer: Option<String>,
    is_busy: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PlannerTask {
    /// Holds every stage of the game, to tell what is out of reach.
    First(Arc<Workshop>, Arc<Vec<Stage>>),
    /// The number is the solver's node limit.
    Improve(Arc<Workshop>, Found, u64),
    BreakTies(Arc<Workshop>, Found),
    /// The plan of each of these stages alone.
    Alone(Arc<Workshop>, Range<usize>),
    CraftsToTry(Arc<Workshop>, Found),
    Sure(Arc<Cover>, SureSearch),
    /// Holds the best mix, the sure plans and the seed.
    Odds(Arc<Workshop>, Found, Vec<Found>, u64),
    /// With recipes, even a question that takes no plan can take a search.
    Answer(Arc<Request>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PlannerOutcome {
    Plan(Found),
    Obstacles(Vec<Obstacle>),
    TiesBroken(Found),
    Alone(Vec<Option<Found>>),
    CraftsToTry(Vec<Vec<Batch>>),
    Sure(SureSearch),
    Odds(Odds),
    Answer(String),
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
        Ok(PlannerJob {
            request: request.into(),
            standing,
            query,
            goals,
            answer: None,
            is_busy: false,
        })
    }

    fn awaits_an_answer(&self) -> bool {
        !self.request.game.recipes.is_empty()
            && self.answer.is_none()
            && self.query.as_ref().is_some_and(|query| !query.takes_a_plan())
    }

    fn answer(&self) -> Option<String> {
        let query = self.query.as_ref()?;
        let goal = match self.goals.last().filter(|_| query.takes_a_plan()) {
            Some(goal) => goal,
            None => &Goal::new(&self.request.game, &self.standing, query.upgrades.clone()),
        };
        Some(answer::answer(query, &Report::new(self.request.clone(), &self.standing, goal), goal))
    }
}

impl Job for PlannerJob {
    type Task = PlannerTask;
    type Report = Report;

    fn next_task(&mut self) -> Option<PlannerTask> {
        let task = match self.is_busy {
            true => None,
            false if self.awaits_an_answer() => Some(PlannerTask::Answer(self.request.clone())),
            false => self.goals.iter().find_map(|goal| goal.next_task(self.request.seed)),
        }?;
        self.is_busy = true;
        Some(task)
    }

    fn accept(&mut self, outcome: PlannerOutcome) {
        if !std::mem::take(&mut self.is_busy) {
            return;
        }
        match (outcome, self.goals.iter_mut().find(|goal| goal.next_task(0).is_some())) {
            (PlannerOutcome::Answer(answer), _) => self.answer = Some(answer),
            (outcome, Some(goal)) => goal.take(outcome),
            (_, None) => {}
        }
    }

    fn progress(&self) -> Progress {
        let shares = self.goals.iter().map(Goal::share_done).filter(|_| !self.awaits_an_answer());
        let share = shares.fold(0.0, |sum, share| sum + share) / self.goals.len() as f64;
        Progress { battles: 0, share, done: share == 1.0 }
    }

    /// Only one task runs at a time, so one worker is enough.
    fn effort(&self) -> f64 {
        0.0
    }

    fn report(&self) -> Report {
        let answer =
            self.answer.clone().or_else(|| (!self.awaits_an_answer()).then(|| self.answer())?);
        let report = Report::new(self.request.clone(), &self.standing, &self.goals[0]);
        Report { answer, done: self.progress().done, ..report }
    }
}

impl Task for PlannerTask {
    const NAME: &str = "planner";
    type Outcome = PlannerOutcome;

    fn run(&self) -> PlannerOutcome {
        match self {
            PlannerTask::First(workshop, stages) => match workshop.first() {
                Ok(found) => PlannerOutcome::Plan(found),
                Err(why) => PlannerOutcome::Obstacles(workshop.obstacles(why, stages)),
            },
            PlannerTask::Improve(workshop, known, nodes) => {
                PlannerOutcome::Plan(workshop.improve(known, *nodes))
            }
            PlannerTask::BreakTies(workshop, found) => {
                PlannerOutcome::TiesBroken(workshop.break_ties(found.clone()))
            }
            PlannerTask::Alone(workshop, stages) => {
                let stages = &workshop.cover.stages[stages.clone()];
                PlannerOutcome::Alone(stages.iter().map(|stage| workshop.alone(stage)).collect())
            }
            PlannerTask::CraftsToTry(workshop, average) => {
                PlannerOutcome::CraftsToTry(workshop.crafts_to_try(average))
            }
            PlannerTask::Sure(cover, search) => PlannerOutcome::Sure(search.clone().advance(cover)),
            PlannerTask::Odds(workshop, average, sure, seed) => {
                PlannerOutcome::Odds(workshop.odds(average, sure, *seed))
            }
            PlannerTask::Answer(request) => {
                let job = PlannerJob::new(Request::clone(request)).ok();
                PlannerOutcome::Answer(job.and_then(|job| job.answer()).unwrap_or_default())
            }
        }
    }

    /// An upper bound: the task limits its own work.
    fn effort(&self) -> f64 {
        10.0
    }
}
