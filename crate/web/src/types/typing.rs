//! Typing in the chart's cells, as in a spreadsheet: the keys add up to one number, until Enter or
//! a move ends it.

use leptos::prelude::*;
use oddsmith_engine::types::{read_cell, write_cell};
use web_sys::KeyboardEvent;

use super::Draft;
use crate::browser::{self, convention};
use crate::reactive::live;

const FIELD: &str = "multiplier";

/// What has been typed for one cell.
#[derive(Clone)]
struct Entry {
    text: String,
    before: f64,
    /// If so, the arrow keys go on moving among the cells, also from the field.
    began_in_cell: bool,
}

impl Entry {
    fn problem(&self) -> Option<String> {
        read_cell(&self.text, convention()).err()
    }

    /// A mistake leaves the cell as it was, so that `2000` does not store its first three digits.
    fn multiplier(&self) -> f64 {
        read_cell(&self.text, convention()).unwrap_or(self.before)
    }
}

#[derive(Clone, Copy)]
pub struct Cursor {
    draft: Draft,
    place: RwSignal<(usize, usize)>,
    entry: RwSignal<Option<Entry>>,
}

pub fn cell_id((row, column): (usize, usize)) -> String {
    format!("cell-{row}-{column}")
}

impl Cursor {
    pub fn new(draft: Draft) -> Cursor {
        Cursor { draft, place: RwSignal::new((0, 0)), entry: RwSignal::new(None) }
    }

    fn within_chart(self, (row, column): (usize, usize)) -> (usize, usize) {
        let last = self.draft.draft.read().names().len() - 1;
        (row.min(last), column.min(last))
    }

    /// The cell that was last touched.
    pub fn cell(self) -> (usize, usize) {
        self.within_chart(self.place.get())
    }

    fn multiplier(self) -> f64 {
        let (row, column) = self.cell();
        self.draft.draft.read().multiplier(row, column)
    }

    /// `None` too once a reset or an undo has changed the cell.
    fn entry(self) -> Option<Entry> {
        self.entry.get().filter(|entry| entry.multiplier() == self.multiplier())
    }

    pub fn arrive(self, cell: (usize, usize)) {
        self.draft.keeping.end_typing();
        self.place.set(cell);
        self.entry.set(None);
    }

    fn go(self, cell: (usize, usize)) {
        let cell = self.within_chart(cell);
        self.arrive(cell);
        browser::focus(&format!("#{}", cell_id(cell)));
    }

    fn set(self, multiplier: f64) {
        self.write(multiplier, None);
    }

    /// `field` is given for a keystroke, which is undone with the others of its number.
    fn write(self, multiplier: f64, field: Option<&str>) {
        let (row, column) = self.cell();
        self.entry.set(None);
        self.draft.edit(field, |chart| chart.set(row, column, multiplier));
    }

    pub fn click(self, cell: (usize, usize)) {
        // Safari does not focus a button that is clicked.
        self.go(cell);
        self.set(match self.multiplier() {
            1.0 => 2.0,
            2.0 => 0.5,
            0.5 => 0.0,
            _ => 1.0,
        });
    }

    fn type_in(self, text: String, began_in_cell: bool) {
        let entry = match self.entry() {
            Some(entry) => Entry { text, ..entry },
            None => Entry { text, before: self.multiplier(), began_in_cell },
        };
        self.write(entry.multiplier(), Some(FIELD));
        self.entry.set(Some(entry));
    }

    /// A whole number is typed in its cell. Anything else goes on in the field, where it can be seen and mended.
    fn type_in_cell(self, text: String) {
        let is_whole = text.chars().all(|letter| letter.is_ascii_digit());
        self.type_in(text, true);
        if !is_whole {
            browser::focus(&format!("#{FIELD}"));
        }
    }

    /// A mistake holds the cursor, so that it is not dropped unseen.
    fn finish(self, next: (usize, usize)) {
        if self.entry().is_some_and(|entry| entry.problem().is_some()) {
            browser::focus(&format!("#{FIELD}"));
        } else {
            self.go(next);
        }
    }

    pub fn on_key(self, event: KeyboardEvent) {
        let id = event_target::<web_sys::Element>(&event).id();
        let ((row, column), entry, key) = (self.cell(), self.entry(), event.key());
        let in_cell = id == cell_id((row, column));
        let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
        if is_shortcut || event.is_composing() || !(in_cell || id == FIELD) {
            return;
        }
        let moves = in_cell || entry.as_ref().is_some_and(|entry| entry.began_in_cell);
        match (&*key, entry) {
            ("ArrowUp", _) if moves => self.finish((row.saturating_sub(1), column)),
            ("ArrowDown", _) if moves => self.finish((row + 1, column)),
            ("ArrowLeft", _) if moves => self.finish((row, column.saturating_sub(1))),
            ("ArrowRight", _) if moves => self.finish((row, column + 1)),
            // These press the cell's button.
            ("Enter" | " ", None) if in_cell => return,
            ("Enter", _) => self.finish((row, column)),
            ("Escape", Some(entry)) => {
                self.write(entry.before, Some(FIELD));
                self.go((row, column));
            }
            _ if !in_cell => return,
            ("Backspace", Some(Entry { mut text, .. })) => {
                text.pop();
                self.type_in_cell(text);
            }
            ("Backspace" | "Delete", _) => self.set(1.0),
            ("h" | "H", _) | ("/", None) => self.set(0.5),
            (letter, entry) if letter.chars().count() == 1 => {
                self.type_in_cell(entry.map(|entry| entry.text).unwrap_or_default() + letter);
            }
            _ => return,
        }
        event.prevent_default();
    }

    /// For any multiplier in the cell that was last touched.
    pub fn field(self) -> AnyView {
        let label = move || {
            let (chart, (row, column)) = (self.draft.draft.read(), self.cell());
            format!("{} against {}", chart.names()[row], chart.names()[column])
        };
        let text = move || match self.entry() {
            Some(entry) => entry.text,
            None => write_cell(self.multiplier(), convention()),
        };
        let problem = move || self.entry()?.problem();
        // A click in the field places the caret, and the arrow keys then move that.
        let take_arrows = move |_| {
            self.entry.update(|entry| entry.iter_mut().for_each(|it| it.began_in_cell = false));
        };
        // The browser's own history knows only the keys that were typed here, and not their cells.
        let refuse_history = move |event: web_sys::InputEvent| {
            if event.input_type().starts_with("history") {
                event.prevent_default();
            }
        };
        view! {
            <div class="field cell-field" style=move || crate::widgets::number_length(&text())>
                <label for=FIELD>{live(label)}</label>
                <input
                    type="text"
                    id=FIELD
                    autocomplete="off"
                    aria-invalid=move || problem().is_some().to_string()
                    aria-describedby="multiplier-message"
                    prop:value=text
                    on:input=move |event| self.type_in(event_target_value(&event), false)
                    on:beforeinput=refuse_history
                    on:click=take_arrows
                />
                <span id="multiplier-message" class="message problem" aria-live="polite">{live(problem)}</span>
            </div>
        }
        .into_any()
    }
}
