//! The hits needed where damage is a random real: one uniform piece, or two, as with classic critical hits.

use oddsmith_base::formula::{Distribution, Piece};
use oddsmith_base::number::paper::exceeds;
use oddsmith_base::stats::binomial;

use super::hits::HitsNeeded;
use super::irwin_hall::{self, Terms};
use crate::Chance;
use crate::strike::hits_to_take;

/// The integral for two widths takes time in proportion to their ratio.
const LARGEST_RATIO: f64 = 1001.0;

pub(super) struct UniformSums {
    hp: f64,
    /// The second has no chance if there is only one. Otherwise it is the rarer.
    pieces: [Piece; 2],
    possible_hits: [f64; 2],
    depth: f64,
}

impl UniformSums {
    pub fn new(hp: f64, damage: &Distribution, depth: f64) -> Option<UniformSums> {
        let pieces = match *damage.pieces() {
            [only] => [only, Piece::single(0.0, 0.0)],
            [x, y] if x.chance >= y.chance => [x, y],
            [x, y] => [y, x],
            _ => return None,
        };
        let sums = UniformSums { hp, pieces, possible_hits: hits_to_take(hp, damage), depth };
        (sums.ratio_of_widths() <= LARGEST_RATIO).then_some(sums)
    }

    /// 1 if only one piece has a width.
    fn ratio_of_widths(&self) -> f64 {
        let [x, y] = self.pieces.map(|piece| piece.width);
        if x.min(y) == 0.0 { 1.0 } else { x.max(y) / x.min(y) }
    }

    pub fn steps(&self, [first, last]: [u32; 2]) -> f64 {
        const STEPS_FOR_A_TAIL: f64 = 30_000.0;
        let ([usual, rare], hits) = (self.pieces, f64::from(last));
        let (counts, tail) =
            (f64::from(last - first + 1), STEPS_FOR_A_TAIL.min(20.0 * hits * hits));
        if rare.chance == 0.0 {
            return counts * tail;
        }
        // A tail is needed for each number of rare hits that is likely, and that leaves the outcome in doubt.
        let likely = (8.0 * self.depth * hits * rare.chance).sqrt() + self.depth / 8.0;
        let width = usual.width + (rare.width - usual.width) * rare.chance;
        let in_doubt = (hits * width).min(width * (self.depth * hits).sqrt())
            / (rare.middle() - usual.middle()).abs();
        let tails = likely.min(in_doubt + 1.0).min(hits);
        counts * (tails * tail * (1.0 + self.ratio_of_widths() / 10.0) + 20.0 * hits)
    }

    pub fn hits_needed(&self, [first, last]: [u32; 2]) -> HitsNeeded {
        let mut before = self.felled_by(first - 1);
        let entries = (first..=last).map(|hits| {
            let after = self.felled_by(hits);
            // Subtracting in the smaller tail keeps the digits of a slim chance.
            let felling =
                if after.yes < 0.5 { after.yes - before.yes } else { before.no - after.no };
            (felling.max(0.0), std::mem::replace(&mut before, after).no)
        });
        let (felling, stood) = entries.unzip();
        HitsNeeded { felling, stood }
    }

    fn felled_by(&self, hits: u32) -> Chance {
        match f64::from(hits) {
            n if n < self.possible_hits[0] => return Chance::new(0.0),
            n if n >= self.possible_hits[1] => return Chance::new(1.0),
            _ if self.pieces[1].chance == 0.0 => return self.felled_by_mix(hits, 0),
            _ => {}
        }
        let (negligible, mut total) = (libm::exp(-self.depth - 10.0), Chance { yes: 0.0, no: 0.0 });
        for (rare, chance) in (0..).zip(binomial(hits as usize, self.pieces[1].chance)) {
            if chance > negligible {
                let felled = self.felled_by_mix(hits - rare, rare);
                total = Chance {
                    yes: total.yes + chance * felled.yes,
                    no: total.no + chance * felled.no,
                };
            }
        }
        total
    }

    /// The chance that so many hits of each piece fell the foe.
    fn felled_by_mix(&self, usual: u32, rare: u32) -> Chance {
        let sum = |of: &dyn Fn(&Piece) -> f64| {
            f64::from(usual) * of(&self.pieces[0]) + f64::from(rare) * of(&self.pieces[1])
        };
        let (least, excess) = (sum(&|piece| piece.low), sum(&Piece::middle) - self.hp);
        // A sum of uniforms strays y from its mean with a chance under e^(-6y² / the sum of the squared widths).
        let is_decided =
            6.0 * excess * excess > (self.depth + 10.0) * sum(&|it| it.width * it.width);
        if !exceeds(self.hp, least) {
            return Chance::new(1.0);
        } else if is_decided {
            return Chance::new(f64::from(excess > 0.0));
        }
        let terms = |count, at: usize| Terms { count, width: self.pieces[at].width };
        irwin_hall::reaches([terms(usual, 0), terms(rare, 1)], self.hp - least)
    }
}
