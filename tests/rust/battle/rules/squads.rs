use super::*;

const HIT: &str = "actions.hit.damage = 10\nactions.swap.target = 'bench'";

fn unit(id: &str, speed: u32, tactics: &str) -> String {
    format!("units.{id} = {{ hp = 10, speed = {speed}, actions = [], tactics = [{tactics}] }}")
}

fn planned(sides: &str, units: &[String]) -> Story {
    fight(sides, &units.join("\n")).and(HIT).and("rules.order = 'planned'")
}

const HITS: &str = "{ use = 'hit', on = 'first' }";
const SWAPS: &str = "{ use = 'swap', on = 'first' }";

#[test]
fn priority_comes_before_speed_and_a_swap_before_both() {
    planned(
        "ann, bob, eve vs cat",
        &[
            unit("ann", 1, SWAPS),
            unit("bob", 2, "{ use = 'dart' }"),
            unit("eve", 3, ""),
            unit("cat", 9, ""),
        ],
    )
    .and("actions.dart.priority = 5\nsides.a.active = 2")
    .tells(1, &["Ann uses Swap. Eve comes in for Ann.", "Bob uses Dart on Cat.", "Cat waits."]);
}

#[test]
fn an_action_on_a_fallen_target_moves_to_another_foe() {
    planned(
        "ann, bob vs cat, dog, elk",
        &[
            unit("ann", 9, HITS),
            unit("bob", 8, HITS),
            unit("cat", 3, ""),
            unit("dog", 2, ""),
            unit("elk", 1, ""),
        ],
    )
    .rolls([Nth(Target, 1, 2)])
    .tells(
        1,
        &[
            "Ann uses Hit on Cat. Cat takes 10 damage. Cat falls.",
            "Bob uses Hit on Elk. Elk takes 10 damage. Elk falls.",
            "Dog waits.",
        ],
    );
}

#[test]
fn an_action_on_one_who_was_swapped_out_hits_the_newcomer() {
    planned(
        "ann vs cat, dog, elk",
        &[unit("ann", 9, HITS), unit("cat", 3, SWAPS), unit("dog", 2, ""), unit("elk", 1, "")],
    )
    .and("sides.b.active = 2")
    .tells(
        1,
        &[
            "Cat uses Swap. Elk comes in for Cat.",
            "Ann uses Hit on Elk. Elk takes 10 damage. Elk falls.",
            "Dog waits.",
            "Cat comes in for Elk.",
        ],
    );
}

#[test]
fn a_choice_stands_though_its_condition_no_longer_holds() {
    planned(
        "ann, bob vs cat, dog",
        &[
            unit("ann", 9, HITS),
            unit("bob", 8, "{ use = 'hit', on = 'first', when = 'foes.standing == 2' }"),
            unit("cat", 2, ""),
            unit("dog", 1, ""),
        ],
    )
    .tells(
        1,
        &[
            "Ann uses Hit on Cat. Cat takes 10 damage. Cat falls.",
            "Bob uses Hit on Dog. Dog takes 10 damage. Dog falls.",
            "AWins",
        ],
    );
}

#[test]
fn after_a_free_swap_the_newcomer_acts_by_its_own_speed_and_cannot_swap_again() {
    let units =
        [unit("ann", 9, SWAPS), unit("bob", 1, &format!("{SWAPS}, {HITS}")), unit("cat", 5, "")];
    let story = |order| {
        fight("ann, bob vs cat", &units.join("\n"))
            .and(HIT)
            .and(&format!("sides.a.active = 1\nrules.order = '{order}'"))
    };
    let (swap, hit) = (
        "Ann uses Swap. Bob comes in for Ann.",
        "Bob uses Hit on Cat. Cat takes 10 damage. Cat falls.",
    );
    story("planned")
        .and("rules.swap_costs_turn = false")
        .tells(1, &[swap, "Cat waits.", hit, "AWins"]);
    story("speed").and("rules.swap_costs_turn = false").tells(1, &[swap, hit, "AWins"]);
    story("speed").tells(1, &[swap, "Cat waits."]);
}

#[test]
fn two_cannot_swap_for_the_same_unit_and_swapping_for_ever_is_a_draw() {
    planned(
        "ann, bob, eve vs cat",
        &[unit("ann", 4, SWAPS), unit("bob", 3, SWAPS), unit("eve", 2, SWAPS), unit("cat", 1, "")],
    )
    .and("sides.a.active = 2")
    .tells(
        2,
        &[
            "Ann uses Swap. Eve comes in for Ann.",
            "Bob waits.",
            "Cat waits.",
            "Bob uses Swap. Ann comes in for Bob.",
            "Eve waits.",
            "Cat waits.",
        ],
    );
}

