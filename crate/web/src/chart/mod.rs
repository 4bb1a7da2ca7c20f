//! The frame of every chart: canvas, legend, read-out, and the figures as a table.

mod canvas;
mod draw;
mod palette;
mod scale;

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use oddsmith::summary::Chart;

use crate::browser;
use crate::widgets::{live, swatch};
pub use draw::Pen;
use draw::{LEFT, RIGHT};
pub use palette::Palette;

/// `children` go beside the title.
#[component]
pub fn ChartFrame(chart: Memo<Option<Chart>>, children: Children) -> impl IntoView {
    let canvas = NodeRef::new();
    canvas::keep_drawn(canvas, chart);
    let cursor = RwSignal::new(None::<usize>);
    let unfolded = RwSignal::new(false);
    let with = move |words: fn(&Chart) -> String| live(move || chart.read().as_ref().map(words));

    let point_at = move |event: PointerEvent| {
        let Some(frame) = canvas.get().map(|canvas| canvas.get_bounding_client_rect()) else {
            return;
        };
        let place =
            (f64::from(event.client_x()) - frame.left() - LEFT) / (frame.width() - LEFT - RIGHT);
        cursor.set(chart.read().as_ref().and_then(|chart| nearest(chart, place)));
    };
    let step = move |event: KeyboardEvent| {
        let last = chart.read().as_ref().map_or(0, |chart| chart.points.len().saturating_sub(1));
        cursor.set(match (event.key().as_str(), cursor.get()) {
            ("ArrowRight", Some(at)) => Some((at + 1).min(last)),
            ("ArrowLeft", Some(at)) => Some(at.saturating_sub(1).min(last)),
            ("Home" | "ArrowRight", _) => Some(0),
            ("End" | "ArrowLeft", _) => Some(last),
            ("Escape", _) => None,
            _ => return,
        });
        event.prevent_default();
    };
    view! {
        <figure class="chart">
            <div class="chart-head">
                <h3>{live(move || chart.read().as_ref().map_or("Chart", |chart| chart.title))}</h3>
                {children()}
            </div>
            <div
                class="plot"
                role="group"
                tabindex="0"
                aria-label="Chart. The left and right arrow keys read its points."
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
                    {live(move || read_out(chart.read().as_ref()?, cursor.get()?))}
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
                    chart.read().iter().flat_map(|chart| &chart.series).map(swatch).collect_view()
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

fn nearest(chart: &Chart, place: f64) -> Option<usize> {
    let distances =
        chart.points.iter().map(|point| (scale::place(&chart.x, point.x) - place).abs());
    distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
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
        <div class="scroll" role="region" tabindex="0" aria-label="The chart's figures">
            <table>
                <thead>
                    <tr>
                        <th scope="col">{chart.x.label}</th>
                        {heads.collect_view()}
                    </tr>
                </thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
    }
}
