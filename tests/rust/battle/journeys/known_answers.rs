//! Journeys against answers that were found without Oddsmith.

use oddsmith::battle;
use serde_json::Value;

use super::run;

/// `known_runs` is infinite for an exact answer.
fn assert_through(text: &str, runs: u64, known: &Value, known_runs: f64) {
    let known: Vec<f64> =
        serde_json::from_value(known["through"].clone()).expect("a list of chances");
    let run = run(text, runs);
    assert_eq!(run.steps.len(), known.len());
    for (step, known) in run.steps.iter().zip(known) {
        let error = (known * (1.0 - known) * (1.0 / runs as f64 + 1.0 / known_runs)).sqrt();
        assert!(
            (step.through - known).abs() < 4.0 * error,
            "{}: {} for {known}",
            step.name,
            step.through
        );
    }
}

#[test]
fn the_cave_has_its_exact_odds_at_every_step() {
    let known: Value = serde_json::from_str(include_str!("../known/small-fights.json")).unwrap();
    assert_through(
        include_str!("../known/cave.toml"),
        200_000,
        &known["journeys"][0],
        f64::INFINITY,
    );
}

#[test]
fn the_day_matches_a_simulator_written_for_it_at_every_step() {
    let known: Value = serde_json::from_str(include_str!("../known/adventure.json")).unwrap();
    assert_through("day", 20_000, &known["days"][0], 250_000.0);
}

#[test]
fn a_journey_of_one_fight_has_the_digits_of_that_battle() {
    for id in ["dragon", "gamble", "boss", "tabletop", "squads", "adventure"] {
        let text = format!("journey = [{{ fight = 'b' }}]\n{}", battle::preset(id).unwrap());
        let (journey, battle) =
            (run(&text, 2000), crate::report(&crate::changed(id, &[])).simulated.unwrap());
        assert_eq!(
            [
                journey.through,
                journey.lost,
                journey.rounds,
                journey.anyone_falls,
                journey.anyone_dies
            ],
            [
                battle.a.win,
                battle.b.win,
                battle.rounds,
                battle.a.anyone_falls,
                battle.a.anyone_dies
            ],
            "{id}"
        );
    }
}
