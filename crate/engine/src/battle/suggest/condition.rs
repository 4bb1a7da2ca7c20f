//! A line's `when` as a list of clauses that must all hold, and the number in a clause that can be tuned.

use oddsmith_base::number::{paper, plain};

use crate::battle::file::same;
use crate::battle::phrases::OF_FULL_HP;

/// The characters of a formula that are outside all brackets, each with its place.
fn outside_brackets(formula: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_i32;
    formula.char_indices().filter(move |&(_, character)| {
        depth += i32::from("({".contains(character)) - i32::from(")}".contains(character));
        depth == 0
    })
}

/// Whether something in the formula binds more loosely than `&&`.
fn is_loose(formula: &str) -> bool {
    formula.starts_with("if") && formula[2..].trim_start().starts_with('(')
        || outside_brackets(formula).any(|(_, character)| "|?;\n".contains(character))
}

pub(super) fn split(formula: &str) -> Vec<String> {
    let (formula, mut start, mut clauses) = (formula.trim(), 0, Vec::new());
    if !is_loose(formula) {
        for (at, _) in outside_brackets(formula).filter(|&(at, _)| formula[at..].starts_with("&&"))
        {
            clauses.extend(formula.get(start..at).map(|clause| clause.trim().to_owned()));
            start = at + 2;
        }
    }
    clauses.push(formula[start..].trim().into());
    clauses
}

pub(super) fn join(clauses: &[String]) -> String {
    let bracketed = |clause: &String| match clauses.len() > 1 && is_loose(clause) {
        true => format!("({clause})"),
        false => clause.clone(),
    };
    clauses.iter().map(bracketed).collect::<Vec<_>>().join(" && ")
}

/// A clause that compares something with a number or a named value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Comparison<'a> {
    pub left: &'a str,
    pub sign: &'static str,
    pub number: f64,
    after: &'static str,
}

impl<'a> Comparison<'a> {
    pub fn read(clause: &'a str, values: &[(String, f64)]) -> Option<Comparison<'a>> {
        let signs = ["<=", ">=", "==", "<", ">"];
        let (sign, (left, right)) =
            signs.iter().find_map(|&it| Some((it, clause.split_once(it)?)))?;
        let after = if right.ends_with(OF_FULL_HP) { OF_FULL_HP } else { "" };
        let right = right.strip_suffix(after)?.trim();
        let named = || values.iter().find(|value| same(&value.0, right)).map(|value| value.1);
        let number = named().or(right.parse().ok()).filter(|number: &f64| number.is_finite())?;
        let is_simple = !is_loose(clause) && !left.contains(['<', '>', '=', '!']);
        is_simple.then_some(Comparison { left: left.trim(), sign, number, after })
    }

    pub fn with(&self, number: f64) -> String {
        format!("{} {} {}{}", self.left, self.sign, plain(number), self.after)
    }

    fn is_share(&self) -> bool {
        !self.after.is_empty() || self.left.ends_with("hp_share")
    }

    /// What it is about, whether it reads HP in points or as a share. A line needs only one clause for each.
    pub fn topic(&self) -> (&str, bool) {
        let left = self.left.strip_prefix("user.").unwrap_or(self.left);
        (left.strip_suffix("_share").unwrap_or(left), self.sign.starts_with('<'))
    }

    /// Whether, with this number, it is sure to hold or sure not to. Removing the clause or the line says that more plainly.
    pub fn is_settled_by(&self, number: f64, [allies, foes]: [u32; 2]) -> bool {
        let most = match self.left {
            "allies.standing" => allies.into(),
            "foes.standing" => foes.into(),
            "round_number" => f64::INFINITY,
            _ => return false,
        };
        match self.sign {
            "<" | ">=" => number <= 1.0 || number > most,
            "<=" | ">" => number < 1.0 || number >= most,
            _ => number < 1.0 || number > most,
        }
    }

    /// Round numbers to try in place of its own: first those far from it, and then those nearby.
    pub fn neighbours(&self) -> [Vec<f64>; 2] {
        let number = self.number;
        let around = |step: f64, counts: &[f64]| -> Vec<f64> {
            let nearest = (number / step).round();
            let both = counts.iter().flat_map(|count| [nearest - count, nearest + count]);
            both.map(|count| paper::multiply(count, step)).collect()
        };
        let step = if number > 500.0 { 10.0 } else { 1.0 };
        let scaled = |factors: &[f64]| {
            factors.iter().map(|it| (number * it / step).round() * step).collect()
        };
        let mut numbers = match () {
            () if self.is_share() => [
                around(0.05, &[2.0, 4.0, 6.0]),
                [around(0.05, &[1.0, 3.0]), around(0.01, &[2.0])].concat(),
            ],
            () if number.abs() < 8.0 => [around(1.0, &[1.0]), around(1.0, &[2.0, 3.0])],
            () => [
                scaled(&[0.5, 0.75, 1.25, 1.5]),
                [scaled(&[0.85, 0.92, 1.08, 1.15]), around(step, &[1.0])].concat(),
            ],
        };
        for list in &mut numbers {
            list.retain(|&it| {
                it != number
                    && if self.is_share() { it > 0.0 && it <= 1.0 } else { it >= number.min(0.0) }
            });
        }
        numbers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clauses_are_split_only_where_that_keeps_the_meaning() {
        assert_eq!(split("a && (b && c || d) &&e"), ["a", "(b && c || d)", "e"]);
        for whole in ["a && b || c", "a ? b && c : d", "x = 1; x && y", "if (a) b && c else d"] {
            assert_eq!(split(whole), [whole]);
        }
        assert_eq!(join(&["a || b".into(), "c".into()]), "(a || b) && c");
    }

    #[test]
    fn a_named_value_is_tuned_as_its_number() {
        let values = [("heal_below".into(), 0.5)];
        let read = |clause| Comparison::read(clause, &values);
        let share = read("target.hp < heal_below * target.max_hp").expect("a comparison");
        assert_eq!(share.with(share.neighbours()[0][2]), "target.hp < 0.3 * target.max_hp");
        assert_eq!([read("hp < mp"), read("hp < 3 || mp < 3"), read("hp !== 3")], [None; 3]);
    }
}
