//! What settles a unit's stats and actions: `[every_unit]`, equipment, limits and what it knows.

use super::*;

const GEAR: &str = "equipment.sword.change.might = 5
    equipment.ring = { change.might = 1, multiply.might = 1.5 }";

#[test]
fn every_unit_gives_the_stats_that_a_unit_does_not_set() {
    attack("damage = 'might'")
        .and("every_unit.might = '2 * level + bulk'\nevery_unit.bulk = 1")
        .hero("level = 3")
        .hero("bulk = 10")
        .ogre("tactics = { use = 'hit' }")
        .deals(1, "Ogre 16, Hero 3");
}

#[test]
fn every_units_modifiers_join_a_units_own_and_its_regeneration_gives_way() {
    attack("damage = 'mp'")
        .and("every_unit = { mp = 20, start.mp = 1, regen.mp = 1, options.modifiers = { to = 'damage_dealt', multiply = 2 } }")
        .hero("regen.mp = 3")
        .hero("options.modifiers = { to = 'damage_dealt', multiply = 5 }")
        .ogre("tactics = { use = 'hit' }")
        .deals(2, "Ogre 10, Hero 2, Ogre 40, Hero 4");
}

#[test]
fn all_equipment_is_added_before_anything_multiplies() {
    attack("damage = 'might'")
        .and(GEAR)
        .hero("might = 4")
        .hero("options = { equipment = ['ring', 'sword'], multiply.might = 2 }")
        .deals(1, "Ogre 30");
}

#[test]
fn equipment_changes_a_default_and_the_stats_that_are_made_of_it() {
    attack("damage = 'blow'")
        .and(GEAR)
        .and("values.might = 2")
        .ogre("might = 1")
        .hero("blow = 'might * 10'")
        .hero("options.equipment = 'sword'")
        .deals(1, "Ogre 70");
}

#[test]
fn limits_come_after_statuses_which_change_the_stat_as_it_was_before_them() {
    let story = |might: f64, factor: f64| {
        attack("damage = 'might', add_status = { status = 'spell', on = 'self' }")
            .and(&format!("statuses.spell.multiply.might = {factor}"))
            .hero(&format!("might = {might}"))
            .hero("options.limits.might = { min = 2, max = 10, rounding = 'nearest' }")
    };
    story(16.0, 0.5).deals(2, "Ogre 10, Ogre 8");
    story(4.4, 2.0).deals(2, "Ogre 4, Ogre 9");
    story(3.0, 0.1).deals(2, "Ogre 3, Ogre 2");
}

#[test]
fn an_action_is_known_from_a_level_or_while_a_condition_holds() {
    let story = |level: u32, test: &str| {
        attack("damage = 9")
            .hero("tactics = [{ use = 'hit' }, { use = 'jab' }]")
            .hero(&format!("level = {level}"))
            .hero(&format!("options.knows.hit = '{test}'"))
    };
    story(4, "level >= 5").deals(1, "Ogre 1");
    story(5, "level >= 5").deals(1, "Ogre 9");
    story(1, "round_number == 2").deals(3, "Ogre 1, Ogre 9, Ogre 1");
}

#[test]
fn a_trigger_does_not_fire_with_an_action_that_is_not_known() {
    let story = |level: u32| {
        attack("damage = 9")
            .ogre(&format!("level = {level}"))
            .ogre("triggers = { event = 'hit', use = 'jab' }")
            .ogre("options.knows.jab = 'level >= 5'")
    };
    story(4).deals(1, "Ogre 9");
    story(5).deals(1, "Ogre 9, Hero 1");
}

#[test]
fn a_rule_that_is_idle_at_first_applies_once_a_status_changes_its_stat() {
    attack("damage = 8, add_status = 'roused'")
        .and("statuses.roused = { change.thorns = 1, multiply.softness = 0.5 }")
        .and("every_unit.thorns = 0\nevery_unit.softness = 1")
        .and("every_unit.options.modifiers = { to = 'damage_taken', multiply = 'softness' }")
        .and("every_unit.triggers = { event = 'targeted', use = 'jab', when = 'thorns' }")
        .deals(2, "Ogre 8, Hero 1, Ogre 4");
}

#[test]
fn a_formula_reads_a_units_position_and_each_sides_highest_level() {
    attack_among(
        "rat, hero vs post, post, ogre",
        "target = 'all_foes', damage = 'position * 10 + target.position'",
    )
    .deals(1, "Post 1 21, Post 2 22, Ogre 23");
    attack_among("rat, hero vs ogre", "damage = 'allies.highest_level * 10 + foes.highest_level'")
        .hero("level = 3")
        .ogre("level = 7")
        .deals(1, "Ogre 37");
}
