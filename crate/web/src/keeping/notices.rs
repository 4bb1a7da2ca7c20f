//! The line that says what has just happened, and the warning that work is not being saved.

use leptos::prelude::*;
use oddsmith_forms::keeping::Saved;

use super::Keeping;
use crate::browser::{self, Delay, address};
use crate::reactive::{lasting, live, when};
use crate::share::download_button;
use crate::widgets::{Icon, icon};

const BRIEF_MS: u64 = 8000;
const UNSAVED: &str = "The browser’s storage is full or denied, so your work is not being saved. Download it to keep it.";
const COPIED: &str =
    "Another browser tab has changed this work too. Both versions are kept, under Recent.";

#[derive(Clone)]
struct Notice {
    text: String,
    is_problem: bool,
    /// The draft whose last step its Undo takes back.
    undo: Option<Keeping>,
}

/// The page has one set, since a notice follows the reader wherever the change was.
#[derive(Clone, Copy)]
pub struct Notices {
    notice: RwSignal<Option<Notice>>,
    unsaved: RwSignal<Option<Keeping>>,
    fading: Delay,
    /// The draft that the keyboard's undo is for.
    pub(super) last_changed: StoredValue<Option<Keeping>>,
}

impl Notices {
    pub fn get() -> Notices {
        lasting("notices", || Notices {
            notice: RwSignal::new(None),
            unsaved: RwSignal::new(None),
            fading: Delay::new(),
            last_changed: StoredValue::new(None),
        })
    }

    fn show(self, notice: Option<Notice>) {
        self.fading.cancel();
        self.notice
            .maybe_update(|shown| std::mem::replace(shown, notice).is_some() || shown.is_some());
    }

    pub fn say(self, text: String) {
        self.show(Some(Notice { text, is_problem: false, undo: None }));
    }

    pub fn refuse(self, text: String) {
        self.show(Some(Notice { text, is_problem: true, undo: None }));
    }

    pub fn offer_undo(self, text: String, keeping: Keeping) {
        self.show(Some(Notice { text, is_problem: false, undo: Some(keeping) }));
    }

    /// Like `offer_undo`, but the notice soon goes: it covers the form, and the change is visible anyway.
    pub(super) fn offer_undo_briefly(self, text: String, keeping: Keeping) {
        self.offer_undo(text, keeping);
        self.fading.run(BRIEF_MS, move || self.show(None));
    }

    /// Removes the notices, when the tab or the address that they were about is left.
    pub fn clear(self) {
        self.show(None);
        self.last_changed.set_value(None);
    }

    pub(super) fn after_a_change(self, keeping: Keeping, saved: Saved) {
        self.last_changed.set_value(Some(keeping));
        // An earlier notice's Undo would now take back something else.
        if self.notice.read_untracked().as_ref().is_some_and(|notice| notice.text != COPIED) {
            self.show(None);
        }
        if saved == Saved::AsACopy {
            self.say(COPIED.into());
        }
        self.note_saving(keeping);
    }

    /// Warns once each time that saving stops working. An embed saves nothing, and needs no warning.
    pub(super) fn note_saving(self, keeping: Keeping) {
        let is_saved = keeping.keeper.read_untracked().unsaved().is_none();
        if keeping.is_unsaved.get_untracked() == is_saved && address::embedded().is_none() {
            keeping.is_unsaved.set(!is_saved);
            self.unsaved.set((!is_saved).then_some(keeping));
        }
    }
}

/// In an embed only problems are shown, and they take no room while there are none.
pub fn notices() -> AnyView {
    let Notices { notice, unsaved, .. } = Notices::get();
    let shown = move || notice.get().filter(|it| it.is_problem || address::embedded().is_none());
    let undo = move |_| {
        notice.get().and_then(|notice| notice.undo).into_iter().for_each(Keeping::undo);
        browser::focus("#redo");
    };
    let news = move || {
        view! {
            <div class="notice" class:problem=move || shown().is_some_and(|notice| notice.is_problem)>
                <p>{live(move || shown().map(|notice| notice.text))}</p>
                {when(move || shown().is_some_and(|notice| notice.undo.is_some()), move || view! { <button type="button" class="small" on:click=undo>"Undo"</button> })}
                {dismiss_button(Callback::new(move |()| notice.set(None)))}
            </div>
        }
    };
    let warning = move || {
        view! {
            <div class="notice problem unsaved">
                <p>{UNSAVED}</p>
                {download_button("Download", move || unsaved.get()?.unsaved_file())}
                {dismiss_button(Callback::new(move |()| unsaved.set(None)))}
            </div>
        }
    };
    view! {
        <div class="notices" role="status">
            {when(move || unsaved.read().is_some(), warning)}
            {when(move || shown().is_some(), news)}
        </div>
    }
    .into_any()
}

pub(super) fn dismiss_button(dismiss: Callback<()>) -> AnyView {
    view! { <button type="button" class="quiet square small" aria-label="Dismiss" on:click=move |_| dismiss.run(())>{icon(Icon::Close)}</button> }.into_any()
}
