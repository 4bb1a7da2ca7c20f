//! Resources that hits bring, HP that no hit takes, and full amounts that statuses change.

use super::*;

#[test]
fn the_user_gains_by_each_hit_that_lands() {
    attack("damage = 'tp', hits = 3, hit_chance = 0.5, gain.tp = 4")
        .hero("tp = 20")
        .hero("start.tp = 1")
        .rolls([Yes(Hit, 0.5), No(Hit, 0.5), Yes(Hit, 0.5)])
        .deals(1, "Ogre 1, Ogre 5");
}

#[test]
fn a_unit_gains_by_the_damage_of_a_hit_and_not_by_that_of_a_status() {
    attack("damage = 10")
        .and("statuses.poison = { damage = 20, ticks_at = 'turn_start' }\nactions.vent.damage = 'tp'")
        .ogre("tp = 30")
        .ogre("start = { tp = 0, statuses = 'poison' }")
        .ogre("options.gain_when_hit.tp = 'hit.damage / 2'")
        .ogre("tactics = { use = 'vent' }")
        .deals(1, "Ogre 10, Ogre 20, Hero 5");
}

#[test]
fn restored_hp_passes_by_modifiers_and_ends_no_status() {
    let story = |amount: i32| {
        attack(&format!("restore.hp = {amount}"))
            .and("statuses.ward = { ends_on_hit = true, absorb = 50, modifiers = { to = ['damage_taken', 'healing_taken'], multiply = 0 } }")
            .and("actions.tell.damage = 'hp + ward'")
            .ogre("start = { hp = 20, statuses = 'ward' }")
            .ogre("tactics = { use = 'tell' }")
    };
    story(7).deals(1, "Hero 28");
    story(-7).deals(1, "Ogre 7, Hero 14");
    story(-20).ends(1, "AWins");
}

/// In round 1 the hero gets a status for two more turns. Then its damage tells `told`.
fn enchanted(status: &str, told: &str) -> Story {
    attack(&format!("damage = '{told}'"))
        .and(&format!("statuses.spell = {{ duration = 2, {status} }}"))
        .and("actions.cast = { uses = 1, target = 'self', add_status = 'spell' }")
        .hero("tactics = [{ use = 'cast' }, { use = 'hit' }]")
}

#[test]
fn a_larger_full_amount_can_be_filled_and_the_excess_goes_with_the_status() {
    enchanted("change.hp = 10", "max_hp - hp + 1").deals(4, "Ogre 11, Ogre 11, Ogre 1");
    enchanted("change.hp = 10", "hp - 40")
        .hero("regen.hp = 7")
        .deals(4, "Ogre 17, Ogre 20, Ogre 10");
}

#[test]
fn a_smaller_full_amount_takes_the_excess_for_good_but_never_the_last_hp() {
    enchanted("multiply.mp = 0.5", "mp + max_mp")
        .hero("mp = 8")
        .hero("start.mp = 8")
        .deals(4, "Ogre 8, Ogre 8, Ogre 12");
    enchanted("multiply.hp = 0", "hp").deals(2, "Ogre 1");
}

#[test]
fn a_stat_that_is_made_of_a_full_amount_follows_it() {
    enchanted("multiply.hp = 2", "might")
        .hero("might = 'max_hp / 10'")
        .deals(4, "Ogre 10, Ogre 10, Ogre 5");
}

#[test]
fn a_trigger_on_a_share_of_hp_follows_the_full_amount() {
    // Half of the ogre's 40 HP is 20, which the third hit takes it below.
    attack("damage = 8")
        .and("statuses.frail.multiply.hp = 0.4")
        .ogre("start.statuses = 'frail'")
        .ogre("triggers = { event = 'hp_below', share = 0.5, use = 'jab' }")
        .deals(3, "Ogre 8, Ogre 8, Ogre 8, Hero 1");
}

#[test]
fn a_drain_that_is_turned_back_feeds_the_unit_that_turned_it() {
    attack("damage = 10, lifesteal = 1, drain.mp = 3")
        .and("actions.tell.damage = 'hp + mp'")
        .hero("mp = 5")
        .ogre("mp = 9")
        .ogre("start = { hp = 20, mp = 0 }")
        .ogre("triggers = { event = 'targeted', redirect = 'attacker' }")
        .ogre("tactics = { use = 'tell' }")
        .deals(1, "Hero 10, Hero 33");
}
