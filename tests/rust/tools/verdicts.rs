//! No verdict names a winner that its fight does not have.

use oddsmith::balance::roster::{self, Source};
use oddsmith::battle::{self, VerdictKind};
use oddsmith::{Side, duel};
use oddsmith_engine::summary::InWords;

#[test]
fn a_battle_that_is_mostly_draws_has_no_winner() {
    for (aim, kind, winner) in
        [(0.2, VerdictKind::Draw, None), (0.8, VerdictKind::Win, Some(Side::A))]
    {
        let mut request = battle::Request::new(format!(
            r#"rules.round_limit = 1
            sides = {{ a.units = "archer", b.units = "post" }}
            actions.shoot = {{ damage = 1, hit_chance = {aim} }}
            units = {{ archer.hp = 1, post = {{ hp = 1, actions = [] }} }}"#
        ));
        request.runs = 500;
        let verdict = request.run().unwrap().verdict.unwrap();
        assert_eq!((verdict.kind, verdict.winner), (kind, winner));
    }
}

#[test]
fn a_duel_that_is_mostly_draws_has_no_winner_exact_or_simulated() {
    for crit in [0.0, 0.1] {
        let mut request = duel::Request::default();
        (request.rules.round_limit, request.rules.crit, request.runs) = (3, crit, 5000);
        request.rules.miss = 0.3;
        let report = request.run().unwrap();
        let (verdict, run) = (report.verdict.unwrap(), report.simulated.unwrap());
        assert!((run.a.win - run.b.win).abs() > 0.03, "one side is the favourite");
        assert_eq!((verdict.kind, verdict.winner), (VerdictKind::Draw, None));
    }
}

#[test]
fn a_roster_names_no_single_leader_among_equals() {
    for (rows, start) in [
        ("Ann,0,1,1,9\nBob,0,2,1,9", "Nobody leads"),
        ("Ann,9,1,1,9\nBob,9,1,1,9\nRat,1,1,1,1", "Ann, Bob share the lead"),
        ("Ann,9,1,1,9\nRat,1,1,1,1", "Ann leads"),
    ] {
        let table = Source::Table(format!("Name,ATK,DEF,SPD,HP\n{rows}"));
        let headline =
            roster::Request::new(table).run().unwrap().words().summary().headline.unwrap();
        assert!(headline.text.starts_with(start), "{}", headline.text);
    }
}
