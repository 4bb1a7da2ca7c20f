//! A formula compiled for one user and one target, with its constant parts already evaluated.

use oddsmith_base::formula::{Expr, LARGEST_RESULT, MOST_DICE, Op, bounded, whole_range};
use oddsmith_base::number::paper;

use super::layout::Cell;
use crate::scenario::{FormulaId, LARGEST_STAT};

/// The commonest shapes of formula have their own variants, which give the same results as a tree but faster.
#[derive(Clone, Debug, PartialEq)]
pub enum Code {
    Fixed(f64),
    Whole {
        low: f64,
        count: f64,
    },
    Real {
        low: f64,
        high: f64,
        plus: f64,
    },
    Dice {
        count: u32,
        sides: f64,
        plus: f64,
    },
    Below {
        cell: Cell,
        limit: f64,
    },
    /// `over` is at least 1, so the result is finite.
    Ratio {
        cell: Cell,
        over: f64,
    },
    Tree(Box<Expr<Cell>>, FormulaId),
    /// The scenario's own formula, whose names are looked up each time.
    Unfolded {
        formula: FormulaId,
        user: u8,
        target: u8,
    },
}

impl Code {
    pub fn new(expr: Expr<Cell>, formula: FormulaId) -> Code {
        Code::quick(&expr).unwrap_or_else(|| Code::Tree(Box::new(expr), formula))
    }

    fn quick(expr: &Expr<Cell>) -> Option<Code> {
        use Expr::{Number, Read, Step};
        let (op, operands) = match expr {
            Number(number) => return Some(Code::Fixed(bounded(*number))),
            Read(cell) => return Some(Code::Ratio { cell: *cell, over: 1.0 }),
            Expr::Local(_) => return None,
            Step(op, operands) => (op, operands.as_slice()),
        };
        match (op, operands) {
            (Op::Less, &[Read(cell), Number(limit)])
            | (Op::Greater, &[Number(limit), Read(cell)]) => Some(Code::below(cell, limit)),
            (Op::Less, [share @ Step(Op::Divide, _), Number(limit)]) => match Code::quick(share)? {
                Code::Ratio { cell, over } => {
                    Some(Code::below(cell, paper::multiply(*limit, over)))
                }
                _ => None,
            },
            (Op::AtMost, &[Read(cell), Number(limit)]) => {
                Some(Code::Below { cell, limit: (limit + paper::margin(limit)).next_up() })
            }
            (Op::Divide, &[Read(cell), Number(over @ 1.0..)]) => Some(Code::Ratio { cell, over }),
            (Op::Add, [roll, Number(plus)] | [Number(plus), roll]) => Code::roll(roll, *plus),
            (Op::Subtract, [roll, Number(minus)]) => Code::roll(roll, -minus),
            _ => Code::roll(expr, 0.0),
        }
    }

    fn below(cell: Cell, limit: f64) -> Code {
        Code::Below { cell, limit: limit - paper::margin(limit) }
    }

    fn roll(expr: &Expr<Cell>, plus: f64) -> Option<Code> {
        let Expr::Step(op, operands) = expr else { return None };
        let &[Expr::Number(x), Expr::Number(y)] = operands.as_slice() else { return None };
        match op {
            _ if x.abs().max(y.abs()).max(plus.abs()) > LARGEST_RESULT => None,
            Op::Between
                if plus.fract() == 0.0 && x.abs().max(y.abs()).max(plus.abs()) <= LARGEST_STAT =>
            {
                let (low, high) = whole_range(x, y);
                Some(Code::Whole { low: low + plus, count: high - low + 1.0 })
            }
            Op::Uniform => Some(Code::Real { low: x.min(y), high: x.max(y), plus }),
            Op::Dice if x <= MOST_DICE && y >= 1.0 => {
                Some(Code::Dice { count: x as u32, sides: y.floor(), plus })
            }
            _ => None,
        }
    }
}

/// One user's formula, compiled for each target.
#[derive(Clone, Debug)]
pub struct Table {
    codes: Box<[Code]>,
    /// Masks the target's index. It is 0 when one entry serves every target, which saves a branch.
    mask: usize,
}

impl Table {
    pub fn same(code: Code) -> Table {
        Table { codes: Box::new([code]), mask: 0 }
    }

    pub fn each(codes: Vec<Code>) -> Table {
        Table { codes: codes.into(), mask: usize::MAX }
    }

    pub fn is_the_same_for_all(&self) -> bool {
        self.mask == 0
    }

    #[inline]
    pub fn against(&self, target: usize) -> &Code {
        &self.codes[target & self.mask]
    }
}
