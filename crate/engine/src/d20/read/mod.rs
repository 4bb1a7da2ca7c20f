//! Reads a stat block, as text or as JSON, into a [`Monster`].
//!
//! Both are first taken apart into a [`Block`], whose abilities are still prose. Each sentence of that is then read,
//! known to have no bearing on a fight, or reported as a [`Doubt`].

mod abilities;
mod attack;
mod defences;
mod effect;
mod json;
mod multiattack;
mod prose;
mod spells;
mod text;

use std::fmt;

use oddsmith_base::text::one_line;

use super::monster::{ABILITIES, LeftOut, Monster, Weight};

const LONGEST_BLOCK: usize = 100_000;
const MOST_ABILITIES: usize = 40;
const LONGEST_NAME: usize = 60;

pub struct Reading {
    pub monster: Monster,
    /// What the user has to agree to do without.
    pub doubts: Vec<Doubt>,
}

/// A line that is not understood, or the place at which a block is cut off.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    /// From 1. JSON has none.
    pub line: Option<usize>,
    pub message: String,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "Line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// A stat block whose figures are read, and whose lists and abilities are still words.
#[derive(Default)]
struct Block {
    name: String,
    kind: String,
    challenge: Option<f64>,
    hp: Option<u32>,
    ac: Option<u32>,
    initiative: Option<i32>,
    scores: Option<[i32; 6]>,
    /// Those that are not the ability's modifier.
    saves: [Option<i32>; 6],
    flies: bool,
    /// Each list of damage types and conditions, with the factor that it stands for and its line.
    defences: Vec<(f64, String, Option<usize>)>,
    legendary_actions: Option<u32>,
    entries: Vec<Entry>,
    doubts: Vec<Doubt>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Traits,
    Actions,
    BonusActions,
    Reactions,
    LegendaryActions,
}

/// A trait or an action.
#[derive(Clone, Default)]
struct Entry {
    section: Section,
    /// With what follows it in brackets, such as `(Recharge 5-6)`.
    heading: String,
    /// Each line of its text, with its number.
    lines: Vec<(Option<usize>, String)>,
}

impl Block {
    fn modifiers(&self) -> [i32; 6] {
        self.scores.unwrap_or([10; 6]).map(|score| (score - 10).div_euclid(2))
    }

    fn doubt(&mut self, line: Option<usize>, message: impl Into<String>) {
        self.doubts.push(Doubt { line, message: message.into() });
    }
}

fn ability_named(word: &str) -> Option<usize> {
    ABILITIES.iter().position(|ability| word.to_lowercase().starts_with(ability))
}

fn short(name: &str) -> String {
    one_line(name).chars().take(LONGEST_NAME).collect::<String>().trim_end().into()
}

/// Whether this is the JSON of a monster, and not that of a scenario or of a table.
pub fn is_a_monster(text: &str) -> bool {
    json::is_a_monster(text)
}

/// The error says why nothing can be loaded.
pub fn read(text: &str) -> Result<Reading, String> {
    if text.len() > LONGEST_BLOCK {
        return Err("This is over 100 kB, which is too long for one stat block.".into());
    }
    // A chat or a forum puts a code fence around it.
    let text = pattern!(r"(?m)^ *```\w*").replace_all(text.trim_start_matches('\u{feff}'), "");
    let text = &*text;
    let is_json = pattern!(r#"^\s*(\[\s*)?\{\s*["}]"#).is_match(text);
    understand(if is_json { json::read(text)? } else { text::read(text)? })
}

fn understand(mut block: Block) -> Result<Reading, String> {
    if block.entries.len() > MOST_ABILITIES {
        return Err(format!("A stat block may have {MOST_ABILITIES} traits and actions."));
    }
    let Some((ac, hp)) = block.ac.zip(block.hp).filter(|it| it.1 > 0) else {
        let lacking = if block.ac.is_none() { "armor class" } else { "hit points" };
        return Err(format!(
            "This stat block has no {lacking}. It needs its name, and lines such as “AC 15” and “HP 7”."
        ));
    };
    let modifiers = block.modifiers();
    let mut monster = Monster {
        name: Some(short(&block.name)).filter(|it| !it.is_empty()).unwrap_or("Monster".into()),
        kind: block.kind.clone(),
        challenge: block.challenge,
        hp,
        ac,
        initiative: block.initiative.unwrap_or(modifiers[1]),
        saves: std::array::from_fn(|at| block.saves[at].unwrap_or(modifiers[at])),
        ..Monster::default()
    };
    defences::read(&mut block, &mut monster);
    abilities::read(&mut block, &mut monster);
    if block.flies {
        let strikes_from_afar =
            monster.actions.iter().any(|action| action.attack.is_some_and(|it| it.is_ranged));
        let weight = if strikes_from_afar { Weight::Matters } else { Weight::Minor };
        monster.left_out.push(LeftOut { name: "Flying".into(), weight, is_in_part: false });
    }
    block.doubts.sort_by_key(|doubt| doubt.line);
    Ok(Reading { monster, doubts: block.doubts })
}
