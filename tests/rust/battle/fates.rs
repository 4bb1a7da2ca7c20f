//! Deaths and flights, from a scenario's rules to its figures and words.

use oddsmith::balance::{self, Answer, Fight, Figure, Question};
use oddsmith::battle::{Pick, Report, Request, VerdictKind};
use oddsmith_engine::balance::checked::sides_and_figures;
use oddsmith_engine::battle::ChartView;
use oddsmith_engine::battle::trial::Trial;
use oddsmith_engine::summary::InWords;

use crate::{changed, report};

/// One round, in which the hero gets away half of the time, and is otherwise felled half of the time.
const CHASE: &str = r#"
format = 1
rules = { round_limit = 1 }
sides = { a = { name = "Party", units = ["hero"] }, b = { name = "Pack", units = ["wolf"] } }
actions.run = { target = "self", hit_chance = 0.5, flee = true }
actions.bite = { hit_chance = 0.5, damage = 9 }
units.hero = { hp = 5, tactics = { use = "run" } }
units.wolf = { hp = 5, tactics = { use = "bite" } }
variants = [{ name = "Quick", set = { "actions.run.hit_chance" = 0.8 } }]
checks = [{ figure = "a_flees", min = 0.4, max = 0.6 }, { figure = "draw", max = 0.3 }]
"#;

/// The wolf fells the squire, who has one roll to survive before the knight fells the wolf.
const LAST_BREATH: &str = r#"
format = 1
rules = { first = "b" }
sides.a = { name = "Party", units = ["squire", "knight"] }
sides.b = { name = "Pack", units = ["wolf"] }
actions.strike = { damage = 9 }
units.squire = { hp = 5, options = { dying = { roll = "1d4", dc = 2, dies_after = 1 } } }
units.knight = { hp = 5 }
units.wolf = { hp = 5, tactics = { use = "strike", on = "first" } }
variants = [{ name = "Frail", set = { "units.squire.options.dying.dc" = 4 } }]
checks = [{ figure = "a_anyone_dies", min = 0.2, max = 0.3 }, { figure = "b_anyone_dies", min = 0.9 }]
"#;

fn request(scenario: &str, set: &[&str]) -> Request {
    let mut request = Request::new(scenario);
    (request.set, request.runs) = (set.iter().map(|&change| change.into()).collect(), 4000);
    request.variants = true;
    request
}

#[track_caller]
fn assert_near(shares: &[f64], truths: &[f64]) {
    let is_near = shares.iter().zip(truths).all(|(share, truth)| (share - truth).abs() < 0.03);
    assert!(is_near, "{shares:?} is not {truths:?}");
}

fn printed(report: &Report) -> String {
    report.words().summary().to_terminal()
}

#[test]
fn a_flight_is_no_win_loss_or_draw() {
    let report = report(&request(CHASE, &[]));
    let (run, change) = (report.simulated.as_ref().unwrap(), report.variants[0].difference);
    assert_near(&[run.a.flees, run.b.win, run.draw], &[0.5, 0.25, 0.25]);
    assert_eq!((run.a.win, run.b.flees), (0.0, 0.0));
    assert!(run.a.flees_low < run.a.flees && run.a.flees < run.a.flees_high);
    assert_near(&[change.a_flees.value, change.draw.value], &[0.3, -0.15]);
    let hero = run.units.get("hero").unwrap();
    assert_eq!((hero.flees, hero.down, hero.dies), (run.a.flees, run.b.win, run.b.win));

    let bar = report.words().summary().headline.unwrap().bar;
    assert!((bar.iter().map(|part| part.1).sum::<f64>() - 1.0).abs() < 1e-12);
    let legend = report.words().chart(ChartView::ByRound).unwrap().series;
    assert_eq!(legend[1].text, "Still fighting, or fled");
    insta::assert_snapshot!(printed(&report));
}

#[test]
fn a_fight_that_is_mostly_fled_has_no_winner() {
    for (chance, start) in [("0.9", "Party flees in "), ("1", "Party flees from every battle")] {
        let set = format!("actions.run.hit_chance={chance}");
        let verdict = report(&request(CHASE, &[&set])).verdict.unwrap();
        assert_eq!((verdict.kind, verdict.winner), (VerdictKind::Fled, None));
        assert!(verdict.text.starts_with(start), "{}", verdict.text);
    }
}

#[test]
fn a_fled_battle_can_be_replayed() {
    let mut request = request(CHASE, &["actions.run.hit_chance=0.01"]);
    request.replay = Some(Pick::Fled);
    let replay = report(&request).replay.unwrap();
    let last = &replay.log.last().unwrap().text;
    assert!(replay.winner.is_none() && last.contains("flight of Party"), "{last}");
    assert_eq!(replay.fled, Some(oddsmith::Side::A));
    request.set = vec!["actions.run.hit_chance=0".into()];
    assert!(printed(&report(&request)).contains("There is nothing to replay: no side fled"));
}

