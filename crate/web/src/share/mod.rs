//! Taking a result elsewhere. A tab gets all of it by describing itself as a [`Shareable`].

mod card;
mod download;
mod embed;
mod picture;
mod preview;

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::summary::{Chart, Summary};
use oddsmith_forms::draft::File;
use oddsmith_forms::link::{LONGEST_FOR_CHATS, Link};
use serde::Serialize;

use crate::browser::{self, Delay, address};
use crate::reactive::{live, when};
use crate::widgets::{Icon, copy_button, dialog, icon};
use download::page_button;

pub use download::download_button;

pub struct Shareable {
    pub summary: Summary,
    /// A link that reproduces exactly these figures.
    pub link: Link,
    pub json: Box<dyn Fn() -> String + Send + Sync>,
    /// In place of the summary's.
    pub csv: Option<Box<dyn Fn() -> String + Send + Sync>>,
    /// The chart for the picture.
    pub chart: Option<Chart>,
    /// Whether its link asks for so many battles that it opens on the first of them.
    pub is_a_long_run: bool,
}

impl Shareable {
    fn address(&self) -> String {
        self.link.at(&address::page(), None)
    }

    fn file(&self, ending: &str, kind: &'static str, content: String) -> File {
        File { name: format!("{}.{ending}", self.summary.file_stem()), kind, content }
    }
}

/// A report as the text of a JSON file.
pub fn json(report: &impl Serialize) -> String {
    serde_json::to_string_pretty(report).unwrap_or_default() + "\n"
}

/// What there is to share. It is described only at a click, since a long fight's report is large.
#[derive(Clone, Copy)]
pub struct Source {
    /// False while there is no result, or a stale one.
    pub ready: Signal<bool>,
    pub describe: Callback<(), Option<Shareable>>,
}

impl Source {
    fn now(self) -> Option<Shareable> {
        self.ready.get().then(|| self.describe.run(()))?
    }

    fn with<T>(self, make: fn(&Shareable) -> T) -> impl Fn() -> Option<T> + Copy {
        move || self.now().as_ref().map(make)
    }
}

#[component]
pub fn ShareBar(source: Source) -> impl IntoView {
    let unfolded = RwSignal::new(false);
    let remembered = embed::Remembered::new();
    let copied_link = RwSignal::new(None::<Option<usize>>);
    let soon = Delay::new();
    let link = move || {
        soon.run(0, || browser::reveal(".share [role=status] > .note"));
        let link = source.with(|it| (!it.link.is_oversized()).then(|| it.address()))()?;
        copied_link.set(Some(link.as_ref().map(String::len)));
        link
    };
    view! {
        <fieldset class="share" disabled=move || !source.ready.get()>
            <legend class="unseen">"Share"</legend>
            <div class="actions">
                {copy_button("Copy Results", source.with(|it| it.summary.to_chat()))}
                {copy_button("Copy Link", link)}
                <button
                    type="button"
                    aria-expanded=move || unfolded.get().to_string()
                    on:click=move |_| unfolded.update(|it| *it = !*it)
                >
                    "Share"
                    {icon(Icon::More)}
                </button>
            </div>
            <div role="status">{live(move || link_warning(source, copied_link.get()?))}</div>
            {when(move || unfolded.get(), move || more(source, remembered))}
        </fieldset>
    }
}

/// Under an embedded view.
#[component]
pub fn EmbedFooter(source: Source, #[prop(into)] link: Signal<Link>) -> impl IntoView {
    preview::tell_dialog(source);
    view! {
        <fieldset class="share actions" disabled=move || !source.ready.get()>
            <legend class="unseen">"Share"</legend>
            {copy_button("Copy Results", source.with(|it| it.summary.to_chat()))}
            <a
                class="brand"
                target="_blank"
                rel="noopener"
                href=move || link.get().at(&address::page(), None)
            >
                {icon(Icon::Logo)}
                "Open in Oddsmith"
            </a>
        </fieldset>
    }
}

/// `length` is `None` for a link that would be too large to open.
fn link_warning(source: Source, length: Option<usize>) -> Option<impl IntoView> {
    let Some(length) = length else {
        let words = "Nothing was copied: a link may hold at most 1 MB. Send the scenario or the table as a file.";
        return Some(view! { <p class="note">{words}</p> }.into_any());
    };
    let words = if address::is_private() {
        "This link opens only where this copy of Oddsmith does. For anyone else, send the file: it opens with a double click."
    } else if length > LONGEST_FOR_CHATS {
        "This link is over 1,900 characters, and a chat may cut it. The file holds the same result, and opens with a double click."
    } else {
        return None;
    };
    Some(
        view! {
            <div class="note actions">
                <p>{words}</p>
                {page_button(source.with(|it| it.page_file()))}
            </div>
        }
        .into_any(),
    )
}

fn more(source: Source, remembered: embed::Remembered) -> impl IntoView {
    // A dialog stays as it was opened while a run goes on.
    let shared = move || untrack(|| source.now()).map(Arc::new);
    view! {
        <div class="actions further">
            {dialog("Picture…", "Picture", move || Some(picture::content(shared()?)))}
            {dialog(
                "Embed…",
                "Embed in a post",
                move || Some(embed::content(shared()?, remembered)),
            )} {copy_button("Copy Markdown", source.with(|it| it.summary.to_markdown()))}
            {download_button(
                "Download CSV",
                source.with(|it| it.file("csv", "text/csv", it.csv.as_ref().map_or_else(|| it.summary.to_csv(), |csv| csv()))),
            )}
            {download_button(
                "Download JSON",
                source.with(|it| it.file("json", "application/json", (it.json)())),
            )}
        </div>
    }
}
