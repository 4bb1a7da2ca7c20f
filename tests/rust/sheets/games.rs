//! The planner's stages, upgrades and recipes.

use oddsmith_base::number::Convention::Point;

use crate::Subject::Game;

const UPGRADES: &str = "Upgrade,Ore\nAxe,9\n";

#[test]
fn a_name_such_as_map_and_a_column_of_levels_are_read_as_written() {
    let text = Game
        .read("Stage,Minutes,Map,Ore\nCave,2,1,3\n\nUpgrade,Level,Map,Ore\nQuest,5,2,\nAxe,7,,9")
        .unwrap();
    assert!(
        text.contains("drops = { Map = 1, Ore = 3 }")
            && text.ends_with("Quest = { Map = 2 }\nAxe = { Ore = 9 }\n"),
        "{text}"
    );
    let stages = "Level,Minutes,Ore\n1,2,3\n";
    assert!(
        Game.read(format!("{stages}Upgrade,Ore\nMap,4\nAxe,9"))
            .unwrap()
            .ends_with("Map = { Ore = 4 }\nAxe = { Ore = 9 }\n")
    );
    Game.reads_alike(
        format!("{stages}Upgrade,Level,Ore\nAxe,1,4\nAxe,2,9"),
        &format!("{stages}Upgrade,Ore\nAxe 1,4\nAxe 2,9"),
    );
}

#[test]
fn a_cost_keeps_its_own_name_and_seconds_are_seconds() {
    for (heading, unit) in [
        ("Sanity", "Sanity"),
        ("Stamina cost", "Stamina"),
        ("Tickets", "Tickets"),
        ("Time (s)", "seconds"),
        ("Seconds", "seconds"),
        ("time", "units of time"),
    ] {
        let text = Game.read(format!("Stage,{heading},Ore\nCave,106,3\n{UPGRADES}")).unwrap();
        assert!(
            text.contains(&format!("unit = \"{unit}\"")) && text.contains("cost = 106"),
            "{text}"
        );
    }
    let unclear = format!("Stage,time,Ore\nCave,106,3\n{UPGRADES}");
    assert!(Game.notes(&unclear).contains("seconds or in minutes"));
    let mut import = Game.open(&unclear, Point).unwrap();
    import.set_meaning_named("time", "seconds").unwrap();
    assert!(Game.load(&import).unwrap().contains("unit = \"seconds\""));
    assert!(
        Game.read(format!("Stage,Ore\nCave,3\n{UPGRADES}"))
            .unwrap_err()
            .starts_with("No column has the stages’ cost.")
    );
}

#[test]
fn a_drop_table_is_read_as_it_is_published() {
    let clean = format!("Stage,Sanity,Ore,Gem\n1-7,6,1.244,0.063\n2-4,12,,0.5\n{UPGRADES}");
    for table in [
        "Stage,Sanity,Samples,Ore,Gem\n1-7,6,9000,124.4%,6.3%\n2-4,12,800,,50%",
        "Stage,Sanity,Item,Drop rate\n1-7,6,Ore,124.4%\n1-7,6,Gem,6.3%\n2-4,12,Gem,50%",
        "Stage,Sanity,Item,Rate (%)\n1-7,6,Ore,124.4\n,,Gem,6.3\n2-4,12,Gem,50",
    ] {
        Game.reads_alike(format!("{table}\n{UPGRADES}"), &clean);
    }
    let refusal = Game
        .read(format!("Stage,Sanity,Item,Rate\n1-7,6,Ore,1\n1-7,9,Gem,1\n{UPGRADES}"))
        .unwrap_err();
    assert!(refusal.starts_with("Row 3, column B (“Sanity”): Row 2 already has “6”"), "{refusal}");
}

#[test]
fn recipes_come_as_a_table_in_any_of_its_shapes() {
    let game = |recipes: &str| {
        format!("Stage,Minutes,Ore,Coal\nCave,2,3,1\nUpgrade,Ingot\nAxe,4\n{recipes}")
    };
    let clean = game("Makes,Amount,Ore,Coal\nIngot,2,3,1");
    assert!(Game.read(&clean).unwrap().contains("recipes"));
    for recipes in [
        "Recipe,Yield,Ore,Coal\nIngot,2,3,1",
        "Product,Quantity,Ingredients\nIngot,2,\"3 Ore, Coal\"",
        "Product,Quantity,Ingredients\nIngot,2,Ore x3 + 1× Coal",
        "Recipe,Yield,Ingredient,Amount\nIngot,2,Ore,3\nIngot,2,Coal,1",
    ] {
        Game.reads_alike(game(recipes), &clean);
    }
    Game.reads_alike(
        "Stage,Minutes,Ore\nCave,2,3\nRecipe,Ore\nAxe,9",
        &format!("Stage,Minutes,Ore\nCave,2,3\n{UPGRADES}"),
    );
}
