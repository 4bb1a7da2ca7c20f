//! Evaluating a formula.

use super::{Expr, LARGEST_RESULT, Op};
use crate::number::paper::{self, exceeds};

/// Supplies a formula's variables and random rolls.
pub trait World<V> {
    fn read(&mut self, read: &V) -> f64;
    /// Rolls a whole number, both ends included.
    fn whole(&mut self, low: f64, high: f64) -> f64;
    fn real(&mut self, low: f64, high: f64) -> f64;
    /// The sum of `count` dice. Both numbers are whole, and at least 1.
    fn dice(&mut self, count: f64, sides: f64) -> f64;
    /// Called when an operation has no value, such as `0 / 0`.
    fn note_no_value(&mut self);
}

/// The lowest and highest whole numbers between `x` and `y`, in either order. If there is none, `x` rounded.
pub fn whole_range(x: f64, y: f64) -> (f64, f64) {
    match (x.min(y).ceil(), x.max(y).floor()) {
        (low, high) if low <= high => (low, high),
        _ => (paper::round(x), paper::round(x)),
    }
}

/// Clamps a result, even an infinite one, to ±[`LARGEST_RESULT`].
pub fn bounded(result: f64) -> f64 {
    result.clamp(-LARGEST_RESULT, LARGEST_RESULT)
}

impl Op {
    /// NaN for an operator that rolls or branches. A unary operator ignores `y`.
    #[inline(always)]
    pub(super) fn apply(self, x: f64, y: f64) -> f64 {
        match self {
            Op::Negate => -x,
            Op::Not => f64::from(x == 0.0),
            Op::Floor => x.floor(),
            Op::Ceil => x.ceil(),
            Op::Round => paper::round(x),
            Op::Abs => x.abs(),
            Op::Sqrt => paper::square_root(x),
            Op::Log => paper::log(x),
            Op::Exp => paper::exp(x),
            Op::Add => paper::add(x, y),
            Op::Subtract => paper::subtract(x, y),
            Op::Multiply => paper::multiply(x, y),
            Op::Divide => paper::divide(x, y),
            Op::Remainder => paper::remainder(x, y),
            Op::Power => paper::power(x, y),
            Op::Min => x.min(y),
            Op::Max => x.max(y),
            Op::Less => f64::from(exceeds(y, x)),
            Op::AtMost => f64::from(!exceeds(x, y)),
            Op::Greater => f64::from(exceeds(x, y)),
            Op::AtLeast => f64::from(!exceeds(y, x)),
            Op::Equal => f64::from(!exceeds(x, y) && !exceeds(y, x)),
            Op::Unequal => f64::from(exceeds(x, y) || exceeds(y, x)),
            Op::And | Op::Or | Op::If | Op::Dice | Op::Between | Op::Uniform => f64::NAN,
        }
    }
}

impl<V> Expr<V> {
    /// The result is [`bounded`]. Intermediate values may be infinite, and an operation without a value counts as 0.
    #[inline(always)]
    pub fn work_out(&self, world: &mut impl World<V>) -> f64 {
        bounded(operand(self, world))
    }
}

#[inline(always)]
fn operand<V>(expr: &Expr<V>, world: &mut impl World<V>) -> f64 {
    match expr {
        Expr::Number(number) => *number,
        Expr::Read(read) => world.read(read),
        Expr::Step(op, operands) => step(*op, operands, world),
    }
}

#[inline(never)]
fn step<V>(op: Op, operands: &[Expr<V>], world: &mut impl World<V>) -> f64 {
    let x = operand(&operands[0], world);
    let y = match op {
        Op::If => return operand(&operands[if x != 0.0 { 1 } else { 2 }], world),
        Op::And | Op::Or if (x != 0.0) == (op == Op::Or) => return x,
        _ if operands.len() == 1 => x,
        _ => operand(&operands[1], world),
    };
    let result = match op {
        Op::And | Op::Or => y,
        Op::Between => {
            let (low, high) = whole_range(bounded(x), bounded(y));
            world.whole(low, high)
        }
        Op::Uniform => world.real(bounded(x.min(y)), bounded(x.max(y))),
        Op::Dice if x < 1.0 || y < 1.0 => 0.0,
        Op::Dice => world.dice(bounded(x).floor(), bounded(y).floor()),
        _ => op.apply(x, y),
    };
    if result.is_nan() {
        world.note_no_value();
        return 0.0;
    }
    result
}

/// The world of a formula that has nothing left to read or roll.
struct ConstantWorld {
    lacks_value: bool,
}

impl World<()> for ConstantWorld {
    fn read(&mut self, (): &()) -> f64 {
        0.0
    }
    fn whole(&mut self, low: f64, _: f64) -> f64 {
        low
    }
    fn real(&mut self, low: f64, _: f64) -> f64 {
        low
    }
    fn dice(&mut self, count: f64, _: f64) -> f64 {
        count
    }
    fn note_no_value(&mut self) {
        self.lacks_value = true;
    }
}

impl Expr<()> {
    /// The result of a formula that neither reads nor rolls, and whether one of its steps has no value.
    pub fn settle(&self) -> (f64, bool) {
        let mut world = ConstantWorld { lacks_value: false };
        (self.work_out(&mut world), world.lacks_value)
    }
}
