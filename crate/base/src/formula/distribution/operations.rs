//! Arithmetic on distributions. A piece with a width survives only the operations that keep it uniform.

use super::NoDistribution::{self, *};
use super::walk::{Found, Walk};
use super::{Distribution, Piece};
use crate::formula::Op;
use crate::number::paper;

/// Splits a piece at `bound`, and moves the part that is beyond it onto it.
pub(super) fn limit(piece: Piece, bound: f64, is_floor: bool, into: &mut Vec<Piece>) {
    let under = piece.share_under(bound);
    let (beyond, [low, high]) = match is_floor {
        true => (under, [piece.low.max(bound), piece.high()]),
        false => (1.0 - under, [piece.low, piece.high().min(bound)]),
    };
    if beyond > 0.0 {
        into.push(Piece::single(bound, piece.chance * beyond));
    }
    if beyond == 0.0 {
        into.push(piece);
    } else if beyond < 1.0 {
        into.push(Piece { low, width: high - low, chance: piece.chance * (1.0 - beyond) });
    }
}

/// The piece that a function with a constant slope makes of `piece`.
fn stretched(piece: Piece, line: impl Fn(f64) -> f64) -> Result<Piece, NoDistribution> {
    let (from, to) = (line(piece.low), line(paper::add(piece.low, piece.width)));
    let width = paper::subtract(from, to).abs();
    if width.is_finite() {
        Ok(Piece { low: from.min(to), width, ..piece })
    } else {
        Err(TooManyOutcomes)
    }
}

fn single(value: f64, chance: f64) -> Result<Piece, NoDistribution> {
    if value.is_nan() { Err(NoValue) } else { Ok(Piece::single(value, chance)) }
}

impl Walk {
    pub(super) fn unary(&mut self, op: Op, x: &Distribution) -> Found {
        self.spend(x.0.len() as f64)?;
        let mut pieces = Vec::new();
        for &piece in &x.0 {
            match op {
                _ if piece.width == 0.0 => {
                    pieces.push(single(op.apply(piece.low, piece.low), piece.chance)?);
                }
                Op::Negate => pieces.push(stretched(piece, |x| -x)?),
                Op::Not => pieces.push(Piece::single(0.0, piece.chance)),
                Op::Floor => self.round_down(piece, 0.0, &mut pieces)?,
                Op::Round => self.round_down(piece, 0.5, &mut pieces)?,
                Op::Ceil => self.round_down(piece, 1.0, &mut pieces)?,
                _ => return Err(TooManyOutcomes),
            }
        }
        Ok(Distribution::of(pieces))
    }

    /// Adds `shift` to a piece with a width, and rounds down.
    fn round_down(
        &mut self,
        piece: Piece,
        shift: f64,
        into: &mut Vec<Piece>,
    ) -> Result<(), NoDistribution> {
        let piece = Piece { low: paper::add(piece.low, shift), ..piece };
        self.spend(piece.width + 2.0)?;
        let before = into.len();
        for whole in (0..=piece.width as usize + 1).map(|more| piece.low.floor() + more as f64) {
            let share = piece.share_under(whole + 1.0) - piece.share_under(whole);
            into.extend((share > 0.0).then(|| Piece::single(whole, piece.chance * share)));
        }
        // Past 2^53 a float cannot tell one whole number from the next.
        if into.len() > before { Ok(()) } else { Err(TooManyOutcomes) }
    }

    pub(super) fn binary(&mut self, op: Op, x: &Distribution, y: &Distribution) -> Found {
        let pairs = x.0.len() as f64 * y.0.len() as f64;
        if let Some(holds) = outcomes_that_satisfy(op) {
            self.spend(pairs / 4.0)?;
            let chances = x.compare(y).ok_or(TooManyOutcomes)?.into_iter().zip(holds);
            let possible = chances.filter(|(chance, _)| *chance > 0.0);
            let pieces = possible.map(|(chance, holds)| Piece::single(holds.into(), chance));
            return Ok(Distribution::of(pieces.collect()));
        }
        if op == Op::Subtract {
            let negated = self.unary(Op::Negate, y)?;
            return self.binary(Op::Add, x, &negated);
        }
        if op == Op::Add
            && x.0.len().min(y.0.len()) > 1
            && let Some(sum) = self.whole_sum(x, y)
        {
            return sum;
        }
        self.spend(pairs)?;
        let mut pieces = Vec::with_capacity(pairs as usize);
        for (x, y) in x.0.iter().flat_map(|x| y.0.iter().map(move |y| (x, y))) {
            let chance = x.chance * y.chance;
            // The piece with a width, if there is one, and the number on the other side of the operator.
            let (wide, number) = if y.width == 0.0 { (x, y.low) } else { (y, x.low) };
            let wide = Piece { chance, ..*wide };
            match op {
                _ if wide.width == 0.0 => pieces.push(single(op.apply(x.low, y.low), chance)?),
                _ if x.width > 0.0 && y.width > 0.0 => return Err(TooManyOutcomes),
                Op::Min | Op::Max => limit(wide, number, op == Op::Max, &mut pieces),
                Op::Divide if y.width > 0.0 => return Err(TooManyOutcomes),
                Op::Add | Op::Multiply | Op::Divide => {
                    pieces.push(stretched(wide, |value| op.apply(value, number))?);
                }
                _ => return Err(TooManyOutcomes),
            }
        }
        Ok(Distribution::of(pieces))
    }
}

/// For a comparison, whether it holds when its left side is less, equal and greater.
fn outcomes_that_satisfy(op: Op) -> Option<[bool; 3]> {
    Some(match op {
        Op::Less => [true, false, false],
        Op::AtMost => [true, true, false],
        Op::Greater => [false, false, true],
        Op::AtLeast => [false, true, true],
        Op::Equal => [false, true, false],
        Op::Unequal => [true, false, true],
        _ => return None,
    })
}
