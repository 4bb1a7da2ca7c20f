//! The Duel tab.

mod form;
mod game;
mod guide;
mod handover;
mod odds;
mod own_game;
mod results;
mod rules;

pub use handover::{hand_over, take_over};

use leptos::prelude::*;
use oddsmith_forms::duel::Form;
use oddsmith_forms::link::{DUEL, Link, ToLink};

use crate::browser::{self, convention};
use crate::keeping::{Kept, reset_button};
use crate::questions::{FightTab, waiting_question};
use crate::replay::{Replays, Search, replay_fold};
use crate::share::{EmbedFooter, ShareBar};
use crate::tab::{Embedding, Tab};
use crate::widgets::input_lines;
use odds::Odds;

type Draft = Kept<Form>;

#[derive(Clone, Copy)]
pub struct DuelTab {
    pub draft: Draft,
    odds: Odds,
    fight_tab: FightTab,
}

impl Tab for DuelTab {
    type Draft = Form;
    const ID: &str = DUEL;
    const PURPOSE: &str = "Two fighters and their stats: who wins?";

    fn example() -> Form {
        Form::new(convention())
    }

    fn start(draft: Draft) -> DuelTab {
        let fight_tab = FightTab {
            tab: DUEL,
            fight: Signal::derive(move || draft.keeping.link()),
            apply: Callback::new(move |(said, changes)| apply(draft, said, changes)),
            open: Callback::new(move |link| open_pairing(draft, &link)),
            asked: waiting_question(DUEL),
        };
        DuelTab { draft, odds: Odds::follow(draft), fight_tab }
    }

    fn after_link(self, link: &Link) {
        self.fight_tab.after_link(link);
    }

    fn view(self) -> AnyView {
        let DuelTab { draft, odds, fight_tab } = self;
        odds.catch_up();
        let replays = Replays {
            find: Callback::new(move |pick| Some(odds.replay(pick)?.map(Search::for_battle))),
            sides: Signal::derive(move || Some(odds.names())),
            can_be_fled: false.into(),
        };
        view! {
            <div class="duel">
                <form::DuelForm draft odds />
                <results::Results draft odds><ShareBar source=odds.source() /></results::Results>
                <div class="reading">
                    {replay_fold(replays)}
                    <guide::Working odds />
                    <guide::Guide />
                </div>
            </div>
            <div class="findings">{fight_tab.folds()}</div>
        }
        .into_any()
    }

    fn embedded(self, Embedding { is_editable, note }: Embedding) -> AnyView {
        let DuelTab { draft, odds, .. } = self;
        odds.catch_up();
        let link = Signal::derive(move || match odds.shown.get().filter(|_| !odds.stale.get()) {
            Some(report) => report.link(),
            None => draft.keeping.link(),
        });
        let fields = is_editable.then(|| view! {
            <div class="setup" on:keydown=move |event| form::on_enter(&event, odds)>
                {form::fighters(draft, odds)}
                <div class="actions">{form::calculate_button(odds)}{reset_button(draft.keeping)}</div>
            </div>
        });
        view! {
            {fields}
            {input_lines(odds.summary, is_editable, note)}
            <results::Results draft odds compact=true><EmbedFooter source=odds.source() link /></results::Results>
        }
        .into_any()
    }
}

/// Each change is a field's place with its number.
fn apply(draft: Draft, said: String, changes: Vec<(String, String)>) {
    draft.edit_and_say(said, |form| {
        changes.iter().for_each(|(place, number)| form.set_number(place, number));
    });
}

/// Takes the fighters of a roster's link, and keeps the rules.
fn open_pairing(draft: Draft, link: &Link) {
    let Ok(pairing) = Form::from_link(link, convention()) else { return };
    let mut form = draft.draft.get_untracked();
    form.take_fighters(&pairing);
    draft.open(form, "Opened the pairing.".into());
    browser::reveal("#verdict");
}
