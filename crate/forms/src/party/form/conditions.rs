//! Formulas that are picked from a list where they can be, and typed where they cannot.

use oddsmith_base::number::{self, Convention, plain, typed};
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Path, same};
use oddsmith_engine::battle::phrases::{ALWAYS, BLANKS, Blank, STATUS_TESTS};

use super::controls::keeping_open;
use super::{Builder, all};
use crate::party::rewrite::typing::{Takes, read_percent, show_percent};
use crate::party::{Edit, Part};

/// The number that is typed into a blank.
pub(in crate::party) fn number_in(
    blank: &Blank,
    text: &str,
    convention: Convention,
) -> Option<f64> {
    match blank.is_share() {
        true => read_percent(text, convention),
        false => number::read(text, convention).ok().map(|it| it.value).filter(|it| it.is_finite()),
    }
}

pub(in crate::party) fn filled_in(blank: &Blank, text: &str, convention: Convention) -> String {
    blank.filled(&number_in(blank, text, convention).map_or(text.into(), plain))
}

/// Whom a condition is mainly about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    /// The target of a tactic or a trigger, whose sentence already has its `when`.
    Target,
    /// The bearer of a modifier, which formulas call `user`.
    Bearer,
}

/// Rewords a tactic's condition for a modifier.
fn about_the_bearer(words: &str) -> String {
    let starts = [
        ("its ", "the other unit’s "),
        ("it ", "the other unit "),
        ("the user’s ", "its "),
        ("the user ", "it "),
        ("", ""),
    ];
    let reworded = starts
        .iter()
        .find_map(|(old, new)| Some(format!("while {new}{}", words.strip_prefix(old)?)));
    match words {
        ALWAYS => "at any time".into(),
        "never" => words.into(),
        _ => reworded.unwrap_or_default(),
    }
}

