//! A checked game.

use std::sync::Arc;

use oddsmith_base::Problems;
use serde::{Deserialize, Serialize};

use super::{RawGame, Unit};
use crate::battle::file::same;

/// Costs are stored as whole thousandths of their unit, so that plans compare exactly.
pub(super) const PARTS: f64 = 1000.0;

/// Stages, the materials that they drop, recipes, and the upgrades that need them. As JSON, the text of its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Game {
    pub(super) unit: Unit,
    pub(super) materials: Vec<String>,
    pub(super) stages: Vec<Stage>,
    /// Each upgrade's name, with how many it needs of each material.
    pub(super) upgrades: Vec<(String, Vec<f64>)>,
    pub(super) recipes: Vec<Recipe>,
    /// The cells that the game was read from.
    pub(super) raw_game: Arc<RawGame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub name: String,
    /// In [`PARTS`].
    pub cost: f64,
    /// The chance to win a run. A lost run costs the same, and drops nothing.
    pub win: f64,
    /// Only the drops whose mean is above 0.
    pub drops: Vec<Loot>,
}

/// What a run that is won drops of one material: `base` for sure, and `amount` more with a chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Loot {
    pub material: usize,
    /// Above 0 only if `amount` is 1 and `chance` is below 1.
    pub base: f64,
    pub amount: f64,
    pub chance: f64,
}

/// One craft uses up some materials, and makes `amount` of one. It takes no time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub makes: usize,
    pub amount: f64,
    /// Each material that it uses, with how many. Never empty.
    pub uses: Vec<(usize, f64)>,
}

impl Loot {
    /// The whole part of `mean` for sure, and the rest as the chance of one more.
    pub fn of_mean(mean: f64) -> Loot {
        match mean.fract() {
            0.0 => Loot { amount: mean, chance: 1.0, ..Loot::default() },
            chance => Loot { base: mean.floor(), amount: 1.0, chance, ..Loot::default() },
        }
    }

    pub fn mean(&self) -> f64 {
        self.base + self.amount * self.chance
    }

    /// The least that a run gives, if runs are won with the chance `win`.
    pub fn least(&self, win: f64) -> f64 {
        if win < 1.0 { 0.0 } else { self.base + self.amount * self.chance.floor() }
    }

    /// A drop of the same material that is always `amount`.
    pub fn steady(&self, amount: f64) -> Loot {
        Loot { material: self.material, base: 0.0, amount, chance: 1.0 }
    }
}

/// The cells that a game was read from.
pub fn cells_of(game: &Game) -> &RawGame {
    &game.raw_game
}

impl Game {
    /// Reads a game's file in TOML or JSON, or a spreadsheet with a table of stages and one of upgrades.
    pub fn read(text: &str) -> Result<Game, Problems> {
        RawGame::default().with_text(text)?.game()
    }

    /// Writes the game as a TOML file.
    pub fn to_text(&self) -> String {
        super::file::write(self)
    }

    /// Finds a stage by its name, or else by its number from 1.
    pub(super) fn find_stage(&self, name: &str) -> Option<usize> {
        let numbered =
            || name.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < self.stages.len());
        self.stages.iter().position(|stage| same(&stage.name, name)).or_else(numbered)
    }

    /// A cost with its unit, such as `6 minutes`.
    pub(super) fn price(&self, cost: f64) -> String {
        self.unit.price(cost)
    }
}

/// The built-in game, with six stages and three careers.
impl Default for Game {
    fn default() -> Game {
        Game::read(include_str!("../../presets/careers.toml")).expect("a valid game")
    }
}

impl TryFrom<String> for Game {
    type Error = Problems;

    fn try_from(text: String) -> Result<Game, Problems> {
        Game::read(&text)
    }
}

impl From<Game> for String {
    fn from(game: Game) -> String {
        game.to_text()
    }
}

/// `stage 3` for a name that starts with a digit. Any other name is unchanged.
pub(super) fn stage_title(name: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("stage {name}")
    } else {
        name.into()
    }
}

impl Stage {
    pub fn title(&self) -> String {
        stage_title(&self.name)
    }

    /// The mean amount of the material that one run gives.
    pub fn gives(&self, material: usize) -> f64 {
        self.drops
            .iter()
            .find(|drop| drop.material == material)
            .map_or(0.0, |drop| drop.mean() * self.win)
    }

    /// The runs of this stage alone that meet `needs` with average luck. `None` if it lacks a needed material.
    pub fn runs_for(&self, needs: &[f64]) -> Option<f64> {
        let runs = needs
            .iter()
            .enumerate()
            .map(|(material, &need)| super::cover::runs_for(need, self.gives(material)));
        Some(runs.fold(0.0, f64::max)).filter(|runs| runs.is_finite())
    }

    pub fn is_certain(&self) -> bool {
        self.win == 1.0 && self.drops.iter().all(|drop| drop.chance == 1.0)
    }
}
