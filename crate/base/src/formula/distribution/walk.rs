//! Works out a formula's distribution from those of its operands, within a budget of steps.

use super::NoDistribution::{self, *};
use super::{Distribution, Piece};
use crate::formula::{DiceRoll, Expr, MOST_DICE, Op, bounded, whole_range};

/// A step is one pair of outcomes. This many take a few milliseconds.
const MOST_STEPS: f64 = 200_000.0;
/// What an operation costs in steps, apart from its outcomes.
const STEPS_AN_OPERATION: f64 = 3.0;

pub(super) type Found = Result<Distribution, NoDistribution>;

pub(super) struct Walk {
    steps_left: f64,
    /// Outermost first.
    locals: Vec<Distribution>,
}

impl<V> Expr<V> {
    /// The distribution of a formula that reads no variable.
    pub fn distribution(&self) -> Found {
        let found = Walk { steps_left: MOST_STEPS, locals: Vec::new() }.of(self)?;
        let within_bounds = |piece: &Piece| Piece { low: bounded(piece.low), ..*piece };
        Ok(Distribution::of(found.0.iter().map(within_bounds).collect()))
    }

    /// How often the local at this depth is read.
    fn reads_of(&self, local: usize) -> usize {
        match self {
            Expr::Local(depth) => usize::from(*depth == local),
            Expr::Step(Op::Let, parts) => parts[0].reads_of(local) + parts[1].reads_of(local + 1),
            Expr::Step(_, operands) => operands.iter().map(|it| it.reads_of(local)).sum(),
            Expr::Number(_) | Expr::Read(_) => 0,
        }
    }
}

impl Walk {
    pub(super) fn spend(&mut self, steps: f64) -> Result<(), NoDistribution> {
        self.steps_left -= steps;
        if self.steps_left >= 0.0 { Ok(()) } else { Err(TooManyOutcomes) }
    }

    fn of<V>(&mut self, expr: &Expr<V>) -> Found {
        self.spend(STEPS_AN_OPERATION)?;
        let (op, operands) = match expr {
            Expr::Number(number) => return Ok(Distribution::certain(*number)),
            Expr::Read(_) => return Err(TooManyOutcomes),
            Expr::Local(depth) => {
                let local = self.locals[self.locals.len() - 1 - depth].clone();
                return self.spend(local.0.len() as f64).map(|()| local);
            }
            Expr::Step(op, operands) => (*op, operands),
        };
        let first = self.of(&operands[0])?;
        match op {
            Op::Let => self.with_local(first, &operands[1]),
            Op::If | Op::And | Op::Or => self.branches(op, &first, operands),
            _ if operands.len() == 1 => self.unary(op, &first),
            _ => {
                let second = self.of(&operands[1])?;
                if !op.rolls() {
                    return self.binary(op, &first, &second);
                }
                let kept = operands.get(2).and_then(Expr::number).unwrap_or(f64::INFINITY);
                self.for_each_value(&first, &mut |walk, x| {
                    walk.for_each_value(&second, &mut |walk, y| walk.roll(op, x, y, kept))
                })
            }
        }
    }

    fn with_local<V>(&mut self, value: Distribution, body: &Expr<V>) -> Found {
        let work_out = |walk: &mut Walk, value: Distribution| {
            walk.locals.push(value);
            let found = walk.of(body);
            walk.locals.pop();
            found
        };
        // Two reads of a local must see the same roll, so each of its values is then followed by itself.
        if value.0.len() == 1 && value.is_discrete() {
            return work_out(self, value);
        }
        self.spend(body.steps() as f64 / 8.0)?;
        if body.reads_of(0) <= 1 {
            return work_out(self, value);
        }
        self.for_each_value(&value, &mut |walk, x| work_out(walk, Distribution::certain(x)))
    }

    /// Mixes what follows from each value of `given`.
    fn for_each_value(
        &mut self,
        given: &Distribution,
        follow: &mut dyn FnMut(&mut Walk, f64) -> Found,
    ) -> Found {
        if !given.is_discrete() {
            return Err(TooManyOutcomes);
        }
        if let [only] = given.0[..] {
            return follow(self, only.low);
        }
        let mut pieces = Vec::new();
        for value in &given.0 {
            let found = follow(self, value.low)?;
            self.spend(found.0.len() as f64)?;
            pieces.extend(found.scaled(value.chance));
        }
        Ok(Distribution::of(pieces))
    }

    /// A branch that cannot be taken is not worked out, so its faults do not count.
    fn branches<V>(&mut self, op: Op, test: &Distribution, operands: &[Expr<V>]) -> Found {
        let (fails, holds): (Vec<Piece>, Vec<Piece>) =
            test.0.iter().partition(|piece| piece.low == 0.0 && piece.width == 0.0);
        let followed = match op {
            Op::If => [operands.get(1), operands.get(2)],
            Op::And => [operands.get(1), None],
            _ => [None, operands.get(1)],
        };
        let mut pieces = Vec::new();
        for (outcomes, branch) in [holds, fails].into_iter().zip(followed) {
            match branch.filter(|_| !outcomes.is_empty()) {
                Some(branch) => {
                    let chance = outcomes.iter().map(|piece| piece.chance).sum();
                    pieces.extend(self.of(branch)?.scaled(chance));
                }
                None => pieces.extend(outcomes),
            }
        }
        self.spend(pieces.len() as f64).map(|()| Distribution::of(pieces))
    }

    fn roll(&mut self, op: Op, x: f64, y: f64, kept: f64) -> Found {
        let (x, y) = (bounded(x), bounded(y));
        match op {
            Op::Uniform => {
                Ok(Distribution(vec![Piece { low: x.min(y), width: (x - y).abs(), chance: 1.0 }]))
            }
            Op::Between => {
                let (low, high) = whole_range(x, y);
                self.spend(high - low + 1.0)?;
                Ok(Distribution::of_whole(low, &vec![1.0; (high - low) as usize + 1]))
            }
            _ => match DiceRoll::new(op, x, y, kept) {
                None => Ok(Distribution::certain(0.0)),
                Some(dice) if dice.count > MOST_DICE => Err(TooManyDice),
                Some(dice) => self.dice(dice),
            },
        }
    }
}
