//! Bonus, free and legendary actions, reactions, sequences, recharging and scores.

use super::*;

/// `poke` deals 2, and has these keys.
fn with_poke(keys: &str) -> Story {
    attack("damage = 4").and(&format!("actions.poke = {{ damage = 2, {keys} }}"))
}

#[test]
fn a_unit_follows_its_tactics_until_no_part_of_its_turn_is_left() {
    let (first, last) =
        ("tactics = { use = 'poke' }", "tactics = [{ use = 'hit' }, { use = 'poke' }]");
    for takes in ["takes = 'bonus'", "takes = 'free'"] {
        with_poke(takes).hero(first).deals(2, "Ogre 2, Ogre 4, Ogre 2, Ogre 4");
        with_poke(takes).hero(last).deals(1, "Ogre 4, Ogre 2");
    }
    with_poke("takes = 'bonus'")
        .hero(last)
        .hero("options.bonus_actions = 2")
        .deals(1, "Ogre 4, Ogre 2, Ogre 2");
    with_poke("takes = 'bonus'").hero(last).hero("options.bonus_actions = 0").deals(1, "Ogre 4");
}

#[test]
fn a_line_that_did_not_apply_is_tried_again_after_each_action() {
    with_poke("takes = 'bonus'")
        .hero("tactics = { use = 'poke', when = 'target.hp < 100' }")
        .deals(1, "Ogre 4, Ogre 2");
}

#[test]
fn a_lines_chance_is_rolled_once_in_a_turn_in_parts() {
    for order in ["order = 'sides'", "order = 'planned', speed = 1, ties = 'a'"] {
        with_poke("takes = 'bonus'")
            .and(&format!("rules = {{ {order} }}"))
            .hero("tactics = { use = 'poke', chance = 0.5 }")
            .rolls([No(Tactic, 0.5), Yes(Tactic, 0.5)])
            .deals(2, "Ogre 4, Ogre 2, Ogre 4");
    }
}

#[test]
fn an_action_may_take_several_of_its_part() {
    let poking = |keys, options| with_poke(keys).hero("tactics = { use = 'poke' }").hero(options);
    poking("takes_count = 2", "options.actions_per_turn = 3").deals(1, "Ogre 2, Ogre 4");
    poking("takes_count = 2", "options.actions_per_turn = 1").deals(1, "Ogre 4");
    poking("takes = 'bonus', takes_count = 2", "options.bonus_actions = 3")
        .deals(1, "Ogre 2, Ogre 4");
}

#[test]
fn reactions_are_for_triggers_and_come_back_at_the_start_of_the_units_turn() {
    let reacting = || {
        with_poke("takes = 'reaction'")
            .hero("options.actions_per_turn = 3")
            .ogre("triggers = { event = 'damaged', use = 'poke' }")
    };
    reacting().deals(2, "Ogre 4, Hero 2, Ogre 4, Ogre 4, Ogre 4, Hero 2, Ogre 4, Ogre 4");
    reacting().ogre("options.reactions = 2").deals(1, "Ogre 4, Hero 2, Ogre 4, Hero 2, Ogre 4");
    with_poke("takes = 'reaction'").hero("tactics = { use = 'poke' }").deals(1, "Ogre 4");
}

#[test]
fn a_legendary_action_is_tried_once_after_every_other_units_turn() {
    let legend = |count: u32| {
        attack_among("hero, hero, hero vs ogre", "damage = 4")
            .and("actions.tail = { takes = 'legendary', target = 'self', heal = 1 }")
            .ogre("tactics = { use = 'tail' }")
            .ogre(&format!("options.legendary_actions = {count}"))
    };
    let tail = " Ogre Tail as a legendary action,";
    let round = format!("Hero 1 Hit on Ogre,{tail} Hero 2 Hit on Ogre,{tail} Hero 3 Hit on Ogre");
    legend(2).uses(2, &format!("{round}, {round}"));
    legend(0).uses(1, &round.replace(tail, ""));
    assert_eq!(
        legend(1).log(1)[1],
        "Ogre uses Tail as a legendary action. Ogre regains 1 HP (now 97)."
    );
}

