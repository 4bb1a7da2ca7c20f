//! Encounters of classes and monsters under d20 rules.

mod classes;
mod form;
mod lists;
mod monsters;
mod one_against_one;
mod stat_blocks;

use std::sync::{Arc, LazyLock};

use oddsmith::battle::{Report, Request, Simulated};
use oddsmith_engine::battle::BattleJob;
use oddsmith_engine::d20::{self, Assumptions, Library};
use oddsmith_engine::job::{Job, Task};

static LIBRARY: LazyLock<Arc<Library>> =
    LazyLock::new(|| Library::read(d20::RULES, d20::MONSTERS).expect("the library").into());

fn scenario(party: &str, steps: &[&str]) -> String {
    let steps = Vec::from_iter(steps.iter().map(|&step| step.to_owned()));
    d20::scenario_of(party, &steps, Assumptions::default(), (&LIBRARY, &[]))
        .unwrap_or_else(|problems| panic!("{problems}"))
}

/// The report once the battles are played. Trying for exact odds, which comes next, would take far longer than they do.
fn run(text: &str, set: &[&str], runs: u64) -> Report {
    let mut request = Request::new(text);
    (request.runs, request.set) = (runs, set.iter().map(|&change| change.into()).collect());
    let mut job = BattleJob::new(request).unwrap_or_else(|problems| panic!("{problems}\n{text}"));
    while job.progress().battles < runs {
        let task = job.next_task().unwrap_or_else(|| panic!("{:?}\n{text}", job.stopped()));
        job.accept(task.run());
    }
    job.report()
}

fn figures(party: &str, foes: &str, runs: u64) -> Simulated {
    run(&scenario(party, &[foes]), &[], runs).simulated.expect("figures")
}
