//! The editor, with its scenario saved as it changes.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::d20::Library;
use oddsmith_forms::party::{Edit, Editor, Work};

use super::picker::Contents;
use super::rpg_maker::ProjectImport;
use super::stat_block::StatBlock;
use crate::browser::{Delay, convention};
use crate::import::OfferedFile;
use crate::keeping::{Kept, Notices, Replacement};
use crate::widgets::Handlers;

/// In a scenario of more bytes than this, a check after each keystroke would hold up the typing.
const LONG_TEXT: usize = 40_000;
const TYPING_PAUSE_MS: u64 = 400;

/// A field's id and edit, and its text.
type Keystroke = (String, Edit, String);

#[derive(Clone, Copy)]
pub struct Editing {
    pub kept: Kept<Work>,
    editor: StoredValue<Editor>,
    /// Tells the views of a change of the editor, or of what it shows.
    changed: Trigger,
    showing: Delay,
    /// The latest keystroke in a long scenario, until the typing pauses or something else is done.
    held: StoredValue<Option<Keystroke>>,
    pause: Delay,
    /// Whether the scenario has been replaced, and not edited, since it was last run.
    pub is_opening: StoredValue<bool>,
    /// A table that has been opened or dropped, for its dialog.
    pub offered: RwSignal<Option<OfferedFile>>,
    pub stat_block: StatBlock,
    pub project: ProjectImport,
    pub contents: Memo<Contents>,
}

impl Editing {
    pub fn new(kept: Kept<Work>) -> Editing {
        let editor = StoredValue::new(Editor::new(kept.draft.get_untracked(), convention()));
        let changed = Trigger::new();
        // While the scenario has a mistake, they stay as they last were.
        let contents = Memo::new(move |before: Option<&Contents>| {
            changed.track();
            let now = editor.read_value().catalog().map(|catalog| Contents::of(catalog));
            now.or_else(|| before.cloned()).unwrap_or_default()
        });
        let editing = Editing {
            kept,
            editor,
            changed,
            contents,
            showing: Delay::new(),
            held: StoredValue::new(None),
            pause: Delay::new(),
            is_opening: StoredValue::new(true),
            offered: RwSignal::new(None),
            stat_block: StatBlock::new(),
            project: ProjectImport::new(),
        };
        kept.keeping.on_replace(move |replacement| {
            let work = kept.draft.get_untracked();
            editing.held.set_value(None);
            editing.editor.update_value(|editor| match replacement {
                Replacement::Step => editor.set_work(work),
                Replacement::Opened => editor.open(work),
            });
            editing.is_opening.set_value(true);
            editing.changed.notify();
        });
        editing
    }

    /// Reads the editor, now and after each change.
    pub fn with<T>(self, read: impl FnOnce(&Editor) -> T) -> T {
        self.changed.track();
        self.editor.with_value(read)
    }

    /// Makes a change one step of the history, or a part of `field`'s. What it gives is told to the user.
    fn record(self, field: Option<&str>, change: impl FnOnce(&mut Editor) -> Option<String>) {
        let (said, work) = {
            let mut editor = self.editor.write_value();
            let said = change(&mut editor).into_iter().chain(editor.take_notice());
            (said.reduce(|one, other| format!("{one} {other}")), editor.work().clone())
        };
        match (self.kept.set(work, field), said) {
            (true, Some(said)) => Notices::get().offer_undo(said, self.kept.keeping),
            (false, Some(said)) => Notices::get().say(said),
            (_, None) => {}
        }
    }

    fn change(self, change: impl FnOnce(&mut Editor) -> Option<String>) {
        self.enter_held();
        self.record(None, change);
        self.changed.notify();
    }

    /// Makes a change that may be refused. From `change`, `Ok` holds the notice to show, and `Err` the reason.
    pub fn attempt(
        self,
        change: impl FnOnce(&mut Editor) -> Result<String, String>,
    ) -> Result<(), String> {
        let mut refusal = None;
        self.change(|editor| change(editor).map_err(|why| refusal = Some(why)).ok());
        refusal.map_or(Ok(()), Err)
    }

    pub fn set_library(self, library: Arc<Library>) {
        self.editor.update_value(|editor| editor.set_library(library));
        self.changed.notify();
    }

    pub fn press(self, edit: Edit) {
        self.press_with(&edit, "");
    }

    fn press_with(self, edit: &Edit, text: &str) {
        self.change(|editor| {
            editor.press(edit, text);
            None
        });
    }

    pub fn type_in(self, id: &str, edit: &Edit, text: &str) {
        if self.held.with_value(|held| held.as_ref().is_some_and(|held| held.0 != id)) {
            self.enter_held();
        }
        self.held.set_value(Some((id.into(), edit.clone(), text.into())));
        if self.editor.read_value().work().text.len() > LONG_TEXT {
            // It is shown in the same task, or the field would lose a key that is pressed in between.
            self.pause.run(TYPING_PAUSE_MS, move || {
                self.enter_held();
                self.changed.notify();
            });
        } else {
            // Checking a keystroke and showing what follows from it are a task each, so that neither is long.
            self.enter_held();
            self.showing.run(0, move || self.changed.notify());
        }
    }

    fn enter_held(self) {
        let Some((id, edit, text)) = self.held.write_value().take() else { return };
        self.record(Some(&id), |editor| {
            editor.type_in(&id, &edit, &text);
            None
        });
    }

    /// What follows from leaving a field is undone with its keystrokes.
    pub fn leave_field(self) {
        self.enter_held();
        let field = self.editor.read_value().typed_field().map(String::from);
        self.record(field.as_deref(), |editor| {
            editor.finish_typing();
            None
        });
        self.kept.keeping.end_typing();
        self.changed.notify();
    }

    pub fn handlers(self) -> Handlers<Edit> {
        Handlers {
            press: Callback::new(move |(edit, text): (Edit, String)| self.press_with(&edit, &text)),
            type_in: Callback::new(move |(id, edit, text): (String, Edit, String)| {
                self.type_in(&id, &edit, &text);
            }),
            leave: Callback::new(move |()| self.leave_field()),
            show: None,
        }
    }

    /// `what` names it for the notice.
    pub fn open(self, work: Work, what: &str) {
        self.kept.open(work, format!("Opened {what}."));
    }

    pub fn open_file(self, work: Work, what: &str) {
        self.editor.update_value(|editor| editor.open_file(work.clone()));
        let mistake = self.editor.with_value(|editor| editor.problems().first().cloned());
        let said =
            mistake.map(|mistake| format!(" It has a mistake: {mistake}")).unwrap_or_default();
        self.kept.open(work, format!("Opened {what}.{said}"));
        self.changed.notify();
    }

    /// With neither, the results are about the journey, or else the first encounter.
    pub fn pick_fight(self, encounter: Option<&str>, level: Option<f64>) {
        self.is_opening.set_value(true);
        self.change(|editor| {
            editor.pick_fight(encounter, level);
            None
        });
    }

    /// Each path with its value as TOML.
    pub fn apply(self, said: String, changes: Vec<(String, String)>) {
        self.change(|editor| {
            editor.set_values(changes);
            Some(said)
        });
    }
}

pub fn refuse(why: &str) {
    Notices::get().refuse(format!("{why} Your fight is as it was."));
}
