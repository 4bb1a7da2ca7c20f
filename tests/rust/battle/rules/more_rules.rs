//! Ties, alternating sides, double knock-outs, and numbers that may roll.

use super::*;

fn both_attack(rules: &str) -> Story {
    attack("damage = 4").ogre("tactics = { use = 'jab' }").and(&format!("rules = {{ {rules} }}"))
}

#[test]
fn a_side_may_win_every_tie_with_its_units_in_listed_order() {
    for order in [
        "'speed', speed = 1",
        "'initiative', initiative = 1",
        "'gauge', speed = 1",
        "'planned', speed = 1",
    ] {
        let tied = |ties| {
            fight("one, two vs three", "actions.roar.target = 'self'")
                .and(
                    &["one", "two", "three"]
                        .map(|id| {
                            format!("units.{id} = {{ hp = 1, tactics = {{ use = 'roar' }} }}")
                        })
                        .join("\n"),
                )
                .and(&format!("rules = {{ order = {order}, ties = '{ties}' }}"))
        };
        tied("a").uses(1, "One Roar, Two Roar, Three Roar");
        tied("b").uses(1, "Three Roar, One Roar, Two Roar");
    }
    both_attack("order = 'speed', speed = 1, ties = 'random'")
        .rolls([Nth(Order, 1, 2)])
        .deals(1, "Hero 1, Ogre 4");
}

#[test]
fn the_side_that_went_second_may_open_the_next_round() {
    both_attack("alternate = true").deals(3, "Ogre 4, Hero 1, Hero 1, Ogre 4, Ogre 4, Hero 1");
    both_attack("alternate = true, first = 'b'").deals(2, "Hero 1, Ogre 4, Ogre 4, Hero 1");
    both_attack("alternate = true, first = 'random'")
        .rolls([No(Order, 0.5)])
        .deals(2, "Hero 1, Ogre 4, Ogre 4, Hero 1");
}

#[test]
fn a_rule_says_who_wins_a_double_knock_out() {
    for (rule, in_a_turn, between_turns) in [
        ("draw", "DoubleKnockOut", "DoubleKnockOut"),
        ("a", "AWins", "AWins"),
        ("b", "BWins", "BWins"),
        ("attacker", "AWins", "DoubleKnockOut"),
        ("defender", "BWins", "DoubleKnockOut"),
    ] {
        let rule = format!(
            "rules.double_knockout = '{rule}'\nactions.blast = {{ target = 'everyone', damage = 100 }}"
        );
        attack("target = 'everyone', damage = 100").and(&rule).ends(1, in_a_turn);
        for event in ["'battle_start'", "'round_end'", "'round', round = 2"] {
            let trigger = format!("triggers = {{ event = {event}, use = 'blast' }}");
            attack("damage = 1").hero(&trigger).and(&rule).ends(2, between_turns);
        }
    }
}

#[test]
fn speed_is_rolled_each_round() {
    let speed = |roll| Is(Order, roll, [1.0, 6.0]);
    both_attack("order = 'speed', speed = '1d6', ties = 'a'")
        .rolls([5.0, 2.0, 1.0, 3.0].map(speed))
        .deals(2, "Ogre 4, Hero 1, Hero 1, Ogre 4");
}

#[test]
fn a_cooldown_is_rolled_at_each_use() {
    attack("damage = 4")
        .and("actions.slam = { damage = 9, cooldown = '1d2' }")
        .hero("tactics = { use = 'slam' }")
        .rolls([2.0, 1.0, 1.0].map(|roll| Is(Amount, roll, [1.0, 2.0])))
        .deals(6, "Ogre 9, Ogre 4, Ogre 4, Ogre 9, Ogre 4, Ogre 9");
}

#[test]
fn a_rolled_start_stays_within_the_full_amount_and_leaves_1_hp() {
    for (roll, hp, mp) in
        [(1.0, "Ogre 1", "Ogre 0"), (2.0, "Ogre 5", "Ogre 5"), (6.0, "Ogre 50", "Ogre 10")]
    {
        for (stat, dealt) in [("hp", hp), ("mp", mp)] {
            attack(&format!("damage = '{stat}'"))
                .hero("mp = 10")
                .hero(&format!("start.{stat} = '20 * 1d6 - 35'"))
                .rolls([Is(Amount, roll, [1.0, 6.0])])
                .deals(1, dealt);
        }
    }
}
