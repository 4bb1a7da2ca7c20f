//! Compact outcomes of battles, for comparing two variants of a fight battle by battle.

use serde::{Deserialize, Serialize};

use crate::Side;

/// One battle's outcome: a bit for each event, and the number of rounds in the bits above those.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutcomeBits(u32);

impl OutcomeBits {
    /// The number of events. From bit 0: A won, B won, it was a draw, anyone of A fell, anyone of B fell.
    pub const EVENTS: usize = 5;

    pub fn new(rounds: u32, winner: Option<Side>, anyone_fell: [bool; 2]) -> OutcomeBits {
        let outcome = winner.map_or(2, |side| side as u32);
        OutcomeBits(
            rounds << Self::EVENTS
                | u32::from(anyone_fell[1]) << 4
                | u32::from(anyone_fell[0]) << 3
                | 1 << outcome,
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
