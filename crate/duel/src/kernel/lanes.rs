//! The two kinds of vector that battles run in, each with its generator.

use std::ops::{Add, BitAnd, Mul, Sub};

use bytemuck::{Pod, cast};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::Rng;
use wide::{f32x4, f64x2, u8x16, u32x4, u64x2};

/// 128 bits of floats, one battle in each lane. A mask is such a vector with lanes of all ones.
pub(super) trait Lanes:
    Pod + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + BitAnd<Output = Self>
{
    type Lane: Pod + Into<f64>;
    type Dice: Copy;
    const WIDTH: usize;
    /// Rolls are uniform from 0 to this.
    const TOP_ROLL: f64;
    /// For each set of lanes, the byte shuffle that moves them to the front.
    const PACKS: &'static [[u8; 16]; 16];

    fn lane(value: f64) -> Self::Lane;
    fn below(value: Self::Lane) -> Self::Lane;
    fn fill(value: Self::Lane) -> Self;
    fn dice(seeds: &mut SplitMix64) -> Self::Dice;
    fn roll(dice: &mut Self::Dice) -> Self;
    fn less(self, other: Self) -> Self;
    fn choose(self, yes: Self, no: Self) -> Self;
    fn bits(self) -> usize;

    fn every(value: f64) -> Self {
        Self::fill(Self::lane(value))
    }

    fn lanes(&self) -> &[Self::Lane] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// In lane order, so that every platform rounds alike.
    fn sum(self) -> f64 {
        self.lanes().iter().fold(0.0, |sum, &lane| sum + lane.into())
    }

    /// A mask of the first `count` lanes.
    fn first(count: usize) -> Self {
        const EDGE: [[u8; 16]; 2] = [[0xff; 16], [0; 16]];
        let start = 16 - count * (16 / Self::WIDTH);
        bytemuck::pod_read_unaligned(&EDGE.as_flattened()[start..start + 16])
    }

    /// Writes the lanes in `kept` to the front of `to`. The rest of `to` is left with arbitrary values.
    #[inline(always)]
    fn pack(self, kept: usize, to: &mut [Self::Lane]) {
        if cfg!(any(target_feature = "simd128", target_feature = "ssse3", target_feature = "neon"))
        {
            let packed = cast::<_, u8x16>(self).shuffle(u8x16::from_array(Self::PACKS[kept % 16]));
            to.copy_from_slice(cast::<_, Self>(packed).lanes());
        } else {
            // Plain x86-64 has no byte shuffle.
            for (lane, to) in to.iter_mut().enumerate() {
                let from = usize::from(Self::PACKS[kept % 16][lane * 16 / Self::WIDTH]);
                *to = self.lanes()[from * Self::WIDTH / 16 % Self::WIDTH];
            }
        }
    }
}

const fn packs(width: usize) -> [[u8; 16]; 16] {
    let mut packs = [[0; 16]; 16];
    let mut kept = 0;
    while kept < 16 {
        let (mut from, mut to) = (0, 0);
        while from < 16 {
            if kept >> (from * width / 16) & 1 == 1 {
                packs[kept][to] = from as u8;
                to += 1;
            }
            from += 1;
        }
        kept += 1;
    }
    packs
}

/// One step of xoshiro++ in every lane. `rand_xoshiro` has it only for single numbers.
macro_rules! xoshiro {
    ($state:ident, bits: $bits:literal, output: $output:literal, shift: $shift:literal, spin: $spin:literal) => {{
        let [a, b, c, d] = *$state;
        let sum = a + d;
        let (c, d) = (c ^ a, d ^ b);
        *$state = [a ^ d, b ^ c, c ^ (b << $shift), (d << $spin) | (d >> ($bits - $spin))];
        ((sum << $output) | (sum >> ($bits - $output))) + a
    }};
}

fn xoshiro128(state: &mut [u32x4; 4]) -> u32x4 {
    xoshiro!(state, bits: 32_u32, output: 7_u32, shift: 9_u32, spin: 11_u32)
}

fn xoshiro256(state: &mut [u64x2; 4]) -> u64x2 {
    xoshiro!(state, bits: 64_u32, output: 23_u32, shift: 17_u32, spin: 45_u32)
}

macro_rules! float_lanes {
    ($lane:ty, $width:literal) => {
        type Lane = $lane;
        const WIDTH: usize = $width;
        const PACKS: &'static [[u8; 16]; 16] = &packs($width);

        fn lane(value: f64) -> $lane {
            value as $lane
        }

        fn below(value: $lane) -> $lane {
            value.next_down()
        }

        #[inline(always)]
        fn fill(value: $lane) -> Self {
            Self::splat(value)
        }

        #[inline(always)]
        fn less(self, other: Self) -> Self {
            self.simd_lt(other)
        }

        #[inline(always)]
        fn choose(self, yes: Self, no: Self) -> Self {
            self.select(yes, no)
        }

        #[inline(always)]
        fn bits(self) -> usize {
            self.to_bitmask() as usize
        }
    };
}

impl Lanes for f32x4 {
    float_lanes!(f32, 4);
    type Dice = [u32x4; 4];
    const TOP_ROLL: f64 = (1_u32 << 31) as f64;

    fn dice(seeds: &mut SplitMix64) -> Self::Dice {
        [(); 4].map(|()| u32x4::from_array([(); 4].map(|()| (seeds.next_u64() >> 32) as u32)))
    }

    #[inline(always)]
    fn roll(dice: &mut Self::Dice) -> Self {
        f32x4::from_i32x4(cast(xoshiro128(dice) >> 1_u32))
    }
}

impl Lanes for f64x2 {
    float_lanes!(f64, 2);
    type Dice = [u64x2; 4];
    const TOP_ROLL: f64 = 1.0;

    fn dice(seeds: &mut SplitMix64) -> Self::Dice {
        [(); 4].map(|()| u64x2::from_array([(); 2].map(|()| seeds.next_u64())))
    }

    #[inline(always)]
    fn roll(dice: &mut Self::Dice) -> Self {
        // 52 random bits under the exponent of 1 make a float from 1 to 2.
        let one_to_two = (xoshiro256(dice) >> 12_u32) | u64x2::splat(1.0_f64.to_bits());
        cast::<_, f64x2>(one_to_two) - f64x2::ONE
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::rand_core::SeedableRng;
    use rand_xoshiro::{Xoshiro128PlusPlus, Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn each_lane_is_the_named_generator() {
        let mut seeds = SplitMix64::seed_from_u64(7);
        let (mut narrow, mut wide) = (f32x4::dice(&mut seeds), f64x2::dice(&mut seeds));
        let mut twin128 =
            Xoshiro128PlusPlus::from_seed(cast(narrow.map(|word| word.to_array()[2].to_le())));
        let mut twin256 =
            Xoshiro256PlusPlus::from_seed(cast(wide.map(|word| word.to_array()[1].to_le())));
        for _ in 0..100 {
            assert_eq!(xoshiro128(&mut narrow).to_array()[2], twin128.next_u32());
            assert_eq!(xoshiro256(&mut wide).to_array()[1], twin256.next_u64());
        }
    }
}
