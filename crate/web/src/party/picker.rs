//! What the results are about: the journey, or one encounter and perhaps a level.

use leptos::prelude::*;
use oddsmith_base::number::plain;
use oddsmith_engine::battle::check::Catalog;

use super::Editing;
use crate::browser;
use crate::reactive::{live, when};
use crate::widgets::{Icon, drop_down, icon, options};

const PICKER: &str = "results-of";

/// What a scenario has to pick from.
#[derive(Clone, Default, PartialEq)]
pub struct Contents {
    /// Each one's id and name.
    encounters: Vec<(String, String)>,
    pub has_encounters: bool,
    has_journey: bool,
    pub has_levels: bool,
    pub is_about_journey: bool,
    chosen: usize,
    level: Option<f64>,
}

impl Contents {
    pub fn of(catalog: &Catalog) -> Contents {
        Contents {
            encounters: Vec::from_iter(
                catalog.encounters.iter().map(|it| (it.id.clone(), it.name.clone())),
            ),
            has_encounters: catalog.has_encounters,
            has_journey: catalog.has_journey(),
            has_levels: catalog.levels.is_some(),
            is_about_journey: catalog.is_about_journey,
            chosen: catalog.chosen,
            level: catalog.chosen_level,
        }
    }

    fn has_a_choice(&self) -> bool {
        self.has_encounters || self.has_journey
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.encounters.iter().map(|it| it.1.clone())
    }
}

impl Editing {
    /// Makes the results be about one encounter's fight.
    pub fn open_fight(self, id: &str, level: Option<f64>) {
        let contents = self.contents.get_untracked();
        // A scenario with one fight needs no word on which.
        self.pick_fight(Some(id).filter(|_| contents.has_a_choice()), level);
    }

    fn open_encounter(self, at: usize, level: Option<f64>) {
        let found = self.contents.read_untracked().encounters.get(at).cloned();
        found.into_iter().for_each(|(id, _)| self.open_fight(&id, level));
    }
}

/// It is there only if the scenario leaves something to pick.
pub fn picker(editing: Editing) -> AnyView {
    let contents = editing.contents;
    let first_encounter = move || usize::from(contents.read().has_journey);
    let labels = Memo::new(move |_| {
        let contents = contents.read();
        let journey = contents.has_journey.then(|| "The whole journey".into());
        journey.into_iter().chain(contents.names()).collect()
    });
    let chosen = Memo::new(move |_| match contents.read().is_about_journey {
        true => 0,
        false => first_encounter() + contents.read().chosen,
    });
    let level = Memo::new(move |_| contents.read().level);
    let choose = Callback::new(move |at: usize| match at.checked_sub(first_encounter()) {
        Some(encounter) => editing.open_encounter(encounter, level.get()),
        None => editing.pick_fight(None, None),
    });
    let clear_level = move |_| {
        let Contents { chosen, .. } = contents.get();
        editing.open_encounter(chosen, None);
        browser::focus_soon(if contents.read().has_a_choice() { PICKER } else { "party-results" });
    };
    let level_chip = move || {
        let words = format!("Party at level {}", plain(level.get()?));
        Some(view! {
            <span class="token">
                {words}
                <button type="button" class="small square quiet" aria-label="Use the party’s own levels" title="Use the party’s own levels" on:click=clear_level>{icon(Icon::Close)}</button>
            </span>
        })
    };
    let has_a_choice = move || contents.read().has_a_choice();
    let picker = move || {
        view! {
            <div class="picker">
                {when(has_a_choice, move || drop_down("Results of", labels.into(), chosen.into(), choose))}
                {live(level_chip)}
            </div>
        }
    };
    when(move || has_a_choice() || level.read().is_some(), picker).into_any()
}

/// For a view that needs one fight, while the results are about the journey.
pub fn one_fight(editing: Editing, picked: Callback<()>) -> AnyView {
    let names = Memo::new(move |_| editing.contents.read().names().collect());
    let chosen = RwSignal::new(0);
    let open = move |_| {
        editing.open_encounter(chosen.get(), None);
        picked.run(());
    };
    view! {
        <div class="saving">
            {options("Encounter to play", names.into(), chosen)}
            <button type="button" class="primary" on:click=open>"Open its fight"</button>
        </div>
    }
    .into_any()
}
