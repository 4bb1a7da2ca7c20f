use oddsmith::{Job, Outcome, Reply, Request, Task};

/// With so many tasks out at once, sent as bytes and answered last first.
pub fn on_workers(request: impl Into<Request>, workers: usize) -> Reply {
    let mut job = Job::new(request).expect("a valid request");
    while !job.is_done() {
        let tasks: Vec<Task> = std::iter::from_fn(|| job.next_task()).take(workers).collect();
        for task in tasks.iter().rev() {
            let bytes = Task::from_bytes(&task.to_bytes()).expect("a task").run().to_bytes();
            job.accept(Outcome::from_bytes(&bytes).expect("an outcome"));
        }
    }
    job.reply()
}
