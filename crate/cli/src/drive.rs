//! Runs any job on all cores, with progress, until it is done or Ctrl-C is pressed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use oddsmith::Job;
use oddsmith_base::number::{self, Convention};
use oddsmith_engine::job::pace_in_words;

const MOST_THREADS: f64 = 256.0;
/// A quick run shows no bar at all.
const BAR_AFTER: Duration = Duration::from_millis(200);
const BAR_STEPS: u64 = 1000;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn read_threads(text: &str) -> Result<usize, String> {
    let count = number::read(text, Convention::Point).map(|reading| reading.value).ok();
    let count = count.filter(|count| (1.0..=MOST_THREADS).contains(count) && count.fract() == 0.0);
    count
        .map(|count| count as usize)
        .ok_or(format!("enter a whole number from 1 to {MOST_THREADS}"))
}

pub fn run(job: &mut Job, threads: Option<usize>) -> Result<(), String> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    let pool = pool.map_err(|error| format!("cannot start the threads: {error}"))?;
    // Without a handler Ctrl-C still ends the program, only without a report.
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).ok();

    let style = ProgressStyle::with_template("{bar:30} {percent}%  {msg}  {eta} left");
    let bar = ProgressBar::new(BAR_STEPS).with_style(style.map_err(|error| error.to_string())?);
    let (sender, outcomes) = mpsc::channel();
    let (started, mut out) = (Instant::now(), 0);
    while !job.is_done() && !INTERRUPTED.load(Ordering::Relaxed) {
        // Keep two tasks queued per thread, so that no thread sits idle.
        while out < 2 * pool.current_num_threads()
            && let Some(task) = job.next_task()
        {
            let sender = sender.clone();
            pool.spawn_fifo(move || drop(sender.send(task.run())));
            out += 1;
        }
        if let Ok(outcome) = outcomes.recv_timeout(Duration::from_millis(50)) {
            out -= 1;
            job.accept(outcome);
        }
        if started.elapsed() > BAR_AFTER {
            let progress = job.progress();
            bar.set_message(pace_in_words(progress.battles, started.elapsed().as_secs_f64()));
            bar.set_position((progress.share * BAR_STEPS as f64) as u64);
        }
    }
    bar.finish_and_clear();
    Ok(())
}
