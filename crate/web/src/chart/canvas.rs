//! A canvas that stays sharp and in step with its size and the theme.

use leptos::html::Canvas;
use leptos::prelude::*;
use oddsmith_engine::summary::Chart;
use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::draw::Pen;
use super::palette::Palette;
use crate::browser::{self, Delay, theme};
use crate::reactive::effect;

pub fn keep_drawn(canvas: NodeRef<Canvas>, chart: Memo<Option<Chart>>) {
    let (dark, resized) = (theme::watch(), Trigger::new());
    let on_resize = Closure::<dyn Fn()>::new(move || resized.notify()).into_js_value();
    browser::on_resize(move || canvas.get().map(Into::into), on_resize.unchecked_ref());
    let is_first = StoredValue::new(true);
    let (density_watch, soon) = (StoredValue::new_local(None), Delay::new());
    effect(move || {
        dark.track();
        resized.track();
        if let (Some(canvas), chart) = (canvas.get(), chart.get()) {
            // Drawing forces a layout, which would otherwise add to the task that brought the figures.
            // The first drawing cannot wait, or a canvas that takes another's place would flash.
            if std::mem::replace(&mut *is_first.write_value(), false) {
                draw(canvas, chart.as_ref());
            } else {
                soon.run(0, move || _ = draw(canvas, chart.as_ref()));
            }
        }
        // Zooming, or moving to another screen, can change the density and not the size.
        let density = format!("(resolution: {}dppx)", window().device_pixel_ratio());
        density_watch.set_value(window().match_media(&density).ok().flatten().map(|query| {
            query.set_onchange(Some(on_resize.unchecked_ref()));
            Unwatch(query)
        }));
    });
}

struct Unwatch(web_sys::MediaQueryList);

impl Drop for Unwatch {
    fn drop(&mut self) {
        self.0.set_onchange(None);
    }
}

fn draw(canvas: HtmlCanvasElement, chart: Option<&Chart>) -> Option<()> {
    // plotters rounds every point to a pixel, which shows on a screen that has few.
    let ratio = window().device_pixel_ratio();
    let density = if ratio < 1.5 { 2.0 * ratio } else { ratio };
    let size = canvas.get_bounding_client_rect();
    canvas.set_width((size.width() * density).round() as u32);
    canvas.set_height((size.height() * density).round() as u32);
    let chart = chart.filter(|_| size.width() > 100.0)?;
    let area = CanvasBackend::with_canvas_object(canvas.clone())?.into_drawing_area();
    Pen { palette: &Palette::of_theme(None), density, canvas: &canvas }.chart(&area, chart)
}
