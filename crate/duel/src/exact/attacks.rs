//! How many attacks it takes to fell the foe: a mix of negative binomials over the hits needed.

use wide::f64x2;

use super::hits::HitsNeeded;
use crate::Chance;

/// One fighter's time to kill, as if the foe never struck back.
pub(super) struct Attacks {
    /// `kills[n]` is the chance that the n-th attack fells the foe.
    pub kills: Vec<f64>,
    /// `stands[n]` is the chance that the foe still stands after n attacks.
    pub stands: Vec<f64>,
}

/// The ranges of hits and attacks in which a kill is likely enough to matter.
pub(super) struct Span {
    /// The chance that an attack deals damage.
    hit: Chance,
    fewest_hits: f64,
    most_hits: f64,
    first_attack: f64,
    pub last_attack: f64,
}

impl Span {
    /// Leaves out chances under e^-`depth`.
    pub fn new(hit: Chance, [fewest_hits, most_hits]: [f64; 2], depth: f64) -> Span {
        Span {
            hit,
            fewest_hits,
            most_hits,
            first_attack: edge(hit, fewest_hits - 1.0, depth, Edge::Early),
            last_attack: edge(hit, most_hits, depth, Edge::Late),
        }
    }

    /// Roughly the number of multiplications needed to cover `attacks` attacks.
    pub fn steps(&self, attacks: u32) -> f64 {
        const STEPS_FOR_AN_ATTACK: f64 = 60.0;
        let attacks = f64::from(attacks);
        let width = (self.most_hits.min(attacks + 1.0) - self.fewest_hits + 1.0).max(0.0);
        width * (attacks - self.first_attack).max(0.0) + attacks * STEPS_FOR_AN_ATTACK
    }
}

#[derive(PartialEq)]
enum Edge {
    Early,
    Late,
}

/// The attack before or after which landing `hits` hits is rarer than e^-`depth`, by Chernoff's
/// bound. Infinite when that is beyond any round limit.
fn edge(hit: Chance, hits: f64, depth: f64, edge: Edge) -> f64 {
    const BEYOND: f64 = 4e6;
    if hits == 0.0 || hit.no == 0.0 {
        return hits;
    }
    let term =
        |count: f64, mean: f64| if count > 0.0 { count * libm::log(count / mean) } else { 0.0 };
    let is_past = |attacks: f64| {
        let rare = term(hits, attacks * hit.yes) + term(attacks - hits, attacks * hit.no) > depth;
        let late = attacks * hit.yes > hits;
        if edge == Edge::Late { late && rare } else { late || !rare }
    };
    if hits >= BEYOND || !is_past(BEYOND) {
        return f64::INFINITY;
    }
    let (mut low, mut high) = (hits - 1.0, BEYOND);
    while high - low > 1.0 {
        let middle = ((low + high) / 2.0).floor();
        *(if is_past(middle) { &mut high } else { &mut low }) = middle;
    }
    high
}

impl Attacks {
    /// Follows the binomial chances of each likely count of hits through `attacks` attacks, by
    /// Pascal's rule. Every step adds positive terms, so slim chances keep their digits.
    pub fn new(needed: &HitsNeeded, span: &Span, attacks: u32) -> Attacks {
        let mut kills = vec![0.0; attacks as usize + 1];
        if span.hit.yes == 0.0 || span.first_attack.max(span.fewest_hits) > attacks.into() {
            return Attacks { stands: vec![1.0; kills.len()], kills };
        }
        let (hit, HitsNeeded { felling, stood }) = (span.hit, needed);
        // The foe survives this many hits, up to a negligible chance.
        let safe_hits = span.fewest_hits as u32 - 1;
        let mut felling = felling[..felling.len().min((attacks + 1 - safe_hits) as usize)].to_vec();
        felling.resize(felling.len().next_multiple_of(STRIDE), 0.0);

        // `row[1 + i]` is the chance of exactly `safe_hits + i` hits so far; `row[0]` feeds it.
        let mut row = vec![0.0; felling.len() + 1];
        row[1] = if safe_hits == 0 { 1.0 } else { 0.0 };
        let mut next = row.clone();
        let mut feed = Feed::new(hit, safe_hits);
        for (made, kill) in (0..attacks).zip(&mut kills[1..]) {
            row[0] = feed.next(made);
            if f64::from(made + 1) < span.first_attack {
                continue;
            }
            *kill = hit.yes * attack(hit, &row, &mut next[1..], &felling);
            std::mem::swap(&mut row, &mut next);
        }

        // Summed from the far end, since `1 − cdf` would lose a slim chance of surviving.
        let mut stands = vec![0.0; kills.len()];
        let past_safe_hits: f64 = row[1..].iter().zip(stood).map(|(row, stood)| row * stood).sum();
        let mut left = fewer_than(hit, safe_hits, attacks) + past_safe_hits;
        for (stands, kill) in stands.iter_mut().zip(&kills).rev() {
            *stands = left;
            left += kill;
        }
        // `hit.yes` and `hit.no` may not sum to exactly 1. That adds up over a million attacks, so normalise.
        for chance in kills.iter_mut().chain(&mut stands) {
            *chance /= left;
        }
        Attacks { kills, stands }
    }
}

