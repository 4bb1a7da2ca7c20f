//! Renaming, removing and saving what the keys of `docs/mechanics.md` refer to.

use oddsmith::Side;
use oddsmith::types::Chart;
use oddsmith_engine::battle::STARTERS;
use oddsmith_forms::party::Section;

use crate::mechanics_form::example;
use crate::user::User;

const FIGHT: &str = r#"
sides = { a = { units = "monk", dying = { dies_after = 2 } }, b = { units = "imp" } }
types = { fire = {}, cold = {} }

[statuses]
focus = { absorb = { resource = "damage" } }
hexed = { ends_with = "focus", bars = ["spell", "jab"], forced = { target = "foe", use = "jab" } }

[actions]
jab = { damage = { cold = "damage" } }
flurry = { sequence = ["jab", "jab"] }
calm = { target = "self", add_status = "focus", cure = { status = "hexed", chance = 0.5 } }
hex = { tags = "spell", damage = { fire = 2, cold = 1 }, add_status = ["hexed", { status = "focus", on = "self" }] }

[units.monk]
hp = 30
damage = 3
tactics = [{ use = "calm", when = "taken.fire > 1 && taken.damage > damage" }, { use = "flurry" }]
triggers = { event = "before_hit", type = "fire", set = "hit.damage - hit.fire / 2" }
options.modifiers = [
  { to = "damage_taken", action = "spell", multiply = 0.5 },
  { to = "damage_dealt", type = ["fire", "cold"], add = 1 },
]

[units.imp]
hp = 30
damage = 2
tactics = { use = "hex" }
"#;

#[test]
fn renaming_follows_every_reference_and_changes_no_figure() {
    let mut user = User::with(FIGHT);
    let rounds = user.rounds();
    user.show(Section::Actions).types("Jab/Name", "Punch");
    user.show(Section::Statuses).types("Focus/Name", "Zen").types("Hexed/Name", "Cursed");
    user.show(Section::Rules).types("Name of fire", "Heat+").types("Name of damage", "might");
    user.has("units.monk.tactics[0].when", "'taken.heat > 1 && taken.damage > might'")
        .has("units.monk.triggers.set", "'hit.damage - hit.heat / 2'")
        .has("actions.flurry.sequence", "['punch', 'punch']");
    assert_eq!(user.rounds(), rounds);
    user.types("Name of cold", "margin").has("types.margin", "");
}

#[test]
fn a_line_goes_with_the_only_entry_of_its_filter() {
    let mut user = User::with(FIGHT);
    user.show(Section::Rules).press("Remove fire");
    let notice = user.0.take_notice().unwrap();
    assert!(notice.contains("Monk, triggers;"), "{notice}");
    assert!(notice.ends_with("Formulas still read it in: Monk, tactic 1, when."), "{notice}");
    user.has("units.monk.triggers", "").has("units.monk.options.modifiers[1].type", "['cold']");
    user.press("Remove cold")
        .has("units.monk.options.modifiers[1]", "")
        .has("actions.hex.damage", "1");
}

#[test]
fn a_tag_goes_with_the_last_action_that_has_it() {
    let mut user = User::with(FIGHT);
    user.show(Section::Actions).press("Hex/Duplicate").press("Hex/Remove");
    user.has("statuses.hexed.bars", "['spell', 'jab']").press("Hex 2/Remove");
    user.has("statuses.hexed.bars", "['jab']")
        .has("units.monk.options.modifiers[0].to", "'damage_dealt'");
    user.is_sound();
}

#[test]
fn removing_leaves_what_can_do_without() {
    let mut user = User::with(FIGHT);
    user.show(Section::Actions).press("Jab/Remove").has("actions.flurry", "");
    user.has(
        "statuses.hexed",
        "{ ends_with = 'focus', bars = ['spell'], forced = { target = 'foe' } }",
    );
    user.show(Section::Rules).press("Remove damage").has("statuses.focus.absorb", "");
    user.show(Section::Statuses).press("Focus/Remove").has("statuses.hexed.ends_with", "");
    user.press("Hexed/Remove").has("actions.calm", "{ target = 'self' }");
}

#[test]
fn a_new_chart_leaves_the_types_of_damage() {
    let mut user = User::with(&example());
    let chart = Chart::read(",Fire,Ice\nFire,1,2\nIce,1,1").unwrap();
    let said = user.0.use_chart(&chart).unwrap();
    assert!(said.ends_with("stay, without multipliers: Steel."), "{said}");
    user.is_sound().has("types", "{ steel = {}, fire = { ice = 2 }, ice = {} }");
}

