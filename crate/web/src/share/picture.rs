//! The picture dialog.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_forms::draft::File;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlCanvasElement;

use super::download::download_button;
use super::{Shareable, card};
use crate::browser::host;
use crate::chart::Palette;
use crate::reactive::live;
use crate::widgets::{Icon, copy_box, icon};

impl Shareable {
    /// In the page's theme, unless one is given.
    fn card(&self, dark: Option<bool>) -> Option<HtmlCanvasElement> {
        card::draw(&self.summary, self.chart.as_ref(), &Palette::of_theme(dark))
    }

    pub(super) fn picture_file(&self, dark: Option<bool>) -> Option<File> {
        Some(self.file("png", "", self.card(dark)?.to_data_url().ok()?))
    }
}

pub fn preview(shared: &Shareable, dark: Option<bool>) -> AnyView {
    match shared.picture_file(dark) {
        Some(file) => view! { <img src=file.content alt=shared.summary.alt_text() /> }.into_any(),
        None => view! { <p class="message problem">"This browser does not let the page draw a picture."</p> }.into_any(),
    }
}

pub fn content(shared: Arc<Shareable>) -> AnyView {
    let outcome = RwSignal::new("");
    let (for_copy, for_file, alt_text) =
        (shared.clone(), shared.clone(), shared.summary.alt_text());
    let copy = move |_| {
        let Some(copying) = for_copy.card(None).map(|card| host::copy_picture(&card)) else {
            return;
        };
        spawn_local(async move {
            outcome.set(match JsFuture::from(copying).await {
                Ok(_) => "Copied",
                Err(_) => "The browser did not allow that. Download the picture, or copy it from its own menu.",
            });
        });
    };
    view! {
        <div class="choices">
            <div class="actions">
                <button type="button" on:click=copy>
                    {icon(Icon::Copy)}
                    "Copy picture"
                </button>
                {download_button("Download PNG", move || for_file.picture_file(None))}
            </div>
            <p class="message" role="status">
                {live(move || outcome.get())}
            </p>
            {copy_box("Alt text", "Copy alt text", Signal::stored(Some(alt_text)))}
            <p class="hint">
                "Paste the alt text where your site asks for a description, for readers who cannot see the picture."
            </p>
        </div>
        <div class="preview">{preview(&shared, None)}</div>
    }
    .into_any()
}
