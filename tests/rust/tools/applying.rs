//! Choosing a point and applying an answer, through the door that the page uses.

use oddsmith_base::number::Convention;
use oddsmith_engine::summary::Chart;
use oddsmith_forms::link::Link;
use oddsmith_forms::part::Exhibit;
use oddsmith_forms::party::Work;
use oddsmith_forms::tool::{Edit, Kind, Part, Response};

use crate::sessions::{User, link};

fn duel([attack, hp]: [&str; 2]) -> Link {
    link(&format!("#a={attack}/20/50/{hp}"))
}

/// The archer wins with just the chance `aim`.
fn party(aim: &str, more: &str) -> Link {
    let text = format!(
        r#"values = {{ aim = {aim}, {more} }}
        sides = {{ a.units = "archer", b.units = "ogre" }}
        actions = {{ shoot = {{ damage = 9, hit_chance = "aim" }}, smash.damage = 9 }}
        units = {{ archer = {{ hp = 9, actions = "shoot" }}, ogre = {{ hp = 9, actions = "smash" }} }}"#
    );
    Work::of(&text).to_link(Convention::Point)
}

fn asking(fight: Link, fields: &[(&str, &str)]) -> User {
    let mut user = User::of(Kind::WhatIf, Convention::Point);
    user.asks_about(fight);
    for &(key, text) in fields {
        user.0.edit(&Edit::Enter(key.into()), text);
    }
    user.works();
    user
}

impl User {
    fn sees(&mut self, passes: &dyn Fn(&Part) -> bool) -> Option<Part> {
        self.0.page().find(passes).cloned()
    }

    fn is_stale(&mut self) -> bool {
        self.sees(&|part| part.class.contains("stale")).is_some()
    }

    /// With the chosen spot, and the words under it.
    fn chart(&mut self) -> (Chart, Option<(usize, usize)>, Vec<String>) {
        let part = self.sees(&|part| part.class == "live chart").expect("a chart");
        let Some(Exhibit::LiveChart(chart, spot)) = part.exhibit.as_deref().cloned() else {
            panic!("no chart")
        };
        (chart, spot, part.parts[0].parts[0].parts.iter().map(|line| line.label.clone()).collect())
    }

    /// Presses the button, and gives the new values.
    fn applies(&mut self) -> Vec<String> {
        let button = self.sees(&|part| part.label.starts_with("Apply")).expect("a button");
        let Response::Apply(_, changes) = self.0.edit(&button.edit, "") else {
            panic!("nothing was applied")
        };
        changes.into_iter().map(|change| change.1).collect()
    }
}

#[test]
fn a_tap_reads_a_button_applies_and_the_map_stays_as_it_is() {
    let fields = [("ask", "sweep"), ("x", "a.attack"), ("y", "a.hp"), ("points", "12")];
    let mut user = asking(duel(["80", "120"]), &fields);
    let first = user.chart().0;
    // The first point is a fraction and the second whole, and the default step differs between those.
    for (column, row) in [(5, 6), (0, 11)] {
        user.0.choose_point(column, row);
        let read = user.chart().2;
        let values = user.applies();
        assert_eq!(
            read[1],
            format!("Fighter A attack: {} · Fighter A HP: {}", values[0], values[1])
        );
        user.asks_about(duel([&values[0], &values[1]]));

        let (chart, spot, now_read) = user.chart();
        assert_eq!(
            (&chart.x, &chart.y, spot, now_read),
            (&first.x, &first.y, Some((column, row)), read)
        );
        assert!(chart.caption.contains(&format!("now {} and {}", values[0], values[1])));
        assert!(!user.is_stale() && !user.0.wants_to_run(false));
        user.works();
        assert_eq!(user.chart().0, chart, "a new run gives the map that was kept");
    }
    user.uses("Solve", "");
    assert_eq!([user.part("From").text, user.part("In steps of").text], ["", ""]);
}