#[test]
fn the_fallen_are_replaced_at_the_rounds_end_until_nobody_is_left() {
    let story = || {
        planned(
            "ann vs cat, dog, elk",
            &[unit("ann", 9, HITS), unit("cat", 1, ""), unit("dog", 2, ""), unit("elk", 3, "")],
        )
        .and("sides.b.active = 1")
    };
    let fells = |name| format!("Ann uses Hit on {name}. {name} takes 10 damage. {name} falls.");
    story().tells(
        3,
        &[
            &fells("Cat"),
            "Dog comes in for Cat.",
            &fells("Dog"),
            "Elk comes in for Dog.",
            &fells("Elk"),
            "AWins",
        ],
    );
    story().and("rules.replace = 'speed'").tells(1, &[&fells("Cat"), "Elk comes in for Cat."]);
}

#[test]
fn a_row_shields_the_other_while_anyone_stands_in_it() {
    fight("hero vs rat1, rat2", "sides.b.front = 1\nunits.hero.hp = 9")
        .and("units.rat1 = { hp = 9, actions = [] }\nunits.rat2 = { hp = 9, actions = [] }")
        .and("actions.sweep = { target = 'all_foes', row = 'front', damage = 'target.in_back ? 4 : 9' }")
        .tells(2, &["Hero uses Sweep. Rat1 takes 9 damage. Rat1 falls.", "Hero uses Sweep. Rat2 takes 4 damage (5 HP left)."]);
}

#[test]
fn a_unit_that_can_pay_for_nothing_rests() {
    fight("imp vs post", "rules.rest = 'rest'\nactions.rest = { target = 'self', restore = { stamina = 3 } }")
        .and("actions.hit = { damage = 1, cost = { stamina = 3 } }\nunits.imp = { hp = 9, stamina = 4, actions = 'hit' }")
        .and("values.stamina = 0")
        .tells(2, &[
            "Imp uses Hit on Post, for 3 stamina. Post takes 1 damage (99 HP left).",
            "Post uses Rest.",
            "Imp uses Rest. Imp gains 3 stamina.",
            "Post uses Rest.",
        ]);
}

const CHART: &str = "types = { fire = { leaf = 2, ice = 2, sea = 0.5, ash = 0 }, leaf = {}, ice = {}, sea = { fire = 2 }, ash = {} }";

#[test]
fn each_multiplier_applies_and_two_types_multiply() {
    for (element, types, told) in [
        (
            "type = 'fire'",
            "'leaf'",
            "Rat1 is weak to it (×2). Rat1 takes 16 damage (84 HP left). Rat1 has Burn.",
        ),
        (
            "type = 'fire'",
            "'sea'",
            "Rat1 resists it (×0.5). Rat1 takes 4 damage (96 HP left). Rat1 has Burn.",
        ),
        (
            "type = 'fire'",
            "['leaf', 'ice']",
            "Rat1 is weak to it (×4). Rat1 takes 32 damage (68 HP left). Rat1 has Burn.",
        ),
        ("type = 'fire'", "['leaf', 'sea']", "Rat1 takes 8 damage (92 HP left). Rat1 has Burn."),
        ("type = 'fire'", "['leaf', 'ash']", "Rat1 is immune."),
        ("hits = 1", "'ash'", "Rat1 takes 8 damage (92 HP left). Rat1 has Burn."),
    ] {
        hero_with(&format!("{element}, damage = 8, add_status = 'burn'"), "rat1")
            .and(&format!("{CHART}\nstatuses.burn = {{}}\nrules.min_damage = 1"))
            .and(&format!("units.rat1 = {{ hp = 100, types = {types}, actions = [] }}"))
            .tells(1, &[&format!("Hero uses Move on Rat1. {told}")]);
    }
}

#[test]
fn tactics_read_effectiveness_and_the_match_up() {
    let creature =
        |id, types| format!("units.{id} = {{ hp = 9, types = '{types}', actions = [] }}");
    fight("hero vs rat1, rat2", &[CHART.into(), creature("rat1", "sea"), creature("rat2", "ice")].join("\n"))
        .and("actions.glare.type = 'fire'")
        .and("units.hero = { hp = 9, tactics = [{ use = 'glare', on = 'most_effective', when = 'effectiveness < 9' }] }")
        .tells(1, &["Hero uses Glare on Rat2."]);
    fight("hero, ivy, eel vs rat1", &[CHART.into(), creature("rat1", "fire"), creature("ivy", "leaf"), creature("eel", "sea")].join("\n"))
        .and(HIT)
        .and("sides.a.active = 1")
        .and("units.hero = { hp = 9, tactics = [{ use = 'swap', on = 'best_matchup', when = 'allies.benched == 2 && target.matchup != matchup' }] }")
        .tells(1, &["Hero uses Swap. Eel comes in for Hero."]);
}
