use oddsmith::battle::{Request, preset, schema};
use oddsmith_base::number::Convention;
use oddsmith_engine::battle::PRESETS;
use oddsmith_engine::battle::simulation::Simulation;
use oddsmith_engine::summary::InWords;
use oddsmith_engine::text_file::decode;
use oddsmith_forms::link::{Link, ToLink};
use oddsmith_forms::party::{Editor, Section, Work};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::random::seeded;
use crate::{changed, report};

fn as_json(text: &str) -> Value {
    toml::from_str(text).expect("TOML")
}

fn figures(text: &str) -> String {
    let mut request = Request::new(text);
    request.runs = 200;
    json!(report(&request).simulated).to_string().to_lowercase()
}

#[test]
fn the_schema_takes_every_preset_and_refuses_a_slip() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:scenario", serde_json::from_str(&schema()).unwrap()).unwrap();
    let id = compiler.compile("urn:scenario", &mut schemas).unwrap();
    for preset in PRESETS {
        let file = as_json(preset.text);
        schemas.validate(&file, id).unwrap_or_else(|error| panic!("{}: {error:#}", preset.id));
    }
    let deeper = crate::mechanics_form::example();
    schemas.validate(&as_json(&deeper), id).unwrap_or_else(|error| panic!("{error:#}"));
    assert!(schemas.validate(&as_json(&deeper.replace("damage_taken", "taken")), id).is_err());
    for (right, wrong) in
        [("cost =", "cots ="), ("\"all_foes\"", "\"all\""), ("hp = 150", "count = true")]
    {
        let file = as_json(&preset("dragon").unwrap().replace(right, wrong));
        assert!(schemas.validate(&file, id).is_err(), "{wrong}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for preset in PRESETS {
        let wide = format!("\u{feff}{}", preset.text.replace('\n', "\r\n"));
        let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let shouted = preset.text.replace("\nhp =", "\nHP =").replace("[units.", "[Units.");
        for text in [as_json(preset.text).to_string(), decode(&wide).unwrap(), shouted] {
            assert_eq!(figures(&text), figures(preset.text), "{text}");
        }
    }
}

#[test]
fn a_reports_link_gives_its_figures_again() {
    let mut request = changed("boss", &["sides.a.level=11", "name=Zoë & 勇者"]);
    (request.variants, request.runs, request.seed) = (true, 300, 5);
    let first = report(&request);
    let link = Link::read(&first.link().at("https://example.org/", None)).unwrap().unwrap();
    let again = report(&oddsmith_forms::party::request_in(&link).unwrap().0);
    assert_eq!(
        json!([again.name, again.simulated, again.variants]),
        json!([first.name, first.simulated, first.variants])
    );
}

/// `known/format-1.toml` stays as it is for as long as there are files in format 1.
#[test]
fn a_file_in_format_1_opens_whole() {
    let mut request = Request::new(include_str!("known/format-1.toml"));
    (request.variants, request.runs) = (true, 20_000);
    let report = report(&request);
    let run = report.simulated.unwrap();
    assert_eq!((report.warnings, report.variants.len(), run.units.iter().count()), (vec![], 5, 7));
    assert!((run.a.win - 0.794).abs() < 0.015, "{}", run.a.win);
}

const SPLINTERS: [&str; 24] = [
    "",
    "\"",
    "[",
    "]",
    "{",
    "}",
    "=",
    ",",
    ".",
    "\n",
    "-",
    "0",
    "1e308",
    "nan",
    "-inf",
    "99999999999",
    "d",
    "(",
    "/ 0",
    "\u{0}",
    "勇",
    "true",
    "[[",
    "self",
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_mutated_file_is_run_or_refused(
        preset in 0..PRESETS.len(),
        is_json: bool,
        cuts in prop::collection::vec((any::<prop::sample::Index>(), 0..6_usize, 0..SPLINTERS.len()), 1..3),
    ) {
        let text = PRESETS[preset].text;
        let mut text = if is_json { as_json(text).to_string() } else { text.into() };
        for (at, length, splinter) in cuts {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), SPLINTERS[splinter]);
        }
        is_run_or_refused(text)?;
    }

    #[test]
    fn any_value_at_any_place_is_run_or_refused(
        preset in 0..PRESETS.len(),
        place: prop::sample::Index,
        value in prop::sample::select(vec![
            json!(0), json!(-1), json!(0.5), json!(1e12), json!(1e300), json!("1000d1000"), json!("hp / 0"),
            json!(""), json!("target.hp"), json!("self"), json!(true), json!([]), json!({}), json!([[1]]),
            json!({ "hp": 1 }), json!(null),
        ]),
    ) {
        let mut file = as_json(PRESETS[preset].text);
        file["rules"]["round_limit"] = 30.into();
        let pointer = place.get(&pointers(&file, "")).clone();
        *file.pointer_mut(&pointer).unwrap() = value;
        is_run_or_refused(file.to_string())?;
    }

    #[test]
    fn noise_is_refused(bytes: Vec<u8>) {
        prop_assert!(Request::new(String::from_utf8_lossy(&bytes)).run().is_err());
    }
}

fn pointers(value: &Value, at: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Object(entries) => entries.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(values) => {
            values.iter().enumerate().map(|(at, value)| (at.to_string(), value)).collect()
        }
        _ => Vec::new(),
    };
    inner
        .iter()
        .flat_map(|(key, value)| pointers(value, &format!("{at}/{key}")))
        .chain([at.into()])
        .collect()
}

fn is_run_or_refused(text: String) -> Result<(), TestCaseError> {
    let mut request = Request::new(text);
    request.runs = 2;
    match request.run() {
        Ok(report) => {
            let shown = report.words().summary().to_terminal();
            prop_assert!(!shown.contains("NaN") && !shown.contains(" inf "), "{shown}");
        }
        Err(problems) => prop_assert!(problems.iter().all(|problem| !problem.message.is_empty())),
    }
    Ok(())
}

#[test]
fn a_download_keeps_the_seed_and_the_count() {
    let work =
        Work { runs: "1.5k".into(), seed: "7".into(), ..Work::of(preset("dragon").unwrap()) };
    let file = work.to_file(Convention::Point);
    assert_eq!(Simulation::in_text(&file), Simulation { runs: Some(1500), seed: Some(7) });
    assert_eq!(Work::from_file(&file), Ok(Work { runs: "1500".into(), ..work.clone() }));
    assert_eq!(Work::of(&work.text).to_file(Convention::Point), work.text);

    let mistaken = Request::new(file.replace("seed = 7", "seed = -7")).run().unwrap_err();
    assert_eq!(mistaken.iter().next().unwrap().place, "simulation.seed");
}

#[test]
fn a_file_with_a_mistake_opens_in_text() {
    let dragon = preset("dragon").unwrap();
    for (hp, section) in
        [("= 1", Section::Text), ("\"much\"", Section::Text), ("9", Section::Units)]
    {
        let text = dragon.replace("hp = 2000", &format!("hp = {hp}"));
        let mut editor = Editor::new(Work::default(), Convention::Point);
        editor.open_file(Work::from_file(&text).unwrap());
        assert_eq!((editor.section(), &editor.work().text), (section, &text));
    }
}
