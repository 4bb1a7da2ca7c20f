//! Compact outcomes of battles, for comparing two variants of a fight battle by battle.

use serde::{Deserialize, Serialize};

use crate::Side;

/// One battle's outcome: a bit for each event, and the number of rounds in the bits above those.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutcomeBits(u32);

impl OutcomeBits {
    /// The number of events. From bit 0: A won, B won, and it was a draw. Then, each for A and for B: anyone of the side
    /// fell, anyone of it ended dead, and it fled. That leaves room for 8 million rounds.
    pub const EVENTS: usize = 9;

    /// Each pair is for A and for B.
    pub fn new(
        rounds: u32,
        winner: Option<Side>,
        anyone_fell: [bool; 2],
        anyone_died: [bool; 2],
        fled: [bool; 2],
    ) -> OutcomeBits {
        let bits = |[a, b]: [bool; 2]| u32::from(a) | u32::from(b) << 1;
        let outcome = match winner {
            Some(side) => 1 << side as u32,
            None if fled == [false; 2] => 1 << 2,
            None => bits(fled) << 7,
        };
        OutcomeBits(
            rounds << Self::EVENTS | bits(anyone_died) << 5 | bits(anyone_fell) << 3 | outcome,
        )
    }

    pub fn has(self, event: usize) -> bool {
        self.0 >> event & 1 == 1
    }

    pub fn rounds(self) -> f64 {
        f64::from(self.0 >> Self::EVENTS)
    }
}

/// How a variant's battles differ from the base's battles with the same numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pairs {
    /// For each event, the number of battles that have it only in the variant (`gained`) or only in the base (`lost`).
    pub gained: [u64; OutcomeBits::EVENTS],
    pub lost: [u64; OutcomeBits::EVENTS],
    pub rounds: f64,
    pub rounds_squared: f64,
}

impl Pairs {
    pub fn add(&mut self, base: &[OutcomeBits], variant: &[OutcomeBits]) {
        for (&OutcomeBits(base), &OutcomeBits(variant)) in base.iter().zip(variant) {
            for event in 0..OutcomeBits::EVENTS {
                self.gained[event] += u64::from((variant & !base) >> event & 1);
                self.lost[event] += u64::from((base & !variant) >> event & 1);
            }
            let longer =
                f64::from(variant >> OutcomeBits::EVENTS) - f64::from(base >> OutcomeBits::EVENTS);
            self.rounds += longer;
            self.rounds_squared += longer * longer;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flight_in_the_last_possible_round_is_no_draw() {
        let bits = OutcomeBits::new(1_000_000, None, [true; 2], [false, true], [false, true]);
        let events: Vec<_> = (0..OutcomeBits::EVENTS).filter(|&event| bits.has(event)).collect();
        assert_eq!((bits.rounds(), events), (1e6, vec![3, 4, 6, 8]));
    }
}
