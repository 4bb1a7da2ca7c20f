//! The simulation against the exact odds, and both against what must always hold.

use oddsmith::Side;
use oddsmith::duel::Request;
use oddsmith_engine::duel::ChartView;
use oddsmith_engine::summary::InWords;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use crate::duel;
use crate::random::{affordable, duels, duels_with_crits, games, seeded};

/// Bernstein's bound, which holds for rare events too: a fair count fails under 1 in 3 million.
pub fn is_within_sampling_error(found: f64, chance: f64, battles: u64) -> bool {
    let (n, log) = (battles as f64, 15.7);
    let variance = (n * chance * (1.0 - chance)).max(0.0);
    (found - chance).abs() * n <= (2.0 * log * variance).sqrt() + 2.0 * log / 3.0
}

fn agrees_with_its_simulation(request: &Request) -> TestCaseResult {
    let report = request.run().expect("a valid duel");
    prop_assume!(report.exact.is_some());
    let (exact, run) = (report.exact.expect("a figure"), report.simulated.expect("a figure"));
    prop_assert!((exact.a.win + exact.b.win + exact.draw - 1.0).abs() < 1e-10);
    prop_assert!(is_within_sampling_error(run.draw, exact.draw, run.battles));
    for side in Side::BOTH {
        let (exact, found) = (exact.side(side), run.side(side));
        prop_assert!(is_within_sampling_error(found.win, exact.win, run.battles));
        for (&found, &chance) in found.won_by_round.iter().zip(&exact.won_by_round) {
            prop_assert!(is_within_sampling_error(found, chance, run.battles));
        }
        // A rare critical hit for a thousand times the damage makes the mean too unsteady to compare.
        if found.win * run.battles as f64 > 5000.0 && request.rules.crit_multiplier < 5.0 {
            let near = |found: Option<f64>, exact: f64| {
                (found.expect("a figure") / exact - 1.0).abs() < 0.07
            };
            prop_assert!(near(found.turns_to_win, exact.turns_to_win.expect("a figure")));
            prop_assert!(near(found.damage_per_hit, exact.damage_per_hit.expect("a figure")));
            prop_assert!(near(found.hit_chance, exact.hit_chance));
        }
    }
    Ok(())
}

fn reads_as_sense(request: &Request) -> TestCaseResult {
    let report = request.run().expect("a valid duel");
    let (said, mut charts) = (report.words(), Vec::new());
    for view in ChartView::ALL {
        prop_assert!(said.chart(view).is_some() || said.why_no_chart(view).is_some());
        charts.extend(said.chart(view));
    }
    let words = format!("{} {:?} {charts:?}", said.summary().to_chat(), said.working());
    prop_assert!(!words.contains("NaN") && !words.contains("inf"), "{words}");
    for chart in charts {
        prop_assert!(chart.x.low < chart.x.high && chart.y.low < chart.y.high);
    }
    // What the rules say cannot happen never does.
    let run = report.simulated.as_ref().expect("a figure");
    for side in Side::BOTH {
        let hopeless = words.contains(&format!("{} cannot win", said.name(side)));
        prop_assert!(!hopeless || run.side(side).win == 0.0, "{words}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_simulation_agrees_with_the_exact_odds(request in duels().prop_map(affordable)) {
        agrees_with_its_simulation(&request)?;
    }

    #[test]
    fn no_duel_reads_as_nonsense(request in duels_with_crits().prop_map(affordable)) {
        reads_as_sense(&request)?;
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn they_agree_with_critical_hits_too(request in duels_with_crits().prop_map(affordable)) {
        agrees_with_its_simulation(&request)?;
    }

    #[test]
    fn they_agree_under_every_game(request in games().prop_map(affordable)) {
        agrees_with_its_simulation(&request)?;
    }

    #[test]
    fn no_game_reads_as_nonsense(mut request in games()) {
        request.runs = 200;
        reads_as_sense(&request)?;
    }
}

#[test]
fn a_hundred_million_battles_show_no_bias() {
    let mut request = Request::default();
    request.runs = 100_000_000;
    let report = request.run().unwrap();
    let (exact, run) = (report.exact.unwrap(), report.simulated.unwrap());
    assert!(is_within_sampling_error(run.a.win, exact.a.win, run.battles));
    assert!((run.a.damage_per_hit.unwrap() - 36.0).abs() < 0.001);
}

#[test]
fn many_small_hits_on_a_large_hp_do_not_drift() {
    // 100,000 hits of 1 to 1.001, and the limit falls where half the battles are won.
    let mut request = duel("0.01/0/1/1", "0/0/0/100050");
    (request.rules.round_limit, request.runs) = (100_000, 600);
    let report = request.run().unwrap();
    assert!((report.exact.unwrap().a.win - 0.5).abs() < 1e-6);
    assert!(is_within_sampling_error(report.simulated.unwrap().a.win, 0.5, 600));
}

#[test]
fn critical_hits_win_as_often_as_their_chance_says() {
    // Only a critical fells in the one round: 80% to hit, 25% of that.
    let mut request = duel("80/0/9/10", "0/20/1/100");
    (request.rules.crit, request.rules.round_limit) = (0.25, 1);
    let report = request.run().unwrap();
    let run = report.simulated.unwrap();
    assert!((report.exact.unwrap().a.win - 0.2).abs() < 1e-12);
    assert!(is_within_sampling_error(run.a.win, 0.2, run.battles));
    assert!((run.a.damage_per_hit.unwrap() - 68.0 * 1.25).abs() < 0.5);
}

#[test]
fn the_interval_covers_the_truth_95_times_in_100() {
    let covers = |&seed: &u64| {
        let mut request = Request::default();
        (request.seed, request.runs) = (seed, 2000);
        let side = request.run().unwrap().simulated.unwrap().a;
        (side.win_low..=side.win_high).contains(&0.19601661952)
    };
    assert!((1870..=1930).contains(&(0..2000).filter(covers).count()));
}
