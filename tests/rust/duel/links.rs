use base64::Engine;
use oddsmith::Side;
use oddsmith::duel::Request;
use oddsmith_base::number::Convention;
use oddsmith_base::number::Convention::{Comma, Point};
use oddsmith_engine::duel::DuelJob;
use oddsmith_forms::duel::Form;
use oddsmith_forms::link::{Embed, Link, LinkError, ToLink};
use proptest::prelude::*;
use serde_json::Value;

use crate::random::{duels_with_crits, seeded};

const BASE: &str = "https://example.org/odds/";

fn open(address: &str, convention: Convention) -> Result<Form, LinkError> {
    Form::from_link(&Link::read(address)?.expect("a link with state"), convention)
}

fn address(request: &Request) -> String {
    Form::of(request, Point).to_link().at(BASE, None)
}

fn long_names() -> Request {
    let mut request = Request::default();
    (request.a.name, request.b.name) = ("勇者".repeat(50), "🐉".repeat(100));
    request
}

fn requests() -> impl Strategy<Value = Request> {
    let name = || {
        prop_oneof![
            ".{0,12}",
            "(?s).{90,100}",
            "[ &=#%+?/0-9a-f;]{0,12}",
            Just("&amp;end".to_owned())
        ]
    };
    let until = prop::option::of(1e-5..0.1);
    (duels_with_crits(), name(), name(), 1..=10_000_000_000_u64, until).prop_map(
        |(mut request, a, b, runs, until)| {
            (request.a.name, request.b.name, request.runs, request.until) = (a, b, runs, until);
            request
        },
    )
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_field_goes_through_a_link_and_back(request in requests(), editable: bool, dark: Option<bool>) {
        for (sender, receiver, embed) in [(Point, Comma, None), (Comma, Point, Some(Embed { editable, dark }))] {
            let address = Form::of(&request, sender).to_link().at(BASE, embed);
            prop_assert!(address.chars().all(|c| c.is_ascii_alphanumeric() || ":/#?&=%+-._".contains(c)));
            prop_assert_eq!(open(&address, receiver).unwrap().read(0), Ok(request.clone()));
        }
    }

    #[test]
    fn a_mutated_link_opens_as_a_valid_duel_or_is_refused(request in requests(), at: prop::sample::Index, junk in ".{0,3}") {
        let mut address = address(&request);
        let at = at.index(address.len());
        address.replace_range(at..=at, &junk);
        if let Ok(Some(link)) = Link::read(&address) && let Ok(form) = Form::from_link(&link, Point) {
            prop_assert!(DuelJob::simulation(form.read(0).unwrap()).is_ok());
        }
    }
}

/// These links are out in the world. Add to them, and never change one.
#[test]
fn links_and_saves_of_format_1_open_whole() {
    let known: Value = serde_json::from_str(include_str!("known/format-1.json")).unwrap();
    let cases = known.as_array().unwrap();
    assert!(cases.len() >= 6);
    for case in cases {
        let form = match case["link"].as_str() {
            Some(link) => open(link, Comma).unwrap(),
            None => Form::from_save(case["save"].as_str().unwrap()).unwrap(),
        };
        assert_eq!(
            form.read(0).unwrap(),
            serde_json::from_value(case["request"].clone()).unwrap(),
            "{case}"
        );
    }
}

#[test]
fn a_duel_is_readable_and_a_large_one_is_packed() {
    assert!(
        address(&Request::default())
            .contains("#duel?format=1&a=80/20/50/120&b=60/60/60/100&a.name=Warrior&")
    );
    let packed = address(&long_names());
    assert!(packed.contains("packed=") && packed.len() < 400, "{packed}");
}

#[test]
fn a_link_cut_anywhere_says_so() {
    for address in [address(&Request::default()), address(&long_names())] {
        for end in address.find('?').unwrap() + 2..address.len() {
            assert_eq!(Link::read(&address[..end]), Err(LinkError::CutOff), "{}", &address[..end]);
        }
    }
}

#[test]
fn a_bad_link_says_what_is_wrong_with_it() {
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b'a'; 50_000_000], 1);
    let bomb = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb);
    let good = address(&Request::default());
    for (address, words) in [
        (good.replace("format=1", "format=2"), "format 2, from a newer Oddsmith"),
        (good.replace("#duel", "#chess"), "for “chess”"),
        (good.replace("80/20", "80/x"), "damaged: a.defense: “x” is not a number"),
        (good.replace("miss=", "mis="), "damaged: a duel has no “mis”"),
        (good.replace("Warrior", "%FF"), "damaged: a letter in it"),
        (address(&long_names()).replace("packed=eN", "packed=eNAAAA"), "damaged: its packed part"),
        (format!("#duel?format=1&packed={bomb}&end"), "too large"),
        (format!("#a.name={}", "x".repeat(1_000_000)), "too large"),
    ] {
        let message = open(&address, Point).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_link_can_be_changed_by_hand() {
    let address = address(&Request::default()) + "&Miss=5%&a.hp=1.2k&round-limit=7";
    let request = open(&address, Comma).unwrap().read(0).unwrap();
    assert_eq!((request.rules.miss, request.a.hp, request.rules.round_limit), (0.05, 1200.0, 7));
}

#[test]
fn the_address_of_a_form_with_mistakes_opens_as_typed() {
    let mut form = Form::new(Point);
    form.set_stat(Side::A, "speed", "1/2");
    assert_eq!(open(&form.to_link().at(BASE, None), Point), Ok(form));
}

#[test]
fn a_report_links_to_its_own_figures() {
    let mut request = Request::default();
    (request.until, request.seed) = (Some(0.002), 31);
    let report = request.run().unwrap();
    let again =
        open(&report.link().at(BASE, None), Point).unwrap().read(99).unwrap().run().unwrap();
    assert_eq!((again.exact, again.simulated), (report.exact, report.simulated));
}

#[test]
fn a_link_from_another_version_says_that_digits_may_differ() {
    let note = |address: &str| Link::read(address).unwrap().unwrap().version_note();
    assert_eq!(note(&address(&Request::default())), None);
    assert!(note("#duel?format=1&engine=0.0.9&end").unwrap().contains("0.0.9"));
}
