//! The editor as the user has it, saved as it changes.

use leptos::prelude::*;
use oddsmith::battle::editor::{Edit, Editor, Work};
use oddsmith::link::{Link, LinkError};

use crate::browser::convention;
use crate::browser::storage::Shelf;
use crate::share::File;
use crate::widgets::Notice;

const SAVE: &str = "party";
/// The last work of the user's own that something else was opened over.
pub const REPLACED: &str = "party.replaced";
const UNDO: &str = "Undo";
const DOWNLOAD: &str = "Download";

#[derive(Clone, Copy)]
pub struct Draft {
    pub editor: RwSignal<Editor>,
    pub work: Memo<Work>,
    pub notice: RwSignal<Option<Notice>>,
    /// Whether the user has heard that the browser keeps nothing.
    warned: StoredValue<bool>,
}

impl Draft {
    pub fn of(work: Work) -> Draft {
        let editor = RwSignal::new(Editor::new(work, convention()));
        let work = Memo::new(move |_| editor.read().work().clone());
        Draft { editor, work, notice: RwSignal::new(None), warned: StoredValue::new(false) }
    }

    pub fn restore() -> Draft {
        // This tab's own copy comes first, so that two tabs each reload what they had.
        let saved = |key| {
            Some(Work::from_save(&Shelf::ThisTab.get(key).or_else(|| Shelf::Lasting.get(key))?))
        };
        let save = saved(SAVE).transpose();
        let draft = Draft::of(save.clone().ok().flatten().unwrap_or_default());
        draft.notice.set(save.err().map(Notice::problem));
        if let Some(Ok(replaced)) = saved(REPLACED) {
            draft.editor.write().remember(replaced);
        }
        draft
    }

    pub fn link(self) -> Link {
        self.work.read().to_link(convention())
    }

    pub fn file(self) -> File {
        let work = self.work.get_untracked();
        File {
            name: format!("{}.toml", oddsmith::summary::file_stem(&work.name())),
            kind: "application/toml",
            content: work.text,
        }
    }

    pub fn change<T>(self, change: impl FnOnce(&mut Editor) -> T) -> T {
        let before = self.work.get_untracked();
        let result = change(&mut self.editor.write());
        self.after_change(&before);
        result
    }

    fn after_change(self, before: &Work) {
        let (text, has_changed) =
            (self.editor.write_untracked().take_notice(), *self.work.read_untracked() != *before);
        match text {
            Some(text) if has_changed => self.notice.set(Some(Notice::with_action(text, UNDO))),
            Some(text) => self.notice.set(Some(Notice::problem(text))),
            // Its Undo would now take back something else.
            None if has_changed
                && self
                    .notice
                    .read_untracked()
                    .as_ref()
                    .is_some_and(|it| it.action != Some(DOWNLOAD)) =>
            {
                self.notice.set(None)
            }
            None => {}
        }
        if has_changed {
            self.save(&[Shelf::ThisTab, Shelf::Lasting]);
        }
    }

    pub fn press(self, edit: &Edit, text: &str) {
        self.change(|editor| editor.press(edit, text));
    }

    fn save(self, shelves: &[Shelf]) {
        let save = self.work.with_untracked(Work::to_save);
        let kept = shelves.iter().filter(|shelf| shelf.set(SAVE, &save)).count() == shelves.len();
        if !kept && !self.warned.get_value() && crate::browser::address::embedded().is_none() {
            let text = "The browser’s storage is full or denied, so your work is not being saved. Download it to keep it.";
            self.notice
                .set(Some(Notice { is_problem: true, ..Notice::with_action(text, DOWNLOAD) }));
        }
        self.warned.set_value(!kept);
    }

    /// The button of the notice.
    pub fn take_offer(self) {
        match self.notice.get_untracked().and_then(|notice| notice.action) {
            Some(DOWNLOAD) => _ = self.file().save(),
            _ => {
                self.change(Editor::undo);
                crate::browser::focus("#redo");
            }
        }
    }

    /// Whether it differs from what is there.
    fn replace(self, work: Work, what_happened: String, shelves: &[Shelf]) -> bool {
        let before = self.work.get_untracked();
        let differs = self.editor.write().open(work);
        if differs {
            if !before.is_a_preset() {
                [Shelf::ThisTab, Shelf::Lasting]
                    .iter()
                    .for_each(|shelf| _ = shelf.set(REPLACED, &before.to_save()));
            }
            self.notice.set(Some(Notice::with_action(what_happened, UNDO)));
            self.save(shelves);
        }
        differs
    }

    pub fn open(self, work: Work, what: &str) {
        self.replace(work, format!("Opened {what}."), &[Shelf::ThisTab, Shelf::Lasting]);
    }

    pub fn refuse(self, why: &str) {
        self.notice.set(Some(Notice::problem(format!("{why} Your fight is as it was."))));
    }

    /// Whether the link could be opened. Only looking at one leaves the lasting save as it is.
    pub fn open_link(self, link: Result<Link, LinkError>) -> bool {
        match link.and_then(|link| Ok((Work::from_link(&link)?, link.version_note()))) {
            Ok((work, version_note)) => {
                let had_work = !self.work.read_untracked().is_a_preset();
                if work.to_link(convention()) != untrack(|| self.link()) {
                    self.replace(
                        work,
                        version_note.clone().unwrap_or("Opened the link.".into()),
                        &[Shelf::ThisTab],
                    );
                }
                if !had_work {
                    self.notice.set(
                        version_note
                            .map(|note| Notice { is_problem: false, ..Notice::problem(note) }),
                    );
                }
                true
            }
            Err(error) => {
                self.refuse(&error.to_string());
                false
            }
        }
    }
}
