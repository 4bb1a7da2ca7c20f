//! The one dialog for every table: pasted cells or a file, a preview to correct, and Load.

mod preview;

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_base::number::counted;
use oddsmith_base::text::one_line;
use oddsmith_engine::sheet::{Import, Reader, Table};
use oddsmith_forms::part::TablePrompt;
use web_sys::Event;

use crate::browser::{Delay, convention};
use crate::reactive::{effect, live};
use crate::widgets::{close_dialog, dialog_of, file_button, option};

const TABLE_FILES: &str = ".csv,.tsv,.txt,.md,.json,.xlsx,.ods";
const TYPING_PAUSE_MS: u64 = 150;

/// A file's name and its bytes.
pub type OfferedFile = (String, Vec<u8>);

/// Takes the tables and the name of their file, if they have one. The error is shown in the dialog.
pub type Load = Box<dyn Fn(&[Table], Option<String>) -> Result<(), String> + Send + Sync>;

/// What a dialog's tables are for.
pub struct Target {
    pub reader: Arc<dyn Reader>,
    /// Choices of the target's own, above Load.
    pub options: AnyView,
    pub load: Load,
}

/// A button with its dialog. The dialog also opens on a file that is put in `offered`.
pub fn import_dialog(
    label: &'static str,
    prompt: &'static TablePrompt,
    offered: RwSignal<Option<OfferedFile>>,
    target: impl Fn() -> Target + Send + Sync + 'static,
) -> AnyView {
    let is_open = RwSignal::new(false);
    effect(move || {
        if offered.read().is_some() {
            is_open.set(true);
        }
    });
    // It outlives the dialog, so that closing it loses nothing.
    let dialog = Dialog {
        pasted: RwSignal::default(),
        is_unread: StoredValue::new(false),
        import: RwSignal::new(None),
        replaced: Trigger::new(),
        file: RwSignal::new(None),
        is_loaded: RwSignal::new(false),
        refusal: RwSignal::default(),
    };
    dialog_of(label, prompt.title, is_open, move || {
        Some(untrack(|| content(dialog, prompt, target(), offered)))
    })
}

#[derive(Clone, Copy)]
struct Dialog {
    pasted: RwSignal<String>,
    /// Whether the pasted text has changed since it was last read.
    is_unread: StoredValue<bool>,
    /// `None` until something is given.
    import: RwSignal<Option<Result<Import, String>>>,
    /// Tells that other tables have taken the place of the old ones.
    replaced: Trigger,
    file: RwSignal<Option<String>>,
    /// Whether the tables have been loaded. They stay, so that after an undo they can be corrected and loaded again.
    is_loaded: RwSignal<bool>,
    refusal: RwSignal<String>,
}

impl Dialog {
    fn with<T>(self, read: impl FnOnce(&Import) -> T) -> Option<T> {
        self.import.read().as_ref()?.as_ref().ok().map(read)
    }

    fn change(self, change: impl FnOnce(&mut Import)) {
        self.import.write().iter_mut().flatten().next().map(change);
        self.refusal.set(String::new());
    }

    fn start(self, import: Option<Result<Import, String>>, file: Option<String>) {
        self.refusal
            .set(import.as_ref().and_then(|it| it.as_ref().err().cloned()).unwrap_or_default());
        self.import.set(import);
        self.file.set(file);
        self.is_loaded.set(false);
        self.replaced.notify();
    }
}

