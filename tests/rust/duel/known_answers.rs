use oddsmith::duel::{Exact, Game, Request};
use oddsmith_engine::duel::Solving;
use oddsmith_engine::summary::InWords;
use serde_json::{Value, json};

use crate::duel;

/// `rounding` is how far a known figure may be off for having been rounded to so many places.
fn assert_close(found: &Value, known: &Value, rounding: f64, place: &str) {
    match known {
        Value::Object(keys) => {
            keys.iter().for_each(|(key, known)| {
                assert_close(&found[key], known, rounding, &format!("{place}.{key}"))
            });
        }
        Value::Array(items) => {
            items
                .iter()
                .enumerate()
                .for_each(|(i, known)| assert_close(&found[i], known, rounding, place));
        }
        Value::Number(known) => {
            // Relative even below 1, so that a slim chance keeps its digits too.
            let (found, known) = (found.as_f64().expect(place), known.as_f64().expect(place));
            assert!(
                (found - known).abs() <= 1e-9 * known + rounding,
                "{place}: {found}, not {known}"
            );
        }
        _ => assert_eq!(found, known, "{place}"),
    }
}

#[test]
fn every_known_answer_is_matched() {
    let known: Value = serde_json::from_str(include_str!("known/duel.json")).unwrap();
    let cases = known["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 14);
    for case in cases {
        let mut rules = case["rules"].clone();
        for value in rules.as_object_mut().unwrap().values_mut() {
            if let Some(Ok(number)) = value.as_str().map(str::parse::<f64>) {
                *value = number.into();
            }
        }
        let mut request = duel(case["a"].as_str().unwrap(), case["b"].as_str().unwrap());
        request.rules = serde_json::from_value(rules).unwrap();
        let report = serde_json::to_value(request.run().unwrap()).unwrap();
        assert_close(&report["exact"], &case["exact"], 0.0, case["name"].as_str().unwrap());
    }
}

#[test]
fn every_games_known_answer_is_matched() {
    let known: Value = serde_json::from_str(include_str!("known/games.json")).unwrap();
    let cases = known["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 12);
    for case in cases {
        // The game comes from its file's text, so that nothing else can know which one it is.
        let game = Game::named(case["game"].as_str().unwrap()).unwrap().to_text();
        let request = json!({ "game": game, "a": case["a"], "b": case["b"], "rules": { "round_limit": 300 } });
        let found = json!(exact(serde_json::from_value(request).unwrap()));
        assert_close(&found, &case["exact"], 1e-12, &case.to_string());
    }
}

#[test]
fn the_known_answers_with_critical_hits_are_matched() {
    let known: Value = serde_json::from_str(include_str!("known/games.json")).unwrap();
    let cases = known["criticals"].as_array().unwrap();
    assert_eq!(cases.len(), 3);
    for case in cases {
        let mut request = duel(case["a"].as_str().unwrap(), case["b"].as_str().unwrap());
        request.rules.crit = case["crit"].as_f64().unwrap();
        request.rules.crit_multiplier = case["crit_multiplier"].as_f64().unwrap();
        let odds = exact(request);
        assert_close(&json!([odds.a.win, odds.b.win]), &case["win"], 0.0, &case.to_string());
    }
}

fn exact(mut request: Request) -> Exact {
    request.runs = 1;
    request.run().expect("a valid duel").exact.expect("exact odds")
}

#[test]
fn two_thousand_hits_are_exact_even_in_the_hardest_case() {
    // The widest spread of hits, each so rare that the fight fills most of a million rounds.
    let mut request = duel("1000/330000/5/102000", "1000/330000/5/102000");
    request.rules.round_limit = 1_000_000;
    assert!(matches!(
        oddsmith_engine::duel::solve_if_quick(&request).unwrap(),
        Solving::InWorker(_)
    ));
    let odds = exact(request);
    assert!((odds.a.win - 0.5).abs() < 1e-10 && (odds.b.win - 0.5).abs() < 1e-10);
}

#[test]
fn a_lone_attacker_takes_hits_over_hit_chance() {
    // With so little spread it is 2,000 hits every time; 0.01^2000 underflows on the way.
    let mut request = duel("0.001/0/1/1", "0/0.099/0/2000");
    request.rules.round_limit = 1_000_000;
    let odds = exact(request);
    assert!((odds.a.turns_to_win.unwrap() / 200_000.0 - 1.0).abs() < 1e-10);
    assert!((odds.a.win - 1.0).abs() < 1e-12);
}

#[test]
fn a_chance_far_below_the_usual_cut_keeps_its_digits() {
    // A never misses and needs 100 hits; B needs one, and must miss 99 times at one in five.
    let odds = exact(duel("0.001/20/9/1", "80/0/1/100"));
    assert!((odds.a.win / 0.2_f64.powi(99) - 1.0).abs() < 1e-10);
    assert!((odds.a.turns_to_win.unwrap() - 100.0).abs() < 1e-9);
}

#[test]
fn a_fight_past_what_is_quick_is_simulated_only() {
    let mut request = duel("1000/1000/5/2e7", "1000/1000/5/2e7");
    (request.rules.round_limit, request.runs) = (1_000_000, 1);
    let report = request.run().unwrap();
    assert_eq!(report.exact, None);
    assert!(report.words().summary().to_chat().contains("Simulated only: this fight is too long"));
}
