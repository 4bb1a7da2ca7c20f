//! The verdict, the figures and the chart, or what keeps them from being worked out.

use leptos::prelude::*;
use oddsmith_engine::summary::InWords;
use oddsmith_forms::party::{Edit, Remark};

use super::{Editing, Odds};
use crate::chart::ChartFrame;
use crate::reactive::{live, when};
use crate::widgets::{Headline, figures, notes, options, simulation_status, switch};

const MOST_LISTED: usize = 5;

/// In a frame there is no form to go to.
fn listing(editing: Editing, class: &'static str, problems: &[Remark], compact: bool) -> AnyView {
    let entry = |problem: &Remark| {
        let place = problem.place.clone();
        let reveal = move |_| editing.press(Edit::Reveal(place.clone()));
        view! { <li><button type="button" class="problem-link" disabled=compact on:click=reveal>{problem.for_form.clone()}</button></li> }
    };
    let more = (problems.len() > MOST_LISTED)
        .then(|| view! { <li>{format!("And {} more.", problems.len() - MOST_LISTED)}</li> });
    let entries = problems.iter().take(MOST_LISTED).map(entry).collect_view();
    (!problems.is_empty()).then(|| view! { <ul class=class>{entries}{more}</ul> }).into_any()
}

pub fn results(editing: Editing, odds: Odds, compact: bool, foot: AnyView) -> AnyView {
    let summary = odds.summary;
    let warnings = Memo::new(move |_| {
        let results = odds.fresh().filter(|_| !compact && !odds.is_running());
        results
            .map(|it| editing.with(|editor| editor.remarks(&it.shown().warnings)))
            .unwrap_or_default()
    });
    let groups = Memo::new(move |_| {
        let groups = odds.results.get().map(|results| results.shown().words().hp_groups());
        groups.into_iter().flatten().map(|group| group.0).collect::<Vec<_>>()
    });
    let is_sound = move || odds.problems.read().is_empty();
    let why_stale = move || {
        if is_sound() {
            "Stale: working out the new odds…"
        } else {
            "Stale: the scenario has a mistake."
        }
    };
    let is_idle = move || odds.stale.get() || odds.simulation.run.read().is_none();
    let waits = move || !is_sound() && is_idle() && !odds.is_running();
    let instead_of_run =
        move || waits().then_some("The simulation waits for the mistake to be mended.");
    // Screen readers hear the verdict once it has settled, not at every report.
    let spoken =
        Memo::new(move |before: Option<&String>| match odds.is_running() || odds.stale.get() {
            true => before.cloned().unwrap_or_default(),
            false => summary.read().opening(),
        });
    let calculate = move || view! { <button type="button" class="small again" on:click=move |_| odds.simulation.calculate()>"Calculate Battle"</button> };
    view! {
        <section id="party-results" class="panel results" class:stale=odds.stale aria-label="Results" tabindex="-1">
            <p class="unseen" role="status">{live(move || spoken.get())}</p>
            {when(move || odds.stale.get(), move || view! { <p class="stale-mark">{live(why_stale)}</p> })}
            {live(move || listing(editing, "problems", &odds.problems.read(), compact))}
            <Headline headline=Signal::derive(move || summary.read().headline.clone()) />
            {live(move || figures(&summary.read().figures, &[]))}
            {live(move || notes(&summary.read()))}
            <div class="running">
                {simulation_status(odds.simulation, Signal::derive(instead_of_run))}
                {when(move || is_sound() && !compact, calculate)}
            </div>
            <ChartFrame chart=Memo::new(move |_| odds.chart())>
                {(!compact).then(|| switch("Chart view", &["By round", "Battle length", "HP"], odds.chart_view))}
                {when(move || odds.chart_view.get() == 2 && groups.read().len() > 1, move || options("Whose HP", groups.into(), odds.hp_group))}
            </ChartFrame>
            {foot}
            {live(move || listing(editing, "problems warnings", &warnings.read(), compact))}
        </section>
    }
    .into_any()
}
