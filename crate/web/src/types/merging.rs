//! Several people's charts, merged.

use leptos::prelude::*;
use oddsmith::number::rounded;
use oddsmith::summary::one_line;
use oddsmith::types::{Chart, Merged, Way, door::Ask};

use super::draft::from_save;
use super::grid::{grid, shade};
use super::{Draft, chart_loader};
use crate::browser::storage::Shelf;
use crate::widgets::{dialog, live, switch};

const SAVE: &str = "types.merged";
const MOST_DISPUTES_TOLD: usize = 8;

#[derive(Clone, PartialEq)]
struct Entrant {
    name: String,
    chart: Chart,
    counts: bool,
}

/// A line for each: whether it counts, its chart and its name.
fn restore() -> Vec<Entrant> {
    let entrant = |line: &str| {
        let (counts, rest) = line.split_once(' ')?;
        let (chart, name) = rest.split_once(' ')?;
        Some(Entrant { name: name.into(), chart: from_save(chart).ok()?, counts: counts == "in" })
    };
    Shelf::Lasting.get(SAVE).unwrap_or_default().lines().filter_map(entrant).collect()
}

pub fn fold(draft: Draft) -> AnyView {
    let (entrants, way) = (RwSignal::new(restore()), RwSignal::new(0));
    let change = move |change: &dyn Fn(&mut Vec<Entrant>)| {
        entrants.update(change);
        let line = |it: &Entrant| {
            format!(
                "{} {} {}\n",
                if it.counts { "in" } else { "out" },
                it.chart.to_link().fragment(None),
                it.name
            )
        };
        Shelf::Lasting.set(SAVE, &entrants.read().iter().map(line).collect::<String>());
    };
    let add = move |name: Option<String>, chart: Chart| {
        let name = name
            .map_or_else(|| format!("Chart {}", entrants.read().len() + 1), |name| one_line(&name));
        change(&|all| all.push(Entrant { name: name.clone(), chart: chart.clone(), counts: true }));
    };
    let merged = Memo::new(move |_| {
        let counted: Vec<_> = entrants
            .get()
            .into_iter()
            .filter(|it| it.counts)
            .map(|it| (it.name, it.chart))
            .collect();
        super::ask::<Result<Merged, String>>(Ask::Merge(counted.clone(), way.get()))
            .unwrap_or(Err(String::new()))
            .map(|merged| (merged, counted.into_iter().map(|it| it.0).collect::<Vec<_>>()))
    });
    let entrant = move |(at, it): (usize, &Entrant)| {
        let place = entrants.read()[..at].iter().filter(|other| other.counts).count();
        let distance = merged
            .read()
            .as_ref()
            .ok()
            .and_then(|merged| merged.0.distances.get(place).copied())
            .filter(|_| it.counts);
        let words = distance.map(|(steps, is_far)| {
            format!(
                "{}{} steps a cell from the others",
                if is_far { "Far from the rest: " } else { "" },
                rounded(steps, 2)
            )
        });
        view! {
            <li>
                <label class="check">
                    <input type="checkbox" prop:checked=it.counts on:change=move |_| change(&|all| all[at].counts ^= true) />
                    <bdi>{it.name.clone()}</bdi>
                </label>
                <span class=if distance.is_some_and(|it| it.1) { "message problem" } else { "message" }>{words}</span>
                <button type="button" class="small quiet" on:click=move |_| change(&|all| _ = all.remove(at))>"Remove"</button>
            </li>
        }
    };
    let result = move || match merged.get() {
        Err(why) => view! { <p class="note">{why}</p> }.into_any(),
        Ok((merged, voters)) => shown(draft, merged, &voters),
    };
    view! {
        <details class="panel merging">
            <summary>"Merge several people’s charts"</summary>
            <div class="replay-body">
                <div class="toolbar actions">
                    {dialog("Add a chart…", "A chart to merge", move || Some(chart_loader(add)))}
                    <button type="button" on:click=move |_| add(None, draft.chart.get())>"Add the chart above"</button>
                    {switch("How to merge", &Way::ALL.map(|way| way.1), way)}
                </div>
                <ul class="shelf">{live(move || entrants.read().iter().enumerate().map(entrant).collect_view())}</ul>
                {live(result)}
            </div>
        </details>
    }
    .into_any()
}

fn shown(draft: Draft, Merged { chart, cells, .. }: Merged, voters: &[String]) -> AnyView {
    let votes = |row: usize, column: usize| {
        cells[row][column]
            .votes
            .iter()
            .zip(voters)
            .map(|(&vote, voter)| format!("{} ({voter})", Chart::in_short(vote)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let cell = |row: usize, column: usize| {
        let (multiplier, cell) = (chart.multiplier(row, column), &cells[row][column]);
        let class =
            format!("{}{}", shade(multiplier), if cell.spread() > 0.0 { " disputed" } else { "" });
        view! { <span class=class title=votes(row, column)>{format!("{}{}", Chart::in_short(multiplier), if cell.is_tie { "*" } else { "" })}</span> }.into_any()
    };
    let mut disputes: Vec<(f64, String)> = Vec::new();
    for (row, attacker) in chart.names().iter().enumerate() {
        for (column, defender) in chart
            .names()
            .iter()
            .enumerate()
            .filter(|(column, _)| cells[row][*column].spread() > 0.0)
        {
            let spread = cells[row][column].spread();
            disputes.insert(
                disputes.partition_point(|other| other.0 >= spread),
                (spread, format!("{attacker} against {defender}: {}", votes(row, column))),
            );
        }
    }
    let told = if disputes.len() > MOST_DISPUTES_TOLD {
        format!(". The widest {MOST_DISPUTES_TOLD}")
    } else {
        String::new()
    };
    let heading = format!("Cells in dispute: {}{told}", disputes.len());
    let table = grid("The merged chart", chart.names(), &cell);
    view! {
        {table}
        <p class="hint">"The charts disagree in the ringed cells. A star marks a tie, which goes to the value nearer to 1. On the even scale 0, ½, 1 and 2 are steps 0 to 3, and the mean goes to the nearest step."</p>
        <div class="type-finding">
            <h3>{heading}</h3>
            {disputes.into_iter().take(MOST_DISPUTES_TOLD).map(|dispute| view! { <p>{dispute.1}</p> }).collect_view()}
        </div>
        <button type="button" class="offer" on:click=move |_| draft.replace(chart.clone(), "The merged chart is now the chart.")>"Use the merged chart"</button>
    }
    .into_any()
}
