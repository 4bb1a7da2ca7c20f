//! The numbers that a field allows, and the error messages for the others.

use super::{Convention, Misread, Reading, limit, percent, plain, read};
use crate::problem::quote;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    /// From 0 to this.
    UpTo(f64),
    /// Above 0, and at most this.
    Positive(f64),
    /// From 0 to this, and may be typed as a percentage.
    Factor(f64),
    /// From minus this to this.
    Signed(f64),
    /// From the first to the second.
    Within(f64, f64),
    Whole(u64, u64),
    /// Between two fractions of 1, which are shown as percentages.
    Share(f64, f64),
}

impl Range {
    pub fn read(self, text: &str, convention: Convention) -> Result<Reading, String> {
        let fraction = || {
            let (above, below) =
                text.split_once('/').filter(|_| matches!(self, Range::Share(..)))?;
            let [above, below] =
                [above, below].map(|part| read(part, convention).ok().filter(|it| !it.percent));
            Some(Reading { value: above?.value / below?.value, percent: true, ..above? })
        };
        let fault = match fraction().map_or_else(|| read(text, convention), Ok) {
            Err(Misread::Empty) => return Err(format!("Enter {}.", self.allowed())),
            Err(Misread::NotANumber) => "is not a number",
            Err(Misread::Grouping) => "has a stray space, comma or point",
            Ok(reading) if reading.percent && !self.takes_percent() => "is a percentage",
            Ok(reading) => match self.fault(reading.value) {
                None => return Ok(reading),
                Some(_) if !reading.percent && self.fits_as_percent(reading.value) => {
                    let meant = format!("Did you mean {}%?", plain(reading.value));
                    return Err(format!("{} {meant}", self.refusal(&quote(text), "is too large")));
                }
                Some(fault) => fault,
            },
        };
        Err(self.refusal(&quote(text), fault))
    }

    /// Checks a value that a program passed in. The message gives shares as fractions, not as percentages.
    pub fn check(self, value: f64) -> Result<(), String> {
        let Some(fault) = self.fault(value) else { return Ok(()) };
        Err(match self {
            Range::Share(low, high) => format!("{} {fault}. Enter {low} to {high}.", plain(value)),
            _ => self.refusal(&plain(value), fault),
        })
    }

    fn refusal(self, shown: &str, fault: &str) -> String {
        format!("{shown} {fault}. Enter {}.", self.allowed())
    }

    fn takes_percent(self) -> bool {
        matches!(self, Range::Factor(_) | Range::Signed(_) | Range::Share(..))
    }

    fn fits_as_percent(self, value: f64) -> bool {
        matches!(self, Range::Share(..)) && self.fault(value / 100.0).is_none()
    }

    fn fault(self, value: f64) -> Option<&'static str> {
        let (low, high) = match self {
            Range::UpTo(high) | Range::Factor(high) => (0.0, high),
            Range::Positive(high) => (f64::MIN_POSITIVE, high),
            Range::Signed(high) => (-high, high),
            Range::Whole(low, high) => (low as f64, high as f64),
            Range::Share(low, high) | Range::Within(low, high) => (low, high),
        };
        match value {
            _ if value.is_nan() => Some("is not a number"),
            _ if value < 0.0 && low >= 0.0 => Some("is negative"),
            _ if value > high => Some("is too large"),
            _ if matches!(self, Range::Whole(..)) && value.fract() != 0.0 => Some("is not whole"),
            _ if value < low => Some("is too small"),
            _ => None,
        }
    }

    fn allowed(self) -> String {
        match self {
            Range::UpTo(high) | Range::Factor(high) => {
                format!("a number from 0 to {}", limit(high))
            }
            Range::Positive(high) => format!("a number above 0, up to {}", limit(high)),
            Range::Signed(high) => format!("a number from {} to {}", limit(-high), limit(high)),
            Range::Within(low, high) => format!("a number from {} to {}", limit(low), limit(high)),
            Range::Whole(low, high) => {
                format!("a whole number from {low} to {}", limit(high as f64))
            }
            Range::Share(low, high) => format!("{} to {}", percent(low), percent(high)),
        }
    }
}
