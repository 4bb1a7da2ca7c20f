//! The sample's odds against those that RPG Maker MV gives.

use oddsmith_base::blocks::Block;
use oddsmith_battle::count::simulate;
use oddsmith_battle::tally::Tally;
use oddsmith_engine::battle::file::Document;
use oddsmith_engine::rpg_maker::{Options, Tactics};
use serde_json::Value;

use crate::project::{fight, sample};

/// With the known answers' own error, 2 points are then 3.5 standard errors or more.
const BATTLES: u64 = 12_000;
const ACTORS: [&str; 4] = ["Orsolya", "Tavik", "Ninnet", "Brumo"];

fn rows() -> Vec<Value> {
    let known: Value = serde_json::from_str(include_str!("known/answers.json")).expect("JSON");
    known["rows"].as_array().expect("rows").clone()
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

fn play(document: &Document, row: &Value, battles: u64) -> Tally {
    let rules = fight(document, number(&row["troop"]) as usize - 1, number(&row["level"]));
    simulate(&rules, 1, Block { first: 0, battles }, false).expect("battles").0
}

fn wins(tally: &Tally) -> f64 {
    tally.mean(tally.outcomes()[0].count as f64)
}

#[test]
fn auto_battle_has_the_engines_odds_in_every_row() {
    let options = Options { tactics: Some(Tactics::AutoBattle), ..Options::default() };
    let (document, rows) = (sample().import_with(&options), rows());
    let mut misses = Vec::new();
    for row in &rows {
        let tally = play(&document, row, BATTLES);
        let deaths = ACTORS.iter().zip(&tally.units).map(|(&actor, unit)| {
            (actor, tally.mean(unit.dies as f64) - number(&row["dead_at_end"][actor]))
        });
        let others = [
            ("wins", wins(&tally) - number(&row["win"])),
            ("turns", tally.rounds().0 / number(&row["turns"]) - 1.0),
        ];
        for (figure, gap) in deaths.chain(others).filter(|it| it.1.abs() > 0.02) {
            misses.push(format!("{} at level {}, {figure}: {gap:+.3}", row["name"], row["level"]));
        }
    }
    assert_eq!((rows.len(), misses), (38, Vec::new()));
}

#[test]
fn sensible_tactics_win_more_than_auto_battle_overall() {
    let (document, rows) = (sample().import(), rows());
    let gains = rows.iter().map(|row| wins(&play(&document, row, 300)) - number(&row["win"]));
    let mean = gains.sum::<f64>() / rows.len() as f64;
    assert!(mean > 0.03, "{mean}");
}
