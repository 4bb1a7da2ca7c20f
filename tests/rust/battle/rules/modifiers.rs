use super::*;

fn modifiers(list: &str) -> String {
    format!("options.modifiers = [{list}]")
}

#[test]
fn additions_come_first_then_multiplications_and_then_each_set() {
    let list = "{ to = 'damage_dealt', set = 'hit.damage + 1' }, { to = 'damage_dealt', multiply = 3 }, \
        { to = 'damage_dealt', set = 'hit.damage * 2' }, { to = 'damage_dealt', add = 2 }";
    attack("damage = 4").hero(&modifiers(list)).tells(
        1,
        &["Hero uses Hit on Ogre. Hero raises the damage from 4 to 38. Ogre takes 38 damage (62 HP left)."],
    );
}

#[test]
fn a_modifier_may_be_for_some_types_actions_or_tags_or_have_a_condition() {
    for (filter, dealt) in [
        ("type = 'fire'", 7),
        ("type = ['fire', 'steel']", 10),
        ("type = 'plant'", 5),
        ("action = 'hit'", 10),
        ("action = 'spell'", 10),
        ("action = 'jab'", 5),
        ("when = 'hit.damage > 2'", 8),
        ("when = 'hit.fire > 0'", 7),
        ("when = 'user.max_hp == 100 && target.max_hp == 50'", 10),
    ] {
        attack("tags = 'spell', damage = { steel = 3, fire = 2 }")
            .ogre(&modifiers(&format!("{{ to = 'damage_taken', multiply = 2, {filter} }}")))
            .deals(1, &format!("Ogre {dealt}"));
    }
}

#[test]
fn an_addition_applies_once_a_hit_to_the_first_part_that_its_type_fits() {
    for (filter, dealt) in
        [("", "Ogre 17"), (", type = 'fire'", "Ogre 27"), (", when = 'hit.fire > 0'", "Ogre 7")]
    {
        attack("damage = { steel = 3, fire = 2 }")
            .ogre("types = 'plant'")
            .hero(&modifiers(&format!("{{ to = 'damage_dealt', add = 10{filter} }}")))
            .deals(1, dealt);
    }
}

#[test]
fn a_critical_attack_roll_doubles_the_dice_that_the_attacker_adds() {
    let d4 = |roll| Is(Amount, roll, [1.0, 4.0]);
    attack("damage = 10, attack_roll = { against = 11 }")
        .hero("triggers = { event = 'before_dealing', add = '1d4' }")
        .hero(&modifiers("{ to = 'damage_dealt', add = '1d4 + 1' }"))
        .ogre(&modifiers("{ to = 'damage_taken', add = '1d4' }"))
        .ogre("triggers = { event = 'before_hit', add = '1d4' }")
        .rolls([
            Yes(Hit, 0.5),
            Yes(Critical, 0.1),
            d4(1.0),
            d4(2.0),
            d4(3.0),
            d4(4.0),
            d4(1.0),
            d4(1.0),
        ])
        .deals(1, "Ogre 23");
}

#[test]
fn healing_is_changed_by_its_giver_and_then_its_taker_but_only_that_of_an_action() {
    attack_among("hero, ogre vs post", "target = 'other_ally', heal = 4")
        .hero(&modifiers("{ to = 'healing_given', add = 2 }"))
        .ogre(&modifiers("{ to = 'healing_taken', multiply = 0.5 }"))
        .ogre("start.hp = 10")
        .ogre("regen.hp = 4")
        .tells(
            1,
            &[
                "Hero uses Hit on Ogre. Hero raises the healing from 4 to 6. Ogre lowers the healing from 6 to 3. Ogre regains 3 HP (now 13).",
                "Ogre regains 4 HP (now 17).",
            ],
        );
}

#[test]
fn an_attack_roll_is_changed_by_both_units_and_a_save_by_its_roller() {
    attack("damage = 4, attack_roll = { against = 11 }")
        .hero(&modifiers(
            "{ to = ['attack_roll', 'save'], add = '1d4' }, { to = 'attack_against', add = 9 }",
        ))
        .ogre(&modifiers("{ to = 'attack_against', add = -1 }, { to = 'attack_roll', add = 9 }"))
        .rolls([Is(Amount, 3.0, [1.0, 4.0]), No(Hit, 0.6)])
        .deals(1, "");
    attack("damage = 4, save = { dc = 11 }")
        .hero(&modifiers("{ to = 'save', add = 9 }"))
        .ogre(&modifiers("{ to = 'save', add = 2, advantage = true }"))
        .rolls([Yes(Save, 0.84)])
        .deals(1, "Ogre 2");
}

