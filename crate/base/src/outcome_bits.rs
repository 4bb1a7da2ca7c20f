//! Compact outcomes of battles, for comparing two variants of a fight battle by battle.

use serde::{Deserialize, Serialize};

use crate::Side;

/// Shares are kept in millionths, since sums of whole numbers do not depend on the order of their terms.
pub const MILLION: f64 = 1e6;

pub fn millionths(share: f64) -> i32 {
    (share * MILLION).round() as i32
}

/// What a fight has cost side A. A share is negative if the side ends with more than it began with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// The share of its full HP.
    pub hp: f64,
    /// The mean share of its other resources.
    pub resources: f64,
    pub items: f64,
}

/// One battle's outcome.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutcomeBits {
    /// A bit for each event, and the number of rounds in the bits above those.
    bits: u64,
    /// Millionths of HP and of the other resources, and the number of items. 0 unless the cost was measured.
    cost: [i32; 3],
    /// The share of each side's full HP that is left, in [`HP_PARTS`](Self::HP_PARTS). 0 unless the cost was measured.
    hp_left: [u16; 2],
}

impl OutcomeBits {
    /// The number of events. From bit 0: A won, B won, and it was a draw. Then, each for A and for B: anyone of the side
    /// fell, anyone of it ended dead, and it fled. Last: A lost, or anyone of it ended dead.
    pub const EVENTS: usize = 10;
    pub const DEADLY: usize = 9;
    /// The number of figures: the events, the rounds, and the three parts of the [`Cost`].
    pub const FIGURES: usize = Self::EVENTS + 4;

    /// What a side's full HP count as in [`hp_left`](Self::hp_left).
    pub const HP_PARTS: u16 = u16::MAX;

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
        let is_deadly = winner == Some(Side::B) || anyone_died[0];
        let events = u32::from(is_deadly) << Self::DEADLY
            | bits(anyone_died) << 5
            | bits(anyone_fell) << 3
            | outcome;
        let bits = u64::from(rounds) << Self::EVENTS | u64::from(events);
        OutcomeBits { bits, cost: [0; 3], hp_left: [0; 2] }
    }

    pub fn with_hp_left(self, shares: [f64; 2]) -> OutcomeBits {
        let parts = |share: f64| (share * f64::from(Self::HP_PARTS) + 0.5) as u16;
        OutcomeBits { hp_left: shares.map(parts), ..self }
    }

    pub fn hp_left(self, side: Side) -> u16 {
        *side.of(&self.hp_left)
    }

    pub fn with_cost(self, Cost { hp, resources, items }: Cost) -> OutcomeBits {
        OutcomeBits { cost: [millionths(hp), millionths(resources), items.round() as i32], ..self }
    }

    /// One of the [figures](Self::FIGURES) as a whole number, which is its value times its [scale](Self::scale).
    pub fn whole(self, figure: usize) -> i32 {
        match figure.checked_sub(Self::EVENTS) {
            None => self.has(figure).into(),
            Some(0) => (self.bits >> Self::EVENTS) as i32,
            Some(part) => self.cost[part - 1],
        }
    }

    pub fn scale(figure: usize) -> f64 {
        if matches!(figure.checked_sub(Self::EVENTS), Some(1 | 2)) { MILLION } else { 1.0 }
    }

    pub fn figures(self) -> [f64; Self::FIGURES] {
        std::array::from_fn(|figure| f64::from(self.whole(figure)) / Self::scale(figure))
    }

    pub fn has(self, event: usize) -> bool {
        self.bits >> event & 1 == 1
    }

    pub fn rounds(self) -> f64 {
        self.whole(Self::EVENTS).into()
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
        for (base, variant) in base.iter().zip(variant) {
            for event in 0..OutcomeBits::EVENTS {
                self.gained[event] += (variant.bits & !base.bits) >> event & 1;
                self.lost[event] += (base.bits & !variant.bits) >> event & 1;
            }
            let longer = variant.rounds() - base.rounds();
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
