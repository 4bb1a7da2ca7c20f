//! Suggested tactics, and the report that sets them beside random and best play.

use oddsmith::battle::best::{Measure, Report, Request, Suggested};
use oddsmith::battle::preset;
use oddsmith::{Job, Method, Reply, Side};
use oddsmith_engine::battle::file::Document;
use oddsmith_engine::battle::suggest::{self, SuggestJob};
use oddsmith_engine::job::run_here;
use oddsmith_engine::summary::InWords;

use crate::best_play::{HEALER, small_fights};
use crate::support::on_workers;

pub fn quickly(text: &str) -> Request {
    let mut request = Request::new(text);
    (request.effort, request.seed) = (0.01, 1);
    request
}

pub fn answer(request: &Request) -> Report {
    request.run().unwrap_or_else(|problems| panic!("{problems}"))
}

fn suggested(text: &str) -> Suggested {
    answer(&quickly(text)).suggested.expect("figures")
}

fn sentences(suggested: &Suggested) -> Vec<&str> {
    suggested.changes.iter().map(|change| &*change.text).collect()
}

/// The search for suggestions by itself.
fn search(text: &str, seconds: f64) -> suggest::Suggested {
    let settings = suggest::Settings { side: Side::A, seed: 1, seconds };
    run_here(SuggestJob::new(&Document::read(text).expect("TOML"), settings)).expect("a search")
}

/// A hero against an ogre, with these keys for each. The hero goes first.
fn hero_and_ogre(hero: &str, ogre: &str) -> String {
    format!(
        r#"sides = {{ a = {{ name = "Hero", units = "hero" }}, b = {{ name = "Ogre", units = "ogre" }} }}
        units.hero = {{ {hero} }}
        units.ogre = {{ {ogre} }}
        [actions]
        poke = {{ damage = "1d2" }}
        cut = {{ damage = "1d6 + 2" }}
        meteor = {{ damage = 99 }}
        mend = {{ target = "self", heal = 20, uses = 2 }}
        "#
    )
}

#[test]
fn suggestions_close_two_thirds_of_the_gap_in_the_small_fights() {
    for (text, tactics, best) in small_fights() {
        let mut request = quickly(text);
        request.effort = 0.02;
        let report = answer(&request);
        let Suggested { play, changes, scenario, .. } = report.suggested.unwrap();
        assert_eq!(play.method, Method::Exact);
        assert!((play.win - tactics) / (best - tactics) >= 2.0 / 3.0, "{}: {changes:?}", play.win);
        assert!((report.tactics.unwrap().win - tactics).abs() < 1e-9);
        assert!((report.best.unwrap().win - best).abs() < 1e-9);
        assert!((1..=3).contains(&changes.len()) && changes.iter().all(|it| it.gain.low > 0.0));

        let mut again = oddsmith::battle::Request::new(scenario);
        again.runs = 20_000;
        assert!((crate::report(&again).simulated.unwrap().a.win - play.win).abs() < 0.015);
    }
}

#[test]
fn suggestions_beat_the_best_heal_threshold_against_the_dragon() {
    let best_threshold = (30..=42).step_by(2).map(|percent| {
        let request = crate::changed("dragon", &[&format!("values.heal_below={percent}%")]);
        crate::report(&request).simulated.unwrap().a.win
    });
    let found = search(preset("dragon").unwrap(), 4.0);
    assert!(found.changed.wins().interval().0 > best_threshold.fold(0.0, f64::max));
}

#[test]
fn suggestions_gain_more_than_sampling_error_in_the_larger_presets() {
    for (id, seconds) in [("gamble", 1.0), ("boss", 2.0)] {
        let found = search(preset(id).unwrap(), seconds);
        let [typed, changed] = [found.typed, found.changed].map(|it| it.wins().interval());
        assert!(changed.0 > typed.1, "{id}: {typed:?} {changed:?}");
    }
}

#[test]
fn a_report_reads_well() {
    insta::assert_snapshot!(answer(&quickly(HEALER)).words().summary().to_terminal());
}

