//! Best play, solved and searched for.

use oddsmith_base::number::Bounds;
use oddsmith_base::{Method, Side};
use oddsmith_battle::exact::Budget;
use oddsmith_engine::battle::best_play::*;
use oddsmith_engine::battle::load::load;
use oddsmith_engine::battle::preset;
use oddsmith_engine::job::{Driver, Job, Task, run_here};
use oddsmith_engine::wire;
use serde_json::Value;

pub const HEALER: &str = include_str!("known/healer.toml");
pub const GAMBLER: &str = include_str!("known/gambler.toml");
const TWO_FOES: &str = include_str!("known/two-foes.toml");

/// Each fight's text, with side A's chance under its tactics and under best play.
pub fn small_fights() -> [(&'static str, f64, f64); 3] {
    let known: Value = serde_json::from_str(include_str!("known/small-fights.json")).expect("JSON");
    let files = [("healer.toml", HEALER), ("gambler.toml", GAMBLER), ("two-foes.toml", TWO_FOES)];
    files.map(|(file, text)| {
        let fight = known["fights"]
            .as_array()
            .expect("a list")
            .iter()
            .find(|it| it["file"] == file)
            .expect("the fight");
        (
            text,
            fight["tactics"].as_f64().expect("a chance"),
            fight["best"].as_f64().expect("a chance"),
        )
    })
}

fn job(text: &str, settings: Settings) -> BestPlayJob {
    BestPlayJob::new(load(text, &[]).unwrap_or_else(|problems| panic!("{problems}")).base, settings)
}

fn quickly() -> Settings {
    Settings { effort: 0.02, ..Settings::new(Side::A, 1) }
}

fn find(text: &str, settings: Settings) -> Findings {
    run_here(job(text, settings)).expect("findings")
}

fn best_win(text: &str) -> f64 {
    let best = find(text, quickly()).best.expect("best play");
    assert_eq!(best.method, Method::Exact);
    best.win
}

#[test]
fn the_small_fights_have_their_known_chances() {
    for (text, tactics, best) in small_fights() {
        let found = find(text, quickly());
        for (played, known) in [(found.tactics.unwrap(), tactics), (found.best.unwrap(), best)] {
            assert!(
                played.method == Method::Exact && (played.win - known).abs() < 1e-9,
                "{played:?}"
            );
        }
        assert_eq!((found.has_choices, found.unsolved), (Some(true), None));
    }
}

#[test]
fn the_search_comes_within_three_points_and_claims_no_more_than_the_truth() {
    for (text, _, known) in small_fights() {
        let found = find(text, Settings { exact: false, effort: 0.25, ..quickly() });
        let best = found.best.unwrap();
        assert_eq!((best.method, found.unsolved), (Method::Simulated, Some(Unsolved::SwitchedOff)));
        assert!(best.win > known - 0.03 && best.interval.0 <= known, "{best:?} for {known}");
    }
}

#[test]
fn side_b_has_the_best_play_that_it_would_have_as_side_a() {
    let mirrored =
        GAMBLER.replace("a = { units", "x = { units").replace("b = { units", "a = { units");
    let mirrored = mirrored
        .replace("x = { units", "b = { units")
        .replace("order = \"sides\"", "first = \"b\"");
    let found = find(&mirrored, Settings { side: Side::B, ..quickly() });
    assert!((found.best.unwrap().win - small_fights()[1].2).abs() < 1e-9, "{found:?}");
}

const ARCHERS: &str = "format = 1
    sides = { a.units = 'hero', b.units = 'foe' }
    actions.stab = { damage = 1, hit_chance = 0.9 }
    actions.swing = { damage = 2, hit_chance = 0.5 }
    actions.bite = { damage = 1, hit_chance = 0.1 }
    units.hero = { hp = 1, actions = ['stab', 'swing'] }
    units.foe = { hp = 2, actions = 'bite' }\n";

#[test]
fn best_play_gambles_when_the_round_limit_is_near() {
    let with_limit = |rounds| best_win(&format!("{ARCHERS}rules.round_limit = {rounds}"));
    assert!((with_limit(1) - 0.5).abs() < 1e-12);
    // With two rounds, a stab that misses leaves a swing.
    assert!((with_limit(2) - 0.9 * (0.9 * 0.9 + 0.1 * 0.5)).abs() < 1e-12);
    assert!((with_limit(1000) - 0.5 / (1.0 - 0.5 * 0.9)).abs() < 1e-12);
}

/// The hero could block the right blow only by knowing which was planned.
pub const HIDDEN_PLAN: &str = "format = 1
    rules = { order = 'sides', round_limit = 1 }
    sides = { a.units = 'hero', b.units = 'foe' }
    statuses = { high = { duration = 1 }, low = { duration = 1 } }
    actions.up = { target = 'self', add_status = 'high' }
    actions.down = { target = 'self', add_status = 'low' }
    actions.chop = { damage = 'target.high ? 0 : 9', priority = -1 }
    actions.sweep = { damage = 'target.low ? 0 : 9', priority = -1 }
    actions.riposte = { damage = 9 }
    units.foe = { hp = 1, tactics = [{ use = { chop = 1, sweep = 1 } }] }
    [units.hero]
    hp = 1
    tactics = [{ use = 'up' }, { use = 'down' }]
    triggers = [{ event = 'round_end', use = 'riposte' }]";

#[test]
fn best_play_does_not_see_a_plan_that_was_rolled_for() {
    let found = find(HIDDEN_PLAN, quickly());
    assert_eq!(found.unsolved, Some(Unsolved::HiddenPlans));
    assert!((found.best.unwrap().win - 0.5).abs() < 0.04, "{found:?}");
    // In planned rounds the hero chooses first, so there is nothing to hide.
    let planned = HIDDEN_PLAN.replace("order = 'sides'", "order = 'planned', speed = 1");
    assert!((best_win(&planned) - 0.5).abs() < 1e-12);
}

#[test]
fn where_the_win_is_certain_best_play_keeps_hp_and_does_not_stall() {
    let text = "format = 1
        sides = { a.units = 'hero', b.units = 'foe' }
        actions = { poke.damage = 1, smash.damage = 3, bite = { damage = 1, uses = 5 } }
        units.hero = { hp = 10, tactics = [{ use = 'poke' }, { use = 'smash' }] }
        units.foe = { hp = 6, actions = 'bite' }";
    let found = find(text, quickly());
    let [tactics, best] = [found.tactics, found.best].map(Option::unwrap);
    assert_eq!((tactics.bounds, best.bounds), (Bounds::Certain, Bounds::Certain));
    assert_eq!((tactics.hp_left.value, best.hp_left.value), (0.5, 0.9));
    assert_eq!(Vec::from_iter(found.uses.iter().map(|it| it.per_battle)), [0.0, 2.0]);

    let searched = find(text, Settings { exact: false, ..quickly() });
    assert!((searched.best.unwrap().hp_left.value - 0.9).abs() < 1e-9, "{searched:?}");
}

#[test]
fn a_fight_with_nothing_to_choose_says_so() {
    let text = ARCHERS.replace("['stab', 'swing']", "'stab'");
    for exact in [true, false] {
        let found = find(&text, Settings { exact, ..quickly() });
        assert_eq!(
            (found.has_choices, found.best.map(|it| it.win)),
            (Some(false), found.tactics.map(|it| it.win))
        );
    }
}

#[test]
fn reaching_the_memory_bound_falls_back_to_the_search() {
    let budget = Budget { bytes: 100_000, ..Budget::BEST_PLAY };
    let found = find(TWO_FOES, Settings { budget, ..quickly() });
    assert_eq!(found.unsolved, Some(Unsolved::TooLarge));
    assert!(found.best.is_some_and(|best| best.method == Method::Simulated && best.win > 0.6));
}

#[test]
fn a_large_fight_is_searched_alike_on_any_number_of_workers_and_always_has_a_best_so_far() {
    let on_workers = |workers| {
        let mut driver =
            Driver::new(job(preset("dragon").unwrap(), Settings { effort: 0.06, ..quickly() }));
        while !driver.job().progress().done {
            let tasks: Vec<_> = std::iter::from_fn(|| driver.next_task()).take(workers).collect();
            for (number, task) in tasks.iter().rev() {
                let bytes = wire::run_task::<BestPlayTask>(&wire::write_task(task)).unwrap();
                driver.accept(
                    *number,
                    wire::read::<<BestPlayTask as Task>::Outcome>(&bytes).unwrap(),
                );
            }
            let so_far = driver.job().report();
            assert!(so_far.best.unwrap().win >= so_far.tactics.unwrap().win);
        }
        driver.job().report()
    };
    let found = on_workers(1);
    assert!(found == on_workers(5));
    assert!(found.best.unwrap().interval.0 > found.tactics.unwrap().interval.1, "{found:?}");
    assert!(found.random.unwrap().win < 0.1);
}

#[test]
fn a_limit_that_only_another_way_of_playing_overruns_stops_the_job() {
    let text = format!("{ARCHERS}actions.flurry = {{ damage = 0, hits = 'hp * 2000' }}")
        .replace("actions = ['stab', 'swing']", "tactics = [{ use = 'stab' }, { use = 'flurry' }]");
    let problems = run_here(job(&text, quickly())).unwrap_err();
    assert!(problems.to_string().contains("actions.flurry.hits"), "{problems}");
}

#[test]
fn best_play_obeys_an_actions_condition_on_its_target() {
    let fight = |when: &str| {
        format!(
            r#"sides = {{ a.units = "frog", b.units = "ogre" }}
            units.frog = {{ hp = 5, actions = ["grab", "swallow"] }}
            units.ogre = {{ hp = 50, actions = ["smash"] }}
            statuses.held = {{}}
            actions.grab = {{ add_status = "held" }}
            actions.swallow = {{ damage = 50, when = "{when}" }}
            actions.smash = {{ damage = 5, hit_chance = 0.25 }}"#
        )
    };
    assert_eq!([best_win(&fight("true")), best_win(&fight("target.held"))], [1.0, 0.75]);
}
