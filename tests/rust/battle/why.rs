//! The sentences on what sets side A's losses apart from its wins.

use oddsmith::Side;
use oddsmith::battle::{Contrast, Report, Request};
use oddsmith_engine::summary::InWords;

use crate::{changed, report};

fn run(scenario: &str, seed: u64) -> Report {
    let mut request = Request::new(scenario);
    (request.runs, request.seed) = (4000, seed);
    report(&request)
}

fn about(contrast: &Contrast) -> (&str, Side, Option<&str>, Option<&str>) {
    (contrast.event, contrast.side, contrast.unit.as_deref(), contrast.object.as_deref())
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.035, "{found} is not near {expected}");
}

/// The foe can be felled only in round 10, and only while `condition` holds for the hero. In round 11 it fells everyone.
fn decided_by(condition: &str, party: &str, foe: &str, more: &str) -> String {
    format!(
        r#"
        sides.a = {{ name = "Party", {party} }}
        sides.b = {{ units = ["ogre"] }}
        actions.finish = {{ damage = 1000 }}
        actions.doom = {{ target = "all_foes", damage = 1000 }}
        units.hero = {{ hp = 100, mp = 3, tactics = [{{ use = "finish", when = "round_number == 10 && {condition}" }}], actions = [] }}
        units.ogre = {{ hp = 1000, actions = [], tactics = [{{ use = "doom", when = "round_number == 11" }}, {foe}] }}
        {more}"#
    )
}

#[test]
fn the_unit_whose_fall_decides_the_fight_is_named() {
    // The ogre fells one of three in round 1, and the party wins unless that is the hero.
    let report = run(
        &decided_by(
            "true",
            r#"units = ["hero", "page", "page"]"#,
            r#"{ use = "finish", when = "round_number == 1" }"#,
            "units.page = { hp = 10, actions = [] }",
        ),
        1,
    );
    let [only] = &report.why[..] else { panic!("{:#?}", report.why) };
    assert_eq!(about(only), ("falls_first", Side::A, Some("hero"), None));
    assert_near(only.share, 1.0 / 3.0);
    assert_eq!((only.win, only.other_win), (0.0, 1.0));
    let (start, figures) = only.text.split_once("of battles), ").expect("a share of battles");
    assert!(start.starts_with("When Hero falls first on its side (3"), "{start}");
    assert_eq!(figures, "Party wins under 0.3%, against over 99.8% when an ally does.");
}

