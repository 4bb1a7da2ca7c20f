//! The job that the `oddsmith` crate offers: a [`Driver`] for any subject, with its insides hidden.

use std::fmt;

use oddsmith_base::Problems;

use crate::job::{Driver, Job as _, Progress, Task as _, result_of};
use crate::request::{SubjectJob, SubjectOutcome, SubjectTask};
use crate::{Reply, Request};

/// The work behind one [`Request`].
///
/// Take tasks from it, run them on any thread, and hand their outcomes back in any order. They are
/// counted in the order in which they went out, so the reply does not depend on who ran what.
pub struct Job(Driver<SubjectJob>);

/// A piece of a [`Job`], which usually takes a few milliseconds.
#[derive(Clone, Debug)]
pub struct Task(u64, SubjectTask);

/// The result of a [`Task`].
#[derive(Clone, Debug)]
pub struct Outcome(u64, SubjectOutcome);

impl Job {
    /// Checks the request, and plans the work.
    pub fn new(request: impl Into<Request>) -> Result<Job, Problems> {
        Ok(Job(Driver::new(SubjectJob::new(request.into())?)))
    }

    /// The next task, or `None` when the job is done or must first get the outcomes of earlier tasks.
    pub fn next_task(&mut self) -> Option<Task> {
        self.0.next_task().map(|(number, task)| Task(number, task))
    }

    /// Takes the outcome of one of this job's tasks. One that comes twice is counted once.
    pub fn accept(&mut self, Outcome(number, outcome): Outcome) {
        self.0.accept(number, outcome);
    }

    /// Whether the reply is final. Tasks that are still out are then no longer needed.
    pub fn is_done(&self) -> bool {
        self.progress().done
    }

    /// How far the job has come.
    pub fn progress(&self) -> Progress {
        self.0.job().progress()
    }

    /// The answer from what has been counted so far.
    pub fn reply(&self) -> Reply {
        self.0.job().report()
    }

    /// Like [`reply`](Job::reply), but an error if the job ended without an answer because a battle overran a limit,
    /// such as that on hits. `reply` is then unfinished, and names the limit among its warnings.
    pub fn result(&self) -> Result<Reply, Problems> {
        result_of(self.0.job())
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl Task {
    /// Does the work.
    pub fn run(&self) -> Outcome {
        Outcome(self.0, self.1.run())
    }
}
