use oddsmith::Side;
use oddsmith::duel::Request;
use oddsmith_base::number::Convention::{Comma, Point};
use oddsmith_engine::duel::game::Stat;
use oddsmith_engine::duel::{DuelJob, Field, PRESETS, stat_place};
use oddsmith_forms::duel::Form;
use proptest::prelude::*;

use crate::random::{duels_with_crits, seeded};

const ATTACK: &str = "a.attack";
const HP: &str = "b.hp";

fn with(place: &str, text: &str) -> Form {
    let mut form = Form::new(Point);
    form.set_by_key(place, text).expect("a field");
    form
}

pub fn problem_at(form: &Form, place: &str) -> Option<String> {
    form.problems().into_iter().find(|it| it.place == place).map(|it| it.message)
}

#[test]
fn a_mistake_gets_its_cause_and_what_is_allowed() {
    #[rustfmt::skip]
    let cases = [
        (ATTACK, " ", "Enter a number from 0 to 1 trillion."),
        (ATTACK, "-5", "“-5” is negative. Enter a number from 0 to 1 trillion."),
        (ATTACK, "lots", "“lots” is not a number. Enter a number from 0 to 1 trillion."),
        (ATTACK, "1e999", "“1e999” is too large. Enter a number from 0 to 1 trillion."),
        (ATTACK, "50%", "“50%” is a percentage. Enter a number from 0 to 1 trillion."),
        (ATTACK, "8 0", "“8 0” has a stray space, comma or point. Enter a number from 0 to 1 trillion."),
        (HP, "0", "“0” is too small. Enter a number above 0, up to 1 trillion."),
        ("runs", "1.5", "“1.5” is not whole. Enter a whole number from 1 to 10 billion."),
        ("rules.miss", "25", "“25” is too large. Enter 0% to 100%. Did you mean 25%?"),
        ("rules.miss", "101%", "“101%” is too large. Enter 0% to 100%."),
        ("rules.order", "\u{1b}[2J", "“\u{fffd}[2J” is no turn order. Choose faster, rolled or gauge."),
    ];
    for (place, text, message) in cases {
        assert_eq!(problem_at(&with(place, text), place).as_deref(), Some(message));
    }
}

#[test]
fn the_seed_is_fresh_unless_one_was_typed() {
    assert_eq!(Form::new(Point).read(77).unwrap().seed, 77);
    assert_eq!(with("seed", "0").read(77).unwrap().seed, 0);
}

#[test]
fn says_how_it_read_a_number_that_could_be_meant_otherwise() {
    let remark = |text| with(HP, text).stat_remark(Side::B, &Stat::new("hp"));
    assert_eq!(remark("1,200").as_deref(), Some("Read as 1200"));
    assert_eq!(remark("1.200").as_deref(), Some("Read as 1.2"));
    assert_eq!(with("runs", "100.000").remark(Field::Runs).as_deref(), Some("Read as 100"));
    assert_eq!(Form::new(Point).remark(Field::Runs), None);
}

#[test]
fn swapping_and_presets_keep_the_rest_as_typed() {
    let mut form = with(ATTACK, "oops");
    form.set(Field::Miss, "5 %");
    form.swap_sides();
    assert_eq!(Side::BOTH.map(|side| form.stat_text(side, "attack")), ["60", "oops"]);
    form.load(&PRESETS[1]);
    assert_eq!((form.text(Field::Name(Side::A)), form.text(Field::Miss)), ("Archer", "5 %"));
}

#[test]
fn the_defaults_read_alike_under_either_convention() {
    assert_eq!(Form::new(Comma).text(Field::Runs), "100.000");
    assert_eq!(Form::new(Comma).read(0), Ok(Request::default()));
}

#[test]
fn a_save_keeps_the_form_as_typed() {
    let mut form = Form::new(Comma);
    for (place, text) in [(ATTACK, " 1.200 "), (HP, "oops"), ("a.name", "Zoë & 勇者=#1+%41")] {
        form.set_by_key(place, text).unwrap();
    }
    assert_eq!(Form::from_save(&form.to_save()), Ok(form));
    assert!(Form::from_save("format=2").unwrap_err().contains("format 2, from a newer"));
    assert!(Form::from_save("{]").unwrap_err().contains("damaged"));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_request_goes_through_the_form_and_back(request in duels_with_crits()) {
        for convention in [Point, Comma] {
            prop_assert_eq!(Form::of(&request, convention).read(0), Ok(request.clone()));
        }
    }

    #[test]
    fn whatever_the_form_takes_the_engine_takes(text in "[-+0-9.,eEkm% ０-９\u{a0}é]{0,9}", at in 0..25_usize) {
        let stats = ["attack", "defense", "speed", "hp"].map(|id| Side::BOTH.map(|side| stat_place(side, id)));
        let mut places = stats.into_iter().flatten().chain(Field::all().map(Field::place));
        let form = with(&places.nth(at).unwrap(), &text);
        if let Ok(request) = form.read(0) {
            prop_assert!(DuelJob::simulation(request.clone()).is_ok());
        }
    }
}

#[test]
fn on_the_page_a_chance_needs_no_percent_sign_and_its_link_and_save_keep_the_meaning() {
    for (text, miss, remark) in
        [("10", 0.1, "10%"), ("1", 1.0, "100%"), ("0,25", 0.25, "25%"), ("2,5", 0.025, "2,5%")]
    {
        let mut form = Form::new(Comma);
        form.type_in(Field::Miss, text);
        assert_eq!(form.read(0).unwrap().rules.miss, miss);
        assert_eq!(form.shown(Field::Miss), text);
        assert_eq!(form.remark(Field::Miss), Some(format!("Read as {remark}")));
        assert!(form.to_link().fragment(None).contains(&format!("&miss={miss}&")));
        assert_eq!(Form::from_save(&form.to_save()), Ok(form));
    }
    let mut form = Form::new(Point);
    form.type_in(Field::CritMultiplier, "3");
    assert_eq!(form.read(0).unwrap().rules.crit_multiplier, 3.0);
    form.type_in(Field::Crit, "150");
    assert_eq!(problem_at(&form, "rules.crit").unwrap(), "“150%” is too large. Enter 0% to 100%.");
}
