use super::*;

const HITS_FOR_5: &str = "Hero uses Move on Post. Post takes 5 damage (95 HP left).";

#[test]
fn a_hit_chance_is_rolled_before_the_damage() {
    hero_with("hit_chance = '75%', damage = 'between(3, 9)'", "post")
        .rolls([No(Hit, 0.75), Yes(Hit, 0.75), Is(Damage, 5.0, [3.0, 9.0])])
        .tells(2, &["Hero uses Move on Post. It misses Post.", HITS_FOR_5]);
}

#[test]
fn damage_goes_through_critical_variance_guard_and_rounding_in_that_order() {
    hero_with("damage = 11, crit_chance = 0.1, crit_multiplier = 3, variance = 0.5", "wall")
        .and("units.wall = { hp = 100, actions = [], start = { statuses = 'guard' } }")
        .and("statuses.guard.guard = '50%'\nrules.rounding = 'down'")
        .rolls([Yes(Critical, 0.1), Is(Damage, 1.25, [0.5, 1.5])])
        .tells(
            1,
            &[
                "Wall has Guard.",
                "Hero uses Move on Wall. Wall takes 20 damage from a critical hit (80 HP left).",
                "Wall waits.",
            ],
        );
}

#[test]
fn damage_never_goes_below_the_minimum() {
    hero_with("damage = -7", "post")
        .tells(1, &["Hero uses Move on Post. Post takes 0 damage (100 HP left)."]);
    hero_with("damage = -7", "post").and("rules.min_damage = 5").tells(1, &[HITS_FOR_5]);
}

#[test]
fn each_rounding_does_as_it_says() {
    for (rounding, damage) in [("down", 5.9), ("up", 4.1), ("nearest", 4.5), ("nearest", 5.49)] {
        hero_with(&format!("damage = {damage}"), "post")
            .and(&format!("rules.rounding = '{rounding}'"))
            .tells(1, &[HITS_FOR_5]);
    }
}

#[test]
fn several_hits_are_rolled_apart_and_stop_when_the_target_falls() {
    hero_with("hits = 5, hit_chance = 0.5, damage = 6", "rat")
        .rolls([Yes(Hit, 0.5), No(Hit, 0.5), Yes(Hit, 0.5)])
        .tells(
            1,
            &[
                "Hero uses Move on Rat. Rat takes 6 damage (4 HP left). It misses Rat. \
             Rat takes 6 damage. Rat falls.",
                "AWins",
            ],
        );
}

#[test]
fn an_action_on_all_is_rolled_for_each() {
    hero_with("target = 'all_foes', damage = '1d6'", "post, rat")
        .rolls([Is(Damage, 2.0, [1.0, 6.0]), Is(Damage, 6.0, [1.0, 6.0])])
        .tells(
            1,
            &["Hero uses Move. Post takes 2 damage (98 HP left). Rat takes 6 damage (4 HP left)."],
        );
}

#[test]
fn random_targets_differ_unless_they_may_repeat() {
    let volley = "target = 'random_foes', count = 2, damage = 1";
    hero_with(volley, "post, rat").rolls([Nth(Target, 1, 2)]).tells(
        1,
        &["Hero uses Move. Rat takes 1 damage (9 HP left). Post takes 1 damage (99 HP left)."],
    );
    hero_with(&format!("{volley}, repeats = true"), "post, rat")
        .rolls([Nth(Target, 1, 2), Nth(Target, 1, 2)])
        .tells(
            1,
            &["Hero uses Move. Rat takes 1 damage (9 HP left). Rat takes 1 damage (8 HP left)."],
        );
}

#[test]
fn a_cost_is_paid_while_it_can_be_and_regeneration_comes_at_the_rounds_end() {
    fight("mage vs post", "actions.bolt = { cost = { mp = 4 }, damage = 1 }")
        .and("units.mage = { hp = 9, mp = 5, regen = { mp = 2 }, tactics = [{ use = 'bolt' }] }")
        .tells(
            3,
            &[
                "Mage uses Bolt on Post, for 4 MP. Post takes 1 damage (99 HP left).",
                "Mage gains 2 MP.",
                "Mage waits.",
                "Mage gains 2 MP.",
                "Mage uses Bolt on Post, for 4 MP. Post takes 1 damage (98 HP left).",
                "Mage gains 2 MP.",
            ],
        );
}