#[test]
fn a_saved_unit_brings_its_types_its_tags_and_its_rule_for_dying() {
    let (source, mut user) = (User::with(FIGHT), User::with(STARTERS[0].text));
    let monk = source.0.cut(&source.0.pieces()[1]);
    user.0.add_piece(&monk, Side::A).unwrap();
    user.has("units.monk.options.dying", "{ dies_after = 2 }").has("sides.a.dying", "");
    user.has("types", "{ cold = {}, fire = {} }").has("actions.hex.tags", "'spell'").is_sound();
}

#[test]
fn a_saved_status_follows_an_action_that_gets_a_new_id() {
    let (source, mut user) =
        (User::with(FIGHT), User::with(&FIGHT.replace("cold = \"damage\"", "cold = 9")));
    user.0.add_piece(&source.0.cut(&source.0.pieces()[0]), Side::A).unwrap();
    user.has("statuses.hexed_2.forced.use", "'jab_2'").has("statuses.hexed.forced.use", "'jab'");
    user.has("units.monk_2.options.dying", "").is_sound();
}

#[test]
fn a_word_that_is_an_action_and_a_tag_goes_on_naming_both() {
    let fight = FIGHT.replace("tags = \"spell\"", "tags = [\"spell\", \"jab\"]");
    let mut user = User::with(&fight);
    user.show(Section::Actions).types("Jab/Name", "Punch").is_sound();
    user.has("statuses.hexed.bars", "['spell', 'jab', 'punch']");
    let mut user = User::with(&fight);
    user.show(Section::Actions).press("Jab/Remove").has("statuses.hexed.bars", "['spell', 'jab']");
}

/// Presses a button of the adventure, and returns the user with the notice.
fn removing(section: Section, button: &str) -> (User, String) {
    let mut user = User::with("adventure");
    let notice = user.show(section).press(button).0.take_notice().expect("a notice");
    (user, notice)
}

#[test]
fn removing_a_type_tells_the_damage_that_went_from_the_damage_that_stays() {
    let (mut user, notice) = removing(Section::Rules, "Remove physical");
    assert_eq!(
        notice,
        "Removed Physical. This damage went with it: 2d10 + 4 from Bite. \
         These keep their damage, without a type: Greatsword; Greataxe; Shortsword; Off-hand attack; Claw; Beak \
         and 2 more. With it went: Raging, modifier 2."
    );
    user.has("actions.claw.damage", "'2d6 + 4'").has("actions.bite.damage", "{ poison = '2d6' }");

    let mut user = User::with(&example());
    let notice = user.show(Section::Rules).press("Remove fire").0.take_notice().unwrap();
    assert!(notice.contains("1d6 from Bite; 1d6 from Spark."), "{notice}");
    assert!(notice.contains("without a type: Breath."), "{notice}");
}

#[test]
fn a_sequence_goes_with_its_last_action() {
    let (mut user, notice) = removing(Section::Actions, "Greatsword/Remove");
    assert_eq!(
        notice,
        "Removed Greatsword. With it went: Greatsword twice; Action surge; Fighter, tactic 2; Fighter, tactic 3."
    );
    user.has("actions.greatsword_twice", "").has("units.fighter.tactics[1]", "").is_sound();
}

#[test]
fn a_sequence_emptied_by_hand_asks_for_a_step() {
    for steps in ["[\"jab\"]", "\"jab\""] {
        let mut user = User::with(&FIGHT.replace("[\"jab\", \"jab\"]", steps));
        user.show(Section::Actions).press("Flurry/Remove step 1");
        user.has("actions.flurry.sequence", "[]");
        assert!(user.parts().iter().any(|it| it.message.starts_with("List the actions")));
        user.press("Flurry/Uses in order/Add").press("Flurry/Uses in order/Hex");
        user.has("actions.flurry.sequence", "['hex']").is_sound();
    }
}

#[test]
fn a_notice_names_and_numbers_entries_as_the_form_did() {
    assert_eq!(
        removing(Section::Statuses, "Concentrating/Remove").1,
        "Removed Concentrating. With it went: Blessed, ends with; Bless, given status 2."
    );
    assert_eq!(
        removing(Section::Actions, "Claw/Remove").1,
        "Removed Claw. With it went: Bite and claws, step 2; Bite and claws, step 3; \
         Fangs and claws, step 2; Fangs and claws, step 3."
    );
}
