//! `oddsmith import`.

use std::fs;
use std::path::PathBuf;

use crate::{folder, text, typed};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/rust/rpg_maker/known/data");

/// A folder with the sample project in `Game`.
fn with_game(name: &str) -> PathBuf {
    let folder = folder(name);
    let data = folder.join("Game/data");
    fs::create_dir_all(&data).expect("a folder");
    for file in fs::read_dir(SAMPLE).expect("the sample").flatten() {
        fs::copy(file.path(), data.join(file.file_name())).expect("a copy");
    }
    folder
}

#[test]
fn a_project_its_data_folder_and_a_data_file_give_one_scenario() {
    let folder = with_game("import-paths");
    let [whole, data, file] = ["Game", "Game/data", "Game/data/Actors.json"].map(|path| {
        typed(&format!("oddsmith import {path} --troop 1 --level 5 > game.toml"), &folder)
    });
    assert!(
        text(&whole.stderr).starts_with("Imported from RPG Maker MV: 1 troop, 2 enemies, 4 actors")
    );
    assert!(whole.stdout == data.stdout && whole.stdout == file.stdout);
    let battle = typed("oddsmith battle game.toml --runs 100", &folder);
    assert!(text(&battle.stdout).starts_with("The Drowned Mill: Plain blows"), "{battle:?}");
}

#[test]
fn importing_again_shows_the_moved_odds_and_a_check_catches_them() {
    let folder = with_game("import-again");
    let (scenario, enemies) = (folder.join("game.toml"), folder.join("Game/data/Enemies.json"));
    typed("oddsmith import Game --troop 1 --level 12 --into game.toml", &folder);
    fs::write(&scenario, fs::read_to_string(&scenario).unwrap() + "\n[[checks]]\nmin = \"70%\"\n")
        .unwrap();
    assert_eq!(typed("oddsmith check game.toml", &folder).status.code(), Some(0));

    let mut list: serde_json::Value = serde_json::from_slice(&fs::read(&enemies).unwrap()).unwrap();
    list[1]["params"][2] = 120.into();
    fs::write(&enemies, list.to_string()).unwrap();
    let said = text(&typed("oddsmith import Game --into game.toml", &folder).stderr);
    assert!(
        said.contains("The odds of 1 troop have moved.") && said.contains("Plain blows"),
        "{said}"
    );
    assert_eq!(typed("oddsmith check game.toml", &folder).status.code(), Some(1));
}

#[test]
fn a_refused_import_names_the_cause_and_leaves_the_file() {
    let folder = with_game("import-refused");
    fs::write(folder.join("mine.toml"), "format = 1\n").unwrap();
    let assert_refused = |path: &str, words: &str| {
        let output = typed(&format!("oddsmith import {path} --into mine.toml"), &folder);
        assert!(
            output.status.code() == Some(2) && text(&output.stderr).contains(words),
            "{output:?}"
        );
        assert_eq!(fs::read_to_string(folder.join("mine.toml")).unwrap(), "format = 1\n");
    };
    assert_refused("Game", "not made by an import");
    assert_refused("mine.toml", "mine.toml: This is no zip archive");
    let troops = folder.join("Game/data/Troops.json");
    fs::File::create(&troops).unwrap().set_len(200_000_001).unwrap();
    assert_refused("Game", "more than 200 MB");
    fs::remove_file(troops).unwrap();
    assert_refused("Game", "Troops.json is missing");
}
