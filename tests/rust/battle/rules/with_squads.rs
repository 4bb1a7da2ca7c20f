//! The deeper rules together with planned rounds, a bench and summons.

use super::*;

const PLANNED: &str = "rules = { order = 'planned', speed = 1, ties = 'a' }";

#[test]
fn a_planned_sequence_is_followed_by_a_bonus_action() {
    attack("damage = 4")
        .and(PLANNED)
        .and("actions.flurry.sequence = ['hit', 'jab']\nactions.poke = { takes = 'bonus', damage = 2 }")
        .hero("tactics = [{ use = 'flurry' }, { use = 'poke' }]")
        .deals(2, "Ogre 4, Ogre 1, Ogre 2, Ogre 4, Ogre 1, Ogre 2");
}

#[test]
fn a_status_that_comes_after_the_plan_still_forces_or_bars() {
    for (status, expected) in [
        ("forced.target = 'self'", "Ogre 1"),
        ("forced.use = 'bash'", "Hero 9"),
        ("bars = 'jab'", "Hero 9"),
    ] {
        attack("add_status = 'hexed'")
            .and(PLANNED)
            .and(&format!("statuses.hexed.{status}\nactions.bash.damage = 9"))
            .ogre("tactics = [{ use = 'jab' }, { use = 'bash' }]")
            .deals(1, expected);
    }
}

#[test]
fn a_unit_on_the_bench_sets_off_no_trigger_and_takes_no_legendary_action() {
    attack_among("hero vs post, ogre", "damage = 4")
        .and("sides.b.active = 1\nactions.tail = { takes = 'legendary', damage = 2 }")
        .ogre("options.legendary_actions = 1")
        .ogre("tactics = { use = 'tail' }")
        .ogre("triggers = [{ event = 'battle_start', use = 'jab' }, { event = 'turn_start', use = 'jab' }, { event = 'round_end', use = 'jab' }, { event = 'targeted', whose = 'ally', redirect = 'self' }]")
        .deals(1, "Post 4");
}

#[test]
fn a_unit_that_swaps_out_when_it_is_targeted_is_not_hit() {
    attack_among("hero vs ogre, post", "damage = 4")
        .and("sides.b.active = 1\nactions.swap.target = 'bench'")
        .ogre("triggers = { event = 'targeted', use = 'swap' }")
        .deals(2, "Post 4");
}

#[test]
fn the_bench_replaces_a_unit_that_has_fled() {
    attack_among("hero, rat vs ogre", "target = 'self', flee = true")
        .and("sides.a.active = 1")
        .tells(2, &["Hero uses Hit. Hero flees.", "Rat comes in for Hero."]);
}

#[test]
fn a_unit_that_is_down_goes_on_dying_after_it_is_replaced() {
    for rules in ["", PLANNED] {
        attack_among("hero vs ogre, post", "damage = 100, uses = 1")
            .and("sides.b.active = 1\nsides.b.dying.dies_after = 3")
            .and(rules)
            .ends(3, "Ogre dies.");
    }
}

#[test]
fn a_summoned_unit_comes_with_its_pool_and_reaction_each_time() {
    attack_among("hero vs caller", "damage = 60")
        .hero("tactics = [{ use = 'hit', when = 'target.max_hp == 100' }, { use = 'roar' }]")
        .and("units.caller = { hp = 9, triggers = { event = 'round', every = 1, use = 'call' }, tactics = { use = 'roar' } }")
        .and("sides.b.reserves = 'ogre'\nactions.call = { target = 'self', summon = 'ogre' }")
        .and("actions.poke = { takes = 'reaction', damage = 2 }")
        .ogre("options.absorb = 10")
        .ogre("triggers = { event = 'targeted', use = 'poke', times = 1 }")
        .deals(3, "Hero 2, Ogre 50, Ogre 60, Hero 2, Ogre 50");
}

#[test]
fn a_reserve_has_no_turn_or_trigger_before_it_is_called_and_none_once_it_has_fled() {
    let calling = |when: &str| {
        attack_among("hero vs post", "damage = 4")
            .and("sides.a.reserves = 'ogre'\nactions.call = { target = 'self', summon = 'ogre' }")
            .and("actions.run = { target = 'self', flee = true }")
            .hero(&format!("tactics = {{ use = 'call', when = '{when}' }}"))
            .ogre("triggers = { event = 'turn_start', use = 'run' }")
    };
    calling("round_number > 1").uses(3, "Hero Hit on Post, Hero Call, Ogre Run, Hero Call");
}
