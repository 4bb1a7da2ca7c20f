//! Journeys that cannot be, and what is said of them.

use super::{KICKS, rat_run, request};

fn refusal(hero: &str, more: &str) -> String {
    request(&rat_run(hero, more), 10).run().expect_err("a refusal").to_string()
}

#[test]
fn each_mistake_in_a_step_is_named() {
    for (steps, message) in [
        ("{ fight = 'rats' }", "journey[0].fight: No encounter “rats”. Did you mean “rat”?"),
        ("{ fight = { rta = 1 } }", "journey[0].fight.rta: No encounter “rta”."),
        ("{ fight = { rat = 0 } }", "Name an encounter with a weight above 0"),
        ("{ fight = ['rat', 'rat'] }", "To fight them one after another, give each a step."),
        ("{ fight = 'rat', times = 1001 }", "from 0 to 1,000."),
        (
            "{ fight = 'rat', times = 1000 }, { fight = 'rat' }",
            "This can come to 1,001 fights. A journey may have 1,000.",
        ),
        (
            "{ fight = 'rat', times = '6d100' }, { fight = 'rat', times = 401 }",
            "can come to 1,001 fights",
        ),
        ("{ fight = 'rat', times = 1.5 }", "journey[0].times: 1.5 is not whole."),
        ("{ fight = 'rat', times = 'hp' }", "“hp” cannot be read here"),
        ("{ fight = 'rat' }, { times = 2 }", "journey[1]: This step does nothing."),
        ("{ rest = 'full' }", "A journey needs a fight."),
        ("{ fight = 'rat', rest = 'long' }", "journey[0].rest: No choice “long”."),
        ("{ fight = 'rat', rest = { hp = -1 } }", "journey[0].rest.hp: -1 is negative."),
        ("{ fight = 'rat', rest = { mana = 1 } }", "journey[0].rest.mana: No stat “mana”."),
        ("{ fight = 'rat', rest = { uses = 'kik' } }", "Did you mean “kick”?"),
        ("{ fight = 'rat', level = 1 }", "No key “level”. Did you mean “levels”?"),
        ("", "The scenario has no journey."),
    ] {
        let found = refusal(KICKS, &format!("journey = [{steps}]"));
        assert!(found.contains(message), "{steps}: {found}");
    }
}

#[test]
fn a_mistake_in_a_later_fight_says_which() {
    let more = r#"encounters.ogre = { units = "ogre" }
        units.ogre = { hp = 5, actions = "club" }
        actions.club = { damage = "user.might" }
        journey = [{ fight = "rat" }, { fight = "ogre" }]"#;
    let found = refusal(r#"might = 1, actions = "kick""#, more);
    assert!(
        found.contains("actions.club.damage: On the journey, against Ogre: This reads “might”"),
        "{found}"
    );
    let text = rat_run(KICKS, "journey = [{ fight = 'rat', levels = 1, times = 3 }]")
        .replace("hp = 100", "hp = [50, 60]");
    let found = request(&text, 1).run().unwrap_err().to_string();
    assert!(
        found.contains("after gaining 2 levels: This table has no entry for level 3."),
        "{found}"
    );
}

#[test]
fn a_line_between_fights_must_end_and_need_no_foe() {
    let more =
        "actions.hum = { target = 'self', heal = 1 }\njourney = [{ fight = 'rat', times = 2 }]";
    let line = |action| {
        format!("actions = 'kick', tactics = [{{ use = '{action}', between_fights = true }}]")
    };
    assert!(
        refusal(&line("hum"), more)
            .contains("actions.hum: Between two fights this is used without end.")
    );
    assert!(
        refusal(&line("kick"), more)
            .contains("Kick is used on foes, so it cannot be used between fights.")
    );
}

#[test]
fn a_lasting_status_cannot_read_a_foe_that_is_left_behind() {
    let more = r#"statuses.poison = { damage = "user.max_hp", lasts = true }
        journey = [{ fight = "rat", times = 2 }]"#;
    let text = rat_run(KICKS, more).replace("damage = 10", "damage = 10, add_status = 'poison'");
    let found = request(&text, 1).run().unwrap_err().to_string();
    assert!(
        found.contains("statuses.poison.damage") && found.contains("gone in the next fight"),
        "{found}"
    );
}

#[test]
fn too_many_pairs_of_an_encounter_and_a_level_are_refused() {
    let more = "journey = [{ fight = 'rat', levels = 1, times = '1d500' }, { fight = 'rat', levels = 999, times = 9 }]";
    assert!(refusal(KICKS, more).contains("more than 2,000 pairs of an encounter and a level"));
}

#[test]
fn a_slip_in_a_rest_or_a_gain_gets_a_warning() {
    let hero = "tactics = [{ use = 'bomb' }, { use = 'kick' }]";
    let more = "actions.bomb = { item = 'potion', damage = 'mp' }
        journey = [{ fight = 'rat', times = 3, rest = { hp = 0.5, mp = 2 }, items = { potoin = 1 } }]";
    let report = super::report(&request(&rat_run(hero, more), 1));
    assert_eq!(
        Vec::from_iter(report.warnings.iter().map(|it| &it.message)),
        [
            "No action uses “potoin”. Did you mean “potion”?",
            "This is an amount, of less than 1. For a share, write \"50%\".",
            "This does nothing, since nothing spends or drains this stat."
        ]
    );
}

#[test]
fn a_check_at_a_level_must_name_its_fight_and_an_encounters_name_leads_to_its_id() {
    let more = "encounters.lair = { name = 'Troll', units = 'rat' }\njourney = [{ fight = 'rat' }]\nchecks = ";
    assert!(
        refusal(KICKS, &format!("{more}[{{ level = 2, min = 1 }}]"))
            .contains("so name its encounter")
    );
    assert!(
        refusal(KICKS, &format!("{more}[{{ encounter = 'troll', min = 1 }}]"))
            .contains("Use its id, “lair”.")
    );
}
