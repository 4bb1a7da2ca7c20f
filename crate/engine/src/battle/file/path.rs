//! A place in a scenario: dotted keys, with `[n]` from zero.

use std::fmt;
use std::sync::Arc;

use oddsmith_base::Side;
use oddsmith_base::problem::quote;
use oddsmith_base::text::one_line;
use serde::{Deserialize, Serialize};

use super::keys::Kind;

const DEEPEST: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Path(pub(super) Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Part {
    /// Shared, since every node of a document has a copy of its path.
    Key(Arc<str>),
    Index(usize),
}

/// Keys and ids match in any letter case.
pub fn same(one: &str, other: &str) -> bool {
    // Most pairs differ in their first letters.
    let (first, second) = (one.as_bytes().first(), other.as_bytes().first());
    match first.zip(second) {
        Some((a, b)) if (a | b) < 0x80 && !a.eq_ignore_ascii_case(b) => false,
        _ if one.is_ascii() && other.is_ascii() => one.eq_ignore_ascii_case(other),
        _ => one.to_lowercase() == other.to_lowercase(),
    }
}

impl Path {
    pub fn read(text: &str) -> Result<Path, String> {
        let bad =
            || format!("{} is no path. One looks like units.mage.tactics[0].use.", quote(text));
        let (mut parts, mut rest) = (Vec::new(), text.trim());
        while parts.len() < DEEPEST {
            let (key, after) = match rest.chars().next() {
                Some(mark @ ('"' | '\'')) => rest[1..].split_once(mark).ok_or_else(bad)?,
                _ => rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len())),
            };
            if key.trim().is_empty() {
                break;
            }
            parts.push(Part::Key(key.trim().into()));
            rest = after;
            while let Some((index, after)) = rest.strip_prefix('[').and_then(|r| r.split_once(']'))
            {
                parts.push(Part::Index(index.trim().parse().map_err(|_| bad())?));
                rest = after;
            }
            match rest.strip_prefix('.') {
                Some(after) => rest = after,
                None if rest.is_empty() => return Ok(Path(parts)),
                None => break,
            }
        }
        Err(bad())
    }

    pub fn of(keys: &[&str]) -> Path {
        Path(keys.iter().map(|&key| Part::Key(key.into())).collect())
    }

    /// The table that defines things of a kind. Stats and items have none, and their paths lead nowhere.
    pub fn section(kind: Kind) -> Path {
        Path::of(&[match kind {
            Kind::Value => "values",
            Kind::Unit => "units",
            Kind::Action => "actions",
            Kind::Status => "statuses",
            Kind::Type => "types",
            Kind::Encounter => "encounters",
            Kind::Equipment => "equipment",
            Kind::Stat | Kind::Item | Kind::Path => "",
        }])
    }

    pub fn to(kind: Kind, id: &str) -> Path {
        Path::section(kind).key(id)
    }

    pub fn side(side: Side) -> Path {
        Path::of(&["sides", side.pick("a", "b")])
    }

    /// Yields `Ok` for a key and `Err` for a list index.
    pub fn parts(&self) -> impl Iterator<Item = Result<&str, usize>> {
        self.0.iter().map(|part| match part {
            Part::Key(key) => Ok(&**key),
            Part::Index(index) => Err(*index),
        })
    }

    pub fn start(&self, depth: usize) -> Path {
        Path(self.0[..depth.min(self.0.len())].to_vec())
    }

    pub fn parent(&self) -> Path {
        self.start(self.0.len().saturating_sub(1))
    }

    pub fn last_index(&self) -> Option<usize> {
        self.parts().last()?.err()
    }

    /// The same place under `to`, if this path starts with `from`.
    pub fn moved(&self, from: &Path, to: &Path) -> Option<Path> {
        let depth = from.0.len();
        self.start(depth).is(from).then(|| Path([&to.0[..], &self.0[depth..]].concat()))
    }

    pub fn with_index(mut self, depth: usize, index: usize) -> Path {
        self.0[depth] = Part::Index(index);
        self
    }

    /// Whether the paths are equal, ignoring letter case.
    pub fn is(&self, other: &Path) -> bool {
        self.0.len() == other.0.len()
            && self.parts().zip(other.parts()).all(|pair| match pair {
                (Ok(one), Ok(other)) => same(one, other),
                (one, other) => one == other,
            })
    }

    pub fn key(&self, key: &str) -> Path {
        self.with(Part::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Path {
        self.with(Part::Index(index))
    }

    fn with(&self, part: Part) -> Path {
        Path(self.0.iter().cloned().chain([part]).collect())
    }

    /// Returns the last key, or `""` if the path ends in an index.
    pub fn last_key(&self) -> &str {
        if let Some(Part::Key(key)) = self.0.last() { key } else { "" }
    }

    /// Whether a problem's place is this one, or inside it.
    pub fn holds(&self, place: &str) -> bool {
        let (own, place) = (self.to_string().to_lowercase(), place.to_lowercase());
        place.strip_prefix(&own).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }
}

fn is_bare(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_KEY: usize = 400;
        for (at, part) in self.0.iter().enumerate() {
            let dot = if at == 0 { "" } else { "." };
            match part {
                Part::Index(index) => write!(f, "[{index}]")?,
                // Checking writes the place of every formula, and most keys need no cleaning or quotes.
                Part::Key(key) if is_bare(key) && key.len() <= LONGEST_KEY => {
                    f.write_str(dot)?;
                    f.write_str(key)?;
                }
                Part::Key(key) => {
                    let key = one_line(&key[..key.floor_char_boundary(LONGEST_KEY)]);
                    let mark = if key.is_empty() || key.contains(['.', '[']) { "\"" } else { "" };
                    write!(f, "{dot}{mark}{key}{mark}")?;
                }
            }
        }
        Ok(())
    }
}
