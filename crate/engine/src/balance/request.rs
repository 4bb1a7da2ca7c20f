//! A what-if question, before it is checked.

use oddsmith_base::Problems;
use oddsmith_base::choice::Choice;
use oddsmith_base::outcome_bits::OutcomeBits;
use serde::{Deserialize, Serialize};

use super::{BalanceJob, Report};
use crate::duel;
use crate::job::run_here;

/// A question about a fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The fight that the question is about.
    pub fight: Fight,
    /// What is asked.
    pub question: Question,
    /// What is measured. Side A's wins by default.
    #[serde(default)]
    pub figure: Figure,
    /// The precision required of a simulated figure, from 0.0005 to 0.1: 0.005 is ±0.5 points of a share, or ±0.5% of
    /// a count. The default is 0.005, but 0.01 for a sweep and for what stats are worth, and 0.025 for a heat map.
    #[serde(default)]
    pub margin: Option<f64>,
    /// Decides every roll. Below 2^53.
    #[serde(default)]
    pub seed: u64,
}

/// A duel or a party battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(
    clippy::large_enum_variant,
    reason = "programs match on its variants, and hold few fights"
)]
pub enum Fight {
    /// A duel, whose numbers have the paths `a.attack`, `b.hp`, `rules.miss` and so on. Its runs and seed are ignored.
    Duel(duel::Request),
    /// The text of a scenario file. Its numbers have paths such as `units.dragon.hp`.
    Scenario(String),
}

/// What can be asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    /// At which value does the figure reach a target?
    Solve(Solve),
    /// At which value is the figure highest, or lowest?
    Best(Best),
    /// How does the figure change over a range of one number, or of two?
    Sweep(Sweep),
    /// What do 10% more and less of each stat do?
    Worth,
    /// How does the fight go under each model of luck?
    Luck,
    /// Do the scenario's own `checks` hold?
    Check(Check),
}

/// One number of the fight, and the range over which to vary it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Dial {
    /// The number's path, such as `units.dragon.hp`.
    pub path: String,
    /// The lowest value. By default it is chosen from the present one.
    #[serde(default)]
    pub from: Option<f64>,
    /// The highest value.
    #[serde(default)]
    pub to: Option<f64>,
    /// Only multiples of this are tried. By default whole numbers are preferred if the present value is whole.
    #[serde(default)]
    pub step: Option<f64>,
}

/// See [`Question::Solve`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Solve {
    /// The number to find.
    pub dial: Dial,
    /// A share from 0 to 1, or a number of rounds or items.
    pub target: f64,
}

/// See [`Question::Best`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Best {
    /// The number to find.
    pub dial: Dial,
    /// Whether to look for the lowest figure instead of the highest.
    #[serde(default)]
    pub lowest: bool,
}

/// See [`Question::Sweep`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Sweep {
    /// The number on the horizontal axis.
    pub x: Dial,
    /// The number on the vertical axis of a heat map.
    #[serde(default)]
    pub y: Option<Dial>,
    /// The points along each axis, from 2 to 200. By default about 100 for a duel with exact odds, and otherwise 21.
    #[serde(default)]
    pub points: Option<u32>,
}

/// See [`Question::Check`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Check {
    /// The most battles for one check. 1,000,000 by default.
    pub budget: Option<u64>,
}

/// What is measured of a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Figure {
    /// The chance that side A wins.
    #[default]
    Win,
    /// The chance that side B wins.
    Loss,
    /// The chance of a draw.
    Draw,
    /// The chance that anyone of side A falls.
    AAnyoneFalls,
    /// The chance that anyone of side B falls.
    BAnyoneFalls,
    /// The mean number of rounds.
    Rounds,
    /// The chance that anyone of side A is dead at the end.
    AAnyoneDies,
    /// The chance that anyone of side B is dead at the end.
    BAnyoneDies,
    /// The chance that side A flees.
    AFlees,
    /// The chance that side B flees.
    BFlees,
    /// The mean share of side A's full HP that a battle costs, net of healing. A scenario's figure only.
    HpCost,
    /// The same for its other resources, such as MP and slots: the mean over the kinds that it has.
    ResourceCost,
    /// The mean number of items that side A uses. A scenario's figure only.
    ItemsUsed,
    /// The chance that side A loses, or that anyone of it is dead at the end.
    Deadly,
}

