//! What a chart shows, apart from how it is drawn.

use oddsmith_base::Method;
use serde::{Deserialize, Serialize};

use super::{Cell, Ink, Label, Row, Table};

/// A chart, usually of shares from 0 to 1 against a count such as rounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub title: String,
    /// A sentence on how to read it.
    pub caption: String,
    pub method: Method,
    pub x: Axis,
    pub y: Axis,
    /// From back to front. Each has a value for every point, or an infinite one where its line is broken.
    pub layers: Vec<Layer>,
    /// The legend, and the heads of the points' figures.
    pub series: Vec<Label>,
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub label: String,
    pub low: f64,
    pub high: f64,
    pub logarithmic: bool,
    /// Whether it shows arbitrary numbers, and not counts or shares.
    pub is_plain: bool,
}

impl Axis {
    pub(crate) fn linear(label: &str, low: f64, high: f64) -> Axis {
        Axis { label: label.into(), low, high, logarithmic: false, is_plain: false }
    }

    pub(crate) fn plain(label: &str, low: f64, high: f64) -> Axis {
        Axis { is_plain: true, ..Axis::linear(label, low, high) }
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
        /// How far the bars are moved along the x axis from their points.
        shift: f64,
    },
    Map(Map),
}

/// A heat map whose cells fill the plot. The chart's points and series then hold a sample of the cells, for its table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub columns: usize,
    /// Row by row from the bottom: from 0 in side B's colour to [`Map::FULL`] in side A's.
    pub shades: Vec<u8>,
    /// Line segments as `[x1, y1, x2, y2]`, in shares of the plot's size.
    pub contour: Vec<[f32; 4]>,
    pub legend: Vec<Label>,
}

impl Map {
    pub const FULL: u8 = 250;
    pub const UNKNOWN: u8 = 254;
    pub const GAP: u8 = 255;

    pub(crate) fn shade(share: f64) -> u8 {
        (share.clamp(0.0, 1.0) * f64::from(Map::FULL)).round() as u8
    }

    pub fn rows(&self) -> usize {
        self.shades.len() / self.columns.max(1)
    }
}

/// One place along the x axis, with its figures in words for the read-out and the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub label: String,
    pub figures: Vec<String>,
}

impl Chart {
    pub fn map(&self) -> Option<&Map> {
        if let Some(Layer::Map(map)) = self.layers.first() { Some(map) } else { None }
    }

    pub fn legend(&self) -> &[Label] {
        self.map().map_or(&self.series, |map| &map.legend)
    }

    /// The points' figures as a table.
    pub fn table(&self) -> Table {
        let row = |point: &Point| {
            Row::new(&point.label, self.method, point.figures.iter().map(Cell::words).collect())
        };
        Table {
            title: self.x.label.clone(),
            heads: self.series.clone(),
            rows: self.points.iter().map(row).collect(),
            is_key: false,
        }
    }

    /// A description for screen readers: the title, the caption and, for a chart with a band, the last point's figures.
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
