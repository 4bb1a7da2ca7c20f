use serde_json::Value;

use crate::{oddsmith, text};

fn best(flags: &str) -> std::process::Output {
    oddsmith(&Vec::from_iter(["best"].into_iter().chain(flags.split(' '))))
}

fn json(flags: &str) -> Value {
    serde_json::from_slice(&best(&format!("{flags} --json")).stdout).expect("JSON")
}

#[test]
fn an_answer_has_the_same_digits_on_any_number_of_threads_and_from_its_link() {
    let flags = "dragon --side b --no-exact --effort 0.01 --set units.dragon.hp=1200 --seed 2";
    let mut first = json(&format!("{flags} --threads 1 --link https://example.org/"));
    let link = first.as_object_mut().unwrap().remove("link").unwrap();
    assert_eq!(json(&format!("{} --threads 3", link.as_str().unwrap())), first);
    for way in ["random", "tactics", "suggested", "best"] {
        assert!(first[way]["win"].is_f64() && first[way]["method"] == "simulated", "{way}");
    }
    assert_eq!(first["side_name"], "Dragon");
    assert_eq!(
        text(&best(&format!("{flags} --as-scenario")).stdout),
        first["suggested"]["scenario"]
    );
}

#[test]
fn a_file_with_a_journey_is_about_that_unless_an_encounter_is_named() {
    let flags = format!("{}/../../tests/rust/battle/known/cave.toml", env!("CARGO_MANIFEST_DIR"));
    let is_journey = |more: &[&str]| {
        let output = oddsmith(&[&["best", &flags, "--effort", "0.01", "--json"], more].concat());
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["is_journey"] == true
    };
    assert!(is_journey(&[]) && !is_journey(&["--encounter", "lair"]));
}

#[test]
fn a_bad_question_exits_with_2_and_names_the_cause() {
    for (flags, words) in [
        ("--side c", "possible values: a, b"),
        ("--effort 0", "is too small"),
        ("--encounter nowhere", "nowhere"),
    ] {
        let output = best(&format!("dragon {flags}"));
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{flags}");
        assert!(text(&output.stderr).contains(words), "{flags}: {}", text(&output.stderr));
    }
}
