use oddsmith::duel::{Request, VerdictKind};
use oddsmith_engine::duel::{ChartView, PRESETS};
use oddsmith_engine::summary::InWords;

use crate::duel;

fn verdict(request: &Request) -> (VerdictKind, String) {
    let verdict = request.run().expect("a valid duel").verdict.expect("a verdict");
    (verdict.kind, verdict.text)
}

#[test]
fn the_default_duel_reads_well_in_a_chat_and_in_a_terminal() {
    let summary = Request::default().run().unwrap().words().summary();
    insta::assert_snapshot!(summary.to_chat());
    insta::assert_snapshot!(summary.to_terminal());
}

#[test]
fn the_working_shows_why_the_archer_has_no_hope() {
    let report = PRESETS[1].request().run().unwrap();
    let working = report.words().working();
    let lines = working.steps.iter().flat_map(|step| &step.lines);
    let lines: Vec<String> = lines.map(|(who, line)| format!("{}: {line}", who.text)).collect();
    let notes = report.words().summary().notes.join("\n");
    insta::assert_snapshot!(format!("{}\n{}\n{notes}", lines.join("\n"), working.conclusion));
}

#[test]
fn the_third_preset_is_a_close_fight() {
    let win = PRESETS[2].request().run().unwrap().exact.unwrap().a.win;
    assert!((0.47..0.53).contains(&win), "{win}");
}

#[test]
fn a_verdict_claims_no_more_than_is_known() {
    use VerdictKind::*;
    for (a, b, kind, text) in [
        ("50/50/50/1", "50/50/50/1", Even, "An even fight, with 50.0% of battles each"),
        ("40/15/80/50", "65/70/30/150", Win, "Fighter B wins over 99.9999% of battles"),
        ("0/0/0/10", "5/0/0/10", Win, "Fighter B wins every battle"),
        ("0/10/10/50", "0/10/10/50", Draw, "Nobody can win, so it is a draw"),
        (
            "50/50/50/100",
            "50.001/50/50/100",
            Win,
            "Fighter B wins by a hair, with 50.0% of battles",
        ),
        ("1/1e5/1/1", "1/1e6/1/1", Draw, "A draw in 89.6% of battles"),
    ] {
        assert_eq!(verdict(&duel(a, b)), (kind, text.to_owned()));
    }
    let mut close = duel("50/50/50/100", "50.001/50/50/100");
    close.rules.luck = oddsmith::luck::Model::Deck;
    assert_eq!(verdict(&close), (TooClose, "Too close to call".to_owned()));
}

#[test]
fn a_defense_of_100_is_pointed_out_unless_defense_is_flat() {
    let mut request = duel("30/90/10/40", "45/100/20/35");
    let report = request.run().unwrap();
    assert!(report.words().suggests_flat_defense());
    assert!(
        report.words().summary().notes[..]
            .concat()
            .contains("Fighter B’s defense of 100 cuts Fighter A’s damage to 1")
    );
    request.rules.flat_defense = Some(0.5);
    assert!(!request.run().unwrap().words().suggests_flat_defense());
}

#[test]
fn many_draws_are_in_the_verdict_and_the_working() {
    let mut request = Request::default();
    request.rules.round_limit = 3;
    assert_eq!(verdict(&request).1, "Guardian wins 42.2% of battles, and 47.3% are draws");
    assert!(
        request
            .run()
            .unwrap()
            .words()
            .working()
            .conclusion
            .contains("after 3 rounds, it is a draw")
    );
}

#[test]
fn battles_that_were_not_played_are_not_claimed() {
    let text = duel("0/1/1/1", "0/1/1/1").run().unwrap().words().summary().to_terminal();
    assert!(!text.to_lowercase().contains("simulated"), "{text}");
}

#[test]
fn under_the_gauge_the_working_compares_rounds() {
    let mut request = duel("80/20/240/120", "60/60/60/100");
    request.rules.order = oddsmith::duel::Order::Gauge;
    assert!(
        request
            .run()
            .unwrap()
            .words()
            .working()
            .conclusion
            .contains("about 4 attacks, or about 16 rounds")
    );
}

#[test]
fn twins_get_names_that_tell_them_apart() {
    let mut request = Request::default();
    (request.a.name, request.b.name) = ("Orc".into(), " Orc\n".into());
    assert_eq!(request.run().unwrap().words().summary().title, "Orc A vs Orc B");
}

#[test]
fn the_charts_hold_the_known_figures() {
    let report = Request::default().run().unwrap();
    let figures = |view, at: usize| report.words().chart(view).unwrap().points[at].figures.clone();
    assert_eq!(figures(ChartView::ByRound, 2), ["0%", "100%", "0%"]);
    assert_eq!(figures(ChartView::ByRound, 3), ["10.6%", "47.3%", "42.2%"]);
    assert_eq!(figures(ChartView::Lengths, 3), ["6.2%", "25.9%"]);
    let last = report.words().chart(ChartView::ByBattles).unwrap().points.pop().unwrap();
    assert_eq!((last.label.as_str(), last.figures[1].as_str()), ("100,000", "80.4%"));
}
