//! Which view of the results is open, and the row of tabs that picks it.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use oddsmith_base::Side;
use oddsmith_base::problem::unknown;
use oddsmith_engine::pick::{FLED, PICKS};
use oddsmith_forms::keeping::{Area, Storage};
use oddsmith_forms::link::Link;

use super::{Editing, Odds};
use crate::browser::{self, Delay, STORAGE};
use crate::keeping::Notices;
use crate::reactive::{effect, when};

/// The key under which the open view outlasts a reload.
const SAVE: &str = "party.view";
/// The line where the open view begins.
const VIEW_TOP: &str = ".view-top";

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Odds,
    Units,
    Steps,
    Variants,
    Checks,
    Difficulty,
    Best,
    Play,
    Replay,
    WhatIf,
}

/// In the order of the tabs, each with its name in links and its label.
const VIEWS: &[(View, &str, &str)] = &[
    (View::Odds, "odds", "Odds"),
    (View::Units, "units", "Units"),
    (View::Steps, "steps", "Steps"),
    (View::Variants, "variants", "Variants"),
    (View::Checks, "checks", "Checks"),
    (View::Difficulty, "difficulty", "Difficulty"),
    (View::Best, "best", "Best play"),
    (View::Play, "play", "Play"),
    (View::Replay, "replay", "Replay"),
    (View::WhatIf, "what-if", "What if"),
];

impl View {
    pub fn id(self) -> &'static str {
        VIEWS.iter().find(|known| known.0 == self).map_or("", |known| known.1)
    }

    pub fn tab_id(self) -> String {
        format!("view-{}", self.id())
    }

    fn is_offered(self, editing: Editing) -> bool {
        let contents = editing.contents.read();
        match self {
            View::Units => !contents.is_about_journey,
            View::Steps => contents.is_about_journey,
            View::Difficulty => contents.has_encounters || contents.has_levels,
            View::Checks => editing.with(|editor| editor.has_checks()),
            _ => true,
        }
    }
}

/// The place of Replay's battle, and the side that plays its best in it.
type Replayed = (usize, Option<Side>);

/// Each name that a link can have, with its view.
fn link_names() -> impl Iterator<Item = (String, View, Replayed)> {
    let players = [("", None), ("-best", Some(Side::A)), ("-best-b", Some(Side::B))];
    let replays = players.into_iter().flat_map(|(player, side)| {
        PICKS.into_iter().chain([FLED]).enumerate().map(move |(at, (_, label))| {
            let battle = if at == 0 { String::new() } else { format!("-{}", label.to_lowercase()) };
            (format!("replay{player}{battle}"), View::Replay, (at, side))
        })
    });
    VIEWS.iter().map(|&(view, id, _)| (id.to_owned(), view, (0, None))).chain(replays)
}

#[derive(Clone, Copy)]
pub struct Views {
    chosen: RwSignal<View>,
    offered: Memo<Vec<View>>,
    /// The chosen view, or the odds while the scenario has nothing for it.
    pub open: Memo<View>,
    /// Which battle Replay shows.
    pub replayed: RwSignal<usize>,
    /// The side that plays its best in Replay, in place of its tactics.
    pub plays_best: RwSignal<Option<Side>>,
    /// A narrow screen has room for the form or for a view. Under the form it keeps the verdict and the tabs.
    pub shows_form: RwSignal<bool>,
    /// How far the form was scrolled when a view took its place.
    form_scroll: StoredValue<f64>,
    /// Whether a link or an import has opened the view, and the first run may yet move it.
    is_arriving: RwSignal<bool>,
    /// For what must wait until a change is on the page.
    soon: Delay,
}

impl Views {
    pub fn restore(editing: Editing) -> Views {
        let chosen = RwSignal::new(View::Odds);
        let offered: Memo<Vec<View>> = Memo::new(move |_| {
            VIEWS.iter().map(|known| known.0).filter(|view| view.is_offered(editing)).collect()
        });
        let open = move |_: Option<&View>| {
            Some(chosen.get()).filter(|view| offered.read().contains(view)).unwrap_or(View::Odds)
        };
        let views = Views {
            chosen,
            offered,
            open: Memo::new(open),
            replayed: RwSignal::new(0),
            plays_best: RwSignal::new(None),
            shows_form: RwSignal::new(true),
            form_scroll: StoredValue::new(0.0),
            is_arriving: RwSignal::new(false),
            soon: Delay::new(),
        };
        if let Some(name) = STORAGE.get(Area::ThisTab, SAVE) {
            views.shows_form.set(views.choose_named(&name).is_err());
        }
        effect(move || match views.in_link() {
            Some(name) => _ = STORAGE.set(Area::ThisTab, SAVE, &name),
            None => STORAGE.remove(Area::ThisTab, SAVE),
        });
        views
    }

    /// `None` for the odds, on which a link opens anyway.
    pub fn in_link(self) -> Option<String> {
        let view = Some(self.open.get()).filter(|view| *view != View::Odds)?;
        let battle = if view == View::Replay {
            (self.replayed.get(), self.plays_best.get())
        } else {
            (0, None)
        };
        link_names().find(|known| (known.1, known.2) == (view, battle)).map(|known| known.0)
    }

