//! What-if questions about stats in every form, and about numbers that are counted.

use oddsmith::balance::{
    Answer, Dial, Fight, Figure, Outcome, Question, Report, Request, Solve, Sweep, Worth,
};
use oddsmith::battle;
use oddsmith_engine::summary::InWords;

use crate::assert_near;

/// A hero at level 10 hits a post of 1,000 HP. Unless something is rolled, the rounds that it takes are exact.
fn at_the_post(hero: &str, action: &str, more: &str) -> String {
    format!(
        r#"sides = {{ a = {{ units = "hero", level = 10 }}, b.units = "post" }}
        actions.hit = {{ {action} }}
        units.hero = {{ hp = 1, {hero} }}
        units.post = {{ hp = 1000, actions = [] }}
        {more}"#
    )
}

fn ask(text: &str, figure: Figure, question: Question) -> Report {
    let mut request = Request::new(Fight::Scenario(text.into()), question);
    (request.figure, request.margin) = (figure, Some(0.1));
    request.run().unwrap_or_else(|problems| panic!("{problems}"))
}

fn worth_of(report: &Report, path: &str) -> Worth {
    let Answer::Worth(worths) = &report.answer else { panic!("another answer") };
    let found = worths.stats.iter().find(|stat| stat.path == path);
    found.unwrap_or_else(|| panic!("no {path} in {worths:?}")).clone()
}

/// The lower and the higher value, each with the rounds that it adds.
fn shifts(worth: &Worth) -> [Option<(f64, f64)>; 2] {
    [worth.less, worth.more].map(|shift| shift.map(|shift| (shift.value, shift.change.value)))
}

#[test]
fn a_stat_is_worth_the_same_in_whatever_form_it_is_written() {
    for (hero, values, path) in [
        ("might = 20", "", "units.hero.might"),
        ("might = '10 + level'", "", "units.hero.might"),
        ("might = [1, 1, 1, 1, 1, 1, 1, 1, 1, 20, 99]", "", "units.hero.might"),
        ("might = { 1 = 5, 8 = '2 * level', 11 = 99 }", "", "units.hero.might"),
        ("base = 15, might = 'base + 5'", "", "units.hero.might"),
        ("might = 'power'", "values = { base = 5, power = '15 + base' }", "values.power"),
    ] {
        let report =
            ask(&at_the_post(hero, "damage = 'might'", values), Figure::Rounds, Question::Worth);
        let worth = worth_of(&report, path);
        // 1,000 HP take 50 hits of 20, 56 of 18 and 46 of 22.
        assert_eq!(
            (worth.value, shifts(&worth)),
            (20.0, [Some((18.0, 6.0)), Some((22.0, -4.0))]),
            "{hero}"
        );
    }
}

#[test]
fn a_stat_that_rolls_is_scaled_as_a_whole() {
    let text = at_the_post("might = '2d6 + 3'", "damage = 'might'", "");
    let worth = worth_of(&ask(&text, Figure::Rounds, Question::Worth), "units.hero.might");
    assert_eq!(worth.value, 10.0);
    assert_near(worth.less.unwrap().change.value, 1000.0 / 9.0 - 100.0, 0.3);
}

#[test]
fn a_count_goes_by_one_and_never_to_none_however_it_reaches_its_setting() {
    let dazed = "statuses.dazed = { duration = 'user.n', lose_turn = true }";
    for (hero, action, more) in [
        ("n = 1, options.actions_per_turn = 'n'", "damage = 10", ""),
        ("n = 'level / 10', options.actions_per_turn = 'n'", "damage = 10", ""),
        ("n = { 1 = 1, 11 = 2 }", "damage = 10, hits = 'n'", ""),
        ("n = 1, swings = 'n'", "damage = 10, hits = 'round_number > 1 ? swings : 1'", ""),
        ("n = 1", "damage = 10, target = 'random_foes', count = 'n', repeats = true", ""),
        ("n = 1", "damage = '(n)d1 * 10'", ""),
        ("n = 1", "damage = 10, uses = 'n'", ""),
        ("n = 1", "damage = 500, attack_roll = { bonus = 'n', against = 10 }", ""),
        ("n = 1", "damage = 10, cost.n = 1", ""),
        ("n = 1", "damage = 'round_number == n ? 20 : 10'", ""),
        ("n = 1", "damage = 10, add_status = { status = 'x', stacks = 'n' }", "statuses.x = {}"),
        ("n = 1", "damage = 10, add_status = { status = 'x', duration = 'n' }", "statuses.x = {}"),
        ("n = 1, start.statuses = 'dazed'", "damage = 10", dazed),
    ] {
        let report = ask(&at_the_post(hero, action, more), Figure::Rounds, Question::Worth);
        let worth = worth_of(&report, "units.hero.n");
        let values = shifts(&worth).map(|shift| shift.map(|shift| shift.0));
        assert_eq!((worth.by_one, values), (true, [None, Some(2.0)]), "{hero}; {action}");
    }
}

#[test]
fn a_count_is_ranked_apart_and_a_stat_that_is_rounded_into_one_is_not_a_count() {
    let text = at_the_post("n = 2, speed = 5", "damage = 10, hits = 'n * floor(speed / 4)'", "");
    let report = ask(&text, Figure::Rounds, Question::Worth);
    assert_eq!(shifts(&worth_of(&report, "units.hero.n")), [Some((1.0, 50.0)), Some((3.0, -16.0))]);
    assert_eq!(
        shifts(&worth_of(&report, "units.hero.speed")),
        [Some((4.5, 0.0)), Some((5.5, 0.0))]
    );
    let summary = report.words().summary();
    assert_eq!(summary.headline.unwrap().text, "Post HP matters most");
    assert_eq!(summary.tables[1].grid()[0], ["Count", "Now", "One less", "One more"]);
}

