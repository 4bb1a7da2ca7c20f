//! Plain numbers, written for reading or for a field.

use super::{Convention, read};

/// Every digit and no grouping, with an exponent only where zeros would fill the line.
pub fn plain(value: f64) -> String {
    if value == 0.0 || (1e-7..1e16).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// Every digit, with commas between the thousands.
pub fn grouped(value: f64) -> String {
    group(&plain(value))
}

/// Writes the limit of a range, in words if it is one of the largest.
pub fn limit(value: f64) -> String {
    match value {
        1e12 => "1 trillion".to_owned(),
        -1e12 => "-1 trillion".to_owned(),
        1e10 => "10 billion".to_owned(),
        _ => grouped(value),
    }
}

/// `1 hit`, `1,200 hits`.
pub fn counted(count: f64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1.0 { "" } else { "s" })
}

/// Rounds halves up; Rust's own formatting would write 81.25 as 81.2.
pub fn fixed(value: f64, decimals: usize) -> String {
    let value = half_up(value);
    group(&format!("{value:.decimals$}"))
}

/// At most `digits` significant digits, but all of those before the point.
pub fn rounded(value: f64, digits: usize) -> String {
    if value.abs() >= libm::exp10(digits as f64) {
        return fixed(value, 0);
    }
    grouped(format!("{:.*e}", digits.saturating_sub(1), half_up(value)).parse().unwrap_or(value))
}

/// A large count to three digits: `4,200`, `88.1 million`.
pub fn in_words(value: f64) -> String {
    [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")]
        .into_iter()
        .find(|&(size, _)| value >= size * 0.9995)
        .map_or_else(
            || fixed(format!("{value:.2e}").parse().unwrap_or(value), 0),
            |(size, word)| format!("{} {word}", rounded(value / size, 3)),
        )
}

/// A chance that the user set, with every digit: `7%`, not `7.000000000000001%`.
pub fn percent(share: f64) -> String {
    let text = format!("{share:e}");
    let shifted = text.split_once('e').and_then(|(digits, power)| {
        format!("{digits}e{}", power.parse::<i32>().ok()? + 2).parse().ok()
    });
    let text = format!("{}%", plain(shifted.unwrap_or(share * 100.0)));
    // A 17-digit share may not read back exactly from its percentage.
    let reads_back = read(&text, Convention::Point).is_ok_and(|reading| reading.value == share);
    if reads_back { text } else { plain(share) }
}

/// `text`, written here with a decimal point, as someone would type it under `convention`.
pub fn typed(text: &str, convention: Convention) -> String {
    let swap = |c| match (c, convention) {
        ('.', Convention::Comma) => ',',
        (',', Convention::Comma) => '.',
        _ => c,
    };
    text.chars().map(swap).collect()
}

fn half_up(value: f64) -> f64 {
    // A tiny increase makes halves round up. From 1e15 on it would change the digits that are shown.
    if value.abs() < 1e15 { value * (1.0 + f64::EPSILON) } else { value }
}

fn group(text: &str) -> String {
    let start = usize::from(text.starts_with('-'));
    let mut at = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let mut text = text.to_owned();
    while at > start + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_numbers_for_people() {
        assert_eq!(grouped(-1234567.125), "-1,234,567.125");
        assert_eq!(grouped(1e-30), "1e-30");
        assert_eq!(rounded(0.1 + 0.2, 4), "0.3");
        assert_eq!(rounded(123456.7, 4), "123,457");
        assert_eq!(rounded(0.000123456, 3), "0.000123");
        assert_eq!(in_words(88_140_000.0), "88.1 million");
        assert_eq!(in_words(999_900.0), "1 million");
        assert_eq!(in_words(10_201.0), "10,200");
        assert_eq!((fixed(81.25, 1), rounded(0.125, 2)), ("81.3".into(), "0.13".into()));
        assert_eq!(percent(0.07), "7%");
        assert_eq!(typed("1,200.5", Convention::Comma), "1.200,5");
    }
}
