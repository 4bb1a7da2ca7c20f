//! A handful of like dice, of which all, the highest or the lowest count.

use super::Op;

/// All three numbers are whole and at least 1, and `kept` is at most `count`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DiceRoll {
    pub count: f64,
    pub sides: f64,
    pub kept: f64,
    pub keeps_lowest: bool,
}

impl DiceRoll {
    /// The roll of a dice operator. `None` if it has no die to count, so that it comes to 0.
    pub fn new(op: Op, count: f64, sides: f64, kept: f64) -> Option<DiceRoll> {
        let [count, sides, kept] =
            [count, sides, kept.min(count)].map(|x| super::bounded(x).floor());
        (kept >= 1.0 && sides >= 1.0).then_some(DiceRoll {
            count,
            sides,
            kept,
            keeps_lowest: op == Op::KeepLowest,
        })
    }

    /// The sum of the dice that are kept. `die` rolls one.
    #[inline]
    pub fn roll(self, mut die: impl FnMut() -> f64) -> f64 {
        let (count, kept) = (self.count as usize, self.kept as usize);
        if kept == count {
            return (0..count).fold(0.0, |sum, _| sum + die());
        }
        // The usual few dice need no allocation.
        let (mut few, mut many) = ([0.0; 16], Vec::new());
        let dice = few.get_mut(..count).unwrap_or_else(|| {
            many.resize(count, 0.0);
            &mut many
        });
        dice.fill_with(die);
        dice.sort_unstable_by(f64::total_cmp);
        let first = if self.keeps_lowest { 0 } else { count - kept };
        dice[first..first + kept].iter().sum()
    }

    /// Exact, except that very many or very large dice that are not all kept are treated as continuous.
    pub fn mean(self) -> f64 {
        const MOST_STEPS: f64 = 2000.0;
        let DiceRoll { count, sides, kept, .. } = self;
        if kept == count || sides == 1.0 {
            return kept * sides.midpoint(1.0);
        }
        let of_highest = if count * sides <= MOST_STEPS {
            // Each face adds 1 for every kept die that reaches it.
            let reaching = |face: u32| mean_of_at_most(kept, count, f64::from(face) / sides);
            kept + (1..sides as u32).map(reaching).sum::<f64>()
        } else {
            kept * (0.5 + sides * (count - (kept - 1.0) / 2.0) / (count + 1.0))
        };
        if self.keeps_lowest { kept * (sides + 1.0) - of_highest } else { of_highest }
    }
}

/// The mean number of successes in `tries` tries, when no more than `most` count.
fn mean_of_at_most(most: f64, tries: f64, chance: f64) -> f64 {
    let (mut exactly, mut mean) = (libm::pow(1.0 - chance, tries), most);
    for successes in (0..most as u32).map(f64::from) {
        mean -= (most - successes) * exactly;
        exactly *= (tries - successes) / (successes + 1.0) * chance / (1.0 - chance);
    }
    mean
}
