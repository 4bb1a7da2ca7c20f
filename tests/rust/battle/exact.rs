//! Exact odds beside a run, in What if and in Play's hint.

use oddsmith::battle::{Pick, Report, Request, VerdictKind};
use oddsmith::{Job, Reply};
use oddsmith_base::{Method, Side};
use oddsmith_engine::balance::{self, Answer};
use oddsmith_engine::battle::best_play::{BestPlayJob, Settings};
use oddsmith_engine::battle::load::load;
use oddsmith_engine::battle::play::{Game, Hint, Position};
use oddsmith_engine::battle::preset;
use oddsmith_engine::job::{Task, run_here};
use oddsmith_engine::summary::InWords;
use serde_json::json;

use crate::best_play::{GAMBLER, HEALER, HIDDEN_PLAN, small_fights};
use crate::support::on_workers;
use crate::{changed, report};

fn request(text: &str, set: &[&str]) -> Request {
    let mut request = Request::new(text);
    (request.runs, request.set) = (500, set.iter().map(|&it| it.into()).collect());
    request
}

fn reply(job: &Job) -> Report {
    let Reply::Battle(report) = job.reply() else { panic!("not a battle") };
    report
}

/// Each blow kills, and lands half of the time.
const SUDDEN_DEATH: &str = "format = 1
    sides = { a.units = 'hero', b.units = 'foe' }
    actions.blow = { damage = 1, hit_chance = 0.5 }
    units = { hero.hp = 1, foe.hp = 1 }";

fn exact_win(set: &[&str]) -> f64 {
    report(&request(SUDDEN_DEATH, set)).exact.unwrap_or_else(|| panic!("{set:?}")).a.win
}

#[test]
fn a_small_fight_has_its_known_odds_in_its_json_its_verdict_and_its_table() {
    for (text, known, _) in small_fights() {
        let exact = serde_json::to_value(report(&request(text, &[]))).unwrap()["exact"].take();
        let [a, b] = ["a", "b"].map(|side| exact[side]["win"].as_f64().unwrap());
        assert!((a - known).abs() < 1e-9 && (a + b - 1.0).abs() < 1e-12 && exact["draw"] == 0.0);
    }
    let report = report(&request(HEALER, &[]));
    let verdict = report.verdict.as_ref().unwrap();
    assert_eq!(
        (verdict.text.as_str(), verdict.method),
        ("Ogre wins 80.4% of battles", Method::Exact)
    );
    let heads: Vec<_> =
        report.words().summary().figures.rows.iter().map(|row| row.head()).collect();
    assert_eq!(heads[..4], ["Wins, exact", "Wins, simulated", "Draws, exact", "Draws, simulated"]);
}

#[test]
fn positions_that_repeat_are_solved_under_every_rule_that_reads_the_round() {
    let first_round = "actions.blow.hit_chance=round_number == 1 ? 0.2 : 0.5";
    for (set, known) in [
        (&[][..], 2.0 / 3.0),
        (&["rules.round_limit=1000000"], 2.0 / 3.0),
        (&["rules.round_limit=2"], 0.5 + 0.25 * 0.5),
        (&[first_round], 0.2 + 0.64 * 2.0 / 3.0),
        (
            &[
                "actions.blow.hit_chance=(round_number - 1) % 3 == 2 ? 0.5 : 0",
                "rules.round_limit=8",
            ],
            0.625,
        ),
        (&["actions.blow.hit_chance=round_number / 2"], 0.5 + 0.25),
        (&["actions.blow.cooldown=2", "rules.round_limit=6"], 0.625),
        (
            &["units.foe.triggers={ event = 'round', round = 2, every = 1, use = 'blow' }"],
            0.5 + 0.125 * 0.5 / 0.875,
        ),
        (&["rules.order=gauge", "rules.ties=a", "rules.speed=1"], 2.0 / 3.0),
        // Two rolls turn 25% into 12.75%.
        (
            &["actions.blow.hit_chance=0.25", "rules.luck=two_rolls"],
            0.1275 / (1.0 - 0.8725 * 0.8725),
        ),
    ] {
        assert!((exact_win(set) - known).abs() < 1e-12, "{set:?}: {}", exact_win(set));
    }
    let even = report(&request(SUDDEN_DEATH, &["rules.first=random"])).verdict.unwrap();
    assert_eq!(
        (even.kind, even.text.as_str()),
        (VerdictKind::Even, "An even fight, with 50.0% of battles each")
    );
}

