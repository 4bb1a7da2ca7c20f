//! What happens at the limits: a run stops or warns, and a large fight comes in small tasks.

use oddsmith::Job;
use oddsmith::battle::Request;

use crate::{changed, report};

/// A hero against a post that only stands there.
fn against_a_post(set: &[&str]) -> Request {
    let mut request = Request::new(
        r#"sides = { a = { units = ["hero"] }, b = { units = ["post"] } }
        units.hero = { hp = 50, speed = 1, tactics = [{ use = "hit" }] }
        units.post = { hp = 4000, speed = 1, def = 0, actions = [] }
        actions.hit = { damage = 1 }
        statuses.haste = { max_stacks = 50, multiply = { speed = 2 } }"#,
    );
    (request.set, request.runs) = (set.iter().map(|&change| change.into()).collect(), 10);
    request
}

const HASTE: &str = "actions.hit.add_status={ status = 'haste', on = 'self' }";

#[test]
fn a_limit_that_bites_stops_the_run_and_is_named() {
    let random = ["actions.hit.target=random_foes", "actions.hit.repeats=true"];
    for (set, place, words) in [
        (
            &["actions.hit.hits=hp * 100"][..],
            "actions.hit.hits",
            "5,000 hits on one target, and the limit is 1,000",
        ),
        (&["actions.hit.hits=1 / target.def"], "actions.hit.hits", "countless hits"),
        (&["actions.hit.damage=(hp * 100)d6"], "actions.hit.damage", "5,000 dice in one roll"),
        (
            &[random[0], random[1], "actions.hit.count=hp * 100"],
            "actions.hit.count",
            "5,000 random targets",
        ),
        (
            &["units.hero.options.actions_per_turn=99 + round_number"],
            "units.hero.options.actions_per_turn",
            "In round 2 of a battle this calls for 101 actions in one turn, and the limit is 100",
        ),
        (
            &["rules.order=gauge", "rules.speed=speed", HASTE],
            "rules.speed",
            "turns of one unit in one round",
        ),
    ] {
        let problems = against_a_post(set).run().expect_err(place);
        let [problem] = problems.iter().collect::<Vec<_>>()[..] else { panic!("{problems}") };
        assert_eq!(problem.place, place);
        assert!(problem.message.contains(words), "{problem}");
    }
}

#[test]
fn triggers_that_are_nested_too_deep_stop_the_run_and_one_is_named() {
    let triggers = ["{ event = 'damaged', whose = 'foe', use = 'hit' }"; 32].join(", ");
    let set = ["units.hero.count=3", &format!("units.hero.triggers=[{triggers}]")];
    let refusal = against_a_post(&set).run().expect_err("a stop").to_string();
    assert!(
        refusal.contains("units.hero.triggers[0]") && refusal.contains("limit is 64"),
        "{refusal}"
    );
}

#[test]
fn a_limit_that_the_battle_never_reaches_changes_nothing() {
    for set in ["actions.hit.hits=hp * 100", "units.hero.options.actions_per_turn=hp * 100"] {
        let run = report(&against_a_post(&[set, "units.post.hp=100"])).simulated.unwrap();
        assert_eq!((run.a.win, run.rounds), (1.0, 1.0), "{set}");
    }
    assert_eq!(
        report(&against_a_post(&["actions.hit.hits=hp * 20"])).simulated.unwrap().rounds,
        4.0
    );
}

#[test]
fn a_stopped_job_has_no_figures_even_if_earlier_battles_were_counted() {
    let mut request = against_a_post(&["actions.hit.hits=between(1, 20000) > 1 ? 1000 : 1001"]);
    request.runs = 1_000_000;
    let mut job = Job::new(request).unwrap();
    while let Some(task) = job.next_task() {
        job.accept(task.run());
    }
    assert!(job.is_done() && job.progress().battles > 0);
    assert!(job.result().unwrap_err().to_string().contains("1,001 hits"));
    let json = serde_json::to_value(job.reply()).unwrap();
    assert!(json["simulated"].is_null() && json["verdict"].is_null());
    assert_eq!(json["warnings"][0]["place"], "actions.hit.hits");
}

#[test]
fn a_variant_that_overruns_a_limit_is_named() {
    let variant = "variants=[{ name = 'Flurry', set = { 'actions.hit.hits' = 'hp * 100' } }]";
    let mut request = against_a_post(&[variant]);
    request.variants = true;
    assert!(request.run().unwrap_err().to_string().contains("With “Flurry”: In round 1"));
}

#[test]
fn a_division_by_zero_is_as_large_as_can_be_and_each_cap_says_so() {
    for (set, place, words) in [
        (&["actions.hit.damage=hp / target.def"][..], "actions.hit.damage", "counts as 10^18"),
        (&["units.post.regen={ hp = '-1 / def' }"], "units.post.regen.hp", "counts as 10^18"),
        (
            &["units.hero.might=speed / 0", "actions.hit.damage=might"],
            "units.hero.might",
            "counts as 10^12",
        ),
    ] {
        let report = report(&against_a_post(set));
        assert_eq!(report.simulated.unwrap().rounds, 1.0, "{place}");
        let warning = report.warnings.iter().find(|warning| warning.place == place);
        assert!(warning.is_some_and(|it| it.message.contains(words)), "{:?}", report.warnings);
    }
    let hasty = report(&against_a_post(&["rules.order=speed", HASTE])).warnings;
    assert!(hasty.iter().any(|it| it.place == "units.hero.speed" && it.message.contains("10^12")));
}

/// 32 a side, each with 100 lines that never apply before its attack.
fn crowd(condition: &str) -> Request {
    let lines = format!("{{ use = 'hit', when = '{condition}' }},").repeat(99);
    let unit = format!("{{ count = 32, hp = 30, tactics = [{lines} {{ use = 'hit' }}] }}");
    Request::new(format!(
        "sides = {{ a = {{ units = ['x'] }}, b = {{ units = ['y'] }} }}
        units = {{ x = {unit}, y = {unit} }}
        actions.hit.damage = '1d6 + floor(target.hp / 10)'"
    ))
}

#[test]
fn conditions_count_when_a_task_is_sized() {
    let mut job = Job::new(crowd("target.hp > 50 || target.hp + user.hp < 0")).unwrap();
    for _ in 0..3 {
        let task = job.next_task().unwrap();
        job.accept(task.run());
    }
    // After the probe, each task has had a single battle, of some ten million steps.
    assert_eq!(job.progress().battles, 2);
}

#[test]
fn formulas_too_many_to_fold_give_the_same_battles() {
    let [folded, unfolded] =
        ["0", "target.hp > 50 && user.hp < 10 || target.hp > 60"].map(|never| {
            let mut request = crowd(never);
            request.runs = 2;
            serde_json::to_value(report(&request).simulated.unwrap().units).unwrap()
        });
    assert_eq!(folded, unfolded);
}

#[test]
fn variants_are_left_alone_unless_they_are_asked_for() {
    let mut request = changed("dragon", &["variants[0].set={ 'units.dragon.hp' = -5 }"]);
    assert_eq!(report(&request).simulated, report(&changed("dragon", &[])).simulated);
    request.variants = true;
    assert!(request.run().unwrap_err().to_string().contains("variants[0]"));
}

#[test]
fn a_stat_that_only_a_variant_reads_draws_no_warning() {
    let reads_def = |set| {
        let warnings = report(&against_a_post(set)).warnings;
        !warnings.iter().any(|warning| warning.place == "units.post.def")
    };
    assert!(!reads_def(&[]));
    assert!(reads_def(&["variants=[{ set = { 'actions.hit.damage' = '9 - target.def' } }]"]));
}