#[test]
fn a_unit_that_is_sure_to_lose_its_turn_takes_no_reaction_or_legendary_action() {
    for (takes, line) in [
        ("reaction", "triggers = { event = 'damaged', use = 'poke' }"),
        ("legendary", "tactics = { use = 'poke' }"),
        ("bonus", "tactics = { use = 'poke' }"),
    ] {
        with_poke(&format!("takes = '{takes}'"))
            .and("statuses.stun.lose_turn = true")
            .ogre("start.statuses = 'stun'")
            .ogre("options.legendary_actions = 1")
            .ogre(line)
            .deals(1, "Ogre 4");
    }
}

#[test]
fn each_action_of_a_sequence_picks_its_target_anew_and_pays_its_own_cost() {
    attack_among("hero vs ogre, rat", "damage = 5, cost.mp = 1, takes = 'bonus'")
        .and("actions.flurry.sequence = ['hit', 'hit', 'hit', 'hit', 'jab']")
        .hero("mp = 3")
        .hero("tactics = { use = 'flurry', on = 'lowest_hp' }")
        .tells(
            1,
            &[
                "Hero uses Flurry.",
                "Hero uses Hit on Rat, for 1 MP. Rat takes 5 damage (5 HP left).",
                "Hero uses Hit on Rat, for 1 MP. Rat takes 5 damage. Rat falls.",
                "Hero uses Hit on Ogre, for 1 MP. Ogre takes 5 damage (95 HP left).",
                "Hero uses Jab on Ogre. Ogre takes 1 damage (94 HP left).",
            ],
        );
}

#[test]
fn a_sequence_stops_when_its_user_falls_and_may_be_used_by_a_trigger() {
    let flurry = || {
        attack_among("hero, rat vs ogre", "damage = 4")
            .and("actions.flurry.sequence = ['jab', 'jab']")
    };
    flurry()
        .ogre("triggers = { event = 'hit', use = 'flurry' }")
        .deals(1, "Ogre 4, Hero 1, Hero 1");
    flurry()
        .hero("start.hp = 1")
        .hero("tactics = { use = 'flurry' }")
        .ogre("triggers = { event = 'hit', use = 'jab' }")
        .deals(1, "Ogre 1, Hero 1");
}

#[test]
fn a_sequence_may_begin_by_reviving() {
    attack_among("hero, ogre vs post", "damage = 4")
        .and("actions.raise = { target = 'ally', revive = 5 }\nactions.rally.sequence = ['raise', 'jab']")
        .ogre("start.hp = 0")
        .hero("tactics = { use = 'rally', on = 'fallen' }")
        .uses(2, "Hero Rally, Hero Raise on Ogre, Hero Jab on Post, Hero Hit on Post");
}

#[test]
fn an_action_can_be_used_only_while_its_condition_holds() {
    let only = |when| with_poke(when).hero("tactics = { use = 'poke' }");
    only("when = 'round_number == 2'").deals(3, "Ogre 4, Ogre 2, Ogre 4");
    only("when = 'level > 1'").deals(2, "Ogre 4, Ogre 4");
    only("when = 'level == 1'").deals(2, "Ogre 2, Ogre 2");
}

#[test]
fn a_used_action_recharges_at_the_start_of_a_turn() {
    let recharging = |test| with_poke(test).hero("tactics = { use = 'poke' }");
    recharging("recharge = 0.25")
        .rolls([No(Amount, 0.25), Yes(Amount, 0.25)])
        .deals(3, "Ogre 2, Ogre 4, Ogre 2");
    let log = recharging("recharge = '1d6 >= 5'")
        .rolls([4.0, 5.0].map(|roll| Is(Amount, roll, [1.0, 6.0])))
        .log(3);
    assert_eq!(
        log[2..],
        ["Hero’s Poke recharges.", "Hero uses Poke on Ogre. Ogre takes 2 damage (92 HP left)."]
    );
}

