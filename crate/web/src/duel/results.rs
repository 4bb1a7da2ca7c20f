//! The verdict, the figures and the chart.

use leptos::prelude::*;
use oddsmith::duel::{ChartView, Field};

use super::{Draft, Odds};
use crate::browser;
use crate::chart::ChartFrame;
use crate::pool::Stage;
use crate::widgets::{Figures, Headline, RunStatus, live, notes, switch, when};

/// `children` go at the foot.
#[component]
pub fn Results(
    draft: Draft,
    odds: Odds,
    #[prop(optional)] compact: bool,
    children: Children,
) -> impl IntoView {
    let summary =
        Memo::new(move |_| odds.shown.get().map(|report| report.summary()).unwrap_or_default());
    let chart = Memo::new(move |_| odds.chart());
    let running = move || odds.status.get().is_some_and(|status| status.stage == Stage::Running);
    let mistake = move || {
        let form = draft.form.read();
        Field::all().find(|&field| form.problem(field).is_some()).map(Field::label)
    };
    let why_stale = move || match (mistake(), odds.awaited.get() || running()) {
        (Some(field), _) => format!("Stale: {field} has a mistake."),
        (None, true) => "Stale: working out the new odds…".into(),
        (None, false) => "Stale: these are the odds before your change.".into(),
    };
    let settled =
        move || !odds.stale.get() && odds.shown.get().is_some_and(|report| report.is_settled());
    let without_run = move || match (mistake(), odds.awaited.get()) {
        _ if settled() => "No simulation is needed.",
        (Some(_), _) => "The simulation waits for the mistake to be mended.",
        (None, true) => "Simulating…",
        (None, false) => "A run this long waits for you: press Calculate Battle.",
    };
    let status = Signal::derive(move || odds.status.get().filter(|_| !settled()));
    let use_flat_defense = move |_| {
        draft.replace("Flat defense is on.".into(), |form| {
            form.set_number(Field::FlatDefense, "0.5")
        });
        browser::focus("#rules-flat_defense");
    };
    // Screen readers hear the verdict once it has settled, not at every report.
    let spoken = Memo::new(move |before: Option<&String>| match running() || odds.awaited.get() {
        true => before.cloned().unwrap_or_default(),
        false => summary.read().opening(),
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
            <Figures summary earlier=odds.earlier />
            {live(move || notes(&summary.read()))}
            {when(
                move || {
                    !compact && !odds.stale.get()
                        && odds.shown.get().is_some_and(|report| report.suggests_flat_defense())
                },
                move || {
                    view! {
                        <button type="button" class="small offer" on:click=use_flat_defense>
                            "Use flat defense"
                        </button>
                    }
                },
            )}
            <RunStatus
                status
                seed=odds.seed
                otherwise=Signal::derive(without_run)
                on_stop=Callback::new(move |()| odds.stop())
            />
            <ChartFrame chart>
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
