//! Reading and writing a game's file.

use oddsmith::duel::{Game, Request};
use oddsmith_engine::duel::game::{BUILT_IN, GameFile};

fn refusal(text: &str) -> String {
    Game::from_text(text).expect_err("a mistake").to_string()
}

#[test]
fn every_built_in_game_is_written_and_read_back() {
    for known in &BUILT_IN {
        let file = GameFile::read(&known.game().to_text()).unwrap();
        assert_eq!(GameFile::read(&file.write()), Ok(file));
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    #[rustfmt::skip]
    let cases = [
        ("", "needs [rules]"),
        ("[rules]\ndamge = 1", "line 2: rules.damge: No key “damge”. Did you mean “damage”?"),
        ("[rules]\ndamage = '1 +'", "rules.damage"),
        ("[rules]\ndamage = 1\norder = 'fastest'", "Did you mean “faster”?"),
        ("[rules]\ndamage = 1\nstrikes = 'hp / 10'", "cannot depend on “hp”"),
        ("[rules]\ndamage = 1\n[stats]\nhp = [1, 2, 3]", "line 4: stats.hp: This takes one value, or a list of two."),
        ("[rules]\ndamage = 1\n[stats]\nhit = { default = 120, max = 100 }", "too large"),
        ("[rules]\ndamage = 1\n[stats]\n'magic power' = 1", "such as magic_power"),
        ("format = 2", "A newer one may read this file."),
        ("[units.rat]\nhp = 1", "a party's scenario"),
    ];
    for (text, words) in cases {
        assert!(refusal(text).contains(words), "{}", refusal(text));
    }
}

#[test]
fn a_games_own_names_shadow_the_built_in_ones() {
    let text = "[rules]\ndamage = 'd6 + critical + round_number'\n[stats]\nhp = 9\nd6 = 1\ncritical = 2\nround_number = 4";
    let report = Request::under(Game::from_text(text).unwrap()).run().unwrap();
    assert_eq!(report.exact.unwrap().a.damage_per_hit, Some(7.0));
}
