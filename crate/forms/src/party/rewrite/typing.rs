//! Converts between the text typed in a field and a TOML value.

use oddsmith_base::number::{self, Convention, percent, plain, typed};
use oddsmith_engine::battle::file::{Node, number_value, typed_value};
use toml_edit::Value;

/// The kind of input that a field accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Takes {
    Words,
    /// A number, a formula, or a list or table in TOML.
    Amount,
    /// Like `Amount`, but an empty field keeps its key, so that its row stays in the form.
    Entry,
    /// A share, typed as a percentage before a `%` that is already there.
    Percent,
}

/// A share from `50` or `50%`.
pub fn read_percent(text: &str, convention: Convention) -> Option<f64> {
    let text = format!("{}%", text.trim().trim_end_matches('%'));
    number::read(&text, convention)
        .ok()
        .map(|reading| reading.value)
        .filter(|share| share.is_finite())
}

pub fn show_percent(share: f64, convention: Convention) -> String {
    let text = percent(share);
    typed(&text.strip_suffix('%').map_or_else(|| plain(share * 100.0), String::from), convention)
}

impl Takes {
    /// `None` means that the key is left out.
    pub fn value(self, text: &str, convention: Convention) -> Option<Value> {
        if text.trim().is_empty() {
            return matches!(self, Takes::Entry | Takes::Percent).then(|| "".into());
        }
        Some(match self {
            Takes::Words => text.into(),
            Takes::Percent => read_percent(text, convention).map_or(text.into(), number_value),
            Takes::Amount | Takes::Entry => typed_value(text, convention),
        })
    }

    pub fn show(self, node: &Node, convention: Convention) -> String {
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
