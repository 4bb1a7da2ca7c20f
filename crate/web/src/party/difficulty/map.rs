//! The heat map. Its cells are the pixels of one canvas, since there can be tens of thousands.

use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use oddsmith_engine::battle::difficulty::{ReadOut, Report};
use oddsmith_engine::summary::InWords;

use super::Difficulty;
use crate::browser::{self, Delay, theme};
use crate::chart::{Palette, paint_cells};
use crate::reactive::{effect, live};
use crate::widgets::{swatch, switch};

/// A row and a column.
type Spot = (usize, usize);

const ROWS_A_PAGE_KEY: usize = 10;

/// The spot that a key leads to from `(row, column)`, on a map of that many rows and columns.
fn moved(key: &str, (row, column): Spot, (rows, columns): Spot) -> Option<Spot> {
    let (row, column) = match key {
        "ArrowUp" => (row.saturating_sub(1), column),
        "ArrowDown" => (row + 1, column),
        "ArrowLeft" => (row, column.saturating_sub(1)),
        "ArrowRight" => (row, column + 1),
        "PageUp" => (row.saturating_sub(ROWS_A_PAGE_KEY), column),
        "PageDown" => (row + ROWS_A_PAGE_KEY, column),
        "Home" => (row, 0),
        "End" => (row, columns),
        _ => return None,
    };
    Some((row.min(rows - 1), column.min(columns - 1)))
}

/// The path of the lines before each row's first level, in cells.
fn first_level_lines(report: &Report) -> String {
    let column = |level| report.words().column_of(Some(level));
    let rows = report.encounters.iter().enumerate();
    rows.filter_map(|(row, it)| Some(format!("M{} {row}v1", column(it.first_level?)))).collect()
}

fn read_out(ReadOut { figures, remark, .. }: ReadOut) -> impl IntoView {
    let figure = |(label, cell): (String, oddsmith_engine::summary::Cell)| {
        view! { <div><dt>{label}</dt><dd>{cell.text}" "<small>{cell.margin}</small></dd></div> }
    };
    view! { <dl>{figures.into_iter().map(figure).collect_view()}</dl><p class="hint">{remark}</p> }
}

