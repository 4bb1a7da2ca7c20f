//! Buttons that download a file.

use leptos::prelude::*;
use oddsmith_forms::draft::File;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::Shareable;
use crate::browser::host;
use crate::reactive::afresh;
use crate::widgets::{Icon, icon, selected_text};

/// Downloads it, and gives what to show in its place, if the download may have been dropped.
fn save(file: File) -> Option<Fallback> {
    let sure = host::save(&file.name, &file.content, file.kind);
    (!sure).then(|| match file.kind {
        "" => Fallback::Words("If nothing was saved, save the picture from its own menu.".into()),
        _ => Fallback::Text(file.content),
    })
}

#[derive(Clone)]
enum Fallback {
    Text(String),
    Words(String),
}

/// `save` is given the file at each click, and the signal for what to show in its place.
fn button(
    label: &'static str,
    file: Box<dyn Fn() -> Option<File>>,
    save: fn(File, RwSignal<Option<Fallback>>),
) -> AnyView {
    let (file, fallback) = (StoredValue::new_local(file), RwSignal::new(None));
    let (file, saved) =
        (move || file.try_with_value(|file| file())?, StoredValue::new(String::new()));
    let click = move || {
        fallback.set(None);
        if let Some(file) = file() {
            saved.set_value(file.content.clone());
            save(file, fallback);
        }
    };
    let show = move |fallback| match fallback {
        Fallback::Text(text) => selected_text(
            "If this frame blocked the download, copy it from here.",
            text,
            move || file().is_some_and(|now| now.content == *saved.read_value()),
        ),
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

/// `file` reads the signals that it depends on, so that text shown in its place cannot outlast them.
pub fn download_button(label: &'static str, file: impl Fn() -> Option<File> + 'static) -> AnyView {
    button(label, Box::new(file), |file, fallback| fallback.set(save(file)))
}

impl Shareable {
    /// For [`page_button`], which packs the whole product around the link that this holds.
    pub(super) fn page_file(&self) -> File {
        self.file("html", "text/html", self.link.fragment(None))
    }
}

pub fn page_button(file: impl Fn() -> Option<File> + 'static) -> AnyView {
    button("Download the file", Box::new(file), |file, fallback| {
        spawn_local(async move { fallback.set(save_page(file).await) })
    })
}

async fn save_page(file: File) -> Option<Fallback> {
    match JsFuture::from(host::single_file(&file.content)).await {
        Ok(page) => save(File { content: page.as_string().unwrap_or_default(), ..file }),
        Err(error) => {
            Some(Fallback::Words(format!("The file could not be made: {}.", host::reason(error))))
        }
    }
}