impl Builder<'_> {
    /// Builds a choice among `options`, plus a last option that shows a field for a formula.
    fn or_formula(
        &self,
        path: &Path,
        label: &str,
        mut options: Vec<Part>,
        start: &str,
    ) -> Vec<Part> {
        let key = self.id(path, "#formula");
        let is_typed = self.is_open(&key) || !options.iter().any(|option| option.is_on);
        for option in &mut options {
            let edit = std::mem::take(&mut option.edit);
            (option.is_on, option.edit) =
                (option.is_on && !is_typed, all([Edit::Open(key.clone(), false), edit]));
        }
        let first = if self.text_at(path).is_some() {
            Edit::Nothing
        } else {
            Edit::Set(path.clone(), Edit::quoted(start))
        };
        options.push(Part::option(
            "this formula holds:",
            is_typed,
            all([first, Edit::Open(key.clone(), true)]),
        ));
        let formula = is_typed.then(|| {
            keeping_open(self.field(path, &format!("{label}: formula"), Takes::Entry), &key)
                .styled("bare formula")
        });
        let choice = Part { id: self.id(path, "#kind"), ..self.choice(path, label, options) };
        parts![choice, formula]
    }

    fn formula_option(&self, path: &Path, label: &str, formula: &str) -> Part {
        let is_on = self.text_at(path).is_some_and(|written| same(written.trim(), formula));
        Part::option(label, is_on, Edit::Set(path.clone(), Edit::quoted(formula)))
    }

    pub(super) fn yes_or_no(&self, path: &Path, label: &str) -> Part {
        let flag = self.at(path).map(|node| node.flag());
        let option = |words, value: bool| {
            Part::option(
                words,
                flag == Some(Some(value)),
                Edit::Set(path.clone(), value.to_string()),
            )
        };
        let mut options = vec![option("No", false), option("Yes", true)];
        // Choosing the default removes the key. Most flags are false by default.
        let default = |words, value| {
            let is_on = flag.is_none_or(|flag| flag == Some(value));
            Part::option(words, is_on, Edit::Remove(path.clone()))
        };
        match path.last_key() {
            "reroll" => options.insert(0, self.word(path, "", "As the order has it", true)),
            "swap_costs_turn" => options[1] = default("Yes", true),
            _ => options[0] = default("No", false),
        }
        let mut parts = self.or_formula(path, label, options, "true");
        relabel_last(&mut parts[0], "If this holds:");
        group!("stack", parts)
    }

    pub(super) fn initiative(&self, path: &Path) -> Part {
        let mut options = vec![self.word(path, "1d20", "d20", true)];
        let stats = self.stats.iter().filter(|stat| !same(stat, "hp"));
        options.extend(stats.map(|stat| {
            self.formula_option(
                path,
                &format!("d20 + {}", self.title(Kind::Stat, stat)),
                &format!("1d20 + {stat}"),
            )
        }));
        let mut parts = self.or_formula(path, "Initiative", options, "1d20");
        relabel_last(&mut parts[0], "This formula:");
        group!("stack", parts)
    }

    /// The end of a line's sentence, from `when` on.
    pub(super) fn condition(&self, path: &Path, subject: Subject) -> Vec<Part> {
        let formula = self.text_at(path).unwrap_or_default();
        let found =
            BLANKS.iter().enumerate().find_map(|(at, blank)| Some((at, blank.read(formula)?)));
        let flag = self.at(path).map(|node| node.flag());
        let mut options = vec![Part::option(
            ALWAYS,
            matches!(flag, None | Some(Some(true))),
            Edit::Remove(path.clone()),
        )];
        for alike in BLANKS.chunk_by(|one, next| one.words == next.words) {
            let (blank, is_on) =
                (&alike[0], found.is_some_and(|found| BLANKS[found.0].words == alike[0].words));
            if blank.before.starts_with("journey.") && !is_on && !self.editor.has_journey() {
                continue;
            }
            let formula = blank.filled(blank.default);
            options.push(Part::option(
                blank.words,
                is_on,
                Edit::Set(path.clone(), Edit::quoted(&formula)),
            ));
        }
        for status in self.offered(Kind::Status) {
            let title = self.title(Kind::Status, &status);
            for (words, start) in STATUS_TESTS {
                options.push(self.formula_option(
                    path,
                    &format!("{words} {title}"),
                    &format!("{start}{status}"),
                ));
            }
        }
        options.push(Part::option(
            "never",
            flag == Some(Some(false)),
            Edit::Set(path.clone(), "false".into()),
        ));
        let filled = found
            .filter(|_| !self.is_open(&self.id(path, "#formula")))
            .map(|(blank, inside)| self.filled(path, blank, inside));
        let mut parts = self.or_formula(path, "Condition", options, "target.hp > 0");
        parts[0].class = "bare";
        for option in parts[0].parts.iter_mut().filter(|_| subject == Subject::Bearer) {
            std::sync::Arc::make_mut(option).label = about_the_bearer(&option.label);
        }
        parts.extend(filled);
        parts
    }

    /// A named value in the blank is shown as its number.
    fn filled(&self, path: &Path, at: usize, inside: &str) -> Part {
        let blank = &BLANKS[at];
        let (convention, value) = (self.editor.convention, Path::to(Kind::Value, inside.trim()));
        let takes = if blank.is_share() { Takes::Percent } else { Takes::Entry };
        let (label, id) = (if blank.is_share() { "Percent" } else { "Number" }, self.id(path, ""));
        let text = match (self.at(&value), inside.trim().parse::<f64>()) {
            (Some(node), _) => takes.show(&node, convention),
            (_, Ok(share)) if blank.is_share() => show_percent(share, convention),
            (_, Ok(_)) => typed(inside, convention),
            _ => inside.into(),
        };
        let readers = || {
            self.document
                .references(Kind::Value, inside.trim())
                .iter()
                .filter(|found| found.1)
                .count()
        };
        let own_value = (self.at(&value).is_some() && readers() == 1).then(|| value.clone());
        let field = self.with_remarks(
            self.text_box(id, label, text, Edit::Fill(path.clone(), at, own_value)),
            &value,
        );
        self.with_remarks(field, path).styled(if blank.is_share() {
            "bare short percent"
        } else {
            "bare short"
        })
    }
}

fn relabel_last(choice: &mut Part, label: &str) {
    choice
        .parts
        .last_mut()
        .into_iter()
        .for_each(|last| std::sync::Arc::make_mut(last).label = label.into());
}
