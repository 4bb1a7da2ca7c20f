//! A table's rows to search and tick, under a drop-down for each column's meaning.

use leptos::prelude::*;
use oddsmith_base::number::{counted, grouped};
use oddsmith_base::text::one_line;
use oddsmith_engine::sheet::{Import, Row, Table};
use web_sys::Event;

use super::Dialog;
use crate::reactive::{afresh, live};

/// More cells than this at a time would slow down the search.
const CELLS_A_PAGE: usize = 900;
const LONGEST_CELL: usize = 60;
/// A shorter table needs no search.
const FEW_ROWS: usize = 12;

#[derive(Clone, Copy)]
struct Preview {
    dialog: Dialog,
    /// The table's index.
    at: usize,
}

pub(super) fn tables(dialog: Dialog) -> Vec<AnyView> {
    let count = dialog.with(|import| import.tables().len()).unwrap_or(0);
    (0..count).map(|at| Preview { dialog, at }.view()).collect()
}

fn shortened(cell: &str) -> String {
    let start: String = cell.chars().take(LONGEST_CELL).collect();
    one_line(&start) + if start.len() < cell.len() { "…" } else { "" }
}

impl Preview {
    fn with<T: Default>(self, read: impl FnOnce(&Import, &Table) -> T) -> T {
        self.dialog
            .with(|import| import.tables().get(self.at).map(|table| read(import, table)))
            .flatten()
            .unwrap_or_default()
    }

    fn view(self) -> AnyView {
        let (columns, rows, sheet) =
            self.with(|_, it| (it.columns.len(), it.rows.len(), it.sheet.clone()));
        let a_page = (CELLS_A_PAGE / columns.max(1)).clamp(5, 50);
        let (search, pages) = (RwSignal::new(String::new()), RwSignal::new(1));
        let found = Memo::new(move |_| {
            let search = search.get();
            untrack(|| self.with(|_, table| table.rows_with(&search)))
        });
        let are_all_ticked = move || {
            self.with(|_, it| {
                found.read().iter().all(|&at| it.rows.get(at).is_some_and(|row| row.is_ticked))
            })
        };
        let tick_all = move |event: Event| {
            self.dialog.change(|it| {
                it.tick(self.at, &found.read_untracked(), event_target_checked(&event))
            })
        };
        let left_out = Memo::new(move |_| {
            self.with(|_, it| it.columns.iter().map(|it| it.meaning.is_empty()).collect::<Vec<_>>())
        });
        let body = move || {
            let (shown, left_out): (Vec<usize>, _) =
                (found.read().iter().take(a_page * pages.get()).copied().collect(), left_out.get());
            let row = |table: &Table, at: usize| Some(self.row(at, table.rows.get(at)?, &left_out));
            untrack(|| {
                self.with(|_, table| {
                    shown.iter().filter_map(|&at| row(table, at)).collect::<Vec<_>>()
                })
            })
            .into_any()
        };
        let more = move || {
            let rest = found.read().len().saturating_sub(a_page * pages.get());
            let label = format!("Show more of the other {}", grouped(rest as f64));
            (rest > 0).then(|| view! { <button type="button" class="small quiet" on:click=move |_| *pages.write() += 1>{label}</button> })
        };
        let on_search = move |event: Event| {
            pages.set(1);
            search.set(event_target_value(&event));
        };
        let tools = (rows > FEW_ROWS).then(|| view! {
            <div class="actions">
                <input type="search" aria-label="Search the rows" placeholder="Search the rows" on:input=on_search />
                <button type="button" class="small" on:click=move |_| self.dialog.change(|it| it.tick(self.at, &Vec::from_iter(0..rows), false))>"Untick all"</button>
                <span class="hint">{live(move || (!search.read().is_empty()).then(|| format!("{} found", counted(found.read().len() as f64, "row"))))}</span>
            </div>
        });
        let is_one_of_several = self.with(|import, _| import.sheet().is_none());
        let title = (is_one_of_several && !sheet.is_empty())
            .then(|| view! { <h3><bdi>{sheet.clone()}</bdi></h3> });
        let notes = Memo::new(move |_| self.with(|import, table| import.notes(table)));
        let turn = self.with(|import, _| import.can_turn()).then(|| view! {
            <div class="actions"><button type="button" class="small" on:click=move |_| self.dialog.change(Import::turn)>"Turn the chart"</button></div>
        });
        view! {
            {title}
            {tools}
            <div class="import-table" role="region" tabindex="0" aria-label=format!("Preview {} {sheet}", self.at + 1)>
                <table>
                    <thead><tr>
                        <th scope="col"><input type="checkbox" aria-label="All the rows that are found" prop:checked=are_all_ticked on:change=tick_all /></th>
                        {(0..columns).map(|column| self.head(column)).collect_view()}
                    </tr></thead>
                    <tbody>{afresh(body)}</tbody>
                </table>
                {live(more)}
            </div>
            <div aria-live="polite">{live(move || notes.get().into_iter().map(|note| view! { <p class="hint">{note}</p> }).collect_view())}</div>
            {turn}
        }
        .into_any()
    }

    fn head(self, column: usize) -> AnyView {
        let (heading, name) = self.with(|_, table| {
            (shortened(&table.columns[column].heading), table.columns[column].in_words())
        });
        let meanings = Memo::new(move |_| {
            self.with(|import, table| {
                table.columns.get(column).map(|_| import.meanings(table, column))
            })
        });
        let chosen = Memo::new(move |_| {
            self.with(|_, table| table.columns.get(column).map(|it| it.meaning.clone()))
        });
        let options = move || {
            let option = |it: oddsmith_engine::sheet::Meaning| {
                let is_chosen = chosen.read().as_ref() == Some(&it.id);
                view! { <option value=it.id prop:selected=is_chosen>{it.label}</option> }
            };
            meanings.get().into_iter().flatten().map(option).collect_view().into_any()
        };
        let choose = move |event: Event| {
            self.dialog.change(|it| it.set_meaning(self.at, column, &event_target_value(&event)))
        };
        view! {
            <th scope="col" class:left-out=move || chosen.read().as_ref().is_some_and(String::is_empty)>
                <select aria-label=format!("Meaning of {name}") on:change=choose>{afresh(options)}</select>
                <bdi>{heading}</bdi>
            </th>
        }
        .into_any()
    }

    fn row(self, at: usize, row: &Row, left_out: &[bool]) -> AnyView {
        let is_ticked =
            move || self.with(|_, table| table.rows.get(at).is_some_and(|row| row.is_ticked));
        let tick = move |event: Event| {
            self.dialog.change(|it| it.tick(self.at, &[at], event_target_checked(&event)))
        };
        let label = format!(
            "Row {}: {}",
            row.number,
            shortened(&row.filled().take(2).collect::<Vec<_>>().join(", "))
        );
        let cell = |(column, &is_left_out): (usize, &bool)| view! { <td class:left-out=is_left_out>{shortened(row.text(column))}</td> };
        view! {
            <tr>
                <th scope="row"><label><input type="checkbox" aria-label=label prop:checked=is_ticked on:change=tick />{row.number.to_string()}</label></th>
                {left_out.iter().enumerate().map(cell).collect_view()}
            </tr>
        }
        .into_any()
    }
}
