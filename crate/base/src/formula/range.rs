//! The least and the most that a formula can come to.

use super::{Expr, Op, bounded, whole_range};

fn around(numbers: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], number: f64| [low.min(number), high.max(number)];
    numbers.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

/// A range's ends, and 0 if that lies between them. Most operations have their extremes at these points.
fn turning_points([low, high]: [f64; 2]) -> [f64; 3] {
    [low, high, 0.0_f64.max(low).min(high)]
}

impl<V> Expr<V> {
    /// Bounds on every possible result, given those on each variable. They are nearly always tight, unless a variable or
    /// a rolled local is read twice.
    pub fn range(&self, of: &dyn Fn(&V) -> [f64; 2]) -> [f64; 2] {
        self.range_within(of, &mut Vec::new())
    }

    fn range_within(&self, of: &dyn Fn(&V) -> [f64; 2], locals: &mut Vec<[f64; 2]>) -> [f64; 2] {
        let (op, operands) = match self {
            Expr::Number(number) => return [*number; 2],
            Expr::Read(read) => return of(read),
            Expr::Local(depth) => return locals[locals.len() - 1 - depth],
            Expr::Step(Op::Let, parts) => {
                let value = parts[0].range_within(of, locals);
                locals.push(value);
                let body = parts[1].range_within(of, locals);
                locals.pop();
                return body;
            }
            Expr::Step(op, operands) => (op, operands),
        };
        let ranges: Vec<[f64; 2]> = operands.iter().map(|it| it.range_within(of, locals)).collect();
        let (x, y) = (ranges[0], ranges[ranges.len() - 1]);
        let (may_hold, may_fail, is_fixed) =
            (x != [0.0; 2], x[0] <= 0.0 && x[1] >= 0.0, x[0] == x[1] && y[0] == y[1]);
        let either = |if_holds: [f64; 2], if_fails: [f64; 2]| {
            around(
                [may_hold.then_some(if_holds), may_fail.then_some(if_fails)]
                    .into_iter()
                    .flatten()
                    .flatten(),
            )
        };
        match op {
            Op::If => either(ranges[1], y),
            Op::And => either(y, [0.0; 2]),
            Op::Or => either(x, y),
            Op::Between if is_fixed => whole_range(x[0], y[0]).into(),
            Op::Between => [x[0].min(y[0]).floor(), x[1].max(y[1]).ceil()],
            Op::Uniform => around([x, y].concat()),
            Op::Dice | Op::KeepHighest | Op::KeepLowest => {
                let (sides, kept) =
                    (ranges[1], ranges.get(2).map_or(f64::INFINITY, |kept| kept[0]));
                let [fewest, most] = x.map(|count| bounded(count.min(kept)).floor().max(0.0));
                [
                    if sides[0] < 1.0 { 0.0 } else { fewest },
                    most * bounded(sides[1]).floor().max(0.0),
                ]
            }
            // A negative base changes sign between the ends of the exponent's range.
            Op::Power if x[0] < 0.0 && y[0] != y[1] => [f64::NEG_INFINITY, f64::INFINITY],
            Op::Equal | Op::Unequal if !is_fixed && x[0] <= y[1] && y[0] <= x[1] => [0.0, 1.0],
            Op::Remainder if !is_fixed => {
                let most = y[0].abs().max(y[1].abs());
                [x[0].min(0.0).max(-most), x[1].max(0.0).min(most)]
            }
            Op::Divide if !is_fixed && y[0] <= 0.0 && y[1] >= 0.0 => {
                [f64::NEG_INFINITY, f64::INFINITY]
            }
            _ => around(turning_points(x).into_iter().flat_map(|x| {
                turning_points(y)
                    .map(|y| Some(op.apply(x, y)).filter(|result| !result.is_nan()).unwrap_or(0.0))
            })),
        }
    }
}