#[test]
fn advantage_and_disadvantage_cancel_however_many_there_are() {
    let (up, down) = (
        "{ to = 'attack_against', advantage = true }",
        "{ to = 'attack_against', disadvantage = 'hp > 0' }",
    );
    for (list, chance) in [(vec![up, up], 0.75), (vec![down], 0.25), (vec![up, up, down], 0.5)] {
        attack("damage = 4, attack_roll = { against = 11 }")
            .ogre(&modifiers(&list.join(", ")))
            .rolls([No(Hit, chance)])
            .deals(1, "");
    }
}

#[test]
fn foes_pick_a_random_target_by_its_weight() {
    attack_among("hero vs post, ogre", "damage = 4")
        .ogre(&modifiers("{ to = 'targeting', multiply = 3 }"))
        .rolls([Yes(Target, 0.75), No(Target, 0.75)])
        .deals(2, "Ogre 4, Post 4");
}

#[test]
fn a_weight_of_0_hides_a_unit_from_single_actions_while_there_is_another() {
    let hidden = modifiers("{ to = 'targeting', set = 0 }");
    for aim in ["on = 'random'", "on = 'first'", "on = 'highest_hp'", "score = 'target.hp'"] {
        attack_among("hero vs ogre, rat", "damage = 10")
            .hero(&format!("tactics = {{ use = 'hit', {aim} }}"))
            .ogre(&hidden)
            .deals(2, "Rat 10, Ogre 10");
    }
    attack_among("hero vs ogre, rat", "damage = 4, target = 'all_foes'")
        .ogre(&hidden)
        .deals(1, "Ogre 4, Rat 4");
    attack_among("hero vs ogre, rat", "damage = 4")
        .hero("tactics = { use = 'jab', when = 'target.hp > 50' }")
        .ogre(&hidden)
        .deals(1, "Rat 4");
}

#[test]
fn the_later_attacks_of_a_sequence_do_not_find_a_hidden_unit_either() {
    attack_among("hero vs ogre, post", "damage = 4")
        .and("actions.flurry.sequence = ['hit', 'hit']")
        .hero("tactics = { use = 'flurry', when = 'target.hp == 100' }")
        .ogre(&modifiers("{ to = 'targeting', set = 0 }"))
        .deals(1, "Post 4, Post 4");
}

#[test]
fn a_statuses_damage_has_a_type_and_meets_modifiers_and_pools_but_no_guard() {
    attack("target = 'self'")
        .and("statuses.burn = { type = 'fire', damage = 6, guard = 0.5 }")
        .ogre("start.statuses = 'burn'")
        .ogre("types = 'plant'")
        .ogre("options = { absorb = 1, modifiers = { to = 'damage_taken', type = 'fire', add = -2 } }")
        .deals(2, "Ogre 9, Ogre 10");
}

#[test]
fn stacks_add_and_multiply_again_or_add_up_their_multipliers() {
    let stacked = |stacking: &str, effect: &str| {
        let status = format!("{{ max_stacks = 2, stacking = '{stacking}', {effect} }}");
        attack("damage = 'might'")
            .hero("might = 16")
            .hero("triggers = { event = 'battle_start', use = 'brace' }")
            .and(&format!("statuses.keen = {status}\nstatuses.bold = {status}"))
    };
    let twice = "actions.brace = { target = 'self', add_status = { status = 'keen', stacks = 2 } }";
    let both = "actions.brace = { target = 'self', add_status = ['keen', 'bold'] }";
    for effect in ["modifiers = { to = 'damage_dealt', multiply = 1.25 }", "multiply.might = 1.25"]
    {
        for brace in [twice, both] {
            stacked("compound", effect).and(brace).deals(1, "Ogre 25");
            stacked("add", effect).and(brace).deals(1, "Ogre 24");
        }
    }
    stacked("add", "modifiers = { to = 'damage_dealt', add = 2 }").and(twice).deals(1, "Ogre 20");
}

#[test]
fn a_modifier_makes_hits_critical_without_making_misses_hit() {
    let story = |face: u32| {
        attack("attack_roll = { against = 11 }, damage = 5")
            .ogre(&format!("options.modifiers = {{ to = 'attack_against', crit_on = {face} }}"))
    };
    story(16).rolls([Yes(Hit, 0.5), No(Critical, 0.5)]).log(1);
    story(2).rolls([No(Hit, 0.5)]).log(1);
    let log = story(2).rolls([Yes(Hit, 0.5)]).log(1);
    assert!(log[0].contains("critical"), "{log:?}");
}

#[test]
fn a_modifier_for_a_declared_tag_that_no_action_has_fits_nothing() {
    let story = attack("damage = 8")
        .and("rules.tags = 'spell'")
        .ogre("options.modifiers = { to = 'damage_taken', action = 'spell', multiply = 0 }");
    assert_eq!(story.log(1), attack("damage = 8").log(1));
}