#[test]
fn a_cost_in_hp_cannot_fell_its_payer() {
    hero_with("cost = { hp = 25 }, damage = 5", "post").tells(
        2,
        &["Hero uses Move on Post, for 25 HP. Post takes 5 damage (95 HP left).", "Hero waits."],
    );
}

#[test]
fn uses_run_out_and_a_cooldown_passes() {
    hero_with("uses = 1, damage = 5", "post").tells(2, &[HITS_FOR_5, "Hero waits."]);
    hero_with("cooldown = 2, damage = 5", "post").tells(
        4,
        &[
            HITS_FOR_5,
            "Hero waits.",
            "Hero waits.",
            "Hero uses Move on Post. Post takes 5 damage (90 HP left).",
        ],
    );
}

#[test]
fn items_are_shared_by_a_side() {
    fight("hero vs post", "actions.throw = { item = 'bomb', damage = 5 }\nsides.a.items.bomb = 1")
        .and("units.hero = { hp = 9, count = 2, tactics = [{ use = 'throw' }] }")
        .tells(
            1,
            &["Hero 1 uses Throw on Post. Post takes 5 damage (95 HP left).", "Hero 2 waits."],
        );
}

#[test]
fn a_spell_spends_the_lowest_slot_that_will_do() {
    fight("mage vs post", "actions.bolt = { slot = 2, damage = '10 * slot' }")
        .and("units.mage = { hp = 9, slots_1 = 4, slots_2 = 1, slots_3 = 1, actions = 'bolt' }")
        .tells(
            3,
            &[
                "Mage uses Bolt on Post, for a level 2 slot. Post takes 20 damage (80 HP left).",
                "Mage uses Bolt on Post, for a level 3 slot. Post takes 30 damage (50 HP left).",
                "Mage waits.",
            ],
        );
}

#[test]
fn healing_stops_at_full_and_lifesteal_counts_only_hp_that_was_there() {
    let hurt = "units.hero = { hp = 50, start = { hp = '40%' }, tactics = [{ use = 'move' }] }";
    fight("hero vs post", hurt)
        .and("actions.move = { target = 'self', heal = 99 }")
        .tells(1, &["Hero uses Move. Hero regains 30 HP (now 50)."]);
    fight("hero vs rat", hurt).and("actions.move = { damage = 99, lifesteal = 0.5 }").tells(
        1,
        &[
            "Hero uses Move on Rat. Rat takes 99 damage. Rat falls. Hero regains 5 HP (now 25).",
            "AWins",
        ],
    );
}

#[test]
fn a_resource_is_restored_up_to_full_and_drained_down_to_nothing() {
    let cast = "units.hero = { hp = 9, mp = 9, start = { mp = 1 }, tactics = [{ use = 'move' }] }
                units.imp = { hp = 9, mp = 3, actions = [] }";
    fight("hero vs imp", cast)
        .and("actions.move = { target = 'self', restore = { mp = 20 } }")
        .tells(1, &["Hero uses Move. Hero gains 8 MP.", "Imp waits."]);
    fight("hero vs imp", cast)
        .and("actions.move = { drain = { mp = 5 } }")
        .tells(1, &["Hero uses Move on Imp. Imp loses 3 MP. Hero gains 3 MP.", "Imp waits."]);
}

#[test]
fn a_revival_may_fail_and_the_revived_acts_in_its_place() {
    fight("priest, hero vs post", "actions.hit.damage = 5")
        .and("actions.raise = { target = 'ally', revive = 'target.max_hp / 2', revive_chance = 0.5 }")
        .and("units.priest = { hp = 9, tactics = [{ use = 'raise' }] }")
        .and("units.hero = { hp = 50, start = { hp = 0 }, actions = 'hit' }")
        .rolls([No(Revive, 0.5), Yes(Revive, 0.5)])
        .tells(2, &[
            "Priest uses Raise on Hero. Hero stays down.",
            "Priest uses Raise on Hero. Hero gets up with 25 HP.",
            "Hero uses Hit on Post. Post takes 5 damage (95 HP left).",
        ]);
}

const ORC: &str = "units.orc = { hp = 100, ac = 15, dex = 2, actions = [] }";

#[test]
fn a_d20_must_reach_the_armor_class_and_a_natural_20_doubles_the_dice_alone() {
    let d6 = |result| Is(Damage, result, [1.0, 6.0]);
    hero_with("attack_roll = { bonus = 5 }, damage = '1d6 + 3'", "orc")
        .and(ORC)
        .rolls([Yes(Hit, 0.55), Yes(Critical, 1.0 / 11.0), d6(4.0), d6(6.0)])
        .tells(
            1,
            &[
                "Hero uses Move on Orc. Orc takes 13 damage from a critical hit (87 HP left).",
                "Orc waits.",
            ],
        );
}

