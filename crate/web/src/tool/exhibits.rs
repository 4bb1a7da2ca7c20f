//! A tool's results, and the page's own widgets among its parts.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::sheet::{Table, is_a_table};
use oddsmith_engine::summary::{InWords, Label, Strips};
use oddsmith_engine::text_file::decode;
use oddsmith_forms::link::ToLink;
use oddsmith_forms::part::{Exhibit, TablePrompt};
use oddsmith_forms::tool::{Part, Response, Session};

use super::ToolView;
use crate::browser::address;
use crate::chart::{ChartFrame, Choosing};
use crate::import::{Target, import_dialog};
use crate::keeping::reset_button;
use crate::reactive::live;
use crate::running::Stage;
use crate::share::{EmbedFooter, ShareBar, Shareable, Source, download_button, json};
use crate::widgets::{
    TableStyle, figures, file_button, ink_class, parts, run_status, swatch, table,
};

/// The most squares in a sample strip. More could not be told apart.
const MOST_MARKS: usize = 200;

impl ToolView {
    /// A part keeps its kind of exhibit for as long as it is on the page.
    pub(super) fn exhibit(self, part: RwSignal<Arc<Part>>) -> AnyView {
        let exhibit = move || part.try_get()?.exhibit.as_deref().cloned();
        match untrack(exhibit) {
            Some(first @ (Exhibit::Chart(_) | Exhibit::LiveChart(..))) => {
                let chart = Memo::new(move |_| match exhibit()? {
                    Exhibit::Chart(chart) | Exhibit::LiveChart(chart, _) => Some(chart),
                    _ => None,
                });
                let read = Callback::new(move |(column, row)| {
                    self.session.read_value().read_out(column, row)
                });
                let choosing = matches!(first, Exhibit::LiveChart(..)).then(|| self.choosing(part));
                view! { <ChartFrame chart read choosing>""</ChartFrame> }.into_any()
            }
            Some(Exhibit::RunStatus(_)) => {
                let words = move || match (exhibit(), self.runner.stage()) {
                    (Some(Exhibit::RunStatus(words)), Some(Stage::Stopped)) => {
                        format!("Stopped: {words}")
                    }
                    (Some(Exhibit::RunStatus(words)), _) => words,
                    _ => String::new(),
                };
                let resume = Callback::new(move |()| self.runner.resume());
                run_status(self.runner, Signal::derive(words), Signal::stored(false), resume)
            }
            Some(Exhibit::Upload(label)) => {
                file_button(label, ".toml,.json,.txt,.csv,.tsv", move |name, bytes| {
                    if is_a_table(&bytes) {
                        return self.offered.set(Some((name, bytes)));
                    }
                    match decode(&bytes) {
                        Ok(text) => self.edit(&part.get_untracked().edit, &text, None),
                        Err(why) => self.respond(Response::Refused(why), None),
                    }
                })
            }
            Some(Exhibit::Import(prompt)) => self.import(prompt).into_any(),
            Some(Exhibit::Download(label)) => download_button(label, move || {
                self.page.track();
                self.session.with_value(Session::file)
            }),
            Some(Exhibit::Reset) => self.kept.map(|kept| reset_button(kept.keeping)).into_any(),
            Some(Exhibit::Share) => self.share(),
            _ => live(move || exhibit().map(still)).into_any(),
        }
    }

    fn import(self, prompt: &'static TablePrompt) -> Option<AnyView> {
        let load = move |tables: &[Table], _| {
            let response = self.session.write_value().load_tables(tables);
            response.map(|response| self.respond(response, None)).map_err(|why| why.to_string())
        };
        let (reader, first) = (
            move || self.session.read_value().table_reader(),
            self.session.read_value().table_reader()?,
        );
        Some(import_dialog("Spreadsheet…", prompt, self.offered, move || Target {
            reader: reader().unwrap_or(first.clone()),
            options: ().into_any(),
            load: Box::new(load),
        }))
    }

    fn choosing(self, part: RwSignal<Arc<Part>>) -> Choosing {
        let chosen = move || match part.try_get()?.exhibit.as_deref()? {
            Exhibit::LiveChart(_, chosen) => *chosen,
            _ => None,
        };
        let line = move || part.try_get()?.parts.first().cloned();
        Choosing {
            chosen: Memo::new(move |_| chosen()),
            choose: Callback::new(move |(column, row)| {
                self.change(|it| it.choose_point(column, row))
            }),
            line: parts(Memo::new(move |_| line().unwrap_or_default()), self.handlers()),
        }
    }

    fn share(self) -> AnyView {
        let describe = move |()| {
            let session = self.session.read_value();
            let reply = Arc::new(session.fresh_reply()?.clone());
            let for_csv = reply.clone();
            Some(Shareable {
                summary: reply.words().summary(),
                link: reply.link(),
                chart: session.chart(),
                json: Box::new(move || json(&*reply)),
                csv: Some(Box::new(move || for_csv.words().to_csv())),
                is_a_long_run: false,
            })
        };
        let source = Source { ready: self.can_be_shared.into(), describe: Callback::new(describe) };
        if address::embedded().is_none() {
            return view! { <ShareBar source /> }.into_any();
        }
        let link = move || {
            self.can_be_shared.track();
            let of_reply = self.session.read_value().fresh_reply().map(ToLink::link);
            of_reply.or(self.kept.map(|kept| kept.keeping.link())).unwrap_or_default()
        };
        view! { <EmbedFooter source link=Signal::derive(link) /> }.into_any()
    }
}

/// An exhibit that the user does nothing with.
fn still(exhibit: Exhibit) -> AnyView {
    match exhibit {
        Exhibit::Headline(headline) => view! {
            <div class="verdict"><h2 aria-live="polite">{headline.text}</h2><span class="tag">{headline.method.to_string()}</span></div>
        }
        .into_any(),
        Exhibit::Figures(found) => figures(&found, &[]),
        Exhibit::Table(found) => table(&found.title, &found, TableStyle::Wide),
        Exhibit::Strips(found) => strips(&found),
        _ => ().into_any(),
    }
}

fn strips(Strips { marks, marks_the_ones, rows }: &Strips) -> AnyView {
    let (marked, word) =
        (if *marks_the_ones { b'1' } else { b'0' }, &marks[usize::from(*marks_the_ones)]);
    let strip = |run: &String| {
        let shown = &run.as_bytes()[..run.len().min(MOST_MARKS)];
        let places: Vec<String> = (1..)
            .zip(shown)
            .filter(|(_, mark)| **mark == marked)
            .map(|(place, _): (u32, _)| place.to_string())
            .collect();
        let label = format!(
            "Of {}, a {word} at: {}",
            shown.len(),
            if places.is_empty() { "none".into() } else { places.join(", ") }
        );
        let cells = shown
            .iter()
            .map(|&mark| view! { <i class=(mark == marked).then_some("on")></i> })
            .collect_view();
        view! { <span class="strip" role="img" aria-label=label>{cells}</span> }
    };
    let row = |(label, runs): &(Label, Vec<String>)| view! { <dt>{swatch(label)}</dt><dd class=ink_class(label.ink)>{runs.iter().map(strip).collect_view()}</dd> };
    let is_cut = rows.iter().flat_map(|row| &row.1).any(|run| run.len() > MOST_MARKS);
    let caption = format!(
        "Samples. A filled square is a {word}.{}",
        if is_cut { " The first 200 are shown." } else { "" }
    );
    view! { <div><p class="hint">{caption}</p><dl class="strips">{rows.iter().map(row).collect_view()}</dl></div> }.into_any()
}
