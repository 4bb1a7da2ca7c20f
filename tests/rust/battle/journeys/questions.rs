//! What if and checks, on a journey and on one of its fights.

use oddsmith::balance::{
    Answer, Check, Dial, Fight, Figure, Question, Report, Request, Solve, Status,
};
use oddsmith_engine::summary::InWords;

use super::rat_run;

const DRINKS: &str =
    r#"actions = "kick", tactics = [{ use = "quaff", when = "hp <= 50", between_fights = true }]"#;

/// Each of the 15 fights costs 10 HP, and each potion gives back 10, so getting through takes 6 potions.
fn long_run(more: &str) -> String {
    let steps = r#"actions.quaff = { item = "potion", target = "self", heal = 10 }
        journey = [{ fight = "rat", times = 15 }]"#;
    rat_run(DRINKS, &format!("{steps}\n{more}"))
}

fn ask(text: &str, figure: Figure, question: Question) -> Report {
    let mut request = Request::new(Fight::Scenario(text.into()), question);
    request.figure = figure;
    request.run().unwrap_or_else(|problems| panic!("{problems}"))
}

#[test]
fn solve_finds_how_many_potions_a_journey_takes() {
    let potions = Solve::new(Dial::new("sides.a.items.potion"), 0.9);
    let report = ask(&long_run(""), Figure::Win, Question::Solve(potions));
    let headline = report.words().summary().headline.unwrap().text;
    let Answer::Solve(solution) = report.answer else { panic!() };
    assert_eq!(solution.at.unwrap().value, 6.0, "{headline}");
    assert!(headline.contains("gets through"), "{headline}");
}

#[test]
fn a_journeys_cost_is_that_of_all_its_fights_and_does_not_count_gained_items_back() {
    let text = long_run("").replace("times = 15 }", "times = 8 }, { items = { potion = 5 } }");
    let cost = |figure| {
        let Answer::Luck(lucks) = ask(&text, figure, Question::Luck).answer else { panic!() };
        lucks.models[0].estimate.unwrap().value
    };
    assert_eq!([Figure::HpCost, Figure::ItemsUsed, Figure::Rounds].map(cost), [0.6, 2.0, 8.0]);
}

#[test]
fn a_check_is_of_the_journey_unless_it_names_a_fight_whichever_fight_the_file_picks() {
    let checks = r#"variants = [{ name = "Stocked", set = { "sides.a.items.potion" = 6 } },
            { name = "Picky", set = { "fight.encounter" = "rat" } }]
        checks = [{ max = 0 }, { variant = "stocked", min = 1 }, { encounter = "rat", min = 1 },
            { encounter = "rat", level = 2, figure = "hp_cost", min = 0.05, max = 0.05 }, { variant = "picky", max = 0 }]"#;
    for picked in ["", "fight = { encounter = 'rat', level = 7 }"] {
        let text =
            long_run(&format!("{checks}\n{picked}")).replace("hp = 100", "hp = '100 * level'");
        let Answer::Check(found) =
            ask(&text, Figure::Win, Question::Check(Check::default())).answer
        else {
            panic!()
        };
        assert_eq!(Vec::from_iter(found.checks.iter().map(|it| it.status)), [Status::Pass; 5]);
        assert!(found.checks[3].name.starts_with("Rat at level 2: "), "{}", found.checks[3].name);
    }
}

#[test]
fn what_stats_are_worth_covers_the_units_of_every_fight() {
    let more = r#"encounters.ogre = { units = "ogre" }
        units.ogre = { hp = 30, actions = "bite" }
        journey = [{ fight = "rat" }, { fight = "ogre" }]"#;
    let text = rat_run(super::KICKS, more).replace("hp = 100", "hp = 1000");
    let Answer::Worth(worths) = ask(&text, Figure::HpCost, Question::Worth).answer else {
        panic!()
    };
    assert!(worths.stats.iter().any(|stat| stat.path == "units.ogre.hp"));
}

#[test]
fn a_level_that_the_picked_fight_overrides_cannot_be_varied_unnoticed() {
    let more = "fight.level = 2\nvariants = [{ set = { 'units.hero.level' = 5 } }]";
    let text =
        rat_run("level = 3, actions = 'kick'", more).replace("hp = 100", "hp = '100 * level'");
    let question = Question::Solve(Solve::new(Dial::new("units.hero.level"), 0.9));
    let refusal = Request::new(Fight::Scenario(text.clone()), question).run().unwrap_err();
    assert!(refusal.to_string().contains("fight.level sets the whole party's level"), "{refusal}");
    let warnings = oddsmith_engine::battle::load(&text, &[]).unwrap().warnings;
    assert!(
        warnings
            .iter()
            .any(|it| it.place.starts_with("variants[0]") && it.message.contains("fight.level"))
    );
}