#[test]
fn a_partys_sweep_is_kept_after_apply_until_the_fight_changes_again() {
    let mut user = asking(
        party("0.5", "spare = 1"),
        &[("ask", "sweep"), ("x", "values.aim"), ("points", "5")],
    );
    user.0.choose_point(3, 0);
    assert_eq!(user.applies(), ["0.75"]);
    for _ in 0..2 {
        user.asks_about(party("0.75", "spare = 1"));
        assert!(!user.is_stale() && user.0.fresh_reply().is_some());
    }
    assert!(user.sees(&|part| part.label.contains("Nothing reads “spare”")).is_some());
    user.asks_about(party("0.75", "spare = 2"));
    user.0.choose_point(1, 0);
    assert!(user.is_stale());
    assert_eq!(user.sees(&|part| part.label == "Apply").unwrap().edit, Edit::Nothing);
}

#[test]
fn the_new_odds_take_the_place_of_a_solution_that_was_applied() {
    let fields = [("x", "values.aim"), ("x.step", "0.25"), ("target", "75%"), ("margin", "2%")];
    let mut user = asking(party("0.5", ""), &fields);
    assert_eq!(user.applies(), ["0.75"]);
    user.asks_about(party("0.75", ""));
    let headline = user.sees(&|part| part.class == "headline").and_then(|part| part.exhibit);
    let Some(Exhibit::Headline(odds)) = headline.as_deref() else { panic!("no odds") };
    assert!(odds.text.starts_with("Now, at Aim 0.75, Archer wins 7"), "{}", odds.text);
    assert!(!user.is_stale());

    user.asks_about(party("0.5", ""));
    assert_eq!(user.sees(&|part| part.class == "headline"), None, "after Undo those odds are gone");
}

#[test]
fn a_question_follows_its_step_and_steps_are_offered_only_for_the_journey() {
    let cave = |steps: [&str; 2], more: &str| {
        let text = format!(
            "journey = [{}]\n{more}\nsides = {{ a.units = 'a', b.units = 'b' }}\nunits = {{ a.hp = 9, b.hp = 2 }}",
            steps.join(", ")
        );
        Work::of(&text).to_link(Convention::Point)
    };
    let [twice, thrice] = ["{ fight = 'b', times = 2 }", "{ fight = 'b', times = 3 }"];
    let mut user = asking(cave([twice, thrice], ""), &[("x", "journey[1].times")]);
    let offers = |user: &mut User| {
        let choice = user.0.page().find(&|it| it.label == "Number to find").unwrap().clone();
        let steps = choice.parts.iter().filter(|it| it.label.starts_with("Step"));
        steps.map(|it| (it.label.clone(), it.is_on)).collect::<Vec<_>>()
    };
    user.asks_about(cave([thrice, twice], ""));
    assert_eq!(
        offers(&mut user),
        [("Step 1 times (3)".into(), true), ("Step 2 times (2)".into(), false)]
    );
    user.asks_about(cave([thrice, twice], "fight.encounter = 'b'"));
    assert_eq!(offers(&mut user), []);
}

#[test]
fn a_tap_on_a_large_rosters_map_reads_and_a_button_opens_that_fight() {
    let rows: Vec<String> = (1..=13).map(|at| format!("F{at},{},10,10,50", 20 + at)).collect();
    let table = format!("Name,ATK,DEF,SPD,HP\n{}", rows.join("\n"));
    let mut user = asking(duel(["80", "120"]), &[("ask", "roster"), ("roster", &table)]);
    user.0.choose_point(0, 0);
    assert!(user.chart().2[0].starts_with("F1 wins"));
    let Response::OpenFight(fight) = user.uses("Open this fight", "") else {
        panic!("nothing was opened")
    };
    let fragment = fight.fragment(None);
    assert!(fragment.contains("a=21/") && fragment.contains("b=33/"), "{fragment}");
}
