//! One fight out of a file that has many.

use oddsmith::battle::{Request, Simulated, preset};
use oddsmith_engine::battle::load;

use super::{KICKS, rat_run};

fn fight(text: &str, set: &[&str]) -> Result<Simulated, String> {
    let mut request = Request::new(text);
    (request.set, request.runs) = (set.iter().map(|&change| change.into()).collect(), 500);
    request.run().map(|report| report.simulated.expect("figures")).map_err(|why| why.to_string())
}

/// Monster `n` has an attack and a status of its own, and hits for `n`.
fn bestiary(monsters: usize, hero: &str) -> String {
    let monster = |n| {
        format!(
            "encounters.e{n} = {{ units = 'm{n}' }}\nunits.m{n} = {{ hp = 1, actions = 'a{n}' }}\n\
             actions.a{n} = {{ damage = {n}, tags = 'claw', add_status = 's{n}' }}\nstatuses.s{n} = {{}}\n"
        )
    };
    rat_run(hero, &(1..=monsters).map(monster).collect::<String>()).replace("hp = 100", "hp = 5000")
}

#[test]
fn any_of_a_thousand_encounters_can_be_the_fight_and_holds_only_what_it_uses() {
    let text = bestiary(999, KICKS);
    let scenario = load(&text, &["fight.encounter=e900".into()]).unwrap().base;
    assert_eq!([scenario.units.len(), scenario.actions.len(), scenario.statuses.len()], [2, 2, 1]);
    let run = fight(&text, &["fight.encounter=E900"]).unwrap();
    assert_eq!((&*run.b.name, run.units.get("hero").unwrap().damage_taken), ("E900", 900.0));
    let refusal = fight(&bestiary(1000, KICKS), &[]).unwrap_err();
    assert!(
        refusal.contains("encounters: This has 1,001 entries, and may have 1,000."),
        "{refusal}"
    );
}

#[test]
fn naming_what_is_not_in_the_fight_changes_nothing() {
    let hero = r#"tactics = [{ use = "wash", when = "s1 || s99" }, { use = "kick" }], options = { resist = { s1 = 0, s70 = 1 },
        bars = "a3", modifiers = [{ to = "damage_taken", action = ["a1", "a2"], add = 1000 }, { to = "damage_taken", action = "claw", add = 1 }] }"#;
    let text =
        bestiary(100, hero) + "\nactions.wash = { target = 'self', cure = ['s1', 's70', 's99'] }";
    let taken = |id: &str| {
        let run = fight(&text, &[&format!("fight.encounter={id}"), "rules.round_limit=2"]).unwrap();
        (run.units.get("hero").unwrap().damage_taken, *run.actions.get("wash").unwrap())
    };
    assert_eq!(
        ["rat", "e70", "e2", "e99"].map(taken),
        [(10.0, 0.0), (71.0, 0.0), (1003.0, 0.0), (200.0, 2.0)]
    );
}

#[test]
fn one_fight_may_use_64_statuses_of_the_many_in_the_file() {
    let actions = |count: usize| Vec::from_iter((1..=count).map(|n| format!("'a{n}'"))).join(", ");
    let with = |count| fight(&bestiary(70, &format!("actions = [{}]", actions(count))), &[]);
    assert!(with(64).is_ok());
    assert!(
        with(65)
            .unwrap_err()
            .contains("encounters.rat: The units of this fight can give 65 different statuses.")
    );
}

#[test]
fn a_mistake_anywhere_in_the_file_is_found_and_an_unknown_encounter_gets_the_nearest_name() {
    let text = bestiary(3, KICKS);
    assert!(fight(&text, &["actions.a3.damage=oops"]).unwrap_err().contains("actions.a3.damage"));
    assert!(
        fight(&text, &["encounters.e2.units=nobody"]).unwrap_err().contains("No unit “nobody”")
    );
    assert_eq!(
        fight(&text, &["fight.encounter=rats"]).unwrap_err(),
        "fight.encounter: No encounter “rats”. Did you mean “rat”?"
    );
}

#[test]
fn an_encounter_has_the_digits_of_the_same_side_b() {
    for id in ["boss", "squads", "adventure"] {
        let text = preset(id).unwrap();
        let alone = fight(text, &[]).unwrap();
        let (unit, _) = alone.units.iter().next().unwrap();
        let among_others =
            fight(text, &[&format!("encounters.other={{ units = '{unit}' }}")]).unwrap();
        assert_eq!((alone.a, alone.rounds), (among_others.a, among_others.rounds), "{id}");
    }
}

#[test]
fn a_picked_level_is_the_whole_partys_and_no_foes() {
    let text =
        rat_run(KICKS, "values.level = 2").replace("hp = 100", "level = 9, hp = '100 * level'");
    let text = text.replace("damage = 10", "damage = '10 * level'");
    let hp_left = |set: &[&str]| fight(&text, set).unwrap().units.get("hero").unwrap().hp_left;
    assert_eq!([hp_left(&[]), hp_left(&["fight.level=3"])], [880.0, 280.0]);
}
