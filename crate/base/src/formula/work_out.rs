//! Evaluating a formula.

use super::{DiceRoll, Expr, LARGEST_RESULT, Op};
use crate::number::paper::{self, exceeds};

/// Supplies a formula's variables and random rolls.
pub trait World<V> {
    fn read(&mut self, read: &V) -> f64;
    /// Rolls a whole number, both ends included.
    fn whole(&mut self, low: f64, high: f64) -> f64;
    fn real(&mut self, low: f64, high: f64) -> f64;
    fn dice(&mut self, dice: DiceRoll) -> f64;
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
    pub fn apply(self, x: f64, y: f64) -> f64 {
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
            Op::And | Op::Or | Op::If | Op::Let => f64::NAN,
            Op::Dice | Op::KeepHighest | Op::KeepLowest | Op::Between | Op::Uniform => f64::NAN,
        }
    }
}

impl<V> Expr<V> {
    /// The result is [`bounded`]. Intermediate values may be infinite, and an operation without a value counts as 0.
    #[inline(always)]
    pub fn work_out(&self, world: &mut (impl World<V> + ?Sized)) -> f64 {
        bounded(operand(self, None, world))
    }
}

/// The value of a `Let`, linked to those around it. The list lies on the stack, so evaluating allocates nothing.
struct Local<'a> {
    value: f64,
    outer: Option<&'a Local<'a>>,
}

#[inline(always)]
fn operand<V>(expr: &Expr<V>, locals: Option<&Local>, world: &mut (impl World<V> + ?Sized)) -> f64 {
    match expr {
        Expr::Number(number) => *number,
        Expr::Read(read) => world.read(read),
        Expr::Local(depth) => std::iter::successors(locals, |local| local.outer)
            .nth(*depth)
            .map_or(0.0, |it| it.value),
        Expr::Step(op, operands) => step(*op, operands, locals, world),
    }
}

#[inline(never)]
fn step<V>(
    op: Op,
    operands: &[Expr<V>],
    locals: Option<&Local>,
    world: &mut (impl World<V> + ?Sized),
) -> f64 {
    let x = operand(&operands[0], locals, world);
    let y = match op {
        Op::If => return operand(&operands[if x != 0.0 { 1 } else { 2 }], locals, world),
        Op::Let => return operand(&operands[1], Some(&Local { value: x, outer: locals }), world),
        Op::And | Op::Or if (x != 0.0) == (op == Op::Or) => return x,
        _ if operands.len() == 1 => x,
        _ => operand(&operands[1], locals, world),
    };
    let result = match op {
        Op::And | Op::Or => y,
        Op::Between => {
            let (low, high) = whole_range(bounded(x), bounded(y));
            world.whole(low, high)
        }
        Op::Uniform => world.real(bounded(x.min(y)), bounded(x.max(y))),
        Op::Dice | Op::KeepHighest | Op::KeepLowest => {
            let kept = operands.get(2).and_then(Expr::number).unwrap_or(x);
            DiceRoll::new(op, x, y, kept).map_or(0.0, |dice| world.dice(dice))
        }
        _ => op.apply(x, y),
    };
    if result.is_nan() {
        world.note_no_value();
        return 0.0;
    }
    result
}

/// A world in which each roll comes to its mean. It ignores a step without a value.
pub struct Means<F> {
    pub read: F,
    /// How many times each die is rolled.
    pub dice_factor: f64,
}

impl<V, F: Fn(&V) -> f64> World<V> for Means<F> {
    fn read(&mut self, read: &V) -> f64 {
        (self.read)(read)
    }
    fn whole(&mut self, low: f64, high: f64) -> f64 {
        low.midpoint(high)
    }
    fn real(&mut self, low: f64, high: f64) -> f64 {
        low.midpoint(high)
    }
    fn dice(&mut self, dice: DiceRoll) -> f64 {
        self.dice_factor * dice.mean()
    }
    fn note_no_value(&mut self) {}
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
    fn dice(&mut self, dice: DiceRoll) -> f64 {
        dice.kept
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
