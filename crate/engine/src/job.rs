//! Long work, as tasks that can run anywhere and in any order.

use std::collections::VecDeque;

use oddsmith_base::number::{counted, in_words};
use oddsmith_base::{Problem, Problems};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// How far tasks may run ahead of one that is late. It bounds a job's memory.
const MOST_TASKS_OUT: usize = 256;

/// A self-contained piece of work that any thread or worker can run.
pub trait Task: Serialize + DeserializeOwned {
    /// Tells a worker which kind of task it has been sent.
    const NAME: &str;
    type Outcome: Serialize + DeserializeOwned;

    fn run(&self) -> Self::Outcome;
    /// Roughly the seconds that it takes on one core of a modest machine.
    fn effort(&self) -> f64;
}

pub type OutcomeOf<J> = <<J as Job>::Task as Task>::Outcome;

/// The work behind one kind of request: it hands out tasks, and builds a report from their outcomes.
pub trait Job {
    type Task: Task;
    type Report;

    /// `None` when there is no more to do, or when outcomes must come back first.
    fn next_task(&mut self) -> Option<Self::Task>;
    /// The [`Driver`] delivers outcomes in the order of their tasks.
    fn accept(&mut self, outcome: OutcomeOf<Self>);
    fn progress(&self) -> Progress;
    /// As [`Task::effort`], for the whole job.
    fn effort(&self) -> f64;
    /// The answer from what has been accepted so far.
    fn report(&self) -> Self::Report;

    /// The limit that has ended the job without an answer, if one has.
    fn stopped(&self) -> Option<&Problem> {
        None
    }
}

/// How far a job has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The battles counted so far.
    pub battles: u64,
    /// The share of the work that is done, from 0 to 1. An estimate when the job decides its own end.
    pub share: f64,
    /// Whether the reply is final.
    pub done: bool,
}

/// The battles so far and the battles per second, in words.
pub fn pace_in_words(battles: u64, seconds: f64) -> String {
    let count = counted(battles as f64, "battle");
    if battles == 0 || seconds <= 0.0 {
        return count;
    }
    format!("{count} · {} a second", in_words(battles as f64 / seconds))
}

/// Numbers a job's tasks, and gives it their outcomes in that order however they come back. A report therefore does not
/// depend on the number of workers, or on which one ran which task.
pub struct Driver<J: Job> {
    job: J,
    accepted: u64,
    /// A slot for each task that is out and not yet accepted.
    out: VecDeque<Option<OutcomeOf<J>>>,
}

impl<J: Job> Driver<J> {
    pub fn new(job: J) -> Driver<J> {
        Driver { job, accepted: 0, out: VecDeque::new() }
    }

    pub fn job(&self) -> &J {
        &self.job
    }

    /// The next task and its number.
    pub fn next_task(&mut self) -> Option<(u64, J::Task)> {
        if self.job.progress().done || self.out.len() >= MOST_TASKS_OUT {
            return None;
        }
        let task = self.job.next_task()?;
        let number = self.accepted + self.out.len() as u64;
        self.out.push_back(None);
        Some((number, task))
    }

    /// An outcome that comes twice is counted once.
    pub fn accept(&mut self, number: u64, outcome: OutcomeOf<J>) {
        let slot = number.checked_sub(self.accepted);
        if let Some(slot) = slot.and_then(|slot| self.out.get_mut(slot as usize)) {
            *slot = Some(outcome);
        }
        while !self.job.progress().done
            && let Some(outcome) = self.out.front_mut().and_then(Option::take)
        {
            self.out.pop_front();
            self.accepted += 1;
            self.job.accept(outcome);
        }
    }
}

/// The job's report, or else the limit that has stopped it.
pub fn result_of<J: Job>(job: &J) -> Result<J::Report, Problems> {
    job.stopped().map_or_else(|| Ok(job.report()), |limit| Err(limit.clone().into()))
}

/// Runs a job to its end on this thread.
pub fn run_here<J: Job>(job: J) -> Result<J::Report, Problems> {
    let mut driver = Driver::new(job);
    while let Some((number, task)) = driver.next_task() {
        driver.accept(number, task.run());
    }
    result_of(driver.job())
}

/// A job whose tasks are all known at the start. Its report is their outcomes so far, in order.
pub struct Batch<T: Task> {
    unsent: VecDeque<T>,
    size: usize,
    effort: f64,
    outcomes: Vec<T::Outcome>,
}

impl<T: Task> Batch<T> {
    pub fn new(tasks: impl IntoIterator<Item = T>) -> Batch<T> {
        let unsent: VecDeque<T> = tasks.into_iter().collect();
        let effort = unsent.iter().map(T::effort).sum();
        Batch { size: unsent.len(), effort, unsent, outcomes: Vec::new() }
    }
}

impl<T: Task<Outcome: Clone>> Job for Batch<T> {
    type Task = T;
    type Report = Vec<T::Outcome>;

    fn next_task(&mut self) -> Option<T> {
        self.unsent.pop_front()
    }

    fn accept(&mut self, outcome: T::Outcome) {
        self.outcomes.push(outcome);
    }

    fn progress(&self) -> Progress {
        let done = self.outcomes.len() == self.size;
        let share = if done { 1.0 } else { self.outcomes.len() as f64 / self.size as f64 };
        Progress { battles: 0, share, done }
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn report(&self) -> Vec<T::Outcome> {
        self.outcomes.clone()
    }
}
