//! What a run costs: time, energy, or anything else that a game has a name for.

use oddsmith_base::number::grouped;
use oddsmith_base::text::one_line;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Unit {
    #[default]
    Minutes,
    Seconds,
    Energy,
    /// A game's own name, such as `Sanity`.
    Other(String),
}

impl Unit {
    pub const USUAL: [Unit; 3] = [Unit::Minutes, Unit::Seconds, Unit::Energy];

    /// An empty name means minutes.
    pub fn named(name: &str) -> Unit {
        let name = one_line(name);
        match &*name.to_lowercase() {
            "" | "minutes" | "minute" | "mins" | "min" => Unit::Minutes,
            "seconds" | "second" | "secs" | "sec" => Unit::Seconds,
            "energy" => Unit::Energy,
            _ => Unit::Other(name),
        }
    }

    /// The name in a sentence, a file or a link.
    pub fn word(&self) -> &str {
        match self {
            Unit::Other(name) => name,
            usual => usual.kind(),
        }
    }

    /// The name at the head of a column.
    pub fn label(&self) -> &str {
        match self {
            Unit::Minutes => "Minutes",
            Unit::Seconds => "Seconds",
            Unit::Energy => "Energy",
            Unit::Other(name) => name,
        }
    }

    /// A game's own unit counts as a kind of energy.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Unit::Minutes => "minutes",
            Unit::Seconds => "seconds",
            Unit::Energy | Unit::Other(_) => "energy",
        }
    }

    /// A cost with its unit, such as `6 minutes`.
    pub(super) fn price(&self, cost: f64) -> String {
        let word = match self {
            Unit::Minutes if cost == 1.0 => "minute",
            Unit::Seconds if cost == 1.0 => "second",
            _ => self.word(),
        };
        format!("{} {word}", grouped(cost))
    }
}
