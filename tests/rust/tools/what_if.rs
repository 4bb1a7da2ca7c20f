use oddsmith::balance::{
    Answer, Best, Check, Checks, Dial, Fight, Figure, Grid, Outcome, Question, Request, Solution,
    Solve, Status, Sweep, Worths,
};
use oddsmith::duel::{self, Fighter};
use oddsmith::{Method, Reply, battle};

use crate::assert_near;
use crate::support::on_workers;

fn exact(change: impl FnOnce(&mut duel::Request)) -> f64 {
    let mut duel = duel::Request::default();
    duel.runs = 1;
    change(&mut duel);
    duel.run().expect("a duel").exact.expect("exact odds").a.win
}

fn duel() -> Fight {
    Fight::Duel(duel::Request::default())
}

fn dragon() -> Fight {
    Fight::Scenario(battle::preset("dragon").expect("a preset").into())
}

/// A wins with just the chance `values.aim`, and `values.arc` does best at 0.3. The continuous rolls keep it
/// from being solved, so that its questions test the simulation.
fn one_shot(checks: &str) -> Fight {
    Fight::Scenario(format!(
        r#"values = {{ aim = 0.5, arc = 0.8 }}
        sides = {{ a = {{ units = "archer" }}, b = {{ units = "ogre" }} }}
        actions.shoot = {{ damage = "uniform(98, 99)", hit_chance = "aim + 0.25 - (arc - 0.3) * (arc - 0.3)" }}
        actions.smash = {{ damage = "uniform(98, 99)" }}
        units.archer = {{ hp = 9, actions = "shoot" }}
        units.ogre = {{ hp = 9, actions = "smash" }}
        variants = [{{ name = "Keen", set = {{ "values.aim" = 0.7 }} }}]
        {checks}"#
    ))
}

macro_rules! answer {
    ($kind:ident, $request:expr) => {
        match $request.run().expect("a valid question").answer {
            Answer::$kind(answer) => answer,
            other => panic!("{other:?}"),
        }
    };
}

fn solve(fight: Fight, dial: Dial, target: f64) -> Solution {
    answer!(Solve, Request::new(fight, Question::Solve(Solve::new(dial, target))))
}

#[test]
fn a_solved_duel_has_the_exact_odds_that_were_asked_for() {
    for target in [0.25, 0.5, 0.9] {
        let solution = solve(duel(), Dial::new("a.attack"), target);
        let (value, estimate) = (solution.value.unwrap(), solution.at.unwrap().estimate);
        assert_eq!((solution.outcome, estimate.method), (Outcome::Found, Method::Exact));
        assert_near(exact(|duel| duel.a.attack = value), target, 0.0005);
        assert_near(exact(|duel| duel.a.attack = value), estimate.value, 1e-6);
    }
}

#[test]
fn a_steep_slope_is_not_taken_for_a_jump() {
    let solution = solve(duel(), Dial::new("a.hp"), 0.3);
    assert_eq!(solution.outcome, Outcome::Found);
    assert_near(exact(|duel| duel.a.hp = solution.value.unwrap()), 0.3, 0.0005);
}

#[test]
fn a_level_is_solved_in_whole_numbers() {
    let mut request = Request::new(
        Fight::Scenario(battle::preset("boss").unwrap().into()),
        Question::Solve(Solve::new(Dial::new("sides.a.level"), 0.9)),
    );
    request.margin = Some(0.02);
    let solution = answer!(Solve, request);
    assert_eq!(solution.value.unwrap().fract(), 0.0);
    assert_near(solution.at.unwrap().estimate.value, 0.9, 0.1);
}

#[test]
fn a_target_inside_a_jump_gets_both_of_its_sides() {
    let [slower, even] = [59.0, 60.0].map(|speed| exact(|duel| duel.a.speed = speed));
    let solution = solve(duel(), Dial::new("a.speed"), slower.midpoint(even));
    let [low, high] = solution.between.unwrap();
    assert_eq!((solution.outcome, low.value, high.value), (Outcome::Jump, 59.0, 60.0));
    assert_near(low.estimate.value, slower, 1e-6);
    assert_near(high.estimate.value, even, 1e-6);
}

#[test]
fn a_target_out_of_reach_gets_the_nearest() {
    let solution = solve(duel(), Dial::new("a.speed"), 0.95);
    assert_eq!(solution.outcome, Outcome::OutOfReach);
    assert_near(solution.at.unwrap().estimate.value, exact(|duel| duel.a.speed = 61.0), 1e-6);
    let kept = solve(duel(), Dial::new("a.hp").between(100.0, 130.0), 0.95);
    assert_eq!((kept.outcome, kept.searched), (Outcome::OutOfReach, [100.0, 130.0]));
}

#[test]
fn the_dragons_hp_for_an_even_fight_holds_on_another_seed() {
    let hp = solve(dragon(), Dial::new("units.dragon.hp"), 0.5).value.unwrap();
    let mut again = battle::Request::new(battle::preset("dragon").unwrap());
    (again.set, again.seed) = (vec![format!("units.dragon.hp={hp}")], 99);
    assert_near(again.run().unwrap().simulated.unwrap().a.win, 0.5, 0.01);
}

