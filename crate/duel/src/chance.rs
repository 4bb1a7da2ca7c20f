use oddsmith_base::number::Bounds;
use serde::{Deserialize, Serialize};

/// A chance and its complement. `1 − yes` would lose a tiny chance of failing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    pub yes: f64,
    pub no: f64,
}

impl Chance {
    pub fn new(yes: f64) -> Chance {
        Chance { yes, no: 1.0 - yes }
    }

    /// `mine / (mine + theirs)`, or `of_nothing` when both are 0.
    pub fn contest(mine: f64, theirs: f64, of_nothing: f64) -> Chance {
        match mine + theirs {
            0.0 => Chance::new(of_nothing),
            total => Chance { yes: mine / total, no: theirs / total },
        }
    }

    pub fn bounds(self) -> Bounds {
        Bounds::new(self.yes > 0.0, self.no > 0.0)
    }

    pub fn opposite(self) -> Chance {
        Chance { yes: self.no, no: self.yes }
    }

    pub(crate) fn and(self, other: Chance) -> Chance {
        Chance { yes: self.yes * other.yes, no: self.no + self.yes * other.no }
    }
}
