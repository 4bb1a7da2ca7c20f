//! A heat map's cells. They go on the canvas as one picture, since a large roster has a quarter of a million.

use leptos::prelude::document;
use oddsmith_base::Side;
use oddsmith_engine::summary::{Ink, Map};
use plotters::style::RGBColor;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::Palette;

fn context(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    Some(canvas.get_context("2d").ok()??.unchecked_into())
}

/// Makes `cells` a picture with one pixel for each cell.
pub fn paint_cells(cells: &HtmlCanvasElement, map: &Map, palette: &Palette) -> Option<()> {
    const EVEN: u8 = Map::FULL / 2;
    let pixel = |&shade: &u8| {
        let (ink, opacity) = match shade {
            Map::UNKNOWN => (Ink::Neutral, 0),
            Map::GAP => (Ink::Neutral, 255),
            _ => (
                Ink::Side(if shade > EVEN { Side::A } else { Side::B }),
                2 * shade.abs_diff(EVEN) - shade.abs_diff(EVEN) / 4,
            ),
        };
        let RGBColor(red, green, blue) = palette.ink(ink);
        [red, green, blue, opacity]
    };
    let pixels: Vec<u8> = map.shades.chunks(map.columns).rev().flatten().flat_map(pixel).collect();
    cells.set_width(map.columns as u32);
    cells.set_height(map.rows() as u32);
    context(cells)?
        .put_image_data(
            &ImageData::new_with_u8_clamped_array(Clamped(&pixels), map.columns as u32).ok()?,
            0.0,
            0.0,
        )
        .ok()
}

/// `place` is x, y, width and height, in the canvas's pixels.
pub fn paint(
    canvas: &HtmlCanvasElement,
    map: &Map,
    palette: &Palette,
    [x, y, width, height]: [f64; 4],
) -> Option<()> {
    let cells: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    paint_cells(&cells, map, palette)?;
    let context = context(canvas)?;
    context.set_image_smoothing_enabled(false);
    context.draw_image_with_html_canvas_element_and_dw_and_dh(&cells, x, y, width, height).ok()
}
