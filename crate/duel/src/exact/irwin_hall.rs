//! The sum of uniform reals of one or two widths, with both tails to nearly full precision.

use std::f64::consts::TAU;

use crate::Chance;

/// Up to here a recurrence is the cheaper way, and past it the integral converges quickly. The first limit is a sum in
/// widths, and the second is the product of two counts.
const RECURRENCE_UP_TO: f64 = 48.0;
const TWO_WIDTH_RECURRENCE_UP_TO: f64 = 200.0;

/// `count` uniform reals, each from 0 to `width`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub count: u32,
    pub width: f64,
}

impl Terms {
    fn top(self) -> f64 {
        f64::from(self.count) * self.width
    }
}

/// The chance that the sum reaches `x`.
pub(super) fn reaches(terms: [Terms; 2], x: f64) -> Chance {
    let top = terms[0].top() + terms[1].top();
    if x <= top / 2.0 {
        let no = lower_tail(terms, x);
        Chance { yes: 1.0 - no, no }
    } else {
        Chance::new(lower_tail(terms, top - x))
    }
}

fn lower_tail(terms @ [first, second]: [Terms; 2], x: f64) -> f64 {
    let only =
        if first.top() == 0.0 { Some(second) } else { (second.top() == 0.0).then_some(first) };
    match only {
        _ if x <= 0.0 => 0.0,
        Some(only) if x / only.width <= RECURRENCE_UP_TO => {
            by_recurrence(only.count, x / only.width)
        }
        Some(only) => by_integral(&[only], x),
        None if f64::from(first.count) * f64::from(second.count) <= TWO_WIDTH_RECURRENCE_UP_TO => {
            by_two_width_recurrence(terms, x)
        }
        None => by_integral(&terms, x),
    }
}

/// The textbook alternating sum cancels badly past 20 terms; this B-spline recurrence only takes
/// weighted means. `row[j]` is the chance that the terms so far sum to less than `x − j`.
fn by_recurrence(n: u32, x: f64) -> f64 {
    let width = x.ceil() as usize;
    let mut row = vec![1.0; width];
    row.push(0.0);
    for terms in (1..=n).map(f64::from) {
        for j in 0..width {
            let at = x - j as f64;
            if at < terms {
                row[j] = (at * row[j] + (terms - at) * row[j + 1]) / terms;
            }
        }
        if row[0] == 0.0 {
            break;
        }
    }
    row[0]
}

/// The same recurrence for two widths, as for a box spline: the chance for some terms is a weighted mean of the chances
/// with one term fewer. `tables[b]` belongs to the current count of the first kind and b terms of the second. Its entry
/// (i, j) is the chance of a sum under `x`, less i first widths and j second widths.
fn by_two_width_recurrence([first, second]: [Terms; 2], x: f64) -> f64 {
    let (firsts, seconds) = (first.count as usize, second.count as usize);
    let place = |i: usize, j: usize| i * (seconds + 2) + j;
    let mut tables = vec![vec![0.0; place(firsts + 2, 0)]; seconds + 1];
    for (a, b) in (0..=firsts).flat_map(|a| (0..=seconds).map(move |b| (a, b))) {
        let top = a as f64 * first.width + b as f64 * second.width;
        for (i, j) in (0..=firsts - a).flat_map(|i| (0..=seconds - b).map(move |j| (i, j))) {
            let at = x - i as f64 * first.width - j as f64 * second.width;
            tables[b][place(i, j)] = if at <= 0.0 || at >= top {
                f64::from(at > 0.0)
            } else {
                let blend = |table: &[f64], shifted: usize| {
                    (at * table[place(i, j)] + (top - at) * table[shifted]) / top
                };
                let without_a_first = a as f64 * blend(&tables[b], place(i + 1, j));
                let without_a_second =
                    b as f64 * blend(&tables[b.saturating_sub(1)], place(i, j + 1));
                (without_a_first + without_a_second) / (a + b) as f64
            };
        }
    }
    tables[seconds][0]
}

/// Inverts the Laplace transform along the line through its saddle point, where the integrand is
/// a narrow bell. The trapezoid rule is then right to rounding in a few dozen points, whatever n
/// is, where the recurrence takes n² steps.
fn by_integral(terms: &[Terms], x: f64) -> f64 {
    let sum = |of: &dyn Fn(f64) -> f64| {
        terms.iter().map(|it| f64::from(it.count) * of(it.width)).sum::<f64>()
    };
    let (depth, deviation) =
        (sum(&|width| width / 2.0) - x, sum(&|width| width * width / 12.0).sqrt());
    // At the saddle the tilted mean is x. Near it is near enough, and the pole at 0 must not be too close.
    let (mut tilt, mut too_steep) = (2.0 / deviation, sum(&|_| 1.0) / x);
    while too_steep > 1.01 * tilt {
        let middle = (tilt * too_steep).sqrt();
        let mean = sum(&|width| 1.0 / middle - width / libm::expm1(middle * width));
        *(if mean > x { &mut tilt } else { &mut too_steep }) = middle;
    }
    let exponent = |t: f64| {
        terms.iter().fold((-tilt * depth, -t * depth), |(re, im), it| {
            let (count, term) =
                (f64::from(it.count), ln_sinhc(tilt * it.width / 2.0, t * it.width / 2.0));
            (re + count * term.0, im + count * term.1)
        })
    };
    let peak = exponent(0.0).0;
    if peak < -740.0 {
        return 0.0;
    }
    // The trapezoid rule's only error is aliasing from one period away. This step keeps it under e^-40 of the tail.
    let step = TAU / (14.0 * deviation).min(x).max((45.0 - peak) / tilt);
    let mut sum = 0.5 / tilt;
    for t in (1..100_000).map(|k| f64::from(k) * step) {
        let (re, phase) = exponent(t);
        let height = libm::exp(re - peak);
        sum += height * (tilt * libm::cos(phase) + t * libm::sin(phase)) / (tilt * tilt + t * t);
        if height < 1e-18 {
            break;
        }
    }
    libm::exp(peak) * sum * step * 2.0 / TAU
}

