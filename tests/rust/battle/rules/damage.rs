//! The parts of a hit, and the steps that each goes through.

use super::*;

const HALVED_THEN_DOUBLED: &str = "rules.damage_steps = 'x = hit.saved ? floor(hit.damage / 2) : hit.damage; floor(x * hit.resistance) * hit.weakness'";

#[test]
fn each_part_has_its_own_type_and_is_rounded_by_itself() {
    attack("damage = { steel = 2.5, fire = 1.75 }").ogre("types = 'plant'").and("rules.rounding = 'down'").tells(
        1,
        &["Hero uses Hit on Ogre. Steel damage: 2. Fire damage: 3. Ogre takes 5 damage (95 HP left)."],
    );
}

#[test]
fn the_sum_is_raised_to_the_least_damage_unless_each_part_is_multiplied_by_0() {
    let against_water = |damage| attack(damage).ogre("types = 'water'").and("rules.min_damage = 3");
    let immune = "options.modifiers = { to = 'damage_taken', type = 'steel', multiply = 0 }";
    against_water("damage = { steel = 1, fire = 9 }").deals(1, "Ogre 3");
    against_water("damage = { fire = 9 }").deals(1, "Ogre 0");
    against_water("damage = { steel = 1, fire = 9 }").ogre(immune).deals(1, "Ogre 0");
    against_water("damage = 9")
        .ogre("options.modifiers = { to = 'damage_taken', add = -20 }")
        .deals(1, "Ogre 3");
}

#[test]
fn a_shared_roll_serves_all_targets_and_hits_of_one_use() {
    let d6 = |roll| Is(Damage, roll, [1.0, 6.0]);
    attack_among(
        "hero vs ogre, post",
        "target = 'all_foes', hits = 2, damage = '1d6', shared_roll = true",
    )
    .rolls([d6(5.0), d6(2.0)])
    .deals(2, "Ogre 5, Ogre 5, Post 5, Post 5, Ogre 2, Ogre 2, Post 2, Post 2");
    attack_among("hero, ogre vs post", "target = 'all_allies', heal = '1d6', shared_roll = true")
        .hero("start.hp = 1")
        .ogre("start.hp = 1")
        .rolls([Is(Amount, 4.0, [1.0, 6.0])])
        .tells(1, &["Hero uses Hit. Hero regains 4 HP (now 5). Ogre regains 4 HP (now 5)."]);
}

#[test]
fn a_shared_roll_outlasts_a_trigger_that_uses_the_same_action() {
    let d6 = |roll| Is(Damage, roll, [1.0, 6.0]);
    attack_among("hero vs ogre, post", "target = 'all_foes', damage = '1d6', shared_roll = true")
        .hero("triggers = { event = 'dealt', use = 'hit', times = 1 }")
        .rolls([d6(5.0), d6(2.0)])
        .deals(1, "Ogre 5, Ogre 2, Post 2, Post 5");
}

#[test]
fn a_part_goes_through_its_steps_in_order() {
    // ((4 + 1) × 3 + 0) × 2 × ½ × 2 × 1.1 = 33, then (33 − 2) × ½ = 15.5, rounded to 15, less 1, less the pool's 4.
    attack("type = 'fire', damage = 4, crit_chance = 1, save = { dc = 1 }, variance = 0.1")
        .hero("triggers = { event = 'before_dealing', add = 1 }")
        .hero("options.modifiers = { to = 'damage_dealt', multiply = 3 }")
        .ogre("types = 'plant'")
        .ogre("start.statuses = 'wary'")
        .ogre("options = { absorb = 4, modifiers = { to = 'damage_taken', add = -2 } }")
        .ogre("triggers = { event = 'before_hit', add = -1 }")
        .and("statuses.wary.guard = 0.5\nrules.rounding = 'down'")
        .rolls([Is(Damage, 1.1, [0.9, 1.1])])
        .deals(1, "Ogre 10");
}

#[test]
fn seven_halved_and_then_doubled_is_6_by_a_games_own_steps() {
    let story = || {
        attack("damage = 7")
            .ogre("options.modifiers = [{ to = 'damage_taken', multiply = 0.5 }, { to = 'damage_taken', multiply = 2 }]")
            .and("rules.rounding = 'down'")
    };
    story().deals(1, "Ogre 7");
    story().and(HALVED_THEN_DOUBLED).deals(1, "Ogre 6");
    attack("damage = 7, save = { dc = 1 }").and(HALVED_THEN_DOUBLED).deals(1, "Ogre 3");
}

#[test]
fn an_actions_own_steps_replace_those_of_the_rules_and_every_multiplier() {
    attack("type = 'fire', damage = 7, crit_chance = 1, save = { dc = 1 }, damage_steps = 'hit.damage + 1'")
        .ogre("types = 'plant'")
        .ogre("options.modifiers = { to = 'damage_taken', multiply = 3 }")
        .and(HALVED_THEN_DOUBLED)
        .deals(1, "Ogre 8");
}

#[test]
fn variance_and_additions_come_before_own_steps_and_set_after_them() {
    attack("damage = 10, variance = 0.5, damage_steps = 'hit.damage * 2'")
        .ogre("options.modifiers = { to = 'damage_taken', add = -1, set = 'hit.damage + 100' }")
        .rolls([Is(Damage, 1.5, [0.5, 1.5])])
        .deals(1, "Ogre 128");
}

#[test]
fn own_steps_read_what_is_known_of_the_hit() {
    for (name, value) in [
        ("damage", 7.0),
        ("fire", 7.0),
        ("steel", 0.0),
        ("critical", 1.0),
        ("saved", 1.0),
        ("crit_multiplier", 3.0),
        ("effectiveness", 2.0),
        ("resistance", 0.125),
        ("weakness", 6.0),
    ] {
        attack(&format!("type = 'fire', damage = 7, crit_chance = 1, crit_multiplier = 3, save = {{ dc = 1 }}, damage_steps = 'hit.{name}'"))
            .ogre("types = 'plant'")
            .ogre("start.statuses = 'wary'")
            .ogre("options.modifiers = [{ to = 'damage_taken', multiply = 0.25 }, { to = 'damage_taken', multiply = 2 }, { to = 'damage_taken', multiply = 3 }]")
            .and("statuses.wary.guard = 0.5")
            .deals(1, &format!("Ogre {value}"));
    }
    attack("damage = 7, damage_steps = 'hit.crit_multiplier + hit.effectiveness + hit.resistance + hit.weakness + hit.critical + hit.saved + hit.margin'")
        .deals(1, "Ogre 4");
}

#[test]
fn the_margin_is_that_of_the_latest_d20() {
    let reading =
        |rolls: &str| attack(&format!("damage = 1, damage_steps = '20 + hit.margin', {rolls}"));
    let lands = [Yes(Hit, 0.5), No(Critical, 0.1), Is(Hit, 15.0, [11.0, 19.0])];
    reading("attack_roll = { bonus = 2, against = 13 }").rolls(lands).deals(1, "Ogre 24");
    reading("attack_roll = { bonus = 2, against = 13 }, save = { dc = 11 }")
        .rolls([&lands[..], &[No(Save, 0.5), Is(Save, 3.0, [1.0, 10.0])]].concat())
        .deals(1, "Ogre 12");
}
