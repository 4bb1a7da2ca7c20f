//! What a party carries from one fight to the next, and what it does between them. Nothing here is rolled.

use oddsmith::Method;

use super::{KICKS, hp_along, rat_run, report, request, run, story};

fn along(hero: &str, more: &str) -> Vec<f64> {
    hp_along(&run(&rat_run(hero, more), 1))
}

#[test]
fn wounds_carry_over_and_a_rest_gives_back_an_amount_or_a_share() {
    let steps = r#"journey = [{ fight = "rat", times = 4 }, { rest = { hp = 5 } }, { fight = "rat" },
        { rest = { hp = "30%" } }, { fight = "rat", rest = "full" }]"#;
    assert_eq!(along(KICKS, steps), [100.0, 90.0, 80.0, 70.0, 65.0, 85.0, 100.0]);
}

#[test]
fn a_journey_without_rolls_is_exact_and_ends_where_the_party_falls() {
    let report = report(&request(
        &rat_run(KICKS, r#"journey = [{ fight = "rat", times = 9 }, { fight = "rat" }]"#),
        50,
    ));
    let (verdict, run) = (report.verdict.unwrap(), report.simulated.unwrap());
    assert_eq!((verdict.method, &*verdict.text), (Method::Exact, "Party gets through no journey"));
    assert_eq!([run.steps[0].through, run.steps[1].lost, run.through], [1.0, 1.0, 0.0]);
}

#[test]
fn resources_uses_and_items_run_out_and_only_what_a_rest_names_comes_back() {
    let hero =
        r#"tactics = [{ use = "nova" }, { use = "zap" }, { use = "bomb" }, { use = "kick" }]"#;
    let more = r#"actions.nova = { uses = 1, damage = 1 }
        actions.zap = { cost = { mp = 6 }, damage = 1 }
        actions.bomb = { item = "potion", damage = 1 }
        journey = [{ fight = "rat", times = 5 }, { rest = { uses = "nova" } }, { fight = "rat", times = 2 },
            { rest = { mp = 2 }, items = { potion = 1 } }, { fight = "rat", times = 2 }]"#;
    let used = |leg: &String| Some(leg.split("Hero uses ").nth(1)?.split(' ').next()?.to_owned());
    let used: Vec<_> = story(&rat_run(hero, more)).iter().filter_map(used).collect();
    assert_eq!(used, ["Nova", "Zap", "Bomb", "Bomb", "Kick", "Nova", "Kick", "Zap", "Bomb"]);
}

#[test]
fn cooldowns_and_starting_statuses_begin_anew_but_starting_amounts_do_not() {
    let hero = r#"start = { hp = 50, statuses = "braced" }, tactics = [{ use = "smite" }]"#;
    let more = r#"statuses.braced = { guard = 0.5, duration = 1 }
        actions.smite = { cooldown = 99, damage = 1 }
        journey = [{ fight = "rat", times = 2 }]"#;
    assert_eq!(along(hero, more), [50.0, 45.0, 40.0]);
}

fn poisoned(lasts: bool, steps: &str) -> Vec<f64> {
    let more = format!(
        r#"encounters.snake = {{ units = "snake" }}
        units.snake = {{ hp = 1, actions = "sting" }}
        actions.sting = {{ add_status = "poison", damage = 0 }}
        statuses.poison = {{ damage = 3, ticks_at = "turn_start", duration = 3, lasts = {lasts} }}
        journey = [{{ fight = "snake" }}, {steps}]"#
    );
    along(KICKS, &more)
}

#[test]
fn only_a_status_that_lasts_stays_with_the_time_that_it_has_left_until_it_is_cured() {
    let rats = r#"{ fight = "rat", times = 3 }"#;
    assert_eq!(poisoned(false, rats), [100.0, 97.0, 87.0, 77.0, 67.0]);
    assert_eq!(poisoned(true, rats), [100.0, 97.0, 84.0, 71.0, 61.0]);
    let cured = r#"{ rest = { cure = "poison" } }, { fight = "rat" }"#;
    assert_eq!(poisoned(true, cured), [100.0, 97.0, 87.0]);
}

#[test]
fn a_lasting_status_keeps_changing_stats() {
    let more = r#"encounters.hag = { units = "hag" }
        encounters.ogre = { units = "ogre" }
        units.hag = { hp = 1, tactics = [{ use = "curse" }] }
        units.ogre = { hp = 1, actions = "club" }
        actions.curse = { add_status = "frail" }
        actions.club = { damage = "20 - target.armor" }
        statuses.frail = { change = { armor = -4 }, lasts = true }
        journey = [{ fight = "ogre" }, { fight = "hag" }, { fight = "ogre" }]"#;
    assert_eq!(along(r#"armor = 10, actions = "kick""#, more), [100.0, 90.0, 90.0, 76.0]);
}

/// The rat always bites the first who stands, and the squire has 10 HP.
fn with_squire(dying: &str, hero: &str, more: &str) -> String {
    let text = rat_run(hero, &format!("units.squire = {{ hp = 10, actions = [] }}\n{more}"));
    text.replace(r#"units = "hero""#, &format!(r#"units = ["squire", "hero"]{dying}"#))
        .replace(r#"actions = "bite""#, r#"tactics = [{ use = "bite", on = "first" }]"#)
}

#[test]
fn the_dead_stay_dead_through_a_rest_unless_it_revives() {
    let steps = r#"journey = [{ fight = "rat", rest = { hp = 5 } }, { fight = "rat", rest = { revive = "50%", hp = 1 } }]"#;
    let run = run(&with_squire("", KICKS, steps), 1);
    assert_eq!(hp_along(&run), [110.0, 100.0, 97.0]);
    assert_eq!(run.steps[1].before[0].units.get("squire").unwrap().down, 1.0);
}

#[test]
fn one_who_is_down_gets_up_after_the_fight_only_if_its_rule_says_so() {
    let steps = r#"journey = [{ fight = "rat", times = 2 }]"#;
    let along = |dying| hp_along(&run(&with_squire(dying, KICKS, steps), 1));
    assert_eq!(along(", dying = { after_battle = 2 }"), [110.0, 102.0, 102.0]);
    assert_eq!(along(", dying = {}"), [110.0, 100.0, 90.0]);
    assert_eq!(along(", dying = { dies_after = 1, after_battle = 2 }"), [110.0, 100.0, 90.0]);
}

#[test]
fn the_bench_fills_the_place_of_one_who_fell_in_an_earlier_fight() {
    let text = with_squire(", active = 1", KICKS, r#"journey = [{ fight = "rat", times = 2 }]"#);
    assert!(
        story(&text)[1]
            .starts_with("Fight 2: Rat: Hero comes in for Squire. Rat uses Bite on Hero.")
    );
}

#[test]
fn a_healer_acts_between_fights_until_its_line_no_longer_applies_or_it_cannot_pay() {
    let hero = r#"actions = "kick", tactics = [{ use = "mend", when = "hp <= 85", between_fights = true }]"#;
    let more = r#"actions.mend = { cost = { mp = 3 }, target = "self", heal = 4 }
        journey = [{ fight = "rat", times = 5 }]"#;
    assert_eq!(along(hero, more), [100.0, 90.0, 88.0, 82.0, 72.0, 62.0]);
}

#[test]
fn a_status_that_is_given_between_fights_goes_into_the_next_one() {
    let hero = r#"actions = "kick", tactics = [{ use = "ward", between_fights = true }]"#;
    let more = r#"actions.ward = { uses = 1, target = "self", add_status = "warded" }
        statuses.warded = { guard = 0.5 }
        journey = [{ fight = "rat", times = 3 }]"#;
    assert_eq!(along(hero, more), [100.0, 90.0, 85.0, 75.0]);
}

#[test]
fn tactics_know_how_many_fights_are_left_in_all_and_before_a_rest() {
    let hero = r#"tactics = [{ use = "count" }]"#;
    let more = r#"actions.count = { damage = "100 + 10 * journey.fights_left + journey.fights_to_rest" }
        journey = [{ fight = "rat", times = 2 }, { fight = "rat", rest = { hp = 1 } }, { fight = "rat", times = 2 }]"#;
    let story = story(&rat_run(hero, more));
    for (leg, damage) in
        story.iter().filter(|leg| leg.starts_with("Fight")).zip([142, 131, 120, 111, 100])
    {
        assert!(leg.contains(&format!("takes {damage} ")), "{leg}");
    }
}

#[test]
fn a_gain_of_levels_raises_stats_and_keeps_what_is_missing() {
    let more = r#"journey = [{ fight = "rat", levels = 2, times = 2 }, { fight = "rat" }]"#;
    let text = rat_run(KICKS, more).replace("hp = 100", r#"hp = "100 * level""#);
    let run = run(&text, 1);
    assert_eq!(hp_along(&run), [100.0, 290.0, 480.0, 470.0]);
    assert_eq!(run.at_end.unwrap().hp.full, Some(500.0));
}

#[test]
fn a_drawn_fight_ends_the_journey_and_is_reported_as_such() {
    let more = "rules.round_limit = 2\njourney = [{ fight = 'rat' }, { rest = 'full' }]";
    let report = report(&request(&rat_run("actions = []", more), 5));
    let run = report.simulated.as_ref().unwrap();
    assert_eq!(
        [run.drawn, run.steps[0].drawn, run.lost, run.steps[1].through],
        [1.0, 1.0, 0.0, 0.0]
    );
    let notes = oddsmith_engine::summary::InWords::words(&report).summary().notes;
    assert!(
        notes.iter().any(|note| note.starts_with("5 journeys ended in a drawn fight")),
        "{notes:?}"
    );
}

#[test]
fn the_partys_flight_ends_the_journey_unless_the_step_allows_it_and_the_foes_flight_never_does() {
    let outcome = |hero: &str, step: &str| {
        let more = format!(
            r#"actions.run = {{ target = "self", flee = true }}
            actions.scare = {{ target = "foe", flee = true }}
            journey = [{{ fight = "rat", times = 2{step} }}]"#
        );
        let run = run(&rat_run(&format!("tactics = [{{ use = '{hero}' }}]"), &more), 1);
        (run.through, run.fled, hp_along(&run))
    };
    assert_eq!(outcome("run", ""), (0.0, 1.0, vec![100.0]));
    assert_eq!(outcome("run", ", may_flee = true"), (1.0, 0.0, vec![100.0, 90.0, 80.0]));
    assert_eq!(outcome("scare", ""), (1.0, 0.0, vec![100.0, 90.0, 80.0]));
}

#[test]
fn the_replay_tells_each_fight_and_what_happens_between() {
    let hero = r#"tactics = [{ use = "nova" }, { use = "quaff", when = "hp < 100", between_fights = true }]"#;
    let more = r#"actions.nova = { uses = 1, damage = 1 }
        actions.quaff = { item = "potion", target = "self", heal = 20 }
        journey = [{ fight = "rat", rest = { hp = 3, uses = "all" }, items = { potion = 1 }, levels = 1 }, { fight = "rat" }]"#;
    insta::assert_snapshot!(story(&rat_run(hero, more)).join("\n"));
}

#[test]
fn a_party_that_flees_rests_but_gains_nothing() {
    let more = r#"actions.run = { target = "self", flee = true }
        journey = [{ fight = "rat", may_flee = true, rest = { hp = 4 }, items = { potion = 1 }, levels = 1 },
            { fight = "rat", may_flee = true }]"#;
    let run = run(
        &rat_run("tactics = [{ use = 'run' }]", more).replace("hp = 100", "hp = '100 * level'"),
        1,
    );
    assert_eq!(hp_along(&run), [100.0, 94.0, 84.0]);
    assert_eq!(run.steps[0].encounters.get("rat").unwrap().flights, 1.0);
    assert_eq!(run.at_end.unwrap().items.get("potion").unwrap().mean, 2.0);
}

#[test]
fn a_fresh_resource_starts_anew_in_each_fight_while_its_condition_holds() {
    let used = |fresh: &str| {
        let hero = format!(
            "options.fresh.mp = '{fresh}', start.mp = 6, tactics = [{{ use = 'zap' }}, {{ use = 'kick' }}]"
        );
        let more =
            "actions.zap = { cost.mp = 6, damage = 1 }\njourney = [{ fight = 'rat', times = 3 }]";
        let legs = story(&rat_run(&hero, more));
        legs.iter().filter(|leg| leg.contains("Hero uses Zap")).count()
    };
    assert_eq!([used("1"), used("hp > 85"), used("0")], [3, 2, 1]);
}

#[test]
fn hp_above_the_usual_full_amount_goes_with_the_status_that_allowed_it() {
    let hero = "tactics = [{ use = 'grow' }, { use = 'mend' }, { use = 'kick' }]";
    let more = "statuses.giant.multiply.hp = 2
        actions.grow = { uses = 1, target = 'self', add_status = 'giant' }
        actions.mend = { uses = 1, target = 'self', heal = 500 }
        journey = [{ fight = 'rat', times = 2 }]";
    // The first fight ends at 190 of 200.
    assert_eq!(along(hero, more), [100.0, 100.0, 90.0]);
}
