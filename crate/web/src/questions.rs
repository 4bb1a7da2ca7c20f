//! The folds under a fight that ask it further questions. What is inside them is only in the `full` module.

use leptos::prelude::*;
use oddsmith_forms::keeping::{Area, Storage};
use oddsmith_forms::link::Link;
use oddsmith_forms::tool::Kind;

use crate::browser::{self, STORAGE};
use crate::reactive::{effect, when};
use crate::widgets::load_full;

/// Makes the inside of a fold.
pub type Panel = fn(Kind, FightTab) -> AnyView;

/// The tab whose fight a panel is about.
#[derive(Clone, Copy)]
pub struct FightTab {
    pub tab: &'static str,
    pub fight: Signal<Link>,
    /// Changes the fight. It is given what to say, and each path with its value.
    pub apply: Callback<(String, Vec<(String, String)>)>,
    pub open: Callback<Link>,
    /// A link whose what-if question has yet to be opened.
    pub asked: RwSignal<Option<Link>>,
}

/// For [`FightTab::asked`]. It outlasts a reload, in case `full` has failed to load.
pub fn waiting_question(tab: &str) -> RwSignal<Option<Link>> {
    let key = format!("what-if.asked.{tab}");
    let saved = STORAGE.get(Area::ThisTab, &key).and_then(|text| Link::read(&text).ok()?);
    let asked = RwSignal::new(saved);
    effect(move || match asked.get() {
        Some(link) => _ = STORAGE.set(Area::ThisTab, &key, &link.fragment(None)),
        None => STORAGE.remove(Area::ThisTab, &key),
    });
    asked
}

impl FightTab {
    pub fn after_link(self, link: &Link) {
        if link.asks_what_if() {
            self.asked.set(Some(link.clone()));
        }
    }

    pub fn folds(self) -> [AnyView; 2] {
        [
            self.fold(Kind::WhatIf, "What if", "solve, sweep, weigh stats, rank a roster"),
            self.luck_fold(),
        ]
    }

    pub fn luck_fold(self) -> AnyView {
        let about = "this battle under dice, a deck, a rising chance and two rolls";
        self.fold(Kind::CompareLuck, "Compare luck", about)
    }

    fn fold(self, kind: Kind, title: &'static str, about: &'static str) -> AnyView {
        // So that a reload comes back to the question.
        let key = format!("{}.open.{}", kind.name(), self.tab);
        let unfolded = RwSignal::new(STORAGE.get(Area::ThisTab, &key).is_some());
        effect(move || match unfolded.get() {
            true => _ = STORAGE.set(Area::ThisTab, &key, "yes"),
            false => STORAGE.remove(Area::ThisTab, &key),
        });
        effect(move || {
            if kind == Kind::WhatIf && self.asked.read().is_some() {
                unfolded.set(true);
            }
        });
        let panel = use_context::<Option<Panel>>().flatten();
        let inside = move || untrack(|| panel.map_or_else(load_full, |panel| panel(kind, self)));
        view! {
            <details class=format!("panel {}", kind.name()) prop:open=unfolded on:toggle=move |event| unfolded.set(browser::is_unfolded(&event))>
                <summary id=format!("{}-fold", kind.name())>{title}<small>{about}</small></summary>
                <div class="fold-body">{when(move || unfolded.get(), inside)}</div>
            </details>
        }
        .into_any()
    }
}
