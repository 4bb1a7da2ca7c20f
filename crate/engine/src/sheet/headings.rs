//! What a column's heading stands for, however it is spelled.

use oddsmith_base::number::to_ascii;

/// The usual stats and columns, each with its other names.
const SYNONYMS: [(&str, &[&str]); 12] = [
    ("hp", &["health", "hit_points", "hitpoints", "mhp", "maxhp", "life", "health_points", "体力"]),
    ("mp", &["mmp", "maxmp", "magic_points"]),
    ("attack", &["atk", "att", "attk", "attack_power", "offense", "offence", "攻撃", "攻撃力"]),
    ("defense", &["defence", "def", "dfn", "防御", "防御力", "守備力"]),
    ("speed", &["spd", "spe", "素早さ", "すばやさ"]),
    ("sp_attack", &["sp_atk", "sp_att", "special_attack", "spa", "sp_a", "spatk"]),
    ("sp_defense", &["sp_def", "special_defense", "sp_d", "spdef"]),
    ("ac", &["armor_class", "armour_class"]),
    ("level", &["lv", "lvl", "レベル"]),
    ("count", &["copies"]),
    ("side", &["team"]),
    ("name", &["names", "名前", "名称", "nom", "nombre", "nome"]),
];

/// Words that a column of names may be headed with, the likeliest first.
const NAMES: [&str; 19] = [
    "name",
    "unit",
    "fighter",
    "character",
    "monster",
    "creature",
    "enemy",
    "hero",
    "pokemon",
    "pokémon",
    "species",
    "identifier",
    "class",
    "action",
    "skill",
    "move",
    "spell",
    "ability",
    "weapon",
];

/// In lower case, split at marks, capitals and digits: `Lv50 BaseHP` has lv, 50, base and hp.
pub fn words(heading: &str) -> Vec<String> {
    // Full-width letters become plain ones, in their own case.
    let plain = |c: char| if ('！'..='～').contains(&c) { to_ascii(c).unwrap_or(c) } else { c };
    let letters: Vec<char> = heading.chars().take(200).map(plain).collect();
    let mut words = vec![String::new()];
    for (at, &c) in letters.iter().enumerate() {
        let (before, after) = (letters[at.saturating_sub(1)], letters.get(at + 1));
        let starts_a_word = c.is_uppercase()
            && (before.is_lowercase() || after.is_some_and(|it| it.is_lowercase()));
        if !c.is_alphanumeric() || starts_a_word || before.is_numeric() != c.is_numeric() {
            words.push(String::new());
        }
        words
            .last_mut()
            .filter(|_| c.is_alphanumeric())
            .into_iter()
            .for_each(|it| it.extend(c.to_lowercase()));
    }
    words.retain(|word| !word.is_empty());
    words
}

pub fn has_a_word(heading: &str, wanted: &[&str]) -> bool {
    words(heading).iter().any(|word| wanted.contains(&&**word))
}

/// The words of a heading, joined by underscores.
pub fn key(heading: &str) -> String {
    words(heading).join("_")
}

/// The stat that a heading names, under its usual name: `attack` for `Lv50 Atk`, and for `BaseATK`.
pub fn stat(heading: &str) -> String {
    let mut words = words(heading);
    let is_a_level = |pair: &[String]| {
        ["l", "lv", "lvl", "level"].contains(&&*pair[0]) && pair[1].starts_with(char::is_numeric)
    };
    if let Some(at) = words.windows(2).position(is_a_level).filter(|_| words.len() > 2) {
        words.drain(at..at + 2);
    }
    let is_filler =
        |word: &String| ["base", "max", "maximum", "stat", "stats", "at"].contains(&&**word);
    if !words.iter().all(is_filler) {
        words.retain(|word| !is_filler(word));
    }
    let key = words.join("_");
    SYNONYMS.iter().find(|known| known.1.contains(&&*key)).map_or(key, |known| known.0.into())
}

pub fn is_a_usual_stat(heading: &str) -> bool {
    let stat = stat(heading);
    SYNONYMS.iter().any(|known| known.0 == stat)
}

/// How likely a heading is that of the names: 0 for `Name`, and more for `ClassName` or `Species`.
pub fn rank_as_name(heading: &str) -> Option<usize> {
    match &words(heading)[..] {
        _ if stat(heading) == "name" => Some(0),
        [only] => NAMES
            .iter()
            .position(|&it| only == it || only.strip_suffix('s') == Some(it))
            .map(|at| at + 2),
        words => words.contains(&"name".into()).then_some(1),
    }
}
