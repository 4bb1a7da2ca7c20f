//! Declared rounds: everyone declares its actions, the order is rolled, and nobody chooses again.

use super::*;

/// Ann, Bob and Cat have 9 HP, and speeds of 3, 2 and 1. Each has the keys that are given.
fn declared(sides: &str, units: [&str; 3]) -> Story {
    let story = fight(sides, "rules.order = 'declared'\nrules.ties = 'a'\nvalues.speed = 0")
        .and("actions.jab.damage = 1\nactions.slay.damage = 99");
    let named = [("ann", 3), ("bob", 2), ("cat", 1)].into_iter().zip(units);
    named.fold(story, |story, ((id, speed), keys)| {
        story.and(&format!("units.{id} = {{ hp = 9, speed = {speed}, {keys} }}"))
    })
}

const IDLE: &str = "actions = []";
const JABS: &str = "tactics = { use = 'jab', on = 'first' }";
const SLAYS: &str = "tactics = { use = 'slay', on = 'first' }";
const CASTS: &str = "tactics = { use = 'spell', on = 'first' }";

#[test]
fn an_actions_speed_is_rolled_each_round_and_added_to_its_users() {
    let d4 = |result| Is(Order, result, [1.0, 4.0]);
    declared("ann vs cat", [JABS, IDLE, CASTS])
        .and("actions.spell.speed = '1d4'")
        .rolls([d4(1.0), d4(3.0)])
        .uses(2, "Ann Jab on Cat, Cat Spell on Ann, Cat Spell on Ann, Ann Jab on Cat");
}

#[test]
fn priority_comes_before_any_speed() {
    declared("ann vs cat", [JABS, IDLE, CASTS])
        .and("actions.spell = { priority = 1, speed = -50 }")
        .uses(1, "Cat Spell on Ann, Ann Jab on Cat");
}

#[test]
fn a_unit_with_several_actions_goes_at_the_speed_of_the_slowest() {
    let twice = "options.actions_per_turn = 2, tactics = { use = { jab = 1, spell = 1 } }";
    declared("ann vs cat", [twice, IDLE, JABS])
        .and("actions.spell.speed = -5")
        .rolls([No(Tactic, 0.5), Yes(Tactic, 0.5)])
        .uses(1, "Cat Jab on Ann, Ann Jab on Cat, Ann Spell on Cat");
}

#[test]
fn a_condition_is_read_as_the_round_begins() {
    let wary = "tactics = [{ use = 'spell', when = 'hp < 9' }, { use = 'jab' }]";
    declared("ann vs cat", [JABS, IDLE, wary])
        .and("actions.spell = {}")
        .uses(2, "Ann Jab on Cat, Cat Jab on Ann, Ann Jab on Cat, Cat Spell on Ann");
}

#[test]
fn a_random_target_is_drawn_when_the_turn_comes() {
    declared("ann, bob vs cat, rat, post", [SLAYS, "tactics = { use = 'jab' }", IDLE])
        .rolls([Nth(Target, 1, 2)])
        .uses(1, "Ann Slay on Cat, Bob Jab on Post");
}

#[test]
fn an_action_whose_chosen_target_has_fallen_goes_to_the_first_that_stands() {
    let picky = "tactics = { use = 'jab', on = 'lowest_hp' }";
    declared("ann, bob vs cat, post, rat", [SLAYS, picky, IDLE])
        .uses(1, "Ann Slay on Cat, Bob Jab on Post");
}

#[test]
fn an_action_that_can_no_longer_be_paid_for_is_lost() {
    let mage = "mp = 4, tactics = [{ use = 'zap' }, { use = 'jab' }]";
    declared("ann vs cat", [CASTS, IDLE, mage])
        .and("actions.spell.restore.mp = -1\nactions.zap.cost.mp = 4")
        .uses(2, "Ann Spell on Cat, Ann Spell on Cat, Cat Jab on Ann");
}

#[test]
fn an_action_that_has_only_lost_its_targets_is_used_on_nobody() {
    let raises = "tactics = { use = 'raise' }";
    declared("ann, bob, cat vs post", [raises, raises, "actions = [], start.hp = 0"])
        .and("actions.raise = { target = 'ally', revive = 5 }")
        .uses(1, "Ann Raise on Cat, Bob Raise on nobody");
}

#[test]
fn a_fall_cancels_what_was_declared_even_if_the_unit_gets_up_in_time() {
    let raises = "tactics = { use = 'raise' }, triggers = { event = 'fall', whose = 'other_ally', use = 'raise' }";
    declared("ann vs cat, bob", [SLAYS, raises, JABS])
        .and("actions.raise = { target = 'ally', revive = 5 }")
        .uses(1, "Ann Slay on Cat, Bob Raise on Cat");
}

#[test]
fn a_status_that_takes_control_cancels_what_was_declared_even_if_it_ends_in_time() {
    let story = |status: &str| {
        declared("ann, bob vs cat", [CASTS, JABS, JABS])
            .and("actions.spell.add_status = 'sleep'")
            .and(&format!("statuses.sleep = {{ ends_on_hit = true, lose_turn = {status} }}"))
    };
    story("true").uses(1, "Ann Spell on Cat, Bob Jab on Cat");
    story("0.5").uses(1, "Ann Spell on Cat, Bob Jab on Cat, Cat Jab on Ann");
}

#[test]
fn a_forced_action_begins_in_the_round_after_the_status_is_gained() {
    declared("ann vs cat", [CASTS, IDLE, SLAYS])
        .and("actions.spell.add_status = 'rage'\nstatuses.rage.forced.use = 'jab'")
        .uses(2, "Ann Spell on Cat, Ann Spell on Cat, Cat Jab on Ann");
}

#[test]
fn a_healer_can_tell_that_help_is_coming() {
    let heals = "tactics = [{ use = 'mend', when = 'target.hp < 9 && !target.help_coming' }, { use = 'jab' }]";
    declared("ann, bob, cat vs post", [heals, heals, "actions = [], start.hp = 1"])
        .and("actions.mend = { target = 'ally', heal = 1 }")
        .uses(2, "Ann Mend on Cat, Bob Jab on Post, Ann Mend on Cat, Bob Jab on Post");
}
