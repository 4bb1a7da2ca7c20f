//! The `Dice` trait, through which every random roll of a battle goes.

use oddsmith_base::stream::Stream;

/// What a roll decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollKind {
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
pub struct Roll {
    pub unit: usize,
    pub stake: RollKind,
}

/// The source of a battle's random rolls. It is not asked about a chance of 0 or 1.
pub trait Dice {
    /// `chance` is strictly between 0 and 1.
    fn happens(&mut self, roll: Roll, chance: f64) -> bool;
    /// Like `happens`, for an action that has its own luck model.
    fn happens_in(&mut self, _action: usize, roll: Roll, chance: f64) -> bool {
        self.happens(roll, chance)
    }
    /// A random index below `count`.
    fn pick(&mut self, roll: Roll, count: u32) -> u32;
    /// One of `count` whole numbers, from `low` up.
    fn whole(&mut self, roll: Roll, low: f64, count: f64) -> f64;
    fn real(&mut self, roll: Roll, low: f64, high: f64) -> f64;
    /// The sum of `count` dice.
    fn sum(&mut self, roll: Roll, count: u32, sides: u32) -> f64 {
        (0..count).fold(0.0, |sum, _| sum + self.whole(roll, 1.0, sides.into()))
    }
}

/// Independent rolls.
#[derive(Clone, Debug, PartialEq)]
pub struct Fair(pub Stream);

impl Fair {
    pub fn new(seed: u64, battle: u64) -> Fair {
        Fair(Stream::new(seed, battle))
    }
}

impl Dice for Fair {
    #[inline]
    fn happens(&mut self, _: Roll, chance: f64) -> bool {
        self.0.share() < chance
    }

    #[inline]
    fn pick(&mut self, _: Roll, count: u32) -> u32 {
        self.0.one_of_few(count)
    }

    #[inline]
    fn whole(&mut self, _: Roll, low: f64, count: f64) -> f64 {
        low + (self.0.share() * count).floor()
    }

    #[inline]
    fn real(&mut self, _: Roll, low: f64, high: f64) -> f64 {
        low + self.0.share() * (high - low)
    }

    #[inline(always)]
    fn sum(&mut self, _: Roll, count: u32, sides: u32) -> f64 {
        self.0.sum_of_dice(count, sides).into()
    }
}

impl Dice for &mut dyn Dice {
    fn happens_in(&mut self, action: usize, roll: Roll, chance: f64) -> bool {
        (**self).happens_in(action, roll, chance)
    }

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
    fn sum(&mut self, roll: Roll, count: u32, sides: u32) -> f64 {
        (**self).sum(roll, count, sides)
    }
}
