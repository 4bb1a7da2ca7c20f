//! One job at a time, which can be stopped and taken up again.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use oddsmith_engine::job::{Driver, Job};

use super::pool::{ResumableJob, Run, Stage, Status};
use crate::browser::Delay;

/// A run that nobody asked for stops after this long, and offers the rest.
pub const LONGEST_UNASKED_MS: u64 = 20_000;

pub type SharedDriver<J> = Rc<RefCell<Driver<J>>>;

/// Why a job runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Started {
    ByTheUser,
    ByItself,
    /// As `ByItself`, and one core is left to the page, since the user is likely still typing.
    WhileTyping,
}

#[derive(Clone, Copy)]
pub struct Runner {
    run: StoredValue<Option<Run>, LocalStorage>,
    waiting: Delay,
    reporting: Delay,
    patience: Delay,
    /// `None` while there is no job.
    pub status: RwSignal<Option<Status>>,
}

impl Runner {
    pub fn new() -> Runner {
        Runner {
            run: StoredValue::new_local(None),
            waiting: Delay::new(),
            reporting: Delay::new(),
            patience: Delay::new(),
            status: RwSignal::new(None),
        }
    }

    /// In place of any other job. `report` is called soon, a few times a second after that, and at the end.
    pub fn start<J: Job + 'static>(
        self,
        job: J,
        started: Started,
        report: impl Fn(&J) + 'static,
    ) -> SharedDriver<J> {
        self.take_up(Rc::new(RefCell::new(Driver::new(job))), started, report)
    }

    /// Like [`start`](Self::start), for a job that has run before.
    pub fn take_up<J: Job + 'static>(
        self,
        driver: SharedDriver<J>,
        started: Started,
        report: impl Fn(&J) + 'static,
    ) -> SharedDriver<J> {
        let reported = driver.clone();
        let report = self.reporter(Rc::new(move || report(reported.borrow().job())));
        self.forget();
        self.run(ResumableJob::new(driver.clone(), report), started);
        driver
    }

    /// Each report runs in its own turn of the event loop, after the one that took in the outcome.
    fn reporter(self, report: Rc<dyn Fn()>) -> Box<dyn Fn(Status)> {
        Box::new(move |status| {
            let report = report.clone();
            self.reporting.run(0, move || {
                self.status.set(Some(status));
                report();
            });
        })
    }

    fn run(self, work: Rc<ResumableJob>, started: Started) {
        let spared = usize::from(started == Started::WhileTyping);
        self.run.set_value(Some(Run::start(work, spared)));
        match started {
            Started::ByTheUser => self.patience.cancel(),
            _ => self.patience.run(LONGEST_UNASKED_MS, move || self.stop()),
        }
    }

    /// Does something later, unless the job is forgotten or another starts first.
    pub fn after(self, milliseconds: u64, action: impl FnOnce() + 'static) {
        self.waiting.run(milliseconds, action);
    }

    pub fn stop(self) {
        self.run.try_with_value(|run| run.iter().for_each(Run::stop));
    }

    /// Goes on from where the job was stopped, or failed.
    pub fn resume(self) {
        if let Some(work) = self.run.with_value(|run| run.as_ref().map(Run::work)) {
            self.run(work, Started::ByTheUser);
        }
    }

    /// Shows a status that the job had elsewhere, until its next report, and counts its time on from there.
    pub fn carry_on_from(self, status: Status) {
        if let Some(work) = self.run.with_value(|run| run.as_ref().map(Run::work)) {
            work.seconds.set(status.seconds);
        }
        if status.stage != Stage::Running {
            self.stop();
        }
        self.reporting.cancel();
        self.status.set(Some(status));
    }

    pub fn forget(self) {
        [self.waiting, self.reporting, self.patience].into_iter().for_each(Delay::cancel);
        self.run.set_value(None);
        self.status.set(None);
    }

    pub fn stage(self) -> Option<Stage> {
        self.status.read().as_ref().map(|status| status.stage.clone())
    }

    pub fn is_running(self) -> bool {
        self.stage() == Some(Stage::Running)
    }
}
