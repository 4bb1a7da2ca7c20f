//! Triggers that change, cancel or redirect a hit.

use super::*;

fn trigger(keys: &str) -> String {
    format!("triggers = {{ event = {keys} }}")
}

#[test]
fn the_attacker_changes_the_first_part_and_the_target_the_sum() {
    let change = "add = 1, multiply = 2, set = 'hit.damage + 10'";
    let two_parts = || attack("damage = { fire = 3, steel = 1 }").ogre("types = 'plant'");
    two_parts().hero(&trigger(&format!("'before_dealing', {change}"))).deals(1, "Ogre 37");
    two_parts().ogre(&trigger(&format!("'before_hit', {change}"))).deals(1, "Ogre 26");
}

#[test]
fn a_cancelled_hit_does_nothing() {
    let story = || attack("damage = 4, add_status = 'mark'").and("statuses.mark = {}");
    let cancelled = ["Hero uses Hit on Ogre. The hit on Ogre is cancelled."];
    story().ogre(&trigger("'targeted', cancel = true")).tells(1, &cancelled);
    story().ogre(&trigger("'before_hit', cancel = true")).tells(1, &cancelled);
    story().hero(&trigger("'before_dealing', cancel = true")).tells(1, &cancelled);
}

#[test]
fn cancelling_a_failed_save_makes_it_pass() {
    attack("damage = 4, save = { dc = 21 }")
        .ogre(&trigger("'failed_save', cancel = true, times = 1"))
        .deals(2, "Ogre 2, Ogre 4");
}

#[test]
fn a_hit_changes_only_when_the_triggers_action_could_be_used() {
    attack("damage = 4, hits = 2")
        .and("actions.parry = { takes = 'reaction', target = 'self' }")
        .ogre(&trigger("'before_hit', use = 'parry', multiply = 0.5"))
        .tells(
            1,
            &[
                "Hero uses Hit on Ogre.",
                "Ogre reacts with Parry. Ogre lowers the damage from 4 to 2. Ogre takes 2 damage (98 HP left). Ogre takes 4 damage (94 HP left).",
            ],
        );
}

#[test]
fn a_parry_may_turn_only_a_narrow_hit() {
    let lands = |face| [Yes(Hit, 0.5), No(Critical, 0.1), Is(Hit, face, [11.0, 19.0])];
    attack("damage = 4, attack_roll = { against = 11 }")
        .ogre(&trigger("'before_hit', when = 'hit.margin < 3 && !hit.critical', cancel = true"))
        .rolls([lands(13.0), lands(14.0)].concat())
        .deals(2, "Ogre 4");
}

#[test]
fn a_miss_after_a_reaction_is_not_told_as_the_reactions() {
    attack("damage = 4, hit_chance = 0").ogre(&trigger("'targeted', use = 'jab'")).ends(
        1,
        "Ogre reacts with Jab on Hero. Hero takes 1 damage (49 HP left). The hit on Ogre misses.",
    );
}

#[test]
fn a_unit_may_take_a_hit_for_an_ally() {
    let covering = |event| {
        attack_among("hero vs rat, ogre", "damage = 4")
            .hero("tactics = { use = 'hit', on = 'first' }")
            .ogre("options.modifiers = { to = 'damage_taken', add = -1 }")
            .ogre(&trigger(&format!(
                "'{event}', whose = 'other_ally', when = 'target.hp < 10', redirect = 'self'"
            )))
    };
    covering("targeted").deals(2, "Rat 4, Ogre 3");
    // The damage has been worked out by then.
    covering("before_hit").ends(
        2,
        "Hero uses Hit on Rat. The hit goes to Ogre instead. Ogre takes 4 damage (96 HP left).",
    );
}

#[test]
fn a_friendly_action_sets_off_only_the_triggers_that_name_it() {
    let friendly = |triggers: &str| {
        attack_among("hero, ogre vs rat", "target = 'ally', damage = 4")
            .hero("tactics = { use = 'hit', on = 'first' }")
            .ogre(&format!("triggers = [{triggers}]"))
    };
    let cover = "{ event = 'targeted', whose = 'other_ally', redirect = 'self', action = 'hit' }";
    let cancel = "{ event = 'targeted', whose = 'ally', cancel = true }";
    friendly(cancel).deals(1, "Hero 4");
    friendly(cover).deals(1, "Ogre 4");
    friendly(&format!("{cancel}, {cover}")).deals(1, "Ogre 4");
}