#[test]
fn the_best_value_is_found_and_confirmed_on_fresh_streams() {
    let best = answer!(
        Best,
        Request::new(one_shot(""), Question::Best(Best::new(Dial::new("values.arc"))))
    );
    assert_near(best.value.unwrap(), 0.3, 0.05);
    assert_near(best.gain.unwrap().value, 0.25, 0.01);
}

#[test]
fn shared_streams_narrow_a_small_change_and_its_interval_covers_the_truth() {
    let (mut covered, mut intervals) = (0.0, 0.0);
    for seed in 0..150 {
        let mut request = Request::new(one_shot(""), Question::Worth);
        (request.seed, request.margin) = (seed, Some(0.015));
        let Worths { now, stats, .. } = answer!(Worth, request);
        let aim = stats.iter().find(|stat| stat.path == "values.aim").unwrap();
        let [now, less, more] = [now.unwrap(), aim.less.unwrap().change, aim.more.unwrap().change];
        let independent = 2.0 * 1.96 * (2.0 * 0.25 / more.battles as f64).sqrt();
        assert!(more.high - more.low < independent / 2.0);
        for (found, truth) in [(now, 0.5), (less, -0.05), (more, 0.05)] {
            (covered, intervals) =
                (covered + f64::from((found.low..=found.high).contains(&truth)), intervals + 1.0);
        }
    }
    assert_near(covered / intervals, 0.95, 0.03);
}

#[test]
fn a_duels_stats_are_ranked_and_its_breakpoints_save_a_hit() {
    let Worths { stats, breakpoints, .. } = answer!(Worth, Request::new(duel(), Question::Worth));
    let attack = stats.iter().find(|stat| stat.path == "a.attack").unwrap().more.unwrap();
    assert_near(attack.change.value, exact(|duel| duel.a.attack = 88.0) - exact(|_| ()), 1e-6);
    assert_eq!(stats.last().unwrap().path, "b.speed");
    assert_eq!(breakpoints[0].text, "Warrior: 4 more attack, and 3 hits always kill.");
}

#[test]
fn a_sweep_has_each_points_exact_odds_and_marks_the_invalid_ones() {
    let mut sweep = Sweep::new(
        Dial::new("a.hp").between(0.0, 200.0),
        Some(Dial::new("b.attack").between(40.0, 80.0)),
    );
    sweep.points = Some(5);
    let Grid { x, y, points, gaps, .. } =
        answer!(Sweep, Request::new(duel(), Question::Sweep(sweep)));
    assert_eq!(
        (x.values[3], y.unwrap().values[1], gaps.len(), points[1][0]),
        (150.0, 50.0, 5, None)
    );
    assert_near(
        points[1][3].unwrap().value,
        exact(|duel| (duel.a.hp, duel.b.attack) = (150.0, 50.0)),
        1e-6,
    );
}

#[test]
fn checks_pass_fail_or_stay_undecided_within_their_budget() {
    let checks = r#"checks = [
        { variant = "Keen", min = "60%", max = "75%" }, { min = 0.6 }, { max = 0.5 }, { figure = "rounds", max = 12 },
    ]"#;
    let mut check = Check::default();
    check.budget = Some(5000);
    let Checks { passed, checks, .. } =
        answer!(Check, Request::new(one_shot(checks), Question::Check(check)));
    let statuses: Vec<Status> = checks.iter().map(|check| check.status).collect();
    assert_eq!(statuses, [Status::Pass, Status::Fail, Status::Undecided, Status::Pass]);
    let undecided = checks[2].estimate.unwrap();
    // Six looks share the error, which takes 2.64 deviations.
    assert_near(undecided.high - undecided.low, 2.0 * 2.638 * (0.25_f64 / 5000.0).sqrt(), 1e-4);
    assert!(!passed && undecided.battles == 5000);
}

#[test]
fn every_question_has_the_same_answer_on_any_number_of_workers() {
    let mut critical = duel::Request::new(
        Fighter::new(80.0, 20.0, 50.0, 120.0),
        Fighter::new(60.0, 60.0, 60.0, 100.0),
    );
    critical.rules.crit = 0.2;
    for (fight, path) in [(one_shot(""), "values.arc"), (Fight::Duel(critical), "a.attack")] {
        let dial = || Dial::new(path);
        let searches =
            [Question::Solve(Solve::new(dial(), 0.4)), Question::Best(Best::new(dial()))];
        for question in searches.into_iter().chain([
            Question::Sweep(Sweep::new(dial(), None)),
            Question::Worth,
            Question::Luck,
        ]) {
            let mut request = Request::new(fight.clone(), question);
            request.margin = Some(0.02);
            assert_eq!(on_workers(request.clone(), 5), Reply::Balance(request.run().unwrap()));
        }
    }
}

#[test]
fn a_bad_question_is_refused_with_its_cause() {
    let hp = || Dial::new("units.dragon.hp");
    for (dial, target, figure, words) in [
        (hp().between(9.0, 9.0), 0.5, Figure::Win, "is empty"),
        (hp().between(9.0, 1.0), 0.5, Figure::Win, "is reversed"),
        (hp(), 1.2, Figure::Win, "target: 1.2 is too large"),
        (hp(), -1.0, Figure::Rounds, "is negative"),
        (Dial::new("units.dragn.hp"), 0.5, Figure::Win, "Did you mean “units.dragon.hp”?"),
    ] {
        let mut request = Request::new(dragon(), Question::Solve(Solve::new(dial, target)));
        request.figure = figure;
        let refusal = request.run().unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}
