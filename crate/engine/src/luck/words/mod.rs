//! A report on luck in words, the same on the page, on the clipboard and in the terminal.

mod charts;
mod rows;

use oddsmith_base::choice::Choice;
use oddsmith_base::luck::{MODELS, Model};
use oddsmith_base::number::{
    Bounds, counted, exact_percent, grouped, one_in, percent, plain, rounded,
};
use oddsmith_base::stats::Share;
use oddsmith_base::{Method, Side};

use super::renewal::Renewal;
use super::{Observed, Rarity, Report, Request, WalkFigures, deck_limits};
use crate::summary::{
    Cell, Headline, InWords, Ink, Input, Label, Setting, Strips, Summary, Table, Wording,
};
use crate::verdict::in_prose;

/// Advice on when to use each model.
pub const ADVICE: [(&str, &str); 5] = [
    (
        "Dice",
        "suit rare drops and critical hits: nobody can tell a drought from bad luck, and the surprise is the point.",
    ),
    (
        "A deck",
        "suits a chance that the player sees. It keeps its word within a few tries, so 83% feels like 83%.",
    ),
    (
        "A rising chance",
        "cuts off droughts and has no cycle to notice. Start it at a random point, or short fights get less than it says.",
    ),
    (
        "Two rolls",
        "flatter a good chance and punish a poor one. That matches how people read percentages, but the shown number is not true.",
    ),
    (
        "In multiplayer,",
        "take care: a player who counts can run a deck or a counter down on a weak foe, and save the sure hit for a rival.",
    ),
];

const INKS: [Ink; 4] =
    [Ink::Side(Side::A), Ink::Side(Side::B), Ink::Tint(Side::A, 2), Ink::Tint(Side::A, 3)];

fn label(model: Model) -> Label {
    Label::new(model.label(), INKS[model as usize])
}

/// A chance as a cell. It is shown as exact if `runs` is 0.
fn chance(value: f64, runs: u64, bounds: Bounds) -> Cell {
    match runs {
        0 => Cell::new(value, exact_percent(value, bounds)),
        total => Cell::share(Share { count: (value * total as f64).round() as u64, total }, bounds),
    }
}

/// The bounds of an exact figure, for which 0 means impossible and 1 means certain.
fn exact_bounds(value: f64) -> Bounds {
    Bounds::new(value > 0.0, value < 1.0)
}

fn misses(count: u64) -> String {
    format!("{} {}", grouped(count as f64), if count == 1 { "miss" } else { "misses" })
}

fn tries(count: u64) -> String {
    format!("{} {}", grouped(count as f64), if count == 1 { "try" } else { "tries" })
}

impl InWords for Report {}

