//! The keys of `docs/mechanics.md` in the Party tab's form.

use oddsmith_engine::battle::file::{Document, Path, keys};
use oddsmith_forms::part::Role;
use oddsmith_forms::party::{Edit, Part, Section};

use crate::user::User;

const PLAIN: &str = r#"
sides = { a = { units = "hero" }, b = { units = "ogre" } }
statuses.brave = { duration = 9 }
actions.hit = { damage = "1d10" }
actions.rally = { target = "self", add_status = "brave" }
actions.combo = { uses = 1 }
units.hero = { hp = 50, mp = 9, tactics = { use = "hit" } }
units.ogre = { hp = 50, mp = 9, tactics = { use = "hit" } }
"#;

/// The examples of the page, which add up to one file.
pub fn example() -> String {
    let blocks = include_str!("../../../docs/mechanics.md").split("```toml\n").skip(1);
    blocks.filter_map(|block| block.split("```").next()).collect()
}

impl User {
    /// The file's value at a path, on one line and with single quotes. Empty if it has none.
    pub fn value(&self, path: &str) -> String {
        let document = Document::read(self.text()).expect("TOML");
        let value = document.at(&Path::read(path).expect("a path")).map(|it| it.to_value());
        value.map(|it| it.to_string().trim().replace('"', "'")).unwrap_or_default()
    }

    #[track_caller]
    pub fn has(&mut self, path: &str, value: &str) -> &mut User {
        assert_eq!(self.value(path), value, "{}", self.text());
        self
    }

    #[track_caller]
    pub fn is_sound(&mut self) -> &mut User {
        assert_eq!(self.0.problems(), [], "{}", self.text());
        self
    }

    /// Answers a prompt.
    fn names(&mut self, labels: &str, name: &str) -> &mut User {
        let edit = self.part(labels).edit;
        self.0.press(&edit, name);
        self
    }

    fn group(&mut self, card: &str, label: &str) -> Part {
        self.part(&format!("{card}/Name"));
        let form = self.0.form(None, &[]);
        let card = form.root.find(&|it| it.class == "card open" && it.label == card);
        card.and_then(|card| card.find(&|it| it.label == label)).expect("the group").clone()
    }

