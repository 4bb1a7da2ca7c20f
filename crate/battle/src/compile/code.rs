//! A formula compiled for one user and one target, with its constant parts already evaluated.

use std::rc::Rc;

use oddsmith_base::formula::{Expr, LARGEST_RESULT, MOST_DICE, Op, bounded, whole_range};
use oddsmith_base::number::paper;
use oddsmith_base::stream::MOST_SUMMED_SIDES;

use super::comparison::Comparison;
use super::layout::Cell;
use super::memo::Memo;
use crate::scenario::{FormulaId, LARGEST_STAT};

/// The commonest shapes of formula have their own variants, which give the same results as a tree but faster.
#[derive(Clone, Debug)]
pub enum Code {
    Fixed(f64),
    Read(Cell),
    /// Whether the cell is strictly between the two.
    Within {
        cell: Cell,
        low: f64,
        high: f64,
    },
    /// `over` is at least 1, so the result is finite.
    Ratio {
        cell: Cell,
        over: f64,
    },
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
        sides: u32,
        plus: f64,
    },
    /// Of dice.
    Sum(Rc<[Code; 2]>),
    /// `&&` and `||`, of parts that do not roll.
    And(Rc<[Code; 2]>),
    Or(Rc<[Code; 2]>),
    Tree(Rc<Tree>),
    /// The scenario's own formula, whose names are looked up each time.
    Unfolded {
        formula: FormulaId,
        user: usize,
    },
}

#[derive(Debug)]
pub struct Tree {
    pub expr: Expr<Cell>,
    pub formula: FormulaId,
    pub steps: u64,
    pub shortcut: Shortcut,
}

/// A way to avoid walking a tree, most of the time.
#[derive(Debug)]
pub enum Shortcut {
    None,
    /// For a tree whose inputs seldom change: what it comes to for their values, if that is a number or a simple roll.
    Kept(Memo<Option<Code>>),
    Comparison(Comparison),
}

impl Code {
    /// `is_steady` tells the cells that take only a few values in a battle.
    pub fn new(expr: Expr<Cell>, formula: FormulaId, is_steady: &dyn Fn(Cell) -> bool) -> Code {
        if let Some(code) = Code::quick(&expr) {
            return code;
        }
        let mut inputs = Vec::new();
        expr.each_read(&mut |&cell| inputs.push(cell));
        let shortcut = match &expr {
            // A long chain of tests stays a tree, whose steps are counted as work.
            Expr::Step(op @ (Op::And | Op::Or), parts) if expr.steps() <= 32 && !expr.rolls() => {
                let parts =
                    [0, 1].map(|at| Code::new(parts[at].clone(), formula, is_steady)).into();
                return if *op == Op::And { Code::And(parts) } else { Code::Or(parts) };
            }
            _ if !inputs.is_empty() && inputs.iter().all(|&cell| is_steady(cell)) => {
                Shortcut::Kept(Memo::new(inputs))
            }
            _ => Comparison::new(&expr).map_or(Shortcut::None, Shortcut::Comparison),
        };
        Code::Tree(Rc::new(Tree { steps: expr.steps() as u64, expr, formula, shortcut }))
    }

    pub fn fixed(&self) -> Option<f64> {
        if let Code::Fixed(number) = self { Some(*number) } else { None }
    }

    fn quick(expr: &Expr<Cell>) -> Option<Code> {
        use Expr::{Number, Read, Step};
        let (op, operands) = match expr {
            Number(number) => return Some(Code::Fixed(bounded(*number))),
            Read(cell) => return Some(Code::Read(*cell)),
            Expr::Local(_) => return None,
            Step(op, operands) => (*op, operands.as_slice()),
        };
        match (op, operands) {
            (Op::Not, [Read(cell)]) => Code::test(Op::Equal, *cell, 0.0),
            (Op::Greater, &[Number(limit), Read(cell)]) => Code::test(Op::Less, cell, limit),
            (Op::Divide, &[Read(cell), Number(over @ 1.0..)]) => Some(Code::Ratio { cell, over }),
            (Op::Add, [roll, Number(plus)] | [Number(plus), roll]) => Code::roll(roll, *plus),
            (Op::Subtract, [roll, Number(minus)]) => Code::roll(roll, -minus),
            (Op::Add, [one @ Step(..), other @ Step(..)]) => {
                let dice = |part| {
                    Code::quick(part).filter(|it| matches!(it, Code::Dice { .. } | Code::Sum(_)))
                };
                Some(Code::Sum(Rc::new([dice(one)?, dice(other)?])))
            }
            (_, &[Read(cell), Number(limit)]) => Code::test(op, cell, limit),
            (_, [Step(Op::Divide, share), Number(limit)]) => match share[..] {
                [Read(cell), Number(over @ 1.0..)] => {
                    Code::test(op, cell, paper::multiply(*limit, over))
                }
                _ => None,
            },
            _ => Code::roll(expr, 0.0),
        }
    }

