//! Lists of classes and monsters, the search, and what the report leads with.

use oddsmith::balance::{self, Answer, Dial, Fight, Figure, Question, Solve};
use oddsmith_engine::summary::InWords;

use super::*;

fn refusal(party: &str, foes: &str) -> String {
    d20::scenario_of(party, &[foes.into()], Assumptions::default(), (&LIBRARY, &[]))
        .expect_err("a refusal")
        .to_string()
}

fn found(query: &str) -> Vec<&str> {
    LIBRARY.search(query).0.iter().map(|it| it.name.as_str()).collect()
}

#[test]
fn plurals_and_other_spellings_find_the_same() {
    for (typed, name) in [
        ("Dire Wolves", "Dire Wolf"),
        ("harpies", "Harpy"),
        ("zombies", "Zombie"),
        ("liches", "Lich"),
        ("swarms of rats", "Swarm of Rats"),
        ("succubi", "Succubus/Incubus"),
        ("will-o’-wisps", "Will-o'-Wisp"),
        ("werewolves", "Werewolf, Hybrid Form"),
        ("vampire", "Vampire, Vampire Form"),
        ("deep gnomes", "Deep Gnome (Svirfneblin)"),
        ("giant rats", "Giant Rat"),
    ] {
        assert_eq!(LIBRARY.find(typed, &[]).unwrap().name(), name);
    }
    assert_eq!(
        scenario("Fighter level 5; 2x wizards 3", &["goblin x4"]),
        scenario("fighter 5, 2 wizard 3", &["4 goblins"])
    );
}

#[test]
fn every_monster_is_found_by_its_own_name_in_a_list() {
    for monster in &LIBRARY.monsters {
        assert_eq!(LIBRARY.search(&monster.name).0[0].name, monster.name);
    }
    assert!(
        scenario("druid 3", &["Werewolf, Wolf Form, druid"])
            .contains("[units.druid_2]\nname = \"Druid\"\ncount = 1")
    );
}

#[test]
fn a_mistake_in_a_list_is_named() {
    assert!(
        refusal("figter 5", "orc")
            .starts_with("a: No class or monster “figter”. The nearest are “fighter”")
    );
    assert!(refusal("fighter 5", "2 owl bears").contains("The nearest are “Owlbear”"));
    assert!(refusal("fighter 5", "red dragon").contains("Red Dragon”"));
    assert_eq!(refusal("fighter", "orc"), "a: Give “fighter” a level, as “fighter 5”.");
    assert!(refusal("fighter 21", "orc").contains("from 1 to 20"));
    assert!(refusal("fighter 5", "goblin 4").contains("A count comes first, as “4 goblin”"));
    assert!(refusal("fighter 5", "20 orcs, 20 goblins").contains("These are 40"));
    assert!(refusal("fighter 5", "rest").contains("needs a fight"));
}

#[test]
fn the_search_takes_names_types_and_challenge_ratings() {
    assert_eq!(found("gobl"), ["Goblin", "Hobgoblin"]);
    assert_eq!(found("undead cr 1/4"), ["Skeleton", "Zombie"]);
    assert_eq!(found("red dragons 10-17"), ["Young Red Dragon", "Adult Red Dragon"]);
    assert_eq!(found("CR30"), ["Tarrasque"]);
    assert!(!LIBRARY.search("gobiln").1 && found("gobiln")[0] == "Goblin");
}

#[test]
fn the_report_leads_with_the_risk() {
    let report = run(&scenario("fighter 2, wizard 2", &["ogre"]), &[], 2000);
    let run = report.simulated.as_ref().unwrap();
    assert!(
        run.b.win < run.deadly
            && run.deadly < run.b.win + run.a.anyone_dies
            && run.deadly < run.a.anyone_falls
    );
    insta::assert_snapshot!(report.words().summary().to_chat());
}

#[test]
fn the_assumptions_change_the_fight() {
    let text = scenario("fighter 5, cleric 5, wizard 5", &["4 brown bears, 4 boars"]);
    let wizard =
        |set: &[&str]| run(&text, set, 500).simulated.unwrap().units.get("wizard").unwrap().clone();
    let usual = wizard(&[]);
    assert!(wizard(&["sides.b.on=lowest_hp"]).falls > usual.falls + 0.2);
    assert!(wizard(&["sides.a.front=2"]).damage_taken < usual.damage_taken / 2.0);
    assert!(wizard(&["values.foes_in_a_large_area=1"]).damage_dealt < 0.8 * usual.damage_dealt);
}

#[test]
fn how_many_goblins_make_it_deadly_is_a_solve() {
    let party = "fighter 1, cleric 1, rogue 1";
    let question = Question::Solve(Solve::new(Dial::new("units.goblin.count"), 0.25));
    let mut request =
        balance::Request::new(Fight::Scenario(scenario(party, &["goblin"])), question);
    (request.figure, request.margin) = (Figure::Deadly, Some(0.03));
    let Answer::Solve(solved) = request.run().unwrap().answer else { panic!("no solve") };
    let count = solved.value.unwrap();
    let deadly = |count: f64| figures(party, &format!("{count} goblins"), 3000).deadly;
    assert!(deadly(count - 1.0) < 0.25 && deadly(count) > 0.25, "{count}");
}

#[test]
fn a_list_may_be_worded_as_people_say_it() {
    assert_eq!(
        scenario("2 level 3 fighters and a level 2 bard", &["2 goblins and an ogre"]),
        scenario("2 fighters 3, bard 2", &["2 goblins, ogre"])
    );
}
