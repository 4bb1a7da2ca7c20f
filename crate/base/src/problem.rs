use std::fmt;

use serde::Serialize;

/// One thing that is wrong with the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Where it is, as a path into the request or the scenario, such as `a.attack`. Empty for the
    /// scenario as a whole.
    pub place: String,
    /// What is wrong, and what is allowed.
    pub message: String,
    /// The line of the file, from 1, if it is in one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// If the problem is a missing stat, the path at which that stat belongs.
    #[serde(skip)]
    gap: Option<String>,
}

// For the other crates of Oddsmith.
#[doc(hidden)]
impl Problem {
    pub fn new(place: impl Into<String>, message: impl Into<String>) -> Problem {
        Problem { place: place.into(), message: message.into(), line: None, gap: None }
    }

    pub fn with_gap(self, gap: Option<String>) -> Problem {
        Problem { gap, ..self }
    }

    pub fn take_gap(&mut self) -> Option<String> {
        self.gap.take()
    }

    pub fn at_line(self, line: Option<u32>) -> Problem {
        Problem { line, ..self }
    }

    pub fn with_message(self, message: String) -> Problem {
        Problem { message, ..self }
    }

    /// Puts the variant's name, if there is one, in front of the message.
    pub fn in_variant(self, name: Option<&str>) -> Problem {
        let Some(name) = name else { return self };
        Problem { message: format!("With {}: {}", quote(name), self.message), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if !self.place.is_empty() {
            write!(f, "{}: ", self.place)?;
        }
        f.write_str(&self.message)
    }
}

/// Everything that is wrong with the input. Never empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// The problems, in the order of the input.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }
}

// For the other crates of Oddsmith.
#[doc(hidden)]
impl Problems {
    /// `found` must not be empty.
    pub fn of(found: Vec<Problem>) -> Problems {
        Problems(found)
    }

    pub fn check(found: Vec<Problem>) -> Result<(), Problems> {
        if found.is_empty() { Ok(()) } else { Err(Problems(found)) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Problems {
        Problems(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}

/// A user's text in quotes, short enough for a message.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 30;
    let text = crate::text::one_line(text);
    let shown: String = text.chars().take(LONGEST).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    format!("“{shown}{more}”")
}

/// The name among `known` that `typed` is most likely a typo of.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    const LONGEST: usize = 100;
    let typed: String = typed.chars().take(LONGEST).collect::<String>().to_lowercase();
    let distance = |name: &&str| strsim::osa_distance(&typed, &name.to_lowercase());
    // Any single letter is one edit from any other, so a one-letter name must match exactly.
    let allowed =
        (typed.chars().count() / 3).clamp(1, 3).min(typed.chars().count().saturating_sub(1));
    known.iter().copied().min_by_key(distance).filter(|name| distance(name) <= allowed)
}

/// `No action “fier”. Did you mean “fire”?`, or a list of the known names if none is close.
pub fn unknown(what: &str, typed: &str, known: &[&str]) -> String {
    const MOST_LISTED: usize = 30;
    let fix = match nearest(typed, known) {
        Some(meant) => format!("Did you mean {}?", quote(meant)),
        None if known.is_empty() => "None is defined yet.".into(),
        None => {
            let more = if known.len() > MOST_LISTED { ", …" } else { "." };
            let listed = known[..known.len().min(MOST_LISTED)].join(", ");
            format!("Use one of: {}{more}", crate::text::one_line(&listed))
        }
    };
    format!("No {what} {}. {fix}", quote(typed))
}
