//! Named saves: whole fights, sides and units. Each has a key of its own in the browser's storage, and
//! none is replaced unasked, so two tabs cannot undo each other's.

use leptos::prelude::*;
use oddsmith_base::Side;
use oddsmith_base::text::one_line;
use oddsmith_forms::draft::Draft;
use oddsmith_forms::keeping::{Area, Storage};
use oddsmith_forms::party::{Editor, Piece, Work};

use super::Editing;
use crate::browser::{self, STORAGE};
use crate::keeping::{SavedRow, WithDeleted, saved_list};
use crate::reactive::{afresh, effect, live, when};
use crate::share::download_button;
use crate::widgets::{Entry, TextField, close_dialog, options};

/// The start of each kind's keys, and its heading.
const FIGHTS: (&str, &str) = ("fight.", "Fights");
const SIDES: (&str, &str) = ("side.", "Sides");
const UNITS: (&str, &str) = ("unit.", "Units");

#[derive(Clone, PartialEq)]
enum SaveResult {
    Said(String),
    NameTaken,
    Refused,
}

#[derive(Clone, Copy)]
struct Saves {
    editing: Editing,
    outcome: RwSignal<Option<SaveResult>>,
    changed: Trigger,
}

fn names_in(storage: &dyn Storage, start: &str) -> Vec<String> {
    let mut names = storage.keys_after(start);
    names.sort_by_cached_key(|name| name.to_lowercase());
    names
}

/// Each name with its save.
pub fn saved_fights() -> Vec<(String, String)> {
    let with_save = |name: String| {
        STORAGE.get(Area::Lasting, &format!("{}{name}", FIGHTS.0)).map(|save| (name, save))
    };
    names_in(&STORAGE, FIGHTS.0).into_iter().filter_map(with_save).collect()
}

pub fn content(editing: Editing) -> AnyView {
    let saves = Saves { editing, outcome: RwSignal::new(None), changed: Trigger::new() };
    browser::listen("storage", move |_: web_sys::Event| saves.changed.notify());
    let lists = move || {
        saves.changed.track();
        untrack(|| [FIGHTS, SIDES, UNITS].map(|kind| saves.list(kind)).into_any())
    };
    view! { <div class="choices">{saves.form()}{afresh(lists)}</div> }.into_any()
}

impl Saves {
    /// `piece` is `None` for the whole fight.
    fn save(self, piece: Option<Piece>, name: &str, replaces: bool) {
        let ((start, _), work) = match piece {
            None => (FIGHTS, self.editing.kept.draft.get()),
            Some(piece) => (
                if piece.is_side() { SIDES } else { UNITS },
                self.editing.with(|it| it.cut(&piece)),
            ),
        };
        let (name, save) = (one_line(name), work.save());
        let key = format!("{start}{name}");
        self.outcome.set(Some(match STORAGE.get(Area::Lasting, &key) {
            _ if name.is_empty() => SaveResult::Said("Type a name first.".into()),
            Some(other) if other != save && !replaces => SaveResult::NameTaken,
            _ if STORAGE.set(Area::Lasting, &key, &save) => {
                SaveResult::Said(format!("Saved “{name}”."))
            }
            _ => SaveResult::Refused,
        }));
        self.changed.notify();
        browser::focus("#save");
    }

    fn form(self) -> AnyView {
        let Saves { editing, outcome, .. } = self;
        let pieces = StoredValue::new(editing.with(Editor::pieces));
        let label =
            |it: &Piece| format!("{}: {}", if it.is_side() { "Side" } else { "Unit" }, it.name);
        let labels = ["The whole fight".to_owned()]
            .into_iter()
            .chain(pieces.get_value().iter().map(label))
            .collect();
        let (what, name) = (RwSignal::new(0_usize), RwSignal::new(String::new()));
        let piece = move || pieces.read_value().get(what.get().checked_sub(1)?).cloned();
        effect(move || {
            name.set(piece().map_or_else(|| editing.kept.draft.read().name(), |it| it.name))
        });
        let save = move |replaces: bool| self.save(piece(), &name.get(), replaces);
        let rename = Callback::new(move |text| {
            name.set(text);
            outcome.set(None);
        });
        let words = move || {
            Some(match outcome.get()? {
                SaveResult::Said(words) => words,
                SaveResult::NameTaken => "There is another save of that name. Change the name, or replace it.".into(),
                SaveResult::Refused => "The browser’s storage is full or denied, so nothing was saved. Download the fight to keep it.".into(),
            })
        };
        let on_enter = move |event: web_sys::KeyboardEvent| {
            if event.key() == "Enter"
                && event_target::<web_sys::Element>(&event).id() == "save-name"
            {
                event.prevent_default();
                save(false);
            }
        };
        let entry = Memo::new(move |_| Entry { text: name.get(), problem: None, remark: None });
        view! {
            <div class="saving" on:keydown=on_enter>
                {options("What to save", Signal::stored(labels), what)}
                <TextField id="save-name".to_owned() label="Save as" entry on_input=rename words=true />
                <button type="button" id="save" class="primary" on:click=move |_| save(false)>"Save"</button>
            </div>
            <div class="actions">
                <p role="status">{live(words)}</p>
                {when(move || outcome.get() == Some(SaveResult::NameTaken), move || view! { <button type="button" class="small" on:click=move |_| save(true)>"Replace it"</button> })}
                {when(move || outcome.get() == Some(SaveResult::Refused), move || download_button("Download", move || editing.kept.keeping.file()))}
            </div>
        }
        .into_any()
    }

    fn list(self, kind @ (start, heading): (&'static str, &'static str)) -> Option<AnyView> {
        let sides = self.editing.with(Editor::side_names);
        let ways = if kind == FIGHTS { vec![None] } else { Side::BOTH.map(Some).into() };
        let row = |name: String| {
            let button = |&side: &Option<Side>| {
                let label =
                    side.map_or("Open".into(), |side| format!("Add to {}", side.of(&sides)));
                let name = name.clone();
                (label, Callback::new(move |()| self.take(start, &name, side)))
            };
            let (key, buttons) =
                (Some(format!("{start}{name}")), ways.iter().map(button).collect());
            SavedRow { name, about: String::new(), key, buttons, on_change: None }
        };
        let rows: Vec<SavedRow> = names_in(&WithDeleted, start).into_iter().map(row).collect();
        (!rows.is_empty()).then(|| view! { <h3>{heading}</h3>{saved_list(rows)} }.into_any())
    }

    /// Opens a save, or adds it to a side.
    fn take(self, start: &str, name: &str, side: Option<Side>) {
        let save = STORAGE.get(Area::Lasting, &format!("{start}{name}")).unwrap_or_default();
        let done = Work::from_save(&save).and_then(|work| match side {
            None => {
                self.editing.open(work, &format!("“{name}”"));
                Ok(())
            }
            Some(side) => self.editing.attempt(|editor| {
                editor.add_piece(&work, side).map(|()| format!("Added “{name}”."))
            }),
        });
        done.map_or_else(|why| self.outcome.set(Some(SaveResult::Said(why))), |()| close_dialog());
    }
}
