use super::*;

/// A hero who hits for 4, against a boss with 10 HP and one trigger.
fn boss(trigger: &str) -> Story {
    fight("hero vs rat_king", "units.hero = { hp = 9, actions = 'hit' }\nactions.hit.damage = 4")
        .and("actions.roar.target = 'self'")
        .and(&format!("units.rat_king = {{ name = 'Rat', hp = 10, actions = [], triggers = [{{ {trigger} }}] }}"))
}

const HITS: [&str; 3] = [
    "Hero uses Hit on Rat. Rat takes 4 damage (6 HP left).",
    "Hero uses Hit on Rat. Rat takes 4 damage (2 HP left).",
    "Hero uses Hit on Rat. Rat takes 4 damage. Rat falls.",
];
const ROARS: &str = "Rat reacts with Roar.";

#[test]
fn passing_a_share_of_hp_fires_once() {
    boss("event = 'hp_below', share = 0.7, use = 'roar'").tells(2, &[HITS[0], ROARS, HITS[1]]);
}

#[test]
fn a_counterattack_has_its_chance_and_the_fallen_make_none() {
    boss("event = 'hit', use = 'hit', chance = 0.5")
        .rolls([No(Tactic, 0.5), Yes(Tactic, 0.5)])
        .tells(
            3,
            &[
                HITS[0],
                HITS[1],
                "Rat reacts with Hit on Hero. Hero takes 4 damage (5 HP left).",
                HITS[2],
                "AWins",
            ],
        );
}

#[test]
fn a_trigger_may_be_limited_or_tied_to_rounds() {
    boss("event = 'hit', use = 'roar', times = 1").tells(2, &[HITS[0], ROARS, HITS[1]]);
    boss("event = 'round', round = 2, use = 'roar'")
        .tells(3, &[HITS[0], ROARS, HITS[1], HITS[2], "AWins"]);
    boss("event = 'round', round = 1, every = 2, use = 'roar'")
        .tells(3, &[ROARS, HITS[0], HITS[1], ROARS, HITS[2], "AWins"]);
}

#[test]
fn a_last_blow_on_falling_makes_a_double_knock_out() {
    boss("event = 'fall', use = 'burst'").and("actions.burst.damage = 9").tells(
        3,
        &[
            HITS[0],
            HITS[1],
            HITS[2],
            "Rat reacts with Burst on Hero. Hero takes 9 damage. Hero falls.",
            "DoubleKnockOut",
        ],
    );
}

#[test]
fn reinforcements_called_on_falling_keep_the_battle_going() {
    boss("event = 'fall', use = 'call'")
        .and("actions.call = { target = 'self', summon = 'post' }\nsides.b.reserves = 'post'")
        .tells(
            4,
            &[
                HITS[0],
                HITS[1],
                HITS[2],
                "Rat reacts with Call. Post joins the battle.",
                "Hero uses Hit on Post. Post takes 4 damage (96 HP left).",
            ],
        );
}

#[test]
fn counterattacks_do_not_answer_each_other_for_ever() {
    let counter = "triggers = [{ event = 'hit', use = 'hit' }]";
    fight("hero vs rat_king", "actions.hit.damage = 1")
        .and(&format!("units.hero = {{ hp = 9, {counter} }}"))
        .and(&format!("units.rat_king = {{ name = 'Rat', hp = 9, actions = [], {counter} }}"))
        .tells(
            1,
            &[
                "Hero uses Hit on Rat. Rat takes 1 damage (8 HP left).",
                "Rat reacts with Hit on Hero. Hero takes 1 damage (8 HP left).",
                "Hero reacts with Hit on Rat. Rat takes 1 damage (7 HP left).",
            ],
        );
}

#[test]
fn triggers_on_a_round_fire_in_the_order_of_its_turns() {
    let roars = "hp = 9, actions = [], triggers = [{ event = 'round', use = 'roar' }]";
    fight("rat1 vs rat2", "rules.order = 'speed'\nactions.roar.target = 'self'")
        .and(&format!(
            "units.rat1 = {{ speed = 1, {roars} }}\nunits.rat2 = {{ speed = 2, {roars} }}"
        ))
        .tells(1, &["Rat2 reacts with Roar.", "Rat1 reacts with Roar."]);
}

#[test]
fn the_stunned_do_not_counterattack() {
    boss("event = 'hit', use = 'roar'")
        .and("actions.hit.add_status = 'stun'\nstatuses.stun.lose_turn = true")
        .tells(
            1,
            &[
                "Hero uses Hit on Rat. Rat takes 4 damage (6 HP left). Rat has Stun.",
                "Rat loses the turn to Stun.",
            ],
        );
}