#[test]
fn a_fight_that_cannot_be_solved_says_why_with_its_first_figures() {
    for (mut request, why) in [
        (changed("dragon", &[]), "too many positions"),
        (changed("boss", &[]), "a roll from a continuous range"),
        (request(SUDDEN_DEATH, &["rules.luck=deck"]), "a deck or a rising chance"),
    ] {
        request.runs = 1_000_000;
        let mut job = Job::new(request).unwrap();
        for _ in 0..2 {
            let task = job.next_task().unwrap();
            job.accept(task.run());
        }
        let (report, note) = (reply(&job), format!("Simulated only: the fight has {why}"));
        assert!(report.words().summary().notes.iter().any(|it| it.starts_with(&note)), "{note}");
        assert!(serde_json::to_value(report).unwrap()["exact"].is_null());
    }
}

#[test]
fn the_battles_come_before_the_solves_and_each_variant_has_its_own_odds() {
    let mut request = request(GAMBLER, &["variants=[{ set = { 'units.knight.hp' = 7 } }]"]);
    request.variants = true;
    let mut job = Job::new(request.clone()).unwrap();
    while job.progress().battles < 500 {
        assert_eq!(reply(&job).exact, None);
        let task = job.next_task().unwrap();
        job.accept(task.run());
    }
    let whole = report(&request);
    assert_eq!(whole.variants[0].exact.as_ref().map(|it| it.a.win), Some(1.0));
    assert_eq!(on_workers(request, 5), Reply::Battle(whole));
}

#[test]
fn what_if_is_exact_for_a_small_fights_wins_and_simulated_for_its_rounds() {
    let sweep = |figure: &str| {
        let question =
            json!({ "sweep": { "x": { "path": "units.knight.hp", "from": 39, "to": 40 } } });
        let asked =
            json!({ "fight": { "scenario": GAMBLER }, "question": question, "figure": figure });
        let report = serde_json::from_value::<balance::Request>(asked).unwrap().run().unwrap();
        let Answer::Sweep(sweep) = report.answer else { panic!("not a sweep") };
        (sweep.points[0].last().unwrap().unwrap(), report.battles)
    };
    let ((wins, battles), (rounds, _)) = (sweep("win"), sweep("rounds"));
    assert!(
        wins.method == Method::Exact
            && (wins.value - small_fights()[1].1).abs() < 1e-9
            && battles == 0
    );
    assert!(rounds.method == Method::Simulated && rounds.value > 4.0);
}

fn game(text: &str, seed: u64) -> Game {
    Game::new(
        load(text, &[]).expect("a scenario").base,
        Position { side: Side::A, seed, picks: Vec::new() },
    )
}

#[test]
fn following_the_hints_of_a_small_fight_is_best_play() {
    let first = game(GAMBLER, 0).hint().run().unwrap();
    assert!(first.method == Method::Exact && first.reason.contains("you win 69.6%"), "{first:?}");
    let is_won = |&seed: &u64| {
        let mut game = game(GAMBLER, seed);
        while let Some(Hint { pick, .. }) = game.hint().run() {
            game.go(usize::MAX, Some(pick));
        }
        game.scene().is_won
    };
    // The tactics would win 18 of these on average, and best play 28.
    assert!((0..40).filter(is_won).count() >= 24);
}

#[test]
fn a_hint_in_a_large_fight_is_simulated() {
    let mut game = game(preset("dragon").unwrap(), 1);
    for _ in 0..3 {
        game.go(usize::MAX, Some(0));
    }
    let hint = game.hint().run().unwrap();
    assert_eq!(
        (hint.choice.as_str(), hint.method),
        ("Fire on Dragon", Method::Simulated),
        "{hint:?}"
    );
}

#[test]
fn neither_a_hint_nor_a_forecast_sees_the_other_sides_plan() {
    for seed in 0..4 {
        let mut game = game(HIDDEN_PLAN, seed);
        assert_eq!(game.hint().run().unwrap().method, Method::Simulated);
        let found = run_here(game.job(true)).unwrap();
        let blocks = &game.outlook(&found).after[..2];
        assert!(blocks.iter().all(|after| (after.2 - 0.5).abs() < 0.07), "{blocks:?}");
    }
}

#[test]
fn a_replay_under_best_play_is_a_battle_of_the_kind_that_was_picked() {
    for exact in [true, false] {
        let settings = Settings { exact, effort: 0.02, ..Settings::new(Side::A, 1) };
        let found = run_here(BestPlayJob::new(load(GAMBLER, &[]).unwrap().base, settings)).unwrap();
        let [won, lost] = [Pick::Win, Pick::Loss].map(|pick| found.replay(pick).unwrap().run());
        assert_eq!((won.winner, lost.winner), (Some(Side::A), Some(Side::B)));
        // The tactics never lunge.
        assert!(lost.replay_frames.frames.iter().any(|frame| frame.text.contains("Lunge")));
    }
}
