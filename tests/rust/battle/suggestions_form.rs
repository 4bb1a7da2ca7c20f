//! Taking up suggested tactics in the Party tab's editor.

use oddsmith::Side;
use oddsmith::battle::best::Report;
use oddsmith_base::number::Convention::Point;
use oddsmith_forms::link::{Link, ToLink};
use oddsmith_forms::party::{BestSettings, Edit, Editor, Work};

use crate::suggestions::{answer, quickly};

/// Poking first is the mistake. A variant and its check name the other line by its number.
const FIGHT: &str = r#"sides = { a.units = "hero", b.units = "ogre" }
actions = { poke = { damage = 1 }, cut = { damage = "1d6 + 2" } }
checks = [{ variant = "Clumsy", max = "90%" }]

[units.ogre]
hp = 30
actions = "cut"

[units.hero]
hp = 30
tactics = [
  { use = "poke" },
  { use = "cut" },  # the real attack
]

[[variants]]
name = "Clumsy"
set = { "units.hero.tactics[1].chance" = 0 }

[[variants]]
name = "Frail ogre"
set = { "units.ogre.hp" = 27 }
"#;

fn asked(editor: &Editor) -> Report {
    answer(&quickly(&editor.shown_text()))
}

/// Side A's wins in the base and in each variant.
fn wins(text: &str) -> Vec<(String, f64)> {
    let mut request = oddsmith::battle::Request::new(text);
    (request.runs, request.variants) = (2000, true);
    let report = crate::report(&request);
    let variants = report.variants.into_iter().map(|it| (it.name, it.simulated));
    let all = [(String::new(), report.simulated.expect("battles"))].into_iter().chain(variants);
    all.map(|(name, run)| (name, run.a.win)).collect()
}

#[test]
fn applying_keeps_comments_and_what_each_variant_means() {
    let mut editor = Editor::new(Work::of(FIGHT), Point);
    let report = asked(&editor);
    editor.apply_suggestions(&report).unwrap();
    let (text, wins) = (&editor.work().text, wins(&editor.work().text));
    assert!(text.contains("{ use = \"cut\" },  # the real attack"), "{text}");
    assert!(
        wins[0].1 > 0.6 && wins[1] == ("Clumsy".into(), 0.0) && wins[2].1 > wins[0].1,
        "{wins:?}"
    );

    let refusal = editor.apply_suggestions(&report).unwrap_err();
    assert!(refusal.contains("has changed"), "{refusal}");
}

#[test]
fn the_suggested_file_names_the_variants_that_it_cannot_keep() {
    let suggested = answer(&quickly(FIGHT)).suggested.unwrap();
    assert_eq!(suggested.variants_left_out, ["Clumsy"]);
    assert_eq!(
        wins(&suggested.scenario).iter().map(|it| &*it.0).collect::<Vec<_>>(),
        ["", "Frail ogre"]
    );
}

#[test]
fn a_kept_variant_builds_on_the_scenario_that_is_shown() {
    let mut editor = Editor::new(Work::of(FIGHT), Point);
    editor.keep_suggestions(&asked(&editor)).unwrap();
    editor.press(&Edit::SelectVariant(Some(1)), "");
    let report = asked(&editor);
    editor.keep_suggestions(&report).unwrap();
    let wins = wins(&editor.work().text);
    let names: Vec<&str> = wins.iter().map(|it| &*it.0).collect();
    assert_eq!(names, ["", "Clumsy", "Frail ogre", "Suggested tactics", "Suggested tactics 2"]);
    assert!(wins[0].1 + wins[2].1 == 0.0 && wins[3].1 > 0.6 && wins[4].1 > wins[3].1, "{wins:?}");

    // The answer still holds, and now goes to the variant that is being edited.
    editor.apply_suggestions(&report).unwrap();
    let after = self::wins(&editor.work().text);
    assert_eq!((after[0].1, after[2].1), (0.0, wins[4].1));
}

#[test]
fn a_link_holds_the_whole_question() {
    let mut request = quickly(FIGHT);
    (request.side, request.exact) = (Side::B, false);
    let address = answer(&request).link().at("https://example.org/", None);
    let link = Link::read(&address).unwrap().unwrap();
    let work = Work::from_link(&link).unwrap();
    let mut read = BestSettings::in_link(&link).unwrap().unwrap().request(work.text);
    read.seed = work.seed.parse().unwrap();
    assert_eq!((read, link.view()), (request, Some("best")));

    let damaged = Link::read("#party?preset=dragon&best.side=c").unwrap().unwrap();
    assert!(
        Work::from_link(&damaged).unwrap_err().to_string().contains("best.side: Enter a or b.")
    );
}

#[test]
fn suggestions_are_kept_once_and_their_variant_goes_when_they_are_applied() {
    let mut editor = Editor::new(Work::of(FIGHT), Point);
    let report = asked(&editor);
    editor.keep_suggestions(&report).unwrap();
    let (kept, said) = (wins(&editor.work().text), editor.keep_suggestions(&report).unwrap());
    assert_eq!(said, "The variant “Suggested tactics” has these tactics already.");
    assert_eq!(wins(&editor.work().text), kept);

    editor.apply_suggestions(&report).unwrap();
    let applied = wins(&editor.work().text);
    assert_eq!((applied.len(), applied[0].1), (kept.len() - 1, kept[3].1));
}
