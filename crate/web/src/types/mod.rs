//! The Types tab.

mod grid;
mod merging;
mod results;
mod typing;

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::sheet::Table;
use oddsmith_engine::summary::InWords;
use oddsmith_engine::types::{ChartReader, chart_in_table};
use oddsmith_forms::draft::File;
use oddsmith_forms::link::TYPES;
use oddsmith_forms::part::TablePrompt;
use oddsmith_forms::types::ChartDraft;

use crate::browser;
use crate::import::{Target, import_dialog};
use crate::keeping::{Kept, reset_button};
use crate::share::{EmbedFooter, ShareBar, download_button};
use crate::tab::{Embedding, Tab};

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
            {chart_loader("Spreadsheet…", load)}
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

static PROMPT: TablePrompt = TablePrompt {
    title: "A chart from a spreadsheet",
    about: "Put the types down the side and across the top, or give a row to each attacker, defender and multiplier. A cell may be 2, ×2, ½ or 200, and an empty one is 1.",
    example: ", Fire, Leaf, Sea\nFire, 1, 2, ½\nLeaf, ½, 1, 2\nSea, 2, ½, 1",
};

/// `take` gets the file's name, if it has one.
fn chart_loader(
    label: &'static str,
    take: impl Fn(Option<String>, ChartDraft) + Copy + Send + Sync + 'static,
) -> AnyView {
    let load = move |tables: &[Table], name| {
        let chart = chart_in_table(tables.first().unwrap_or(&Table::default()));
        chart.map(|chart| take(name, ChartDraft::from(&chart))).map_err(|why| why.to_string())
    };
    let target = move || Target {
        reader: Arc::new(ChartReader),
        options: ().into_any(),
        load: Box::new(load),
    };
    import_dialog(label, &PROMPT, RwSignal::new(None), target)
}
