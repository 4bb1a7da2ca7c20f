use serde::{Deserialize, Serialize};

/// One of the two sides of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The first side.
    A,
    /// The second side.
    B,
}

impl Side {
    /// A, then B.
    pub const BOTH: [Side; 2] = [Side::A, Side::B];

    /// The other side.
    pub fn foe(self) -> Side {
        match self {
            Side::A => Side::B,
            Side::B => Side::A,
        }
    }
}

// For the other crates of Oddsmith.
#[doc(hidden)]
impl Side {
    pub fn pick<T>(self, a: T, b: T) -> T {
        if self == Side::A { a } else { b }
    }

    pub fn of<T>(self, pair: &[T; 2]) -> &T {
        &pair[self as usize]
    }

    pub fn of_mut<T>(self, pair: &mut [T; 2]) -> &mut T {
        &mut pair[self as usize]
    }
}
