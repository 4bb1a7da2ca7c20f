//! Drives any job on a pool of workers. It knows no subject.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::{Promise, Uint8Array};
use leptos::prelude::window;
use oddsmith_engine::job::{Driver, Job, Progress, Task};
use oddsmith_engine::wire;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::browser::host::{self, Worker};
use crate::browser::seconds;

const MOST_WORKERS: usize = 32;
/// Less work than this, in seconds, is not worth starting one more worker for.
const EFFORT_A_WORKER: f64 = 0.02;
/// A worker has its next task before it has finished this one.
const TASKS_A_WORKER: usize = 2;
/// Workers that may die in a row, with nothing done, before the run gives up.
const MOST_DEATHS: u32 = 3;
/// Each report redraws the page, on a core that a worker could have had.
const SECONDS_BETWEEN_REPORTS: f64 = 0.25;

thread_local! {
    static IDLE: RefCell<Vec<Worker>> = const { RefCell::new(Vec::new()) };
}

pub fn end_idle_workers() {
    IDLE.take().iter().for_each(Worker::stop);
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Running,
    Done,
    Stopped,
    Failed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    pub stage: Stage,
    pub progress: Progress,
    /// The time that workers have been at it.
    pub seconds: f64,
}

pub struct EncodedTask {
    number: u64,
    bytes: Vec<u8>,
    effort: f64,
}

/// A job's driver with its tasks and outcomes as bytes, so that one pool serves every kind of job.
pub trait EncodedJob {
    fn next_task(&mut self) -> Option<EncodedTask>;
    /// Whether the outcome could be read.
    fn accept(&mut self, number: u64, outcome: &[u8]) -> bool;
    fn progress(&self) -> Progress;
    fn effort(&self) -> f64;
}

impl<J: Job> EncodedJob for Driver<J> {
    fn next_task(&mut self) -> Option<EncodedTask> {
        let (number, task) = Driver::next_task(self)?;
        Some(EncodedTask { number, bytes: wire::write_task(&task), effort: task.effort() })
    }

    fn accept(&mut self, number: u64, outcome: &[u8]) -> bool {
        wire::read(outcome).map(|outcome| Driver::accept(self, number, outcome)).is_some()
    }

    fn progress(&self) -> Progress {
        self.job().progress()
    }

    fn effort(&self) -> f64 {
        self.job().effort()
    }
}

/// A job with all that outlasts a stop, so that another [`Run`] can take it up.
pub struct ResumableJob {
    job: Rc<RefCell<dyn EncodedJob>>,
    /// Called at once, a few times a second after that, and at the end.
    report: Box<dyn Fn(Status)>,
    unanswered: RefCell<Vec<Rc<EncodedTask>>>,
    pub seconds: Cell<f64>,
}

impl ResumableJob {
    pub fn new(job: Rc<RefCell<dyn EncodedJob>>, report: Box<dyn Fn(Status)>) -> Rc<ResumableJob> {
        Rc::new(ResumableJob {
            job,
            report,
            unanswered: RefCell::default(),
            seconds: Cell::new(0.0),
        })
    }
}

/// Workers at a job. Dropping it ends their work, without a last report.
pub struct Run(Rc<Shared>);

struct Shared {
    work: Rc<ResumableJob>,
    /// The tasks that an earlier run left unanswered.
    left_over: RefCell<VecDeque<Rc<EncodedTask>>>,
    cores: usize,
    workers: Cell<usize>,
    busy: RefCell<Vec<Worker>>,
    /// When the first worker was ready.
    started: Cell<Option<f64>>,
    reported: Cell<f64>,
    is_over: Cell<bool>,
}

impl Run {
    /// `spared` cores are left to the page, if there are more.
    pub fn start(work: Rc<ResumableJob>, spared: usize) -> Run {
        let cores = window().navigator().hardware_concurrency() as usize;
        let left_over = RefCell::new(work.unanswered.borrow().iter().cloned().collect());
        let shared = Rc::new(Shared {
            work,
            left_over,
            cores: cores.saturating_sub(spared).clamp(1, MOST_WORKERS),
            workers: Cell::new(0),
            busy: RefCell::default(),
            started: Cell::new(None),
            reported: Cell::new(0.0),
            is_over: Cell::new(false),
        });
        if shared.is_done() {
            shared.finish(Stage::Done);
        } else {
            shared.report(Stage::Running);
            shared.add_workers();
        }
        Run(shared)
    }

    pub fn work(&self) -> Rc<ResumableJob> {
        self.0.work.clone()
    }

    /// Ends the work at once, and reports what has been counted.
    pub fn stop(&self) {
        self.0.finish(Stage::Stopped);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.0.end_busy_workers();
    }
}

