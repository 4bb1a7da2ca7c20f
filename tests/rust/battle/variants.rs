//! Variants under edits of the base, of their names and of the text, and in links.

use oddsmith::battle::{Request, preset};
use oddsmith_base::number::Convention::Point;
use oddsmith_engine::battle::STARTERS;
use oddsmith_engine::battle::file::Path;
use oddsmith_forms::link::{Embed, Link};
use oddsmith_forms::party::{Edit, Editor, Section, Work};

use crate::user::User;

impl User {
    /// Makes a variant of these edits, and goes back to the base.
    fn varies(&mut self, edits: impl Fn(&mut User) -> &mut User) -> &mut User {
        self.0.press(&Edit::Pin, "");
        edits(self).press("Back to the base").show(Section::Units)
    }

    /// Of the last variant.
    fn variant(&self) -> toml::Value {
        let variant = toml(self.text())["variants"].as_array().map(|variants| variants.len() - 1);
        let mut editor = Editor::new(Work { variant, ..self.0.work().clone() }, Point);
        editor.press(&Edit::Adopt, "");
        self.report();
        toml(&editor.work().text)
    }

    fn variant_names(&self) -> Vec<String> {
        self.report().variants.into_iter().map(|variant| variant.name).collect()
    }
}

fn toml(text: &str) -> toml::Value {
    toml::from_str(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn each<'a>(list: &'a toml::Value, key: &str) -> Vec<&'a str> {
    let entries = list.as_array().expect("a list").iter();
    entries.filter_map(|entry| entry.get(key).unwrap_or(entry).as_str()).collect()
}

fn with_variant(id: &str, variant: &str) -> User {
    User::with(&format!("{}\n[[variants]]\n{variant}\n", preset(id).unwrap_or(id)))
}

#[test]
fn a_unit_stays_out_of_a_variant_whatever_the_base_does_with_it_or_with_the_others() {
    let mut user = User::with("boss");
    user.varies(|user| user.press("Wizard/Remove")).types("Wizard/Name", "Witch");
    assert_eq!(each(&user.variant()["sides"]["a"]["units"], ""), ["knight", "ranger", "cleric"]);
    user.press("Knight/Remove").press("Cleric/Move Cleric up");
    assert_eq!(each(&user.variant()["sides"]["a"]["units"], ""), ["cleric", "ranger"]);
    assert_eq!(user.variant_names()[5], "Without Witch");
    user.press("Witch/Move Witch elsewhere").press("Witch/To the other side");
    assert_eq!(each(&user.variant()["sides"]["b"]["units"], ""), ["lich"]);
}

#[test]
fn a_tactic_stays_out_of_a_variant_when_its_threshold_changes() {
    let mut user = User::with("boss");
    user.varies(|user| user.press("Cleric/Tactic 2/Remove tactic 2"));
    user.types("Cleric/Tactic 2/Percent", "30").press("Cleric/Tactic 2/Move tactic 2 up");
    assert_eq!(each(&user.variant()["units"]["cleric"]["tactics"], "use"), ["prayer", "strike"]);
}

#[test]
fn a_variants_heal_stays_above_the_attack_and_the_attack_follows_the_base() {
    let mut user = User::with(STARTERS[0].text);
    user.varies(|user| user.press("Hero/Add tactic").press("Hero/A new heal…"));
    user.choose("Hero/Tactic 1/Target", "the first foe")
        .press("Hero/Add tactic")
        .press("Hero/A new attack…");
    let tactics = &user.variant()["units"]["hero"]["tactics"];
    assert_eq!(each(tactics, "use"), ["heal", "strike", "attack"]);
    assert_eq!(tactics[2]["on"].as_str(), Some("first"));
    assert!(user.report().variants[0].simulated.units.get("hero").unwrap().healing > 0.0);
}

#[test]
fn a_list_that_is_written_out_in_a_variant_is_matched_to_the_bases_lines() {
    let set = r#"set = { "units.knight.tactics" = [
        { use = "strike", on = "first" }, { use = "shield_bash", on = "highest_hp" }] }"#;
    let mut user = with_variant("boss", set);
    assert!(user.types("Knight/Speed", "9").text().contains(set));
    user.choose("Knight/Tactic 1/Condition", "it is possible")
        .choose("Knight/Tactic 2/Target", "a random foe");
    user.choose("Knight/Tactic 3/Condition", "never");
    let wanted =
        r#"list = [{ use = "strike", on = "first", when = false }, { use = "shield_bash" }]"#;
    assert_eq!(user.variant()["units"]["knight"]["tactics"], toml(wanted)["list"]);
}

#[test]
fn a_number_in_a_list_of_lines_is_a_line_of_the_base() {
    let text = |change: &str| {
        let mut request = Request::new(preset("dragon").unwrap());
        request.set.push(format!("units.mage.tactics={change}"));
        oddsmith_engine::battle::changed_text(&request).map_err(|problems| problems.to_string())
    };
    let changed = toml(&text("[1, { use = 'bite' }, 0]").unwrap());
    assert_eq!(each(&changed["units"]["mage"]["tactics"], "use"), ["attack", "bite", "fire"]);
    assert!(text("[2]").unwrap_err().contains("has 2 items, numbered from 0"));
}

