//! When a status takes effect, and when it ends.

use super::*;

/// In round 1 the hero marks the ogre. Everyone else only roars, so that the turns can be told apart.
fn marked(status: &str) -> Story {
    attack("add_status = 'mark', uses = 1")
        .and(&format!("statuses.mark = {{ {status} }}"))
        .hero("tactics = [{ use = 'hit' }, { use = 'roar' }]")
        .ogre("tactics = { use = 'roar' }")
}

const MARKS: &str = "Hero uses Hit on Ogre. Ogre has Mark.";
const HERO: &str = "Hero uses Roar.";
const OGRE: &str = "Ogre uses Roar.";
const ENDS: &str = "Ogre no longer has Mark.";

#[test]
fn a_status_ends_at_its_moment() {
    marked("ends = 'turn_start'").tells(2, &[MARKS, ENDS, OGRE, HERO, OGRE]);
    marked("ends = 'turn_end'").tells(2, &[MARKS, OGRE, ENDS, HERO, OGRE]);
    marked("ends = 'giver_turn_start'").tells(1, &[MARKS, OGRE]);
    marked("ends = 'giver_turn_start'").tells(2, &[MARKS, OGRE, ENDS, HERO, OGRE]);
    marked("ends = 'giver_turn_end'").tells(2, &[MARKS, OGRE, HERO, ENDS, OGRE]);
    marked("ends = ['giver_turn_end', 'round_end']").tells(1, &[MARKS, OGRE, ENDS]);
}

#[test]
fn the_end_of_the_turn_in_which_a_status_was_given_does_not_count() {
    for moment in ["turn_end", "giver_turn_end"] {
        attack("target = 'self', add_status = 'mark', uses = 1")
            .and(&format!("statuses.mark.ends = '{moment}'"))
            .tells(
                2,
                &["Hero uses Hit. Hero has Mark.", "Hero waits.", "Hero no longer has Mark."],
            );
    }
}

#[test]
fn a_status_that_is_given_at_the_start_of_a_turn_outlasts_that_turn() {
    for moment in ["turn_end", "giver_turn_end"] {
        attack("damage = '1 + mark'")
            .hero("triggers = { event = 'turn_start', use = 'brace', times = 1 }")
            .and(&format!("statuses.mark.ends = '{moment}'\nactions.brace = {{ target = 'self', add_status = 'mark' }}"))
            .deals(3, "Ogre 2, Ogre 2, Ogre 1");
    }
}

#[test]
fn a_status_hurts_and_counts_down_at_the_moment_that_it_names() {
    let ticking = |moment| marked(&format!("damage = 2, duration = 1, ticks_at = '{moment}'"));
    let marks = "Hero uses Hit on Ogre. Ogre has Mark for 1 turn.";
    let hurts = "Ogre takes 2 damage from Mark (98 HP left). Ogre no longer has Mark.";
    ticking("turn_start").tells(1, &[marks, hurts, OGRE]);
    ticking("turn_end").tells(1, &[marks, OGRE, hurts]);
    ticking("giver_turn_start").tells(2, &[marks, OGRE, hurts, HERO, OGRE]);
    ticking("giver_turn_end").tells(2, &[marks, OGRE, HERO, hurts, OGRE]);
    ticking("round_end").tells(1, &[&marks.replace("turn", "round"), OGRE, hurts]);
}

#[test]
fn the_turn_of_a_fallen_giver_passes_all_the_same() {
    for moment in ["giver_turn_start", "giver_turn_end"] {
        attack_among("hero, post vs ogre", "add_status = 'mark'")
            .and(&format!(
                "statuses.mark.ends = '{moment}'\nactions.slay = {{ damage = 50, uses = 1 }}"
            ))
            .ogre("tactics = { use = 'slay', on = 'first' }")
            .tells(2, &[MARKS, "Ogre uses Slay on Hero. Hero takes 50 damage. Hero falls.", ENDS]);
    }
}

#[test]
fn an_end_may_have_a_condition_a_chance_and_a_save() {
    marked("ends = { at = 'turn_end', when = 'round_number > 1', chance = 0.25, save = { with = 'wits', dc = 'user.wits' } }")
        .hero("wits = 13")
        .ogre("wits = 1")
        .ogre("options.modifiers = { to = 'save', add = 1 }")
        .rolls([No(Status, 0.25), Yes(Status, 0.25), No(Save, 0.5), Yes(Status, 0.25), Yes(Save, 0.5)])
        .tells(
            4,
            &[
                MARKS, OGRE, HERO, OGRE, HERO, OGRE,
                "Ogre fails the save to end Mark.",
                HERO, OGRE,
                "Ogre passes the save to end Mark. Ogre no longer has Mark.",
            ],
        );
}

