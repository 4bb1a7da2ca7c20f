//! The verdict, the figures and the chart.

use leptos::prelude::*;
use oddsmith::duel::{ChartView, Field};
use oddsmith::summary::Summary;

use super::{Draft, Odds};
use crate::chart::ChartFrame;
use crate::pool::Stage;
use crate::widgets::{CopyButton, Figures, Headline, RunStatus};

#[component]
pub fn Results(draft: Draft, odds: Odds) -> impl IntoView {
    let summary =
        Memo::new(move |_| odds.shown.get().map(|report| report.summary()).unwrap_or_default());
    let chart_view = RwSignal::new(ChartView::ByRound);
    let chart = Memo::new(move |_| odds.shown.get()?.chart(chart_view.get()));
    let running = move || odds.status.get().is_some_and(|status| status.stage == Stage::Running);
    let has_mistake = move || draft.form.read().read(0).is_err();
    let why_stale = move || match (has_mistake(), odds.awaited.get() || running()) {
        (true, _) => "Stale: the form has a mistake.",
        (false, true) => "Stale: working out the new odds…",
        (false, false) => "Stale: these are the odds before your change.",
    };
    let without_run = move || match (has_mistake(), odds.awaited.get()) {
        (true, _) => "",
        (false, true) => "Simulating…",
        (false, false) => "This many battles take a moment: press Calculate Battle.",
    };
    // Screen readers hear the verdict once it has settled, not ten times a second.
    let spoken = Memo::new(move |before: Option<&String>| match running() || odds.awaited.get() {
        true => before.cloned().unwrap_or_default(),
        false => summary.read().opening(),
    });
    view! {
        <section class="panel results" class:stale=odds.stale aria-label="Results">
            <p class="unseen" role="status">{spoken}</p>
            <Show when=move || odds.stale.get()><p class="stale-mark">{why_stale}</p></Show>
            <Headline headline=Signal::derive(move || summary.read().headline.clone()) />
            <Figures summary earlier=odds.earlier />
            {move || notes(&summary.read())}
            <Show when=move || !odds.stale.get() && odds.shown.get().is_some_and(|report| report.suggests_flat_defense())>
                <button type="button" class="small offer" on:click=move |_| draft.replace("Flat defense is on, under Rules.".into(), |form| form.set_number(Field::FlatDefense, "0.5"))>"Use flat defense"</button>
            </Show>
            <RunStatus status=odds.status seed=odds.seed otherwise=Signal::derive(without_run) on_stop=Callback::new(move |()| odds.stop()) />
            <ChartFrame chart>{view_switch(chart_view)}</ChartFrame>
            <div class="actions share">
                <CopyButton label="Copy Results" text=Callback::new(move |()| summary.read().to_chat()) />
            </div>
        </section>
    }
}

fn notes(summary: &Summary) -> impl IntoView + use<> {
    summary.notes.iter().map(|note| view! { <p class="note">{note.clone()}</p> }).collect_view()
}

fn view_switch(chosen: RwSignal<ChartView>) -> impl IntoView {
    let button = move |view: ChartView| {
        let pressed = move || (chosen.get() == view).to_string();
        view! { <button type="button" aria-pressed=pressed on:click=move |_| chosen.set(view)>{view.label()}</button> }
    };
    view! { <div class="switch" role="group" aria-label="Chart view">{ChartView::ALL.map(button)}</div> }
}
