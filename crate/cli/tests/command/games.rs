use serde_json::Value;

use crate::{folder, text, typed};

#[test]
fn a_game_is_printed_changed_and_played() {
    let folder = folder("own-game");
    let exact = |line: &str| {
        let report: Value = serde_json::from_slice(&typed(line, &folder).stdout).expect("JSON");
        report["exact"].clone()
    };
    typed("oddsmith preset subtract > mine.toml", &folder);
    let built_in = exact("oddsmith duel --game subtract --a attack=45,crit=0 --json");
    assert_eq!(built_in["a"]["ko_by_hit"].as_array().unwrap()[..2], [0.0, 1.0]);
    assert_eq!(exact("oddsmith duel --game mine.toml --a attack=45,crit=0 --json"), built_in);
    let own = exact("oddsmith duel --hit 90% --damage 'attack - target.defense + 1d6' --json");
    assert_eq!([&own["a"]["hit_chance"], &own["a"]["damage_per_hit"]], [0.9, 23.5]);
}

#[test]
fn bad_input_under_a_game_names_its_flag_and_the_fix() {
    let folder = folder("bad-game");
    #[rustfmt::skip]
    let cases = [
        ("duel --game pokmon", "--game: No game “pokmon”. Did you mean “pokemon”?"),
        ("duel --game lost.toml", "--game: There is no file lost.toml."),
        ("duel --game d20 --a bonsu=3", "--a: No stat “bonsu”. Did you mean “bonus”?"),
        ("duel --game subtract --b hit=120", "--b, hit: “120” is too large."),
        ("duel --game subtract --crit 10%", "Set the stat “crit” instead."),
        ("duel --game dragon-quest --evasion 10%", "Set the stat “dodge” instead."),
        ("duel --hit attack", "--hit: For Warrior, the formula for the hit chance comes to 80."),
        ("duel --damage 'atack - 1'", "--damage: No stat “atack”. Did you mean “attack”?"),
        ("duel --hit '18 < d20 + hp' --as-scenario", "cannot be played as a party battle yet"),
    ];
    for (line, words) in cases {
        let output = typed(&format!("oddsmith {line}"), &folder);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(text(&output.stderr).contains(words), "{}", text(&output.stderr));
    }
}
