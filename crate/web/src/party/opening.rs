//! Ways in: a preset, the duel, a file and a spreadsheet.

use leptos::prelude::*;
use oddsmith_base::Side;
use oddsmith_base::text::one_line;
use oddsmith_engine::as_scenario::from_duel;
use oddsmith_engine::battle::{PRESETS, Preset, STARTERS};
use oddsmith_engine::text_file::decode;
use oddsmith_forms::party::Work;
use web_sys::Event;

use super::{Editing, refuse};
use crate::browser::{self, files};
use crate::duel::DuelTab;
use crate::reactive::live;
use crate::tab;
use crate::widgets::{close_dialog, file_button, options};

const EXAMPLE: &str = "Name, HP, Attack, Count\nGoblin, 30, 8, 4\nOgre, 120, 22, 1";

pub fn starters(editing: Editing) -> AnyView {
    let starter = move |(name, about, work): (String, String, Result<Work, String>)| {
        let shown = format!("“{name}”");
        let open = move |_| {
            close_dialog();
            work.clone().map_or_else(|why| refuse(&why), |work| editing.open(work, &shown));
        };
        view! { <button type="button" class="starter" on:click=open><b>{name}</b>" "<small>{about}</small></button> }
    };
    let built_in = |name: String, preset: &Preset| {
        starter((name, preset.about.into(), Ok(Work::of(preset.text))))
    };
    let mut own: Vec<_> = STARTERS.iter().map(|blank| built_in(blank.id.into(), blank)).collect();
    own.push(starter((
        "From the Duel tab".into(),
        "Its two fighters and its rules".into(),
        the_duel(),
    )));
    let examples =
        PRESETS.iter().map(|preset| built_in(Work::of(preset.text).name(), preset)).collect_view();
    view! {
        <div class="choices">
            <div class="starters">{own}</div>
            <h3>"Examples"</h3>
            <div class="starters">{examples}</div>
        </div>
    }
    .into_any()
}

fn the_duel() -> Result<Work, String> {
    let duel = tab::state::<DuelTab>().0.draft.draft.read_untracked().read_fight();
    let duel = duel.map_err(|_| "The Duel tab has a mistake in it.".to_owned())?;
    from_duel(&duel)
        .map(|text| Work::of(&text))
        .map_err(|why| why.iter().map(|it| it.message.as_str()).collect())
}

pub fn open_file(editing: Editing, name: &str, bytes: &[u8]) {
    let (shown, lower) = (format!("“{}”", one_line(name)), name.to_lowercase());
    let opened = match [".csv", ".tsv", ".xlsx", ".xls", ".ods"]
        .iter()
        .any(|ending| lower.ends_with(ending))
    {
        true => editing.load_table(bytes, Side::B),
        false => decode(bytes)
            .and_then(|text| Work::from_file(&text))
            .map(|work| editing.open_file(work, &shown)),
    };
    opened.unwrap_or_else(|why| refuse(&format!("{shown} cannot be opened.\n{why}\n")));
}

pub fn accept_drops(editing: Editing) {
    browser::listen("dragover", |event: Event| _ = files::claim(&event));
    browser::listen("drop", move |event: Event| {
        if files::claim(&event) {
            close_dialog();
            files::read(&event, Box::new(move |name, bytes| open_file(editing, &name, &bytes)));
        }
    });
}

pub fn spreadsheet(editing: Editing) -> AnyView {
    let (pasted, joins, refusal) =
        (RwSignal::new(String::new()), RwSignal::new(1), RwSignal::new(String::new()));
    let load =
        move |table: Vec<u8>| match editing.load_table(&table, Side::BOTH[joins.get_untracked()]) {
            Ok(()) => close_dialog(),
            Err(why) => refusal.set(format!("Nothing was loaded.\n{why}")),
        };
    let sides = Signal::stored(editing.with(|editor| editor.side_names()).to_vec());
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
