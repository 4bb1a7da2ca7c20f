//! Deciding a comparison of two sums in plain floats. Arithmetic as on paper is slow on numbers such as a share of HP,
//! and matters only when the two sides are very close.

use oddsmith_base::formula::{Expr, Op};

use super::layout::Cell;

/// Far more than the rounding error of any formula, relative to the size of its terms.
const DOUBT: f64 = 1e-9;

/// Whether a constant plus multiples of cells is above 0.
#[derive(Debug, Default)]
pub struct Comparison {
    terms: Vec<(Cell, f64)>,
    constant: f64,
    /// The sum of the sizes of the numbers that make up `constant`.
    size: f64,
}

impl Comparison {
    pub fn new(expr: &Expr<Cell>) -> Option<Comparison> {
        let Expr::Step(op, sides) = expr else { return None };
        let sign = match op {
            Op::Greater | Op::AtLeast => 1.0,
            Op::Less | Op::AtMost => -1.0,
            _ => return None,
        };
        let mut comparison = Comparison::default();
        comparison.add(&sides[0], sign)?;
        comparison.add(&sides[1], -sign)?;
        Some(comparison)
    }

    fn add(&mut self, expr: &Expr<Cell>, factor: f64) -> Option<()> {
        match expr {
            Expr::Number(number) => {
                self.constant += factor * number;
                self.size += (factor * number).abs();
            }
            Expr::Read(cell) => self.terms.push((*cell, factor)),
            Expr::Local(_) => return None,
            Expr::Step(op, operands) => match (op, operands.as_slice()) {
                (Op::Add | Op::Subtract, [x, y]) => {
                    self.add(x, factor)?;
                    self.add(y, if *op == Op::Add { factor } else { -factor })?;
                }
                (Op::Multiply, [x, Expr::Number(y)] | [Expr::Number(y), x]) => {
                    self.add(x, factor * y)?
                }
                (Op::Divide, [x, Expr::Number(y)]) => self.add(x, factor / y)?,
                _ => return None,
            },
        }
        Some(())
    }

    /// `None` if it is too close to call, or a term is not finite.
    #[inline(always)]
    pub fn holds(&self, cells: &[f64]) -> Option<bool> {
        let (mut sum, mut size) = (self.constant, self.size);
        for &(cell, factor) in &self.terms {
            let term = cells[cell] * factor;
            (sum, size) = (sum + term, size + term.abs());
        }
        (sum.abs() > DOUBT * size).then_some(sum > 0.0)
    }
}
