//! The Types tab.

mod grid;
mod merging;
mod results;
mod typing;

use leptos::prelude::*;
use oddsmith_engine::sheet::decode;
use oddsmith_engine::summary::InWords;
use oddsmith_engine::types::Chart;
use oddsmith_forms::draft::File;
use oddsmith_forms::link::TYPES;
use oddsmith_forms::types::ChartDraft;

use crate::browser;
use crate::keeping::{Kept, reset_button};
use crate::reactive::live;
use crate::share::{EmbedFooter, ShareBar, download_button};
use crate::tab::{Embedding, Tab};
use crate::widgets::{close_dialog, dialog, file_button};

type Draft = Kept<ChartDraft>;

#[derive(Clone, Copy)]
pub struct TypesTab(Draft);

impl Tab for TypesTab {
    type Draft = ChartDraft;
    const ID: &str = TYPES;
    const PURPOSE: &str = "Is your type chart balanced?";

    fn example() -> ChartDraft {
        ChartDraft::example()
    }

    fn start(draft: Draft) -> TypesTab {
        TypesTab(draft)
    }

    fn actions(self) -> Option<AnyView> {
        let draft = self.0;
        let sound_chart = move || {
            let chart = draft.draft.read().is_well_named().then(|| draft.draft.read().chart());
            if chart.is_none() {
                browser::focus(".type-names [aria-invalid=true]");
            }
            chart
        };
        let csv = move || {
            let content = sound_chart()?.words().to_csv();
            Some(File { name: "oddsmith-types.csv".into(), kind: "text/csv", content })
        };
        let load = move |_, chart| draft.open(chart, "Loaded the chart.".into());
        let buttons = view! {
            {dialog("Spreadsheet…", "A chart from a spreadsheet", move || Some(chart_loader(load)))}
            {download_button("Save as CSV", csv)}
            <button type="button" on:click=move |_| sound_chart().into_iter().for_each(crate::party::open_with_chart)>"Use in the Party tab"</button>
            <button type="button" on:click=move |_| draft.open(draft.example(), "Back to the example.".into())>"Reset"</button>
        };
        Some(buttons.into_any())
    }

    fn view(self) -> AnyView {
        let draft = self.0;
        view! {
            <div class="party">
                {grid::editor(draft, true)}
                {results::verdict(draft, view! { <ShareBar source=results::source(draft) /> }.into_any())}
            </div>
            <div class="findings">{results::by_type(draft)}{merging::fold(draft)}</div>
        }
        .into_any()
    }

    fn embedded(self, Embedding { is_editable, .. }: Embedding) -> AnyView {
        let draft = self.0;
        let link = Signal::derive(move || draft.keeping.link());
        let foot = view! { <EmbedFooter source=results::source(draft) link /> }.into_any();
        let cells = if is_editable {
            grid::editor(draft, false)
        } else {
            grid::read_only(&draft.draft.read())
        };
        let reset =
            is_editable.then(|| view! { <div class="actions">{reset_button(draft.keeping)}</div> });
        (cells, reset, results::verdict(draft, foot)).into_any()
    }
}

/// `take` gets the file's name, if it has one.
fn chart_loader(take: impl Fn(Option<String>, ChartDraft) + Copy + 'static) -> AnyView {
    let (pasted, refusal) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let load = move |name, bytes: Vec<u8>| match decode(&bytes)
        .and_then(|text| Chart::read(&text).map_err(|it| it.to_string()))
    {
        Ok(chart) => {
            close_dialog();
            take(name, ChartDraft::from(&chart));
        }
        Err(why) => refusal.set(format!("Nothing was loaded.\n{why}")),
    };
    view! {
        <div class="choices">
            <p>"Put the attacking types down the side and the defending ones across the top. A cell may be 2, ×2, ½, 1/2 or 0,5, and an empty one is 1."</p>
            <label>
                "Paste the cells, with their headings"
                <textarea rows="8" wrap="off" on:input=move |event| pasted.set(event_target_value(&event))></textarea>
            </label>
            <div class="actions">
                <button type="button" class="primary" on:click=move |_| load(None, pasted.get().into())>"Load"</button>
                {file_button("Choose a file…", ".csv,.tsv,.txt", move |name, bytes| load(Some(name), bytes))}
            </div>
            <p class="message problem lines" role="alert">{live(move || refusal.get())}</p>
        </div>
    }
    .into_any()
}
