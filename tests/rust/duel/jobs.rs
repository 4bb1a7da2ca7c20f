use oddsmith::duel::{Report, Request, VerdictKind};
use oddsmith::{Job, Reply, Task};
use oddsmith_engine::duel::{DuelJob, DuelTask};
use oddsmith_engine::job::{Driver, Job as _, Task as _, run_here};
use oddsmith_engine::wire;

use crate::duel;

fn report(job: &Job) -> Report {
    let Reply::Duel(report) = job.reply() else { panic!("not a duel") };
    report
}

/// As `workers` workers would at their worst: through bytes, last first, and every outcome twice.
fn drive(request: &Request, workers: usize) -> Report {
    let mut driver = Driver::new(DuelJob::new(request.clone()).expect("a valid duel"));
    while !driver.job().progress().done {
        let tasks: Vec<_> = std::iter::from_fn(|| driver.next_task()).take(workers).collect();
        assert!(!tasks.is_empty());
        for (number, task) in tasks.iter().rev() {
            let bytes = wire::run_task::<DuelTask>(&wire::write_task(task)).expect("a task");
            for _ in 0..2 {
                driver.accept(*number, wire::read(&bytes).expect("an outcome"));
            }
        }
    }
    driver.job().report()
}

#[test]
fn one_seed_gives_the_same_figures_on_any_number_of_workers() {
    let mut until = Request::default();
    until.until = Some(0.001);
    let mut many = Request::default();
    many.runs = 5_000_000;
    for request in [many, until] {
        for workers in [1, 2, 7] {
            assert_eq!(drive(&request, workers), request.run().unwrap());
        }
    }
}

/// If this changes, so must the engine's version: links promise their digits within one.
#[test]
fn a_seed_keeps_its_digits() {
    let mut long = duel("50/40/50/50000", "52/38/49/50000");
    (long.runs, long.rules.crit) = (500, 0.1);
    let digits = [Request::default(), long].map(|request| {
        let side = request.run().unwrap().simulated.unwrap().a;
        format!("{} {:?}", side.win, side.damage_per_hit)
    });
    insta::assert_snapshot!(format!("{} {digits:?}", oddsmith::VERSION));
}

#[test]
fn a_stopped_run_equals_a_run_of_that_many_battles() {
    let mut request = Request::default();
    request.runs = 10_000_000;
    let mut job = Job::new(request.clone()).unwrap();
    let tasks: Vec<Task> = std::iter::from_fn(|| job.next_task()).take(12).collect();
    // With one task missing, nothing after it counts.
    for task in tasks[..8].iter().chain(&tasks[9..]) {
        job.accept(task.run());
    }
    request.runs = job.progress().battles;
    assert!(!job.is_done());
    assert_eq!(report(&job), request.run().unwrap());
}

#[test]
fn until_stops_soon_after_the_margin_is_reached() {
    let mut request = Request::default();
    request.until = Some(0.001);
    let run = request.run().unwrap().simulated.unwrap();
    assert!(run.a.win_high - run.a.win <= 0.001 && run.a.win - run.a.win_low <= 0.001);
    assert!((600_000..700_000).contains(&run.battles), "{}", run.battles);
}

#[test]
fn a_late_task_holds_back_only_so_many_others() {
    let mut request = Request::default();
    request.runs = 10_000_000_000;
    let mut job = Job::new(request).unwrap();
    assert_eq!(std::iter::from_fn(|| job.next_task()).count(), 256);
}

#[test]
fn a_fight_that_nobody_can_win_is_a_draw_without_being_played() {
    for (a, b, crit) in [("0/10/10/50", "0/10/10/50", 0.0), ("5/5/5/1e12", "5/5/5/1e12", 0.5)] {
        let mut request = duel(a, b);
        (request.runs, request.rules.round_limit) = (10_000_000_000, 1_000_000);
        request.rules.crit = crit;
        let report = request.run().unwrap();
        assert_eq!(report.verdict.unwrap().kind, VerdictKind::Draw);
        assert_eq!((report.exact.unwrap().draw, report.simulated.unwrap().draw), (1.0, 1.0));
    }
}

#[test]
fn a_request_out_of_range_is_refused_with_every_problem() {
    let mut request = duel("-1/NaN/1e13/0", "1/1/1/1");
    (request.runs, request.rules.miss, request.seed) = (0, 1.5, u64::MAX);
    let problems = Job::new(request).unwrap_err();
    let places: Vec<&str> = problems.iter().map(|problem| problem.place.as_str()).collect();
    assert_eq!(places, ["a.attack", "a.defense", "a.speed", "a.hp", "rules.miss", "runs", "seed"]);
}

#[test]
fn a_job_that_goes_on_from_anothers_count_ends_on_the_same_digits() {
    let mut request = Request::default();
    request.runs = 2_000_000;
    let job = || DuelJob::simulation(request.clone()).unwrap();
    let mut first = job();
    let outcome = first.next_task().unwrap().run();
    first.accept(outcome);
    assert!((1..request.runs).contains(&first.progress().battles));
    let counted = wire::read(&wire::write(first.counted())).unwrap();
    assert_eq!(run_here(job().after(counted)), run_here(job()));
}
