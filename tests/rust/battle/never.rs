//! Warnings about rules that can never apply.

use oddsmith::battle::Request;
use oddsmith_engine::battle::PRESETS;
use oddsmith_engine::battle::load::load;

/// The hero's cut has an attack roll, and the ogre's burn has none.
const FIGHT: &str = r#"
    rules.round_limit = 20
    values = { on = true, off = false, below = 0 }
    sides = { a = { units = "hero" }, b = { units = "ogre" } }
    types = { fire = {}, ice = {} }
    actions.cut = { damage = 4, attack_roll = { bonus = 2, against = "ac" }, add_status = "weak" }
    actions.burn = { damage = 3, type = "fire" }
    actions.roar = { target = "self" }
    statuses.weak = { max_stacks = 2, change = { ac = -1 } }
    units.hero = { hp = 50, ac = 12, brave = false, tactics = [{ use = "cut" }] }
    units.ogre = { hp = 90, ac = 14, brave = true, tactics = [{ use = "burn" }] }
"#;

fn warnings_in(text: &str, set: &[&str]) -> Vec<String> {
    let set: Vec<String> = set.iter().map(|&change| change.into()).collect();
    let warnings =
        load(text, &set).unwrap_or_else(|problems| panic!("{set:?}: {problems}")).warnings;
    let told = warnings.into_iter().filter(|it| !it.message.starts_with("Nothing reads"));
    told.map(|it| format!("{}: {}", it.place, it.message)).collect()
}

#[track_caller]
fn warns(set: &[&str], place: &str, words: &str) {
    let warnings = warnings_in(FIGHT, set);
    assert!(
        warnings.len() == 1
            && warnings[0].starts_with(&format!("{place}: "))
            && warnings[0].contains(words),
        "{set:?}: {warnings:?}"
    );
}

#[track_caller]
fn passes(set: &[&str]) {
    assert_eq!(warnings_in(FIGHT, set), [""; 0], "{set:?}");
}

fn when(condition: &str) -> String {
    format!("units.hero.tactics[0].when={condition}")
}

fn trigger(unit: &str, keys: &str) -> String {
    format!("units.{unit}.triggers=[{{ use = 'roar', event = {keys} }}]")
}

#[test]
fn a_condition_that_is_always_false_is_told_why() {
    const CLASH: &str = "its parts rule each other out";
    for (never, why, sometimes) in [
        ("hp > 50", "user.hp is above 0 and at most 50", "hp >= 50"),
        ("target.hp <= 0", "target.hp is above 0 and at most 90", "target.hp <= 0.001"),
        ("hp > 1 && hp_share > 1", "user.hp_share is above 0 and at most 1", "hp_share >= 1"),
        ("hp < 5 && hp > 9", CLASH, "hp > 5 && hp < 9"),
        ("hp <= 5 && round_number > 1 && 5 < hp", CLASH, "hp <= 5 && round_number > 1 && 5 <= hp"),
        ("hp_share < 0.3 && hp_share > 0.5", CLASH, "hp_share < 0.3 && target.hp_share > 0.5"),
        ("round_number == 1 && round_number == 2", CLASH, "round_number == 1 || round_number == 2"),
        ("target.weak && !target.weak", CLASH, "target.weak && !(target.weak > 1)"),
        ("hp > target.hp && !(hp > target.hp)", CLASH, "hp > target.hp && !(hp > 20)"),
        ("weak", "nothing gives the user Weak", "target.weak"),
        ("target.weak > 2", "target.weak is from 0 to 2", "target.weak == 2"),
        ("ac != 12", "user.ac is always 12", "target.ac != 14"),
        ("target.ac < 12", "target.ac is from 12 to 14", "target.ac <= 12"),
        ("round_number > 20", "round_number is from 1 to 20", "round_number == 20"),
        ("round_number == 0", "round_number is from 1 to 20", "round_number == 1"),
        ("allies.standing > 1", "allies.standing is always 1", "allies.standing == 1"),
        ("foes.benched", "foes.benched is always 0", "!foes.benched"),
        (
            "level > 1 || !target.can_act",
            "user.level is always 1, target.can_act is always 1",
            "level > 1 || target.can_act",
        ),
    ] {
        warns(
            &[&when(never)],
            "units.hero.tactics[0]",
            &format!("Never applies: its condition is always false, since {why}."),
        );
        passes(&[&when(sometimes)]);
    }
}

#[test]
fn a_rule_that_is_switched_off_on_purpose_gets_no_warning() {
    for condition in [
        "false",
        "off",
        "hp < 9 && off",
        "hp < 9 && !on",
        "hp < 9 && false",
        "hp_share < below",
        "brave && hp < 9",
    ] {
        passes(&[&when(condition)]);
    }
    passes(&[&trigger("hero", "'dodge', times = 0")]);
    passes(&[&trigger("hero", "'dodge', when = 'off'")]);
    passes(&["units.hero.options.modifiers={ to = 'save', add = 1, when = false }"]);
    passes(&["actions.cut.takes=bonus", "units.hero.options.bonus_actions=0"]);
}

