//! The chart as a grid to click or type in, and its types' names.

use leptos::prelude::*;
use oddsmith_engine::types::in_short;
use oddsmith_forms::types::ChartDraft;

use super::Draft;
use super::typing::{Cursor, cell_id};
use crate::browser;
use crate::reactive::live;
use crate::widgets::{Icon, icon};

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

pub fn read_only(chart: &ChartDraft) -> AnyView {
    let cell = |row, column| {
        let multiplier = chart.multiplier(row, column);
        view! { <span class=shade(multiplier)>{in_short(multiplier)}</span> }.into_any()
    };
    grid("The chart’s cells", chart.names(), &cell)
}

pub fn editor(draft: Draft, with_names: bool) -> AnyView {
    let cursor = Cursor::new(draft);
    let cells = move || {
        // One cell at a time is in the order of the Tab key, and the arrows move among them.
        let (chart, now) = (draft.draft.read(), cursor.cell());
        let cell = |row: usize, column: usize| {
            let (multiplier, names) = (chart.multiplier(row, column), chart.names());
            let shown = in_short(multiplier);
            view! {
                <button
                    type="button"
                    id=cell_id((row, column))
                    class=shade(multiplier)
                    tabindex=if (row, column) == now { "0" } else { "-1" }
                    aria-label=format!("{} against {}: {shown}", names[row], names[column])
                    on:focus=move |_| cursor.arrive((row, column))
                    on:click=move |_| cursor.click((row, column))
                >
                    {shown.clone()}
                </button>
            }
            .into_any()
        };
        grid("The chart’s cells", chart.names(), &cell)
    };
    view! {
        <section class="panel finding" aria-labelledby="grid-title" on:keydown=move |event| cursor.on_key(event)>
            <div class="finding-head">
                <h2 id="grid-title">"The chart"</h2>
                <p class="hint">"Click a cell to go through 2, ½, 0 and 1. Or move with the arrow keys, and type a number such as 4, 1.5 or 1/4, or H for a half."</p>
            </div>
            {live(cells)}
            {cursor.field()}
            {with_names.then(|| names(draft))}
        </section>
    }
    .into_any()
}

fn names(draft: Draft) -> AnyView {
    let add = move |_| {
        draft.edit(None, ChartDraft::add);
        browser::focus_soon(&format!("type-{}", draft.draft.read().names().len() - 1));
    };
    view! {
        <div class="type-names">
            {live(move || (0..draft.draft.read().names().len()).map(|at| name_field(draft, at)).collect_view())}
            <button type="button" class="add" disabled=move || !draft.draft.read().can_add() on:click=add>"Add type"</button>
        </div>
    }
    .into_any()
}

fn name_field(draft: Draft, at: usize) -> AnyView {
    let chart = draft.draft.read();
    let (name, problem) = (chart.names()[at].clone(), chart.name_problem(at));
    let (removal, said) = (format!("Remove {name}"), format!("Removed {name}."));
    let remove = move |event: web_sys::MouseEvent| {
        // The next type moves under the pointer, and the second click of a double one must leave it.
        if event.detail() < 2 {
            browser::keep_focus_near(&event_target(&event));
            draft.edit_and_say(said.clone(), |chart| chart.remove(at));
        }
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
                    on:input=move |event| _ = draft.edit(Some(&format!("type-{at}")), |chart| chart.rename(at, &event_target_value(&event)))
                />
                <span class="message problem" aria-live="polite">{problem}</span>
            </div>
            <button type="button" class="quiet square small" aria-label=removal disabled={chart.names().len() <= 2} on:click=remove>{icon(Icon::Close)}</button>
        </div>
    }
    .into_any()
}
