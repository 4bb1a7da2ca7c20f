//! Random formulas of short decimals, against the same formulas in exact fractions.

use super::work_out;
use crate::formula::parse;
use crate::stream::Stream;

/// Numerator and denominator, in lowest terms. The numerator carries the sign.
#[derive(Clone, Copy)]
struct Fraction(i128, i128);

fn common_divisor(x: i128, y: i128) -> i128 {
    if y == 0 { x.abs() } else { common_divisor(y, x % y) }
}

/// `None` for a division by zero, and for a number that takes more digits than the manual promises.
fn fraction(top: i128, bottom: i128) -> Option<Fraction> {
    let divisor = Some(common_divisor(top, bottom) * bottom.signum()).filter(|&it| it != 0)?;
    let (top, bottom) = (top / divisor, bottom / divisor);
    (top.abs() < 10_i128.pow(12) && bottom < 10_i128.pow(12)).then_some(Fraction(top, bottom))
}

fn number(random: &mut Stream) -> Option<(String, Fraction)> {
    let (digits, scale) = [(13, 1), (300, 1), (30, 10), (200, 100), (2000, 1000)][random.one_of(5)];
    let top = random.one_of(digits) as i128;
    Some(((top as f64 / scale as f64).to_string(), fraction(top, scale)?))
}

fn formula(random: &mut Stream, depth: u32) -> Option<(String, Fraction)> {
    if depth == 0 || random.one_of(6) == 0 {
        return number(random);
    }
    let (x, Fraction(a, b)) = formula(random, depth - 1)?;
    let (y, Fraction(c, d)) = formula(random, depth - 1)?;
    let truth = |holds: bool| fraction(holds.into(), 1);
    let (text, exact) = match random.one_of(20) {
        0 | 1 => (format!("({x} + {y})"), fraction(a * d + c * b, b * d)),
        2 | 3 => (format!("({x} - {y})"), fraction(a * d - c * b, b * d)),
        4..=7 => (format!("({x} * {y})"), fraction(a * c, b * d)),
        8 | 9 => (format!("({x} / {y})"), fraction(a * d, b * c)),
        10 => (format!("({x} % {y})"), fraction((a * d).checked_rem(c * b)?, b * d)),
        11 => (format!("floor({x})"), fraction(a.div_euclid(b), 1)),
        12 => (format!("ceil({x})"), fraction(-(-a).div_euclid(b), 1)),
        13 => (format!("round({x})"), fraction((2 * a + b).div_euclid(2 * b), 1)),
        14 => (format!("pow({x}, 2)"), fraction(a * a, b * b)),
        15 => (format!("sqrt({x} * {x})"), fraction(a * a, b * b).and(fraction(a.abs(), b))),
        16 => (format!("({x} <= {y})"), truth(a * d <= c * b)),
        17 => (format!("({x} == {y})"), truth(a * d == c * b)),
        18 => {
            (format!("max({x}, {y})"), if a * d > c * b { fraction(a, b) } else { fraction(c, d) })
        }
        _ => (format!("({x} ? {y} : 7)"), if a != 0 { fraction(c, d) } else { fraction(7, 1) }),
    };
    Some((text, exact?))
}

#[test]
fn every_function_and_comparison_agrees_with_exact_fractions() {
    let mut random = Stream::new(1, 0);
    let formulas: Vec<_> = (0..30_000).filter_map(|_| formula(&mut random, 3)).collect();
    assert!(formulas.len() > 25_000);
    for (text, Fraction(top, bottom)) in formulas {
        let result = |text: &str| work_out(&parse(text).unwrap()).0;
        let floor = top.div_euclid(bottom);
        assert_eq!(result(&format!("floor({text})")), floor as f64, "{text}");
        assert_eq!(result(&format!("ceil({text})")), -(-top).div_euclid(bottom) as f64, "{text}");
        // These checks fail if even the last bit of the result is wrong.
        if bottom <= 10_000 {
            assert_eq!(result(&format!("{text} * {bottom}")), top as f64, "{text}");
            assert_eq!(result(&format!("{text} == {top} / {bottom}")), 1.0, "{text}");
        }
    }
}

#[test]
fn known_results_are_as_on_paper() {
    for (text, result) in [
        ("floor(100 * 1.15)", 115.0),
        ("ceil(100 * 1.1)", 110.0),
        ("round(45 * 0.7)", 32.0),
        ("90 * 0.7 - 60", 3.0),
        ("63 <= 180 * 0.35", 1.0),
        ("0.1 + 0.2 === 0.3", 1.0),
        ("0.3 - 0.1 * 3 ? 5 : 6", 6.0),
        ("ceil((100 / x - 33) * x)", 1.0),
        ("0.3 % 0.1", 0.0),
        ("ceil(1.1 ** 2 * 100)", 121.0),
        ("floor(pow(1000, 1 / 3))", 10.0),
        ("floor(log(1000) / log(10))", 3.0),
        ("ceil(sqrt(2) * sqrt(2))", 2.0),
        ("floor(exp(log(1000)))", 1000.0),
        ("(0.29 * 100)d2", 58.0),
        ("between(1, 1.15 * 100)", 115.0),
        ("floor(1e12 * 1.15)", 1.15e12),
        ("floor(0.123456789 * 1e9)", 123_456_789.0),
    ] {
        assert_eq!(work_out(&parse(text).unwrap()), (result, 0), "{text}");
    }
}

#[test]
fn numbers_that_differ_on_paper_stay_apart() {
    for text in [
        "floor(114.999999999 + 0) == 114",
        "ceil(1e9 + 0.001) == 1e9 + 1",
        "1e12 + 1 > 1e12",
        "1e-15 * 1e-15 > 0",
        "1 - 1e-12 < 1",
        "0.333333333333 * x < 1",
    ] {
        assert_eq!(work_out(&parse(text).unwrap()), (1.0, 0), "{text}");
    }
}
