use oddsmith::battle::{Pick, Report};
use oddsmith::{Job, Reply, Side};
use oddsmith_engine::battle::PRESETS;

use crate::support::on_workers;
use crate::{changed, report};

fn reply(job: &Job) -> Report {
    let Reply::Battle(report) = job.reply() else { panic!("not a battle") };
    report
}

#[test]
fn one_seed_gives_the_same_figures_on_any_number_of_workers() {
    let mut request = changed("boss", &[]);
    (request.variants, request.replay) = (true, Some(Pick::Longest));
    for workers in [2, 7] {
        assert_eq!(on_workers(request.clone(), workers), Reply::Battle(report(&request)));
    }
}

/// If this changes, so must the engine's version: links promise their digits within one.
#[test]
fn a_seed_keeps_its_digits() {
    let digits = PRESETS[..4].iter().map(|preset| {
        let run = report(&changed(preset.id, &[])).simulated.unwrap();
        format!("{} {} {}\n", preset.id, run.a.win, run.rounds)
    });
    insta::assert_snapshot!(format!("{}\n{}", oddsmith::VERSION, digits.collect::<String>()));
}

#[test]
fn a_stopped_run_equals_a_run_of_that_many_battles() {
    let mut request = changed("gamble", &[]);
    (request.runs, request.variants) = (1_000_000, true);
    let mut job = Job::new(request.clone()).unwrap();
    for _ in 0..25 {
        let task = job.next_task().unwrap();
        job.accept(task.run());
    }
    request.runs = job.progress().battles;
    assert!(request.runs > 0 && !job.is_done());
    assert_eq!(reply(&job), report(&request));
}

#[test]
fn a_variant_is_its_changes_on_the_same_streams_and_leaves_the_base_alone() {
    let mut request = changed("dragon", &["variants[0].set={}"]);
    let alone = report(&request).simulated;
    request.variants = true;
    let Report { simulated, variants, .. } = report(&request);
    assert_eq!(simulated, alone);
    assert_eq!(variants[0].difference.rounds.high, Some(0.0));

    let weaker = report(&changed("dragon", &["units.dragon.hp=1000"])).simulated.unwrap();
    assert_eq!(
        (variants[7].simulated.a.win, variants[7].simulated.rounds),
        (weaker.a.win, weaker.rounds)
    );
    assert!(
        (variants[7].difference.a_win.value - (weaker.a.win - alone.unwrap().a.win)).abs() < 1e-12
    );
}

#[test]
fn pairing_makes_a_small_difference_clear() {
    let mut request = changed("dragon", &["variants=[{ set = { 'units.dragon.hp' = 1980 } }]"]);
    request.variants = true;
    let report = report(&request);
    let (base, change) = (report.simulated.unwrap().a, report.variants[0].difference.a_win);
    assert!(change.low > Some(0.0));
    assert!(change.high.unwrap() - change.low.unwrap() < (base.win_high - base.win_low) / 2.0);
}

#[test]
fn until_stops_once_the_margin_is_reached() {
    let mut request = changed("dragon", &[]);
    request.until = Some(0.005);
    let run = report(&request).simulated.unwrap();
    assert!(run.a.win_high - run.a.win <= 0.005 && run.battles < 70_000);
}

#[test]
fn each_pick_replays_a_battle_of_its_kind() {
    let mut request = changed("dragon", &[]);
    let lengths = report(&request).simulated.unwrap().lengths;
    let [shortest, median, longest, win, loss] =
        [Pick::Shortest, Pick::Median, Pick::Longest, Pick::Win, Pick::Loss].map(|pick| {
            request.replay = Some(pick);
            report(&request).replay.unwrap()
        });
    let by = |rounds: u32| lengths[..rounds as usize].iter().sum::<f64>();
    assert!(by(shortest.rounds - 1) == 0.0 && by(shortest.rounds) > 0.0);
    assert!(by(median.rounds - 1) < 0.5 && by(median.rounds) >= 0.5);
    assert_eq!(longest.rounds as usize, lengths.len());
    assert_eq!((win.winner, loss.winner), (Some(Side::A), Some(Side::B)));
}

#[test]
fn the_figures_of_a_run_add_up() {
    for preset in PRESETS {
        let run = report(&changed(preset.id, &[])).simulated.unwrap();
        let near = |one: f64, other: f64| {
            assert!((one - other).abs() < 1e-6, "{}: {one} {other}", preset.id)
        };
        near(run.a.win + run.b.win + run.draw, 1.0);
        near(run.lengths.iter().sum(), 1.0);
        near(*run.a.won_by_round.last().unwrap(), run.a.win);
        near(run.a.falls_by_count[0], 1.0 - run.a.anyone_falls);
        let units = || run.units.iter().map(|(_, unit)| unit);
        near(units().filter(|unit| unit.side == Side::A).map(|unit| unit.falls).sum(), run.a.falls);
        near(
            units().map(|unit| unit.damage_dealt).sum(),
            units().map(|unit| unit.damage_taken).sum(),
        );
        assert!(units().all(|unit| unit.down <= unit.falls));
    }
}
