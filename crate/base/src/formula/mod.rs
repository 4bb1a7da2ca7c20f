//! Users' formulas. Each is parsed once, then constant-folded until only what a battle can change is left.

mod dice;
mod distribution;
mod locals;
mod parse;
mod range;
mod rewrite;
mod statements;
#[cfg(test)]
mod tests;
mod work_out;

use serde::{Deserialize, Serialize};

pub use dice::DiceRoll;
pub use distribution::{Distribution, NoDistribution, Piece};
pub use parse::{Name, dice_in, is_a_name, parse};
pub use rewrite::{double_dice, replace_names, words_in};
pub use work_out::{Means, World, bounded, whole_range};

pub const MOST_DICE: f64 = 1000.0;
/// The cap on results such as that of `1 / 0`. The product of a few capped results is still finite.
pub const LARGEST_RESULT: f64 = 1e100;

/// `V` is the type of a variable: at first a name as it was typed, and later a cell of a battle's state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Expr<V> {
    Number(f64),
    Read(V),
    /// The value of an enclosing [`Op::Let`]: 0 is the innermost, 1 the one around that, and so on.
    Local(usize),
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
    /// Works out its first operand once, and gives its second, in which the first is a local.
    Let,
    Dice,
    /// As `Dice`, with the number of dice that count as a third operand.
    KeepHighest,
    KeepLowest,
    Between,
    Uniform,
}

impl Op {
    pub fn rolls(self) -> bool {
        matches!(self, Op::Dice | Op::KeepHighest | Op::KeepLowest | Op::Between | Op::Uniform)
    }
}

impl<V> Expr<V> {
    /// One die, as `d20`.
    pub fn die(sides: f64) -> Expr<V> {
        Expr::Step(Op::Dice, vec![Expr::Number(1.0), Expr::Number(sides)])
    }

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
            Expr::Number(_) | Expr::Local(_) => {}
            Expr::Read(read) => visit(read),
            Expr::Step(_, operands) => operands.iter().for_each(|operand| operand.each_read(visit)),
        }
    }

    /// Substitutes each variable, and evaluates every operation whose operands are then known. An operation without a
    /// finite result is kept, so that it matters only if a battle reaches it.
    pub fn fold<W>(&self, replace: &mut dyn FnMut(&V) -> Expr<W>) -> Expr<W> {
        self.fold_within(replace, &mut Vec::new())
    }

    /// `locals` has an entry for each enclosing `Let`: its number if that is known, in which case the `Let` is removed.
    fn fold_within<W>(
        &self,
        replace: &mut dyn FnMut(&V) -> Expr<W>,
        locals: &mut Vec<Option<f64>>,
    ) -> Expr<W> {
        let (op, operands) = match self {
            Expr::Number(number) => return Expr::Number(*number),
            Expr::Read(read) => return replace(read),
            Expr::Local(depth) => {
                let inner = &locals[locals.len() - 1 - depth..];
                let kept = inner[1..].iter().filter(|local| local.is_none()).count();
                return inner[0].map_or(Expr::Local(kept), Expr::Number);
            }
            Expr::Step(Op::Let, parts) => {
                let value = parts[0].fold_within(replace, locals);
                locals.push(value.number());
                let body = parts[1].fold_within(replace, locals);
                return match locals.pop().flatten() {
                    Some(_) => body,
                    None => Expr::Step(Op::Let, vec![value, body]),
                };
            }
            Expr::Step(op, operands) => (*op, operands),
        };
        let mut operands: Vec<_> =
            operands.iter().map(|operand| operand.fold_within(replace, locals)).collect();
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
