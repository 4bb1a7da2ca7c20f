//! The form as the user has it: saved as it changes, and with a way back from a replacement.

use leptos::prelude::*;
use oddsmith::duel::{Field, Form};

use crate::browser::convention;
use crate::browser::storage::Shelf;
use crate::widgets::{Entry, Notice};

const SAVE: &str = "duel";

#[derive(Clone, Copy)]
pub struct Draft {
    pub form: RwSignal<Form>,
    pub notice: RwSignal<Option<Notice>>,
    replaced: StoredValue<Option<Form>>,
    /// Whether the form holds work that `replaced` does not.
    edited: StoredValue<bool>,
}

impl Draft {
    pub fn restore() -> Draft {
        // This tab's own copy comes first, so that two tabs each reload what they had.
        let save = Shelf::ThisTab.get(SAVE).or_else(|| Shelf::Lasting.get(SAVE));
        let (form, notice) = match save.as_deref().map(Form::from_save) {
            Some(Ok(form)) => (form, None),
            Some(Err(problem)) => (Form::new(convention()), Some(Notice::problem(problem))),
            None => (Form::new(convention()), None),
        };
        Draft {
            form: RwSignal::new(form),
            notice: RwSignal::new(notice),
            replaced: StoredValue::new(None),
            edited: StoredValue::new(true),
        }
    }

    pub fn entry(self, field: Field) -> Memo<Entry> {
        Memo::new(move |_| {
            let form = self.form.read();
            Entry {
                text: form.text(field).into(),
                problem: form.problem(field),
                remark: form.remark(field),
            }
        })
    }

    pub fn edit(self, change: impl FnOnce(&mut Form)) {
        // The notice spoke of a form that is now changed, but its way back still works.
        if !self.edited.get_value() && self.notice.read_untracked().is_some() {
            self.notice
                .set(Some(Notice::with_action("Your earlier form is kept.", "Bring it back")));
        }
        self.edited.set_value(true);
        self.form.update(change);
        self.save();
    }

    /// A change that throws work away, and so can be undone. Several in a row are undone together.
    pub fn replace(self, what_happened: String, change: impl FnOnce(&mut Form)) {
        let before = self.form.get_untracked();
        self.form.update(change);
        if self.form.with_untracked(|form| *form == before) {
            return;
        }
        if self.edited.get_value() {
            self.replaced.set_value(Some(before));
        }
        self.edited.set_value(false);
        self.notice.set(Some(Notice::with_action(what_happened, "Undo")));
        self.save();
    }

    /// Changes places with what was replaced, so that doing it again redoes.
    pub fn undo(self) {
        let Some(other) = self.replaced.get_value() else { return };
        let redoing =
            self.notice.get_untracked().is_some_and(|notice| notice.action == Some("Redo"));
        self.replaced.set_value(Some(self.form.get_untracked()));
        self.edit(|form| *form = other);
        let (text, action) = if redoing { ("Redone.", "Undo") } else { ("Undone.", "Redo") };
        self.notice.set(Some(Notice::with_action(text, action)));
    }

    fn save(self) {
        let save = self.form.with_untracked(Form::to_save);
        Shelf::ThisTab.set(SAVE, &save);
        Shelf::Lasting.set(SAVE, &save);
    }
}
