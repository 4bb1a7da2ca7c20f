//! The planner's stages, upgrades and recipes.

use oddsmith_base::number::Convention::Point;
use oddsmith_engine::planner::RawGame;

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
        "Product,Ingredients\n2 Ingot,Ore + Ore + Ore + Coal",
        "Product,Ingredients\nIngot (2),3 Ore + Coal",
        "Recipe,Input,Output\nSmelting,3 Ore + 1 Coal,Ingot x2",
        "Product,Yield,Ingredient 1,Amount 1,Ingredient 2,Amount 2\nIngot,2,Ore,3,Coal,1",
        "Recipe,Yield,Ingredient,Amount\nIngot,2,Ore,3\nIngot,2,Coal,1",
    ] {
        Game.reads_alike(game(recipes), &clean);
    }
    let before = RawGame::default().with_text(&game("")).unwrap();
    let items = "Item,Qty,Ingredient 1,Amount 1,Ingredient 2,Amount 2\nIngot,2,Ore,3,Coal,1";
    assert_eq!(Ok(before.with_text(items).unwrap().game().unwrap().to_text()), Game.read(&clean));
    Game.reads_alike(
        "Stage,Minutes,Ore\nCave,2,3\nRecipe,Ore\nAxe,9",
        &format!("Stage,Minutes,Ore\nCave,2,3\n{UPGRADES}"),
    );
}

#[test]
fn rows_of_one_name_stay_apart_where_a_column_tells_them_apart() {
    let stages = "Stage,Minutes,Ore,Gem\nCave,2,3,1\n";
    for upgrades in [
        "Operator,Promotion,Item,Amount\nAmy,E1,Ore,4\nAmy,E2,Gem,9",
        "Upgrade,Level,Item,Amount\nAmy,E1,Ore,4\n,E2,Gem,9",
    ] {
        let game = Game.read(stages.to_owned() + "Upgrade,Ore,Gem\nAmy E1,4,\nAmy E2,,9");

        let text = [stages, upgrades]
            .into_iter()
            .fold(RawGame::default(), |game, file| game.with_text(file).unwrap());
        assert_eq!(Ok(text.game().unwrap().to_text()), game);
    }
    Game.reads_alike(
        format!(
            "Stage,Difficulty,AP,Item,Rate\nCave,Normal,6,Ore,50%\nCave,Hard,6,Gem,30%\n{UPGRADES}"
        ),
        &format!("Stage,AP,Ore,Gem\nCave Normal,6,50%,\nCave Hard,6,,30%\n{UPGRADES}"),
    );
    Game.reads_alike(
        format!(
            "{stages}{UPGRADES}Recipe,Product,Ingredient,Quantity\nSmelt,Bar,Ore,3\nAlt,Bar,Gem,1"
        ),
        &format!("{stages}{UPGRADES}Product,Ore,Gem\nBar,3,\nBar,,1"),
    );
    let unknown =
        format!("Stage,Weather,AP,Item,Rate\nCave,Dry,6,Ore,1\nCave,Wet,6,Gem,1\n{UPGRADES}");
    assert!(Game.notes(&unknown).contains("though they differ in “Weather”"));
}

#[test]
fn a_drop_may_have_a_quantity_and_a_chance_or_be_the_sum_of_many_runs() {
    for (table, clean) in [
        ("Item,Quantity,Chance\nA,6,Ore,3,50%\nA,6,Gem,1,25%", "3 at 50%,25%"),
        ("Item,Quantity,Chance\nA,6,Ore,3,50\nA,6,Gem,1,25", "3 at 50%,25%"),
        ("Item,Quantity,Rarity\nA,6,Ore,3,1/2\nA,6,Gem,1,1/4", "3 at 50%,25%"),
        ("Drops\nA,6,\"Ore x3 (50%), Gem (25%)\"", "3 at 50%,25%"),
        ("Item,Quantity,Times\nA,6,Ore,12440,10000\nA,6,Gem,63,1000", "1.244,0.063"),
        (
            "Item,Quantity,Times,Rate\nA,6,Ore,12440,10000,124.4%\nA,6,Gem,63,1000,6.3%",
            "1.244,0.063",
        ),
        ("Item,Drop chance\nA,6,Ore,124.4\nA,6,Gem,6.3", "1.244,0.063"),
        ("Drop 1,Rate 1,Drop 2,Rate 2\nA,6,Ore,124.4%,Gem,6.3%", "1.244,0.063"),
        ("Ore %,Gem (%)\nA,6,124.4,6.3", "1.244,0.063"),
    ] {
        Game.reads_alike(
            format!("Stage,AP,{table}\n{UPGRADES}"),
            &format!("Stage,AP,Ore,Gem\nA,6,{clean}\n{UPGRADES}"),
        );
    }
}

