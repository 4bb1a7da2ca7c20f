//! Ways in: a preset, the duel, a file and a spreadsheet.

use leptos::prelude::*;
use oddsmith::battle::editor::{STARTERS, Work};
use oddsmith::battle::file::decode;
use oddsmith::battle::{PRESETS, Preset, from_duel};
use oddsmith::summary::one_line;
use oddsmith::{Side, sheet};
use web_sys::Event;

use super::Draft;
use crate::browser::{self, files};
use crate::widgets::{Notice, close_dialog, live, options};

const EXAMPLE: &str = "Name, HP, Attack, Count\nGoblin, 30, 8, 4\nOgre, 120, 22, 1";

pub fn starters(draft: Draft) -> AnyView {
    let starter = move |name: String,
                        about: &'static str,
                        make: Box<dyn Fn() -> Result<Work, String>>| {
        let opened = name.clone();
        let open = move |_| {
            close_dialog();
            make().map_or_else(
                |why| draft.refuse(&why),
                |work| draft.open(work, &format!("“{opened}”")),
            );
        };
        view! { <button type="button" class="starter" on:click=open><b>{name}</b>" "<small>{about}</small></button> }
    };
    let of = |name, preset: &'static Preset| {
        starter(name, preset.about, Box::new(|| Ok(Work::of(preset.text))))
    };
    let duel = || {
        let text = crate::duel::saved_request().and_then(|request| from_duel(&request).ok());
        text.map(|text| Work::of(&text)).ok_or("The Duel tab has a mistake in it.".into())
    };
    view! {
        <div class="choices">
            <div class="starters">
                {STARTERS.iter().map(|preset| of(preset.id.into(), preset)).collect_view()}
                {starter("From the Duel tab".into(), "Its two fighters and its rules", Box::new(duel))}
            </div>
            <h3>"Examples"</h3>
            <div class="starters">{PRESETS.iter().map(|preset| of(Work::of(preset.text).name(), preset)).collect_view()}</div>
        </div>
    }
    .into_any()
}

pub fn file_button(
    label: &'static str,
    endings: &'static str,
    open: impl Fn(String, Vec<u8>) + Copy + 'static,
) -> AnyView {
    let picked = move |event: Event| files::read(&event, Box::new(open));
    view! { <label class="button">{label}<input type="file" class="unseen" accept=endings on:change=picked /></label> }.into_any()
}

pub fn open_file(draft: Draft, name: &str, bytes: &[u8]) {
    let (shown, lower) = (format!("“{}”", one_line(name)), name.to_lowercase());
    if [".csv", ".tsv", ".xlsx", ".xls", ".ods"].iter().any(|ending| lower.ends_with(ending)) {
        return match sheet::decode(bytes)
            .and_then(|table| draft.change(|editor| editor.load_table(&table, Side::B)))
        {
            Ok(done) => draft.notice.set(Some(Notice::with_action(done, "Undo"))),
            Err(why) => draft.refuse(&format!("{shown} cannot be loaded.\n{why}\n")),
        };
    }
    match decode(bytes).and_then(|text| Work::from_file(&text)) {
        Ok(work) => draft.open(work, &shown),
        Err(why) => draft.refuse(&format!("{shown} cannot be opened: {why}")),
    }
}

pub fn accept_drops(draft: Draft) {
    browser::listen("dragover", |event: Event| _ = files::claim(&event));
    browser::listen("drop", move |event: Event| {
        if files::claim(&event) {
            close_dialog();
            files::read(&event, Box::new(move |name, bytes| open_file(draft, &name, &bytes)));
        }
    });
}

pub fn spreadsheet(draft: Draft) -> AnyView {
    let (pasted, joins, refusal) =
        (RwSignal::new(String::new()), RwSignal::new(1), RwSignal::new(String::new()));
    let load = move |table: Result<String, String>| match table.and_then(|table| {
        draft.change(|editor| editor.load_table(&table, Side::BOTH[joins.get_untracked()]))
    }) {
        Ok(done) => {
            close_dialog();
            draft.notice.set(Some(Notice::with_action(done, "Undo")));
        }
        Err(why) => refusal.set(format!("Nothing was loaded.\n{why}")),
    };
    let sides = Signal::stored(draft.editor.read_untracked().side_names().to_vec());
    view! {
        <div class="choices">
            <p>"Give each unit a row and each stat a column, with one column called Name. A unit that the fight already has is updated, and keeps its tactics."</p>
            <p class="hint">"Side, Count, Level and Actions are understood too. A table of actions has columns such as Damage, Heal, Target, Hit chance and MP cost."</p>
            <label>
                "Paste the cells, with their headings"
                <textarea rows="8" wrap="off" placeholder=EXAMPLE on:input=move |event| pasted.set(event_target_value(&event))></textarea>
            </label>
            {options("New units join", sides, joins)}
            <div class="actions">
                <button type="button" class="primary" on:click=move |_| load(Ok(pasted.get()))>"Load"</button>
                {file_button("Choose a file…", ".csv,.tsv,.txt", move |_, bytes| load(sheet::decode(&bytes)))}
            </div>
            <p class="message problem lines" role="alert">{live(move || refusal.get())}</p>
        </div>
    }
    .into_any()
}