#[test]
fn where_fleeing_is_a_loss_no_side_flees() {
    let report = report(&request(CHASE, &["rules.fleeing=loss"]));
    let run = report.simulated.as_ref().unwrap();
    assert_near(&[run.b.win, run.units.get("hero").unwrap().flees], &[0.75, 0.5]);
    assert!(run.a.flees == 0.0 && !report.words().can_be_fled());
}

#[test]
fn a_fight_without_flights_or_rules_for_dying_shows_neither() {
    let request = changed("squads", &[]);
    let text = printed(&report(&request)).to_lowercase();
    assert!(!["flee", "fled", "dies"].iter().any(|word| text.contains(word)), "{text}");
    let offered = |text: &str| sides_and_figures(&Fight::Scenario(text.into())).1;
    use Figure::*;
    assert_eq!(
        offered(&request.scenario),
        [Win, Loss, Draw, AAnyoneFalls, BAnyoneFalls, Rounds, HpCost, ResourceCost]
    );
    assert!(offered(CHASE).contains(&Figure::AFlees) && !offered(CHASE).contains(&Figure::BFlees));
    assert!(offered(LAST_BREATH).contains(&Figure::AAnyoneDies));
}

#[test]
fn a_fall_need_not_be_a_death() {
    let report = report(&request(LAST_BREATH, &[]));
    let (run, change) = (report.simulated.as_ref().unwrap(), report.variants[0].difference);
    let squire = run.units.get("squire").unwrap();
    assert_eq!((run.a.anyone_falls, squire.down, run.b.anyone_dies), (1.0, 1.0, 1.0));
    assert_near(&[run.a.anyone_dies, squire.dies, change.a_anyone_dies.value], &[0.25, 0.25, 0.5]);
    insta::assert_snapshot!(printed(&report));
}

#[test]
fn checks_measure_deaths_and_flights() {
    for scenario in [CHASE, LAST_BREATH] {
        let question = Question::Check(Default::default());
        let report = balance::Request::new(Fight::Scenario(scenario.into()), question).run();
        let Answer::Check(checks) = report.unwrap().answer else { panic!("no checks") };
        assert!(checks.passed, "{checks:?}");
    }
}

/// Whoever strikes fells the other and itself.
const BLAST: &str = r#"
format = 1
rules = { first = "random" }
sides = { a = { name = "Red", units = ["imp"] }, b = { name = "Blue", units = ["bat"] } }
actions.blast = { target = "everyone", damage = 9 }
units.imp = { hp = 5, tactics = { use = "blast" } }
units.bat = { hp = 5, tactics = { use = "blast" } }
"#;

#[test]
fn the_report_says_who_wins_a_double_knock_out() {
    for (rule, in_rules, in_note) in [
        ("draw", "by lot · a draw after", "knock-out, which is a draw."),
        ("b", "Blue wins a double knock-out", "knock-out, which is a win for Blue."),
        ("attacker", "the attacker wins a double knock-out", "knock-out: a win for Red in "),
    ] {
        let text = printed(&report(&request(BLAST, &[&format!("rules.double_knockout={rule}")])));
        assert!(text.contains(in_rules) && text.contains(in_note), "{text}");
    }
}

#[test]
fn the_line_of_rules_tells_of_ties_and_alternating_sides() {
    let rules = |set: &[&str]| report(&request(BLAST, set)).words().summary().inputs.remove(2).text;
    assert!(rules(&["rules.alternate=true"]).contains("each opening in turn"));
    assert!(rules(&["rules={ order = 'initiative', ties = 'b' }"]).contains("ties go to Blue"));
}

#[test]
fn an_action_is_used_if_only_a_sequence_or_a_status_uses_it() {
    let scenario = r#"
        format = 1
        sides = { a = { units = ["knight"] }, b = { units = ["ogre"] } }
        actions.cut = { damage = "1d4" }
        actions.two_cuts = { sequence = ["cut", "cut"] }
        actions.prick = { damage = 1 }
        actions.club = { damage = 3 }
        actions.spare = { damage = 1 }
        statuses.thorny = { triggers = { event = "damaged", use = "prick" } }
        units.ogre = { hp = 30, start = { statuses = "thorny" }, tactics = { use = "club" } }
        [units.knight]
        hp = 30
        tactics = { use = "two_cuts" }
        triggers = [{ event = "before_dealing", add = 1 }, { event = "dodge", use = "cut" }]
    "#;
    let report = report(&request(scenario, &[]));
    let places: Vec<_> = report.warnings.iter().map(|warning| &warning.place).collect();
    assert_eq!(places, ["units.knight.triggers[1]", "actions.spare"], "{:?}", report.warnings);
    insta::assert_snapshot!(printed(&report));
}

#[test]
fn a_pairing_of_units_favours_neither_side() {
    let scenario = BLAST
        .replace("first = \"random\"", "order = 'initiative', ties = 'a', double_knockout = 'a'");
    let pairing = Trial::new(&scenario).unwrap().pairing(["imp", "bat"]).unwrap().to_string();
    assert!(!pairing.contains("ties") && !pairing.contains("double_knockout"), "{pairing}");
}
