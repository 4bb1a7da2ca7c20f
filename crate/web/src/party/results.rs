//! The verdict, the figures and the chart, or what keeps them from being worked out.

use leptos::prelude::*;
use oddsmith::battle::editor::{Edit, Remark};

use super::{Draft, Odds};
use crate::chart::ChartFrame;
use crate::pool::Stage;
use crate::widgets::{Figures, Headline, RunStatus, live, notes, options, switch, when};

const MOST_LISTED: usize = 5;

/// In a frame there is no form to go to.
fn listing(draft: Draft, class: &'static str, problems: &[Remark], compact: bool) -> AnyView {
    let entry = |problem: &Remark| {
        let place = problem.place.clone();
        let reveal = move |_| draft.press(Edit::Reveal(place.clone()));
        view! { <li><button type="button" class="problem-link" disabled=compact on:click=reveal>{problem.for_form.clone()}</button></li> }
    };
    let more = (problems.len() > MOST_LISTED)
        .then(|| view! { <li>{format!("And {} more.", problems.len() - MOST_LISTED)}</li> });
    let entries = problems.iter().take(MOST_LISTED).map(entry).collect_view();
    (!problems.is_empty()).then(|| view! { <ul class=class>{entries}{more}</ul> }).into_any()
}

pub fn results(draft: Draft, odds: Odds, compact: bool, foot: AnyView) -> AnyView {
    let summary = odds.summary;
    let is_final = move || !compact && odds.is_fresh() && !odds.is_running();
    let warnings =
        Memo::new(
            move |_| if is_final() { odds.findings.read().warnings.clone() } else { Vec::new() },
        );
    let groups = Memo::new(move |_| odds.findings.read().hp_groups.clone());
    let is_sound = move || odds.problems.read().is_empty();
    let why_stale = move || {
        if is_sound() {
            "Stale: working out the new odds…"
        } else {
            "Stale: the scenario has a mistake."
        }
    };
    let without_run = move || {
        if is_sound() {
            "Simulating…"
        } else {
            "The simulation waits for the mistake to be mended."
        }
    };
    let is_stopped = move || {
        odds.status
            .get()
            .is_some_and(|status| matches!(status.stage, Stage::Stopped | Stage::Failed(_)))
    };
    // Screen readers hear the verdict once it has settled, not at every report.
    let spoken =
        Memo::new(move |before: Option<&String>| match odds.is_running() || odds.stale.get() {
            true => before.cloned().unwrap_or_default(),
            false => summary.read().opening(),
        });
    let calculate = move || view! { <button type="button" class="small again" on:click=move |_| odds.calculate()>"Calculate Battle"</button> };
    view! {
        <section id="party-results" class="panel results" class:stale=odds.stale aria-label="Results" tabindex="-1">
            <p class="unseen" role="status">{live(move || spoken.get())}</p>
            {when(move || odds.stale.get(), move || view! { <p class="stale-mark">{live(why_stale)}</p> })}
            {live(move || listing(draft, "problems", &odds.problems.read(), compact))}
            <Headline headline=Signal::derive(move || summary.read().headline.clone()) />
            <Figures summary earlier=Signal::stored(Vec::new()) />
            {live(move || notes(&summary.read()))}
            <div class="running">
                <RunStatus
                    status=odds.status
                    seed=odds.seed
                    otherwise=Signal::derive(without_run)
                    on_stop=Callback::new(move |()| odds.stop())
                />
                {when(move || is_sound() && (!compact || is_stopped()), calculate)}
            </div>
            <ChartFrame chart=Memo::new(move |_| odds.chart())>
                {(!compact).then(|| switch("Chart view", &["By round", "Battle length", "HP"], odds.chart_view))}
                {when(move || odds.chart_view.get() == 2 && groups.read().len() > 1, move || options("Whose HP", groups.into(), odds.hp_group))}
            </ChartFrame>
            {foot}
            {live(move || listing(draft, "problems warnings", &warnings.read(), compact))}
        </section>
    }
    .into_any()
}
