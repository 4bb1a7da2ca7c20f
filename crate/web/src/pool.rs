//! Drives any job on a pool of workers. It knows no subject.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::{Promise, Uint8Array};
use leptos::prelude::window;
use oddsmith::{Job, Progress, Reply};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::browser::host::{self, Hand};
use crate::browser::seconds;

const MOST_WORKERS: usize = 32;
/// Less work than this, in seconds, is not worth starting one more worker for.
const EFFORT_A_WORKER: f64 = 0.02;
/// A worker has its next task before it has finished this one.
const TASKS_A_WORKER: usize = 2;
/// Workers that may die in a row, with nothing done, before the run gives up.
const LIVES: u32 = 3;
/// Each report redraws the page, on a core that a worker could have had.
const SECONDS_BETWEEN_REPORTS: f64 = 0.25;

thread_local! {
    static IDLE: RefCell<Vec<Hand>> = const { RefCell::new(Vec::new()) };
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
    /// Since the first worker was ready.
    pub seconds: f64,
}

/// A task as bytes, and its effort.
type Task = (Vec<u8>, f64);

/// A job, wherever it is kept.
pub trait Errands {
    fn next_task(&mut self) -> Option<Task>;
    /// Whether it could be read.
    fn accept(&mut self, outcome: Vec<u8>) -> bool;
    /// With the effort of the whole.
    fn standing(&self) -> (Progress, f64);
}

/// Any other subject's job is kept behind the door.
impl Errands for Job {
    fn next_task(&mut self) -> Option<Task> {
        self.next_duel_task()
    }

    fn accept(&mut self, outcome: Vec<u8>) -> bool {
        self.accept_duel_outcome(&outcome)
    }

    fn standing(&self) -> (Progress, f64) {
        (self.progress(), self.effort())
    }
}

/// A job at work. Dropping it ends the work, without a last report.
pub struct Run(Rc<Shared>);

struct Shared {
    job: Rc<RefCell<dyn Errands>>,
    report: Box<dyn Fn(Status)>,
    cores: usize,
    hired: Cell<usize>,
    busy: RefCell<Vec<Hand>>,
    started: Cell<Option<f64>>,
    reported: Cell<f64>,
    over: Cell<bool>,
}

impl Run {
    /// `report` is called at once, a few times a second after that, and at the end.
    pub fn start(job: Job, report: impl Fn(Reply, Status) + 'static) -> Run {
        let job = Rc::new(RefCell::new(job));
        Run::drive(job.clone(), 0, move |status| {
            let reply = job.borrow().reply();
            report(reply, status);
        })
    }

    /// `spared` cores are left to the page, if there are more.
    pub fn drive(
        job: Rc<RefCell<dyn Errands>>,
        spared: usize,
        report: impl Fn(Status) + 'static,
    ) -> Run {
        let cores = window().navigator().hardware_concurrency() as usize;
        let cores = cores.saturating_sub(spared).clamp(1, MOST_WORKERS);
        let shared = Rc::new(Shared {
            cores,
            hired: Cell::new(0),
            job,
            report: Box::new(report),
            busy: RefCell::default(),
            started: Cell::new(None),
            reported: Cell::new(0.0),
            over: Cell::new(false),
        });
        if shared.job.borrow().standing().0.done {
            shared.finish(Stage::Done);
        } else {
            shared.report(Stage::Running);
            shared.hire();
        }
        Run(shared)
    }

    pub fn is_running(&self) -> bool {
        !self.0.over.get()
    }

    /// Ends the work at once, and reports what has been counted.
    pub fn stop(&self) {
        self.0.finish(Stage::Stopped);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.0.dismiss();
    }
}

impl Shared {
    fn next_task(&self) -> Option<Task> {
        self.job.borrow_mut().next_task()
    }

    fn hire(self: &Rc<Self>) {
        // Asked each time, since a job may learn its effort as it goes.
        let wanted = (self.job.borrow().standing().1 / EFFORT_A_WORKER).ceil() as usize;
        while !self.over.get()
            && self.hired.get() < wanted.clamp(1, self.cores)
            && let Some(task) = self.next_task()
        {
            self.hired.update(|hired| hired + 1);
            spawn_local(self.clone().shift(VecDeque::from([task])));
        }
    }

    /// Keeps one worker busy, and replaces it if it dies.
    async fn shift(self: Rc<Self>, mut tasks: VecDeque<Task>) {
        let mut lives = LIVES;
        let mut idle = IDLE.with_borrow_mut(Vec::pop);
        while !self.over.get() {
            let hand = idle.take().unwrap_or_else(|| host::start_worker(oddsmith::VERSION));
            self.busy.borrow_mut().push(hand.clone());
            let result = self.work(&hand, &mut tasks, &mut lives).await;
            self.busy.borrow_mut().retain(|busy| *busy != hand);
            let Err(reason) = result else {
                IDLE.with_borrow_mut(|idle| idle.push(hand));
                self.hired.update(|hired| hired - 1);
                if self.job.borrow().standing().0.done {
                    self.finish(Stage::Done);
                }
                return;
            };
            hand.stop();
            lives -= 1;
            if lives == 0 {
                self.finish(Stage::Failed(reason));
            }
        }
    }

    /// Until no task is left for this worker. `tasks` holds what it has not yet answered.
    async fn work(
        self: &Rc<Self>,
        hand: &Hand,
        tasks: &mut VecDeque<Task>,
        lives: &mut u32,
    ) -> Result<(), String> {
        JsFuture::from(hand.ready()).await.map_err(host::reason)?;
        self.started.update(|started| started.or(Some(seconds())));
        let mut answers: VecDeque<Promise> = tasks.iter().map(|task| send(hand, task)).collect();
        loop {
            while tasks.len() < TASKS_A_WORKER
                && let Some(task) = self.next_task()
            {
                answers.push_back(send(hand, &task));
                tasks.push_back(task);
            }
            let Some(answer) = answers.pop_front() else { return Ok(()) };
            let bytes = JsFuture::from(answer).await.map_err(host::reason)?;
            if self.over.get() {
                return Err("stopped".into());
            }
            if !self.job.borrow_mut().accept(Uint8Array::new(&bytes).to_vec()) {
                return Err("a worker's answer could not be read".into());
            }
            tasks.pop_front();
            *lives = LIVES;
            self.hire();
            if seconds() - self.reported.get() > SECONDS_BETWEEN_REPORTS {
                self.report(Stage::Running);
            }
        }
    }

    fn report(&self, stage: Stage) {
        let progress = self.job.borrow().standing().0;
        let elapsed = self.started.get().map_or(0.0, |started| seconds() - started);
        (self.report)(Status { stage, progress, seconds: elapsed });
        self.reported.set(seconds());
    }

    fn finish(&self, stage: Stage) {
        if !self.over.get() {
            self.dismiss();
            self.report(stage);
        }
    }

    /// A busy worker cannot be told to stop, only ended.
    fn dismiss(&self) {
        self.over.set(true);
        self.busy.take().iter().for_each(Hand::stop);
    }
}

fn send(hand: &Hand, task: &Task) -> Promise {
    // Generous, since a phone may be thirty times slower than the estimate.
    let patience = 4.0 + 30.0 * task.1;
    hand.run(Uint8Array::from(task.0.as_slice()), patience * 1000.0)
}
