//! Stats that are made of other stats.

use super::*;

/// The hero strikes the post for its `power`, and has these stats and statuses.
fn striker(stats: &str, status: &str) -> Story {
    fight("hero vs post", &format!("units.hero = {{ tactics = [{{ use = 'hit' }}], {stats} }}"))
        .and(&format!("actions.hit.damage = 'power'\nstatuses.boon = {{ duration = 1, {status} }}"))
}

#[test]
fn a_stat_follows_those_that_it_is_made_of_in_any_order_and_back_again() {
    striker(
        "hp = 9, power = '2 * bonus', bonus = '10 + dex', dex = 1, start = { statuses = 'boon' }",
        "change = { dex = 4 }",
    )
    .tells(
        2,
        &[
            "Hero has Boon for 1 turn.",
            "Hero uses Hit on Post. Post takes 30 damage (70 HP left).",
            "Hero no longer has Boon.",
            "Hero uses Hit on Post. Post takes 22 damage (48 HP left).",
        ],
    );
}

#[test]
fn a_status_on_the_stat_itself_comes_on_top() {
    striker(
        "hp = 9, power = '10 + dex', dex = 1, start = { statuses = 'boon' }",
        "change = { power = 5, dex = 4 }, multiply = { power = 2 }",
    )
    .tells(
        1,
        &[
            "Hero has Boon for 1 turn.",
            "Hero uses Hit on Post. Post takes 40 damage (60 HP left).",
            "Hero no longer has Boon.",
        ],
    );
}

#[test]
fn armor_class_follows_dexterity() {
    hero_with("attack_roll = {}, damage = 1", "elf")
        .and("units.elf = { hp = 9, dex = 1, ac = '10 + dex', actions = [], start = { statuses = 'cat' } }")
        .and("statuses.cat.change.dex = 5")
        .rolls([No(Hit, 0.25)])
        .tells(1, &["Elf has Cat.", "Hero uses Move on Elf. It misses Elf.", "Elf waits."]);
}

#[test]
fn full_hp_stays_as_it_began() {
    striker(
        "hp = '10 * con', con = 2, power = 'max_hp + max_con + con', start = { statuses = 'boon' }",
        "change = { con = 3 }",
    )
    .tells(
        1,
        &[
            "Hero has Boon for 1 turn.",
            "Hero uses Hit on Post. Post takes 27 damage (73 HP left).",
            "Hero no longer has Boon.",
        ],
    );
}

#[test]
fn a_stat_follows_hp_and_resources_from_the_start() {
    let hero = "units.hero = { hp = 50, mp = 9, power = 'max_hp - hp + mp', start = { hp = 40 }, \
        regen = { mp = 1 }, tactics = [{ use = 'hit' }] }";
    fight("hero vs imp", hero)
        .and("actions.hit = { damage = 'power', cost = { mp = 4 } }\nactions.nip.damage = 7")
        .and("units.imp = { hp = 99, actions = ['nip'] }")
        .tells(
            2,
            &[
                "Hero uses Hit on Imp, for 4 MP. Imp takes 15 damage (84 HP left).",
                "Imp uses Nip on Hero. Hero takes 7 damage (33 HP left).",
                "Hero gains 1 MP.",
                "Hero uses Hit on Imp, for 4 MP. Imp takes 19 damage (65 HP left).",
                "Imp uses Nip on Hero. Hero takes 7 damage (26 HP left).",
                "Hero gains 1 MP.",
            ],
        );
}