#[test]
fn a_warning_must_hold_for_every_fighter_with_the_rule_and_units_off_the_field_get_none() {
    let tall = when("level > 1");
    passes(&[&tall, "sides.b={ units = ['ogre', 'hero'], level = 2 }"]);
    passes(&[&tall, "sides.a.units=ogre"]);
    passes(&[
        &when("target.hp > 90"),
        "units.giant={ hp = 91, ac = 1, actions = [] }",
        "sides.b.reserves=giant",
    ]);
}

#[test]
fn a_triggers_condition_is_judged_at_its_event() {
    let place = "units.ogre.triggers[0]";
    for (keys, why) in [
        ("'fall', when = 'hp > 0'", "user.hp is always 0"),
        ("'turn_start', while_fallen = true, when = 'hp'", "user.hp is always 0"),
        ("'battle_start', when = 'round_number > 1'", "round_number is always 1"),
        ("'before_hit', when = 'hit.margin < 0'", "hit.margin is from 0 to 10"),
        ("'targeted', when = 'hit.damage > 0'", "hit.damage is always 0"),
        ("'damaged', when = 'hit.saved'", "hit.saved is always 0"),
        ("'hit', when = 'hit.fire > 0'", "hit.fire is always 0"),
    ] {
        warns(&[&trigger("ogre", keys)], place, why);
    }
    passes(&[&trigger("ogre", "'dodge', when = 'hit.margin < 0'")]);
    // A 20 hits even where it falls short.
    passes(&[&trigger("ogre", "'before_hit', when = 'hit.margin < 0'"), "units.ogre.ac=23"]);
    let rises = "units.ogre.triggers=[{ event = 'fall', use = 'rise' }, { event = 'fall', use = 'roar', when = 'hp > 0' }]";
    passes(&[rises, "actions.rise={ target = 'self', revive = 5 }"]);
}

#[test]
fn a_trigger_whose_event_cannot_happen_is_told_why() {
    for (unit, keys, why) in [
        ("hero", "'dodge'", "no hostile action that can miss can reach this unit"),
        ("ogre", "'miss'", "no action that can miss comes from this unit"),
        ("ogre", "'failed_save'", "no hostile action with a save can reach this unit"),
        ("ogre", "'damaged', whose = 'other_ally'", "no damage can reach another unit of its side"),
        ("ogre", "'damaged', type = 'fire'", "no damage that can reach this unit fits its type"),
        ("hero", "'dealt', action = 'burn'", "fits its action"),
        ("hero", "'round', round = 21", "the last round is 20"),
    ] {
        warns(&[&trigger(unit, keys)], &format!("units.{unit}.triggers[0]"), why);
    }
    passes(&[&trigger("hero", "'miss'"), &trigger("ogre", "'dodge'")]);
    passes(&[
        &trigger("ogre", "'damaged', type = 'fire'"),
        "statuses.weak.damage=1",
        "statuses.weak.type=fire",
    ]);
    passes(&[&trigger("ogre", "'damaged', type = 'fire'"), "statuses.weak.forced.target=self"]);
}

#[test]
fn a_modifier_pool_or_bar_that_meets_nothing_is_told_why() {
    for (keys, why, fixed) in [
        (
            "modifiers={ to = 'damage_taken', type = 'ice', add = 1 }",
            "fits its type",
            ["'ice'", "'fire'"],
        ),
        (
            "modifiers={ to = 'damage_dealt', action = 'burn', add = 1 }",
            "fits its action",
            ["'burn'", "'cut'"],
        ),
        (
            "modifiers={ to = 'attack_against', add = 1 }",
            "no action with an attack roll can reach its bearer",
            ["against", "roll"],
        ),
        (
            "modifiers={ to = ['save'], add = 1 }",
            "with a save",
            ["'save'", "'save', 'attack_roll'"],
        ),
        (
            "modifiers={ to = 'damage_taken', add = 1, when = 'hit.critical' }",
            "hit.critical is always 0",
            ["taken", "dealt"],
        ),
        ("absorb={ amount = 5, type = 'ice' }", "fits its type", ["'ice'", "'fire'"]),
        ("bars='burn'", "its bearer has none of these actions", ["'burn'", "['burn', 'cut']"]),
    ] {
        let change = format!("units.hero.options.{keys}");
        warns(&[&change], change.split('=').next().unwrap(), why);
        passes(&[&change.replace(fixed[0], fixed[1])]);
    }
    passes(&[
        "statuses.weak.modifiers={ to = 'save', add = 1 }",
        "statuses.weak.ends={ at = 'turn_end', save = { dc = 9 } }",
    ]);
}

