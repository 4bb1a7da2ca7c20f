//! The one door for chance.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoroshiro128PlusPlus};

/// What a roll decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stake {
    Order,
    Tactic,
    Target,
    Hit,
    Save,
    Critical,
    Damage,
    Status,
    Revive,
    LostTurn,
    /// Any other formula: healing, a duration, a number of hits.
    Amount,
}

/// Whose roll it is, and what for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Roll {
    pub unit: usize,
    pub stake: Stake,
}

/// What is certain is never rolled.
pub(crate) trait Dice {
    /// `chance` is strictly between 0 and 1.
    fn happens(&mut self, roll: Roll, chance: f64) -> bool;
    /// One of `count`, from 0.
    fn pick(&mut self, roll: Roll, count: u32) -> u32;
    /// One of `count` whole numbers, from `low` up.
    fn whole(&mut self, roll: Roll, low: f64, count: f64) -> f64;
    fn real(&mut self, roll: Roll, low: f64, high: f64) -> f64;
}

/// Independent rolls, from a stream that depends on the seed and the battle's number alone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fair(Xoroshiro128PlusPlus);

impl Fair {
    pub fn new(seed: u64, battle: u64) -> Fair {
        // Mixed first, so that neighbouring seeds do not play each other's battles.
        let start = SplitMix64::seed_from_u64(seed).next_u64();
        Fair(Xoroshiro128PlusPlus::seed_from_u64(start.wrapping_add(battle)))
    }

    /// Strictly between 0 and 1.
    #[inline]
    fn share(&mut self) -> f64 {
        // Random bits under the exponent of 1 make a number from 1 to 2, faster than a conversion does.
        f64::from_bits(1.0_f64.to_bits() | self.0.next_u64() >> 12) - 1.0_f64.next_down()
    }
}

impl Dice for Fair {
    #[inline]
    fn happens(&mut self, _: Roll, chance: f64) -> bool {
        self.share() < chance
    }

    #[inline]
    fn pick(&mut self, _: Roll, count: u32) -> u32 {
        (((self.0.next_u64() >> 8) * u64::from(count)) >> 56) as u32
    }

    #[inline]
    fn whole(&mut self, _: Roll, low: f64, count: f64) -> f64 {
        low + (self.share() * count).floor()
    }

    #[inline]
    fn real(&mut self, _: Roll, low: f64, high: f64) -> f64 {
        low + self.share() * (high - low)
    }
}

impl Dice for &mut dyn Dice {
    fn happens(&mut self, roll: Roll, chance: f64) -> bool {
        (**self).happens(roll, chance)
    }
    fn pick(&mut self, roll: Roll, count: u32) -> u32 {
        (**self).pick(roll, count)
    }
    fn whole(&mut self, roll: Roll, low: f64, count: f64) -> f64 {
        (**self).whole(roll, low, count)
    }
    fn real(&mut self, roll: Roll, low: f64, high: f64) -> f64 {
        (**self).real(roll, low, high)
    }
}
