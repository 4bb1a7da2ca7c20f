//! What a cell holds, in the ways that people write it.

use oddsmith_base::formula::parse;
use oddsmith_base::number::{self, Convention, paper, plain};

/// Words that may follow an amount without changing it.
const LABELS: [&str; 23] = [
    "damage",
    "dmg",
    "hp",
    "mp",
    "ft",
    "ft.",
    "feet",
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
    "ice",
    "magical",
    "physical",
];

/// Whether a cell says that there is nothing in it.
pub fn is_blank(cell: &str) -> bool {
    let words = ["n/a", "#n/a", "n.a.", "na", "null", "none", "nan"];
    cell.chars().all(|c| "-–—−ー－".contains(c))
        || words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub fn number(cell: &str, convention: Convention) -> Option<f64> {
    number::read(cell, convention).ok().map(|reading| reading.value)
}

pub fn is_a_number(cell: &str) -> bool {
    cell.contains(char::is_numeric) && number(cell, Convention::Point).is_some()
}

/// `80%` for `80`. Any cell but a number without that sign is unchanged.
pub fn as_percentage(cell: &str) -> String {
    if is_a_number(cell) && !cell.contains('%') { format!("{cell}%") } else { cell.into() }
}

fn both_readings(cell: &str) -> Option<[f64; 2]> {
    cell.contains(['.', ',']).then_some(())?;
    Some([number(cell, Convention::Point)?, number(cell, Convention::Comma)?])
}

/// Whether a number's value depends on the decimal mark, as with `1,200`.
pub fn is_ambiguous(cell: &str) -> bool {
    both_readings(cell).is_some_and(|[point, comma]| point != comma)
}

/// The decimal mark that a number shows, if it can be read in only one way.
pub(super) fn decimal_mark(cell: &str) -> Option<Convention> {
    both_readings(cell).filter(|[point, comma]| point == comma && !cell.contains(['e', 'E']))?;
    let last = cell.chars().rfind(|c| ".,".contains(*c))?;
    // A mark that appears more than once is a thousands separator.
    let is_a_point = (last == '.') == (cell.matches(last).count() == 1);
    Some(if is_a_point { Convention::Point } else { Convention::Comma })
}

/// What is left and what is full, from `12/30`.
pub fn pool(cell: &str, convention: Convention) -> Option<[f64; 2]> {
    let (left, full) = cell.split_once(['/', '／'])?;
    Some([number(left, convention)?, number(full, convention)?]).filter(|[left, full]| left <= full)
}

/// Whether a cell lists values between slashes, as `10/20/30` and `1d8/1d10` do. A simple fraction or `2d6/2` does not.
pub fn lists_values(cell: &str, convention: Convention) -> bool {
    let parts: Vec<&str> = cell.split(['/', '／']).map(str::trim).collect();
    let numbers: Option<Vec<f64>> = parts.iter().map(|part| number(part, convention)).collect();
    let starts_with_dice = |part: &&str| {
        let sides = part.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['d', 'D']);
        sides.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
    };
    match numbers.as_deref() {
        Some([_] | [1.0, _]) => false,
        Some(&[above, below]) => {
            let divides = |by: f64| above % by == 0.0 && below % by == 0.0;
            above.max(below) > 10.0 || [2.0, 3.0, 5.0, 7.0].into_iter().any(divides)
        }
        Some(_) => true,
        None => parts.len() > 1 && parts.iter().all(starts_with_dice),
    }
}

/// One part of a stat block's amount, without what explains it: `7` for `7 (2d6) fire damage`.
fn bare(part: &str, convention: Convention) -> &str {
    let mut part = part.trim().trim_end_matches(['*', '†']).trim_end();
    while let Some((rest, word)) = part.rsplit_once(' ')
        && LABELS.iter().any(|label| word.trim_end_matches(['.', ',']).eq_ignore_ascii_case(label))
        && rest.trim_end().ends_with(|c: char| c.is_alphanumeric() || c == ')')
    {
        part = rest.trim_end();
    }
    let glossed = part.strip_suffix([')', ']']).and_then(|it| it.split_once(['(', '[']));
    let glossed = glossed
        .filter(|(it, gloss)| number(it, convention).is_some() && !gloss.contains(['(', ')']));
    glossed.map_or(part, |it| it.0.trim_end())
}

/// `between(5, 10)` for `5-10`, which as a formula would be a subtraction.
fn range(cell: &str) -> Option<String> {
    let (low, high) = cell.split_once(['-', '–', '~', '〜'])?;
    let [low, high] = [low, high].map(|end| end.trim().parse::<u32>().ok());
    low.zip(high)
        .filter(|(low, high)| low <= high)
        .map(|(low, high)| format!("between({low}, {high})"))
}

/// A stat block's amount as a number or a formula: `13` for `10 (2d6 + 3) plus 3 (1d6)`. Any other cell is unchanged.
pub fn amount(cell: &str, convention: Convention) -> String {
    if !cell.starts_with(|c: char| c.is_numeric() || "+-−".contains(c))
        || number(cell, convention).is_some()
    {
        return cell.into();
    }
    let sum = |text: &str| {
        let parts: Vec<&str> = text.split(" plus ").map(|part| bare(part, convention)).collect();
        let numbers: Option<Vec<f64>> = parts.iter().map(|part| number(part, convention)).collect();
        match (numbers, &parts[..]) {
            (Some(_), [only]) => Some((*only).into()),
            (Some(numbers), _) => {
                Some(number::typed(&plain(numbers.into_iter().fold(0.0, paper::add)), convention))
            }
            _ => Some(parts.join(" + ")).filter(|formula| parse(formula).is_ok()),
        }
    };
    // Of `30 ft., fly 60 ft.` and of `7 (2d6), or 8 (1d10 + 3) with two hands`, the first is the usual one.
    let first =
        cell.split_once(", ").map(|it| it.0).filter(|it| it.ends_with(|c: char| !c.is_numeric()));
    let first = first.filter(|it| it.matches('(').count() == it.matches(')').count());
    range(cell)
        .or_else(|| sum(cell))
        .or_else(|| sum(&cell.replace(") +", ") plus ").replace(") and ", ") plus ")))
        .or_else(|| sum(first?))
        .unwrap_or(cell.into())
}
