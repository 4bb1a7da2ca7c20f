//! The frame of every chart: canvas, legend, read-out, and the figures as a table.

mod canvas;
mod draw;
mod map;
mod palette;
mod scale;

pub use draw::Pen;
pub use map::paint_cells;

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use oddsmith_engine::summary::{Chart, Map};

use crate::browser;
use crate::reactive::live;
use crate::widgets::{TableStyle, swatch, table};
use draw::{BOTTOM, LEFT, RIGHT, TOP};

pub use palette::Palette;

/// A point of a line, or a map's column and row.
type Spot = (usize, usize);

/// For a chart whose owner does something with one of its spots.
pub struct Choosing {
    pub chosen: Memo<Option<Spot>>,
    pub choose: Callback<Spot>,
    /// Goes under the plot.
    pub line: AnyView,
}

/// `children` go beside the title.
#[component]
pub fn ChartFrame(
    chart: Memo<Option<Chart>>,
    /// The lines of a map cell's read-out.
    #[prop(optional)]
    read: Option<Callback<Spot, Vec<String>>>,
    #[prop(optional_no_strip)] choosing: Option<Choosing>,
    /// Why there is no chart, if that is not for want of a run.
    #[prop(optional)]
    why_missing: Option<Signal<Option<&'static str>>>,
    children: Children,
) -> impl IntoView {
    let canvas = NodeRef::new();
    canvas::keep_drawn(canvas, chart);
    let cursor = RwSignal::new(None::<Spot>);
    let unfolded = RwSignal::new(false);
    let with = move |words: fn(&Chart) -> String| live(move || chart.read().as_ref().map(words));

    let excuse = move || {
        why_missing.and_then(|why| why.get()).unwrap_or("Calculate the battle to see this chart.")
    };

    let point_at = move |event: PointerEvent| {
        let Some(frame) = canvas.get().map(|canvas| canvas.get_bounding_client_rect()) else {
            return;
        };
        let place =
            (f64::from(event.client_x()) - frame.left() - LEFT) / (frame.width() - LEFT - RIGHT);
        let height = (frame.bottom() - BOTTOM - f64::from(event.client_y()))
            / (frame.height() - TOP - BOTTOM);
        cursor.set(chart.read().as_ref().and_then(|chart| nearest(chart, place, height)));
    };
    let is_a_map = move || chart.read().as_ref().is_some_and(|chart| chart.map().is_some());
    let (owner, line) = choosing.map(|it| ((it.chosen, it.choose), it.line)).unzip();
    let chosen = move || owner?.0.get();
    let choose = move || {
        owner.zip(cursor.get()).into_iter().for_each(|((_, choose), spot)| choose.run(spot))
    };
    let step = move |event: KeyboardEvent| {
        let size = |chart: &Chart| {
            chart.map().map_or((chart.points.len(), 1), |map| (map.columns, map.rows()))
        };
        let (columns, rows) = chart.read().as_ref().map_or((1, 1), size);
        let from = cursor.get().or_else(chosen);
        let (last, row) = (columns.saturating_sub(1), from.map_or(rows / 2, |spot| spot.1));
        let spot = match (event.key().as_str(), from.map(|spot| spot.0)) {
            ("ArrowRight", Some(at)) => Some(((at + 1).min(last), row)),
            ("ArrowLeft", Some(at)) => Some((at.saturating_sub(1).min(last), row)),
            ("ArrowUp", at) if rows > 1 => Some((at.unwrap_or(0), (row + 1).min(rows - 1))),
            ("ArrowDown", at) if rows > 1 => Some((at.unwrap_or(0), row.saturating_sub(1))),
            ("Home" | "ArrowRight", _) => Some((0, row)),
            ("End" | "ArrowLeft", _) => Some((last, row)),
            ("Escape", _) => None,
            _ => return,
        };
        cursor.set(spot);
        choose();
        event.prevent_default();
    };

    view! {
        <figure class="chart">
            <div class="chart-head">
                <h3>{live(move || chart.read().as_ref().map_or("Chart".into(), |chart| chart.title.clone()))}</h3>
                {children()}
            </div>
            <div
                class=move || format!("plot{}{}", if is_a_map() { " map" } else { "" }, if owner.is_some() { " picks" } else { "" })
                role="group"
                tabindex="0"
                aria-label=if owner.is_some() { "Chart. The arrow keys choose a point, and the button after it acts on that." } else { "Chart. The left and right arrow keys read its points." }
                on:click=move |_| choose()
                on:pointermove=point_at
                on:pointerdown=point_at
                on:pointerleave=move |event| {
                    if event.pointer_type() == "mouse" {
                        cursor.set(None)
                    }
                }
                on:blur=move |_| cursor.set(None)
                on:keydown=step
            >
                <canvas
                    node_ref=canvas
                    role="img"
                    aria-label=move || {
                        chart.read().as_ref().map_or("No chart yet".into(), Chart::description)
                    }
                ></canvas>
                {live(move || marker(chart.read().as_ref()?, chosen()?, "chosen-mark"))}
                {live(move || marker(chart.read().as_ref()?, cursor.get()?, ""))}
                <div aria-live="polite" class:unseen=move || cursor.get().is_some_and(|spot| chosen() == Some(spot))>
                    {live(move || match (chart.read().as_ref()?, cursor.get()?) {
                        (chart, spot) if chart.map().is_some() => Some(map_read_out(chart.map()?, spot, read?.run(spot))),
                        (chart, (at, _)) => read_out(chart, at).map(IntoAny::into_any),
                    })}
                </div>
                {live(move || chart.read().is_none().then(|| view! { <p class="awaited">{excuse()}</p> }))}
            </div>
            {line}
            <div class="legend">
                {live(move || {
                    chart.read().iter().flat_map(Chart::legend).map(swatch).collect_view()
                })}
            </div>
            <figcaption>
                {with(|chart| chart.caption.clone())}" "
                <span class="tag">{with(|chart| chart.method.to_string())}</span>
            </figcaption>
        </figure>
        <details
            class="chart-table"
            on:toggle=move |event| unfolded.set(browser::is_unfolded(&event))
        >
            <summary>"The chart as a table"</summary>
            {live(move || chart.read().as_ref().filter(|_| unfolded.get()).map(|chart| table(&format!("{}: figures", chart.title), &chart.table(), TableStyle::Scrolling)))}
        </details>
    }
}

