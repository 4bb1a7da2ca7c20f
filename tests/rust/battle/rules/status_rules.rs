//! Statuses that linger, restart, cancel each other or are barred.

use super::*;

/// The ogre's damage tells its stacks: tens for `up` and ones for `down`.
fn telling(action: &str, up: &str, down: &str) -> Story {
    attack(action)
        .and(&format!("statuses.up = {{ {up} }}\nstatuses.down = {{ {down} }}"))
        .and("actions.tell.damage = '10 * up + down'")
        .ogre("tactics = { use = 'tell' }")
}

#[test]
fn a_lingering_status_stays_to_the_end_of_its_bearers_next_turn() {
    let story = |down: &str| telling("uses = 1, add_status = 'down'", "", down);
    story("duration = 1, ticks_at = 'round_end'").deals(3, "Hero 1, Hero 0, Hero 0");
    story("duration = 1, ticks_at = 'round_end', lingers = true")
        .deals(3, "Hero 1, Hero 1, Hero 0");
    story("duration = 0, ticks_at = 'round_end', lingers = true")
        .deals(3, "Hero 1, Hero 0, Hero 0");
}

#[test]
fn a_status_that_restarts_takes_the_new_duration_even_if_it_is_shorter() {
    let story = |down: &str| {
        telling("uses = 1, add_status = { status = 'down', duration = 1 }", "", down)
            .ogre("start.statuses = 'down'")
    };
    story("duration = 3").deals(3, "Hero 1, Hero 1, Hero 1");
    story("duration = 3, restarts = true").deals(3, "Hero 1, Hero 0, Hero 0");
}

#[test]
fn a_stack_cancels_one_of_its_opposite_and_only_the_rest_is_gained() {
    let story = |stacks: u32| {
        let gift = format!("add_status = {{ status = 'down', stacks = {stacks} }}");
        telling(&gift, "", "max_stacks = 9, opposite = 'up'").ogre("start.statuses = 'up'")
    };
    story(1).deals(2, "Hero 0, Hero 1");
    story(3).deals(2, "Hero 2, Hero 5");
}

#[test]
fn a_barred_status_is_neither_gained_nor_kept() {
    telling("add_status = 'down'", "", "unless = 'up'")
        .ogre("start.statuses = 'up'")
        .deals(1, "Hero 10");
    telling("add_status = 'up'", "change.immune = 1", "unless = 'immune'")
        .ogre("immune = 0")
        .ogre("start.statuses = 'down'")
        .deals(1, "Hero 10");
}

#[test]
fn a_hit_that_has_ended_a_status_may_be_kept_from_giving_it_again() {
    let story = |rule: bool| {
        telling("damage = 5, add_status = 'down'", "", "ends_on_hit = true")
            .and(&format!("rules.ended_stays_ended = {rule}"))
    };
    story(false).deals(2, "Ogre 5, Hero 1, Ogre 5, Hero 1");
    story(true).deals(3, "Ogre 5, Hero 1, Ogre 5, Hero 0, Ogre 5, Hero 1");
}
