use serde_json::Value;

use crate::{folder, text, typed};

const BLOCK: &str = include_str!("../../../../tests/rust/battle/d20/blocks/2014.txt");

fn json(line: &str, folder: &std::path::PathBuf) -> Value {
    let output = typed(&format!("oddsmith {line} --runs 200 --seed 3 --json"), folder);
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", text(&output.stderr)))
}

#[test]
fn an_encounter_has_the_figures_of_the_scenario_that_it_prints() {
    let folder = folder("encounter as scenario");
    for (foes, command) in
        [("'3 wolves'", "battle"), ("'3 wolves' --b rest --b 'monk 2'", "journey")]
    {
        let encounter = format!("encounter --a '2 fighters 2, goblin' --b {foes} --gang-up");
        typed(&format!("oddsmith {encounter} --as-scenario > fight.toml"), &folder);
        let report = json(&encounter, &folder);
        assert!(report["verdict"]["text"].as_str().unwrap().starts_with("A wipe in"));
        assert_eq!(report, json(&format!("{command} fight.toml"), &folder));
    }
}

#[test]
fn a_day_counts_only_the_slots_that_the_party_has() {
    let report = json("encounter --a 'wizard 3' --b rat --b rat", &folder("slots"));
    let resources = &report["at_end"]["resources"];
    assert!(resources["slots_2"].is_object() && resources["slots_3"].is_null(), "{resources}");
}

#[test]
fn an_unknown_name_exits_with_2_and_gets_the_nearest() {
    let output = typed("oddsmith encounter --a 'figther 3' --b '2 owlbaers'", &folder("unknown"));
    let said = text(&output.stderr).to_lowercase();
    assert_eq!(output.status.code(), Some(2));
    assert!(said.contains("fighter") && said.contains("owlbear"), "{said}");
}

#[test]
fn a_block_with_a_line_that_is_not_understood_loads_only_when_asked_to() {
    let folder = folder("cut off");
    let (cut_off, _) = BLOCK.split_once("Hit: 8").unwrap();
    std::fs::write(folder.join("tyrant.txt"), cut_off).unwrap();
    let line = "encounter --a 'paladin 9' --monster tyrant.txt";
    let refused = typed(&format!("oddsmith {line}"), &folder);
    assert_eq!(refused.status.code(), Some(2));
    assert!(text(&refused.stderr).contains("Line 26"), "{}", text(&refused.stderr));
    let report = json(&format!("{line} --skip-unread"), &folder);
    assert_eq!(report["simulated"]["units"]["bog_tyrant"]["name"], "Bog Tyrant");
}
