use super::*;

/// The hero gives the post `mark` once.
fn marked(gift: &str, status: &str) -> Story {
    hero_with(&format!("uses = 1, add_status = {{ status = 'mark', {gift} }}"), "post")
        .and(&format!("statuses.mark = {{ {status} }}"))
}

#[test]
fn a_status_works_at_the_end_of_each_of_its_bearers_turns_and_then_runs_out() {
    marked("stacks = 2", "duration = 2, max_stacks = 3, damage = 4").tells(
        3,
        &[
            "Hero uses Move on Post. Post has Mark ×2 for 2 turns.",
            "Post takes 8 damage from Mark (92 HP left).",
            "Hero waits.",
            "Post takes 8 damage from Mark (84 HP left). Post no longer has Mark.",
            "Hero waits.",
        ],
    );
}

#[test]
fn a_status_has_its_chance_and_then_the_target_may_resist() {
    hero_with("add_status = { status = 'mark', chance = 0.6 }", "imp")
        .and("statuses.mark = {}")
        .and("units.imp = { hp = 9, actions = [], options = { resist = { mark = '25%' } } }")
        .rolls([
            No(Status, 0.6),
            Yes(Status, 0.6),
            Yes(Status, 0.25),
            Yes(Status, 0.6),
            No(Status, 0.25),
        ])
        .tells(
            3,
            &[
                "Hero uses Move on Imp.",
                "Imp waits.",
                "Hero uses Move on Imp. Imp resists Mark.",
                "Imp waits.",
                "Hero uses Move on Imp. Imp has Mark.",
                "Imp waits.",
            ],
        );
}

#[test]
fn stacks_pile_up_to_their_limit_and_change_stats_by_adding_and_then_multiplying() {
    fight("hero vs post", "units.hero = { hp = 9, power = 1 }")
        .and("actions.move = { damage = 'power', add_status = { status = 'rage', on = 'self' } }")
        .and("statuses.rage = { max_stacks = 2, change = { power = 1 }, multiply = { power = 2 } }")
        .tells(
            4,
            &[
                "Hero uses Move on Post. Post takes 1 damage (99 HP left). Hero has Rage.",
                "Hero uses Move on Post. Post takes 4 damage (95 HP left). Hero has Rage ×2.",
                "Hero uses Move on Post. Post takes 12 damage (83 HP left). Hero has Rage ×2.",
                "Hero uses Move on Post. Post takes 12 damage (71 HP left). Hero has Rage ×2.",
            ],
        );
}

#[test]
fn the_turn_in_which_a_unit_gives_itself_a_status_does_not_count() {
    fight("hero vs post", "statuses.focus = { duration = 1, change = { power = 9 } }")
        .and("actions.focus = { uses = 1, target = 'self', add_status = 'focus' }")
        .and("actions.hit.damage = 'power'")
        .and("units.hero = { hp = 9, power = 1, tactics = [{ use = 'focus' }, { use = 'hit' }] }")
        .tells(
            3,
            &[
                "Hero uses Focus. Hero has Focus for 1 turn.",
                "Hero uses Hit on Post. Post takes 10 damage (90 HP left).",
                "Hero no longer has Focus.",
                "Hero uses Hit on Post. Post takes 1 damage (89 HP left).",
            ],
        );
}

#[test]
fn a_lost_turn_may_be_certain_or_a_chance() {
    let got = "Hero uses Move on Post. Post has Mark for 1 turn.";
    let (lost, over) = ("Post loses the turn to Mark.", "Post no longer has Mark.");
    marked("duration = 1", "lose_turn = true").tells(1, &[got, lost, over]);
    marked("duration = 1", "lose_turn = 0.25").rolls([No(LostTurn, 0.25)]).tells(1, &[got, over]);
}

#[test]
fn a_status_heals_over_time_and_can_end_on_a_hit() {
    fight("hero vs troll", "units.hero.hp = 9\nactions.hit = { damage = 10, cooldown = 9 }")
        .and("units.troll = { hp = 50, actions = [], start = { statuses = ['nap', 'mending'] } }")
        .and("statuses = { nap = { lose_turn = true, ends_on_hit = true }, mending = { heal = 3 } }")
        .tells(1, &[
            "Troll has Nap. Troll has Mending.",
            "Hero uses Hit on Troll. Troll takes 10 damage (40 HP left). Troll no longer has Nap.",
            "Troll waits.",
            "Troll regains 3 HP from Mending (now 43).",
        ]);
}

#[test]
fn a_cure_ends_a_status_before_it_works() {
    fight(
        "hero vs post",
        "statuses.poison.damage = 5\nactions.wash = { target = 'self', cure = 'poison' }",
    )
    .and("units.hero = { hp = 9, start = { statuses = 'poison' }, tactics = [{ use = 'wash' }] }")
    .tells(1, &["Hero has Poison.", "Hero uses Wash. Hero no longer has Poison."]);
}

#[test]
fn falling_ends_every_status() {
    fight("hero, priest vs post", "statuses.poison.damage = 9")
        .and("actions.raise = { target = 'ally', revive = 5 }")
        .and("units.hero = { hp = 9, start = { statuses = 'poison' }, actions = [] }")
        .and("units.priest = { hp = 9, tactics = [{ use = 'raise' }] }")
        .tells(
            2,
            &[
                "Hero has Poison.",
                "Hero waits.",
                "Hero takes 9 damage from Poison. Hero falls.",
                "Priest uses Raise on Hero. Hero gets up with 5 HP.",
                "Hero waits.",
                "Priest waits.",
            ],
        );
}

#[test]
fn the_user_gets_its_own_status_once_and_after_every_hit_or_miss() {
    hero_with(
        "target = 'all_foes', hit_chance = 0, add_status = { status = 'tired', on = 'self' }",
        "post, rat",
    )
    .and("statuses.tired.max_stacks = 5")
    .tells(1, &["Hero uses Move. It misses Post. It misses Rat. Hero has Tired."]);
}
