use oddsmith::Method;
use oddsmith_engine::summary::InWords;

use crate::{changed, report};

#[test]
fn a_report_reads_well_in_a_terminal() {
    let mut request = changed("gamble", &[]);
    request.variants = true;
    insta::assert_snapshot!(report(&request).words().summary().to_terminal());
}

#[test]
fn when_healing_outpaces_damage_the_report_says_so() {
    let mut request = changed("dragon", &["units.dragon.regen.hp=500", "units.hero.regen.hp=60"]);
    request.runs = 20;
    let report = report(&request);
    assert_eq!(report.simulated.as_ref().unwrap().draw, 1.0);
    let note = &report.words().summary().notes[0];
    assert!(note.starts_with("Every battle reached the limit of 1,000 rounds"), "{note}");
    assert!(note.contains("Dragon's healing keeps up with the damage"), "{note}");
}

#[test]
fn only_a_fight_that_is_solved_or_has_no_rolls_is_called_exact_or_certain() {
    let fixed = ["actions.attack.damage=2000", "actions.fire.damage=1"];
    let verdict = report(&changed("dragon", &fixed)).verdict.unwrap();
    assert_eq!(
        (verdict.method, verdict.text.contains("every battle")),
        (Method::Exact, true),
        "{}",
        verdict.text
    );
    let solved = report(&changed("dragon", &["units.dragon.hp=30"])).verdict.unwrap();
    assert_eq!((solved.method, solved.text.as_str()), (Method::Exact, "Party wins every battle"));
    let unsolved = ["units.dragon.hp=30", "actions.attack.variance=0.1"];
    let verdict = report(&changed("dragon", &unsolved)).verdict.unwrap();
    assert!(
        verdict.method == Method::Simulated && !verdict.text.contains("100%"),
        "{}",
        verdict.text
    );
}
