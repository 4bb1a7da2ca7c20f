use oddsmith::battle;
use oddsmith::planner::Game;
use oddsmith_base::number::Convention;
use oddsmith_forms::draft::Draft;
use oddsmith_forms::party::Work;
use oddsmith_forms::tool::{Kind, Response};

use crate::sessions::{User, link};

/// A file of the first format, which every later version must open whole.
const FORMAT_1: &str = r#"format = 1
unit = "energy"
materials = ["iron ore", "宝石"]

stages = [
  { cost = 1.5, drops = { "iron ore" = 1200 } },
  { name = "Dark \\ wood", cost = 6, win = "80%", drops = { "iron ore" = 1, "宝石" = "2 at 12.5%" } },
]

[upgrades]
"Great axe" = { "iron ore" = 5000, "宝石" = 3 }
"#;

#[test]
fn a_game_is_the_same_as_a_file_and_as_any_spreadsheet() {
    let saved = Game::read(FORMAT_1).unwrap().to_text();
    assert_eq!(Game::read(&saved).unwrap().to_text(), saved);
    let sheet = "\u{feff}Stages;;;;\r\n\r\nSTAGE;iron ore;宝石;Win chance;Energy\r\n1;1.200;–;;1,5\r\n;;;;\r\nDark \\ wood;1;2\u{a0}at 12,5%;80%;6\r\n\r\nCareer;宝石;Iron Ore\r\nGreat axe;3;5.000\r\n";
    assert_eq!(Game::read(sheet).unwrap().to_text(), saved);
    assert!(
        saved.contains(r#"win = "80%", drops = { "iron ore" = 1, "宝石" = "2 at 12.5%" }"#),
        "{saved}"
    );
}

#[test]
fn a_free_stage_a_negative_amount_and_a_repeated_name_are_refused_at_their_cells() {
    let refusal =
        Game::read("Stage,Minutes,ore\nCave,0,1\ncave,1,-2\nUpgrade,ore\naxe,1\nAxe,1.5\nThe end")
            .unwrap_err()
            .to_string();
    for words in [
        "Row 2, column B (“Minutes”): A stage cannot cost nothing",
        "Row 3, column A (“Stage”): “cave” is already",
        "Row 3, column C (“ore”): “-2” is negative",
        "Row 6, column A",
        "Row 6, column B",
        "Row 7: This upgrade needs nothing",
    ] {
        assert!(refusal.contains(words), "{refusal}");
    }
    for (old, new, words) in [
        ("cost = 6", "cost = 0", "line 7: stages[1].cost: A stage cannot"),
        ("win =", "wine =", "Did you mean “win”?"),
        (r#"= { "iron ore" = 5000"#, r#"= { "iron or" = 5000"#, "No material “iron or”"),
        ("format = 1", "format = 2", "from a newer Oddsmith"),
    ] {
        let refusal = Game::read(&FORMAT_1.replace(old, new)).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

fn headline(user: &mut User) -> String {
    user.runs().summary.headline.expect("a plan").text
}

#[test]
fn the_tables_keep_a_mistake_as_typed_and_a_removal_can_be_undone() {
    let mut user = User::of(Kind::Planner, Convention::Comma);
    user.uses("Your own game", "");
    user.uses("Stage 2, minutes", "0");
    assert_eq!(
        (&*user.part("Stage 2, minutes").text, user.part("Stage 2, minutes").is_problem),
        ("0", true)
    );
    user.uses("Stage 2, minutes", "0,5");
    assert_eq!(headline(&mut user), "4 minutes: 8 runs of stage 2");
    let before = user.0.draft();
    user.uses("Remove material shield", "");
    assert_eq!(headline(&mut user), "2 minutes: 4 runs of stage 2");
    user.0.set_draft(before);
    user.uses("shield", "2");
    let shared = user.runs();

    let mut reader = User::of(Kind::Planner, Convention::Point);
    reader.opens(link(&shared.link.fragment(None)));
    assert_eq!(
        (reader.runs(), headline(&mut user)),
        (shared, "3 minutes: 6 runs of stage 2".into())
    );
}

#[test]
fn a_link_of_the_first_format_opens_whole() {
    let mut user = User::of(Kind::Planner, Convention::Point);
    user.opens(link("#planner?format=1&cleared=0&question=Can+I+make+an+axe%3F&seed=0&unit=energy&materials=ore%092%0A&stages=Cave%093%09%091%0A%091%09%099%0A&upgrades=axe%09yes%095%0A&engine=0.1.0&end"));
    assert_eq!(headline(&mut user), "9 energy: 3 runs of Cave");
    assert_eq!(user.part("Your question").text, "Can I make an axe?");
}

#[test]
fn a_stages_win_chance_is_taken_from_a_saved_battle() {
    let (mut user, dragon) =
        (User::of(Kind::Planner, Convention::Point), battle::preset("dragon").unwrap());
    user.0.set_saved_fights(vec![("Lair".into(), Work::of(dragon).save())]);
    for button in ["Your own game", "stage 6", "Simulate and take"] {
        user.uses(button, "");
    }
    assert!(matches!(user.works(), Response::Changed(_)));
    let taken: f64 = user.part("Stage 6, win chance").text.trim_end_matches('%').parse().unwrap();
    crate::assert_near(
        taken / 100.0,
        battle::Request::new(dragon).run().unwrap().simulated.unwrap().a.win,
        0.01,
    );
}
