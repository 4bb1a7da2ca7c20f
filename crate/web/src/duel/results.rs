//! The verdict, the figures and the chart.

use leptos::prelude::*;
use oddsmith_engine::duel::{ChartView, Field};
use oddsmith_engine::summary::InWords;

use super::{Draft, Odds};
use crate::browser;
use crate::chart::ChartFrame;
use crate::reactive::{live, when};
use crate::widgets::{Headline, failure, figures, notes, simulation_status, switch};

/// `children` go at the foot.
#[component]
pub fn Results(
    draft: Draft,
    odds: Odds,
    #[prop(optional)] compact: bool,
    children: Children,
) -> impl IntoView {
    let summary = odds.summary;
    let chart = Memo::new(move |_| odds.chart());
    let running = move || odds.simulation.runner.is_running();
    let mistake =
        move || odds.problems.read().first().map(|it| draft.draft.read().label_at(&it.place));
    // A formula has no field to show its fault in, unless the user's own game is being edited.
    let unseen_fault = move || {
        let is_hidden = compact || draft.draft.read().game_id().is_some();
        let fault =
            odds.problems.get().into_iter().find(|it| is_hidden && it.place.starts_with("game"));
        fault.map(|it| it.message).or_else(|| failure(odds.solver))
    };
    let why_stale = move || match (mistake(), odds.simulation.is_awaited.get() || running()) {
        (Some(field), _) => format!("Stale: {field} has a mistake."),
        (None, true) => "Stale: working out the new odds…".into(),
        (None, false) => "Stale: these are the odds before your change.".into(),
    };
    let settled = move || {
        !odds.stale.get() && odds.shown.get().is_some_and(|report| report.words().is_settled())
    };
    let instead_of_run = move || match (mistake(), odds.simulation.is_awaited.get()) {
        _ if settled() => Some("No simulation is needed."),
        _ if odds.simulation.run.read().is_some() => None,
        (Some(_), _) => Some("The simulation waits for the mistake to be mended."),
        (None, true) => None,
        (None, false) => Some("A run this long waits for you: press Calculate Battle."),
    };
    let use_flat_defense = move |_| {
        draft.edit_and_say("Flat defense is on.".into(), |form| {
            form.set_number(&Field::FlatDefense.place(), "0.5")
        });
        browser::focus("#rules-flat_defense");
    };
    // Screen readers hear the verdict once it has settled, not at every report.
    let spoken = Memo::new(move |before: Option<&String>| {
        match running() || odds.simulation.is_awaited.get() {
            true => before.cloned().unwrap_or_default(),
            false => summary.read().opening(),
        }
    });
    view! {
        <section class="panel results" class:stale=odds.stale aria-label="Results">
            <p class="unseen" role="status">
                {live(move || spoken.get())}
            </p>
            {when(
                move || odds.stale.get(),
                move || view! { <p class="stale-mark">{live(why_stale)}</p> },
            )}
            <Headline headline=Signal::derive(move || summary.read().headline.clone()) />
            {live(move || figures(&summary.read().figures, &odds.earlier.read()))}
            {live(move || notes(&summary.read().notes))}
            {when(
                move || {
                    !compact && !odds.stale.get()
                        && odds.shown.get().is_some_and(|report| report.words().suggests_flat_defense())
                },
                move || {
                    view! {
                        <button type="button" class="small offer" on:click=use_flat_defense>
                            "Use flat defense"
                        </button>
                    }
                },
            )}
            {simulation_status(odds.simulation, Signal::derive(instead_of_run))}
            {live(move || unseen_fault().map(|why| view! { <p class="message problem" role="alert">{why}</p> }))}
            <ChartFrame chart why_missing=Signal::derive(move || odds.why_no_chart())>
                {(!compact)
                    .then(|| switch(
                        "Chart view",
                        &ChartView::ALL.map(ChartView::label),
                        odds.chart_view,
                    ))}
            </ChartFrame>
            {children()}
        </section>
    }
}