#[test]
fn at_damage_a_save_is_rolled_to_keep_the_status() {
    attack("damage = 32")
        .and("statuses.focus.ends = { at = 'damage', save = { dc = 'max(10, floor(hit.damage / 2))' } }")
        .ogre("start.statuses = 'focus'")
        .rolls([Yes(Save, 0.25), No(Save, 0.25)])
        .tells(
            2,
            &[
                "Ogre has Focus.",
                "Hero uses Hit on Ogre. Ogre takes 32 damage (68 HP left). Ogre passes the save to keep Focus.",
                "Hero uses Hit on Ogre. Ogre takes 32 damage (36 HP left). Ogre fails the save to keep Focus. Ogre no longer has Focus.",
            ],
        );
}

#[test]
fn any_damage_ends_such_a_status_but_a_hit_for_0_does_not() {
    attack("damage = 0")
        .and("statuses.mark.ends = 'damage'\nstatuses.burn.damage = 1")
        .ogre("start.statuses = ['mark', 'burn']")
        .ends(1, "Ogre takes 1 damage from Burn (99 HP left). Ogre no longer has Mark.");
}

fn concentrating(focus: &str) -> Story {
    attack_among(
        "hero, rat vs ogre, post",
        "add_status = ['mark', { status = 'focus', on = 'self' }]",
    )
    .and(&format!("statuses.mark.ends_with = 'focus'\nstatuses.focus = {{ {focus} }}"))
}

#[test]
fn a_status_ends_when_its_giver_loses_another() {
    let hit_back = |damage: u32| {
        format!(
            "actions.bash.damage = {damage}\nunits.ogre.tactics = {{ use = 'bash', on = 'first' }}"
        )
    };
    concentrating("ends = 'damage'").and(&hit_back(1)).rolls([Nth(Target, 0, 2)]).ends(
        1,
        "Ogre uses Bash on Hero. Hero takes 1 damage (49 HP left). Hero no longer has Focus. Ogre no longer has Mark.",
    );
    concentrating("").and(&hit_back(50)).rolls([Nth(Target, 0, 2)]).ends(
        1,
        "Ogre uses Bash on Hero. Hero takes 50 damage. Hero falls. Ogre no longer has Mark.",
    );
}

#[test]
fn a_unit_concentrates_on_one_thing_at_a_time() {
    concentrating("")
        .rolls([Nth(Target, 0, 2), Nth(Target, 1, 2)])
        .ends(2, "Hero uses Hit on Post. Hero no longer has Focus. Ogre no longer has Mark. Post has Mark. Hero has Focus.");
}

#[test]
fn a_cure_may_have_a_chance_and_remove_only_some_stacks() {
    attack("cure = { status = 'mark', chance = 0.5, stacks = 2 }")
        .and("statuses.mark.max_stacks = 4\nactions.brace = { target = 'self', add_status = { status = 'mark', stacks = 4 } }")
        .ogre("triggers = { event = 'battle_start', use = 'brace' }")
        .rolls([No(Status, 0.5), Yes(Status, 0.5), Yes(Status, 0.5)])
        .tells(
            3,
            &[
                "Ogre reacts with Brace. Ogre has Mark ×4.",
                "Hero uses Hit on Ogre.",
                "Hero uses Hit on Ogre. Ogre has Mark ×2.",
                "Hero uses Hit on Ogre. Ogre no longer has Mark.",
            ],
        );
}

#[test]
fn a_status_that_two_keep_up_ends_with_the_last_of_them() {
    let caster = |hp| format!("{{ hp = {hp}, tactics = {{ use = 'hold' }} }}");
    fight("ann, bob, post vs ogre", "actions.club.damage = 10\nstatuses.focus = {}")
        .and("actions.hold = { uses = 1, add_status = ['held', { status = 'focus', on = 'self' }] }")
        .and("statuses.held = { ends_with = 'focus', modifiers = { to = 'damage_dealt', multiply = 0.5 } }")
        .and(&format!("units.ann = {}\nunits.bob = {}", caster(5), caster(4)))
        .and("units.ogre = { hp = 99, tactics = { use = 'club', on = 'lowest_hp' } }")
        .deals(3, "Bob 5, Ann 5, Post 10");
}

#[test]
fn a_save_to_end_a_status_is_one_against_the_action_that_gave_it() {
    let held = |ogre: &str| {
        attack("uses = 1, tags = 'spell', add_status = 'held'")
            .and("statuses.held = { damage = 1, ends = { at = 'turn_end', save = { dc = 50 } } }")
            .ogre(ogre)
    };
    held("options = {}").deals(2, "Ogre 1, Ogre 1");
    held("options.modifiers = { to = 'save', action = 'spell', add = 100 }").deals(2, "Ogre 1");
    held("triggers = { event = 'failed_save', cancel = true }").deals(2, "Ogre 1");
}