/// ln(sinh z / z) for complex z with a positive real part. Near 0 only its series is precise.
fn ln_sinhc(re: f64, im: f64) -> (f64, f64) {
    if re * re + im * im > 4.0 {
        // sinh z = e^z (1 − e^−2z) / 2
        let fading = libm::exp(-2.0 * re);
        let rest = (1.0 - fading * libm::cos(2.0 * im), fading * libm::sin(2.0 * im));
        let size = libm::hypot(rest.0, rest.1) / (2.0 * libm::hypot(re, im));
        return (re + libm::log(size), im + libm::atan2(rest.1, rest.0) - libm::atan2(im, re));
    }
    let square = (re * re - im * im, 2.0 * re * im);
    let (mut term, mut sum) = ((1.0, 0.0), (0.0, 0.0));
    for k in (1..80).map(f64::from) {
        let divisor = 2.0 * k * (2.0 * k + 1.0);
        term = (
            (term.0 * square.0 - term.1 * square.1) / divisor,
            (term.0 * square.1 + term.1 * square.0) / divisor,
        );
        sum = (sum.0 + term.0, sum.1 + term.1);
        if term.0.abs() + term.1.abs() < 1e-17 * (sum.0.abs() + sum.1.abs()) {
            break;
        }
    }
    (libm::log1p(sum.0 * (2.0 + sum.0) + sum.1 * sum.1) / 2.0, libm::atan2(sum.1, 1.0 + sum.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reaches(count: u32, x: f64) -> Chance {
        super::reaches([Terms { count, width: 1.0 }, Terms { count: 0, width: 2.0 }], x)
    }

    #[test]
    fn two_widths_agree_with_one_and_with_the_integral() {
        let terms = |a, b, width| [Terms { count: a, width: 1.0 }, Terms { count: b, width }];
        // One term of 1 and one of 2 make a trapezoid.
        assert!((by_two_width_recurrence(terms(1, 1, 2.0), 1.25) - 0.375).abs() < 1e-15);
        assert!(
            (by_two_width_recurrence(terms(7, 5, 1.0), 4.3) / by_recurrence(12, 4.3) - 1.0).abs()
                < 1e-13
        );
        for (a, b) in [(15, 14), (201, 1), (101, 2), (3, 70), (40, 6), (30, 30)] {
            for width in [0.001, 0.3, 1.5, 2.0, 30.0, 1000.0] {
                for share in [0.001, 0.02, 0.1, 0.3, 0.45, 0.5] {
                    let (terms, x) =
                        (terms(a, b, width), share * (f64::from(a) + f64::from(b) * width));
                    let (fast, slow) = (by_integral(&terms, x), by_two_width_recurrence(terms, x));
                    assert!(
                        (fast - slow).abs() <= 1e-10 * slow + 1e-300,
                        "{terms:?}, {x}: {fast} {slow}"
                    );
                }
            }
        }
    }

    #[test]
    fn small_sums_match_their_polynomials() {
        assert!((reaches(1, 0.25).no - 0.25).abs() < 1e-15);
        assert!((reaches(2, 1.5).yes - 0.125).abs() < 1e-15);
        assert!((reaches(3, 1.2).no - (1.728 - 3.0 * 0.008) / 6.0).abs() < 1e-15);
        assert_eq!((reaches(3, -1.0).yes, reaches(3, 3.0).yes), (1.0, 0.0));
    }

    #[test]
    fn the_integral_agrees_with_the_recurrence_deep_into_the_tail() {
        for n in [97, 130, 400, 700, 2000] {
            for share in [0.0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 0.999, 1.0] {
                let x = 48.1 + share * (f64::from(n) / 2.0 - 48.1);
                let (fast, slow) =
                    (by_integral(&[Terms { count: n, width: 1.0 }], x), by_recurrence(n, x));
                assert!((fast - slow).abs() <= 1e-11 * slow + 1e-300, "{n}, {x}: {fast} {slow}");
            }
        }
    }

    #[test]
    fn a_million_terms_are_all_but_normal() {
        let one_deviation_down = 500_000.0 - (1e6_f64 / 12.0).sqrt();
        assert!((reaches(1_000_000, one_deviation_down).no - 0.158_655_253_9).abs() < 1e-7);
        assert!((reaches(1_000_000, 500_000.0).no - 0.5).abs() < 1e-13);
    }
}
