//! The embed dialog: a frame or a linked picture, from this site or from the blogger's own file.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::summary::Summary;
use oddsmith_forms::keeping::{Area, Storage};
use oddsmith_forms::link::Embed;
use oddsmith_forms::snippets;

use super::download::{download_button, page_button};
use super::{Shareable, picture, preview};
use crate::browser::{STORAGE, address};
use crate::reactive::{afresh, effect, live, when};
use crate::widgets::{Entry, TextField, copy_box, switch};

const FILE_ADDRESS: &str = "embed.file";
const LONG_RUN: &str = "This many battles do not start by themselves: the post opens on a short run, and readers must press Run the rest to see all of them.";
/// Addresses that show a file in the host's own viewer.
const VIEWERS: [&str; 4] =
    ["://github.com/", "://drive.google.com/", "dropbox.com/", "://1drv.ms/"];
const THEMES: [Option<bool>; 3] = [None, Some(false), Some(true)];

/// Each switch holds the place of its chosen button.
#[derive(Clone, Copy)]
struct Choices {
    /// With the edits that were made in the preview.
    shared: RwSignal<Arc<Shareable>>,
    /// False while the preview has an edit without figures.
    is_current: RwSignal<bool>,
    kind: RwSignal<usize>,
    theme: RwSignal<usize>,
    readers: RwSignal<usize>,
    home: RwSignal<usize>,
    fitting: RwSignal<usize>,
    file_address: RwSignal<String>,
    picture_address: RwSignal<String>,
}

impl Choices {
    fn current(self) -> Option<Arc<Shareable>> {
        self.is_current.get().then(|| self.shared.get())
    }

    fn is_picture(self) -> bool {
        self.kind.get() == 1
    }

    fn is_own_file(self) -> bool {
        self.home.get() == 1
    }

    fn embed(self) -> Embed {
        Embed { editable: self.readers.get() == 0, dark: THEMES[self.theme.get()] }
    }

    /// `None` until the blogger has said where the file is.
    fn link(self, embed: Option<Embed>) -> Option<String> {
        let page = if self.is_own_file() {
            web_address(&self.file_address.get())?.ok()?
        } else {
            address::page()
        };
        Some(self.current()?.link.at(&page, embed))
    }

    fn frame(self) -> Option<String> {
        let frame = snippets::frame_snippet(
            &self.current()?.summary,
            &self.link(Some(self.embed()))?,
            self.embed(),
        );
        Some(if self.fitting.get() == 1 {
            format!("{frame}\n<script>{}</script>", fitting_script())
        } else {
            frame
        })
    }

    fn picture(self, snippet: fn(&Summary, &str, &str) -> String) -> Signal<Option<String>> {
        Signal::derive(move || {
            let picture = web_address(&self.picture_address.get())?.ok()?;
            Some(snippet(&self.current()?.summary, &picture, &self.link(None)?))
        })
    }
}

/// `None` while nothing is typed.
fn web_address(text: &str) -> Option<Result<String, &'static str>> {
    let text = Some(text.trim()).filter(|text| !text.is_empty())?;
    let lower = text.to_ascii_lowercase();
    let rest = ["https://", "http://", "/"].iter().find_map(|start| lower.strip_prefix(start));
    Some(match rest {
        Some(rest) if !rest.is_empty() => Ok(text.to_owned()),
        _ => Err(
            "Enter an address that starts with https://, or with / for a path on the same site.",
        ),
    })
}

/// `embed.js` on one line.
fn fitting_script() -> String {
    let lines = include_str!("../../../../www/embed.js").lines().map(str::trim);
    lines.filter(|line| !line.starts_with('/')).collect()
}

/// Kept from one opening of the dialog to the next, since the fight is changed in between.
#[derive(Clone, Copy)]
pub struct Remembered([RwSignal<usize>; 5]);

impl Remembered {
    pub fn new() -> Remembered {
        let has_file =
            STORAGE.get(Area::Lasting, FILE_ADDRESS).is_some_and(|address| !address.is_empty());
        Remembered([0, 0, 0, 0, usize::from(address::is_private() || has_file)].map(RwSignal::new))
    }
}