impl Shared {
    fn is_done(&self) -> bool {
        self.work.job.borrow().progress().done
    }

    fn next_task(&self) -> Option<Rc<EncodedTask>> {
        self.left_over.borrow_mut().pop_front().or_else(|| {
            let task = Rc::new(self.work.job.borrow_mut().next_task()?);
            self.work.unanswered.borrow_mut().push(task.clone());
            Some(task)
        })
    }

    fn add_workers(self: &Rc<Self>) {
        // Asked each time, since a job may learn its effort as it goes.
        let wanted = (self.work.job.borrow().effort() / EFFORT_A_WORKER).ceil() as usize;
        while !self.is_over.get()
            && self.workers.get() < wanted.clamp(1, self.cores)
            && let Some(task) = self.next_task()
        {
            self.workers.update(|workers| workers + 1);
            spawn_local(self.clone().keep_a_worker_busy(VecDeque::from([task])));
        }
    }

    /// A worker that dies is replaced, and its tasks are sent again.
    async fn keep_a_worker_busy(self: Rc<Self>, mut tasks: VecDeque<Rc<EncodedTask>>) {
        let mut deaths = 0;
        while !self.is_over.get() {
            let idle = (deaths == 0).then(|| IDLE.with_borrow_mut(Vec::pop)).flatten();
            let worker = idle.unwrap_or_else(host::start_worker);
            self.busy.borrow_mut().push(worker.clone());
            let result = self.feed(&worker, &mut tasks, &mut deaths).await;
            self.busy.borrow_mut().retain(|busy| *busy != worker);
            let Err(reason) = result else {
                IDLE.with_borrow_mut(|idle| idle.push(worker));
                self.workers.update(|workers| workers - 1);
                if self.is_done() {
                    self.finish(Stage::Done);
                }
                return;
            };
            worker.stop();
            deaths += 1;
            if deaths == MOST_DEATHS {
                self.finish(Stage::Failed(reason));
            }
        }
    }

    /// Until no task is left for this worker. `tasks` holds what it has not yet answered.
    async fn feed(
        self: &Rc<Self>,
        worker: &Worker,
        tasks: &mut VecDeque<Rc<EncodedTask>>,
        deaths: &mut u32,
    ) -> Result<(), String> {
        self.unless_over(worker.ready()).await?;
        self.started.update(|started| started.or(Some(seconds())));
        let mut answers: VecDeque<Promise> = tasks.iter().map(|task| send(worker, task)).collect();
        loop {
            while tasks.len() < TASKS_A_WORKER
                && let Some(task) = self.next_task()
            {
                answers.push_back(send(worker, &task));
                tasks.push_back(task);
            }
            let Some(answer) = answers.pop_front() else { return Ok(()) };
            let (number, bytes) = (tasks[0].number, self.unless_over(answer).await?);
            if !self.work.job.borrow_mut().accept(number, &Uint8Array::new(&bytes).to_vec()) {
                return Err("a worker's answer could not be read".into());
            }
            self.work.unanswered.borrow_mut().retain(|task| task.number != number);
            tasks.pop_front();
            *deaths = 0;
            self.add_workers();
            if seconds() - self.reported.get() > SECONDS_BETWEEN_REPORTS {
                self.report(Stage::Running);
            }
        }
    }

    async fn unless_over(&self, promise: Promise) -> Result<wasm_bindgen::JsValue, String> {
        let value = JsFuture::from(promise).await.map_err(host::reason)?;
        if self.is_over.get() { Err("stopped".into()) } else { Ok(value) }
    }

    fn report(&self, stage: Stage) {
        let now = seconds();
        if let Some(started) = self.started.get() {
            self.work.seconds.update(|seconds| seconds + now - started);
            self.started.set(Some(now));
        }
        let progress = self.work.job.borrow().progress();
        (self.work.report)(Status { stage, progress, seconds: self.work.seconds.get() });
        self.reported.set(now);
    }

    fn finish(&self, stage: Stage) {
        if !self.is_over.get() {
            self.end_busy_workers();
            self.report(stage);
        }
    }

    /// A busy worker cannot be told to stop, only ended.
    fn end_busy_workers(&self) {
        self.is_over.set(true);
        self.busy.take().iter().for_each(Worker::stop);
    }
}

fn send(worker: &Worker, task: &EncodedTask) -> Promise {
    // Generous, since a phone may be thirty times slower than the estimate.
    let patience = 4.0 + 30.0 * task.effort;
    worker.run(Uint8Array::from(task.bytes.as_slice()), patience * 1000.0)
}
