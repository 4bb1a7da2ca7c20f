//! The four models, and their settings.

use serde::{Deserialize, Serialize};

use crate::choice::Choice;
use crate::number::{Range, rounded};

pub const CARDS: Range = Range::Whole(2, super::deck::MOST_CARDS as u64);

pub const MODELS: [Model; 4] = [Model::Dice, Model::Deck, Model::Rising, Model::TwoRolls];

/// How a chance becomes hits and misses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Model {
    /// Independent rolls.
    #[default]
    Dice,
    /// Cards that are drawn without replacement, and reshuffled when they run out.
    Deck,
    /// The chance of the event grows with each try since it last happened.
    Rising,
    /// The mean of two rolls from 0 to 99 must be under the shown percentage.
    #[serde(alias = "two-rolls")]
    TwoRolls,
}

/// The outcome whose chance rises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// Each miss makes a hit likelier.
    #[default]
    Hit,
    /// Each hit makes a miss likelier.
    Miss,
}

/// Where a deck or a counter stands before the first try.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Start {
    /// A whole deck, and a counter as if the event had just happened.
    #[default]
    Fresh,
    /// At a random point in the long run, so that every try has the stated chance.
    Random,
}

impl Choice for Model {
    const NOUN: &'static str = "luck model";
    const ALL: &'static [(Model, &'static str, &'static str)] = &[
        (Model::Dice, "dice", "Dice"),
        (Model::Deck, "deck", "Deck"),
        (Model::Rising, "rising", "Rising"),
        (Model::TwoRolls, "two_rolls", "Two rolls"),
    ];
}

impl Choice for Event {
    const NOUN: &'static str = "event";
    const ALL: &'static [(Event, &'static str, &'static str)] =
        &[(Event::Hit, "hit", "A hit"), (Event::Miss, "miss", "A miss")];
}

impl Choice for Start {
    const NOUN: &'static str = "start";
    const ALL: &'static [(Start, &'static str, &'static str)] =
        &[(Start::Fresh, "fresh", "Fresh"), (Start::Random, "random", "At a random point")];
}

/// A model with the settings of all four, so that changing the model keeps them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    pub model: Model,
    /// `None` fits the deck to the chance.
    pub cards: Option<u32>,
    pub event: Event,
    pub from_zero: bool,
    pub start: Start,
}

impl Luck {
    pub fn with(self, model: Model) -> Luck {
        Luck { model, ..self }
    }

    /// Whether a roll depends on earlier rolls.
    pub fn remembers(&self) -> bool {
        matches!(self.model, Model::Deck | Model::Rising)
    }

    /// An error message if these settings cannot produce the hit chance `hit`.
    pub fn refusal(&self, hit: f64) -> Option<String> {
        let (word, allowed) =
            if self.event == Event::Hit { ("hit", "0% to 50%") } else { ("miss", "50% to 100%") };
        (self.model == Model::Rising && self.from_zero && event_rate(self.event, hit) > 0.5).then(|| {
            format!(
                "From zero, a {word} never follows a {word}, so the chance to hit must be {allowed}, and it is {}%. Make the {} the event, or do not rise from zero.",
                rounded(hit * 100.0, 4),
                if self.event == Event::Hit { "miss" } else { "hit" },
            )
        })
    }

    /// `a deck of 6 cards, from a fresh start`
    pub fn in_words(&self) -> String {
        let start =
            if self.start == Start::Fresh { "from a fresh start" } else { "from a random point" };
        match (self.model, self.cards) {
            (Model::Dice, _) => "dice".into(),
            (Model::TwoRolls, _) => "two rolls".into(),
            (Model::Deck, Some(cards)) => format!("a deck of {cards} cards, {start}"),
            (Model::Deck, None) => format!("a deck, {start}"),
            (Model::Rising, _) => {
                format!(
                    "a chance to {} that rises{}, {start}",
                    self.event.word(),
                    if self.from_zero { " from zero" } else { "" }
                )
            }
        }
    }
}

/// The true chance behind a shown one, when the mean of two rolls decides.
pub fn two_rolls(shown: f64) -> f64 {
    // The sum of the two rolls must be under this.
    let limit = crate::number::whole_if_near(shown * 200.0).ceil();
    let pairs = if limit <= 100.0 {
        limit * (limit + 1.0) / 2.0
    } else {
        1e4 - (199.0 - limit) * (200.0 - limit) / 2.0
    };
    pairs / 1e4
}

/// The chance of an outcome, given the chance to hit.
pub fn event_rate(event: Event, hit: f64) -> f64 {
    if event == Event::Hit { hit } else { 1.0 - hit }
}