#[test]
fn advantage_rolls_twice_a_1_always_misses_and_a_20_always_hits() {
    for (roll, odds) in [
        ("bonus = 5, advantage = true", 1.0 - 0.45 * 0.45),
        ("bonus = 5, disadvantage = true", 0.55 * 0.55),
        ("bonus = 5, advantage = true, disadvantage = true", 0.55),
        ("bonus = 99", 0.95),
        ("bonus = -99", 0.05),
        ("bonus = -99, crit_on = 19", 0.1),
    ] {
        hero_with(&format!("attack_roll = {{ {roll} }}, damage = 1"), "orc")
            .and(ORC)
            .rolls([No(Hit, odds)])
            .tells(1, &["Hero uses Move on Orc. It misses Orc.", "Orc waits."]);
    }
}

#[test]
fn a_save_halves_the_damage_and_wards_off_the_status() {
    let burn = "save = { with = 'dex', dc = 13 }, damage = 10, add_status = 'singed'";
    hero_with(burn, "orc")
        .and(ORC)
        .and("statuses.singed = {}")
        .rolls([Yes(Save, 0.5), No(Save, 0.5)])
        .tells(
            2,
            &[
                "Hero uses Move on Orc. Orc saves. Orc takes 5 damage (95 HP left).",
                "Orc waits.",
                "Hero uses Move on Orc. Orc takes 10 damage (85 HP left). Orc has Singed.",
                "Orc waits.",
            ],
        );
}

#[test]
fn stats_follow_the_level_by_formula_or_by_table() {
    for power in ["'level + 2'", "[1, 3, 5, 7]", "{ 1 = 1, 2 = 5, 4 = 9 }"] {
        fight("hero vs post", "sides.a.level = 3\nactions.move.damage = 'power'")
            .and(&format!("units.hero = {{ hp = 9, power = {power} }}"))
            .tells(1, &[HITS_FOR_5]);
    }
}

#[test]
fn a_unit_may_act_several_times_in_a_turn() {
    fight("hero vs post", "actions.move.damage = 5")
        .and("units.hero = { hp = 9, options = { actions_per_turn = 2 } }")
        .tells(1, &[HITS_FOR_5, "Hero uses Move on Post. Post takes 5 damage (90 HP left)."]);
}

#[test]
fn a_percentage_is_a_share_of_the_full_amount() {
    hero_with("cost = { hp = '10%' }, damage = '5%'", "post")
        .tells(1, &["Hero uses Move on Post, for 5 HP. Post takes 5 damage (95 HP left)."]);
    fight(
        "imp vs post",
        "actions.rest = { target = 'self', heal = '25%', restore = { mp = '50%' } }",
    )
    .and("statuses.poison.damage = '10%'\n[units.imp]\nhp = 40\nmp = 8\nregen.mp = '25%'")
    .and("start = { hp = 1, mp = 0, statuses = 'poison' }\ntactics = [{ use = 'rest' }]")
    .tells(
        1,
        &[
            "Imp has Poison.",
            "Imp uses Rest. Imp regains 10 HP (now 11). Imp gains 4 MP.",
            "Imp takes 4 damage from Poison (7 HP left).",
            "Imp gains 2 MP.",
        ],
    );
}

#[test]
fn negative_regeneration_wears_a_unit_down_even_in_the_last_round() {
    fight("post vs rat1", "units.rat1 = { hp = 9, regen = { hp = -5 }, actions = [] }").tells(
        2,
        &["Rat1 takes 5 damage (4 HP left).", "Rat1 takes 5 damage. Rat1 falls.", "AWins"],
    );
}

#[test]
fn an_actions_condition_narrows_its_targets() {
    attack_among("hero vs ogre, rat", "damage = 6, when = 'target.hp <= 10'")
        .deals(3, "Rat 6, Rat 6");
}

#[test]
fn a_unit_can_be_held_to_one_slot_a_turn() {
    attack("damage = 5, slot = 1, when = '!turn.slots_spent'")
        .hero("slots_1 = 9")
        .hero("options.actions_per_turn = 2")
        .deals(2, "Ogre 5, Ogre 5");
}
