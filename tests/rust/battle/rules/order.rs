use super::*;

/// Ann and Bob against Cat, who all wait, with these speeds.
fn three(rules: &str, [ann, bob, cat]: [u32; 3]) -> Story {
    let unit = |id, speed| format!("units.{id} = {{ hp = 9, speed = {speed}, actions = [] }}");
    let units = [unit("ann", ann), unit("bob", bob), unit("cat", cat)].join("\n");
    fight("ann, bob vs cat", &units).and(&format!("[rules]\n{}", rules.replace("; ", "\n")))
}

impl Story {
    /// `turns` has a letter for each.
    #[track_caller]
    fn goes(self, rounds: u32, turns: &str) {
        let wait = |letter| match letter {
            'A' => Some("Ann waits."),
            'B' => Some("Bob waits."),
            'C' => Some("Cat waits."),
            _ => None,
        };
        self.tells(rounds, &turns.chars().filter_map(wait).collect::<Vec<_>>());
    }
}

#[test]
fn sides_take_turns_in_their_listed_order_until_the_round_limit() {
    three("order = 'sides'", [1, 2, 3]).goes(2, "ABC ABC");
    three("first = 'b'", [1, 2, 3]).goes(2, "CAB CAB");
    three("first = 'random'", [1, 2, 3]).rolls([No(Order, 0.5)]).goes(2, "CAB CAB");
}

#[test]
fn the_fastest_goes_first_and_ties_are_drawn_each_round() {
    three("order = 'speed'", [1, 3, 2]).goes(2, "BCA BCA");
    three("order = 'speed'", [2, 3, 2])
        .rolls([Nth(Order, 1, 2), Nth(Order, 0, 2)])
        .goes(2, "BCA BAC");
    three("order = 'speed'; reroll = false", [2, 3, 2])
        .rolls([Nth(Order, 1, 2)])
        .goes(2, "BCA BCA");
}

#[test]
fn initiative_is_rolled_once_and_its_ties_go_by_lot() {
    let d20 = |result| Is(Order, result, [1.0, 20.0]);
    three("order = 'initiative'; initiative = '1d20 + speed'", [1, 2, 3])
        .rolls([Nth(Order, 2, 3), Nth(Order, 0, 2), d20(12.0), d20(19.0), d20(10.0)])
        .goes(2, "BCA BCA");
}

#[test]
fn a_gauge_gives_the_faster_more_turns_and_the_first_of_one_instant() {
    three("order = 'gauge'", [2, 6, 3]).goes(6, "B BC BA BC B BCA");
}

#[test]
fn a_change_of_speed_counts_from_the_next_round() {
    fight("ann vs cat", "rules.order = 'speed'\nstatuses.quick.change.speed = 5")
        .and("actions.haste = { uses = 1, target = 'self', add_status = 'quick' }")
        .and("units.ann = { hp = 9, speed = 1, tactics = [{ use = 'haste' }] }")
        .and("units.cat = { hp = 9, speed = 2, actions = [] }")
        .tells(2, &["Cat waits.", "Ann uses Haste. Ann has Quick.", "Ann waits.", "Cat waits."]);
}

#[test]
fn priority_comes_before_speed() {
    fight("ann vs cat", "rules.order = 'speed'\nactions.dart = { uses = 1, priority = 1 }")
        .and("units.ann = { hp = 9, speed = 1, tactics = [{ use = 'dart' }] }")
        .and("units.cat = { hp = 9, speed = 2, actions = [] }")
        .tells(2, &["Ann uses Dart on Cat.", "Cat waits.", "Cat waits.", "Ann waits."]);
}

#[test]
fn a_unit_that_falls_before_its_turn_loses_it() {
    fight("ann vs cat, post", "actions.hit.damage = 9\nunits.cat.hp = 9")
        .and("units.ann = { hp = 9, tactics = [{ use = 'hit', on = 'first' }] }")
        .tells(1, &["Ann uses Hit on Cat. Cat takes 9 damage. Cat falls."]);
}

#[test]
fn a_win_in_the_last_round_is_a_win() {
    hero_with("damage = 5", "rat").tells(
        2,
        &[
            "Hero uses Move on Rat. Rat takes 5 damage (5 HP left).",
            "Hero uses Move on Rat. Rat takes 5 damage. Rat falls.",
            "AWins",
        ],
    );
}

#[test]
fn a_status_that_stops_a_gauge_still_runs_out() {
    fight(
        "ann vs cat",
        "rules.order = 'gauge'\nstatuses.stop = { duration = 2, multiply = { speed = 0 } }",
    )
    .and("units.ann = { hp = 9, speed = 1, actions = [] }")
    .and("units.cat = { hp = 9, speed = 2, actions = [], start = { statuses = 'stop' } }")
    .rolls([Nth(Order, 0, 2)])
    .tells(
        3,
        &[
            "Cat has Stop for 2 turns.",
            "Ann waits.",
            "Cat no longer has Stop.",
            "Ann waits.",
            "Cat waits.",
            "Cat waits.",
            "Ann waits.",
        ],
    );
}
