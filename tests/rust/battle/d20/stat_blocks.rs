//! Stat blocks as text and as JSON.

use oddsmith_engine::d20::monster::Monster;
use oddsmith_engine::d20::read::read;

use super::*;

const OLD: &str = include_str!("blocks/2014.txt");
const NEW: &str = include_str!("blocks/2024.txt");
const JSON: &str = include_str!("blocks/5e-bits.json");

fn whole(text: &str) -> Monster {
    let reading = read(text).expect("a stat block");
    assert_eq!(reading.doubts, [], "{text}");
    reading.monster
}

fn doubts(text: &str) -> Vec<String> {
    read(text).expect("a stat block").doubts.iter().map(ToString::to_string).collect()
}

fn in_words(monster: &Monster) -> String {
    LIBRARY
        .understood(monster)
        .lines
        .iter()
        .map(|(label, text)| format!("{label}: {text}\n"))
        .collect()
}

/// As a PDF gives it.
fn wrapped(text: &str, width: usize) -> String {
    let wrap = |line: &str| {
        let mut lines = vec![String::new()];
        for word in line.split(' ') {
            match lines.last_mut().filter(|last| last.len() + word.len() < width) {
                Some(last) => *last += &format!(" {word}"),
                None => lines.push(word.into()),
            }
        }
        lines.join("\n") + "\n"
    };
    text.lines().map(wrap).collect()
}

#[test]
fn both_layouts_give_the_same_monster() {
    insta::assert_snapshot!(in_words(&whole(OLD)));
    assert_eq!(whole(NEW), whole(OLD));
}

#[test]
fn json_with_figures_and_no_prose_is_read() {
    let (json, text) = (whole(JSON), whole(OLD));
    assert_eq!(
        (json.saves, &json.defences, &json.immune_to),
        (text.saves, &text.defences, &text.immune_to)
    );
    assert!(
        in_words(&json)
            .contains("Multiattack: 2 × Bite\nBite: +7 to hit, 2d10 + 4 piercing plus 1d6 poison")
    );
}

#[test]
fn json_is_the_same_in_a_code_fence_and_however_its_numbers_are_written() {
    for count in ["2.0", "\"2\""] {
        let copy = JSON.replace("\"times\": 2", &format!("\"times\": {count}"));
        assert_ne!(copy, JSON);
        assert_eq!(whole(&format!("```json\n{copy}\n```\n")), whole(JSON));
    }
}

#[test]
fn a_block_is_the_same_however_it_was_copied() {
    for text in [OLD, NEW] {
        let markdown = text.lines().map(|line| match line.split_once(". ") {
            Some((name, rest))
                if !name.contains([':', ',']) && name.len() < 32 && !line.starts_with("Speed") =>
            {
                format!("> ***{name}.*** {rest}\n>\n")
            }
            _ => format!("> ### {line}\n"),
        });
        let one_score_a_line = text
            .replace("STR DEX CON INT WIS CHA", "STR\nDEX\nCON\nINT\nWIS\nCHA")
            .replace(") 9", ")\n9");
        let copies = [
            text.replace('\n', "\r\n"),
            format!("\u{feff}{}", text.replace(' ', "\u{a0}")),
            markdown.collect(),
            one_score_a_line,
            text.replace("Armor Class", "> - **Armor Class**"),
        ];
        for copy in copies.into_iter().chain((38..80).map(|width| wrapped(text, width))) {
            assert_eq!(whole(&copy), whole(text), "{copy}");
        }
    }
}

#[test]
fn a_line_that_is_not_understood_is_named_wherever_it_stands() {
    for text in [OLD, NEW] {
        let lines = Vec::from_iter(text.lines());
        for at in (2..=lines.len()).filter(|&at| !lines[at - 1].contains("egendary")) {
            let changed =
                [&lines[..at], &["Blorp fizzle wibble."], &lines[at..]].concat().join("\n");
            let named = format!("Line {}:", at + 1);
            assert!(
                doubts(&changed).iter().any(|it| it.starts_with(&named)),
                "{named} {:?}",
                doubts(&changed)
            );
        }
    }
}

#[test]
fn a_block_that_is_cut_off_says_so_and_never_fails_otherwise() {
    for text in [OLD, NEW] {
        for (at, _) in text.match_indices(' ') {
            let (start, is_at_a_full_stop) = (&text[..at], text[..at].ends_with('.'));
            // A list of spells has no mark at its end, and may go on in the next line.
            let is_in_a_list = start.lines().last().is_some_and(|line| {
                line.to_lowercase().starts_with("2/day")
                    || line.starts_with("At ")
                    || line == "Legendary"
            });
            let Ok(reading) = read(start) else { continue };
            assert!(is_at_a_full_stop || is_in_a_list || !reading.doubts.is_empty(), "{start}");
            let own = [reading.monster];
            run(
                &d20::scenario_of("fighter 9", &[], Assumptions::default(), (&LIBRARY, &own))
                    .unwrap(),
                &[],
                2,
            );
        }
    }
    assert_eq!(
        doubts(OLD.split(" must succeed").next().unwrap())[..2],
        [
            "Line 26: The stat block is cut off after “slashing damage. The target”.",
            "Line 26: In “Claw”, “the target” is not fully understood."
        ]
    );
    assert!(doubts(OLD.split("Claw.").next().unwrap())[0].contains("Multiattack names “claws”"));
    assert!(read(&JSON[..200]).err().unwrap().contains("cut off"));
    assert!(read("Bog Tyrant\nAC 16").err().unwrap().contains("no hit points"));
}

#[test]
fn an_attack_on_a_grappled_target_waits_for_a_grip() {
    let text = OLD.replace("5 ft., one target", "5 ft., one humanoid grappled by the tyrant");
    assert_eq!(whole(&text).actions[0].needs, Some(d20::monster::Condition::Grappled));
}

#[test]
fn a_multiattack_that_names_what_the_block_lacks_says_so() {
    let text = OLD.replace("with its claws.", "with its claws and uses Roar.");
    assert!(doubts(&text).iter().any(|it| it.contains("“roar”")), "{:?}", doubts(&text));
}

#[test]
fn a_block_that_no_list_names_is_refused() {
    let (foes, own) = (["goblin".into()], [whole(OLD)]);
    let refused = d20::scenario_of("monk 3", &foes, Assumptions::default(), (&LIBRARY, &own));
    assert!(refused.unwrap_err().to_string().contains("No list names “Bog Tyrant”"));
}

#[test]
fn names_stay_text() {
    let name = "<b>\"Ÿ\" ]# ${x} 竜";
    let text = OLD.replacen("Bog Tyrant", name, 1).replace("Marsh Breath", "Marsh \"=\\ Breath");
    let own = [whole(&text)];
    let scenario =
        d20::scenario_of("fighter 9", &[], Assumptions::default(), (&LIBRARY, &own)).unwrap();
    let run = run(&scenario, &[], 20).simulated.unwrap();
    assert!(run.units.iter().any(|(_, unit)| unit.name == name && unit.damage_dealt > 30.0));
}