#[test]
fn a_status_that_decides_the_fight_is_named() {
    let curse = r#"
        statuses.cursed = {}
        actions.hex = { add_status = { status = "cursed", chance = "40%" } }"#;
    let foe = r#"{ use = "hex", when = "round_number == 2" }"#;
    let report = run(&decided_by("!cursed", r#"units = ["hero"]"#, foe, curse), 2);
    let [only] = &report.why[..] else { panic!("{:#?}", report.why) };
    assert_eq!(about(only), ("gets", Side::A, Some("hero"), Some("cursed")));
    assert!(only.text.starts_with("When Hero gets Cursed by round 2 ("), "{}", only.text);
    assert_near(only.share, 0.4);
}

#[test]
fn a_resource_or_an_item_that_runs_out_early_is_named_with_its_round() {
    // In each of rounds 1 to 3 the hero may spend one of three, and wins if any is left.
    for (cost, left, object, words) in [
        ("cost = { mp = 1 }", "mp > 0", "mp", "When Hero runs out of MP by round 3 ("),
        (
            "item = \"tonic\"",
            "items.tonic > 0",
            "tonic",
            "When Party uses its last Tonic by round 3 (",
        ),
    ] {
        let sip = format!(r#"actions.sip = {{ target = "self", heal = 1, {cost} }}"#);
        let scenario = decided_by(left, r#"units = ["hero"], items = { tonic = 3 }"#, "", &sip)
            .replacen(
                "\" }], actions",
                r#"" }, { use = "sip", chance = "60%", when = "round_number <= 3" }], actions"#,
                1,
            );
        let report = run(&scenario, 3);
        let [only] = &report.why[..] else { panic!("{:#?}", report.why) };
        assert_eq!((only.event, only.object.as_deref()), ("runs_out", Some(object)));
        assert!(only.text.starts_with(words), "{}", only.text);
        assert_near(only.share, 0.6 * 0.6 * 0.6);
    }
}

const TWINS: &str = r#"
    rules.order = "initiative"
    rules.initiative = "1d20"
    sides.a = { name = "Left", units = ["twin"] }
    sides.b = { name = "Right", units = ["twin"] }
    actions.hit = { damage = 10 }
    units.twin = { hp = 50 }"#;

#[test]
fn who_opens_is_said_once_and_a_lone_units_fall_is_not_said() {
    let report = run(TWINS, 4);
    let [only] = &report.why[..] else { panic!("{:#?}", report.why) };
    assert_eq!(about(only), ("opens", Side::A, None, None));
    assert_near(only.share, 0.5);
    assert_eq!((only.win, only.other_win), (1.0, 0.0));
}

#[test]
fn a_unit_that_both_sides_have_is_named_with_its_side() {
    let scenario = TWINS.replace("damage = 10", "damage = 10, hit_chance = 0.7");
    let texts: Vec<String> = run(&scenario, 5).why.into_iter().map(|it| it.text).collect();
    for start in ["When Twin of Left misses", "When Twin of Right misses"] {
        assert!(texts.iter().any(|text| text.starts_with(start)), "{texts:#?}");
    }
}

#[test]
fn a_fall_that_ends_the_battle_is_not_a_reason() {
    // One blow, in any round, fells the whole party or nobody.
    let foe = r#"{ use = "doom", chance = "1 / 12" }"#;
    let page = "units.page = { hp = 10, actions = [] }";
    let report = run(&decided_by("true", r#"units = ["hero", "page"]"#, foe, page), 6);
    assert_near(report.simulated.expect("figures").a.win, (11.0_f64 / 12.0).powi(9));
    assert_eq!(report.why, []);
}

#[test]
fn nothing_is_said_where_a_lot_happens_and_none_of_it_matters() {
    let noise = r#"
        statuses.muddy = { duration = 1 }
        actions.jab = { damage = 6, hit_chance = "70%", crit_chance = "20%" }
        actions.splash = { cost = { mp = 1 }, add_status = { status = "muddy", chance = "50%" } }
        units.page = { hp = 10, mp = 2, tactics = [{ use = { jab = 1, splash = 1 } }] }
        units.squire = { hp = 15, mp = 3, tactics = [{ use = { jab = 1, splash = 1 } }] }
        rules = { order = "initiative", initiative = "1d20" }"#;
    let foe = r#"{ use = "jab", when = "target.max_hp < 100" }"#;
    for chance in ["50%", "99%"] {
        let scenario = decided_by("true", r#"units = ["hero", "page", "squire"]"#, foe, noise)
            .replace(r#""finish","#, &format!(r#""finish", chance = "{chance}","#));
        for seed in 0..10 {
            let report = run(&scenario, seed);
            assert!((0.4..0.999).contains(&report.simulated.expect("figures").a.win));
            assert_eq!(report.why, [], "{chance}, seed {seed}");
        }
    }
}

#[test]
fn nothing_is_said_without_both_wins_and_losses_or_over_a_few_battles() {
    for hp in ["units.dragon.hp=100", "units.dragon.hp=100000"] {
        assert_eq!(report(&changed("dragon", &[hp])).why, []);
    }
    let mut few = changed("dragon", &[]);
    few.runs = 30;
    assert_eq!(report(&few).why, []);
}

#[test]
fn a_longer_run_has_the_same_sentences_and_says_which_battles_they_are_from() {
    let [short, long] = [4000, 30_000].map(|runs| {
        let mut request = changed("dragon", &[]);
        request.runs = runs;
        report(&request)
    });
    assert_eq!(about(&long.why[0]), ("uses", Side::B, Some("dragon"), Some("breath")));
    assert_eq!(short.why, long.why);
    let summary = long.words().summary();
    assert!(summary.notes[0].contains("the first 4,000 battles"), "{:?}", summary.notes);
    for text in [summary.to_terminal(), summary.to_chat(), summary.to_markdown()] {
        let at = |words: &str| text.find(words).expect(words);
        assert!(at("wins") < at(&long.why[0].text) && at(&long.why[0].text) < at("Rules"));
    }
}

#[test]
fn a_variant_has_the_sentences_that_it_would_have_alone() {
    let mut request = changed("tabletop", &[]);
    request.variants = true;
    let alone = report(&changed("tabletop", &["units.wolf.count=8"]));
    assert!(!alone.why.is_empty());
    assert_eq!(report(&request).variants[1].why, alone.why);
}
