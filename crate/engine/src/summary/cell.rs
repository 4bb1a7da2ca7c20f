//! One figure, in words and as a number.

use oddsmith_base::number::{Bounds, first_decimal, fixed, in_words, simulated_percent};
use oddsmith_base::stats::Share;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// The interval in words, or empty.
    pub margin: String,
    pub value: Option<f64>,
    pub interval: Option<(f64, f64)>,
    /// Marks a simulated figure, so that it can be told apart in a row of exact ones.
    pub is_simulated: bool,
}

impl Cell {
    /// A figure that does not exist, such as a mean over no battles.
    pub(crate) fn dash() -> Cell {
        Cell {
            text: "–".into(),
            margin: String::new(),
            value: None,
            interval: None,
            is_simulated: false,
        }
    }

    pub(crate) fn new(value: f64, text: String) -> Cell {
        Cell { text, value: Some(value), ..Cell::dash() }
    }

    pub(crate) fn share(share: Share, bounds: Bounds) -> Cell {
        let (text, margin) = simulated_percent(share, bounds);
        Cell {
            text,
            margin,
            value: Some(share.value()),
            interval: Some(share.interval()),
            is_simulated: bounds == Bounds::Uncertain,
        }
    }

    /// A mean with `decimals` decimals. Very large values get none, and very small ones get more.
    pub(crate) fn mean(value: f64, decimals: usize) -> Cell {
        if value >= 1e7 {
            return Cell::new(value, in_words(value));
        }
        let decimals = match value {
            1000.0.. => 0,
            1.0.. | 0.0 => decimals,
            _ => first_decimal(value) + 1,
        };
        Cell::new(value, fixed(value, decimals))
    }

    /// A simulated mean, with the digits that its margin supports.
    pub(crate) fn estimate(value: f64, margin: Option<f64>) -> Cell {
        match margin {
            None => Cell::new(value, format!("about {}", fixed(value, 0))),
            Some(0.0) => Cell::new(value, fixed(value, 0)),
            Some(margin) => {
                let decimals = first_decimal(margin);
                Cell {
                    margin: format!("±{}", fixed(margin, decimals)),
                    interval: Some((value - margin, value + margin)),
                    is_simulated: true,
                    ..Cell::new(value, fixed(value, decimals))
                }
            }
        }
    }

    /// The mean of a share, as a percentage. Its margin is 0 if it is exact.
    pub(crate) fn mean_share(value: f64, margin: f64) -> Cell {
        let interval = (margin > 0.0).then_some((value - margin, value + margin));
        let cell = Cell::change(value, interval, 100.0, 1);
        Cell { text: format!("{}%", cell.text.trim_start_matches('+')), ..cell }
    }

    /// Words in a table of figures.
    pub(crate) fn words(text: impl Into<String>) -> Cell {
        Cell { text: text.into(), ..Cell::dash() }
    }

    /// A difference with its sign. `scale` is 100 for points of a percentage.
    pub(crate) fn change(
        value: f64,
        interval: Option<(f64, f64)>,
        scale: f64,
        exact_decimals: usize,
    ) -> Cell {
        let margin = interval.map_or(0.0, |(low, high)| (value - low).max(high - value) * scale);
        let decimals = if margin > 0.0 { first_decimal(margin) } else { exact_decimals };
        let digits = fixed(value.abs() * scale, decimals);
        let sign = match value {
            _ if !digits.contains(|c| ('1'..='9').contains(&c)) => "",
            0.0.. => "+",
            _ => "−",
        };
        let margin =
            if margin > 0.0 { format!("±{}", fixed(margin, decimals)) } else { String::new() };
        Cell {
            text: format!("{sign}{digits}"),
            margin,
            value: Some(value),
            interval,
            is_simulated: interval.is_some(),
        }
    }

    pub fn with_margin(&self) -> String {
        format!("{} {}", self.text, self.margin).trim_end().to_owned()
    }
}
