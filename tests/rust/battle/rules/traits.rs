//! Pools, barred actions and forced choices.

use super::*;

#[test]
fn a_pool_takes_damage_before_hp_and_its_status_ends_with_it() {
    attack("damage = 4").and("statuses.ward.absorb = 6").ogre("start.statuses = 'ward'").tells(
        2,
        &[
            "Ogre has Ward (absorbs 6).",
            "Hero uses Hit on Ogre. Ogre’s Ward absorbs 4. Ogre takes 0 damage (100 HP left).",
            "Hero uses Hit on Ogre. Ogre’s Ward absorbs 2. Ogre no longer has Ward. Ogre takes 2 damage (98 HP left).",
        ],
    );
}

#[test]
fn a_pool_may_be_a_resource_or_for_some_types_only() {
    attack("damage = 4")
        .ogre("mp = 5")
        .ogre("regen.mp = 1")
        .ogre("options.absorb.resource = 'mp'")
        .deals(3, "Ogre 0, Ogre 2, Ogre 3");
    attack("damage = { steel = 3, fire = 4 }")
        .ogre("options.absorb = { amount = 6, type = 'fire' }")
        .deals(3, "Ogre 3, Ogre 5, Ogre 7");
    attack("damage = 15").ogre("options.absorb = '10%'").deals(1, "Ogre 5");
}

#[test]
fn getting_a_pool_again_keeps_the_larger_and_its_amount_is_the_givers() {
    attack("add_status = 'ward'")
        .and("statuses.ward.absorb = '1d6 + user.max_hp / target.max_hp'")
        .rolls([4.0, 2.0, 6.0].map(|roll| Is(Amount, roll, [1.0, 6.0])))
        .tells(
            3,
            &[
                "Hero uses Hit on Ogre. Ogre has Ward (absorbs 4.5).",
                "Hero uses Hit on Ogre. Ogre has Ward (absorbs 4.5).",
                "Hero uses Hit on Ogre. Ogre has Ward (absorbs 6.5).",
            ],
        );
}

#[test]
fn barred_actions_and_tags_cannot_be_used_in_turns_triggers_or_sequences() {
    let silenced = |bars: &str| {
        attack("damage = 4, tags = 'spell'")
            .and(&format!("statuses.mute = {{ duration = 1, bars = '{bars}' }}"))
            .hero("start.statuses = 'mute'")
    };
    for bars in ["hit", "spell"] {
        silenced(bars)
            .hero("tactics = [{ use = 'hit' }, { use = 'jab' }]")
            .deals(2, "Ogre 1, Ogre 4");
    }
    silenced("jab")
        .hero("triggers = { event = 'turn_start', use = 'jab' }")
        .deals(2, "Ogre 4, Ogre 1, Ogre 4");
    silenced("spell")
        .and("actions.both.sequence = ['hit', 'jab']")
        .hero("tactics = { use = 'both' }")
        .deals(2, "Ogre 1, Ogre 4, Ogre 1");
    attack("damage = 4").hero("options.bars = 'hit'").tells(1, &["Hero waits."]);
}

/// The ogre puts a status on the hero before the battle. The hero would rather hit the post.
fn compelled(forced: &str) -> Story {
    attack_among("hero, rat vs post, ogre", "damage = 4")
        .hero("tactics = { use = 'hit', on = 'first' }")
        .ogre("triggers = { event = 'battle_start', use = 'hex', on = 'first' }")
        .and(&format!("actions.hex.add_status = 'hexed'\nstatuses.hexed.forced = {{ {forced} }}"))
}

#[test]
fn a_forced_target_takes_the_place_of_the_chosen_one() {
    compelled("target = 'giver'").tells(
        1,
        &[
            "Ogre reacts with Hex on Hero. Hero has Hexed.",
            "Hero has no choice, because of Hexed.",
            "Hero uses Hit on Ogre. Ogre takes 4 damage (96 HP left).",
        ],
    );
    compelled("target = 'foe'").rolls([Nth(Target, 1, 2)]).deals(1, "Ogre 4");
    compelled("target = 'ally'")
        .rolls([Nth(Target, 1, 2), Nth(Target, 0, 2)])
        .deals(2, "Rat 4, Hero 4");
    compelled("target = 'self'").uses(1, "Ogre Hex on Hero, Hero Hit on itself");
    compelled("target = 'either_side'")
        .rolls([Yes(Target, 0.5), Nth(Target, 1, 2), No(Target, 0.5), Nth(Target, 1, 2)])
        .deals(2, "Ogre 4, Rat 4");
}

#[test]
fn a_giver_that_has_fallen_draws_no_attacks() {
    compelled("target = 'giver'").ogre("start.hp = 4").deals(2, "Ogre 4, Post 4");
}

#[test]
fn the_chance_of_being_forced_is_rolled_for_each_action() {
    let rolls = [Yes(Tactic, 0.5), No(Tactic, 0.5)];
    compelled("target = 'self', chance = 0.5")
        .hero("options.actions_per_turn = 2")
        .rolls(rolls)
        .deals(1, "Hero 4, Post 4");
    compelled("use = 'jab', target = 'giver', chance = 0.5")
        .hero("options.actions_per_turn = 2")
        .rolls([Yes(Tactic, 0.5), Nth(Target, 0, 2), No(Tactic, 0.5)])
        .deals(1, "Ogre 1, Post 4");
}

#[test]
fn a_forced_action_replaces_the_tactics_and_the_unit_waits_if_it_cannot_pay() {
    attack("damage = 4")
        .and("actions.bash = { damage = 9, uses = 1 }")
        .hero("options.forced.use = 'bash'")
        .tells(
            2,
            &[
                "Hero has no choice.",
                "Hero uses Bash on Ogre. Ogre takes 9 damage (91 HP left).",
                "Hero has no choice.",
                "Hero waits.",
            ],
        );
}

#[test]
fn of_several_forced_choices_an_action_counts_before_a_target_and_then_the_first_status() {
    let both = |first: &str, second: &str| {
        attack("damage = 4")
            .and(&format!(
                "statuses.one.forced = {{ {first} }}\nstatuses.two.forced = {{ {second} }}"
            ))
            .hero("start.statuses = ['two', 'one']")
    };
    both("target = 'self'", "target = 'foe'").deals(1, "Hero 4");
    both("use = 'jab'", "use = 'hit'").deals(1, "Ogre 1");
    both("target = 'self'", "use = 'jab'").deals(1, "Ogre 1");
}