const STRIDE: usize = 8;

/// Moves `row` on by one attack, into `next`, and gives the chance that a hit would fell the foe.
/// Not inlined, because a browser optimises a function only between calls, and the first long
/// fight would otherwise run three times slower.
#[inline(never)]
fn attack(hit: Chance, row: &[f64], next: &mut [f64], felling: &[f64]) -> f64 {
    let (yes, no) = (f64x2::splat(hit.yes), f64x2::splat(hit.no));
    let pair = |chunk: &[f64; STRIDE], at: usize| f64x2::from_array([chunk[at], chunk[at + 1]]);
    let before = row.as_chunks().0.iter().zip(row[1..].as_chunks().0);
    let after = next.as_chunks_mut::<STRIDE>().0.iter_mut().zip(felling.as_chunks().0);
    let mut sums = [f64x2::ZERO; STRIDE / 2];
    for ((fewer, same), (next, felling)) in before.zip(after) {
        for (at, sum) in sums.iter_mut().enumerate().map(|(pair, sum)| (2 * pair, sum)) {
            *sum += pair(same, at) * pair(felling, at);
            let moved = yes * pair(fewer, at) + no * pair(same, at);
            next[at..at + 2].copy_from_slice(moved.as_array());
        }
    }
    let [even, odd] = ((sums[0] + sums[1]) + (sums[2] + sums[3])).to_array();
    even + odd
}

/// The chance of being exactly one hit short of `hits`, attack after attack.
struct Feed {
    miss: f64,
    short: Option<u32>,
    chance: Scaled,
}

impl Feed {
    fn new(hit: Chance, hits: u32) -> Feed {
        let short = hits.checked_sub(1);
        Feed { miss: hit.no, short, chance: Scaled::power(hit.yes, short.unwrap_or(0)) }
    }

    /// The chance after `made` attacks, which must count up from 0.
    fn next(&mut self, made: u32) -> f64 {
        let Some(short) = self.short.filter(|&short| made >= short) else { return 0.0 };
        let chance = self.chance.value();
        self.chance =
            self.chance.times(self.miss * f64::from(made + 1) / f64::from(made + 1 - short));
        chance
    }
}

/// The chance of fewer than `hits` hits in `attacks` attacks, `attacks` being the larger.
fn fewer_than(hit: Chance, hits: u32, attacks: u32) -> f64 {
    // A smaller chance to miss would overflow `yes / no`, and the chance of two such misses underflows to 0.
    if hit.no < 1e-200 {
        return 0.0;
    }
    let mut term = Scaled::power(hit.no, attacks);
    (0..hits).fold(0.0, |sum, count| {
        let sum = sum + term.value();
        term = term.times(hit.yes / hit.no * f64::from(attacks - count) / f64::from(count + 1));
        sum
    })
}

/// A float with a wider exponent. In a long fight `p^hits` would underflow before later factors restore it.
#[derive(Clone, Copy)]
struct Scaled {
    fraction: f64,
    exponent: i64,
}

impl Scaled {
    fn power(base: f64, power: u32) -> Scaled {
        (0..power).fold(Scaled { fraction: 1.0, exponent: 0 }, |product, _| product.times(base))
    }

    fn times(self, factor: f64) -> Scaled {
        let (fraction, shift) = libm::frexp(self.fraction * factor);
        Scaled { fraction, exponent: self.exponent + i64::from(shift) }
    }

    fn value(self) -> f64 {
        if self.exponent < -1020 { 0.0 } else { libm::ldexp(self.fraction, self.exponent as i32) }
    }
}