    fn choose_named(self, name: &str) -> Result<(), String> {
        let found = link_names().find(|known| known.0.eq_ignore_ascii_case(name.trim()));
        let (_, view, (battle, side)) = found.ok_or_else(|| {
            unknown("view", name, &VIEWS.iter().map(|known| known.1).collect::<Vec<_>>())
        })?;
        self.chosen.set(view);
        self.replayed.set(battle);
        self.plays_best.set(side);
        Ok(())
    }

    /// Opens on the answer that the link is to.
    pub fn after_link(self, link: &Link) {
        let usual = if link.asks_what_if() { View::WhatIf } else { View::Odds };
        self.chosen.set(usual);
        if let Some(Err(why)) = link.view().map(|name| self.choose_named(name)) {
            Notices::get().say(format!("The link opens on the odds. {why}"));
        }
        self.shows_form.set(false);
        // The odds begin with the verdict, and What if scrolls to its own answer.
        let needs_scroll = !link.asks_what_if() && self.open.get_untracked() != View::Odds;
        self.is_arriving.set(needs_scroll);
    }

    /// Keeps the view that a link has opened under the verdict, while the first run fills that in.
    pub fn keep_in_sight(self, odds: Odds) {
        browser::keep_in_sight(
            self.is_arriving,
            || browser::bring_to_top(VIEW_TOP),
            move || odds.fresh().is_some() && !odds.is_running(),
        );
    }

    /// Opens a view, with its top in sight.
    pub fn show(self, view: View) {
        if self.shows_form.get_untracked() {
            self.form_scroll.set_value(window().scroll_y().unwrap_or_default());
        }
        self.chosen.set(view);
        self.shows_form.set(false);
        // Where the results have taken the form's place, the view needs the whole screen.
        self.soon.run(0, move || match view {
            View::Odds if is_form_hidden() => browser::bring_to_top("#party-results"),
            _ if is_form_hidden() => browser::bring_to_top(VIEW_TOP),
            _ => browser::reveal(VIEW_TOP),
        });
    }

    /// Opens a view of a scenario that has just been opened, and keeps it in sight while the first run fills in the verdict.
    pub fn arrive_at(self, view: View) {
        self.show(view);
        self.is_arriving.set(true);
    }

    /// For a control that goes with the view that it is in: the focus moves to the new view's tab.
    pub fn go_to(self, view: View) {
        self.show(view);
        browser::focus_soon(&view.tab_id());
    }

    /// Opens the odds of a fight that has just been picked, with its name and level in sight.
    pub fn go_to_picked_fight(self) {
        self.go_to(View::Odds);
        self.soon.run(0, || match is_form_hidden() {
            true => browser::bring_to_top("#party-results"),
            false => browser::reveal(".picker"),
        });
    }

    /// Where the form is hidden, brings it back. The view is closed, so that none works unseen.
    pub fn show_form(self) {
        if !self.shows_form.get_untracked() && is_form_hidden() {
            self.chosen.set(View::Odds);
        }
        self.shows_form.set(true);
    }

    /// Shows the form with the focus on it, and then runs `scroll`.
    pub fn go_to_form(self, scroll: impl FnOnce() + 'static) {
        self.show_form();
        self.soon.run(0, move || {
            browser::focus(".editor");
            scroll();
        });
    }

    /// The way back from a view on a narrow screen, to the place in the form that the user left.
    pub fn form_button(self) -> AnyView {
        let go_back = move |_| {
            self.go_to_form(move || {
                window().scroll_to_with_x_and_y(0.0, self.form_scroll.get_value())
            });
        };
        view! { <button type="button" class="to-form primary" on:click=go_back>"Edit the scenario"</button> }.into_any()
    }

    pub fn tabs(self) -> AnyView {
        let tab = move |&(view, _, label): &(View, &str, &'static str)| {
            let is_open = move || self.open.get() == view;
            when(
                move || self.offered.read().contains(&view),
                move || {
                    view! {
                        <button
                            type="button"
                            role="tab"
                            id=view.tab_id()
                            aria-controls="view"
                            aria-selected=move || is_open().to_string()
                            tabindex=move || String::from(if is_open() { "0" } else { "-1" })
                            on:click=move |_| self.show(view)
                        >{label}</button>
                    }
                },
            )
        };
        view! {
            <div class="views" role="tablist" aria-label="Views of the results" node_ref=browser::publish_height("--views-height") on:keydown=move |event| self.step(&event)>
                {VIEWS.iter().map(tab).collect_view()}
            </div>
        }
        .into_any()
    }

    fn step(self, event: &KeyboardEvent) {
        let offered = self.offered.get();
        let at = offered.iter().position(|view| *view == self.open.get()).unwrap_or(0);
        let to = match event.key().as_str() {
            // The browser goes back and forward with these keys.
            _ if event.alt_key() || event.meta_key() => return,
            "ArrowRight" => at + 1,
            "ArrowLeft" => at + offered.len() - 1,
            "Home" => 0,
            "End" => offered.len() - 1,
            _ => return,
        };
        event.prevent_default();
        self.go_to(offered[to % offered.len()]);
    }
}

fn is_form_hidden() -> bool {
    !browser::is_shown(".editor")
}
