//! The headings that tables of stages, upgrades and recipes go by.

use super::List;
use super::columns::{COST, MINUTES, SECONDS};
use crate::sheet::headings::{self, has_a_word};

pub(super) const TABLES: [List; 3] = [List::Stages, List::Upgrades, List::Recipes];

/// For each of [`TABLES`], the headings of its column of names.
const NAMES: [&[&str]; 3] = [
    &["stage", "stages", "stage_name", "stage_code", "stage_id", "ステージ"],
    &["upgrade", "upgrades", "upgrade_name", "career", "careers"],
    &["recipe", "recipes", "craft", "crafts", "makes", "product", "output", "result"],
];
/// These head the stages only where none of [`NAMES`] does, since a material may have such a name.
pub(super) const PLACES: [&str; 8] =
    ["level", "mission", "quest", "dungeon", "map", "node", "area", "location"];
/// What gets upgraded. Like [`PLACES`], these head the names only where none of [`NAMES`] does.
pub(super) const UPGRADED: [&str; 12] = [
    "weapon",
    "armor",
    "armour",
    "gear",
    "equipment",
    "building",
    "skill",
    "talent",
    "research",
    "character",
    "operator",
    "hero",
];
pub(super) const TIMES: [&str; 3] = ["time", "duration", "length"];
pub(super) const ENERGIES: [&str; 10] =
    ["energy", "stamina", "ap", "sanity", "resin", "fuel", "oil", "cost", "スタミナ", "理性"];
pub(super) const WINS: [&str; 5] = ["win", "win_chance", "win_rate", "clear_rate", "success_rate"];
pub(super) const ITEMS: [&str; 8] =
    ["item", "material", "drop", "ingredient", "input", "item_name", "item_id", "material_name"];
pub(super) const LISTS: [&str; 8] =
    ["ingredients", "inputs", "from", "needs", "materials", "requires", "uses", "drops"];
/// Words of a heading over a mean for each run, over a chance, and over a number of pieces.
pub(super) const MEANS: [&str; 6] = ["rate", "mean", "average", "avg", "run", "percent"];
pub(super) const CHANCES: [&str; 4] = ["chance", "probability", "odds", "rarity"];
pub(super) const COUNTS: [&str; 4] = ["amount", "quantity", "qty", "count"];
pub(super) const RUNS: [&str; 5] = ["runs", "times", "samples", "sample_size", "clears"];
/// These tell apart rows that have one name.
pub(super) const QUALIFIERS: [&str; 13] = [
    "level",
    "lv",
    "tier",
    "rank",
    "promotion",
    "ascension",
    "phase",
    "difficulty",
    "mode",
    "elite",
    "variant",
    "recipe",
    "recipe_name",
];
const YIELDS: [&str; 9] =
    ["makes", "output", "produces", "yield", "yields", "amount", "quantity", "qty", "count"];
pub(super) const BOOKKEEPING: [&str; 11] = [
    "",
    "id",
    "no",
    "total",
    "runs",
    "times",
    "samples",
    "sample_size",
    "level",
    "chapter",
    "tier",
];

pub(super) fn named_list(heading: &str) -> Option<List> {
    let key = headings::key(heading);
    TABLES.into_iter().zip(NAMES).find(|known| known.1.contains(&&*key)).map(|known| known.0)
}

pub(super) fn is_among(heading: &str, keys: &[&str]) -> Option<usize> {
    let key = headings::key(heading);
    keys.iter().position(|&known| known == key)
}

/// Whether a heading says that its numbers are what a recipe makes, as `Output qty` does.
pub(super) fn names_the_yield(heading: &str) -> bool {
    let made = ["made", "makes", "output", "product", "produced", "result", "crafted", "yield"];
    has_a_word(heading, &COUNTS) && has_a_word(heading, &made)
}

/// How well a heading fits the number that a recipe makes. 0 is best.
pub(super) fn rank_as_yield(heading: &str) -> Option<usize> {
    names_the_yield(heading).then_some(0).or_else(|| is_among(heading, &YIELDS))
}

/// The meaning of a heading that names a cost, with its rank. `Time` says neither minutes nor seconds.
pub(super) fn cost_in(heading: &str) -> Option<(u8, &'static str)> {
    let words = headings::words(heading);
    let is_filler =
        |word: &&String| ["per", "a", "run", "in", "clear", "avg", "average"].contains(&&***word);
    let words: Vec<&str> =
        words.iter().filter(|word| !is_filler(word)).map(String::as_str).collect();
    let (is_a_time, rest): (Vec<&str>, Vec<&str>) = words.iter().partition(|it| TIMES.contains(it));
    match (&rest[..], is_a_time.is_empty()) {
        (["minutes" | "minute" | "mins" | "min"], _) | (["m"], false) => Some((0, MINUTES)),
        (["seconds" | "second" | "secs" | "sec"], _) | (["s"], false) => Some((1, SECONDS)),
        ([only], true) if ENERGIES.contains(only) => Some((2, COST)),
        ([_, "cost"] | ["cost", _], true) => Some((2, COST)),
        ([], false) => Some((3, COST)),
        _ => None,
    }
}

/// `ingredient` and `2` for `Ingredient 2`. The number is empty if the heading has none.
pub(super) fn numbered(heading: &str) -> (String, String) {
    let mut words = headings::words(heading);
    let number = words.pop_if(|word| word.starts_with(char::is_numeric));
    (words.join("_"), number.unwrap_or_default())
}