/// The figures are in the same order as those of [`OutcomeBits`].
impl Choice for Figure {
    const NOUN: &'static str = "figure";
    const ALL: &'static [(Figure, &'static str, &'static str)] = &[
        (Figure::Win, "win", "A wins"),
        (Figure::Loss, "loss", "B wins"),
        (Figure::Draw, "draw", "Draws"),
        (Figure::AAnyoneFalls, "a_anyone_falls", "Any of A falls"),
        (Figure::BAnyoneFalls, "b_anyone_falls", "Any of B falls"),
        (Figure::AAnyoneDies, "a_anyone_dies", "Any of A dies"),
        (Figure::BAnyoneDies, "b_anyone_dies", "Any of B dies"),
        (Figure::AFlees, "a_flees", "A flees"),
        (Figure::BFlees, "b_flees", "B flees"),
        (Figure::Deadly, "deadly", "A wipe or any death"),
        (Figure::Rounds, "rounds", "Mean rounds"),
        (Figure::HpCost, "hp_cost", "HP cost"),
        (Figure::ResourceCost, "resource_cost", "Resource cost"),
        (Figure::ItemsUsed, "items_used", "Items used"),
    ];
}

impl Figure {
    /// Whether it is the chance of an event, and not the mean of an amount.
    pub(crate) fn is_chance(self) -> bool {
        self.index() < OutcomeBits::EVENTS
    }

    pub(crate) fn is_cost(self) -> bool {
        matches!(self, Figure::HpCost | Figure::ResourceCost | Figure::ItemsUsed)
    }

    /// What it counts, such as `round`. `None` for a share.
    pub(crate) fn noun(self) -> Option<&'static str> {
        match self {
            Figure::Rounds => Some("round"),
            Figure::ItemsUsed => Some("item"),
            _ => None,
        }
    }

    /// Whether it is written as a percentage.
    pub(crate) fn is_share(self) -> bool {
        self.noun().is_none()
    }

    /// Its number among the figures of `OutcomeBits`.
    pub(crate) fn index(self) -> usize {
        Figure::ALL.iter().take_while(|known| known.0 != self).count()
    }

    /// The figure's label with the sides' names, such as `Party wins`.
    pub(crate) fn of(self, [a, b]: &[String; 2]) -> String {
        match self {
            Figure::Win => format!("{a} wins"),
            Figure::Loss => format!("{b} wins"),
            Figure::AAnyoneFalls => format!("Any of {a} falls"),
            Figure::BAnyoneFalls => format!("Any of {b} falls"),
            Figure::AAnyoneDies => format!("Any of {a} dies"),
            Figure::BAnyoneDies => format!("Any of {b} dies"),
            Figure::AFlees => format!("{a} flees"),
            Figure::BFlees => format!("{b} flees"),
            Figure::HpCost => format!("HP cost to {a}"),
            Figure::ResourceCost => format!("Resource cost to {a}"),
            Figure::ItemsUsed => format!("Items used by {a}"),
            Figure::Draw | Figure::Rounds | Figure::Deadly => self.label().into(),
        }
    }
}

impl Request {
    /// A question about side A's wins, with seed 0.
    pub fn new(fight: Fight, question: Question) -> Request {
        Request { fight, question, figure: Figure::Win, margin: None, seed: 0 }
    }

    /// Answers the question on this thread.
    pub fn run(&self) -> Result<Report, Problems> {
        run_here(BalanceJob::new(self.clone())?)
    }
}

impl Dial {
    /// The number at `path`, over its default range.
    pub fn new(path: impl Into<String>) -> Dial {
        Dial { path: path.into(), from: None, to: None, step: None }
    }

    /// Sets the range.
    pub fn between(self, from: f64, to: f64) -> Dial {
        Dial { from: Some(from), to: Some(to), ..self }
    }
}

impl Solve {
    /// A search for the value of `dial` at which the figure reaches `target`.
    pub fn new(dial: Dial, target: f64) -> Solve {
        Solve { dial, target }
    }
}

impl Best {
    /// A search for the value of `dial` with the highest figure.
    pub fn new(dial: Dial) -> Best {
        Best { dial, lowest: false }
    }
}

impl Sweep {
    /// A sweep over `x`, or a heat map if `y` is given.
    pub fn new(x: Dial, y: Option<Dial>) -> Sweep {
        Sweep { x, y, points: None }
    }
}
