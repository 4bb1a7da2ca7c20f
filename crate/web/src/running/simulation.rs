//! Keeps a simulation in step with a fight that is being edited, and starts it again only when it must.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_base::{Problem, Problems};
use oddsmith_engine::job::{Job, result_of};
use oddsmith_forms::run_size::RunSize;

use super::runner::SharedDriver;
use super::{Runner, Stage, Started};
use crate::browser::fresh_seed;

const TYPING_PAUSE_MS: u64 = 200;

/// Makes a job in short steps, so that no keystroke waits for all of it. It gives `None` until the last step.
pub type Preparing<J> = Box<dyn FnMut() -> Option<Result<J, Problems>>>;

/// All that a fight's figures depend on, apart from the size of the run. Two that are equal have the same odds.
pub trait Fight: Clone + PartialEq + Send + Sync + 'static {
    type Job: Job<Report: Send + Sync + 'static> + 'static;
    const USUAL_RUNS: u64;
    /// The most work, in seconds, that starts whole when a fight is opened. A longer run opens on its first battles.
    const LONGEST_ON_OPENING: f64;
    /// The most work, in seconds, that starts after an edit. A longer run waits for a click.
    const LONGEST_AFTER_EDIT: f64;
    /// How a run starts that the user did not ask for.
    const UNASKED: Started;

    /// `size` has a seed.
    fn prepare(&self, size: RunSize) -> Preparing<Self::Job>;

    /// What a [`RunSize`] counts for this job.
    fn noun(_: &Self::Job) -> &'static str {
        "battle"
    }
}

type Report<F> = <<F as Fight>::Job as Job>::Report;

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Opening,
    Edit,
    Click,
}

struct Finished<F: Fight> {
    fight: F,
    run: RunSize,
    driver: SharedDriver<F::Job>,
}

pub struct Simulation<F: Fight> {
    pub runner: Runner,
    /// The last fight that had no mistake, and the run that is wanted of it.
    wanted: StoredValue<(Option<F>, Option<RunSize>)>,
    /// It outlasts edits, so that their effect shows against the same luck.
    fresh_seed: StoredValue<u64>,
    driver: StoredValue<Option<SharedDriver<F::Job>>, LocalStorage>,
    /// The last finished run before the present one, if [`follow_or_recall`](Self::follow_or_recall) is used.
    earlier: StoredValue<Option<Finished<F>>, LocalStorage>,
    /// The run that has started, with its seed.
    pub run: RwSignal<Option<RunSize>>,
    /// The whole run, while `run` is only its first battles.
    pub whole: RwSignal<Option<RunSize>>,
    /// Whether a run is about to start by itself.
    pub is_awaited: RwSignal<bool>,
    /// What the run has counted so far.
    pub report: RwSignal<Option<Arc<Report<F>>>>,
    /// What only preparing or running the job has found.
    pub refused: RwSignal<Vec<Problem>>,
}

impl<F: Fight> Clone for Simulation<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: Fight> Copy for Simulation<F> {}

impl<F: Fight> Simulation<F> {
    pub fn new() -> Self {
        Simulation {
            runner: Runner::new(),
            wanted: StoredValue::new((None, None)),
            fresh_seed: StoredValue::new(fresh_seed()),
            driver: StoredValue::new_local(None),
            earlier: StoredValue::new_local(None),
            run: RwSignal::new(None),
            whole: RwSignal::new(None),
            is_awaited: RwSignal::new(false),
            report: RwSignal::new(None),
            refused: RwSignal::new(Vec::new()),
        }
    }

    /// Takes up the form as it now is. `size` is `None` while its fields have a mistake, which leaves a run alone.
    pub fn follow(self, fight: F, size: Option<RunSize>, is_opening: bool) {
        let is_new = self.wanted.with_value(|wanted| wanted.0.as_ref() != Some(&fight));
        let is_same_size = self.wanted.with_value(|wanted| wanted.1 == size);
        self.wanted.set_value((Some(fight), size));
        let run = self.whole.get_untracked().or(self.run.get_untracked());
        let is_met = size.is_none_or(|size| run.is_some_and(|run| size.is_met_by(run)));
        if !is_new && (is_same_size || is_met) {
            return;
        }
        self.forget();
        let Some(size) = size else { return };
        let (cause, pause) =
            if is_opening { (Cause::Opening, 0) } else { (Cause::Edit, TYPING_PAUSE_MS) };
        self.is_awaited.set(true);
        self.runner.after(pause, move || self.prepare(self.seeded(size), cause));
    }