#[test]
fn a_journey_learns_to_save_its_one_bomb_for_the_troll() {
    let text = r#"
        sides.a = { units = "hero" }
        encounters = { rat.units = "rat", troll.units = "troll" }
        journey = [{ fight = "rat", times = 2 }, { fight = "troll" }]
        actions = { bomb = { uses = 1, damage = 30 }, cut = { damage = "1d6" }, bite = { damage = "1d2" }, club = { damage = "2d6" } }
        [units]
        hero = { hp = 30, tactics = [{ use = "bomb" }, { use = "cut" }] }
        rat = { hp = 4, actions = "bite" }
        troll = { hp = 35, actions = "club" }"#;
    let report = answer(&quickly(text));
    let (random, tactics) = (report.random.unwrap(), report.tactics.unwrap());
    let suggested = report.suggested.unwrap();
    assert!(report.is_journey && tactics.win < 0.02 && suggested.play.win > 0.9, "{suggested:?}");
    // At random the bomb sometimes lasts.
    assert!(random.win_low > tactics.win_high && random.win < 0.5);
    assert_eq!(report.best.unwrap().win, suggested.play.win);
    assert!(sentences(&suggested)[0].starts_with("Hero: use Bomb"));
    let mut again = oddsmith::battle::journey::Request::new(suggested.scenario);
    again.runs = 1000;
    assert!(again.run().unwrap().simulated.unwrap().through > 0.9);
}

