//! One attack in every lane. A single roll decides the hit, the critical and the damage: given
//! that a uniform roll fell in a band, its place in that band is uniform too.

use super::lanes::Lanes;
use crate::classic::ClassicStrike;

#[derive(Clone, Copy)]
pub(super) struct Swing<L> {
    /// The lowest rolls are critical, the next are plain hits, and the rest miss.
    critical: Band<L>,
    plain: Band<L>,
}

#[derive(Clone, Copy)]
struct Band<L> {
    start: L,
    end: L,
    base: L,
    slope: L,
}

impl<L: Lanes> Swing<L> {
    pub fn new(strike: &ClassicStrike) -> Swing<L> {
        let split = strike.hit.yes * strike.crit;
        Swing {
            critical: Band::new(strike, 0.0, split, strike.crit_multiplier),
            plain: Band::new(strike, split, strike.hit.yes, 1.0),
        }
    }

    /// A bit for each lane whose hit is critical.
    pub fn criticals(&self, roll: L) -> usize {
        roll.less(self.critical.end).bits()
    }

    /// The lanes that hit, and the damage that each would deal.
    #[inline(always)]
    pub fn strike<const CRITS: bool>(&self, roll: L) -> (L, L) {
        let (critical, plain) = (&self.critical, &self.plain);
        let damage = if CRITS {
            let plain = plain.base + (roll - plain.start) * plain.slope;
            roll.less(critical.end).choose(critical.base + roll * critical.slope, plain)
        } else {
            plain.base + roll * plain.slope
        };
        (roll.less(plain.end), damage)
    }
}

/// The roll below which something with this chance happens. A roll can round up to `TOP_ROLL`, so a certain event needs
/// an infinite threshold.
pub(super) fn threshold<L: Lanes>(chance: f64) -> L {
    L::every(if chance < 1.0 { chance * L::TOP_ROLL } else { f64::INFINITY })
}

impl<L: Lanes> Band<L> {
    fn new(strike: &ClassicStrike, from: f64, to: f64, multiplier: f64) -> Band<L> {
        let [start, end] = [from, to].map(|chance| L::lane(chance * L::TOP_ROLL).into());
        let base = L::lane(strike.base * multiplier).into();
        // Rounding must not reach the top of the range: 40 HP outlasts a hit of 32 to 40.
        let top = L::below(L::lane((strike.base + strike.spread) * multiplier)).into();
        let slope = L::below(L::lane(((top - base) / (end - start)).min(f64::MAX))).into();
        Band {
            start: L::every(start),
            end: threshold(to),
            base: L::every(base),
            slope: L::every(if end > start { slope.max(0.0) } else { 0.0 }),
        }
    }
}
