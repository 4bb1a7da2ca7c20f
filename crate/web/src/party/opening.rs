//! Ways in: a preset, the duel, a file and a spreadsheet.

use leptos::prelude::*;
use oddsmith::Side;
use oddsmith::battle::editor::{Ask, Work};
use oddsmith::summary::one_line;
use web_sys::Event;

use super::Draft;
use super::desk::{ask, attempt};
use crate::browser::{self, files};
use crate::widgets::{close_dialog, file_button, live, options};

const EXAMPLE: &str = "Name, HP, Attack, Count\nGoblin, 30, 8, 4\nOgre, 120, 22, 1";

pub fn starters(draft: Draft) -> AnyView {
    let starter = move |(name, about, work): (String, String, Result<Work, String>)| {
        let shown = format!("“{name}”");
        let open = move |_| {
            close_dialog();
            work.clone().map_or_else(|why| draft.refuse(&why), |work| draft.open(work, &shown));
        };
        view! { <button type="button" class="starter" on:click=open><b>{name}</b>" "<small>{about}</small></button> }
    };
    let starters: Vec<(String, String, Work)> = ask(Ask::Starters);
    let mut own: Vec<_> =
        starters.into_iter().map(|(name, about, work)| starter((name, about, Ok(work)))).collect();
    let examples = own.split_off(own.len().min(2));
    let duel = crate::duel::saved_link().ok_or("The Duel tab’s save cannot be read.".into());
    let duel = duel.and_then(|link| attempt(Ask::ReadDuel(link)));
    own.push(starter(("From the Duel tab".into(), "Its two fighters and its rules".into(), duel)));
    view! {
        <div class="choices">
            <div class="starters">{own}</div>
            <h3>"Examples"</h3>
            <div class="starters">{examples}</div>
        </div>
    }
    .into_any()
}

pub fn open_file(draft: Draft, name: &str, bytes: Vec<u8>) {
    let (shown, lower) = (format!("“{}”", one_line(name)), name.to_lowercase());
    let opened = match [".csv", ".tsv", ".xlsx", ".xls", ".ods"]
        .iter()
        .any(|ending| lower.ends_with(ending))
    {
        true => draft.load_table(bytes, Side::B),
        false => attempt(Ask::ReadFile(bytes)).map(|work| draft.open(work, &shown)),
    };
    opened.unwrap_or_else(|why| draft.refuse(&format!("{shown} cannot be opened.\n{why}\n")));
}

pub fn accept_drops(draft: Draft) {
    browser::listen("dragover", |event: Event| _ = files::claim(&event));
    browser::listen("drop", move |event: Event| {
        if files::claim(&event) {
            close_dialog();
            files::read(&event, Box::new(move |name, bytes| open_file(draft, &name, bytes)));
        }
    });
}

pub fn spreadsheet(draft: Draft) -> AnyView {
    let (pasted, joins, refusal) =
        (RwSignal::new(String::new()), RwSignal::new(1), RwSignal::new(String::new()));
    let load =
        move |table: Vec<u8>| match draft.load_table(table, Side::BOTH[joins.get_untracked()]) {
            Ok(()) => close_dialog(),
            Err(why) => refusal.set(format!("Nothing was loaded.\n{why}")),
        };
    let sides = Signal::stored(draft.glance.read_untracked().side_names.to_vec());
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
                <button type="button" class="primary" on:click=move |_| load(pasted.get().into())>"Load"</button>
                {file_button("Choose a file…", ".csv,.tsv,.txt", move |_, bytes| load(bytes))}
            </div>
            <p class="message problem lines" role="alert">{live(move || refusal.get())}</p>
        </div>
    }
    .into_any()
}
