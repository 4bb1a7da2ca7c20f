use oddsmith::battle::{Report, Simulated, journey};
use serde_json::Value;

use crate::{changed, report};

const BATTLES: f64 = 40_000.0;
const REFERENCE_BATTLES: f64 = 4e6;

#[test]
fn the_dragon_preset_matches_all_twenty_rows_of_the_script() {
    let known: Value = serde_json::from_str(include_str!("known/dragon.json")).unwrap();
    let rows = known["cases"].as_array().unwrap();
    assert_eq!(rows.len(), 20);
    for rows in rows.chunks(10) {
        let mut request =
            changed("dragon", &[&format!("values.waste_on_fallen={}", rows[0]["waste_on_fallen"])]);
        (request.runs, request.variants) = (BATTLES as u64, true);
        let Report { simulated, variants, .. } = report(&request);
        assert_eq!(variants.len(), 9);
        let variants = variants.into_iter().map(|variant| (variant.name, variant.simulated));
        let runs = [("as designed".to_owned(), simulated.unwrap())].into_iter().chain(variants);
        for (row, (name, run)) in rows.iter().zip(runs) {
            assert!(name.eq_ignore_ascii_case(row["name"].as_str().unwrap()));
            let check = |ours: f64, known: &Value, deviation: &dyn Fn(f64) -> f64| {
                let known = known.as_f64().unwrap();
                let error = deviation(known) * (1.0 / BATTLES + 1.0 / REFERENCE_BATTLES).sqrt();
                assert!(
                    (ours - known).abs() <= 4.0 * error + 1e-4,
                    "{ours} is not {known} in {row}"
                );
            };
            let of_share = |share: f64| (share * (1.0 - share)).sqrt();
            let of_rounds = deviation_of_rounds(&run);
            check(run.a.win, &row["win"], &of_share);
            check(run.rounds, &row["rounds"], &|_| of_rounds);
            for (at, (_, unit)) in run.units.iter().take(4).enumerate() {
                check(unit.falls, &row["falls"][at], &of_share);
                // Reports have no spread of damage. This bounds the script's in every row.
                check(unit.damage_dealt, &row["damage"][at], &|mean| 0.55 * mean + 25.0);
            }
        }
    }
}

#[test]
fn each_addition_in_gamble_is_worth_something() {
    let mut request = changed("gamble", &[]);
    (request.variants, request.runs) = (true, 5000);
    for variant in report(&request).variants {
        let change = variant.difference.a_win;
        let helps = variant.name == "Revive always works";
        assert!(
            if helps { change.low > Some(0.0) } else { change.high < Some(0.0) },
            "{}",
            variant.name
        );
    }
}

#[test]
fn every_preset_is_a_real_contest_and_draws_no_warning() {
    for preset in oddsmith_engine::battle::PRESETS {
        let report = report(&changed(preset.id, &[]));
        assert_eq!(report.warnings, []);
        let win = match preset.text.contains("[[journey]]") {
            true => {
                journey::Request::from(changed(preset.id, &[]))
                    .run()
                    .unwrap()
                    .simulated
                    .unwrap()
                    .through
            }
            false => report.simulated.unwrap().a.win,
        };
        assert!((0.1..0.95).contains(&win), "{}", preset.id);
    }
}

/// The standard deviation of a run's rounds.
fn deviation_of_rounds(run: &Simulated) -> f64 {
    let squares =
        (1..).zip(&run.lengths).map(|(n, share)| share * (f64::from(n) - run.rounds).powi(2));
    squares.sum::<f64>().sqrt()
}

/// Holds a run's wins, rounds and any deaths to a row of known figures, within 4 combined standard errors.
#[track_caller]
fn assert_matches(run: &Simulated, row: &Value, known_battles: f64) {
    let of_share = |share: f64| (share * (1.0 - share)).sqrt();
    for (key, ours) in
        [("win", run.a.win), ("rounds", run.rounds), ("anyone_dies", run.a.anyone_dies)]
    {
        let Some(known) = row[key].as_f64() else { continue };
        let deviation = if key == "rounds" { deviation_of_rounds(run) } else { of_share(known) };
        let error = deviation * (1.0 / run.battles as f64 + 1.0 / known_battles).sqrt();
        assert!((ours - known).abs() <= 4.0 * error, "{key} is {ours} in {row}");
    }
}

#[test]
fn the_adventure_preset_matches_every_fight_of_the_script() {
    let known: Value = serde_json::from_str(include_str!("known/adventure.json")).unwrap();
    let rows = known["fights"].as_array().unwrap();
    assert_eq!(rows.len(), 8);
    let mut request = changed("adventure", &[]);
    (request.runs, request.variants) = (BATTLES as u64, true);
    let variants = report(&request).variants;
    for row in rows {
        if let Some(without) = row["without"][0].as_str() {
            let name = format!("Without {}", without.replace('_', " "));
            let variant = variants.iter().find(|it| it.name.eq_ignore_ascii_case(&name)).unwrap();
            assert_matches(&variant.simulated, row, 250_000.0);
        } else {
            let mut request = changed("adventure", &[&format!("sides.b.units={}", row["foes"])]);
            request.runs = BATTLES as u64;
            assert_matches(&report(&request).simulated.unwrap(), row, 250_000.0);
        }
    }
}

#[test]
fn the_presets_keep_the_odds_that_the_first_release_gave() {
    let known: Value = serde_json::from_str(include_str!("known/presets.json")).unwrap();
    let rows = known["presets"].as_array().unwrap();
    assert_eq!(rows.len(), 5);
    for row in rows {
        let mut request = changed(row["id"].as_str().unwrap(), &[]);
        request.runs = BATTLES as u64;
        assert_matches(&report(&request).simulated.unwrap(), row, 1e6);
    }
}
