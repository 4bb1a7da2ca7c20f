//! From which round on a fight's rules repeat themselves.

use oddsmith_base::formula::{Expr, Op};

use crate::scenario::{Cause, Order, Scenario, Term};

/// From round `first` on, no rule can tell a round from the one that is `length` rounds later.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundCycle {
    first: u32,
    length: u32,
}

/// `k`, if the formula is the round's number plus `k`.
fn shift_of(expr: &Expr<Term>) -> Option<f64> {
    match expr {
        Expr::Read(Term::Round) => Some(0.0),
        Expr::Step(op, operands) => match (op, &operands[..]) {
            (Op::Add, [round, Expr::Number(more)] | [Expr::Number(more), round]) => {
                Some(shift_of(round)? + more)
            }
            (Op::Subtract, [round, Expr::Number(less)]) => Some(shift_of(round)? - less),
            _ => None,
        },
        _ => None,
    }
}

impl RoundCycle {
    /// `None` if the rounds may all differ, as when damage grows with the round.
    pub fn of(scenario: &Scenario) -> Option<RoundCycle> {
        // A gauge's turns fall differently within each round.
        if matches!(scenario.rules.order, Order::Gauge(_)) {
            return None;
        }
        let mut cycle = RoundCycle { first: 1, length: 1 };
        for (_, trigger) in (0..scenario.fighters.len()).flat_map(|at| scenario.triggers_of(at)) {
            if let Cause::Round { first, every } = trigger.cause {
                cycle.include(first.into(), every.max(1))?;
            }
        }
        scenario.formulas.iter().try_for_each(|formula| cycle.include_formula(&formula.expr))?;
        Some(cycle)
    }

    /// The earliest round that no rule can tell from `round`.
    pub fn earliest_like(self, round: u32) -> u32 {
        round.checked_sub(self.first).map_or(round, |since| self.first + since % self.length)
    }

    /// Takes in a rule that repeats every `length` rounds, once round `after` is over.
    fn include(&mut self, after: f64, length: u32) -> Option<()> {
        let (mut divisor, mut rest) = (self.length, length);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        self.length = (self.length / divisor).checked_mul(length)?;
        self.first = self.first.max((after + 1.0) as u32);
        Some(())
    }

    fn include_formula(&mut self, expr: &Expr<Term>) -> Option<()> {
        use Op::*;
        let Expr::Step(op, operands) = expr else {
            return (*expr != Expr::Read(Term::Round)).then_some(());
        };
        match (op, &operands[..]) {
            (
                Less | AtMost | Greater | AtLeast | Equal | Unequal | Min,
                [round, Expr::Number(limit)] | [Expr::Number(limit), round],
            ) if let Some(shift) = shift_of(round) => self.include((limit - shift).ceil(), 1),
            (Remainder, [round, Expr::Number(length)])
                if let Some(shift) = shift_of(round)
                    && *length >= 1.0
                    && f64::from(*length as u32) == *length =>
            {
                self.include((-shift).ceil(), *length as u32)
            }
            _ => operands.iter().try_for_each(|operand| self.include_formula(operand)),
        }
    }
}
