//! A fight's warnings travel with every answer about it.

use oddsmith::balance::roster::{self, Source};
use oddsmith::balance::{Best, Check, Dial, Fight, Question, Request, Solve, Sweep};
use oddsmith::{Problem, Reply, battle, duel};
use oddsmith_engine::summary::InWords;

use crate::support::on_workers;

/// The archer's damage has no value against an ogre with less armor than 2.
fn fight(armor: u32, more: &str) -> String {
    format!(
        r#"sides = {{ a.units = "archer", b.units = "ogre" }}
        actions.shoot = {{ damage = "5 + sqrt(target.armor - 2)", hit_chance = 0.5 }}
        actions.smash = {{ damage = 4, hit_chance = 0.5 }}
        units.archer = {{ hp = 9, armor = 3, actions = "shoot" }}
        units.ogre = {{ hp = 9, armor = {armor}, actions = "smash" }}
        checks = [{{ min = 0.01 }}]
        {more}"#
    )
}

fn asking(text: &str, question: Question) -> Request {
    let mut request = Request::new(Fight::Scenario(text.into()), question);
    request.margin = Some(0.05);
    request
}

fn places(warnings: &[Problem]) -> Vec<(&str, Option<u32>)> {
    warnings.iter().map(|warning| (&*warning.place, warning.line)).collect()
}

fn sweep(path: &str, from: f64, to: f64) -> Question {
    let mut dial = Dial::new(path).between(from, to);
    dial.step = Some(1.0);
    Question::Sweep(Sweep::new(dial, None))
}

#[test]
fn every_answer_has_the_warnings_of_the_file_and_of_a_run_in_every_form() {
    let text = fight(1, "values.typo = 3\nactions.idle = { target = 'self', heal = 1 }");
    let mut run = battle::Request::new(&text);
    run.runs = 100;
    let expected = run.run().unwrap().warnings;
    assert_eq!(
        places(&expected),
        [("values.typo", Some(7)), ("actions.shoot.damage", Some(2)), ("actions.idle", Some(8))]
    );
    let hp = || Dial::new("units.ogre.hp");
    let questions = [
        Question::Solve(Solve::new(hp(), 0.5)),
        Question::Best(Best::new(hp())),
        sweep("units.ogre.hp", 20.0, 22.0),
        Question::Worth,
        Question::Luck,
        Question::Check(Check::default()),
    ];
    let roster = roster::Request::new(Source::Scenario(text.clone())).into();
    let requests = questions.map(|question| oddsmith::Request::from(asking(&text, question)));
    for request in requests.into_iter().chain([roster]) {
        let reply = on_workers(request, 3);
        assert_eq!(serde_json::to_value(&reply).unwrap()["warnings"], serde_json::json!(expected));
        let summary = reply.words().summary();
        for written in [summary.to_terminal(), summary.to_chat(), summary.to_markdown()] {
            for warning in &expected {
                assert!(written.contains(&format!("Warning: {warning}")), "{written}");
            }
        }
    }
}

#[test]
fn a_warning_that_only_changed_fights_have_names_the_change() {
    let request = asking(&fight(3, ""), sweep("units.ogre.armor", 0.0, 4.0));
    let report = request.run().unwrap();
    assert_eq!(places(&report.warnings), [("actions.shoot.damage", Some(2))]);
    assert!(report.warnings[0].message.starts_with("With Ogre armor 0, and in 1 other case: "));
    assert_eq!(on_workers(request, 4), Reply::Balance(report));

    let soft = "variants = [{ name = 'Soft', set = { 'units.ogre.armor' = 0 } }]";
    let text = fight(3, soft).replace("{ min", "{ variant = 'Soft', min");
    let report = asking(&text, Question::Check(Check::default())).run().unwrap();
    assert!(report.warnings[0].message.starts_with("With “Soft”: "));

    let text = fight(3, "units.rat = { hp = 1, armor = 0, actions = 'smash' }");
    let report = roster::Request::new(Source::Scenario(text)).run().unwrap();
    assert!(report.warnings[0].message.starts_with("With Archer against Rat: "));
}

#[test]
fn a_line_is_called_unused_only_if_a_long_run_of_the_fight_as_it_is_never_uses_it() {
    let warnings = |when: &str| {
        let line = format!("tactics = [{{ use = 'smash', {when} }}], actions = \"shoot\"");
        let text = fight(3, "").replace("actions = \"shoot\"", &line);
        asking(&text, sweep("units.ogre.hp", 1.0, 3.0)).run().unwrap().warnings
    };
    assert_eq!(warnings("chance = 0.5, when = 'target.max_hp > 5'"), []);
    assert_eq!(warnings("chance = 0.0001"), []);
    assert_eq!(
        places(&warnings("when = 'target.max_hp > 50'")),
        [("units.archer.tactics[0]", Some(4))]
    );
}

#[test]
fn the_presets_give_no_warning_when_their_units_are_paired() {
    for id in ["boss", "tabletop"] {
        let mut request =
            roster::Request::new(Source::Scenario(battle::preset(id).unwrap().into()));
        request.margin = Some(0.1);
        assert_eq!(request.run().unwrap().warnings, []);
    }
}

#[test]
fn a_defense_that_cuts_damage_to_1_is_pointed_out_for_a_duel_and_in_a_table() {
    let mut walled = duel::Request::default();
    walled.b.defense = 120.0;
    let report = Request::new(Fight::Duel(walled), Question::Worth).run().unwrap();
    assert_eq!(places(&report.warnings), [("b.defense", None)]);

    let table = "Name,ATK,DEF,SPD,HP\nWall,50,120,1,9\nImp,50,10,1,9";
    let warnings = roster::Request::new(Source::Table(table.into())).run().unwrap().warnings;
    assert!(matches!(&warnings[..], [only] if only.message.starts_with("Wall’s defense of 120")));
}
