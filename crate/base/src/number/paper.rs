//! Arithmetic as on paper: `100 × 1.15` is 115, and not 114.99999999999999.
//!
//! A float holds neither 1.15 nor a third. So each operation here looks for a decimal or a simple
//! fraction within its own rounding error, and gives the float that is nearest to that. A result that is
//! whole on paper is then whole here, so `floor`, counts and rounding need no tolerance of their own.

/// The powers of ten that a float holds exactly.
const POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

/// The share of all numbers that may be mistaken for a fraction. Such a mistake moves only the last
/// bits, but leaves the next operation less room for its own error.
const MISTAKEN: f64 = 1e-3;

#[inline(always)]
pub fn add(x: f64, y: f64) -> f64 {
    corrected(x + y, x.abs() + y.abs())
}

#[inline(always)]
pub fn subtract(x: f64, y: f64) -> f64 {
    add(x, -y)
}

#[inline(always)]
pub fn multiply(x: f64, y: f64) -> f64 {
    if y == 1.0 { x } else { corrected(x * y, (x * y).abs()) }
}

#[inline(always)]
pub fn divide(x: f64, y: f64) -> f64 {
    // Whole numbers are held exactly, so their quotient is already the nearest float.
    if y == 1.0 || is_whole(x) && is_whole(y) { x / y } else { corrected(x / y, (x / y).abs()) }
}

/// With the sign of `x`, as in JavaScript.
pub fn remainder(x: f64, y: f64) -> f64 {
    match divide(x, y).trunc() {
        times if is_whole(x) && is_whole(y) || times == 0.0 || times.abs() > 1e15 => x % y,
        times => subtract(x, multiply(times, y)),
    }
}

pub fn power(x: f64, y: f64) -> f64 {
    let result = libm::pow(x, y);
    corrected(result, result.abs() * (y.abs() / 2.0).max(1.0))
}

pub fn square_root(x: f64) -> f64 {
    corrected(x.sqrt(), x.sqrt())
}

pub fn log(x: f64) -> f64 {
    let result = libm::log(x);
    corrected(result, result.abs())
}

pub fn exp(x: f64) -> f64 {
    let result = libm::exp(x);
    corrected(result, result * (x.abs() / 2.0).max(1.0))
}

/// Rounds halves up.
pub fn round(x: f64) -> f64 {
    // `(x + 0.5).floor()` would wrongly round up the float just under a half.
    x.floor() + f64::from(x - x.floor() >= 0.5)
}

/// How far a number may be from `x` and still compare as equal. This covers fractions too long to be corrected.
#[inline(always)]
pub fn margin(x: f64) -> f64 {
    16.0 * f64::EPSILON * smaller(x.abs(), f64::MAX)
}

/// Whether `x` is larger than `y` by more than rounding.
#[inline(always)]
pub fn exceeds(x: f64, y: f64) -> bool {
    x - y > margin(smaller(x.abs(), y.abs()))
}

/// Faster in WebAssembly than `f64::min`, which must handle NaN.
#[inline(always)]
fn smaller(x: f64, y: f64) -> f64 {
    if x < y { x } else { y }
}

#[inline(always)]
pub fn is_whole(x: f64) -> bool {
    x == x.floor()
}

/// Snaps `result` to a nearby decimal or fraction. Its rounding error is relative to `size`.
#[inline(always)]
fn corrected(result: f64, size: f64) -> f64 {
    // Halves and quarters are common in games, and a float holds them exactly.
    if is_whole(result * 16.0) {
        return result;
    }
    std::hint::cold_path();
    simplest_near(result, size)
}

/// The simpler a candidate is, the less likely it is to be near by chance, and the further off it may be.
#[inline(never)]
fn simplest_near(result: f64, size: f64) -> f64 {
    let error = size * f64::EPSILON;
    let decimal = |digits, tolerance: f64| {
        Some(to_digits(result, size, digits)).filter(|near| (near - result).abs() <= tolerance)
    };
    decimal(9, 8.0 * error)
        .or_else(|| fraction_near(result, 4.0 * error))
        .or_else(|| decimal(13, 2.0 * error))
        .unwrap_or(result)
}

/// Rounds `x` at the place of `size`'s last digit when that has `digits` digits, but keeps at least two decimals.
fn to_digits(x: f64, size: f64, digits: i32) -> f64 {
    let binary_exponent = (size.to_bits() >> 52 & 0x7ff) as i32 - 1023;
    // 1233 / 4096 is the logarithm of 2, to base 10.
    let digits_before_point = ((binary_exponent * 1233) >> 12) + 1;
    let scale = POWERS_OF_TEN[(digits - digits_before_point).clamp(2, 22) as usize];
    // Adding zero turns -0 into 0.
    (x * scale).round_ties_even() / scale + 0.0
}

/// Tries the convergents of `x`'s continued fraction, which are the closest fractions for their size.
fn fraction_near(x: f64, tolerance: f64) -> Option<f64> {
    let (mut earlier_denominator, mut denominator) = (0.0, 1.0_f64);
    let mut rest = x - x.round_ties_even();
    while denominator * denominator * tolerance < MISTAKEN {
        let fraction = (x * denominator).round_ties_even() / denominator;
        if (fraction - x).abs() <= tolerance {
            return Some(fraction + 0.0);
        }
        let term = (1.0 / rest).round_ties_even();
        rest = 1.0 / rest - term;
        (earlier_denominator, denominator) =
            (denominator, term * denominator + earlier_denominator);
    }
    None
}