#[test]
fn a_value_that_the_base_passes_through_stays_the_variants() {
    let mut user = User::with(STARTERS[0].text);
    user.varies(|user| user.types("Hero/HP", "120")).types("Hero/HP", "120");
    user.0.press(&Edit::SelectVariant(Some(0)), "");
    user.types("Monster/HP", "90").press("Back to the base").types("Hero/HP", "80");
    assert_eq!(user.variant()["units"]["hero"]["hp"].as_integer(), Some(120));
}

#[test]
fn keys_of_one_table_and_statuses_without_brackets_are_kept_apart() {
    let mut user = User::with("boss");
    user.varies(|user| {
        user.show(Section::Actions).types("Venom arrows/Gives a status/Stacks", "2")
    });
    user.show(Section::Actions).choose("Venom arrows/Gives a status/Status", "Stunned");
    user.press("Venom arrows/Gives a status/Add").press("Venom arrows/Gives a status/Guarding");
    let wanted = toml(r#"list = [{ status = "stunned", stacks = 2 }, "guarding"]"#);
    assert_eq!(user.variant()["actions"]["venom_arrows"]["add_status"], wanted["list"]);

    let mut user = with_variant("dragon", r#"set = { "units.mage.start" = { mp = 10 } }"#);
    user.0.press(&Edit::Set(Path::read("units.mage.start.hp").unwrap(), "5".into()), "");
    assert_eq!(user.variant()["units"]["mage"]["start"], toml("hp = 5\nmp = 10"));
}

#[test]
fn weights_outlast_the_bases_choice_of_one_action() {
    let mut user = User::with("dragon");
    user.varies(|user| user.types("Dragon/Tactic 1/Weights/Breath", "5"));
    user.choose("Dragon/Tactic 1/Action", "Bite");
    assert_eq!(
        user.variant()["units"]["dragon"]["tactics"][0]["use"],
        toml("bite = 2\nbreath = 5")
    );
}

#[test]
fn a_stat_that_all_units_need_reaches_those_that_only_one_version_has() {
    let by_speed = |user: &mut User| {
        user.show(Section::Rules).choose("Turn order", "Fastest first").show(Section::Units);
    };
    let mut user = User::with(STARTERS[0].text);
    by_speed(user.varies(|user| user.press("Side B/Add unit")));
    assert_eq!(user.variant()["units"]["unit_1"]["speed"].as_integer(), Some(10));

    let mut user = User::with(STARTERS[0].text);
    user.varies(|user| {
        by_speed(user);
        user
    });
    assert_eq!(
        user.press("Side B/Add unit").variant()["units"]["unit_1"]["speed"].as_integer(),
        Some(10)
    );
}

#[test]
fn a_renamed_stat_is_still_read_by_a_variant_and_takes_no_name_that_a_variant_has() {
    let fight = STARTERS[0].text.replace("attack = 15", "attack = 15\nspeed = 3");
    let set =
        r#"set = { "rules.order" = "speed", "units.hero.luck" = 1, "units.hero.speed" = "luck" }"#;
    let mut user = with_variant(&fight, set);
    let rounds = user.rounds();
    user.show(Section::Rules).types("Name of speed", "agility").types("Name of attack", "luck");
    assert!(user.0.take_notice().unwrap().contains("already means something else"));
    assert_eq!(user.rounds(), rounds);
    user.0.press(&Edit::SelectVariant(Some(0)), "");
    assert!(user.types("Name of attack", "might").text().contains("damage = \"might\""));
}

#[test]
fn a_rewritten_variant_keeps_its_comments_and_its_mistakes() {
    let set = "[variants.set]\n# frail\n\"units.mage.hp\" = 5 # very\n\"units.dargon.hp\" = 1\n";
    let mut user = with_variant("dragon", &format!("{set}\"units.mage.tactics[0].chance\" = 0.5"));
    user.press("Mage/Tactic 1/Move tactic 1 down");
    assert!(
        user.text().ends_with(&format!("{set}\"units.mage.tactics[1].chance\" = 0.5\n")),
        "{}",
        user.text()
    );
}

#[test]
fn a_check_stays_with_its_variant() {
    let checked = |user: &User| {
        user.report();
        let checks = toml(user.text()).get("checks").cloned();
        checks.map(|checks| each(&checks, "variant").join(", "))
    };
    let mut user = User::with(STARTERS[0].text);
    user.varies(|user| user.types("Monster/HP", "90")).varies(|user| user.types("Hero/HP", "120"));
    user.show(Section::Variants).press("Add check").choose("Check 1/Of", "Hero HP 120");
    user.show(Section::Units).types("Hero/Name", "Knight");
    assert_eq!(checked(&user).unwrap(), "Knight HP 120");
    user.0.press(&Edit::SelectVariant(Some(1)), "");
    user.types("Knight/HP", "130").press("Back to the base");
    assert_eq!(checked(&user).unwrap(), "Knight HP 130");
    user.show(Section::Variants).types("Knight HP 130/Name", "Tough");
    assert_eq!(checked(&user).unwrap(), "Tough");
    assert_eq!(user.types("Monster HP 90/Name", "Tough").variant_names(), ["Tough 2", "Tough"]);

    let before = user.0.work().clone();
    user.press("Tough/Remove");
    assert_eq!(
        (user.0.take_notice().unwrap(), checked(&user)),
        ("That also removed check 1.".into(), None)
    );
    user.0.set_work(before);
    user.press("Tough/Edit in the form").press("Make it the base");
    assert_eq!(checked(&user).unwrap(), "");
}

#[test]
fn the_other_variants_keep_their_changes_when_one_becomes_the_base() {
    let mut user = User::with("boss");
    user.varies(|user| user.press("Cleric/Tactic 1/Remove tactic 1").press("Knight/Remove"));
    user.varies(|user| user.types("Cleric/Tactic 2/Percent", "30").press("Wizard/Remove"));
    user.0.press(&Edit::SelectVariant(Some(5)), "");
    let variant = user.press("Make it the base").variant();
    assert_eq!(each(&variant["sides"]["a"]["units"], ""), ["ranger", "cleric"]);
    assert_eq!(each(&variant["units"]["cleric"]["tactics"], "when"), ["target.hp_share < 0.3"]);
}

#[test]
fn the_text_view_names_the_variant_and_leaves_it_only_with_a_word() {
    let mut user = User::with("boss");
    user.0.press(&Edit::All(vec![Edit::SelectVariant(Some(1)), Edit::Show(Section::Text)]), "");
    let form = user.0.form(None, &[]);
    assert!(
        form.shows_text && form.root.find(&|it| it.label.contains("variant “Level 11”")).is_some()
    );
    let mut types = |old: &str, new: &str| {
        user.0.type_in("text", &Edit::Text, &user.text().replacen(old, new, 1));
        user.0.finish_typing();
        (user.0.work().variant, user.0.take_notice().is_some())
    };
    assert_eq!(types("hp = 2200", "hp = = 1"), (Some(1), false));
    assert_eq!(types("hp = = 1", "hp = 1"), (Some(1), false));
    assert_eq!(types("[[variants]]", "[[variants]]\n[[variants]]"), (Some(2), false));
    assert_eq!(types("[[variants]]\nname = \"Level 11\"\nset", "# "), (None, true));
}

#[test]
fn a_link_names_the_variant_that_it_opens_in() {
    let work = Work { variant: Some(2), ..Work::of(preset("boss").unwrap()) };
    let open = |address: &str| Work::from_link(&Link::read(address).unwrap().unwrap());
    assert_eq!(open(&work.to_link(Point).fragment(None)), Ok(work));
    assert!(
        open("#party?preset=boss&variant=9").is_err()
            && open("#party?preset=boss&variant=x").is_err()
    );
}

#[test]
fn a_link_names_the_view_that_it_opens_on_unless_it_is_for_a_frame() {
    let work = Work::of(preset("boss").unwrap());
    let link = work.to_link(Point).with_view(Some("replay-lost".into()));
    let read = |embed| Link::read(&link.fragment(embed)).unwrap().unwrap();
    assert_eq!(read(None).view(), Some("replay-lost"));
    assert_eq!(Work::from_link(&read(None)), Ok(work));
    assert_eq!(read(Some(Embed { editable: true, dark: None })).view(), None);
}

#[test]
fn what_if_gets_the_variant_as_a_fight_of_its_own() {
    let mut user = User::with("boss");
    user.0.press(&Edit::Pin, "");
    user.press("Lich King/Lich King/Trigger 3/Remove trigger 3");
    let shown = Work::from_link(&user.0.shown_link()).unwrap();
    assert_eq!(User::with(&shown.text).rounds(), [user.rounds()[6]]);
}

#[test]
fn a_unit_without_tactics_keeps_a_variants_attack_when_the_base_gives_it_a_line() {
    let fight = STARTERS[0].text.replacen("tactics = [{ use = \"attack\" }]", "", 1);
    let mut user = with_variant(&fight, r#"set = { "actions.zap" = { damage = 50 } }"#);
    user.press("Hero/Add tactic").press("Hero/A new heal…");
    assert_eq!(each(&toml(user.text())["units"]["hero"]["actions"], ""), ["attack"]);
    assert_eq!(each(&user.variant()["units"]["hero"]["actions"], ""), ["attack", "zap"]);
}

#[test]
fn a_variant_is_called_the_same_from_inside_it() {
    let mut user = User::with("boss");
    user.0.press(&Edit::Pin, "");
    user.press("Wizard/Remove").show(Section::Variants).press("Add check");
    user.choose("Check 1/Of", "Without Wizard").part("Without Wizard/Name");
    for section in [Section::Units, Section::Text] {
        let form = user.show(section).0.form(None, &[]);
        assert!(form.root.find(&|it| it.label.contains("variant “Without Wizard”")).is_some());
    }
}