pub fn content(shared: Arc<Shareable>, remembered: Remembered) -> AnyView {
    let Remembered([kind, theme, readers, fitting, home]) = remembered;
    let file_address = RwSignal::new(STORAGE.get(Area::Lasting, FILE_ADDRESS).unwrap_or_default());
    effect(move || {
        STORAGE.set(Area::Lasting, FILE_ADDRESS, &file_address.get());
    });
    let picture_address = RwSignal::new(String::new());
    let (shared, is_current) = (RwSignal::new(shared), RwSignal::new(true));
    preview::on_edit(move |edited| {
        is_current.set(edited.is_some());
        edited.into_iter().for_each(|edited| shared.set(Arc::new(edited)));
    });
    let choices = Choices {
        shared,
        is_current,
        kind,
        theme,
        readers,
        home,
        fitting,
        file_address,
        picture_address,
    };
    let long_run =
        when(move || shared.read().is_a_long_run, || view! { <p class="note">{LONG_RUN}</p> });
    // Changing the address of the same frame would add to the history.
    view! {
        <div class="choices">
            {choice("Show as", &["Live calculator", "Linked picture"], kind)}
            {choice("Theme", &["Automatic", "Light", "Dark"], theme)}
            {when(
                move || !choices.is_picture(),
                move || (
                    choice("Readers get", &["Editable stats", "Results only"], readers),
                    choice("Height", &["Fixed, no script", "Fitted by a script"], fitting),
                ),
            )}
            {(!address::is_private())
                .then(|| choice("Served from", &["This site", "My own file"], home))} {long_run}
            <ol class="steps">
                {when(move || choices.is_own_file(), move || file_steps(choices))}
                {when(move || choices.is_picture(), move || picture_steps(choices))}
                {when(
                    move || !choices.is_picture(),
                    move || {
                        view! {
                            <li>
                                {copy_box(
                                    "Paste this HTML into your post",
                                    "Copy snippet",
                                    Signal::derive(move || choices.frame()),
                                )}
                            </li>
                        }
                    },
                )}
            </ol>
        </div>
        <div class="preview">{afresh(move || preview_of(choices))}</div>
    }
    .into_any()
}

fn choice(label: &'static str, options: &[&'static str], chosen: RwSignal<usize>) -> AnyView {
    view! {
        <div class="choice">
            <span aria-hidden="true">{label}</span>
            {switch(label, options, chosen)}
        </div>
    }
    .into_any()
}

fn file_steps(choices: Choices) -> impl IntoView {
    view! {
        <li>
            <p>
                "Upload this file to your site. It holds the whole calculator, with this result in it."
            </p>
            {page_button(move || Some(choices.current()?.page_file()))}
        </li>
        <li>
            {address_field(
                "embed-file",
                "The file’s address",
                "https://example.org/fight.html",
                choices.file_address,
            )}
        </li>
    }
}

fn picture_steps(choices: Choices) -> impl IntoView {
    view! {
        <li>
            <p>"Upload the picture to your blog or forum."</p>
            {download_button(
                "Download PNG",
                move || choices.current()?.picture_file(choices.embed().dark),
            )}
        </li>
        <li>
            {address_field(
                "embed-picture",
                "The picture’s address",
                "https://example.org/fight.png",
                choices.picture_address,
            )}
        </li>
        <li>
            {copy_box(
                "Paste this HTML into your post",
                "Copy HTML",
                choices.picture(snippets::picture_html),
            )}
            {copy_box(
                "Or this Markdown",
                "Copy Markdown",
                choices.picture(snippets::picture_markdown),
            )}
        </li>
    }
}

fn address_field(
    id: &str,
    label: &'static str,
    placeholder: &'static str,
    typed: RwSignal<String>,
) -> AnyView {
    let entry = Memo::new(move |_| {
        let problem = web_address(&typed.get()).and_then(Result::err).map(String::from);
        let is_viewer = VIEWERS.iter().any(|viewer| typed.read().contains(viewer));
        let remark = "This looks like a page about the file, which a post cannot show. On GitHub, use the Pages address, at github.io.";
        Entry { text: typed.get(), problem, remark: is_viewer.then(|| remark.into()) }
    });
    let on_input = Callback::new(move |text| typed.set(text));
    view! { <TextField id=id.to_owned() label entry on_input words=true placeholder /> }.into_any()
}

/// A changed choice rebuilds the preview from the last edit that had figures. An edit inside it does not.
fn preview_of(choices: Choices) -> AnyView {
    let (shared, embed) = (choices.shared.get_untracked(), choices.embed());
    choices.is_current.set(true);
    if choices.is_picture() {
        return picture::preview(&shared, embed.dark);
    }
    // Browsers refuse a frame with the very address of the page around it.
    let source = shared.link.at(&(address::page() + address::PREVIEW), Some(embed));
    let height = move || snippets::frame_height(&choices.shared.read().summary, embed).to_string();
    let advice = move || match choices.is_current.get() {
        true => "Edits in this preview go into the snippet, and leave your own form as it is.",
        false => "The snippet waits until this preview has figures for your edit.",
    };
    view! {
        <div>
            {embed.editable.then(|| view! { <p class="hint">{live(advice)}</p> })}
            <iframe title="Preview" src=source height=height allow="clipboard-write"></iframe>
        </div>
    }
    .into_any()
}
