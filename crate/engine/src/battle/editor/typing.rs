//! From what is typed in a field to a value, and back.

use toml_edit::Value;

use serde::{Deserialize, Serialize};

use crate::battle::file::{Node, read_value};
use crate::number::{self, Convention, percent, plain, typed};

/// What a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Takes {
    Words,
    /// A number, a formula, or a list or table in TOML.
    Amount,
    /// The same, in a row that must stay while it is empty.
    Entry,
    /// A share, typed as a percentage before a `%` that is already there.
    Percent,
}

pub(crate) fn number_value(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        (number as i64).into()
    } else {
        number.into()
    }
}

/// A share from `50` or `50%`.
pub(super) fn read_percent(text: &str, convention: Convention) -> Option<f64> {
    let text = format!("{}%", text.trim().trim_end_matches('%'));
    number::read(&text, convention)
        .ok()
        .map(|reading| reading.value)
        .filter(|share| share.is_finite())
}

pub(super) fn show_percent(share: f64, convention: Convention) -> String {
    let text = percent(share);
    typed(&text.strip_suffix('%').map_or_else(|| plain(share * 100.0), String::from), convention)
}

impl Takes {
    /// `None` leaves the key out. What is no number stays as it was typed, for the checker to judge.
    pub(crate) fn value(self, text: &str, convention: Convention) -> Option<Value> {
        if text.trim().is_empty() {
            return matches!(self, Takes::Entry | Takes::Percent).then(|| "".into());
        }
        Some(match (self, number::read(text, convention)) {
            (Takes::Words, _) => text.into(),
            (Takes::Percent, _) => read_percent(text, convention).map_or(text.into(), number_value),
            (_, Ok(reading)) if !reading.value.is_finite() => text.into(),
            (_, Ok(reading)) if reading.percent => percent(reading.value).into(),
            (_, Ok(reading)) => number_value(reading.value),
            _ => Some(read_value(text))
                .filter(|value| value.is_bool() || value.is_array() || value.is_inline_table())
                .unwrap_or(text.into()),
        })
    }

    pub(super) fn show(self, node: &Node, convention: Convention) -> String {
        let number = node
            .number()
            .or_else(|| Some(number::read(node.text()?, Convention::Point).ok()?.value));
        match (self, number.filter(|number| number.is_finite()), node.text()) {
            (Takes::Words, _, Some(text)) | (_, None, Some(text)) => text.into(),
            (Takes::Percent, Some(share), _) => show_percent(share, convention),
            (_, Some(_), Some(text)) => typed(text, convention),
            (_, Some(number), _) => typed(&plain(number), convention),
            _ => node.to_value().to_string(),
        }
    }
}