    /// A comparison of a cell with a number, which allows for rounding as [`paper::exceeds`] does.
    fn test(op: Op, cell: Cell, limit: f64) -> Option<Code> {
        let (under, over) = (limit - paper::margin(limit), limit + paper::margin(limit));
        let (low, high) = match op {
            Op::Less => (f64::NEG_INFINITY, under),
            Op::AtMost => (f64::NEG_INFINITY, over.next_up()),
            Op::Greater => (over, f64::INFINITY),
            Op::AtLeast => (under.next_down(), f64::INFINITY),
            Op::Equal => (under.next_down(), over.next_up()),
            _ => return None,
        };
        limit.is_finite().then_some(Code::Within { cell, low, high })
    }

    fn roll(expr: &Expr<Cell>, plus: f64) -> Option<Code> {
        let Expr::Step(op, operands) = expr else { return None };
        let &[Expr::Number(x), Expr::Number(y)] = operands.as_slice() else { return None };
        let largest = x.abs().max(y.abs()).max(plus.abs());
        match op {
            _ if largest > LARGEST_RESULT => None,
            Op::Between if plus.fract() == 0.0 && largest <= LARGEST_STAT => {
                let (low, high) = whole_range(x, y);
                Some(Code::Whole { low: low + plus, count: high - low + 1.0 })
            }
            Op::Uniform => Some(Code::Real { low: x.min(y), high: x.max(y), plus }),
            Op::Dice if x <= MOST_DICE && (1.0..=MOST_SUMMED_SIDES.into()).contains(&y) => {
                Some(Code::Dice { count: x as u32, sides: y as u32, plus })
            }
            _ => None,
        }
    }

    /// Adds the cells that it reads to `inputs`. Returns false if they are not known.
    pub fn list_inputs(&self, inputs: &mut Vec<Cell>) -> bool {
        match self {
            Code::Read(cell) | Code::Within { cell, .. } | Code::Ratio { cell, .. } => {
                inputs.push(*cell)
            }
            Code::And(parts) | Code::Or(parts) => {
                return parts.iter().all(|part| part.list_inputs(inputs));
            }
            Code::Tree(tree) => tree.expr.each_read(&mut |&cell| inputs.push(cell)),
            Code::Unfolded { .. } => return false,
            Code::Fixed(_)
            | Code::Whole { .. }
            | Code::Real { .. }
            | Code::Dice { .. }
            | Code::Sum(_) => {}
        }
        true
    }
}

impl Tree {
    /// What the tree comes to for these cells, if that is a code which gives the very same digits.
    pub fn specialised(&self, cells: &[f64]) -> Option<Code> {
        let code = Code::quick(&self.expr.fold(&mut |&cell| Expr::Number(cells[cell])));
        code.filter(|code| !matches!(code, Code::Real { .. }))
    }
}

/// One user's formula, compiled for each target.
#[derive(Clone, Debug)]
pub struct Table {
    codes: Rc<[Code]>,
    /// Masks the target's index. It is 0 when one entry serves every target, which saves a branch.
    mask: usize,
}

impl Table {
    pub fn same(code: Code) -> Table {
        Table { codes: Rc::new([code]), mask: 0 }
    }

    pub fn each(codes: Vec<Code>) -> Table {
        Table { codes: codes.into(), mask: usize::MAX }
    }

    #[inline(always)]
    pub fn against(&self, target: usize) -> &Code {
        &self.codes[target & self.mask]
    }
}
