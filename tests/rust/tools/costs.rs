//! What a fight costs, as a figure of the what-if questions.

use oddsmith::balance::{
    Answer, Check, Dial, Estimate, Fight, Figure, Question, Report, Request, Solve, Status, Sweep,
};
use oddsmith::{Method, duel};
use oddsmith_engine::balance::checked::sides_and_figures;
use oddsmith_engine::summary::InWords;

use crate::assert_near;

/// The hero bombs the rat twice and then zaps it dead, so the rat bites twice. The page never does anything.
fn rat_hunt(hero: &str, bite: &str, more: &str) -> String {
    format!(
        r#"sides.a = {{ name = "Party", units = ["hero", "page"], reserves = "imp", items = {{ bomb = 2 }} }}
        sides.b = {{ units = "rat" }}
        actions.throw = {{ item = "bomb", damage = 1 }}
        actions.zap = {{ cost = {{ mp = 6 }}, slot = 1, damage = 1 }}
        actions.bite = {{ damage = "user.teeth", {bite} }}
        units.hero = {{ hp = 60, mp = 10, slots_1 = 2, tactics = [{{ use = "throw" }}, {{ use = "zap" }}], {hero} }}
        units.page = {{ hp = 40, mp = 10, actions = [] }}
        units.imp = {{ hp = 900, mp = 900, actions = [] }}
        units.rat = {{ hp = 3, teeth = 10, actions = "bite" }}
        {more}"#
    )
}

fn ask(text: &str, figure: Figure, question: Question) -> Report {
    let mut request = Request::new(Fight::Scenario(text.into()), question);
    request.figure = figure;
    request.run().unwrap_or_else(|problems| panic!("{problems}"))
}

fn as_it_is(text: &str, figure: Figure) -> Estimate {
    let Answer::Luck(lucks) = ask(text, figure, Question::Luck).answer else { panic!() };
    lucks.models[0].estimate.expect("an estimate")
}

/// With one target for the rat, nothing is rolled.
fn without_page(text: &str) -> String {
    text.replace(r#"["hero", "page"]"#, r#""hero""#)
}

#[test]
fn costs_are_shares_of_the_whole_side_without_its_reserves() {
    let text = rat_hunt("", "", "");
    // 6 of 20 MP and 1 of 2 slots are 30% and 50%.
    for (figure, cost) in
        [(Figure::HpCost, 0.2), (Figure::ResourceCost, 0.4), (Figure::ItemsUsed, 2.0)]
    {
        assert_near(as_it_is(&text, figure).value, cost, 1e-9);
    }
}

#[test]
fn a_cost_is_net_of_healing_and_counts_from_the_start() {
    let cost = |hero| as_it_is(&without_page(&rat_hunt(hero, "", "")), Figure::HpCost);
    assert_eq!(cost("").method, Method::Exact);
    assert_near(cost("start = { hp = 45 }").value, 20.0 / 60.0, 1e-6);
    assert_near(cost("start = { hp = '40 + 1d20' }").value, 20.0 / 60.0, 1e-6);
    assert_near(cost("start = { hp = 30 }, regen = { hp = 13 }").value, -0.1, 1e-9);
}

#[test]
fn a_rolled_cost_has_an_interval_and_is_worded_as_a_percentage() {
    let text = rat_hunt("", "hit_chance = '50%'", "");
    let solve = Question::Solve(Solve::new(Dial::new("units.rat.teeth"), 0.15));
    let report = ask(&text, Figure::HpCost, solve);
    let Answer::Solve(solution) = &report.answer else { panic!() };
    let found = solution.at.unwrap();
    assert!(found.value == 15.0 && (found.estimate.low..found.estimate.high).contains(&0.15));
    let headline = report.words().summary().headline.unwrap().text;
    assert!(headline.starts_with("At Rat teeth 15, it costs Party 1"), "{headline}");
    assert!(headline.ends_with("% ±0.5 of its HP"), "{headline}");

    let worth = ask(&text, Figure::HpCost, Question::Worth);
    let Answer::Worth(worths) = &worth.answer else { panic!() };
    let teeth = worths.stats.iter().find(|stat| stat.path == "units.rat.teeth").unwrap();
    assert_near(teeth.more.unwrap().change.value, 0.01, 0.002);
    assert!(worth.words().summary().notes[0].ends_with("in points."));
}

#[test]
fn a_map_of_a_cost_spans_its_range_in_percent() {
    let dial = |path| Dial::new(path).between(30.0, 60.0);
    let mut sweep =
        Sweep::new(Dial::new("units.rat.teeth").between(3.0, 12.0), Some(dial("units.hero.hp")));
    sweep.points = Some(2);
    let text = without_page(&rat_hunt("", "", ""));
    let chart = ask(&text, Figure::HpCost, Question::Sweep(sweep)).words().chart().unwrap();
    let legend: Vec<&str> = chart.legend().iter().map(|label| &*label.text).collect();
    assert_eq!(legend, ["HP cost to Party 10.0%", "HP cost to Party 80.0%"]);
    assert_eq!(chart.map().unwrap().shades[1..3], [0, 250]);
}

#[test]
fn no_items_used_is_found_without_endless_battles() {
    let text = rat_hunt("", "hit_chance = '50%'", "").replace("bomb = 2", "bomb = 0");
    let found = as_it_is(&text, Figure::ItemsUsed);
    assert!(found.value == 0.0 && found.battles < 2000, "{found:?}");
}

#[test]
fn checks_take_costs() {
    let checks = r#"checks = [
        { figure = "hp_cost", max = "30%" }, { figure = "resource_cost", max = "30%" }, { figure = "items_used", max = 3 },
    ]"#;
    let report = ask(&rat_hunt("", "", checks), Figure::Win, Question::Check(Check::default()));
    let Answer::Check(found) = &report.answer else { panic!() };
    let found: Vec<_> = found.checks.iter().map(|check| (&*check.name, check.status)).collect();
    let expected = [
        ("HP cost to Party at most 30%", Status::Pass),
        ("Resource cost to Party at most 30%", Status::Fail),
        ("Items used by Party at most 3", Status::Pass),
    ];
    assert_eq!(found, expected);
}

#[test]
fn costs_are_offered_where_they_mean_something_and_refused_for_a_duel() {
    let costs = |fight: &Fight| {
        let offered = sides_and_figures(fight).1;
        [Figure::HpCost, Figure::ResourceCost, Figure::ItemsUsed].map(|it| offered.contains(&it))
    };
    assert_eq!(costs(&Fight::Scenario(rat_hunt("", "", ""))), [true; 3]);
    let plain = oddsmith::battle::from_duel(&duel::Request::default()).unwrap();
    assert_eq!(costs(&Fight::Scenario(plain)), [true, false, false]);
    let mut request = Request::new(Fight::Duel(duel::Request::default()), Question::Worth);
    assert_eq!(costs(&request.fight), [false; 3]);
    request.figure = Figure::HpCost;
    assert!(request.run().unwrap_err().to_string().contains("A duel has no hp_cost"));
}
