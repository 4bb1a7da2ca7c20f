//! The manual's examples. A page's `toml` blocks add up to one file, and each line of a `console`
//! block is a command, or a line that the command before it prints.

use serde_json::Value;

use crate::{folder, oddsmith, text, typed};

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR")))
        .expect("a page")
}

/// Gives the number of commands.
fn follow(name: &str, file: &str) -> usize {
    let (page, folder) = (page(name), folder(name));
    let (mut scenario, mut printed, mut commands) = (String::new(), String::new(), 0);
    for (kind, block) in
        page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    {
        if kind == "toml" {
            scenario += block;
            std::fs::write(folder.join(file), &scenario).expect("a file");
        }
        for line in block.lines().filter(|_| kind == "console") {
            if let Some(command) = line.strip_prefix("$ ") {
                let output = typed(command, &folder);
                printed = text(&output.stdout) + &text(&output.stderr);
                let expects_error = block.contains("\nerror");
                let expects_failure = block.contains(" failed ");
                assert_eq!(
                    output.status.success(),
                    !expects_error && !expects_failure,
                    "{command}\n{printed}"
                );
                commands += 1;
            } else {
                assert!(
                    line == "…" || printed.contains(line),
                    "{name} has\n{line}\nbut not\n{printed}"
                );
            }
        }
    }
    commands
}

#[test]
fn the_tutorial_prints_what_it_says() {
    assert!(follow("tutorial.md", "bridge.toml") >= 6);
}

#[test]
fn the_references_examples_make_one_working_file() {
    assert!(follow("scenario.md", "example.toml") >= 1);
}

#[test]
fn the_journeys_page_prints_what_it_says() {
    assert!(follow("journeys.md", "mine.toml") >= 4);
}

#[test]
fn the_unfair_boss_is_made_fair_as_the_page_says() {
    assert!(follow("what-if.md", "troll.toml") >= 4);
}

#[test]
fn the_difficulty_page_prints_what_it_says() {
    assert!(follow("difficulty.md", "woods.toml") >= 1);
}

#[test]
fn the_best_play_page_prints_what_it_says() {
    assert!(follow("best-play.md", "ambush.toml") >= 2);
}

#[test]
fn the_game_masters_page_prints_what_it_says() {
    assert!(follow("game-masters.md", "unused.toml") >= 3);
}

#[test]
fn the_example_game_prints_what_its_page_says() {
    assert!(follow("games.md", "ember.toml") >= 1);
}

#[test]
fn the_planners_page_prints_what_it_says() {
    assert!(follow("planner.md", "mine.toml") >= 3);
}

fn words_of(schema: &Value) -> Vec<String> {
    let keys = schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned());
    let words = schema["enum"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|word| Some(word.as_str()?.into()));
    let inner: Vec<&Value> = match schema {
        Value::Object(entries) => entries.values().collect(),
        Value::Array(values) => values.iter().collect(),
        _ => Vec::new(),
    };
    keys.chain(words).chain(inner.into_iter().flat_map(words_of)).collect()
}

#[test]
fn the_reference_has_every_key_and_word_of_the_format() {
    let mut words = words_of(&serde_json::from_slice(&oddsmith(&["schema"]).stdout).unwrap());
    assert!(words.len() > 100);
    let page = page("scenario.md") + &page("mechanics.md") + &page("journeys.md");
    words.retain(|word| !page.contains(&format!("`{word}`")));
    assert_eq!(words, [""; 0]);
}
