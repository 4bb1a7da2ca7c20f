//! The chart as a grid to click or type in, and its types' names.

use leptos::prelude::*;
use oddsmith::types::Chart;
use web_sys::KeyboardEvent;

use super::Draft;
use crate::browser;
use crate::widgets::{Icon, icon, live};

pub fn shade(multiplier: f64) -> &'static str {
    match multiplier {
        0.0 => "immune",
        ..1.0 => "resisted",
        1.0 => "even",
        _ => "strong",
    }
}

/// Attackers down the side, and defenders across the top.
pub fn grid(
    label: &'static str,
    names: &[String],
    cell: &dyn Fn(usize, usize) -> AnyView,
) -> AnyView {
    let head = |name: &String| view! { <th scope="col"><span>{name.clone()}</span><span class="unseen">" defending"</span></th> };
    let row = |(at, name): (usize, &String)| {
        let cells =
            (0..names.len()).map(|column| view! { <td>{cell(at, column)}</td> }).collect_view();
        view! { <tr><th scope="row">{name.clone()}<span class="unseen">" attacking"</span></th>{cells}</tr> }
    };
    view! {
        <div class="type-grid" role="region" tabindex="0" aria-label=label>
            <table>
                <thead><tr><th scope="col"><small>"Rows attack,"<br />"columns defend"</small></th>{names.iter().map(head).collect_view()}</tr></thead>
                <tbody>{names.iter().enumerate().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn next(multiplier: f64) -> f64 {
    match multiplier {
        1.0 => 2.0,
        2.0 => 0.5,
        0.5 => 0.0,
        _ => 1.0,
    }
}

pub fn read_only(chart: &Chart) -> AnyView {
    let cell = |row, column| {
        let multiplier = chart.multiplier(row, column);
        view! { <span class=shade(multiplier)>{Chart::in_short(multiplier)}</span> }.into_any()
    };
    grid("The chart’s cells", chart.names(), &cell)
}

pub fn editor(draft: Draft, with_names: bool) -> AnyView {
    // One cell at a time is in the order of the Tab key, and the arrows move among them.
    let (here, typed) = (RwSignal::new((0, 0)), RwSignal::new(None));
    let caret = browser::Delay::new();
    let on_key = move |event: KeyboardEvent| {
        let ((row, column), last) = (here.get(), draft.chart.read().names().len() - 1);
        let set = |multiplier| draft.edit(|chart| chart.set(row, column, multiplier));
        let go = |row: usize, column: usize| {
            browser::focus(&format!("#cell-{}-{}", row.min(last), column.min(last)))
        };
        match &*event.key() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            _ if !event_target::<web_sys::Element>(&event).id().starts_with("cell-") => return,
            "ArrowUp" => go(row.saturating_sub(1), column),
            "ArrowDown" => go(row + 1, column),
            "ArrowLeft" => go(row, column.saturating_sub(1)),
            "ArrowRight" => go(row, column + 1),
            "h" | "H" | "/" => set(0.5),
            // The digit before it has gone into the cell, and the field takes the rest.
            mark @ ("." | ",") => {
                typed.set(Some(format!(
                    "{}{mark}",
                    draft.chart.read().multiplier(row, column).floor()
                )));
                caret.run(0, || browser::focus("#multiplier"));
            }
            "Delete" | "Backspace" => set(1.0),
            digit if digit.parse::<u8>().is_ok() => set(digit.parse().unwrap_or(1.0)),
            _ => return,
        }
        event.prevent_default();
    };
    let cells = move || {
        let chart = draft.chart.read();
        let (last, now) = (chart.names().len() - 1, here.get());
        let cell = |row: usize, column: usize| {
            let (multiplier, names) = (chart.multiplier(row, column), chart.names());
            let shown = Chart::in_short(multiplier);
            view! {
                <button
                    type="button"
                    id=format!("cell-{row}-{column}")
                    class=shade(multiplier)
                    tabindex=if (row, column) == (now.0.min(last), now.1.min(last)) { "0" } else { "-1" }
                    aria-label=format!("{} against {}: {shown}", names[row], names[column])
                    on:focus=move |_| { here.set((row, column)); typed.set(None) }
                    on:click=move |_| draft.edit(|chart| chart.set(row, column, next(chart.multiplier(row, column))))
                >
                    {shown.clone()}
                </button>
            }
            .into_any()
        };
        grid("The chart’s cells", chart.names(), &cell)
    };
    view! {
        <section class="panel finding" aria-labelledby="grid-title" on:keydown=on_key>
            <div class="finding-head">
                <h2 id="grid-title">"The chart"</h2>
                <p class="hint">"Click a cell to go through 2, ½, 0 and 1. Or move with the arrow keys, and type a number, or H for a half."</p>
            </div>
            {live(cells)}
            {cell_field(draft, here, typed)}
            {with_names.then(|| names(draft))}
        </section>
    }
    .into_any()
}

/// For any multiplier in the cell that was last touched.
fn cell_field(
    draft: Draft,
    here: RwSignal<(usize, usize)>,
    typed: RwSignal<Option<String>>,
) -> AnyView {
    let cell = move || {
        let last = draft.chart.read().names().len() - 1;
        (here.get().0.min(last), here.get().1.min(last))
    };
    let read = |text: &str| Chart::read_cell(text, browser::convention());
    let enter = move |event| {
        let (text, (row, column)) = (event_target_value(&event), cell());
        read(&text)
            .into_iter()
            .for_each(|multiplier| draft.edit(|chart| chart.set(row, column, multiplier)));
        typed.set(Some(text));
    };
    let go_back = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            event.prevent_default();
            browser::focus(&format!("#cell-{}-{}", cell().0, cell().1));
        }
    };
    let label = move || {
        let chart = draft.chart.read();
        format!("{} against {}", chart.names()[cell().0], chart.names()[cell().1])
    };
    let text = move || {
        typed
            .get()
            .unwrap_or_else(|| Chart::in_short(draft.chart.read().multiplier(cell().0, cell().1)))
    };
    view! {
        <div class="field cell-field">
            <label for="multiplier">{live(label)}</label>
            <input type="text" id="multiplier" autocomplete="off" prop:value=text on:input=enter on:keydown=go_back />
            <span class="message problem" aria-live="polite">{live(move || read(&typed.get()?).err())}</span>
        </div>
    }.into_any()
}