#[test]
fn percentages_without_a_sign_are_pointed_out_and_one_choice_mends_them_all() {
    let table = format!("Stage,AP,Ore,Gem\nA,6,62.3,0.8\n{UPGRADES}");
    assert!(Game.notes(&table).contains("If it is 62.3%"));
    let mut import = Game.open(&table, Point).unwrap();
    import.set_meaning(0, 2, "percent");
    assert_eq!(
        Game.load(&import),
        Game.read(format!("Stage,AP,Ore,Gem\nA,6,62.3%,0.8%\n{UPGRADES}"))
    );
}

const STAGES: &str = "Stage,Sanity,Ore,Gem\nA,6,2,\nB,9,1,1\n";

#[test]
fn a_recipes_yield_is_told_from_the_amount_that_it_uses() {
    let with = |recipes: &str| format!("{STAGES}{UPGRADES}{recipes}");
    for recipes in [
        "Product,Amount,Ingredient,Quantity\nGem,2,Ore,8",
        "Product,Quantity,Ingredient,Amount\nGem,2,Ore,8",
        "Amount,Product,Qty,Ingredient\n2,Gem,8,Ore",
        "Product,Ingredient,Output qty,Amount\nGem,Ore,2,8",
        "Product,Qty made,Time,Ore\nGem,2,30,8",
        "Product,Product Amount,Ore\nGem,2,8",
        "Product,Output qty,Ingredients\nGems,2,8 Ores",
    ] {
        Game.reads_alike(with(recipes), &with("Product,Yield,Ore\nGem,2,8"));
    }
}

#[test]
fn ingredients_make_a_recipe_unless_nothing_else_is_to_be_reached() {
    let with = |recipes: &str| format!("{STAGES}{UPGRADES}{recipes}");
    for recipes in ["Recipe,Ingredients\nBar,3 Ore", "Name,Ingredient 1,Amount 1\nBar,Ore,3"] {
        Game.reads_alike(with(recipes), &with("Product,Ore\nBar,3"));
    }
    Game.reads_alike(
        format!("{STAGES}Recipe,Ingredients\nAxe,9 Ore"),
        &format!("{STAGES}{UPGRADES}"),
    );
}

#[test]
fn upgrades_are_known_by_what_is_upgraded_or_by_standing_beside_stages() {
    for (upgrades, clean) in [
        (
            "Weapon,Level,Cost,Ore\nAxe,1,30,2\nAxe,2,50,3",
            "Upgrade,Cost,Ore\nAxe 1,30,2\nAxe 2,50,3",
        ),
        ("Level,Ore,Gem\n1,2,3\n2,4,5", "Upgrade,Ore,Gem\n1,2,3\n2,4,5"),
        ("Name,Map,Gem\nAxe,2,3", "Upgrade,Map,Gem\nAxe,2,3"),
        ("Skill,Map,Gem\nAxe,2,3", "Upgrade,Map,Gem\nAxe,2,3"),
    ] {
        Game.reads_alike(format!("{STAGES}{upgrades}"), &format!("{STAGES}{clean}"));
    }
    assert!(Game.read("Level,Gold,Ore\n1,30,2").unwrap_err().contains("If these are upgrades"));
}

#[test]
fn a_material_is_one_however_it_is_spelled_or_listed() {
    let with = |needs: &str| format!("{STAGES}Upgrade,Needs\nAxe,\"{needs}\"");
    for needs in [
        "3 Ore and 1 Gem",
        "3 Ore, and 1 Gem",
        "3 Ore / 1 Gem",
        "Ore x3 & Gem",
        "Ores x3, Gem.",
        "3 Ｏｒｅ, 1 Gem",
    ] {
        Game.reads_alike(with(needs), &with("3 Ore, 1 Gem"));
    }
    assert!(Game.read(with("3 nuts and bolts")).unwrap().contains("\"nuts and bolts\" = 3"));
    assert!(Game.read(with("3 Ore or 1 Gem")).is_err());
}

#[test]
fn a_stage_keeps_its_cost_without_its_first_row_and_a_win_of_80_is_in_percent() {
    let table = format!("Stage,Sanity,Win,Item,Amount\nA,6,80,Gem,1\n,,,Ore,2\n{UPGRADES}");
    let mut import = Game.open(table, Point).unwrap();
    import.tick_only("3").unwrap();
    let clean = Game.read(format!("Stage,Sanity,Win,Ore\nA,6,80%,2\n{UPGRADES}"));
    assert_eq!(Game.load(&import).unwrap(), clean.unwrap());
}

#[test]
fn drops_that_could_be_sums_or_percentages_are_asked_about() {
    assert!(Game.notes("Stage,Sanity,Runs,Ore\nA,6,1000,1244").contains("If they are sums"));
    assert!(Game.notes("Stage,Sanity,Ore\nA,6,120%\nB,6,45").contains("If it is 45%"));
}
