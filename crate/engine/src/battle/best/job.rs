//! The searches for suggested tactics and for best play, as one job.

use std::collections::VecDeque;
use std::sync::Arc;

use oddsmith_base::{Problem, Problems};
use serde::{Deserialize, Serialize};

use super::random_journeys::RandomJourneys;
use super::rewritten::rewritten;
use super::{Report, Request};
use crate::battle::best_play::{self, BestPlayJob, BestPlayOutcome, BestPlayTask};
use crate::battle::check::check;
use crate::battle::load::{Loaded, Loading};
use crate::battle::suggest::{self, SuggestJob, SuggestOutcome, SuggestTask, Sums, TacticsChange};
use crate::battle::trial::Warning;
use crate::job::{Batch, Job, Progress, Task};

/// The budget of the search for suggestions at an effort of 1, in seconds of one core.
const SECONDS_FOR_SUGGESTIONS: f64 = 30.0;

/// The tactics that a [`BestPlayJob`] starts from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Tactics {
    Typed,
    Suggested,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum BestTask {
    Suggest(SuggestTask),
    Play(Tactics, BestPlayTask),
    RandomJourneys(RandomJourneys),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum BestOutcome {
    Suggest(SuggestOutcome),
    Play(Tactics, BestPlayOutcome),
    RandomJourneys(Result<Sums, Warning>),
}

impl Task for BestTask {
    const NAME: &str = "best";
    type Outcome = BestOutcome;

    fn run(&self) -> BestOutcome {
        match self {
            BestTask::Suggest(task) => BestOutcome::Suggest(task.run()),
            BestTask::Play(tactics, task) => BestOutcome::Play(*tactics, task.run()),
            BestTask::RandomJourneys(task) => BestOutcome::RandomJourneys(task.run()),
        }
    }

    fn effort(&self) -> f64 {
        match self {
            BestTask::Suggest(task) => task.effort(),
            BestTask::Play(_, task) => task.effort(),
            BestTask::RandomJourneys(task) => task.effort(),
        }
    }
}

/// Each part gets its own outcomes in its own order, so it does not matter how their tasks are interleaved.
pub struct BestJob {
    pub(super) request: Arc<Request>,
    pub(super) loaded: Loaded,
    pub(super) suggesting: SuggestJob,
    /// By [`Tactics`]. A journey has neither, and the second begins when the suggestions are final.
    pub(super) playing: [Option<BestPlayJob>; 2],
    /// The tasks with which the job of the typed tactics begins. They give the first bars, and solve a small fight.
    opening: VecDeque<BestPlayTask>,
    /// Empty for one fight.
    pub(super) random_journeys: Batch<RandomJourneys>,
    stopped: Option<Problem>,
}

impl BestJob {
    pub fn new(request: Request) -> Result<BestJob, Problems> {
        let loaded = Loading::new(&request.scenario, &request.set)
            .and_then(Loading::finish_without_variants)
            .map_err(|found| {
                Problems::of([request.problems(), found.iter().cloned().collect()].concat())
            })?;
        Problems::check(request.problems())?;
        let &Request { side, seed, effort, .. } = &request;
        let settings = suggest::Settings { side, seed, seconds: SECONDS_FOR_SUGGESTIONS * effort };
        let mut typed = (!loaded.catalog.is_about_journey)
            .then(|| BestPlayJob::new(loaded.base.clone(), request.settings()));
        let journeys = typed.is_none().then(|| RandomJourneys::tasks(&loaded.document, &request));
        Ok(BestJob {
            opening: std::iter::from_fn(|| typed.as_mut()?.next_task()).collect(),
            random_journeys: Batch::new(journeys.unwrap_or_default()),
            suggesting: SuggestJob::new(&loaded.document, settings),
            playing: [typed, None],
            request: request.into(),
            loaded,
            stopped: None,
        })
    }

    /// The job that measures the suggested tactics as the typed ones are. `None` if there are none.
    fn play_suggested(&self) -> Option<BestPlayJob> {
        let found = self.suggesting.report().suggestions.into_iter();
        let changes: Vec<TacticsChange> = found.map(|it| it.change).collect();
        self.playing[0].as_ref().filter(|_| !changes.is_empty())?;
        let scenario =
            check(&rewritten(&self.loaded.document, &changes).ok()?.document).ok()?.scenario;
        Some(BestPlayJob::new(
            scenario,
            best_play::Settings { only_tactics: true, ..self.request.settings() },
        ))
    }
}

impl Request {
    fn settings(&self) -> best_play::Settings {
        let usual = best_play::Settings::new(self.side, self.seed);
        best_play::Settings { exact: self.exact, effort: self.effort, ..usual }
    }
}

fn next_task_of<J: Job>(job: &mut J) -> Option<J::Task> {
    if job.progress().done { None } else { job.next_task() }
}

impl Job for BestJob {
    type Task = BestTask;
    type Report = Report;

    fn next_task(&mut self) -> Option<BestTask> {
        if let Some(task) = self.opening.pop_front() {
            return Some(BestTask::Play(Tactics::Typed, task));
        }
        let suggest = next_task_of(&mut self.suggesting).map(BestTask::Suggest);
        // Outcomes are taken in order, so the long tasks that follow would hold up the first suggestion.
        if suggest.is_some() || !self.suggesting.is_past_first_round() {
            return suggest;
        }
        let play = [Tactics::Typed, Tactics::Suggested].into_iter().find_map(|tactics| {
            let job = self.playing[tactics as usize].as_mut()?;
            next_task_of(job).map(|task| BestTask::Play(tactics, task))
        });
        play.or_else(|| self.random_journeys.next_task().map(BestTask::RandomJourneys))
    }

    fn accept(&mut self, outcome: BestOutcome) {
        let stopped = match outcome {
            BestOutcome::Suggest(outcome) => {
                self.suggesting.accept(outcome);
                if self.suggesting.progress().done {
                    self.playing[Tactics::Suggested as usize] = self.play_suggested();
                }
                self.suggesting.stopped().cloned()
            }
            BestOutcome::RandomJourneys(outcome) => {
                self.random_journeys.accept(outcome.clone());
                outcome.err().map(Problem::from)
            }
            BestOutcome::Play(tactics, outcome) => {
                let job =
                    self.playing[tactics as usize].as_mut().filter(|job| !job.progress().done);
                job.and_then(|job| {
                    job.accept(outcome);
                    job.stopped().cloned()
                })
            }
        };
        self.stopped = stopped.map(|problem| self.loaded.document.locate(problem));
    }

    fn progress(&self) -> Progress {
        let playing = self.playing.iter().flatten().map(BestPlayJob::progress);
        let parts: Vec<Progress> =
            [self.suggesting.progress()].into_iter().chain(playing).collect();
        let done = self.stopped.is_some()
            || parts.iter().all(|part| part.done) && self.random_journeys.progress().done;
        // The last part is short, and counting it would set the share back as it begins.
        let long = &parts[..parts.len().min(2)];
        let share = long.iter().map(|part| part.share).sum::<f64>() / long.len() as f64;
        let battles = parts.iter().map(|part| part.battles).sum();
        Progress { battles, share: if done { 1.0 } else { share.min(0.99) }, done }
    }

    fn effort(&self) -> f64 {
        self.suggesting.effort()
            + self.playing.iter().flatten().map(BestPlayJob::effort).sum::<f64>()
    }

    fn report(&self) -> Report {
        Report::new(self)
    }

    fn stopped(&self) -> Option<&Problem> {
        self.stopped.as_ref()
    }
}
