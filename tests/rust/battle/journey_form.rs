//! A journey in the editor's form.

use oddsmith_forms::part::Role;
use oddsmith_forms::party::{Part, Section};

use crate::editing::comments;
use crate::encounters_form::CAVE;
use crate::user::User;

impl User {
    fn on_journey(text: &str) -> User {
        let mut user = User::with(text);
        user.show(Section::Journey);
        user
    }

    /// The words, choices and fields of a step's sentence.
    fn step(&self, number: usize) -> String {
        fn read(part: &Part) -> Vec<String> {
            match part.role {
                Role::Choice => vec![part.find(&|it| it.is_on).expect("an option").label.clone()],
                Role::Field if part.class.is_empty() => vec![part.label.clone(), part.text.clone()],
                Role::Field if part.text.is_empty() => vec![part.placeholder.clone()],
                Role::Field => vec![part.text.clone()],
                Role::Words if part.class != "caption" => vec![part.label.clone()],
                _ => part.parts.iter().flat_map(|part| read(part)).collect(),
            }
        }
        let form = self.0.form(None, &[]);
        let step = form.root.find(&|it| it.label == format!("Step {number}")).expect("the step");
        read(&step.parts[0]).join(" ")
    }
}

#[test]
fn steps_read_as_sentences() {
    let user = User::on_journey(CAVE);
    assert_eq!(user.step(1), "Step 1 Fight one of several 2 times Bats 2 Wolf pack 1");
    assert_eq!(user.step(2), "Step 2 Rest in part HP 50% MP 2 then gain Rope 1");
    assert_eq!(user.step(3), "Step 3 Fight Den 1 time The journey goes on if the party flees.");
}

#[test]
fn a_journey_is_built_from_a_single_fight_by_the_form_alone() {
    let mut user = User::with("gamble");
    user.press("Add encounter").press("Add journey").has("fight", "");
    assert_eq!(user.0.section(), Section::Journey);
    user.choose("Step 1/Encounter", "one of several").press("Step 1/Weights/Add");
    user.press("Step 1/Weights/Encounter 2").types("Step 1/Times", "1d2");
    user.press("Add step").press("A rest").types("Step 2/HP", "30%");
    user.press("Step 2/Uses, cures and revival").types("Step 2/Revives with HP", "1");
    user.press("Step 2/Restores uses/Add").press("Step 2/Restores uses/All");
    for deed in ["Items", "Levels", "Repeats"] {
        user.press("Step 2/Add to this step").press(&format!("Step 2/{deed}"));
    }
    user.press("Step 2/More about step 2").types("Step 2/Name", "Inn").loads_whole();
    user.has("journey[0]", "{ fight = { dragon = 1, encounter_2 = 1 }, times = '1d2' }");
    user.has("journey[1].rest", "{ hp = '30%', revive = 1, uses = ['all'] }");
    assert_eq!(
        user.step(2),
        "2. Inn Rest in part HP 30% All Revives with HP 1 then gain Potion 1 then gain 1 level and do all that 2 times"
    );
    user.choose("Step 2/Rest", "in full").press("Step 2/Remove Potion").loads_whole();
    user.has("journey[1]", "{ rest = 'full', levels = 1, times = 2, name = 'Inn' }");
    user.press("Remove the journey").loads_whole();
    assert_eq!(user.0.section(), Section::Units);
}

#[test]
fn a_variant_and_a_comment_follow_a_step_that_moves() {
    let mut user = User::on_journey(CAVE);
    user.press("Move step 1 down").press("Move step 2 down").loads_whole();
    user.has("journey[0].items", "{ rope = 1 }")
        .has("variants[0].set.'journey[2].fight.wolves'", "3");
    assert_eq!(comments(user.text()), comments(CAVE));
    assert!(user.text().contains("# A breather.\n[[journey]]\nrest"), "{}", user.text());
}

#[test]
fn a_variant_changes_adds_and_removes_steps_and_leaves_the_base_alone() {
    let mut user = User::on_journey(CAVE);
    let base = user.value("journey");
    user.edits_variant(0).types("Step 1/Times", "4").press("Remove step 2");
    user.press("Add step").press("Levels").loads_whole().has("journey", &base);
    user.has("variants[0].set.'journey[0].times'", "4");
    user.has("variants[0].set.journey", "[0, 2, { levels = 1 }]");
    assert_eq!(user.step(3), "Step 3 Gain 1 level");
}

#[test]
fn a_rest_and_a_gain_follow_what_is_renamed_or_removed() {
    let mut user = User::with(CAVE);
    user.show(Section::Actions).types("Bind/Name", "Bandage");
    user.show(Section::Statuses).types("Bleeding/Name", "Wounded");
    user.show(Section::Rules)
        .types("Name of mp", "grit")
        .types("Name of rope", "cord")
        .loads_whole();
    user.has("journey[1].rest", "{ hp = '50%', grit = 2, uses = ['bandage'], cure = ['wounded'] }");
    user.has("journey[1].items", "{ cord = 1 }").press("Remove cord").press("Remove grit");
    user.show(Section::Statuses).press("Wounded/Remove");
    user.show(Section::Actions).press("Bandage/Remove").loads_whole();
    user.has("journey[1]", "{ rest = { hp = '50%' } }");

    // A step that only gave the item goes with it, and the variant still changes the same step.
    let gift = "[[journey]]\nitems = { gem = 1 }\n[[journey]]\nfight = {";
    let text = CAVE.replace("[[journey]]\nfight = {", gift).replace("journey[0]", "journey[1]");
    let mut user = User::with(&text);
    user.show(Section::Rules).press("Remove gem").loads_whole().has("journey[0].times", "2");
    user.has("variants[0].set.'journey[0].fight.wolves'", "3");
}

#[test]
fn what_carries_over_between_fights_has_its_controls() {
    let mut user = User::with(CAVE);
    user.press("Hero/Tactic 1/More about tactic 1")
        .choose("Hero/Tactic 1/Between fights only", "Yes");
    user.choose("Hero/Tactic 2/Condition", "the fights after this one are at most");
    user.types("Hero/Tactic 2/Number", "2");
    user.has("units.hero.tactics[0].between_fights", "true");
    user.has("units.hero.tactics[1].when", "'journey.fights_left <= 2'");
    user.press("Side A/Level, items, bench and death").press("Side A/Dying/Add");
    user.types("Side A/Gets up after a fight with HP", "1").has("sides.a.dying.after_battle", "1");
    user.show(Section::Statuses)
        .press("Bleeding/More")
        .choose("Bleeding/Lasts between fights", "No");
    user.loads_whole().has("statuses.bleeding.lasts", "");
}
