//! Random numbers that depend on a seed and a battle's number alone.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoroshiro128PlusPlus};

pub const MOST_SUMMED_SIDES: u32 = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Stream(Xoroshiro128PlusPlus);

impl Stream {
    pub fn new(seed: u64, battle: u64) -> Stream {
        // The seed is hashed first, or battle 1 of seed 0 would be the same as battle 0 of seed 1.
        let start = SplitMix64::seed_from_u64(seed).next_u64();
        Stream(Xoroshiro128PlusPlus::seed_from_u64(start.wrapping_add(battle)))
    }

    /// A random number strictly between 0 and 1.
    #[inline]
    pub fn share(&mut self) -> f64 {
        // Random bits under the exponent of 1 make a number from 1 to 2, faster than a conversion does.
        f64::from_bits(1.0_f64.to_bits() | self.0.next_u64() >> 12) - 1.0_f64.next_down()
    }

    /// A random index below `count`, which is at most 256.
    #[inline]
    pub fn one_of_few(&mut self, count: u32) -> u32 {
        (((self.0.next_u64() >> 8) * u64::from(count)) >> 56) as u32
    }

    /// The sum of dice of at most [`MOST_SUMMED_SIDES`] sides.
    #[inline(always)]
    pub fn sum_of_dice(&mut self, count: u32, sides: u32) -> u32 {
        // Four dice share 56 random bits, which leaves each outcome's chance right to one part in 10^8.
        let (mut sum, mut bits) = (count, 0);
        for die in 0..count {
            let fraction =
                if die % 4 == 0 { self.0.next_u64() >> 8 } else { bits & ((1 << 56) - 1) };
            bits = fraction * u64::from(sides);
            sum += (bits >> 56) as u32;
        }
        sum
    }

    /// A random index below `count`, which is at most 4,096.
    #[inline]
    pub fn one_of(&mut self, count: usize) -> usize {
        (((self.0.next_u64() >> 12) * count as u64) >> 52) as usize
    }
}
