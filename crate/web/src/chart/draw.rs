//! Draws a chart with plotters.

use oddsmith_engine::summary::{Chart, Ink, Layer};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_canvas::CanvasBackend;

use super::palette::Palette;
use super::scale::{count_ticks, place, share_ticks};

/// Around the plot, in CSS pixels.
pub const LEFT: f64 = 58.0;
pub const RIGHT: f64 = 18.0;
pub const TOP: f64 = 10.0;
pub const BOTTOM: f64 = 42.0;
const FONT_SIZE: f64 = 12.0;

pub type Area = DrawingArea<CanvasBackend, Shift>;
type Plot = DrawingArea<CanvasBackend, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// plotters-canvas knows only the canvas's own pixels, of which `density` make a CSS pixel.
pub struct Pen<'a> {
    pub palette: &'a Palette,
    pub density: f64,
    pub canvas: &'a web_sys::HtmlCanvasElement,
}

impl Pen<'_> {
    fn pixels(&self, css: f64) -> i32 {
        (css * self.density).round() as i32
    }

    /// `None` if the canvas refused something.
    pub fn chart(&self, area: &Area, chart: &Chart) -> Option<()> {
        let [top, bottom, left, right] = [TOP, BOTTOM, LEFT, RIGHT].map(|css| self.pixels(css));
        let inner = area.margin(top, bottom, left, right);
        let (across, down) = inner.get_pixel_range();
        let unit_square =
            Cartesian2d::new(0.0..1.0, 0.0..1.0, (across, down.end - 1..down.start - 1));
        let plot: Plot = inner.apply_coord_spec(unit_square);
        self.axes(area, &plot, chart)?;
        chart.layers.iter().try_for_each(|layer| self.layer(&plot, chart, layer))
    }

    fn axes(&self, area: &Area, plot: &Plot, chart: &Chart) -> Option<()> {
        let grid = self.palette.grid.stroke_width(self.pixels(1.0) as u32);
        let font = (self.palette.font.as_str(), FONT_SIZE * self.density).into_font();
        let write = |font: &FontDesc, text: &str, at: (f64, f64), shift: (f64, f64), anchor| {
            let ((x, y), (left, top)) = (plot.map_coordinate(&at), area.get_base_pixel());
            let at = (x - left + self.pixels(shift.0), y - top + self.pixels(shift.1));
            area.draw_text(text, &font.color(&self.palette.muted).pos(anchor), at).ok()
        };
        let (beside, below) =
            (Pos::new(HPos::Right, VPos::Center), Pos::new(HPos::Center, VPos::Top));

        for (share, label) in share_ticks(&chart.y) {
            let y = place(&chart.y, share);
            if chart.map().is_none() {
                plot.draw(&PathElement::new([(0.0, y), (1.0, y)], grid)).ok()?;
            }
            write(&font, &label, (0.0, y), (-6.0, 0.0), beside)?;
        }
        let width = f64::from(plot.dim_in_pixel().0) / self.density;
        let room = if chart.x.high < 100.0 && !chart.x.is_plain {
            26.0
        } else if chart.x.high < 1e4 || chart.x.logarithmic {
            44.0
        } else {
            64.0
        };
        for (count, label) in count_ticks(&chart.x, ((width / room) as usize).clamp(2, 14)) {
            write(&font, &label, (place(&chart.x, count), 0.0), (0.0, 8.0), below)?;
        }
        write(&font, &chart.x.label, (0.5, 0.0), (0.0, 27.0), below)?;
        write(
            &font.transform(FontTransform::Rotate270),
            &chart.y.label,
            (0.0, 0.5),
            (-LEFT + 1.0, 0.0),
            below,
        )
    }

    fn layer(&self, plot: &Plot, chart: &Chart, layer: &Layer) -> Option<()> {
        let at = |x: f64, y: f64| (place(&chart.x, x), place(&chart.y, y));
        let xs = || chart.points.iter().map(|point| point.x);
        // A lone point is drawn across the whole plot.
        let ends = [chart.x.low, chart.x.high];
        let along = |values: &[f64]| -> Vec<Vec<(f64, usize)>> {
            let points: Vec<_> = if values.len() == 1 {
                ends.map(|x| (x, 0)).to_vec()
            } else {
                xs().zip(0..values.len()).collect()
            };
            points.split(|point| values[point.1].is_infinite()).map(<[_]>::to_vec).collect()
        };
        match layer {
            Layer::Band { ink, spans } => {
                along(&spans.iter().map(|span| span.0).collect::<Vec<_>>()).iter().try_for_each(
                    |points| {
                        let low = points.iter().map(|&(x, i)| at(x, spans[i].0));
                        let high = points.iter().rev().map(|&(x, i)| at(x, spans[i].1));
                        let fill = self.palette.ink(*ink).mix(0.24);
                        plot.draw(&Polygon::new(low.chain(high).collect::<Vec<_>>(), fill)).ok()
                    },
                )
            }
            Layer::Line { ink, values } => along(values).iter().try_for_each(|points| {
                let weight = if matches!(ink, Ink::Side(_) | Ink::Tint(..)) { 2.5 } else { 1.5 };
                self.line(
                    plot,
                    points.iter().map(|&(x, i)| at(x, values[i])).collect(),
                    *ink,
                    weight,
                )
            }),
            Layer::Bars { ink, spans, width, shift } => {
                xs().zip(spans).filter(|(_, span)| span.1 > span.0).try_for_each(|(x, span)| {
                    let corners = [
                        at(x + shift - width * 0.42, span.1.min(chart.y.high)),
                        at(x + shift + width * 0.42, span.0),
                    ];
                    plot.draw(&Rectangle::new(corners, self.palette.ink(*ink).filled())).ok()
                })
            }
            Layer::Map(map) => {
                let (across, down) = plot.get_pixel_range();
                let place =
                    [across.start, down.start, across.end - across.start, down.end - down.start];
                super::map::paint(self.canvas, map, self.palette, place.map(f64::from))?;
                map.contour.iter().try_for_each(|line| {
                    let [x, y, to_x, to_y] = line.map(f64::from);
                    self.line(plot, vec![(x, y), (to_x, to_y)], Ink::Text, 1.5)
                })
            }
        }
    }

    fn line(&self, plot: &Plot, path: Vec<(f64, f64)>, ink: Ink, weight: f64) -> Option<()> {
        plot.draw(&PathElement::new(
            path,
            self.palette.ink(ink).stroke_width(self.pixels(weight) as u32),
        ))
        .ok()
    }
}
