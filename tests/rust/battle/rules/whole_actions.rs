//! Whole amounts of damage and healing, and actions that are played to their end.

use super::*;

#[test]
fn half_down_rounds_to_the_nearest_with_halves_going_down() {
    attack("damage = '2.4 + round_number / 10'")
        .and("rules.rounding = 'half_down'")
        .deals(2, "Ogre 2, Ogre 3");
}

#[test]
fn healing_is_rounded_as_damage_is_unless_it_has_its_own_rule() {
    let story = |rules: &str| {
        attack("heal = 2.5")
            .and(&format!("rules = {{ {rules} }}\nactions.tell.damage = 'hp + 0.5'"))
            .ogre("start.hp = 10")
            .ogre("tactics = { use = 'tell' }")
    };
    story("rounding = 'down'").deals(1, "Hero 12");
    story("rounding = 'down', heal_rounding = 'up'").deals(1, "Hero 13");
}

#[test]
fn variance_by_two_dice_adds_two_whole_rolls_and_takes_off_their_mean() {
    let story = |damage: u32| {
        attack(&format!("damage = {damage}, variance = 0.2"))
            .and("rules.variance_roll = 'two_dice'")
    };
    let die = |result| Is(Damage, result, [0.0, 4.0]);
    story(24).rolls([die(0.0), die(1.0), die(4.0), die(4.0)]).deals(2, "Ogre 21, Ogre 28");
    story(4).deals(1, "Ogre 4");
}

#[test]
fn a_finished_action_picks_its_random_targets_before_any_falls() {
    let story = |rule: bool| {
        attack_among(
            "hero vs rat, ogre",
            "target = 'random_foes', count = 2, repeats = true, damage = 10",
        )
        .and(&format!("rules.finish_actions = {rule}"))
    };
    story(false).rolls([Nth(Target, 0, 2)]).deals(1, "Rat 10, Ogre 10");
    story(true).rolls([Nth(Target, 0, 2), Nth(Target, 0, 2)]).deals(1, "Rat 10");
}

#[test]
fn a_finished_action_goes_on_when_its_user_falls() {
    let story = |rule: bool| {
        attack_among("hero, rat vs ogre, post", "target = 'all_foes', damage = 5")
            .and(&format!("rules.finish_actions = {rule}\nactions.slay.damage = 50"))
            .ogre("triggers = { event = 'damaged', use = 'slay', on = 'attacker' }")
    };
    story(false).deals(1, "Ogre 5, Hero 50");
    story(true).deals(1, "Ogre 5, Hero 50, Post 5");
}
