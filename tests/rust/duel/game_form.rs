//! Choosing and editing a game in the form, and keeping it in links, saves and files.

use oddsmith::Side::{A, B};
use oddsmith_base::number::Convention::{Comma, Point};
use oddsmith_duel::formulas::Rule;
use oddsmith_engine::duel::{Field, PRESETS};
use oddsmith_forms::duel::Form;
use oddsmith_forms::link::Link;

use crate::form::problem_at;
use crate::random::GAMES;

fn under(game: &str) -> Form {
    let mut form = Form::new(Point);
    form.choose_game(game).expect("a built-in game");
    form
}

fn win(form: &Form) -> f64 {
    form.read(0).expect("no mistake").run().expect("a report").exact.expect("exact odds").a.win
}

fn stat_ids(form: &Form) -> Vec<String> {
    form.stat_list().into_iter().map(|stat| stat.id).collect()
}

fn open(address: &str) -> Result<Form, String> {
    let link = Link::read(address).expect("a link").expect("a link with state");
    Form::from_link(&link, Comma).map_err(|why| why.to_string())
}

#[test]
fn changing_the_game_keeps_only_what_the_user_has_edited() {
    let mut form = Form::new(Point);
    form.load(&PRESETS[1]);
    form.set_stat(A, "attack", "77");
    form.set(Field::Name(B), "Gym leader");
    form.choose_game("pokemon").unwrap();
    assert_eq!([form.stat_text(A, "attack"), form.stat_text(A, "hp")], ["77", "183"]);
    assert_eq!([A, B].map(|side| form.text(Field::Name(side))), ["Drake", "Gym leader"]);
    // The d20 game has no attack, which still comes back after it.
    form.choose_game("d20").unwrap();
    form.choose_game("subtract").unwrap();
    assert_eq!(form.stat_text(A, "attack"), "77");
}

#[test]
fn your_own_game_starts_with_the_odds_of_the_one_that_was_showing() {
    let mut classic = Form::new(Point);
    for (key, text) in [
        ("miss", "5%"),
        ("evasion", "30%"),
        ("crit", "10%"),
        ("flat_defense", "0.5"),
        ("order", "gauge"),
    ] {
        classic.set_by_key(key, text).unwrap();
    }
    for mut form in GAMES.map(under).into_iter().chain([classic]) {
        let before = win(&form);
        form.edit_own_game(|_| {});
        assert_eq!(form.game_id(), None);
        assert!((win(&form) - before).abs() < 1e-12);
    }
}

#[test]
fn a_stat_that_a_formula_names_appears_and_waits_for_its_values() {
    let mut form = Form::new(Point);
    form.set_formula(Rule::Damage, "magic - target.ward");
    assert_eq!(stat_ids(&form), ["attack", "defense", "speed", "hp", "magic", "ward"]);
    assert!(form.read(0).is_err());
    for (side, id, text) in
        [(A, "magic", "200"), (B, "magic", "1"), (A, "ward", "1"), (B, "ward", "0")]
    {
        form.set_stat(side, id, text);
    }
    assert!(win(&form) > 0.999);
    // The cards do not change while the formula is half typed.
    form.set_formula(Rule::Damage, "magic - target.ward * (");
    assert_eq!(stat_ids(&form).len(), 6);
    assert!(problem_at(&form, "game.rules.damage").is_some());
}

#[test]
fn a_percentage_stat_is_always_a_percentage() {
    for (text, chance) in [("90", 0.9), ("90%", 0.9), ("1", 0.01), ("0.9", 0.009)] {
        let mut form = under("subtract");
        form.set_stat(A, "hit", text);
        let exact = form.read(0).unwrap().run().unwrap().exact.unwrap();
        assert!((exact.a.hit_chance - chance).abs() < 1e-15, "{text}");
    }
}

#[test]
fn a_game_goes_through_a_link_a_save_and_a_file() {
    for game in GAMES {
        let (built_in, mut own) = (under(game), under(game));
        own.set_formula(Rule::Damage, "x = luck + 2d6kh1\nmax(1, x)");
        own.set_stat(A, "luck", "1.5");
        own.set_stat(B, "luck", "1d4");
        for form in [built_in, own] {
            let linked = open(&form.to_link().at("https://example.org/", None)).unwrap();
            assert_eq!(linked.read(0).unwrap(), form.read(0).unwrap());
            assert_eq!(Form::from_save(&form.to_save()).as_ref(), Ok(&form));
            let mut opened = Form::new(Comma);
            opened.open_game(&form.game_file().content).unwrap();
            assert_eq!(win(&opened), win(&form));
        }
    }
}

#[test]
fn a_game_with_a_mistake_is_kept_as_typed() {
    let mut form = under("d20");
    form.set_formula(Rule::Damage, "damage +");
    assert_eq!(Form::from_save(&form.to_save()).as_ref(), Ok(&form));
    assert_eq!(open(&form.to_link().at("https://example.org/", None)).unwrap().game(), form.game());
}

#[test]
fn a_game_of_your_own_outlasts_a_look_at_another() {
    let mut form = Form::new(Point);
    form.set_formula(Rule::Damage, "2d6 + attack");
    let before = win(&form);
    form.choose_game("pokemon").unwrap();
    let mut form = Form::from_save(&form.to_save()).unwrap();
    assert!(form.has_a_shelved_game());
    form.take_up_shelved_game();
    assert_eq!(win(&form), before);
}

#[test]
fn a_link_can_name_a_game_or_a_formula_by_hand() {
    let form = open("#duel?game=d20&a.ac=20&b=hp=30,damage=1d4").unwrap();
    assert_eq!(
        [(A, "ac"), (B, "hp"), (B, "damage")].map(|(side, id)| form.stat_text(side, id)),
        ["20", "30", "1d4"]
    );
    assert!(open("#duel?game=subtract&crit=0.1").unwrap_err().contains("stat “crit”"));
    assert!(open("#duel?game=d02").unwrap_err().contains("“d20”"));
    // A formula that is added to a classic duel's link keeps that duel's options.
    let exact = open("#duel?miss=0.5&game.damage=7")
        .unwrap()
        .read(0)
        .unwrap()
        .run()
        .unwrap()
        .exact
        .unwrap();
    assert_eq!((exact.b.hit_chance, exact.b.damage_per_hit), (0.375, Some(7.0)));
}

#[test]
fn an_edit_stays_with_its_fighter_through_a_swap_and_another_game() {
    let mut form = under("pokemon");
    form.set_stat(A, "power", "120");
    let before = form.clone();
    form.swap_sides();
    form.choose_game("fire-emblem").unwrap();
    form.choose_game("pokemon").unwrap();
    assert_eq!(form, before);
}

#[test]
fn a_game_that_was_left_comes_back_with_its_own_cards() {
    let mut form = under("subtract");
    form.set_formula(Rule::Damage, "attack + 1d6");
    form.set_stat(A, "attack", "30");
    form.swap_sides();
    let before = form.read(0);
    form.choose_game("pokemon").unwrap();
    form.set_stat(A, "hp", "300");
    form.take_up_shelved_game();
    assert_eq!(form.read(0), before);
}
