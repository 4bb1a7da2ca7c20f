//! Who wins, as every kind of fight reports it.

use oddsmith_base::{Method, Side};
use serde::Serialize;

/// The smallest share of draws or flights that a verdict mentions.
pub(crate) const NOTABLE_DRAWS: f64 = 0.01;
/// Exact chances that differ by less than this share count as equal.
pub(crate) const ROUNDING: f64 = 1e-11;

/// The answer in a word and in a sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The answer in a word.
    pub kind: VerdictKind,
    /// The side that wins more often if `kind` is [`VerdictKind::Win`], and otherwise `None`.
    pub winner: Option<Side>,
    /// Whether the answer is exact or simulated.
    pub method: Method,
    /// The answer for people. Its wording may change.
    pub text: String,
}

impl Verdict {
    /// A side can be the `favourite` of a fight that is mostly draws, but it is not its winner.
    pub(crate) fn new(
        kind: VerdictKind,
        favourite: Option<Side>,
        method: Method,
        text: String,
    ) -> Verdict {
        Verdict { kind, winner: favourite.filter(|_| kind == VerdictKind::Win), method, text }
    }
}

/// The answer in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum VerdictKind {
    /// One side wins more often than the other.
    Win,
    /// Both sides win equally often.
    Even,
    /// The simulation cannot tell the sides apart.
    TooClose,
    /// Most battles, or all, are draws.
    Draw,
    /// In most party battles, or all, a side flees.
    Fled,
}

/// A share and its margin, for the middle of a sentence.
pub(crate) fn in_prose((share, margin): (String, String)) -> String {
    let share = share.replace('>', "over ").replace('<', "under ");
    if margin.is_empty() { share } else { format!("{share} {margin}") }
}