fn names(draft: Draft) -> AnyView {
    let add = move |_| {
        draft.edit(Chart::add);
        browser::focus_soon(&format!("type-{}", draft.chart.read().names().len() - 1));
    };
    view! {
        <div class="type-names">
            {live(move || (0..draft.chart.read().names().len()).map(|at| name_field(draft, at)).collect_view())}
            <button type="button" class="add" disabled=move || !draft.chart.read().can_add() on:click=add>"Add type"</button>
        </div>
    }
    .into_any()
}

fn name_field(draft: Draft, at: usize) -> AnyView {
    let chart = draft.chart.read();
    let (name, problem) = (chart.names()[at].clone(), chart.name_problem(at));
    let (removal, said) = (format!("Remove {name}"), format!("Removed {name}."));
    let remove = move |event: web_sys::MouseEvent| {
        let mut chart = draft.chart.get();
        chart.remove(at);
        browser::keep_focus_near(&event_target(&event));
        draft.replace(chart, &said);
    };
    view! {
        <div class="row">
            <div class="field">
                <input
                    type="text"
                    id=format!("type-{at}")
                    dir="auto"
                    aria-label=format!("Name of type {}", at + 1)
                    aria-invalid=problem.is_some().to_string()
                    prop:value=name
                    on:input=move |event| draft.edit(|chart| chart.rename(at, &event_target_value(&event)))
                />
                <span class="message problem" aria-live="polite">{problem}</span>
            </div>
            <button type="button" class="quiet square small" aria-label=removal disabled={chart.names().len() <= 2} on:click=remove>{icon(Icon::Close)}</button>
        </div>
    }
    .into_any()
}