fn content(
    dialog: Dialog,
    prompt: &'static TablePrompt,
    Target { reader, options, load }: Target,
    offered: RwSignal<Option<OfferedFile>>,
) -> AnyView {
    dialog.change(|it| it.set_reader(reader.clone()));
    let (reader, pause) = (StoredValue::new(reader), Delay::new());
    let Dialog { pasted, is_unread, .. } = dialog;
    let read_pasted = move || {
        if std::mem::take(&mut *is_unread.write_value()) {
            let text = pasted.read_untracked();
            let mut import = (!text.trim().is_empty())
                .then(|| Import::of_text(reader.get_value(), &text, convention()));
            if let Some(Ok(import)) = &mut import
                && !dialog.is_loaded.get_untracked()
            {
                untrack(|| dialog.with(|before| import.keep_choices_of(before)));
            }
            dialog.start(import, None);
        }
    };
    read_pasted();
    let paste = move |event: Event| {
        pasted.set(event_target_value(&event));
        is_unread.set_value(true);
        pause.run(TYPING_PAUSE_MS, read_pasted);
    };
    effect(move || {
        let Some((name, bytes)) = offered.get() else { return };
        offered.set(None);
        is_unread.set_value(false);
        pasted.set(String::new());
        let import = Import::of_file(reader.get_value(), &bytes, convention());
        dialog.start(
            Some(import.map_err(|why| format!("“{}” cannot be opened. {why}", one_line(&name)))),
            Some(name),
        );
    });
    let finish = move |_| {
        read_pasted();
        let loaded = match &*dialog.import.read_untracked() {
            None => Err("Paste some cells, or choose a file.".to_owned()),
            Some(Err(why)) => Err(why.clone()),
            Some(Ok(import)) => (import.checked().map_err(|problems| problems.to_string()))
                .and_then(|tables| load(tables, dialog.file.get_untracked())),
        };
        loaded.map_or_else(
            |why| dialog.refusal.set(format!("Nothing was loaded.\n{why}")),
            |()| {
                pasted.try_set(String::new());
                dialog.is_loaded.try_set(true);
                dialog.refusal.try_set(String::new());
                close_dialog();
            },
        );
    };
    let source = move || match (dialog.file.get(), dialog.is_loaded.get()) {
        (Some(name), _) => one_line(&name),
        (None, true) => "Below are the cells that you loaded last.".into(),
        (None, false) => "CSV, TSV, Markdown, JSON, .xlsx or .ods".into(),
    };
    let ticked = move || {
        let count = |rows: fn(&Table) -> usize| {
            dialog.with(|it| it.tables().iter().map(rows).sum::<usize>() as f64)
        };
        let (ticked, all) = count(|it| it.ticked().count()).zip(count(|it| it.rows.len()))?;
        Some(format!(
            "{} of {} ticked",
            oddsmith_base::number::grouped(ticked),
            counted(all, "row")
        ))
    };
    view! {
        <div class="choices import">
            <p hidden=move || dialog.with(|_| ()).is_some()>{prompt.about}</p>
            <label>
                "Paste the cells, with their headings"
                <textarea rows=move || if dialog.import.read().is_some() { 2 } else { 6 } wrap="off" spellcheck="false" placeholder=move || if dialog.import.read().is_some() { "" } else { prompt.example } prop:value=pasted on:input=paste></textarea>
            </label>
            <div class="actions">
                {file_button("Choose a file…", TABLE_FILES, move |name, bytes| offered.set(Some((name, bytes))))}
                <span class="hint">{live(source)}</span>
            </div>
            {live(move || {
                dialog.replaced.track();
                untrack(|| (sheet_choice(dialog), preview::tables(dialog)))
            })}
            {options}
            <div class="import-foot">
                <p class="message problem lines" role="alert">{live(move || dialog.refusal.get())}</p>
                <div class="actions">
                    <button type="button" class="primary" on:click=finish>"Load"</button>
                    <span class="hint" role="status">{live(ticked)}</span>
                </div>
            </div>
        </div>
    }
    .into_any()
}

fn sheet_choice(dialog: Dialog) -> Option<AnyView> {
    let (names, chosen, offers_all) =
        dialog.with(|it| (it.sheet_names(), it.sheet(), it.offers_every_sheet()))?;
    let all = offers_all.then(|| option(names.len(), "All that have a table", chosen.is_none()));
    let options: Vec<AnyView> = all
        .into_iter()
        .chain(names.iter().enumerate().map(|(at, it)| option(at, it, chosen == Some(at))))
        .collect();
    let count = names.len();
    let choose = move |event: Event| {
        dialog.change(|it| {
            it.choose_sheet(event_target_value(&event).parse().ok().filter(|&at| at < count))
        });
        dialog.replaced.notify();
    };
    (count > 1).then(|| view! {
        <div class="field drop-down"><label for="import-sheet">"Sheet"</label><select id="import-sheet" on:change=choose>{options}</select></div>
    }.into_any())
}