#[test]
fn a_line_needs_the_part_of_the_turn_that_its_action_takes() {
    let place = "units.hero.tactics[0]";
    warns(&["actions.cut.takes=reaction"], place, "Cut is a reaction, and only triggers use those");
    warns(
        &["actions.cut.takes=legendary"],
        place,
        "Cut takes 1 of the unit’s legendary_actions, and it has 0",
    );
    let twice = [
        "actions.cut.takes=bonus",
        "actions.cut.takes_count=2",
        "units.hero.options.bonus_actions=2",
    ];
    warns(&twice[..2], place, "Cut takes 2 of the unit’s bonus_actions, and it has 1");
    passes(&twice);
    warns(
        &["actions.roar.takes=reaction", "units.hero.tactics[0].use={ cut = 1, roar = 1 }"],
        "units.hero.tactics[0].use.roar",
        "reaction",
    );
}

#[test]
fn a_status_that_nobody_gets_or_that_never_ends_as_it_says_is_told_why() {
    warns(&["statuses.calm={}"], "statuses.calm", "no action gives this status");
    warns(
        &["statuses.weak.ends_with=weak"],
        "statuses.weak.ends_with",
        "no unit that gives this status can have Weak",
    );
    warns(
        &["statuses.weak.ends={ at = 'damage', when = 'hp > 90' }"],
        "statuses.weak.ends.when",
        "target.hp is from 0 to 90",
    );
    passes(&["statuses.calm={}", "units.monk={ hp = 1, actions = [], start.statuses = 'calm' }"]);
}

#[test]
fn an_action_that_reads_a_hit_needs_a_trigger_with_one() {
    let echo = "actions.burn.damage=hit.damage";
    warns(&[echo], "actions.burn.damage", "no trigger on a hit uses Burn");
    passes(&[echo, "units.ogre.triggers={ event = 'hit', use = 'burn' }"]);
}

#[test]
fn damage_steps_must_use_what_the_action_has() {
    for (change, name) in [
        ("actions.burn.save.dc=9", "saved"),
        ("actions.burn.crit_chance=0.1", "crit_multiplier"),
        ("units.hero.types=ice", "effectiveness"),
        ("units.hero.options.modifiers={ to = 'damage_taken', multiply = 0.5 }", "resistance"),
        ("units.hero.options.modifiers={ to = 'damage_taken', multiply = 2 }", "weakness"),
    ] {
        let with_steps = |steps: &str| format!("rules.damage_steps={steps}");
        warns(
            &[change, "types.fire.ice=2", &with_steps("hit.damage")],
            "rules.damage_steps",
            &format!("Burn. Use hit.{name}"),
        );
        passes(&[change, "types.fire.ice=2", &with_steps(&format!("hit.damage * hit.{name}"))]);
    }
    passes(&["actions.burn.save={ dc = 9, damage = 'none' }", "rules.damage_steps=hit.damage"]);
}

#[test]
fn a_run_does_not_warn_of_the_same_line_again() {
    let mut request = Request::new(FIGHT);
    (request.set, request.runs) = (vec![when("hp > 50")], 10);
    let warnings = request.run().unwrap().warnings;
    let at_the_line: Vec<_> =
        warnings.iter().filter(|it| it.place == "units.hero.tactics[0]").collect();
    assert!(
        at_the_line.len() == 1 && at_the_line[0].message.starts_with("Never applies"),
        "{warnings:?}"
    );
}

#[test]
fn the_presets_and_the_examples_in_the_docs_get_no_warning() {
    let example = |page: &str| {
        page.split("```toml\n").skip(1).filter_map(|it| it.split("```").next()).collect::<String>()
    };
    let examples =
        [include_str!("../../../docs/scenario.md"), include_str!("../../../docs/mechanics.md")]
            .map(example);
    for text in PRESETS.iter().map(|preset| preset.text).chain(examples.iter().map(String::as_str))
    {
        assert_eq!(load(text, &[]).unwrap().warnings, []);
    }
}

#[test]
fn the_work_is_bounded_on_the_largest_fight() {
    let condition = vec!["target.hp"; 40].join(" + ") + " < 0";
    let lines = vec![format!("{{ use = 'cut', when = '{condition}' }}"); 100].join(", ");
    let ids = |side: &str| (0..32).map(|at| format!("{side}{at}")).collect::<Vec<_>>();
    let mut text = format!(
        "sides = {{ a.units = {:?}, b.units = {:?} }}\nactions.cut.damage = 1\n",
        ids("a"),
        ids("b")
    );
    for id in [ids("a"), ids("b")].concat() {
        // Only the first and the last unit have a line that never applies.
        let lines = lines.replace("< 0", "> 0").replacen(
            "> 0",
            if ["a0", "b31"].contains(&&*id) { "< 0" } else { "> 0" },
            1,
        );
        text += &format!("units.{id} = {{ hp = 9, tactics = [{lines}] }}\n");
    }
    let warnings = warnings_in(&text, &[]);
    assert!(warnings.len() == 1 && warnings[0].starts_with("units.a0.tactics[0]"), "{warnings:?}");
}
