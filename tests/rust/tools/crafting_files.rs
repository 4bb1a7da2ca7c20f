//! Recipes, units and mean drops in files, in links and on the page.

use oddsmith::planner::Game;
use oddsmith_base::number::Convention;
use oddsmith_forms::tool::{Edit, Kind, Response};
use serde_json::json;

use crate::planner::request;
use crate::sessions::{User, link};

pub const FORGE: &str = r#"format = 1
unit = "Sanity"
materials = ["ore", "coal", "ingot", "plate"]

stages = [
  { cost = 6, drops = { ore = 1.244, coal = "1 at 6.3%" } },
  { cost = 9, drops = { coal = 2 } },
]

recipes = [
  { makes = "ingot", from = { ore = 3, coal = 1 } },
  { makes = "plate", amount = 2, from = { ingot = 1 } },
]

[upgrades]
sword = { ingot = 2 }
armor = { coal = 1, plate = 6 }
"#;

#[test]
fn a_file_with_recipes_is_written_as_it_was_read() {
    assert_eq!(Game::read(FORGE).unwrap().to_text(), FORGE);
    let published = FORGE.replace("1.244", "'124.4%'").replace("\"1 at 6.3%\"", "0.063");
    assert_eq!(Game::read(&published).unwrap().to_text(), FORGE);
    let quoted = Game::read(&FORGE.replace("\"Sanity\"", r#"'"A\P"'"#)).unwrap().to_text();
    assert_eq!(json!(request(&quoted, &["sword"]).run().unwrap())["unit"], r#""A\P""#);
}

#[test]
fn a_mistake_in_a_recipe_or_a_drop_is_named_at_its_place() {
    for (old, new, words) in [
        (
            "makes = \"ingot\"",
            "makes = \"ingut\"",
            "line 11: recipes[0].makes: No material “ingut”",
        ),
        ("makes = \"ingot\", ", "", "Name the material that this recipe makes."),
        ("{ ingot = 1 }", "{}", "line 12: recipes[1].makes: This recipe uses nothing."),
        ("{ ingot = 1 }", "{ ingot = 0.5 }", "recipes[1].from.ingot: “0.5” is not whole"),
        ("amount = 2", "amount = 0", "recipes[1].amount: “0” is too small"),
        ("1.244", "1e-12", "is too small. A drop must come in"),
        ("1.244", "'1.5 at 50%'", "is not whole"),
        ("\"Sanity\"", "5", "unit: This takes text"),
    ] {
        let refusal = Game::read(&FORGE.replace(old, new)).unwrap_err();
        assert!(refusal.iter().count() == 1 && refusal.to_string().contains(words), "{refusal}");
    }
}

#[test]
fn a_cost_is_in_the_games_own_unit() {
    for (unit, kind, name, cost) in [
        ("MINUTES", "minutes", "minutes", 1.5),
        ("Seconds", "seconds", "seconds", 90.0),
        ("Energy", "energy", "energy", 1.5),
        ("Sanity", "energy", "Sanity", 1.5),
    ] {
        let game = format!(
            "unit = '{unit}'\nmaterials = ['a']\nstages = [{{ cost = '1:30', drops.a = 1 }}]\nupgrades.goal.a = 1"
        );
        let report = request(&game, &["goal"]).run().unwrap();
        assert_eq!((report.unit, &json!(report)["unit"]), (kind, &json!(name)));
        assert_eq!(report.best_mix.unwrap().minutes, cost);
    }
}

fn at_the_forge() -> User {
    let mut user = User::of(Kind::Planner, Convention::Point);
    user.uses("Your own game", "");
    user.0.edit(&Edit::LoadGame, FORGE);
    user
}

fn headline(user: &mut User) -> String {
    user.runs().summary.headline.expect("a plan").text
}

const SWORD: &str =
    "39 Sanity with average luck: 5 runs of stage 1 and 1 run of stage 2, then craft 2 ingot";

#[test]
fn a_link_holds_the_recipes_and_the_unit() {
    let mut user = at_the_forge();
    assert_eq!(headline(&mut user), SWORD);
    let (shared, mut reader) = (user.runs(), User::of(Kind::Planner, Convention::Comma));
    assert!(!reader.runs().link.fragment(None).contains("recipes"));
    reader.opens(link(&shared.link.fragment(None)));
    assert_eq!(reader.runs(), shared);
    user.uses("A run costs", "AP");
    assert_eq!(headline(&mut user), SWORD.replace("Sanity", "AP"));
    user.uses("Seconds", "");
    assert_eq!(headline(&mut user), SWORD.replace("Sanity", "seconds"));
}

#[test]
fn a_material_keeps_its_recipes_through_any_name() {
    let mut user = at_the_forge();
    for typed in ["ingo", "", "plate", "ore", "ore bar"] {
        user.uses("Material 3, name", typed);
    }
    assert_eq!(headline(&mut user), SWORD.replace("ingot", "ore bar"));
    user.uses("Remove material coal", "");
    assert_eq!(
        headline(&mut user),
        "30 Sanity with average luck: 5 runs of stage 1, then craft 2 ore bar"
    );
    assert_eq!(
        user.uses("Remove material ore bar", ""),
        Response::Changed("Removed material ore bar, and 2 recipes with it.".into())
    );
}

#[test]
fn a_recipe_is_added_on_the_page_and_removed() {
    let mut user = User::of(Kind::Planner, Convention::Point);
    user.uses("Your own game", "");
    let before = user.runs();
    user.uses("Add recipe", "");
    user.0.edit(&Edit::PickProduct { recipe: 0, material: 1 }, "");
    user.uses("Recipe 1, amount made", "8");
    assert_eq!(
        headline(&mut user),
        "5 minutes: 2 runs of stage 1 and 3 runs of stage 2, then craft 8 shield"
    );
    user.uses("Remove recipe 1", "");
    assert_eq!(user.runs(), before);
}
