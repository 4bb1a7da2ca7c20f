use super::*;

/// A hero with these tactics, against three who differ in every way.
fn hero(tactics: &str) -> Story {
    fight("hero vs rat1, rat2, rat3", &format!("units.hero = {{ hp = 9, tactics = [{tactics}] }}"))
        .and("units.rat1 = { hp = 40, start = { hp = 30 }, armor = 3, actions = [] }")
        .and("units.rat2 = { hp = 20, start = { hp = 19 }, armor = 1, actions = [] }")
        .and("units.rat3 = { hp = 90, start = { hp = 31 }, armor = 1, actions = [] }")
        .and("actions.poke = { damage = '4 - target.armor', hit_chance = 0 }\nactions.wave = {}")
}

fn pokes(rat: &str) -> String {
    format!("Hero uses Poke on {rat}. It misses {rat}.")
}

#[test]
fn each_way_to_choose_finds_its_target_and_ties_go_to_the_first_listed() {
    for (on, rat) in [
        ("'first'", "Rat1"),
        ("'lowest_hp'", "Rat2"),
        ("'highest_hp'", "Rat3"),
        ("'lowest_hp_share'", "Rat3"),
        ("{ lowest = 'armor' }", "Rat2"),
        ("{ highest = 'target.max_hp % 50' }", "Rat1"),
    ] {
        hero(&format!("{{ use = 'poke', on = {on} }}")).tells(1, &[&pokes(rat)]);
    }
    hero("{ use = 'stab', on = 'most_damage' }")
        .and("actions.stab.damage = '4 - target.armor'")
        .tells(1, &["Hero uses Stab on Rat2. Rat2 takes 3 damage (16 HP left)."]);
}

#[test]
fn a_condition_filters_the_targets_before_one_is_picked_at_random() {
    hero("{ use = 'poke', when = 'target.hp > 20' }")
        .rolls([Nth(Target, 1, 2)])
        .tells(1, &[&pokes("Rat3")]);
}

#[test]
fn conditions_read_the_round_statuses_and_who_stands() {
    let when = "round_number == 2 && foes.standing == 3 && allies.standing == 1 && !target.wet";
    hero(&format!(
        "{{ use = 'poke', on = 'first', when = '{when}' }}, {{ use = 'soak', on = 'first' }}"
    ))
    .and("actions.soak.add_status = 'wet'\nstatuses.wet = {}")
    .tells(2, &["Hero uses Soak on Rat1. Rat1 has Wet.", &pokes("Rat2")]);
}

#[test]
fn a_line_that_misses_its_chance_gives_way_to_the_next() {
    hero("{ use = 'poke', on = 'first', chance = '30%' }, { use = 'wave', on = 'first' }")
        .rolls([No(Tactic, 0.3), Yes(Tactic, 0.3)])
        .tells(2, &["Hero uses Wave on Rat1.", &pokes("Rat1")]);
}

#[test]
fn a_weighted_choice_leaves_out_what_cannot_be_paid_for() {
    hero("{ use = { poke = 3, spent = 50, wave = 1 }, on = 'first' }")
        .and("actions.spent.uses = 0")
        .rolls([Yes(Tactic, 0.25), No(Tactic, 0.25)])
        .tells(2, &["Hero uses Wave on Rat1.", &pokes("Rat1")]);
}

#[test]
fn without_tactics_a_unit_uses_the_most_damage_that_it_can_pay_for() {
    fight("mage vs post", "units.mage = { hp = 9, mp = 5 }")
        .and("actions.jab.damage = 4\nactions.wild = { damage = 30, hit_chance = 0.1 }")
        .and("actions.bolt = { damage = 5, cost = { mp = 5 } }")
        .tells(
            2,
            &[
                "Mage uses Bolt on Post, for 5 MP. Post takes 5 damage (95 HP left).",
                "Mage uses Jab on Post. Post takes 4 damage (91 HP left).",
            ],
        );
}

#[test]
fn only_a_line_that_may_waste_itself_picks_the_fallen() {
    let story = |wastes: bool| {
        fight("hero vs ghost, post", "actions.hit.damage = 5")
            .and("units.ghost = { hp = 9, start = { hp = 0 }, actions = [] }")
            .and(&format!("units.hero = {{ hp = 9, tactics = [{{ use = 'hit', waste_on_fallen = {wastes} }}] }}"))
    };
    story(false).tells(1, &["Hero uses Hit on Post. Post takes 5 damage (95 HP left)."]);
    story(true)
        .rolls([Nth(Target, 0, 2)])
        .tells(1, &["Hero uses Hit on Ghost. It is wasted: Ghost is down."]);
}

#[test]
fn a_line_can_ask_for_the_fallen() {
    fight("priest, ghost vs post", "actions.aid = { target = 'ally', heal = 2, revive = 1 }")
        .and("units.ghost = { hp = 9, start = { hp = 0 }, actions = [] }")
        .and("units.priest = { hp = 9, tactics = [{ use = 'aid', on = 'fallen' }] }")
        .tells(
            2,
            &[
                "Priest uses Aid on Ghost. Ghost gets up with 1 HP.",
                "Ghost waits.",
                "Priest waits.",
                "Ghost waits.",
            ],
        );
}

#[test]
fn a_side_says_whom_its_units_pick_unless_a_line_does() {
    let first_line = |tactics: &str| {
        let story = attack_among("hero vs ogre, rat", "damage = 1").and("sides.a.on = 'lowest_hp'");
        story.hero(tactics).log(1).remove(0)
    };
    assert!(first_line("tactics = { use = 'hit' }").contains("Rat"));
    assert!(first_line("tactics = []").contains("Rat"));
    assert!(first_line("tactics = { use = 'hit', on = 'first' }").contains("Ogre"));
}
