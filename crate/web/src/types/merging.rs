//! Several people's charts, merged.

use leptos::prelude::*;
use oddsmith_base::number::rounded;
use oddsmith_base::text::one_line;
use oddsmith_engine::types::{Merged, Way, in_short, merge};
use oddsmith_forms::types::{ChartDraft, Listed, MergeList};

use super::grid::{grid, shade};
use super::{Draft, chart_loader};
use crate::keeping::{Kept, history_buttons};
use crate::reactive::{lasting, live};
use crate::widgets::switch;

const SAVE: &str = "types.merged";
const MOST_DISPUTES_TOLD: usize = 8;

pub fn fold(draft: Draft) -> AnyView {
    let (list, way) =
        lasting(SAVE, || (Kept::restore(SAVE, MergeList::default()), RwSignal::new(0)));
    let add = move |name: Option<String>, chart: ChartDraft| {
        list.edit(None, |MergeList(all)| {
            let name =
                name.map_or_else(|| format!("Chart {}", all.len() + 1), |name| one_line(&name));
            all.push(Listed { name, chart, counts: true });
        });
    };
    let merged = Memo::new(move |_| {
        let counted = list.draft.get().0.into_iter().filter(|it| it.counts);
        let counted: Vec<_> = counted.map(|it| (it.name, it.chart.chart())).collect();
        let merged = merge(&counted, Way::ALL[way.get()].0)?;
        Ok::<_, String>((merged, counted.into_iter().map(|it| it.0).collect::<Vec<_>>()))
    });
    let row = move |(at, it): (usize, &Listed)| {
        let removed = format!("Removed “{}”.", it.name);
        // The next row moves under the pointer, and the second tap of a double one must leave it.
        let remove = move |click: web_sys::MouseEvent| {
            if click.detail() < 2 {
                list.edit_and_say(removed.clone(), |all| _ = all.0.remove(at));
            }
        };
        let place = list.draft.read().0[..at].iter().filter(|other| other.counts).count();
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
                    <input type="checkbox" prop:checked=it.counts on:change=move |_| _ = list.edit(None, |all| all.0[at].counts ^= true) />
                    <bdi>{it.name.clone()}</bdi>
                </label>
                <span class=if distance.is_some_and(|it| it.1) { "message problem" } else { "message" }>{words}</span>
                <button type="button" class="small quiet" on:click=remove>"Remove"</button>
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
                    {chart_loader("Add a chart…", add)}
                    <button type="button" on:click=move |_| add(None, draft.draft.get())>"Add the chart above"</button>
                    {switch("How to merge", &Way::ALL.map(|way| way.1), way)}
                    {history_buttons(list.keeping, " in the merge")}
                </div>
                <ul class="saved-list">{live(move || list.draft.read().0.iter().enumerate().map(row).collect_view())}</ul>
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
            .map(|(&vote, voter)| format!("{} ({voter})", in_short(vote)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let cell = |row: usize, column: usize| {
        let (multiplier, cell) = (chart.multiplier(row, column), &cells[row][column]);
        let class =
            format!("{}{}", shade(multiplier), if cell.spread() > 0.0 { " disputed" } else { "" });
        view! { <span class=class title=votes(row, column)>{format!("{}{}", in_short(multiplier), if cell.is_tie { "*" } else { "" })}</span> }.into_any()
    };
    let mut disputes: Vec<(f64, String)> = Vec::new();
    for (row, attacker) in chart.names().iter().enumerate() {
        for (column, defender) in chart
            .names()
            .iter()
            .enumerate()
            .filter(|(column, _)| cells[row][*column].spread() > 0.0)
        {
            let words = format!("{attacker} against {defender}: {}", votes(row, column));
            disputes.push((cells[row][column].spread(), words));
        }
    }
    disputes.sort_by(|one, other| other.0.total_cmp(&one.0));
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
        <button type="button" class="offer" on:click=move |_| draft.open(ChartDraft::from(&chart), "The merged chart is now the chart.".into())>"Use the merged chart"</button>
    }
    .into_any()
}
