//! Buttons that hand over a file, or show its text where a frame may not download.

use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::Shareable;
use crate::browser::host;
use crate::widgets::{Icon, afresh, icon, selected_text};

pub struct File {
    pub name: String,
    /// The media type. Empty when `content` is a `data:` address.
    pub kind: &'static str,
    pub content: String,
}

impl File {
    /// What to show in its place, if the download may have been dropped.
    pub fn save(self) -> Option<Fallback> {
        let sure = host::save(&self.name, &self.content, self.kind);
        (!sure).then(|| match self.kind {
            "" => {
                Fallback::Words("If nothing was saved, save the picture from its own menu.".into())
            }
            _ => Fallback::Text(self.content),
        })
    }
}

#[derive(Clone)]
pub enum Fallback {
    Text(String),
    Words(String),
}

fn button(
    label: &'static str,
    fallback: RwSignal<Option<Fallback>>,
    click: Box<dyn Fn()>,
) -> AnyView {
    let show = |fallback| match fallback {
        Fallback::Text(text) => {
            selected_text("If this frame blocked the download, copy it from here.", text)
        }
        Fallback::Words(words) => view! {
            <p class="by-hand message" role="alert">
                {words}
            </p>
        }
        .into_any(),
    };
    view! {
        <button type="button" on:click=move |_| click()>
            {icon(Icon::Download)}
            {label}
        </button>
        {afresh(move || fallback.get().map(show).into_any())}
    }
    .into_any()
}

pub fn download_button(label: &'static str, file: impl Fn() -> Option<File> + 'static) -> AnyView {
    let fallback = RwSignal::new(None);
    button(label, fallback, Box::new(move || fallback.set(file().and_then(File::save))))
}

impl Shareable {
    /// For [`page_button`], which packs the whole product around the link that this holds.
    pub(super) fn page_file(&self) -> File {
        self.file("html", "text/html", self.link.fragment(None))
    }
}

pub fn page_button(file: impl Fn() -> Option<File> + 'static) -> AnyView {
    let fallback = RwSignal::new(None);
    let pack = move |file: File| async move {
        fallback.set(match JsFuture::from(host::single_file(&file.content)).await {
            Ok(page) => File { content: page.as_string().unwrap_or_default(), ..file }.save(),
            Err(error) => Some(Fallback::Words(format!(
                "The file could not be made: {}.",
                host::reason(error)
            ))),
        });
    };
    button(
        "Download the file",
        fallback,
        Box::new(move || file().map(pack).into_iter().for_each(spawn_local)),
    )
}