    /// Like [`follow`](Self::follow) for a fight that is opened. An undo brings back the answer that a long job has given.
    pub fn follow_or_recall(self, fight: F, size: RunSize) {
        let known = self.fight().zip(self.run.get_untracked()).zip(self.driver.get_value());
        let left = known.map(|((fight, run), driver)| Finished { fight, run, driver });
        let left = left.filter(|it| it.fight != fight && it.driver.borrow().job().progress().done);
        let is_asked = |it: &mut Finished<F>| it.fight == fight && it.run == self.seeded(size);
        let recalled = self.earlier.write_value().take_if(is_asked);
        if left.is_some() {
            self.earlier.set_value(left);
        }
        let Some(Finished { run, driver, .. }) = recalled else {
            return self.follow(fight, Some(size), true);
        };
        self.forget();
        self.wanted.set_value((Some(fight), Some(size)));
        self.run.set(Some(run));
        let driver = self.runner.take_up(driver, F::UNASKED, move |job| self.take_report(job));
        self.driver.set_value(Some(driver));
    }

    /// Runs all the battles, however long that takes. After a finished run it takes a new seed.
    pub fn calculate(self) {
        if untrack(|| self.runner.stage() == Some(Stage::Done) && self.whole.read().is_none()) {
            self.fresh_seed.set_value(fresh_seed());
        }
        if let Some(size) = self.wanted.with_value(|wanted| wanted.1) {
            self.start_again(self.seeded(size));
        }
    }

    /// Runs what a short or a stopped run has left.
    pub fn run_the_rest(self) {
        match self.whole.get_untracked() {
            Some(whole) => self.start_again(whole),
            None => self.runner.resume(),
        }
    }

    fn start_again(self, size: RunSize) {
        self.forget();
        self.is_awaited.set(true);
        self.prepare(size, Cause::Click);
    }

    fn seeded(self, size: RunSize) -> RunSize {
        RunSize { seed: size.seed.or(Some(self.fresh_seed.get_value())), ..size }
    }

    fn forget(self) {
        self.runner.forget();
        self.driver.set_value(None);
        self.run.set(None);
        self.whole.set(None);
        self.is_awaited.set(false);
        self.report.set(None);
        self.refused.maybe_update(|refused| !std::mem::take(refused).is_empty());
    }

    fn prepare(self, size: RunSize, cause: Cause) {
        if let Some(fight) = self.fight() {
            self.go_on_preparing(fight.prepare(size), size, cause);
        }
    }

    fn go_on_preparing(self, mut step: Preparing<F::Job>, size: RunSize, cause: Cause) {
        let job = match step() {
            None => return self.runner.after(0, move || self.go_on_preparing(step, size, cause)),
            Some(Err(problems)) => return self.refuse(&problems),
            Some(Ok(job)) => job,
        };
        let is_whole = self.whole.read_untracked().is_none();
        match cause {
            Cause::Opening if is_whole && job.effort() > F::LONGEST_ON_OPENING => {
                self.whole.set(Some(size));
                self.prepare(size.shortened(job.effort(), F::USUAL_RUNS), cause);
            }
            Cause::Edit if job.effort() > F::LONGEST_AFTER_EDIT => self.is_awaited.set(false),
            Cause::Click => self.start(job, size, Started::ByTheUser),
            _ => self.start(job, size, F::UNASKED),
        }
    }

    fn start(self, job: F::Job, size: RunSize, started: Started) {
        self.run.set(Some(size));
        let driver = self.runner.start(job, started, move |job| self.take_report(job));
        self.driver.set_value(Some(driver));
    }

    fn take_report(self, job: &F::Job) {
        self.is_awaited.set(false);
        match result_of(job) {
            Ok(report) => self.report.set(Some(Arc::new(report))),
            Err(problems) => self.refuse(&problems),
        }
    }

    fn refuse(self, problems: &Problems) {
        self.forget();
        self.refused.set(problems.iter().cloned().collect());
    }

    pub fn fight(self) -> Option<F> {
        self.wanted.with_value(|wanted| wanted.0.clone())
    }

    pub fn with_job<T>(self, read: impl FnOnce(&F::Job) -> T) -> Option<T> {
        self.driver.get_value().map(|driver| read(driver.borrow().job()))
    }

    /// Goes on with a job of `fight` that began elsewhere. `size` is that of the job, and has its seed.
    pub fn take_over(self, fight: F, size: RunSize, whole: Option<RunSize>, job: F::Job) {
        self.forget();
        self.wanted.update_value(|wanted| wanted.0 = Some(fight));
        self.fresh_seed.update_value(|seed| *seed = size.seed.unwrap_or(*seed));
        self.whole.set(whole);
        self.take_report(&job);
        self.start(job, size, Started::ByTheUser);
    }
}
