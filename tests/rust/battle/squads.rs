use oddsmith_engine::summary::InWords;
use serde_json::Value;

use crate::{changed, report};

fn file() -> Value {
    toml::from_str(oddsmith::battle::preset("squads").expect("a preset")).expect("TOML")
}

fn keys(table: &Value) -> Vec<&String> {
    table.as_object().expect("a table").keys().collect()
}

#[test]
fn the_chart_has_its_shape() {
    let chart = &file()["types"];
    let cells: Vec<f64> = keys(chart)
        .iter()
        .flat_map(|row| chart[row].as_object().unwrap().values())
        .map(|cell| cell.as_f64().unwrap())
        .collect();
    let count = |multiplier| cells.iter().filter(|&&cell| cell == multiplier).count();
    assert_eq!(
        (keys(chart).len(), count(2.0), count(0.5), count(0.0), cells.len()),
        (10, 18, 21, 1, 40)
    );
    assert!(
        [("fire", "terra"), ("terra", "water"), ("water", "fire")]
            .iter()
            .all(|&(one, other)| chart[one][other] == 2)
    );
    assert!(keys(chart).iter().all(|own| chart[own][own] != 2));
}

#[test]
fn every_creature_wins_40_to_60_percent_against_the_others() {
    let units = &file()["units"];
    let roster = keys(units);
    assert_eq!(roster.len(), 10);
    for own in &roster {
        let win = |foe: &&String| {
            let mut request = changed(
                "squads",
                &[&format!("sides.a.units=['{own}']"), &format!("sides.b.units=['{foe}']")],
            );
            request.runs = 400;
            report(&request).simulated.unwrap().a.win
        };
        let mean = roster.iter().filter(|foe| *foe != own).map(win).sum::<f64>() / 9.0;
        assert!((0.4..=0.6).contains(&mean), "{own} wins {mean}");
    }
}

#[test]
fn a_mirror_match_is_even() {
    let mut request =
        changed("squads", &[&format!("sides.b.units={}", file()["sides"]["a"]["units"])]);
    request.runs = 20_000;
    let run = report(&request).simulated.unwrap();
    assert!(
        run.draw < 0.01 && (run.a.win - run.b.win).abs() < 4.0 / 20_000_f64.sqrt(),
        "{} {}",
        run.a.win,
        run.b.win
    );
}

#[test]
fn sides_that_are_immune_to_each_other_draw() {
    let mut request = changed(
        "squads",
        &[
            "types.basic={ basic = 0 }",
            "actions.tackle.type=basic",
            "sides.a.units=['bramblehog']",
            "sides.b.units=['bramblehog']",
        ],
    );
    request.runs = 20;
    let report = report(&request);
    assert!(
        report.simulated.as_ref().unwrap().draw == 1.0
            && report.words().summary().notes[0].contains("takes no damage")
    );
}
