//! The frame of every chart: canvas, legend, read-out, and the figures as a table.

mod canvas;
mod draw;
mod map;
mod palette;
mod scale;

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use oddsmith::summary::{Chart, Map};

use crate::browser;
use crate::widgets::{live, swatch};
pub use draw::Pen;
use draw::{BOTTOM, LEFT, RIGHT, TOP};
pub use palette::Palette;

/// A point of a line, or a map's column and row.
type Spot = (usize, usize);

/// What a chart's owner knows of its spots.
#[derive(Clone, Copy)]
pub struct Picking {
    /// The lines of a map cell's read-out.
    pub read: Callback<Spot, Vec<String>>,
    pub pick: Option<Callback<Spot>>,
}

/// `children` go beside the title.
#[component]
pub fn ChartFrame(
    chart: Memo<Option<Chart>>,
    #[prop(optional)] picking: Option<Picking>,
    children: Children,
) -> impl IntoView {
    let canvas = NodeRef::new();
    canvas::keep_drawn(canvas, chart);
    let cursor = RwSignal::new(None::<Spot>);
    let unfolded = RwSignal::new(false);
    let with = move |words: fn(&Chart) -> String| live(move || chart.read().as_ref().map(words));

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
    let (picker, is_a_map) = (picking.and_then(|it| it.pick), move || {
        chart.read().as_ref().is_some_and(|chart| chart.map().is_some())
    });
    let pick =
        move || picker.zip(cursor.get()).into_iter().for_each(|(picker, spot)| picker.run(spot));
    let step = move |event: KeyboardEvent| {
        let size = |chart: &Chart| {
            chart.map().map_or((chart.points.len(), 1), |map| (map.columns, map.rows()))
        };
        let (columns, rows) = chart.read().as_ref().map_or((1, 1), size);
        let (last, row) = (columns.saturating_sub(1), cursor.get().map_or(rows / 2, |spot| spot.1));
        let spot = match (event.key().as_str(), cursor.get().map(|spot| spot.0)) {
            ("ArrowRight", Some(at)) => Some(((at + 1).min(last), row)),
            ("ArrowLeft", Some(at)) => Some((at.saturating_sub(1).min(last), row)),
            ("ArrowUp", at) if rows > 1 => Some((at.unwrap_or(0), (row + 1).min(rows - 1))),
            ("ArrowDown", at) if rows > 1 => Some((at.unwrap_or(0), row.saturating_sub(1))),
            ("Home" | "ArrowRight", _) => Some((0, row)),
            ("End" | "ArrowLeft", _) => Some((last, row)),
            ("Escape", _) => None,
            ("Enter", _) => return pick(),
            _ => return,
        };
        cursor.set(spot);
        event.prevent_default();
    };

    view! {
        <figure class="chart">
            <div class="chart-head">
                <h3>{live(move || chart.read().as_ref().map_or("Chart".into(), |chart| chart.title.clone()))}</h3>
                {children()}
            </div>
            <div
                class=move || format!("plot{}{}", if is_a_map() { " map" } else { "" }, if picker.is_some() { " picks" } else { "" })
                role="group"
                tabindex="0"
                aria-label=if picker.is_some() { "Chart. The arrow keys read its points, and Enter takes one." } else { "Chart. The left and right arrow keys read its points." }
                on:click=move |_| pick()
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
                <div aria-live="polite">
                    {live(move || match (chart.read().as_ref()?, cursor.get()?) {
                        (chart, spot) if chart.map().is_some() => map_read_out(chart.map()?, spot, picking?.read.run(spot)),
                        (chart, (at, _)) => read_out(chart, at).map(IntoAny::into_any),
                    })}
                </div>
                {live(move || {
                    chart
                        .read()
                        .is_none()
                        .then(|| {
                            view! {
                                <p class="awaited">"Calculate the battle to see this chart."</p>
                            }
                        })
                })}
            </div>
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
            {live(move || chart.read().as_ref().filter(|_| unfolded.get()).map(table))}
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

fn map_read_out(map: &Map, (column, row): Spot, lines: Vec<String>) -> Option<AnyView> {
    let [(across, x), (up, y)] = [(column, map.columns), (row, map.rows())]
        .map(|(at, count)| (1.0 / count as f64, (at as f64 + 0.5) / count as f64));
    let [width, height] =
        [LEFT + RIGHT, TOP + BOTTOM].map(|margins| format!("(100% - {margins}px)"));
    let style = format!(
        "left: calc({LEFT}px + {width} * {x}); bottom: calc({BOTTOM}px + {height} * {y}); width: calc({width} * {across}); height: calc({height} * {up})"
    );
    let lines = lines.into_iter().map(|line| view! { <p>{line}</p> }).collect_view();
    Some(view! { <div class="spot" style=style></div><div class="read-out" class:left={x > 0.5}>{lines}</div> }.into_any())
}

fn read_out(chart: &Chart, at: usize) -> Option<impl IntoView + use<>> {
    let point = chart.points.get(at)?;
    let place = scale::place(&chart.x, point.x);
    let on_the_right = place > 0.5;
    let left = format!("calc({LEFT}px + (100% - {}px) * {place:.4})", LEFT + RIGHT);
    let line =
        |(label, figure): (_, &String)| view! { <p>{swatch(label)}" "<b>{figure.clone()}</b></p> };
    Some(view! {
        <div class="cursor" style:left=left></div>
        <div class="read-out" class:left=on_the_right>
            <p>
                <b>{format!("{}: {}", chart.x.label, point.label)}</b>
            </p>
            {chart.series.iter().zip(&point.figures).map(line).collect_view()}
        </div>
    })
}

fn table(chart: &Chart) -> impl IntoView + use<> {
    let heads = chart.series.iter().map(|label| view! { <th scope="col">{swatch(label)}</th> });
    let rows = chart.points.iter().map(|point| {
        let cells = point.figures.iter().map(|figure| view! { <td>{figure.clone()}</td> });
        view! {
            <tr>
                <th scope="row">{point.label.clone()}</th>
                {cells.collect_view()}
            </tr>
        }
    });
    view! {
        <div class="scroll" role="region" tabindex="0" aria-label=format!("{}: figures", chart.title)>
            <table>
                <thead>
                    <tr>
                        <th scope="col">{chart.x.label.clone()}</th>
                        {heads.collect_view()}
                    </tr>
                </thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
    }
}