    fn sentence(&mut self, card: &str, line: &str) -> String {
        let word = |part: &std::sync::Arc<Part>| match part.role {
            Role::Choice => part.find(&|it| it.is_on).expect("an option").label.clone(),
            Role::Field => part.text.clone(),
            _ => part.label.clone(),
        };
        self.group(card, line).parts[0].parts.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    /// The labels of a line's rare keys.
    fn rare_keys(&mut self, card: &str, line: &str) -> Vec<String> {
        let more = format!("{card}/{line}/More about {}", line.to_lowercase());
        let fields = self.press(&more).group(card, line).parts[2].clone();
        self.press(&more);
        let label = |part: &std::sync::Arc<Part>| {
            part.find(&|it| !it.label.is_empty()).map(|it| it.label.clone())
        };
        fields.parts.iter().filter_map(label).collect()
    }

    fn brief(&mut self, card: &str) -> String {
        let head = self.parts().into_iter().find(|it| it.class == "card-head" && it.label == card);
        head.expect("the card").text.replace('\u{a0}', " ")
    }
}

#[test]
fn the_example_shows_whole_and_unchanged() {
    let mut user = User::with(&example());
    user.is_sound();
    for (section, _) in user.0.sections() {
        user.show(section).open_everything();
        assert_eq!(user.text(), example());
        let parts = user.parts();
        let mut ids: Vec<&str> =
            parts.iter().map(|it| &*it.id).filter(|id| !id.is_empty()).collect();
        ids.sort_unstable();
        assert_eq!(ids.windows(2).find(|pair| pair[0] == pair[1]), None);
        for choice in parts.iter().filter(|part| part.role == Role::Choice) {
            let chosen = choice.parts.iter().find(|option| option.is_on).expect("an option");
            assert_ne!(
                chosen.edit,
                Edit::Nothing,
                "{} has no option for {}",
                choice.id,
                chosen.label
            );
        }
    }
}

fn places_written(edit: &Edit) -> Vec<String> {
    match edit {
        Edit::All(edits) => edits.iter().flat_map(places_written).collect(),
        Edit::Type(path, _) | Edit::Set(path, _) | Edit::Insert(path, ..) => vec![path.to_string()],
        Edit::NewTag(path) => vec![path.to_string()],
        _ => Vec::new(),
    }
}

#[test]
fn every_key_has_a_control() {
    let text = example().replace(r#"["attack_roll", "save"]"#, "'attack_roll'");
    let mut user = User::with(&text.replace("flee = true", "revive = 1\ntakes = 'bonus'"));
    let mut places = Vec::new();
    for (section, _) in user.0.sections() {
        user.show(section).open_everything();
        for part in user.parts() {
            let edits = part.parts.iter().map(|option| &option.edit).chain([&part.edit]);
            places.extend(edits.flat_map(places_written));
        }
    }
    let warded = ["statuses.warded.modifiers[0]", "statuses.warded.modifiers[1]"];
    // A name has an edit of its own, and the other keys left out need another event or target, an item, damage or a journey.
    for (tables, keys, left_out) in [
        (&["rules"][..], keys::RULES, &[][..]),
        (&["sides.a.dying"], keys::DYING, &[]),
        (&["units.drake.options"], keys::OPTIONS, &[]),
        (&["units.drake.tactics[0]", "units.drake.tactics[1]"], keys::TACTIC, &["between_fights"]),
        (
            &["units.knight.triggers[0]", "units.knight.triggers[2]"],
            keys::TRIGGER,
            &["every", "on"],
        ),
        (&["actions.run", "actions.two_cuts"], keys::ACTION, &["name", "repeats", "item"]),
        (&["statuses.warded"], keys::STATUS, &["name", "type"]),
        (&warded, keys::MODIFIER, &[]),
        (&["statuses.taunted.forced"], keys::FORCED, &[]),
        (&["statuses.concentrating.ends"], keys::ENDING, &[]),
        (&["statuses.concentrating.ends.save"], keys::ENDING_SAVE, &[]),
    ] {
        for key in keys.iter().filter(|key| !left_out.contains(&key.name)) {
            let has_control = |table: &&str| {
                let path = Path::read(table).unwrap().key(key.name);
                places.iter().any(|place| path.holds(place))
            };
            assert!(tables.iter().any(has_control), "{}.{}", tables[0], key.name);
        }
    }
}

#[test]
fn modifiers_triggers_and_endings_read_as_sentences() {
    let mut user = User::with(&example());
    for (section, card, line, sentence) in [
        (
            Section::Units,
            "Drake",
            "Modifier 1",
            "Damage taken of Fire is multiplied by 0 at any time",
        ),
        (
            Section::Units,
            "Knight",
            "Trigger 3",
            "Before it deals damage, raise the damage by 1d6 and use no action when it is possible once in each turn",
        ),
        (
            Section::Statuses,
            "Warded",
            "Modifier 2",
            "Its attack roll or its saving throw is raised by 1d4 at any time",
        ),
        (
            Section::Statuses,
            "Taunted",
            "Ending 1",
            "At the start of the giver’s turn the status ends",
        ),
    ] {
        assert_eq!(user.show(section).sentence(card, line), sentence);
    }
    let cover = user.show(Section::Units).sentence("Knight", "Trigger 2");
    assert!(cover.starts_with("When another ally is targeted, take the hit itself"), "{cover}");
    assert!(cover.ends_with("only for Bite"), "{cover}");
}

#[test]
fn a_closed_card_tells_what_sets_it_apart() {
    let mut user = User::with(&example());
    assert_eq!(user.brief("Drake"), "HP 110 · AC 14 · legendary actions 1 · fire damage taken ×0");
    user.show(Section::Actions);
    assert_eq!(user.brief("Two cuts"), "Cut ×2");
    assert_eq!(user.brief("Bite"), "d20 attack roll · damage 1d10 + 3 steel, 1d6 fire");
    assert_eq!(user.part("Breath/More").text, "type, one roll for all targets, recharge");
}

#[test]
fn a_modifier_has_only_the_keys_that_fit_what_it_changes() {
    let (mut user, place) = (User::with(PLAIN), "units.ogre.options.modifiers");
    user.press("Ogre/More").press("Ogre/Add modifier").press("Ogre/Damage taken");
    user.choose("Ogre/Modifier 1/Type", "of a new type…").names("Ogre/Modifier 1/New type", "Acid");
    user.types("Ogre/Modifier 1/Amount", "2").has("types", "{ acid = {} }");
    user.has(place, "[{ to = 'damage_taken', multiply = 2, type = ['acid'] }]").is_sound();
    assert_eq!(
        user.rare_keys("Ogre", "Modifier 1"),
        ["Adds", "Sets it to", "Only for types", "Only for actions", "Changes"]
    );

    user.choose("Ogre/Modifier 1/What it changes", "Its weight as a target");
    user.has(place, "[{ to = 'targeting', multiply = 2 }]").is_sound();
    user.choose("Ogre/Modifier 1/What it changes", "Its attack roll");
    user.choose("Ogre/Modifier 1/Change", "has advantage");
    user.choose("Ogre/Modifier 1/Condition", "while it has Brave");
    user.has(place, "[{ to = 'attack_roll', advantage = true, when = 'user.brave' }]").is_sound();
    user.press("Ogre/Modifier 1/Remove modifier 1").has("units.ogre.options", "");
}

#[test]
fn a_trigger_keeps_only_the_keys_that_fit_its_event() {
    let (mut user, place) = (User::with(&example()), "units.knight.triggers[1]");
    user.choose("Knight/Trigger 2/Condition", "it is possible");
    user.choose("Knight/Trigger 2/Event", "When another ally fails a save,");
    user.has(
        place,
        "{ event = 'failed_save', whose = 'other_ally', action = 'bite', cancel = true }",
    );
    user.choose("Knight/Trigger 2/Action", "Cut").choose("Knight/Trigger 2/Target", "the attacker");
    user.choose("Knight/Trigger 2/Event", "At the end of each round,");
    user.has(place, "{ event = 'round_end', use = 'cut' }").is_sound();
    assert_eq!(user.rare_keys("Knight", "Trigger 2"), ["Chance", "Times", "Only while fallen"]);
}

#[test]
fn a_trigger_is_sound_under_every_event_with_or_without_an_action() {
    for offer in ["Hit", "Change a hit…"] {
        let mut user = User::with(PLAIN);
        user.show(Section::Statuses).press("Brave/More").press("Brave/Add trigger");
        user.press(&format!("Brave/{offer}"));
        let (events, before) = (user.part("Brave/Trigger 1/Event").parts, user.0.work().clone());
        assert_eq!(events.len(), 16);
        for event in events {
            user.0.set_work(before.clone());
            user.choose("Brave/Trigger 1/Event", &event.label).is_sound();
        }
    }
}

#[test]
fn short_forms_stay_short_until_they_need_a_table() {
    let mut user = User::with(&example());
    user.show(Section::Statuses).choose("Taunted/Ending 1/Moment", "At the end of its turn");
    user.has("statuses.taunted.ends", "'turn_end'").press("Taunted/Ending 1/More about ending 1");
    user.types("Taunted/Ending 1/Chance", "30").press("Taunted/Ending 1/Saving throw/Add");
    user.has("statuses.taunted.ends", "{ at = 'turn_end', chance = '30%', save = { dc = 13 } }");

    user.types("Warded/Amount", "3d6").has("statuses.warded.absorb", "'3d6'");
    user.press("Warded/Absorbs damage/Only for types/Add").press("Warded/Absorbs damage/Fire");
    user.has("statuses.warded.absorb", "{ amount = '3d6', type = ['fire'] }");

    user.show(Section::Actions)
        .press("Spark/More")
        .press("Spark/Cures/Add")
        .press("Spark/Cures/Warded");
    user.has("actions.spark.cure", "['warded']").types("Spark/Cures/Stacks", "1");
    user.has("actions.spark.cure", "[{ status = 'warded', stacks = 1 }]").is_sound();
}

#[test]
fn damage_is_split_into_types_and_joined_again() {
    let mut user = User::with(PLAIN);
    user.show(Section::Actions).press("Hit/More").choose("Hit/Type", "A new type…");
    user.names("Hit/New type", "Steel").has("actions.hit.type", "'steel'");
    user.press("Hit/Damage by type/Add").names("Hit/Damage by type/New type", "Fire");
    user.types("Hit/Damage by type/Fire", "2d4").is_sound();
    user.has("actions.hit", "{ damage = { steel = '1d10', fire = '2d4' } }");
    user.press("Hit/Remove Fire")
        .press("Hit/Remove Steel")
        .has("actions.hit", "{ damage = '1d10' }");
}

#[test]
fn a_sequence_repeats_and_reorders_its_steps() {
    let mut user = User::with(PLAIN);
    user.show(Section::Actions).press("Combo/More");
    for step in ["Hit", "Hit", "Rally"] {
        user.press("Combo/Uses in order/Add").press(&format!("Combo/Uses in order/{step}"));
    }
    user.press("Combo/Move step 3 up").has("actions.combo.sequence", "['hit', 'rally', 'hit']");
    user.press("Combo/Remove step 3").is_sound().has("actions.combo.sequence", "['hit', 'rally']");
    assert!(user.parts().iter().all(|part| !["Damage", "Target"].contains(&&*part.label)));
    user.press("Add sequence").is_sound().has("actions.multiattack.sequence", "['hit', 'hit']");
}

#[test]
fn a_tag_is_offered_wherever_actions_are_named() {
    let mut user = User::with(PLAIN);
    user.show(Section::Actions)
        .press("Hit/More")
        .press("Hit/Tags/Add")
        .names("Hit/New tag", "Melee");
    user.has("actions.hit.tags", "['melee']");
    user.show(Section::Statuses).press("Brave/More").press("Brave/Cannot use/Add");
    user.press("Brave/Tag: melee").has("statuses.brave.bars", "['melee']").is_sound();
    user.show(Section::Actions).types("Rally/Name", "Melee").has("actions.melee", "");
}

#[test]
fn an_optional_rule_is_added_whole_and_outlasts_its_last_key() {
    let mut user = User::with(PLAIN);
    user.press("Side A/Level, items, bench and death").press("Side A/Dying/Add").is_sound();
    for label in ["Failures to die", "Roll each turn", "DC", "Passes to be stable"] {
        user.types(&format!("Side A/Dying/{label}"), "");
    }
    user.has("sides.a.dying", "{}").press("Side A/Remove “Dying”").has("sides.a.dying", "");

    user.press("Ogre/More").press("Ogre/Forced choice/Add").press("Ogre/Absorbs damage/Add");
    user.choose("Ogre/Taken from", "MP").is_sound();
    user.has("units.ogre.options", "{ forced = { target = 'foe' }, absorb = { resource = 'mp' } }");
}

#[test]
fn a_variant_keeps_its_changes_to_a_modifier_that_moves() {
    let mut user = User::with(&example());
    user.0.press(&Edit::Pin, "");
    user.show(Section::Statuses).press("Warded/Modifier 2/More about modifier 2");
    user.press("Warded/Modifier 2/Remove Its saving throw")
        .choose("Taunted/Moment", "At the end of the round");
    user.press("Concentrating/More about ending 1").press("Concentrating/Remove “Saving throw”");
    user.press("Back to the base").press("Warded/Move modifier 2 up");
    user.has("variants[0].unset", "['statuses.concentrating.ends[0].save']").has(
        "variants[0].set",
        "{ 'statuses.taunted.ends[0].at' = 'round_end', 'statuses.warded.modifiers[0].to' = ['attack_roll'] }",
    );
    assert_eq!(user.report().variants.len(), 1);
}

#[test]
fn a_sentence_stays_whole_while_its_rare_keys_show() {
    let mut user = User::with("adventure");
    for (section, card, line, words) in [
        (Section::Statuses, "Concentrating", "Ending 1", "if its bearer fails a save"),
        (Section::Units, "Wizard", "Trigger 1", "only for the tag attack"),
    ] {
        let closed = user.show(section).sentence(card, line);
        assert!(closed.contains(words), "{closed}");
        user.press(&format!("{card}/{line}/More about {}", line.to_lowercase()));
        assert_eq!(user.sentence(card, line), closed);
    }
}
