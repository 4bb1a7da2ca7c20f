use std::cmp::Reverse;

use oddsmith::Reply;
use oddsmith::planner::{Game, Report, Request};
use oddsmith_engine::summary::InWords;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::assert_near;
use crate::support::on_workers;

pub fn request(table: &str, upgrades: &[&str]) -> Request {
    let mut request = Request::new(upgrades.iter().copied());
    request.game = Game::read(table).unwrap_or_else(|problems| panic!("{problems}"));
    request
}

pub fn plan(table: &str) -> Report {
    request(table, &["goal"]).run().expect("a plan")
}

#[test]
fn every_known_case_is_matched() {
    let known: Value = serde_json::from_str(include_str!("known/planner.json")).unwrap();
    assert_eq!(known["cases"].as_array().unwrap().len(), 14);
    for case in known["cases"].as_array().unwrap() {
        let asked = json!({ "upgrades": [case["career"]], "owned": case["owned"], "cleared": case["cleared"] });
        let found = json!(serde_json::from_value::<Request>(asked).unwrap().run().unwrap());
        for key in [
            "/still_need",
            "/single_stage",
            "/best_single_stage",
            "/best_mix/minutes",
            "/best_mix/highest_stage",
        ] {
            assert_eq!(found.pointer(key), case.pointer(key), "{key} of {case}");
        }
        assert_eq!(found["best_mix"]["bound"], case["best_mix"]["minutes"]);
    }
}

/// Each stage is a cost in halves, and three drops.
fn brute_force(stages: &[[u64; 4]], needs: [u64; 3]) -> Option<Vec<u64>> {
    let choices = needs.iter().max()? + 1;
    let mixes = (0..choices.pow(stages.len() as u32)).map(|code| {
        (0..stages.len() as u32).map(|at| code / choices.pow(at) % choices).collect::<Vec<_>>()
    });
    let total = |runs: &[u64], column: usize| {
        runs.iter().zip(stages).map(|(count, stage)| count * stage[column]).sum::<u64>()
    };
    mixes.filter(|runs| (0..3).all(|at| total(runs, at + 1) >= needs[at])).min_by_key(|runs| {
        (
            total(runs, 0),
            runs.iter().rposition(|&count| count > 0),
            runs.iter().sum::<u64>(),
            Reverse(runs.clone()),
        )
    })
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_mix_is_that_of_brute_force_down_to_the_last_tie(
        stages in prop::collection::vec([1..5_u64, 0..4_u64, 0..4_u64, 0..4_u64], 1..6),
        needs in [0..7_u64, 0..7_u64, 1..7_u64],
    ) {
        let rows: String = stages.iter().map(|[cost, x, y, z]| format!("{},{x},{y},{z}\n", *cost as f64 / 2.0)).collect();
        let [x, y, z] = needs;
        let mix = plan(&format!("Minutes,x,y,z\n{rows}Upgrade,x,y,z\ngoal,{x},{y},{z}")).best_mix;
        prop_assert!(mix.iter().all(|mix| mix.bound == mix.minutes));
        let runs = mix.map(|mix| (1..=stages.len() as u32).map(|stage| mix.runs.get(&stage).copied().unwrap_or(0)).collect());
        prop_assert_eq!(runs, brute_force(&stages, needs));
    }
}

#[test]
fn several_upgrades_add_up_and_the_mix_says_what_it_saves_and_leaves() {
    let report = Request::new(["Knight", "mage"]).run().unwrap();
    assert_eq!(
        report.still_need.iter().collect::<Vec<_>>(),
        [("magic", 18.0), ("shield", 10.0), ("attack", 12.0)]
    );
    let knight = Request::new(["knight"]).run().unwrap();
    assert_eq!(json!(knight.best_mix)["runs"], json!({ "2": 2, "6": 1 }));
    assert_eq!(
        json!(knight.best_mix)["left_over"],
        json!({ "magic": 2, "shield": 0, "attack": 0 })
    );
    assert!(knight.words().summary().notes[0].contains("It saves 2 minutes"));
}

#[test]
fn a_material_out_of_reach_is_named_with_the_first_stage_that_gives_it() {
    let mut request = request(
        "Stage,Energy,ore,gem,fur\nCave,1,1\nPit,1,1\nPeak,1,,1\nUpgrade,ore,gem,fur\ngoal,1,1,1",
        &["goal"],
    );
    request.cleared = Some(0);
    let report = request.run().unwrap();
    assert_eq!((&report.best_mix, report.single_stage[0].runs), (&None, None));
    assert_eq!(
        report.words().summary().notes,
        ["No open stage gives gem; the first that does is Peak.", "No stage gives fur."]
    );
}

/// The chance of at least `least` successes.
fn at_least(least: u64, tries: u64, chance: f64) -> f64 {
    let mut exactly = vec![1.0];
    for _ in 0..tries {
        exactly = (0..=exactly.len())
            .map(|at| {
                exactly.get(at).unwrap_or(&0.0) * (1.0 - chance)
                    + at.checked_sub(1).map_or(0.0, |at| exactly[at]) * chance
            })
            .collect();
    }
    exactly.iter().skip(least as usize).sum()
}

#[test]
fn a_plan_with_chances_is_enough_as_often_as_it_says_and_the_sure_one_wastes_nothing() {
    for (win, drop, chance, successes) in [
        ("", "1 at 5%", 0.05, 1),
        ("80%", "1 at 25%", 0.2, 10),
        ("90%", "1", 0.9, 30),
        ("", "30%", 0.3, 300),
    ] {
        let request = request(
            &format!("Minutes,Win,gem\n1,{win},{drop}\nUpgrade,gem\ngoal,{successes}"),
            &["goal"],
        );
        let report = request.run().unwrap();
        assert_eq!(on_workers(request, 3), Reply::Planner(report.clone()));
        let [average, sure] = [report.best_mix.unwrap(), report.sure_mix.unwrap()];
        assert_eq!(average.runs[&1], (successes as f64 / chance - 1e-9).ceil() as u64);
        for mix in [&average, &sure] {
            assert_near(mix.chance.unwrap().value, at_least(successes, mix.runs[&1], chance), 1e-9);
        }
        assert!(
            at_least(successes, sure.runs[&1], chance) >= 0.9
                && at_least(successes, sure.runs[&1] - 1, chance) < 0.9
        );
    }
}

#[test]
fn a_plan_of_billions_is_still_proven() {
    let mix = plan("Minutes,gem\n1,50%\nUpgrade,gem\ngoal,1e9").best_mix.unwrap();
    assert_eq!((mix.minutes, mix.bound), (2e9, 2e9));
}

#[test]
fn a_certain_drop_is_taken_where_being_sure_of_a_gamble_costs_more() {
    let report = plan("Minutes,gem\n1,10%\n15,1\nUpgrade,gem\ngoal,1");
    let sure = report.sure_mix.unwrap();
    assert_eq!((report.best_mix.unwrap().minutes, sure.minutes, sure.chance), (10.0, 15.0, None));
}