#[test]
fn a_level_is_whole_wherever_it_is_set() {
    for (hero, more, path, values) in [
        ("level = 5", "", "units.hero.level", [4.0, 6.0]),
        ("level = 'rank + 1'", "values.rank = 4", "values.rank", [3.0, 5.0]),
        ("level = 'rank + 1'", "values.rank = 14", "units.hero.level", [13.0, 17.0]),
        ("", "", "sides.a.level", [9.0, 11.0]),
    ] {
        let report =
            ask(&at_the_post(hero, "damage = 'level'", more), Figure::Rounds, Question::Worth);
        assert_eq!(shifts(&worth_of(&report, path)).map(|shift| shift.unwrap().0), values);
    }
}

#[test]
fn the_boss_has_its_stats_by_level_and_no_part_of_an_action() {
    let report = ask(battle::preset("boss").unwrap(), Figure::Win, Question::Worth);
    let values = ["knight.hp", "knight.defense", "cleric.magic"]
        .map(|stat| worth_of(&report, &format!("units.{stat}")).value);
    assert_eq!(values, [260.0, 20.0, 21.0]);
    let actions = worth_of(&report, "units.lich.actions_each_turn");
    assert_eq!((actions.less, actions.more.unwrap().value), (None, 2.0));
}

#[test]
fn a_sweep_of_a_count_has_only_whole_values() {
    let text = at_the_post("n = 1", "damage = 10, hits = '2 * n'", "");
    let question = Question::Sweep(Sweep::new(Dial::new("units.hero.n"), None));
    let Answer::Sweep(grid) = ask(&text, Figure::Rounds, question).answer else {
        panic!("another answer")
    };
    assert_eq!(grid.x.values, [0.0, 1.0, 2.0]);
}

#[test]
fn a_whole_number_is_solved_with_the_first_value_that_reaches_the_target() {
    // One try, with a chance of 10% a level less 10% for each of the post's guards.
    let text = r#"rules.round_limit = 1
        values.guards = 5
        sides.a = { units = "hero", level = 10 }
        sides.b = { units = "post", items.shield = "guards" }
        actions.hit = { damage = 1, hit_chance = "(level - guards) / 10" }
        units = { hero.hp = 1, post = { hp = 1, actions = [] } }"#;
    for (path, value, start) in [
        ("sides.a.level", 13.0, "Side A level 13 is the first value that reaches 73%: Hero wins"),
        ("values.guards", 2.0, "Guards 2 is the last value that reaches 73%: Hero wins"),
    ] {
        let mut request = Request::new(
            Fight::Scenario(text.into()),
            Question::Solve(Solve::new(Dial::new(path), 0.73)),
        );
        request.margin = Some(0.01);
        let report = request.run().unwrap();
        let Answer::Solve(solution) = &report.answer else { panic!("another answer") };
        assert_eq!((solution.outcome, solution.value), (Outcome::Jump, Some(value)));
        assert_near(solution.at.unwrap().estimate.value, 0.8, 0.015);
        let headline = report.words().summary().headline.unwrap().text;
        assert!(headline.starts_with(start), "{headline}");
    }
}

#[test]
fn a_level_that_falls_just_short_of_the_target_is_not_the_answer() {
    // 1,000 HP take 100 rounds at level 10 and 112 at level 9.
    let question = Question::Solve(Solve::new(Dial::new("sides.a.level"), 101.0));
    let report = ask(&at_the_post("", "damage = 'level'", ""), Figure::Rounds, question);
    assert!(matches!(report.answer, Answer::Solve(solution) if solution.value == Some(9.0)));
}

#[test]
fn a_target_that_every_value_passes_is_not_called_out_of_reach() {
    let dial = Dial::new("sides.a.level").between(5.0, 8.0);
    let report = ask(
        &at_the_post("", "damage = 'level'", ""),
        Figure::Win,
        Question::Solve(Solve::new(dial, 0.5)),
    );
    assert!(
        report
            .words()
            .summary()
            .headline
            .unwrap()
            .text
            .starts_with("Every value gives more than 50%")
    );
}

fn solved(text: &str, figure: Figure, dial: Dial, target: f64) -> Option<f64> {
    let report = ask(text, figure, Question::Solve(Solve::new(dial, target)));
    let Answer::Solve(solution) = report.answer else { panic!("another answer") };
    solution.value.filter(|_| solution.outcome == Outcome::Found)
}

#[test]
fn a_target_just_short_of_the_values_that_are_not_valid_is_found() {
    // 1,000 hits fell the post in one round, and 1,001 are refused.
    let text = at_the_post("", "damage = 1, hits = 'flurry'", "values.flurry = 400");
    let mut dial = Dial::new("values.flurry");
    (dial.from, dial.to) = (Some(400.0), Some(9000.0));
    assert_eq!(solved(&text, Figure::Rounds, dial, 1.0), Some(1000.0));
}

#[test]
fn of_many_values_that_give_just_the_target_the_nearest_is_found() {
    for (might, nearest) in [(100, 334.0), (900, 499.0)] {
        let text = at_the_post(&format!("might = {might}"), "damage = 'might'", "");
        let mut dial = Dial::new("units.hero.might");
        dial.step = Some(1.0);
        assert_eq!(solved(&text, Figure::Rounds, dial, 3.0), Some(nearest), "{might}");
    }
}
