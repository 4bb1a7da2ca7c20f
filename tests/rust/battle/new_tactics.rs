//! Giving a unit more to do takes away nothing that it did.

use oddsmith::Side;
use oddsmith_engine::battle::STARTERS;
use oddsmith_forms::party::Section;

use crate::user::User;

/// Nobody has tactics, and only the ogre can pay for the smash.
const PLAIN: &str = r#"
    sides = { a = { units = "hero" }, b = { units = "ogre" } }
    statuses.brave = { duration = 9, guard = "10%" }
    actions.hit = { damage = "1d10" }
    actions.smash = { damage = 8, cost = { rage = 1 } }
    actions.pray = { target = "all_allies", heal = 1 }
    actions.rally = { target = "self", add_status = "brave" }
    units.hero = { hp = 50 }
    units.ogre = { hp = 50, rage = 1 }
"#;

impl User {
    fn last_resort(&mut self, unit: &str) -> String {
        self.show(Section::Units).part(&format!("{unit}/Name"));
        let form = self.0.form(None, &[]);
        let card =
            form.root.find(&|it| it.class == "card open" && it.label == unit).expect("the card");
        card.find(&|it| it.class.contains("otherwise")).expect("the sentence").label.clone()
    }

    fn damage_of(&self, unit: &str) -> f64 {
        self.report().simulated.expect("a run").units.get(unit).expect("the unit").damage_dealt
    }
}

#[test]
fn a_unit_without_tactics_goes_on_attacking_whatever_it_is_given() {
    for offer in ["A new heal…", "Pray", "Rally"] {
        let mut user = User::with(PLAIN);
        assert_eq!(user.last_resort("Hero"), "Without tactics, it uses Hit.");
        user.press("Hero/Add tactic").press(&format!("Hero/{offer}"));
        assert_eq!(user.last_resort("Hero"), "When no line applies, it uses Hit.");
        assert!(user.damage_of("hero") > 15.0, "{offer}");
    }
}

#[test]
fn it_keeps_its_attack_while_the_scenario_has_a_mistake_and_in_a_variant() {
    let mut user = User::with(&STARTERS[0].text.replace("tactics = [{ use = \"attack\" }]", ""));
    user.press("Side A/Add unit")
        .types("Monster/HP", "")
        .press("Hero/Add tactic")
        .press("Hero/A new heal…");
    user.show(Section::Units).types("Monster/HP", "100");
    user.show(Section::Variants)
        .press("Pin as base")
        .press("Monster/Add tactic")
        .press("Monster/Heal");
    let variant = user.report().variants.remove(0).simulated;
    assert!(
        ["hero", "monster"].iter().all(|id| variant.units.get(id).unwrap().damage_dealt > 20.0)
    );
}

#[test]
fn a_first_fallback_attack_adds_to_those_that_it_had_and_removing_the_last_leaves_none() {
    let mut user = User::with(PLAIN);
    user.press("Ogre/More").press("Ogre/Fallback attacks/Add").press("Ogre/Fallback attacks/Smash");
    let both = "Without tactics, it uses Hit or Smash, whichever promises the most damage.";
    assert_eq!(user.last_resort("Ogre"), both);
    user.press("Ogre/Remove Hit").press("Ogre/Remove Smash");
    assert_eq!(
        (&*user.last_resort("Ogre"), user.damage_of("ogre")),
        ("Without tactics, it waits.", 0.0)
    );
}

#[test]
fn an_attack_that_is_made_for_one_unit_or_comes_with_one_is_not_taken_up_by_the_others() {
    let mut user = User::with(PLAIN);
    user.press("Ogre/Add tactic").press("Ogre/A new attack…");
    assert_eq!(user.last_resort("Hero"), "Without tactics, it uses Hit.");

    let (dragon, mut user) = (User::with("dragon"), User::with(PLAIN));
    user.0.add_piece(&dragon.0.cut(&dragon.0.pieces()[6]), Side::B).unwrap();
    assert_eq!(user.last_resort("Hero"), "Without tactics, it uses Hit.");
}

#[test]
fn a_card_says_what_its_unit_does_when_no_line_applies() {
    assert_eq!(User::with("dragon").last_resort("Mage"), "When no line applies, it waits.");
    assert!(User::with("squads").last_resort("Cobblemole").ends_with("Rest."));
}

#[test]
fn a_new_attack_rolls_to_hit_in_a_d20_fight_and_only_there() {
    let roll = |user: &mut User| {
        user.report();
        let text: toml::Value = toml::from_str(user.text()).unwrap();
        text["actions"]["strike"].get("attack_roll").map(ToString::to_string)
    };
    let added = |text| roll(User::with(text).show(Section::Actions).press("Add attack"));
    assert_eq!(added(STARTERS[1].text).unwrap(), r#"{ bonus = "to_hit", against = "ac" }"#);
    assert_eq!(added(STARTERS[0].text), None);
    let mut user = User::with("tabletop");
    assert_eq!(
        roll(user.press("Wizard/Add tactic").press("Wizard/A new attack…")).unwrap(),
        "{ bonus = 5 }"
    );
}

#[test]
fn an_attack_that_is_added_or_duplicated_arms_nobody() {
    let mut user = User::with(PLAIN);
    user.show(Section::Actions).press("Add attack");
    assert_eq!(user.last_resort("Hero"), "Without tactics, it uses Hit.");
    let mut user = User::with(PLAIN);
    user.show(Section::Actions).press("Hit/Duplicate");
    assert_eq!(user.last_resort("Hero"), "Without tactics, it uses Hit.");
}

#[test]
fn a_unit_that_the_base_gains_does_not_take_up_a_variants_own_attack() {
    let mut user = User::with(PLAIN);
    user.show(Section::Variants).press("Pin as base");
    user.show(Section::Units).press("Hero/Add tactic").press("Hero/A new attack…");
    user.press("Back to the base").show(Section::Units).press("Side B/Add unit");
    let report = user.report();
    let variant = serde_json::to_value(&report.variants[0].simulated).unwrap();
    let strikes = variant["actions"]["strike"].as_f64().unwrap();
    let by_hero = variant["tactics"][0]["uses"].as_f64().unwrap();
    assert!(strikes > 0.0 && strikes == by_hero, "{}", user.text());
}