#[test]
fn a_score_picks_the_action_and_the_target_by_weight_and_must_be_above_0() {
    let scoring = |line: &str| {
        attack_among("hero vs rat, ogre", "damage = 4")
            .and("actions.slam.damage = 30\nactions.sweep = { target = 'all_foes', damage = 16 }")
            .hero(&format!("tactics = [{{ {line} }}, {{ use = 'roar' }}]"))
    };
    scoring("use = { slam = 1, sweep = 1 }, score = 'expected.damage'").uses(1, "Hero Sweep");
    scoring("use = { slam = 1, sweep = 1 }, score = 'min(expected.damage, target.hp)'")
        .uses(1, "Hero Slam on Ogre");
    scoring("use = { slam = 1, jab = 31 }, score = 'expected.damage'").uses(1, "Hero Jab on Rat");
    scoring("use = 'slam', score = 'target.hp - 100'").uses(1, "Hero Roar");
    scoring("use = 'slam', score = '1d6'")
        .rolls([2.0, 3.0].map(|roll| Is(Tactic, roll, [1.0, 6.0])))
        .uses(1, "Hero Slam on Ogre");
}

#[test]
fn an_estimate_counts_misses_saves_and_modifiers_but_no_triggers() {
    // ½ to hit × (½ × 8 + ½ × 4) × 2.
    attack("damage = 4")
        .and("actions.bolt = { damage = '2d6 + 1', hit_chance = 0.5, save = { dc = 11 } }")
        .hero("tactics = { use = 'bolt', score = 'expected.damage == 6' }")
        .ogre("options.modifiers = { to = 'damage_taken', multiply = 2 }")
        .ogre("triggers = { event = 'before_hit', set = 0 }")
        .rolls([No(Hit, 0.5)])
        .uses(1, "Hero Bolt on Ogre");
}

#[test]
fn expected_healing_is_no_more_than_the_target_lacks() {
    attack("damage = 4")
        .and("actions.mend = { target = 'self', heal = 6 }")
        .hero("start.hp = 40")
        .hero("tactics = { use = 'mend', score = 'expected.healing - 4' }")
        .uses(2, "Hero Mend, Hero Hit on Ogre");
}

#[test]
fn formulas_read_what_is_left_of_the_turn() {
    attack("damage = 'turn.bonus_left + 2 * turn.reactions_left + 10 * turn.legendary_left'")
        .and("actions.step = { takes = 'bonus', target = 'self', uses = 1 }")
        .hero("options = { reactions = 2, legendary_actions = 3 }")
        .hero("tactics = { use = 'step' }")
        .deals(2, "Ogre 34, Ogre 35");
}

#[test]
fn formulas_read_the_damage_taken_since_the_last_turn_began() {
    let echoing = |name| {
        attack("damage = { steel = 3, fire = 1 }, hits = 2")
            .and(&format!("actions.echo.damage = 'taken.{name}'"))
    };
    let at_start = "triggers = { event = 'turn_start', use = 'echo' }";
    echoing("damage").ogre(at_start).deals(2, "Ogre 4, Ogre 4, Hero 8, Ogre 4, Ogre 4, Hero 8");
    echoing("fire").ogre(at_start).deals(1, "Ogre 4, Ogre 4, Hero 2");
    echoing("damage")
        .ogre("tactics = { use = 'echo' }")
        .deals(2, "Ogre 4, Ogre 4, Hero 8, Ogre 4, Ogre 4, Hero 8");
}

#[test]
fn a_unit_cannot_act_only_while_it_is_sure_to_lose_its_turn() {
    let reading = |lose_turn| {
        attack("damage = '1 + target.can_act'")
            .and(&format!("statuses.daze = {{ duration = 1, lose_turn = {lose_turn} }}"))
            .ogre("start.statuses = 'daze'")
    };
    reading("true").deals(2, "Ogre 1, Ogre 2");
    reading("0.5").rolls([Yes(LostTurn, 0.5)]).deals(1, "Ogre 2");
}

#[test]
fn a_sequence_without_a_usable_action_is_not_chosen() {
    attack("damage = 10, uses = 1")
        .and("actions.twice.sequence = ['hit', 'hit']")
        .ogre("tactics = [{ use = 'twice' }, { use = 'jab' }]")
        .deals(2, "Ogre 10, Hero 10, Hero 1");
}

#[test]
fn a_sequence_stops_when_its_user_is_stunned() {
    attack("damage = 0")
        .and("actions.twice.sequence = ['jab', 'jab']\nactions.stun.add_status = 'stunned'")
        .and("statuses.stunned.lose_turn = true")
        .hero("triggers = { event = 'damaged', use = 'stun' }")
        .ogre("tactics = { use = 'twice' }")
        .deals(1, "Ogre 0, Hero 1");
}
