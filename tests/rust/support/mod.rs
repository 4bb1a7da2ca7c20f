use oddsmith::{Reply, Request};
use oddsmith_engine::job::{Driver, Job};
use oddsmith_engine::request::{SubjectJob, SubjectTask};
use oddsmith_engine::wire;

/// With so many tasks out at once, sent as bytes and answered last first.
pub fn on_workers(request: impl Into<Request>, workers: usize) -> Reply {
    let mut driver = Driver::new(SubjectJob::new(request.into()).expect("a valid request"));
    while !driver.job().progress().done {
        let tasks: Vec<_> = std::iter::from_fn(|| driver.next_task()).take(workers).collect();
        for (number, task) in tasks.iter().rev() {
            let bytes = wire::run_task::<SubjectTask>(&wire::write_task(task)).expect("a task");
            driver.accept(*number, wire::read(&bytes).expect("an outcome"));
        }
    }
    driver.job().report()
}
