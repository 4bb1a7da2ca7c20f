//! Named saves: whole fights, sides and units. Each has a key of its own in the browser's storage, and
//! none is replaced unasked, so two tabs cannot undo each other's.

use leptos::prelude::*;
use oddsmith::Side;
use oddsmith::battle::editor::{Ask, Work};
use oddsmith::summary::one_line;

use super::Draft;
use super::desk::ask;
use super::draft::REPLACED;
use crate::browser::{self, storage::Shelf};
use crate::share::download_button;
use crate::widgets::{Entry, TextField, afresh, close_dialog, effect, live, options, when};

/// The start of their keys, and their heading.
const KINDS: [(&str, &str); 3] = [("fight.", "Fights"), ("side.", "Sides"), ("unit.", "Units")];

#[derive(Clone, PartialEq)]
enum Outcome {
    None,
    Said(String),
    Taken,
    Refused,
    /// With its key and what it held, to bring it back.
    Deleted(String, String),
}

#[derive(Clone, Copy)]
struct Saves {
    draft: Draft,
    outcome: RwSignal<Outcome>,
    changed: Trigger,
}

/// Each name with its save.
pub fn saved_fights() -> Vec<(String, String)> {
    let with_save = |name: String| {
        Shelf::Lasting.get(&format!("{}{name}", KINDS[0].0)).map(|save| (name, save))
    };
    Shelf::Lasting.names(KINDS[0].0).into_iter().filter_map(with_save).collect()
}

pub fn content(draft: Draft) -> AnyView {
    let saves = Saves { draft, outcome: RwSignal::new(Outcome::None), changed: Trigger::new() };
    browser::listen("storage", move |_: web_sys::Event| saves.changed.notify());
    view! { <div class="choices">{saves.keeper()}{afresh(move || saves.shelves())}</div> }
        .into_any()
}

impl Saves {
    fn keeper(self) -> AnyView {
        let Saves { draft, outcome, changed } = self;
        let pieces = StoredValue::new(ask::<Vec<(String, bool)>>(Ask::Pieces));
        let label = |(name, is_side): &(String, bool)| {
            format!("{}: {name}", if *is_side { "Side" } else { "Unit" })
        };
        let labels = ["The whole fight".to_owned()]
            .into_iter()
            .chain(pieces.get_value().iter().map(label))
            .collect();
        let (what, name) = (RwSignal::new(0_usize), RwSignal::new(String::new()));
        let piece = move || pieces.read_value().get(what.get().checked_sub(1)?).cloned();
        effect(move || name.set(piece().map_or_else(|| ask(Ask::Name), |piece| piece.0)));
        let keep = move |replaces: bool| {
            let (kind, work) = match piece() {
                None => (0, draft.work.get()),
                Some((_, is_side)) => (if is_side { 1 } else { 2 }, ask(Ask::Cut(what.get() - 1))),
            };
            let (name, save) = (one_line(&name.get()), work.to_save());
            let key = format!("{}{name}", KINDS[kind].0);
            outcome.set(match Shelf::Lasting.get(&key) {
                _ if name.is_empty() => Outcome::Said("Type a name first.".into()),
                Some(other) if other != save && !replaces => Outcome::Taken,
                _ if Shelf::Lasting.set(&key, &save) => Outcome::Said(format!("Saved “{name}”.")),
                _ => Outcome::Refused,
            });
            changed.notify();
            browser::focus("#keep");
        };
        let rename = Callback::new(move |text| {
            name.set(text);
            outcome.set(Outcome::None);
        });
        let words = move || {
            match outcome.get() {
            Outcome::None => String::new(),
            Outcome::Said(words) => words,
            Outcome::Taken => "There is another save of that name. Change the name, or replace it.".into(),
            Outcome::Refused => "The browser’s storage is full or denied, so nothing was saved. Download the fight to keep it.".into(),
            Outcome::Deleted(..) => "Deleted.".into(),
        }
        };
        let bring_back = move |_| {
            if let Outcome::Deleted(key, save) = outcome.get() {
                outcome.set(if Shelf::Lasting.set(&key, &save) {
                    Outcome::None
                } else {
                    Outcome::Refused
                });
                changed.notify();
                browser::focus("#keep");
            }
        };
        let on_enter = move |event: web_sys::KeyboardEvent| {
            if event.key() == "Enter"
                && event_target::<web_sys::Element>(&event).id() == "save-name"
            {
                event.prevent_default();
                keep(false);
            }
        };
        let entry = Memo::new(move |_| Entry { text: name.get(), problem: None, remark: None });
        view! {
            <div class="keeper" on:keydown=on_enter>
                {options("What to save", Signal::stored(labels), what)}
                <TextField id="save-name".to_owned() label="Save as" entry on_input=rename words=true />
                <button type="button" id="keep" class="primary" on:click=move |_| keep(false)>"Save"</button>
            </div>
            <div class="actions">
                <p role="status">{live(words)}</p>
                {when(move || outcome.get() == Outcome::Taken, move || view! { <button type="button" class="small" on:click=move |_| keep(true)>"Replace it"</button> })}
                {when(move || outcome.get() == Outcome::Refused, move || download_button("Download", move || Some(draft.file())))}
                {when(move || matches!(outcome.get(), Outcome::Deleted(..)), move || view! { <button type="button" class="small" on:click=bring_back>"Undo"</button> })}
            </div>
        }
        .into_any()
    }

