use std::process::Output;

use serde_json::Value;

use crate::{folder, oddsmith, text, typed};

fn duel(flags: &str) -> Output {
    oddsmith(&["duel"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>())
}

fn json(flags: &str) -> Value {
    serde_json::from_slice(&duel(&format!("{flags} --json")).stdout).expect("JSON")
}

#[test]
fn prints_a_table_and_nothing_else() {
    let output = duel("--a 80/20/50/120 --b 60/60/60/100 --b-name Guardian");
    assert!(
        text(&output.stdout).starts_with("Fighter A vs Guardian: Guardian wins 80.4% of battles")
    );
    assert_eq!((output.status.code(), text(&output.stderr).as_str()), (Some(0), ""));
}

#[test]
fn each_rule_reaches_the_engine() {
    for (flags, win) in [
        ("--order rolled", 0.285699023593),
        ("--order GAUGE", 0.177800306481),
        ("--flat-defense 0,5", 0.54857728),
        ("--miss 5% --evasion 0.3", 0.23417665396),
        ("--round-limit 3", 0.105624392614),
    ] {
        assert!((json(flags)["exact"]["a"]["win"].as_f64().unwrap() - win).abs() < 1e-9, "{flags}");
    }
    let crits = json("--crit 0.5 --crit-multiplier 3");
    assert_eq!(crits["exact"]["a"]["damage_per_hit"], 72.0);
    assert!((crits["simulated"]["a"]["damage_per_hit"].as_f64().unwrap() - 72.0).abs() < 1.0);
}

#[test]
fn a_seed_gives_the_same_figures_on_any_number_of_threads() {
    let on = |threads| json(&format!("--seed 9 --until 0.1% --threads {threads}"));
    assert_eq!((on(1), on(2)), (on(7), on(7)));
    assert_ne!(json("")["simulated"]["seed"], json("")["simulated"]["seed"]);
}

#[test]
fn bad_input_lists_every_problem_and_exits_2() {
    let output = duel("--a -5/x/50/0 --b 1/2/3 --miss 5 --runs -1");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    let errors = text(&output.stderr);
    let places: Vec<&str> = errors.lines().map(|line| line.split(": ").nth(1).unwrap()).collect();
    assert_eq!(places, ["--b", "--a, attack", "--a, defense", "--a, hp", "--miss", "--runs"]);
    assert_eq!(duel("--threads 0").status.code(), Some(2));
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let output = text(&oddsmith(&["duel", "--a-name", "\u{1b}[2J勇者\u{7}"]).stdout);
    assert!(output.contains("[2J勇者") && !output.contains(['\u{1b}', '\u{7}']));
}

#[test]
fn every_example_in_the_help_works() {
    let help = text(&duel("--help").stdout);
    let examples: Vec<&str> =
        help.lines().filter_map(|line| line.strip_prefix("  oddsmith duel")).collect();
    assert!(examples.len() >= 4);
    let folder = folder("duel-help");
    for flags in examples {
        assert!(typed(&format!("oddsmith duel{flags}"), &folder).status.success(), "{flags}");
    }
}

#[test]
fn a_printed_link_gives_the_same_figures_and_flags_change_it() {
    let mut first =
        json("--crit 10% --until 1% --a-name Zoë&勇者 --link https://example.org/x/#old");
    let link = first.as_object_mut().unwrap().remove("link").unwrap();
    let link = link.as_str().unwrap();
    assert!(link.starts_with("https://example.org/x/#duel?format=1&"));
    assert_eq!(json(link), first);
    assert_eq!(json(&format!("{link} --runs 50"))["simulated"]["battles"], 50);

    for (bad, words) in [(&link[..90], "cut off"), ("https://example.org/", "no link to a duel")] {
        let output = duel(bad);
        assert_eq!(output.status.code(), Some(2));
        assert!(text(&output.stderr).contains(words));
    }
}
