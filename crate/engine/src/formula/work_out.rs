//! What each step of a formula gives.

use super::{Expr, MOST_DICE, Op};

/// What a formula may ask of the battle around it.
pub(crate) trait World<V> {
    fn read(&mut self, read: &V) -> f64;
    /// A whole number, both ends included.
    fn whole(&mut self, low: f64, high: f64) -> f64;
    fn real(&mut self, low: f64, high: f64) -> f64;
    /// A step had no finite result, or too many dice.
    fn fault(&mut self);
    /// A natural 20 rolls every die twice.
    fn dice_factor(&self) -> f64 {
        1.0
    }
}

pub(crate) fn round_half_up(x: f64) -> f64 {
    // Adding a half first would round the number just under it up too.
    x.floor() + f64::from(x - x.floor() >= 0.5)
}

/// The whole numbers between two ends, in either order. If there is none, the nearest.
pub(crate) fn whole_range(x: f64, y: f64) -> (f64, f64) {
    match (x.min(y).ceil(), x.max(y).floor()) {
        (low, high) if low <= high => (low, high),
        _ => (round_half_up(x), round_half_up(x)),
    }
}

impl Op {
    /// For a step that neither rolls nor branches. One with a single operand ignores `y`.
    #[inline(always)]
    pub(super) fn apply(self, x: f64, y: f64) -> f64 {
        match self {
            Op::Negate => -x,
            Op::Not => f64::from(x == 0.0),
            Op::Floor => x.floor(),
            Op::Ceil => x.ceil(),
            Op::Round => round_half_up(x),
            Op::Abs => x.abs(),
            Op::Sqrt => x.sqrt(),
            Op::Log => libm::log(x),
            Op::Exp => libm::exp(x),
            Op::Add => x + y,
            Op::Subtract => x - y,
            Op::Multiply => x * y,
            Op::Divide => x / y,
            Op::Remainder => x % y,
            Op::Power => libm::pow(x, y),
            Op::Min => x.min(y),
            Op::Max => x.max(y),
            Op::Less => f64::from(x < y),
            Op::AtMost => f64::from(x <= y),
            Op::Greater => f64::from(x > y),
            Op::AtLeast => f64::from(x >= y),
            Op::Equal => f64::from(x == y),
            Op::Unequal => f64::from(x != y),
            Op::And | Op::Or | Op::If | Op::Dice | Op::Between | Op::Uniform => f64::NAN,
        }
    }
}

impl<V> Expr<V> {
    /// Always finite: a step that is not counts as 0.
    #[inline(always)]
    pub fn work_out(&self, world: &mut impl World<V>) -> f64 {
        match self {
            Expr::Number(number) => *number,
            Expr::Read(read) => world.read(read),
            Expr::Step(op, operands) => step(*op, operands, world),
        }
    }
}

#[inline(never)]
fn step<V>(op: Op, operands: &[Expr<V>], world: &mut impl World<V>) -> f64 {
    let x = operands[0].work_out(world);
    let y = match op {
        Op::If => return operands[if x != 0.0 { 1 } else { 2 }].work_out(world),
        Op::And | Op::Or if (x != 0.0) == (op == Op::Or) => return x,
        _ if operands.len() == 1 => x,
        _ => operands[1].work_out(world),
    };
    let result = match op {
        Op::And | Op::Or => y,
        Op::Between => {
            let (low, high) = whole_range(x, y);
            world.whole(low, high)
        }
        Op::Uniform => world.real(x.min(y), x.max(y)),
        Op::Dice if y < 1.0 => 0.0,
        Op::Dice => {
            if x.floor() > MOST_DICE {
                world.fault();
            }
            let count = (x.floor().min(MOST_DICE) * world.dice_factor()) as u32;
            (0..count).fold(0.0, |sum, _| sum + world.whole(1.0, y.floor()))
        }
        _ => op.apply(x, y),
    };
    if result.is_finite() {
        return result;
    }
    world.fault();
    0.0
}
