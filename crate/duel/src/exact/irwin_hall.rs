//! The sum of n uniform reals from 0 to 1, with both tails to nearly full precision.

use std::f64::consts::TAU;

use crate::strike::Chance;

/// Up to here the recurrence is the cheaper way, and past it the integral converges quickly.
const RECURRENCE_UP_TO: f64 = 48.0;

/// The chance that the sum reaches `x`.
pub(super) fn reaches(n: u32, x: f64) -> Chance {
    let top = f64::from(n);
    if x <= top / 2.0 {
        let no = lower_tail(n, x);
        Chance { yes: 1.0 - no, no }
    } else {
        Chance::new(lower_tail(n, top - x))
    }
}

fn lower_tail(n: u32, x: f64) -> f64 {
    if x <= 0.0 {
        0.0
    } else if x <= RECURRENCE_UP_TO {
        by_recurrence(n, x)
    } else {
        by_integral(n, x)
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

/// Inverts the Laplace transform along the line through its saddle point, where the integrand is
/// a narrow bell. The trapezoid rule is then right to rounding in a few dozen points, whatever n
/// is, where the recurrence takes n² steps.
fn by_integral(n: u32, x: f64) -> f64 {
    let n = f64::from(n);
    let (depth, deviation) = (n / 2.0 - x, (n / 12.0).sqrt());
    // Cohen's approximation of the inverse Langevin function; near the saddle is near enough.
    let r = 2.0 * depth / n;
    let saddle = 2.0 * r * (3.0 - r * r) / (1.0 - r * r);
    // The pole at 0 must not be too close. Past 32 the tail is far below the smallest float.
    let tilt = saddle.clamp(2.0 / deviation, 32.0);
    let exponent = |t: f64| {
        let (re, im) = ln_sinhc(tilt / 2.0, t / 2.0);
        (n * re - tilt * depth, n * im - t * depth)
    };
    let peak = exponent(0.0).0;
    if peak < -740.0 {
        return 0.0;
    }
    // The trapezoid rule's only error is aliasing from one period away. This step keeps it under e^-40 of the tail.
    let step = TAU / (14.0 * deviation).max((45.0 - peak) / tilt);
    let mut sum = 0.5 / tilt;
    for t in (1..10_000).map(|k| f64::from(k) * step) {
        let (re, phase) = exponent(t);
        let height = libm::exp(re - peak);
        sum += height * (tilt * libm::cos(phase) + t * libm::sin(phase)) / (tilt * tilt + t * t);
        if height < 1e-18 {
            break;
        }
    }
    libm::exp(peak) * sum * step * 2.0 / TAU
}

/// ln(sinh z / z) for complex z, by its series, which stays precise near 0.
fn ln_sinhc(re: f64, im: f64) -> (f64, f64) {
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
                let (fast, slow) = (by_integral(n, x), by_recurrence(n, x));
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
