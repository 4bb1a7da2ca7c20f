//! Conditions whose parts could each hold, but never together, as in `hp < 5 && hp > 9`.

use oddsmith_base::formula::{Expr, LARGEST_RESULT, Op};
use oddsmith_battle::scenario::Term;

use super::Survey;

/// A part of a condition, as the comparison of a subject with a number.
struct Demand<'a> {
    subject: &'a Expr<Term>,
    op: Op,
    number: f64,
    is_number_first: bool,
    is_negated: bool,
}

impl<'a> Demand<'a> {
    fn of(part: &'a Expr<Term>) -> Demand<'a> {
        use Op::*;
        let demand = |subject, op, number, is_number_first| Demand {
            subject,
            op,
            number,
            is_number_first,
            is_negated: false,
        };
        match part {
            Expr::Step(Not, inner) => {
                let inner = Demand::of(&inner[0]);
                Demand { is_negated: !inner.is_negated, ..inner }
            }
            Expr::Step(op @ (Less | AtMost | Greater | AtLeast | Equal | Unequal), sides) => {
                match &sides[..] {
                    [subject, Expr::Number(number)] => demand(subject, *op, *number, false),
                    [Expr::Number(number), subject] => demand(subject, *op, *number, true),
                    _ => demand(part, Unequal, 0.0, false),
                }
            }
            _ => demand(part, Unequal, 0.0, false),
        }
    }

    fn is_met_by(&self, value: f64) -> bool {
        let (x, y) = if self.is_number_first { (self.number, value) } else { (value, self.number) };
        (self.op.apply(x, y) != 0.0) != self.is_negated
    }
}

fn list_demands<'a>(expr: &'a Expr<Term>, demands: &mut Vec<Demand<'a>>) {
    match expr {
        Expr::Step(Op::And, parts) => parts.iter().for_each(|part| list_demands(part, demands)),
        part => demands.push(Demand::of(part)),
    }
}

/// For demands on one subject. Their outcomes change only at their numbers, so those and a point in each gap tell all.
fn can_be_met(demands: &[&Demand]) -> bool {
    let mut numbers: Vec<f64> = demands.iter().map(|demand| demand.number).collect();
    numbers.extend([-2.0 * LARGEST_RESULT, 2.0 * LARGEST_RESULT]);
    numbers.sort_by(f64::total_cmp);
    let mut values = numbers.windows(2).flat_map(|pair| [pair[0], pair[0].midpoint(pair[1])]);
    values.any(|value| demands.iter().all(|demand| demand.is_met_by(value)))
}

impl Survey<'_> {
    /// A condition never rolls, so a subject has the same value in each part.
    pub(super) fn contradicts_itself(&self, condition: &Expr<Term>) -> bool {
        let mut demands = Vec::new();
        list_demands(condition, &mut demands);
        self.spend(demands.len() * condition.steps())
            && demands.iter().any(|one| {
                let alike: Vec<&Demand> =
                    demands.iter().filter(|it| it.subject == one.subject).collect();
                self.spend(alike.len() * alike.len()) && !can_be_met(&alike)
            })
    }
}
