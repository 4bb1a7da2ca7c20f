//! How a run is going, and the way to stop it.

use leptos::prelude::*;

use super::{live, when};
use crate::browser;
use crate::pool::{Stage, Status};

#[component]
pub fn RunStatus(
    #[prop(into)] status: Signal<Option<Status>>,
    #[prop(into)] seed: Signal<Option<u64>>,
    /// What to say when there is no run.
    #[prop(into)]
    otherwise: Signal<&'static str>,
    /// In place of the battles and their speed.
    #[prop(optional)]
    words: Option<Signal<String>>,
    on_stop: Callback<()>,
) -> impl IntoView {
    let stage = Memo::new(move |_| status.get().map(|status| status.stage));
    let running = move || stage.get() == Some(Stage::Running);
    let (own_words, line) = (words, NodeRef::<leptos::html::P>::new());
    let words = move || {
        if let Some(words) = own_words {
            return format!(
                "{}{}",
                if stage.get() == Some(Stage::Stopped) { "Stopped: " } else { "" },
                words.get()
            );
        }
        let Some(Status { stage, progress, seconds }) = status.get() else {
            return otherwise.get().to_owned();
        };
        // A reader of someone's post has no use for the speed of a run that is over.
        let timed = stage == Stage::Running || browser::address::embedded().is_none();
        let count = progress.in_words(if timed { seconds } else { 0.0 });
        let count = if stage == Stage::Stopped { format!("Stopped after {count}") } else { count };
        seed.get().map_or(count.clone(), |seed| format!("{count} · seed\u{a0}{seed}"))
    };
    let failure = move || match stage.get() {
        Some(Stage::Failed(reason)) => Some(format!("The simulation failed: {reason}.")),
        _ => None,
    };
    let state = move || match stage.get() {
        None => "idle",
        Some(Stage::Running) => "running",
        Some(Stage::Done) => "done",
        Some(Stage::Stopped) => "stopped",
        Some(Stage::Failed(_)) => "failed",
    };
    // The button goes when it is pressed, and the focus must not go with it.
    let stop = move |_| {
        on_stop.run(());
        line.get().iter().for_each(|line| _ = line.focus());
    };
    view! {
        <div class="run" data-state=state>
            <p node_ref=line tabindex="-1">
                {live(words)}
            </p>
            {when(
                running,
                move || {
                    view! {
                        <button type="button" class="small" on:click=stop>
                            "Stop"
                        </button>
                        <progress
                            aria-label="Simulation"
                            value=move || status.get().map_or(0.0, |status| status.progress.share)
                        ></progress>
                    }
                },
            )}
        </div>
        <p class="message problem" role="alert">
            {live(failure)}
        </p>
    }
}
