//! What a chart shows, apart from how it is drawn.

use serde::{Deserialize, Serialize};

use super::{Ink, Label};
use crate::Method;
use crate::wire::Word;

/// Shares, from 0 to 1, over a count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    #[serde(deserialize_with = "crate::wire::word")]
    pub title: Word,
    /// What to see in it, in a sentence.
    pub caption: String,
    pub method: Method,
    pub x: Axis,
    pub y: Axis,
    /// From back to front. Each has a value for every point.
    pub layers: Vec<Layer>,
    /// The legend, and the heads of the points' figures.
    pub series: Vec<Label>,
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    #[serde(deserialize_with = "crate::wire::word")]
    pub label: Word,
    pub low: f64,
    pub high: f64,
    pub logarithmic: bool,
}

impl Axis {
    pub(crate) fn linear(label: &'static str, low: f64, high: f64) -> Axis {
        Axis { label, low, high, logarithmic: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Layer {
    /// The space between two curves.
    Band {
        ink: Ink,
        spans: Vec<(f64, f64)>,
    },
    Line {
        ink: Ink,
        values: Vec<f64>,
    },
    Bars {
        ink: Ink,
        spans: Vec<(f64, f64)>,
        width: f64,
    },
}

/// One place along the x axis, with its figures in words for the read-out and the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub label: String,
    pub figures: Vec<String>,
}

impl Chart {
    /// For someone who cannot see it: what it is, and where it ends.
    pub fn description(&self) -> String {
        let mut text = format!("{}. {}", self.title, self.caption);
        if let (Some(point), Some(Layer::Band { .. })) = (self.points.last(), self.layers.first()) {
            let figures = self.series.iter().zip(&point.figures);
            let figures: Vec<String> =
                figures.map(|(label, figure)| format!("{} {figure}", label.text)).collect();
            text += &format!(" {} {}: {}.", self.x.label, point.label, figures.join(", "));
        }
        text
    }
}