#[test]
fn a_hit_may_be_turned_on_its_attacker_who_is_the_conditions_target() {
    attack("damage = 4, add_status = 'mark'")
        .and("statuses.mark = {}")
        .ogre(&trigger("'targeted', when = 'target.max_hp == 50', chance = 0.5, redirect = 'attacker'"))
        .rolls([Yes(Tactic, 0.5)])
        .tells(1, &["Hero uses Hit on Ogre. The hit goes to Hero instead. Hero takes 4 damage (46 HP left). Hero has Mark."]);
}

#[test]
fn a_hit_that_is_redirected_to_an_immune_unit_does_nothing() {
    attack("type = 'fire', damage = 4, add_status = 'mark'")
        .and("statuses.mark = {}")
        .hero("types = 'water'")
        .ogre(&trigger("'targeted', redirect = 'attacker'"))
        .tells(1, &["Hero uses Hit on Ogre. The hit goes to Hero instead. Hero is immune."]);
}

#[test]
fn an_attacker_that_falls_to_its_own_hit_makes_no_more() {
    attack_among("hero, rat vs ogre", "damage = 50, hits = 2")
        .ogre(&trigger("'targeted', redirect = 'attacker'"))
        .deals(1, "Hero 50");
}

#[test]
fn the_attacker_changes_the_first_part_of_the_triggers_type() {
    attack("damage = { steel = 10, fire = 1 }")
        .hero(&trigger("'before_dealing', type = 'fire', add = 20"))
        .ogre("options.modifiers = { to = 'damage_taken', type = 'steel', multiply = 0 }")
        .deals(1, "Ogre 21");
}

#[test]
fn a_parried_hit_does_not_use_up_the_attackers_trigger() {
    attack("damage = 4, hits = 2")
        .hero(&trigger("'before_dealing', add = 10, times = 1"))
        .ogre(&trigger("'before_hit', cancel = true, times = 1"))
        .deals(1, "Ogre 14");
}

#[test]
fn a_change_reads_the_slot_that_its_action_spends() {
    attack("damage = 4")
        .and("actions.smite = { target = 'self', slot = 1 }")
        .hero("slots_2 = 1")
        .hero(&trigger("'before_dealing', use = 'smite', add = '10 * slot'"))
        .deals(2, "Ogre 24, Ogre 4");
}

#[test]
fn a_status_answers_the_hit_that_ends_it() {
    for (ends, event) in
        [("absorb = 1", "damaged"), ("absorb = 1", "hit"), ("ends = 'damage'", "damaged")]
    {
        let dealt = if ends == "absorb = 1" { 3 } else { 4 };
        attack("damage = 4")
            .and(&format!(
                "statuses.thorns = {{ {ends}, triggers = {{ event = '{event}', use = 'jab' }} }}"
            ))
            .ogre("start.statuses = 'thorns'")
            .deals(2, &format!("Ogre {dealt}, Hero 1, Ogre 4"));
    }
}

#[test]
fn a_trigger_can_tell_the_hit_that_fells() {
    let triggers = trigger("'dealt', when = 'hit.fells', use = 'feast'");
    fight("hero vs rat, post", "actions.hit.damage = 6\nactions.feast.target = 'self'")
        .and(&format!(
            "units.hero = {{ hp = 9, tactics = {{ use = 'hit', on = 'first' }}, {triggers} }}"
        ))
        .tells(
            2,
            &[
                "Hero uses Hit on Rat. Rat takes 6 damage (4 HP left).",
                "Hero uses Hit on Rat. Rat takes 6 damage. Rat falls.",
                "Hero reacts with Feast.",
            ],
        );
}

#[test]
fn damage_after_a_counterattack_is_told_as_the_interrupted_actions() {
    attack("damage = 4, hits = 2").ogre(&trigger("'damaged', use = 'jab', times = 1")).tells(
        1,
        &[
            "Hero uses Hit on Ogre. Ogre takes 4 damage (96 HP left).",
            "Ogre reacts with Jab on Hero. Hero takes 1 damage (49 HP left).",
            "Hero’s Hit goes on. Ogre takes 4 damage (92 HP left).",
        ],
    );
}
