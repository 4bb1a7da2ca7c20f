//! Arithmetic is as on paper at every step of a battle, and not only inside formulas.

use super::*;

fn deals(rounding: &str, action: &str, more: &str, damage: u32) {
    let told =
        format!("Hero uses Move on Ox. Ox takes {damage} damage ({} HP left).", 999 - damage);
    hero_with(action, "ox")
        .and(&format!("rules.rounding = '{rounding}'\nunits.ox = {{ hp = 999, actions = [] }}"))
        .and(more)
        .tells(1, &[&told, "Ox waits."]);
}

#[test]
fn damage_is_rounded_from_what_it_is_on_paper() {
    deals("down", "damage = '90 * 0.7 - 60'", "", 3);
    deals("down", "damage = '(89 + round_number) * 0.7 - 60'", "", 3);
    deals("up", "damage = 'hp * 1.1 * 2 - 100'", "", 10);
    deals("nearest", "damage = '(hp - 5) * 0.7'", "", 32);
    deals("down", "damage = 'power * 100 - 100'", "values.power = 1.15", 15);
}

#[test]
fn a_critical_hit_multiplies_as_on_paper() {
    hero_with("damage = 100, crit_chance = 1, crit_multiplier = 0.29", "post")
        .and("rules.rounding = 'down'")
        .tells(
            1,
            &["Hero uses Move on Post. Post takes 29 damage from a critical hit (71 HP left)."],
        );
}

#[test]
fn a_guard_blocks_as_on_paper() {
    hero_with("damage = 100", "wall")
        .and("rules.rounding = 'down'\nstatuses.stone = { guard = 0.93 }")
        .and("units.wall = { hp = 9, actions = [], start = { statuses = 'stone' } }")
        .tells(
            1,
            &[
                "Wall has Stone.",
                "Hero uses Move on Wall. Wall takes 7 damage (2 HP left).",
                "Wall waits.",
            ],
        );
}

#[test]
fn a_count_is_as_on_paper() {
    for hits in ["0.29 * 100", "0.29 * hp * 2"] {
        let blows: String =
            (1..=29).map(|hit| format!(" Post takes 1 damage ({} HP left).", 100 - hit)).collect();
        hero_with(&format!("damage = 1, hits = '{hits}'"), "post")
            .tells(1, &[&format!("Hero uses Move on Post.{blows}")]);
    }
}

#[test]
fn hp_reaches_a_threshold_as_on_paper() {
    // Three sixths leave exactly half, which is not under half.
    let mage = "units.mage = { hp = 9, tactics = [{ use = 'finish', when = 'target.hp_share < 0.5' }, { use = 'sap' }] }";
    fight("mage vs post", mage)
        .and("actions.sap.damage = 'target.max_hp / 6'\nactions.finish.damage = 99")
        .tells(
            4,
            &[
                "Mage uses Sap on Post. Post takes 16.67 damage (83.33 HP left).",
                "Mage uses Sap on Post. Post takes 16.67 damage (66.67 HP left).",
                "Mage uses Sap on Post. Post takes 16.67 damage (50 HP left).",
                "Mage uses Sap on Post. Post takes 16.67 damage (33.33 HP left).",
            ],
        );
}

#[test]
fn a_blow_that_divides_by_zero_fells_and_a_bounded_one_keeps_its_bound() {
    let naked = "values.def = 0\nunits.ox = { hp = 999, def = 0, actions = [] }";
    let felled = "Hero uses Move on Ox. Ox takes 1,000,000,000,000,000,000 damage. Ox falls.";
    hero_with("damage = 'hp / target.def'", "ox").and(naked).tells(1, &[felled, "AWins"]);
    hero_with("damage = 'min(40, hp / target.def)'", "ox")
        .and(naked)
        .tells(1, &["Hero uses Move on Ox. Ox takes 40 damage (959 HP left).", "Ox waits."]);
    hero_with("damage = 5, hit_chance = 'hp / target.def'", "ox")
        .and(naked)
        .tells(1, &["Hero uses Move on Ox. Ox takes 5 damage (994 HP left).", "Ox waits."]);
}
