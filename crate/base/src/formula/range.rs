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

impl Expr<()> {
    /// Bounds on every possible result. Each roll occurs once in the tree, so the bounds are nearly always tight.
    pub fn range(&self) -> [f64; 2] {
        let Expr::Step(op, operands) = self else { return [self.number().unwrap_or(0.0); 2] };
        let ranges: Vec<[f64; 2]> = operands.iter().map(Expr::range).collect();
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
            Op::Dice => {
                let [fewest, most] = x.map(|count| bounded(count).floor().max(0.0));
                [if y[0] < 1.0 { 0.0 } else { fewest }, most * bounded(y[1]).floor().max(0.0)]
            }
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