impl<'a> Wording<'a, Report> {
    /// The request that gives exactly these figures.
    pub fn request(&self) -> &'a Request {
        &self.0.request
    }

    pub fn summary(&self) -> Summary {
        let (asked, mut inputs) = (&self.request, Vec::new());
        let mut input = |name: &str, text: String| {
            inputs.push(Input { label: Label::new(name, Ink::Text), text })
        };
        input("Chance", format!("{} to hit, over {}", percent(self.hit), tries(self.tries.into())));
        if let Some(models) = &self.models {
            input(
                "Deck",
                oddsmith_base::luck::Luck { cards: models.deck.cards, ..asked.luck(Model::Deck) }
                    .in_words(),
            );
            let step =
                models.rising.step.map(|step| format!(", by {}% a try", rounded(step * 100.0, 4)));
            input("Rising", asked.luck(Model::Rising).in_words() + &step.unwrap_or_default());
        }
        let numbers = [
            ("Hit chance", self.hit),
            ("Tries", self.tries.into()),
            ("Runs", asked.runs as f64),
            ("Seed", self.seed as f64),
        ];
        let source = self.models.as_ref().filter(|models| models.deck.runs > 0).map(|models| {
            format!("Figures with a 95% margin or a bound are simulated, over {} with seed {}. The others are exact.", counted(models.deck.runs as f64, "run"), self.seed)
        });
        Summary {
            title: format!("Luck at {} to hit", percent(self.hit)),
            headline: self.headline(),
            why: Vec::new(),
            inputs,
            settings: Setting::all(numbers.map(|(label, value)| (label, plain(value)))),
            figures: Table::of_figures(MODELS.map(label).to_vec(), self.rows()),
            tables: self.rarity_table().into_iter().chain(self.walk_table()).collect(),
            notes: self.how_unlucky().into_iter().collect(),
            source,
        }
    }

    fn headline(&self) -> Option<Headline> {
        let (length, dice) = (self.request.streak, &self.models.as_ref()?.dice);
        let cell = self.streak_cell(dice, length as usize);
        let streak = if length == 1 {
            "a miss comes".into()
        } else {
            format!("{} in a row come", misses(length.into()))
        };
        let text = format!(
            "With dice, {streak} in {} of runs of {}",
            in_prose((cell.text, String::new())),
            tries(self.tries.into())
        );
        Some(Headline { text, method: Method::Exact, bar: Vec::new() })
    }

    pub fn samples(&self) -> Option<Strips> {
        let rows = self
            .models
            .as_ref()?
            .each()
            .map(|(model, figures)| (label(model), figures.samples.clone()));
        Some(Strips {
            marks: ["miss", "hit"].map(String::from),
            marks_the_ones: false,
            rows: rows.to_vec(),
        })
    }

    fn rarity_cells(&self, observed: &Observed, rarity: &Rarity) -> [Cell; 2] {
        let rate = if rarity.model == Model::TwoRolls {
            oddsmith_base::luck::two_rolls(self.hit)
        } else {
            self.hit
        };
        let cell = |value: f64, is_sure: bool| {
            let bounds = if is_sure || rate == 0.0 || rate == 1.0 {
                exact_bounds(value)
            } else {
                Bounds::Uncertain
            };
            chance(value, rarity.runs, bounds)
        };
        let (luck, tries) = (self.request.luck(rarity.model), observed.tries as usize);
        let is_too_long = || {
            let worst = match rarity.model {
                Model::Deck => {
                    deck_limits::worst(luck.deck_size(self.hit), self.hit, luck.start, tries)
                }
                _ => Renewal::new(luck, self.hit, tries).worst(tries),
            };
            observed.longest_miss_streak > Some(worst as u64)
        };
        let is_flawless = observed.hits == observed.tries;
        [
            cell(rarity.hits, is_flawless),
            rarity.miss_streak.map_or_else(Cell::dash, |value| {
                cell(value, is_flawless || (value == 0.0 && is_too_long()))
            }),
        ]
    }

    /// The answer under dice, in a sentence or two.
    pub fn how_unlucky(&self) -> Option<String> {
        let observed = self.observed.as_ref()?;
        let dice = observed.rarity.first()?;
        let [few, streak] = self.rarity_cells(observed, dice).map(|cell| {
            let odds = cell
                .value
                .filter(|&value| value > 0.0 && value < 0.2)
                .map(|value| format!(", {}", one_in(value)));
            in_prose((cell.text, String::new())) + " of the time" + &odds.unwrap_or_default()
        });
        let mut text = format!(
            "{} in {}, where {} is the mean. With dice, so few or fewer come {few}.",
            counted(observed.hits as f64, "hit"),
            tries(observed.tries),
            rounded(self.hit * observed.tries as f64, 3),
        );
        if let Some(length) = observed.longest_miss_streak.filter(|&length| length > 1) {
            text += &format!(" {} in a row, or more, come {streak}.", misses(length));
        }
        Some(text)
    }

    pub fn rarity_table(&self) -> Option<Table> {
        let observed = self.observed.as_ref()?;
        let mut heads = vec![format!("{} or fewer", counted(observed.hits as f64, "hit"))];
        heads.extend(
            observed
                .longest_miss_streak
                .filter(|&length| length > 1)
                .map(|length| format!("{} in a row", misses(length))),
        );
        let row = |rarity: &Rarity| {
            (label(rarity.model), self.rarity_cells(observed, rarity)[..heads.len()].to_vec())
        };
        Some(Table::new(
            "That bad or worse",
            Method::Exact,
            heads.clone(),
            observed.rarity.iter().map(row).collect(),
            true,
        ))
    }

    fn walks(&self) -> Option<[(Label, &WalkFigures); 3]> {
        let all = self.encounters.as_ref()?;
        let named = [
            ("Each step", 0, &all.each_step),
            ("Checkerboard", 2, &all.checkerboard),
            ("Deck", 1, &all.deck),
        ];
        Some(named.map(|(name, ink, walk)| (Label::new(name, INKS[ink]), walk)))
    }

    pub fn walk_samples(&self) -> Option<Strips> {
        let rows = self.walks()?.map(|(label, walk)| (label, vec![walk.sample.clone()]));
        Some(Strips {
            marks: ["quiet", "fight"].map(String::from),
            marks_the_ones: true,
            rows: rows.to_vec(),
        })
    }

    pub fn walk_table(&self) -> Option<Table> {
        let row = |(label, walk): (Label, &WalkFigures)| {
            let [walks, gaps] = walk.counted.unwrap_or_default();
            let at_once = |&share: &f64| {
                chance(
                    share,
                    gaps,
                    if gaps == 0 || !walk.can_ever_repeat {
                        exact_bounds(share)
                    } else {
                        Bounds::Uncertain
                    },
                )
            };
            let anywhere = chance(walk.back_to_back, walks, Bounds::new(walk.can_repeat, true));
            (label, vec![anywhere, walk.gaps.first().map_or_else(Cell::dash, at_once)])
        };
        let heads = vec![
            format!("Somewhere in {}", counted(self.request.walk?.steps.into(), "step")),
            "After any one fight".into(),
        ];
        Some(Table::new(
            "Two fights back to back",
            Method::Exact,
            heads,
            self.walks()?.map(row).to_vec(),
            true,
        ))
    }
}