pub(super) fn view(
    difficulty: Difficulty,
    open: Option<Callback<(String, Option<f64>)>>,
) -> AnyView {
    let (report, chosen) = (difficulty.asking.report, difficulty.chosen);
    // Each part is built again only when its own contents change.
    fn part<T: Default + PartialEq + Send + Sync + 'static>(
        difficulty: Difficulty,
        read: fn(&Report) -> T,
    ) -> Memo<T> {
        Memo::new(move |_| {
            difficulty.asking.report.get().map(|report| read(&report)).unwrap_or_default()
        })
    }
    let size = part(difficulty, |it| (it.encounters.len(), it.words().columns()));
    let names = part(difficulty, |it| {
        let spikes = it.encounters.iter().map(|it| it.spike.is_some());
        Vec::from_iter(it.words().row_names().into_iter().zip(spikes))
    });
    let labels = part(difficulty, |it| it.words().labelled_columns());
    let lines = part(difficulty, first_level_lines);
    let is_busy = part(difficulty, |it| !it.words().is_roughly_done());
    let beside = part(difficulty, |it| it.words().beside_the_map());
    let map = Memo::new(move |_| Some(report.get()?.words().map(difficulty.shading())));

    let (canvas, grid, dark) = (NodeRef::<Canvas>::new(), NodeRef::<Div>::new(), theme::watch());
    effect(move || {
        dark.track();
        if let (Some(canvas), Some(map)) = (canvas.get(), map.read().as_ref()) {
            paint_cells(&canvas, map, &Palette::of_theme(None));
        }
    });

    let spot =
        Memo::new(move |_| chosen.get().filter(|it| it.0 < size.get().0 && it.1 < size.get().1));
    let reading = Memo::new(move |_| {
        spot.get().and_then(|(row, column)| report.get()?.words().read_out(row, column))
    });
    let can_open = move || open.is_some() && reading.read().as_ref().is_some_and(|it| !it.is_a_gap);
    let open_chosen = move || {
        if let (Some(open), Some((row, column)), Some(report)) =
            (open, spot.get(), difficulty.asking.fresh())
            && can_open()
        {
            let level = report.levels.get(column).copied().map(f64::from);
            open.run((report.encounters[row].id.clone(), level));
        }
    };
    let spot_at = move |event: &MouseEvent| {
        let (frame, (rows, columns)) = (grid.get()?.get_bounding_client_rect(), size.get());
        let cell = |offset: f64, length: f64, count: usize| {
            ((offset / length * count as f64) as usize).min(count - 1)
        };
        Some((
            cell(f64::from(event.client_y()) - frame.top(), frame.height(), rows),
            cell(f64::from(event.client_x()) - frame.left(), frame.width(), columns),
        ))
    };
    // A mouse has chosen the cell by moving there, so its click opens it. A finger's first tap only chooses it.
    let hover = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" {
            chosen.set(spot_at(&event));
        }
    };
    let click = move |event: MouseEvent| match spot_at(&event) {
        same if same == spot.get() => open_chosen(),
        other => chosen.set(other),
    };
    let soon = Delay::new();
    let press = move |event: KeyboardEvent| {
        match moved(&event.key(), spot.get().unwrap_or_default(), size.get()) {
            // The browser goes back and forward with these keys.
            _ if event.alt_key() || event.meta_key() => return,
            Some(next) => {
                chosen.set(Some(spot.get().map_or((0, 0), |_| next)));
                soon.run(0, || browser::reveal(".heat-mark"));
            }
            None if matches!(&*event.key(), "Enter" | " ") => open_chosen(),
            None => return,
        }
        event.prevent_default();
    };

    let name = |(name, is_spike): &(String, bool)| view! { <span class:spike=*is_spike title=name.clone()>{name.clone()}</span> };
    let label = |&(column, level): &(usize, u32)| view! { <span style=format!("--column: {column}")>{level.to_string()}</span> };
    let mark = move || {
        spot.get().map(|(row, column)| view! { <i class="heat-mark" style=format!("--row: {row}; --column: {column}")></i> })
    };
    let has_spikes = move || names.read().iter().any(|it| it.1);
    let advice = if open.is_some() {
        "Choose a cell to see its figures and open its fight."
    } else {
        "Choose a cell to see its figures."
    };
    view! {
        <div class="heat-frame">
            <figure class="heat" aria-busy=move || is_busy.get().to_string()>
                <div class="heat-scroll" style=move || format!("--rows: {}; --columns: {}", size.get().0, size.get().1)>
                    <div class="heat-corner" aria-hidden="true">{live(move || (!labels.read().is_empty()).then_some("Level"))}</div>
                    <div class="heat-levels" aria-hidden="true">{live(move || labels.read().iter().map(label).collect_view())}</div>
                    <div class="heat-corner last" aria-hidden="true">{live(move || beside.read().0)}</div>
                    <div class="heat-names" aria-hidden="true">{live(move || names.read().iter().map(name).collect_view())}</div>
                    <div
                        class="heat-cells"
                        class:opens=can_open
                        node_ref=grid
                        role="application"
                        tabindex="0"
                        aria-label="Each encounter at each level. The arrow keys choose a cell, and Enter opens its fight."
                        on:pointermove=hover
                        on:click=click
                        on:keydown=press
                    >
                        <canvas node_ref=canvas aria-hidden="true"></canvas>
                        <svg viewBox=move || format!("0 0 {} {}", size.get().1, size.get().0) preserveAspectRatio="none" aria-hidden="true">
                            <path d=move || lines.get()></path>
                        </svg>
                        {live(mark)}
                    </div>
                    <div class="heat-firsts" aria-hidden="true">{live(move || beside.read().1.join("\n"))}</div>
                </div>
                {switch("Colour by", &["Wins", "HP cost", "Resource cost"], difficulty.shading)}
                <div class="legend">
                    {live(move || map.read().iter().flat_map(|map| &map.legend).map(swatch).collect_view())}
                    {live(move || has_spikes().then(|| view! { <span class="spike">"Spike"</span> }))}
                </div>
                <figcaption>{live(move || report.get().map(|it| it.words().map_caption()))}</figcaption>
            </figure>
            <div class="heat-reading" role="group" aria-label="The chosen cell">
                <div aria-live=move || String::from(if difficulty.asking.simulation.runner.is_running() { "off" } else { "polite" }) aria-atomic="true">
                    <h3>{live(move || reading.read().as_ref().map(|it| it.title.clone()))}</h3>
                    {live(move || reading.get().map_or_else(|| view! { <p class="hint">{advice}</p> }.into_any(), |it| read_out(it).into_any()))}
                </div>
                <button type="button" class="small" hidden=move || !can_open() on:click=move |_| open_chosen()>"Open this fight"</button>
            </div>
        </div>
    }
    .into_any()
}
