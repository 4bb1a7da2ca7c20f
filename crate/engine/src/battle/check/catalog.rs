//! A whole file, from which any one of its fights can be made.

use std::ops::RangeInclusive;
use std::sync::Arc;

use oddsmith_base::{Problem, Side};
use oddsmith_battle::scenario::{JourneyStep, Scenario, Stat, Title};

use super::Checked;
use super::excerpt::Excerpt;
use super::references::{Definition, References};
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Path};

#[derive(Debug, Default)]
pub struct Catalog {
    /// The scenario's name. It may be empty.
    pub name: String,
    /// The name of side A.
    pub party: String,
    /// `sides.b` comes first, if the file has it.
    pub encounters: Vec<Title>,
    /// Whether the file lists encounters besides `sides.b`.
    pub has_encounters: bool,
    /// The encounter that `[fight]` picks, and its level for the party.
    pub chosen: usize,
    pub chosen_level: Option<f64>,
    /// Whether the file has a journey, and picks no fight.
    pub is_about_journey: bool,
    /// The levels that the party's tables cover. `None` if nothing depends on its level.
    pub levels: Option<RangeInclusive<f64>>,
    /// The level of the party's highest unit, as the file has it.
    pub party_level: f64,
    /// Every unit of the file.
    pub units: Vec<Title>,
    /// Its indices and formulas are those of the whole file, so only a [camp](Catalog::camp)'s steps can be played.
    pub journey: Vec<JourneyStep>,
    pub(super) has_side_b: bool,
    pub(super) ids: [Vec<String>; Kind::NAMED],
    /// A stat is a resource in every fight if it is one in any, so that it can be carried from one to the next.
    pub(super) stats: Vec<Stat>,
    pub(super) references: References,
    /// What the party uses directly, and what each encounter does.
    pub(super) of_party: Vec<Definition>,
    pub(super) of_encounters: Vec<Vec<Definition>>,
    /// The lasting statuses that can occur on the journey.
    pub(super) lasting: Vec<Definition>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PartyLevel {
    At(f64),
    /// This many above each unit's own.
    Gained(f64),
}

impl Catalog {
    pub fn has_journey(&self) -> bool {
        !self.journey.is_empty()
    }

    /// Where the file has an encounter.
    pub fn path_of(&self, encounter: usize) -> Path {
        match encounter == 0 && self.has_side_b {
            true => Path::side(Side::B),
            false => Path::to(Kind::Encounter, &self.encounters[encounter].id),
        }
    }

    /// One encounter's fight, with only the units, actions and statuses that it uses. `level` is for the whole party.
    pub fn fight(
        self: &Arc<Self>,
        document: &Document,
        encounter: usize,
        level: Option<f64>,
    ) -> Result<Checked, Vec<Problem>> {
        Excerpt::new(self, Some(encounter), false).check(document, level.map(PartyLevel::At))
    }

    /// An encounter's fight on the journey, after the party has gained some levels.
    pub fn fight_on_journey(
        self: &Arc<Self>,
        document: &Document,
        encounter: usize,
        gained: u32,
    ) -> Result<Checked, Vec<Problem>> {
        Excerpt::new(self, Some(encounter), true)
            .check(document, Some(PartyLevel::Gained(gained.into())))
    }

    /// The party alone, with the journey's steps.
    pub fn camp(
        self: &Arc<Self>,
        document: &Document,
        gained: u32,
    ) -> Result<Arc<Scenario>, Vec<Problem>> {
        let level = PartyLevel::Gained(gained.into());
        Excerpt::new(self, None, true).check(document, Some(level)).map(|checked| checked.scenario)
    }
}

/// Like [`Catalog::is_about_journey`], without checking the file.
pub fn is_about_journey(document: &Document) -> bool {
    let root = document.root();
    root.get("fight").is_none()
        && root.get("journey").is_some_and(|steps| !steps.one_or_more().is_empty())
}