#[test]
fn a_side_without_tactics_gets_some_from_its_own_actions_only() {
    let text =
        hero_and_ogre(r#"hp = 30, actions = ["cut", "mend"]"#, r#"hp = 40, actions = "cut""#);
    let suggested = suggested(&text);
    assert!(sentences(&suggested).iter().any(|it| it.starts_with("Hero: use Mend on itself when")));
    assert!(!suggested.scenario.contains("\"meteor\""), "{}", suggested.scenario);
}

#[test]
fn a_unit_that_picks_from_all_attacks_keeps_them_when_it_gets_a_tactic() {
    let text = crate::best_play::GAMBLER.replace("actions = [\"jab\", \"lunge\"]", "").replace(
        "sword = { damage = \"between(5, 11)\" }",
        "sword = { damage = \"between(5, reach)\" }",
    );
    let suggested = suggested(&(text + "reach = 11"));
    assert!(suggested.play.win > 0.6);
    assert!(
        suggested.scenario.contains("actions = [\"jab\", \"lunge\"]"),
        "{}",
        suggested.scenario
    );
}

#[test]
fn a_named_threshold_is_tuned_where_it_is_named() {
    let text =
        HEALER.replace("< 0.7", "< heal_below") + "[values]\nheal_below = 0.7 # of full HP\n";
    let scenario = suggested(&text).scenario;
    assert!(scenario.contains("< heal_below") && scenario.contains("# of full HP"), "{scenario}");
    assert!(!scenario.contains("0.7"), "{scenario}");
}

#[test]
fn a_value_that_the_rules_depend_on_is_never_changed() {
    let text = HEALER.replace("hp_share < 0.7", "hp < level");
    let text = text.replace("hp = 60", "hp = { 1 = 5, 28 = 60 }") + "[values]\nlevel = 28\n";
    let suggested = suggested(&text);
    assert!(suggested.scenario.contains("level = 28"), "{}", suggested.scenario);
    assert!((0.35..0.46).contains(&suggested.play.win), "{suggested:?}");
}

#[test]
fn a_line_is_changed_rather_than_hidden_behind_a_new_one() {
    let text = r#"
        sides = { a = { units = "ranger", items.potion = 1 }, b.units = ["archer", "hound"] }
        [actions]
        axe = { damage = "1d4 + 5" }
        potion = { item = "potion", target = "self", heal = 16 }
        bow = { damage = "1d4 + 4" }
        bite = { damage = 2 }
        [units]
        ranger = { hp = 26, tactics = [{ use = "potion", when = "user.hp_share < 0.8" }, { use = "axe", on = "lowest_hp" }] }
        archer = { hp = 22, actions = "bow" }
        hound = { hp = 16, actions = "bite" }"#;
    let found = search(text, 1.0);
    let texts: Vec<&str> = found.suggestions.iter().map(|it| &*it.text).collect();
    assert!(found.changed.wins().value() > 0.9, "{texts:?}");
    assert!(texts.len() == 2 && texts.iter().all(|it| it.contains("instead of")), "{texts:?}");
}

#[test]
fn side_b_can_be_asked_about() {
    let hero = r#"hp = 30, tactics = { use = "cut" }"#;
    let mut request =
        quickly(&hero_and_ogre(hero, r#"hp = 33, tactics = [{ use = "poke" }, { use = "cut" }]"#));
    request.side = Side::B;
    let report = answer(&request);
    assert_eq!((&*report.side_name, report.tactics.unwrap().win), ("Ogre", 0.0));
    assert!(report.suggested.as_ref().unwrap().play.win > 0.4);
    assert_eq!(report.words().unused_in_words().unwrap(), "Best play never uses Ogre’s Poke.");
}

#[test]
fn where_wins_say_nothing_hp_are_compared() {
    let poking = r#"hp = 60, tactics = [{ use = "poke" }, { use = "cut" }]"#;
    for (ogre, measure, start) in [
        (r#"hp = 20, actions = "poke""#, Measure::HpLeft, "Hero nearly always wins. For HP left"),
        (r#"hp = 150, actions = "cut""#, Measure::DamageDealt, "Hero hardly ever wins. For damage"),
    ] {
        let report = answer(&quickly(&hero_and_ogre(poking, ogre)));
        assert_eq!(report.measure, measure);
        assert!(report.verdict.as_ref().unwrap().starts_with(start), "{:?}", report.verdict);
        let change = &report.words().suggestions()[0];
        assert!(change.measure == measure && change.gain.low > 0.1, "{change:?}");
        let bars: Vec<f64> =
            report.words().bars().iter().flat_map(|it| it.figure.as_ref()?.0.value).collect();
        assert!(bars[1] < bars[0] && bars[0] < bars[2] && bars[2] <= bars[3], "{bars:?}");
    }
}

#[test]
fn a_fight_with_nothing_to_choose_says_so() {
    let plain = r#"hp = 30, actions = "cut""#;
    for exact in [true, false] {
        let mut request = quickly(&hero_and_ogre(plain, plain));
        request.exact = exact;
        let report = answer(&request);
        assert_eq!(report.verdict.as_deref(), Some("Hero has nothing to choose"));
        assert!(!report.has_choices && report.words().suggestions().is_empty());
    }
}

#[test]
fn a_unit_on_both_sides_is_left_alone() {
    let text = hero_and_ogre(r#"hp = 30, tactics = [{ use = "poke" }, { use = "cut" }]"#, "hp = 1");
    let report = answer(&quickly(&text.replace("units = \"ogre\"", "units = \"hero\"")));
    assert!(report.words().suggestions().is_empty());
    assert!(report.words().notes().iter().any(|note| note.contains("on both sides")));
}

#[test]
fn best_play_is_never_shown_under_other_tactics_even_halfway() {
    let mut request = quickly(HEALER);
    request.exact = false;
    let (mut job, mut early_suggestions) = (Job::new(request).unwrap(), 0);
    while let Some(task) = job.next_task() {
        job.accept(task.run());
        let Reply::Best(report) = job.reply() else { panic!("another reply") };
        let Some((best, suggested)) = report.best.zip(report.suggested) else { continue };
        assert!(
            best.method == Method::Simulated
                && best.win >= suggested.play.win.max(report.tactics.unwrap().win)
        );
        early_suggestions += usize::from(!report.done && !suggested.changes.is_empty());
    }
    assert!(job.is_done() && early_suggestions > 0);
}

#[test]
fn the_answer_is_the_same_on_any_number_of_workers() {
    for text in [preset("dragon").unwrap(), include_str!("known/cave.toml")] {
        assert_eq!(on_workers(quickly(text), 7), Reply::Best(answer(&quickly(text))));
    }
}

#[test]
fn a_bad_request_lists_its_problems() {
    let mut request = quickly(&HEALER.replace("hp = 60", "hp = -1"));
    request.effort = 0.0;
    let problems = request.run().unwrap_err();
    assert_eq!(
        problems.iter().map(|it| &*it.place).collect::<Vec<_>>(),
        ["effort", "units.ogre.hp"]
    );
}

#[test]
fn the_verdict_starts_from_tactics_that_are_worse_than_random_play() {
    let hero = r#"hp = 10, actions = ["cut"], tactics = [{ use = "poke" }]"#;
    let report = answer(&quickly(&hero_and_ogre(hero, r#"hp = 10, actions = ["cut"]"#)));
    assert!(report.tactics.unwrap().win + 0.04 < report.random.unwrap().win);
    assert!(report.verdict.unwrap().contains("% with your tactics to "));
}

#[test]
fn with_nothing_to_choose_all_ways_to_play_have_one_figure() {
    let unit = r#"hp = 20, actions = ["cut"]"#;
    let mut request = quickly(&hero_and_ogre(unit, unit));
    request.exact = false;
    let report = answer(&request);
    let wins = [report.random, report.tactics, report.best].map(|it| it.unwrap().win);
    assert_eq!(wins, [report.suggested.unwrap().play.win; 3]);
}
