//! How a run is going, and the ways to stop it and to go on.

use leptos::prelude::*;
use oddsmith_base::number::{counted, grouped, percent};
use oddsmith_engine::job::pace_in_words;
use oddsmith_forms::run_size::RunSize;

use crate::browser::address;
use crate::reactive::{live, when};
use crate::running::{Fight, Runner, Simulation, Stage, Status};

/// `words` tell what the job has done. `has_more` is for a finished job that was only the start of a longer one.
pub fn run_status(
    runner: Runner,
    words: Signal<String>,
    has_more: Signal<bool>,
    run_the_rest: Callback<()>,
) -> AnyView {
    let stage = Memo::new(move |_| runner.stage());
    let state = move || match stage.get() {
        None => "idle",
        Some(Stage::Running) => "running",
        Some(Stage::Done) => "done",
        Some(Stage::Stopped) => "stopped",
        Some(Stage::Failed(_)) => "failed",
    };
    let line = NodeRef::<leptos::html::P>::new();
    // Each button goes when it is pressed, and the focus must not go with it.
    let button = move |label: &'static str, press: Callback<()>| {
        let click = move |_| {
            press.run(());
            line.get().iter().for_each(|line| _ = line.focus());
        };
        view! { <button type="button" class="small" on:click=click>{label}</button> }
    };
    let stop = Callback::new(move |()| runner.stop());
    let share = move || runner.status.get().map_or(0.0, |status| status.progress.share);
    let has_rest = move || match stage.get() {
        Some(Stage::Stopped | Stage::Failed(_)) => true,
        stage => stage == Some(Stage::Done) && has_more.get(),
    };
    view! {
        <div class="run" data-state=state>
            <p node_ref=line tabindex="-1">{live(move || words.get())}</p>
            {when(move || stage.get() == Some(Stage::Running), move || view! { {button("Stop", stop)}<progress aria-label="Simulation" value=share></progress> })}
            {when(has_rest, move || button("Run the rest", run_the_rest))}
        </div>
        <p class="message problem" role="alert">{live(move || failure(runner))}</p>
    }
    .into_any()
}

pub fn failure(runner: Runner) -> Option<String> {
    match runner.stage()? {
        Stage::Failed(reason) => Some(format!("The simulation failed: {reason}.")),
        _ => None,
    }
}

/// `instead`, when it is `Some`, replaces the text about the run.
pub fn simulation_status<F: Fight>(
    simulation: Simulation<F>,
    instead: Signal<Option<&'static str>>,
) -> AnyView {
    let Simulation { runner, run, whole, .. } = simulation;
    let words = move || match (instead.get(), runner.status.get().zip(run.get())) {
        (None, Some((status, run))) => {
            let noun = simulation.with_job(F::noun).unwrap_or("battle");
            run_in_words(&status, noun, run, whole.get())
        }
        (instead, _) => instead.unwrap_or("Simulating…").into(),
    };
    let has_more = Signal::derive(move || whole.read().is_some());
    run_status(
        runner,
        Signal::derive(words),
        has_more,
        Callback::new(move |()| simulation.run_the_rest()),
    )
}

fn run_in_words(
    Status { stage, progress, seconds }: &Status,
    noun: &str,
    run: RunSize,
    whole: Option<RunSize>,
) -> String {
    // A reader of someone's post has no use for the speed of a run that is over.
    let is_timed = *stage == Stage::Running || address::embedded().is_none();
    let pace = pace_in_words(progress.battles, if is_timed { *seconds } else { 0.0 });
    let first = grouped(run.runs as f64);
    let count = match (stage, whole) {
        (Stage::Stopped, _) => format!("Stopped after {pace}"),
        (Stage::Done, Some(RunSize { until: Some(margin), .. })) => {
            format!("The first {first} {noun}s of a long run to ±{}", percent(margin))
        }
        (Stage::Done, Some(whole)) => {
            format!("The first {first} of {} {noun}s", grouped(whole.runs as f64))
        }
        (Stage::Done, None) if noun != "battle" => {
            let battles = counted(progress.battles as f64, "battle");
            format!("{} ({battles})", counted(run.runs as f64, noun))
        }
        _ => pace,
    };
    format!("{count} · seed\u{a0}{}", run.seed.unwrap_or_default())
}