/// `place` and `height` are shares of the plot.
fn nearest(chart: &Chart, place: f64, height: f64) -> Option<Spot> {
    if let Some(map) = chart.map() {
        let cell = |share: f64, count: usize| {
            (0.0..1.0).contains(&share).then_some((share * count as f64) as usize)
        };
        return cell(place, map.columns).zip(cell(height, map.rows()));
    }
    let distances =
        chart.points.iter().map(|point| (scale::place(&chart.x, point.x) - place).abs());
    distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| (at, 0))
}

/// A box around a map's cell, or an upright line through a line's point.
fn marker(chart: &Chart, (column, row): Spot, class: &str) -> Option<AnyView> {
    let [width, height] =
        [LEFT + RIGHT, TOP + BOTTOM].map(|margins| format!("(100% - {margins}px)"));
    let (shape, style) = match chart.map() {
        Some(map) => {
            let [(across, x), (up, y)] = [(column, map.columns), (row, map.rows())]
                .map(|(at, count)| (1.0 / count as f64, (at as f64 + 0.5) / count as f64));
            (
                "spot",
                format!(
                    "left: calc({LEFT}px + {width} * {x}); bottom: calc({BOTTOM}px + {height} * {y}); width: calc({width} * {across}); height: calc({height} * {up})"
                ),
            )
        }
        None => {
            let place = scale::place(&chart.x, chart.points.get(column)?.x);
            ("cursor", format!("left: calc({LEFT}px + {width} * {place:.4})"))
        }
    };
    Some(view! { <div class=format!("{shape} {class}") style=style></div> }.into_any())
}

fn map_read_out(map: &Map, (column, _): Spot, lines: Vec<String>) -> AnyView {
    let on_the_right = 2 * column >= map.columns;
    let lines = lines.into_iter().map(|line| view! { <p>{line}</p> }).collect_view();
    view! { <div class="read-out" class:left=on_the_right>{lines}</div> }.into_any()
}

fn read_out(chart: &Chart, at: usize) -> Option<impl IntoView + use<>> {
    let point = chart.points.get(at)?;
    let on_the_right = scale::place(&chart.x, point.x) > 0.5;
    let line =
        |(label, figure): (_, &String)| view! { <p>{swatch(label)}" "<b>{figure.clone()}</b></p> };
    Some(view! {
        <div class="read-out" class:left=on_the_right>
            <p>
                <b>{format!("{}: {}", chart.x.label, point.label)}</b>
            </p>
            {chart.series.iter().zip(&point.figures).map(line).collect_view()}
        </div>
    })
}