    fn shelves(self) -> AnyView {
        self.changed.track();
        let shelf = |(start, heading): (&'static str, &'static str)| {
            let is_fight = start == KINDS[0].0;
            let mut rows: Vec<_> = Shelf::Lasting
                .names(start)
                .into_iter()
                .map(|name| self.row(format!("{start}{name}"), name, is_fight))
                .collect();
            if is_fight && Shelf::Lasting.get(REPLACED).is_some() {
                rows.push(self.row(
                    REPLACED.into(),
                    "What you had before you last opened something".into(),
                    true,
                ));
            }
            (!rows.is_empty()).then(|| view! { <h3>{heading}</h3><ul class="shelf">{rows}</ul> })
        };
        KINDS.map(shelf).into_any()
    }

    fn row(self, key: String, name: String, is_fight: bool) -> AnyView {
        let Saves { draft, outcome, changed } = self;
        let (key, shown) = (StoredValue::new(key), StoredValue::new(format!("“{name}”")));
        let take = move |side: Option<Side>| {
            let work = Work::from_save(&Shelf::Lasting.get(&key.get_value()).unwrap_or_default());
            let done = work.and_then(|work| match side {
                None => {
                    draft.open(work, &shown.get_value());
                    Ok(())
                }
                Some(side) => draft.add_piece(work, side, &shown.get_value()),
            });
            done.map_or_else(|why| outcome.set(Outcome::Said(why)), |()| close_dialog());
        };
        let delete = move |_| {
            outcome.set(Outcome::Deleted(
                key.get_value(),
                Shelf::Lasting.get(&key.get_value()).unwrap_or_default(),
            ));
            Shelf::Lasting.remove(&key.get_value());
            changed.notify();
            browser::focus("#keep");
        };
        let sides = draft.glance.get_untracked().side_names;
        let ways = if is_fight { vec![None] } else { Side::BOTH.map(Some).into() };
        let button = |side: Option<Side>| {
            let label = side.map_or("Open".into(), |side| format!("Add to {}", side.of(&sides)));
            view! { <button type="button" class="small" on:click=move |_| take(side)>{label}</button> }
        };
        view! {
            <li>
                <bdi>{name}</bdi>
                {ways.into_iter().map(button).collect_view()}
                <button type="button" class="small quiet" on:click=delete>"Delete"</button>
            </li>
        }
        .into_any()
    }
}
