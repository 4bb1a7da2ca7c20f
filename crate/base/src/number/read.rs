//! Parses typed numbers. Fields, flags and links all use this.

use serde::{Deserialize, Serialize};

/// Which mark is the decimal one in a number that could be read both ways, such as `1,200`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Convention {
    #[default]
    Point,
    Comma,
}

impl Convention {
    pub fn decimal_mark(self) -> char {
        match self {
            Convention::Point => '.',
            Convention::Comma => ',',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// Infinite when the text is too large for an `f64`, and never NaN.
    pub value: f64,
    /// The text ended in `%`, so `value` is a hundredth of what was typed.
    pub percent: bool,
    /// The text had a suffix such as `k` or an ambiguous mark, so the user should be shown how it was read.
    pub interpreted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misread {
    Empty,
    NotANumber,
    /// Marks or spaces that make no groups of thousands, as in `1,2,3` or `12 34`.
    Grouping,
}

const SUFFIXES: [(&str, i32); 5] = [("%", -2), ("k", 3), ("m", 6), ("bn", 9), ("b", 9)];

pub fn read(text: &str, convention: Convention) -> Result<Reading, Misread> {
    // Most cells of a long table are small whole numbers.
    if let Ok(whole) = text.parse::<u32>() {
        return Ok(Reading { value: whole.into(), percent: false, interpreted: false });
    }
    let text: String = text.chars().filter_map(to_ascii).collect();
    let text = text.trim();
    if text.is_empty() {
        return Err(Misread::Empty);
    }
    let (sign, text) = match text.strip_prefix('-') {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (text, scale) = SUFFIXES
        .iter()
        .find_map(|&(suffix, scale)| Some((text.strip_suffix(suffix)?, scale)))
        .unwrap_or((text, 0));
    let (digits, exponent) = match text.trim().split_once('e') {
        Some((digits, power)) => (digits, power.parse::<i32>().map_err(|_| Misread::NotANumber)?),
        None => (text.trim(), 0),
    };
    let (whole, fraction, ambiguous) = split_at_decimal_mark(digits, convention)?;
    // Scaling in the text keeps 1.1k at exactly 1100.
    let value: f64 = format!("{sign}0{whole}.{fraction}e{}", exponent.saturating_add(scale))
        .parse()
        .map_err(|_| Misread::NotANumber)?;
    // Adding zero turns -0 into 0.
    Ok(Reading { value: value + 0.0, percent: scale < 0, interpreted: ambiguous || scale > 0 })
}

/// Folds the forms that keyboards and pasted text bring into lower-case ASCII.
pub fn to_ascii(c: char) -> Option<char> {
    let from = |start: char, to: char| char::from_u32(c as u32 - start as u32 + to as u32);
    match c {
        '！'..='～' => from('！', '!').map(|c| c.to_ascii_lowercase()),
        '٠'..='٩' => from('٠', '0'),
        '۰'..='۹' => from('۰', '0'),
        '०'..='९' => from('०', '0'),
        '−' | '–' => Some('-'),
        '。' | '٫' => Some('.'),
        '\'' | '’' | '_' | '٬' => Some(' '),
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => None,
        c if c.is_whitespace() => Some(' '),
        c => Some(c.to_ascii_lowercase()),
    }
}

/// The digits before and after the decimal mark, and whether the convention chose that mark.
fn split_at_decimal_mark(
    text: &str,
    convention: Convention,
) -> Result<(String, &str, bool), Misread> {
    let is_mark = |c: char| c == '.' || c == ',';
    if !text.chars().all(|c| c.is_ascii_digit() || is_mark(c) || c == ' ')
        || !text.chars().any(|c| c.is_ascii_digit())
    {
        return Err(Misread::NotANumber);
    }
    let Some(at) = text.rfind(is_mark) else { return Ok((ungroup(text)?, "", false)) };
    let (before, mark, after) = (&text[..at], text.as_bytes()[at] as char, &text[at + 1..]);
    if after.contains(' ') {
        return Err(Misread::Grouping);
    }
    let ambiguous = after.len() == 3
        && (1..=3).contains(&before.len())
        && !before.starts_with('0')
        && before.chars().all(|c| c.is_ascii_digit());
    if before.contains(mark) || (ambiguous && mark != convention.decimal_mark()) {
        Ok((ungroup(text)?, "", ambiguous))
    } else {
        Ok((ungroup(before)?, after, ambiguous))
    }
}

/// Removes thousands separators, all of one kind. The groups are threes, or as in India (1,00,000).
fn ungroup(text: &str) -> Result<String, Misread> {
    let Some(separator) = text.chars().find(|c| !c.is_ascii_digit()) else {
        return Ok(text.to_owned());
    };
    let groups: Vec<&str> = text.split(separator).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return Err(Misread::Grouping) };
    let all_are = |size| middle.iter().all(|group| group.len() == size);
    let digits = groups.concat();
    let regular = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && (all_are(3) || (all_are(2) && first.len() < 3))
        && last.len() == 3
        && digits.chars().all(|c| c.is_ascii_digit());
    if regular { Ok(digits) } else { Err(Misread::Grouping) }
}

#[cfg(test)]
mod tests {
    use super::Convention::{Comma, Point};
    use super::*;

    #[test]
    fn reads_numbers_as_people_type_them() {
        #[rustfmt::skip]
        let cases = [
            ("1200", 1200.0), ("1 200", 1200.0), ("1\u{202f}200", 1200.0), ("1'200", 1200.0),
            ("1.2k", 1200.0), ("1,1 K", 1100.0), ("2M", 2e6), ("1bn", 1e9), ("1e6", 1e6),
            ("1E-3", 0.001), ("12,5", 12.5), ("１２．５", 12.5), ("  80\t", 80.0), ("+5", 5.0),
            ("−5", -5.0), (".5", 0.5), ("5.", 5.0), ("25%", 0.25), ("7 ％", 0.07),
            ("0,125", 0.125), ("0.125", 0.125), ("1,200.5", 1200.5), ("1.200,5", 1200.5),
            ("1.200.000", 1.2e6), ("1,00,000", 1e5), ("1 200,500", 1200.5), ("1234,567", 1234.567),
            ("\u{feff}٤٢", 42.0),
        ];
        for (text, value) in cases {
            for convention in [Point, Comma] {
                assert_eq!(read(text, convention).map(|r| r.value), Ok(value), "{text}");
            }
        }
    }

    #[test]
    fn the_convention_decides_what_could_be_either() {
        for (text, convention, value) in [
            ("1,200", Point, 1200.0),
            ("1,200", Comma, 1.2),
            ("1.200", Point, 1.2),
            ("1.200", Comma, 1200.0),
        ] {
            let expected = Reading { value, percent: false, interpreted: true };
            assert_eq!(read(text, convention), Ok(expected));
        }
    }

    #[test]
    fn refuses_what_is_no_number() {
        assert_eq!(read(" \u{a0}", Point), Err(Misread::Empty));
        for text in ["abc", "NaN", "inf", "0x10", "1e", "e5", "--1", ".", "%", "1kk", "5-", "1/2"] {
            assert_eq!(read(text, Point), Err(Misread::NotANumber), "{text}");
        }
        for text in ["1,2,3", "12 34", "1..2", "1,200.000,5", "1, 200", "1.2.3", "0,000,001"] {
            assert_eq!(read(text, Point), Err(Misread::Grouping), "{text}");
        }
    }

    #[test]
    fn minus_zero_is_zero() {
        assert!(read("-0", Point).unwrap().value.is_sign_positive());
    }
}
