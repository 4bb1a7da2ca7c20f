//! Users' formulas. Each is parsed once, then constant-folded until only what a battle can change is left.

mod parse;
mod range;
#[cfg(test)]
mod tests;
mod work_out;

use serde::{Deserialize, Serialize};

pub use parse::{Name, dice_in, parse};
pub use work_out::{World, bounded, whole_range};

pub const MOST_DICE: f64 = 1000.0;
/// The cap on results such as that of `1 / 0`. The product of a few capped results is still finite.
pub const LARGEST_RESULT: f64 = 1e100;

/// `V` is the type of a variable: at first a name as it was typed, and later a cell of a battle's state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Expr<V> {
    Number(f64),
    Read(V),
    /// With as many operands as the operator takes.
    Step(Op, Vec<Expr<V>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Op {
    Negate,
    Not,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Log,
    Exp,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    If,
    Dice,
    Between,
    Uniform,
}

impl Op {
    pub fn rolls(self) -> bool {
        matches!(self, Op::Dice | Op::Between | Op::Uniform)
    }
}

impl<V> Expr<V> {
    pub fn number(&self) -> Option<f64> {
        if let Expr::Number(number) = self { Some(*number) } else { None }
    }

    pub fn rolls(&self) -> bool {
        matches!(self, Expr::Step(op, operands) if op.rolls() || operands.iter().any(Expr::rolls))
    }

    /// How many numbers, names and operations it has.
    pub fn steps(&self) -> usize {
        match self {
            Expr::Step(_, operands) => 1 + operands.iter().map(Expr::steps).sum::<usize>(),
            _ => 1,
        }
    }

    pub fn each_read(&self, visit: &mut dyn FnMut(&V)) {
        match self {
            Expr::Number(_) => {}
            Expr::Read(read) => visit(read),
            Expr::Step(_, operands) => operands.iter().for_each(|operand| operand.each_read(visit)),
        }
    }

    /// Substitutes each variable, and evaluates every operation whose operands are then known. An operation without a
    /// finite result is kept, so that it matters only if a battle reaches it.
    pub fn fold<W>(&self, replace: &mut dyn FnMut(&V) -> Expr<W>) -> Expr<W> {
        let (op, operands) = match self {
            Expr::Number(number) => return Expr::Number(*number),
            Expr::Read(read) => return replace(read),
            Expr::Step(op, operands) => (*op, operands),
        };
        let mut operands: Vec<_> = operands.iter().map(|operand| operand.fold(replace)).collect();
        match (op, operands[0].number(), operands[operands.len() - 1].number()) {
            (Op::If, Some(test), _) => operands.swap_remove(if test != 0.0 { 1 } else { 2 }),
            (Op::And | Op::Or, Some(first), _) => {
                operands.swap_remove(usize::from((first != 0.0) == (op == Op::And)))
            }
            (_, Some(x), Some(y)) => match op.apply(x, y) {
                result if result.is_finite() => Expr::Number(result),
                _ => Expr::Step(op, operands),
            },
            _ => Expr::Step(op, operands),
        }
    }
}
