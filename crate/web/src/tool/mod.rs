//! A tool of `oddsmith_forms::tool` on the page. Nothing here knows what the tool is about.

mod exhibits;
mod panel;

pub use panel::panel;

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_forms::link::Link;
use oddsmith_forms::tool::{Edit, Part, Response, Session, ToolDraft};

use crate::browser::{self, address, convention, fresh_seed};
use crate::import::OfferedFile;
use crate::keeping::{Kept, Notices};
use crate::questions::FightTab;
use crate::running::{Runner, Started};
use crate::widgets::{Handlers, parts};

const TYPING_PAUSE_MS: u64 = 120;

/// A tool's session, with its fields saved as they change and its job kept in step with them.
#[derive(Clone, Copy)]
pub struct ToolView {
    session: StoredValue<Session>,
    /// `None` for a panel that has no fields.
    kept: Option<Kept<ToolDraft>>,
    fight_tab: Option<FightTab>,
    runner: Runner,
    page: RwSignal<Arc<Part>>,
    can_be_shared: RwSignal<bool>,
    /// A table that has been opened as a file, for its dialog.
    offered: RwSignal<Option<OfferedFile>>,
}

impl ToolView {
    pub fn start(kept: Kept<ToolDraft>, fight_tab: Option<FightTab>) -> ToolView {
        let tool = ToolView {
            kept: Some(kept),
            ..ToolView::without_saves(kept.draft.get_untracked(), fight_tab)
        };
        kept.keeping.on_replace(move |_| {
            tool.change(|session| session.set_draft(kept.draft.get_untracked()));
        });
        tool
    }

    fn without_saves(draft: ToolDraft, fight_tab: Option<FightTab>) -> ToolView {
        ToolView {
            session: StoredValue::new(Session::new(draft, convention(), fresh_seed())),
            kept: None,
            fight_tab,
            runner: Runner::new(),
            page: RwSignal::default(),
            can_be_shared: RwSignal::new(false),
            offered: RwSignal::new(None),
        }
    }

    fn draft(self) -> ToolDraft {
        self.session.with_value(Session::draft)
    }

    /// A change that is not the user's edit. The fields may follow it, and that is no step to undo.
    pub fn change(self, change: impl FnOnce(&mut Session)) {
        self.session.update_value(change);
        self.kept.into_iter().for_each(|kept| kept.amend(self.draft()));
        self.refresh();
    }

    pub fn set_fight(self, fight: &Link) {
        self.change(|session| session.set_fight(fight));
    }

    /// `field` is the id of the field that `text` was typed in, if it was.
    fn edit(self, edit: &Edit, text: &str, field: Option<&str>) {
        let response = self.session.write_value().edit(edit, text);
        self.respond(response, field);
    }

    fn respond(self, response: Response, field: Option<&str>) {
        match (&response, self.kept) {
            (Response::Opened(said), Some(kept)) => kept.open(self.draft(), said.clone()),
            (Response::Changed(said), Some(kept)) => {
                kept.edit_and_say(said.clone(), |draft| *draft = self.draft());
            }
            (_, Some(kept)) => _ = kept.set(self.draft(), field),
            (_, None) => {}
        }
        self.refresh();
        match (response, self.fight_tab) {
            (Response::Run, _) => self.run(Started::ByTheUser),
            (Response::Refused(why), _) => {
                Notices::get().refuse(format!("{why}\nNothing was changed."))
            }
            (Response::Apply(said, changes), Some(fight_tab)) => {
                fight_tab.apply.run((said, changes));
                self.set_fight(&fight_tab.fight.get_untracked());
            }
            (Response::OpenFight(link), Some(fight_tab)) => fight_tab.open.run(link),
            (Response::Focus(id), _) => browser::focus_soon(&id),
            _ => {}
        }
    }

    /// Shows the session as it now is, and drops or schedules the job to match.
    fn refresh(self) {
        let (session, embedded) = (self.session.read_value(), address::embedded());
        self.page.set(Arc::new(embedded.map_or_else(|| session.page(), |it| session.embedded(it))));
        self.can_be_shared.set(session.fresh_reply().is_some());
        if !session.is_started() {
            self.runner.forget();
        }
        if session.wants_to_run(embedded.is_some()) {
            self.runner.after(TYPING_PAUSE_MS, move || self.run(Started::ByItself));
        }
    }

    fn run(self, started: Started) {
        let job = self.session.write_value().start();
        let Some(job) = job else { return self.refresh() };
        self.runner.start(job, started, move |job| {
            let response = self.session.write_value().take_report(job);
            self.respond(response, None);
        });
    }

    fn handlers(self) -> Handlers<Edit> {
        Handlers {
            press: Callback::new(move |(edit, text): (Edit, String)| self.edit(&edit, &text, None)),
            type_in: Callback::new(move |(id, edit, text): (String, Edit, String)| {
                self.edit(&edit, &text, Some(&id));
            }),
            leave: Callback::new(drop),
            show: Some(Callback::new(move |part| self.exhibit(part))),
        }
    }

    pub fn view(self) -> AnyView {
        self.refresh();
        parts(Memo::new(move |_| self.page.get()), self.handlers())
    }
}
