use serde_json::Value;

use crate::{oddsmith, text};

fn printed(flags: &str) -> String {
    text(&oddsmith(&Vec::from_iter(["difficulty"].into_iter().chain(flags.split(' ')))).stdout)
}

fn json(flags: &str) -> Value {
    serde_json::from_str(&printed(&format!("{flags} --json"))).expect("JSON")
}

#[test]
fn a_map_has_the_same_digits_on_any_number_of_threads_and_from_its_link() {
    let flags = "boss --levels 5..8 --target 60% --margin 5% --set units.lich.hp=1200 --seed 2";
    let first = json(&format!("{flags} --threads 1 --link https://example.org/"));
    assert_eq!(first["levels"], serde_json::json!([5, 6, 7, 8]));
    assert_eq!(json(&format!("{flags} --threads 3"))["encounters"], first["encounters"]);
    let link = first["link"].as_str().unwrap();
    assert_eq!(json(link)["encounters"], first["encounters"]);
    assert_eq!(json(&format!("{link} --levels 6"))["levels"], serde_json::json!([6]));
    assert_eq!(printed(&format!("{flags} --csv")).lines().count(), 5);
}

#[test]
fn a_party_without_levels_is_told_so() {
    assert!(printed("dragon --levels 1..20").contains("has no levels"));
}

#[test]
fn a_bad_map_exits_with_2_and_names_the_cause() {
    for (flags, words) in [
        ("--levels 20..1", "Enter 1..20"),
        ("--levels 1..1000000", "A map may have 200"),
        ("--levels -3..4", "is negative"),
        ("--target 90", "Did you mean 90%?"),
        ("--target 100%", "Enter 1% to 99.9%"),
        ("--margin 0", "is too small"),
        ("--set units.lich.hp=0..", "units.lich.hp"),
    ] {
        let output =
            oddsmith(&Vec::from_iter(["difficulty", "boss"].into_iter().chain(flags.split(' '))));
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{flags}");
        assert!(text(&output.stderr).contains(words), "{flags}: {}", text(&output.stderr));
    }
}
