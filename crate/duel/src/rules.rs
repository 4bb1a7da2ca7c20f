//! The options that a duel is fought under.

use oddsmith_base::choice::Choice;
use oddsmith_base::luck::{Event, Luck, Model, Start};
use serde::{Deserialize, Serialize};

/// The options of a duel. Chances run from 0 to 1. Those from `order` to `crit_multiplier` belong to the classic rules,
/// and must keep their defaults under another game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// Who attacks when.
    pub order: Order,
    /// When set, this times the foe's defense is taken off the attack, in place of a percentage.
    pub flat_defense: Option<f64>,
    /// The chance that any attack misses, whatever the stats.
    pub miss: f64,
    /// How much a foe's share of the speed lowers the chance to hit it.
    pub evasion: f64,
    /// The chance that a hit is critical.
    pub crit: f64,
    /// What a critical hit's damage is multiplied by. 2 by default.
    pub crit_multiplier: f64,
    /// A battle that lasts this many rounds is a draw. 10,000 by default.
    pub round_limit: u32,
    /// How hit rolls are made. Each fighter has a deck or a counter of its own.
    pub luck: Model,
    /// A deck's size, from 2 to 1,000. By default it is fitted to the fighter's hit chance.
    pub cards: Option<u32>,
    /// The outcome whose chance rises.
    pub event: Event,
    /// Whether a rising chance is 0 at the first try after the event.
    pub from_zero: bool,
    /// Where decks and counters stand when a battle begins.
    pub start: Start,
}

/// Who attacks when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// The faster fighter attacks first in every round. At equal speed a coin decides, once.
    #[default]
    Faster,
    /// Each fighter's share of the speed is its chance to go first, rolled once a battle.
    Rolled,
    /// A fighter's n-th attack comes at time n / speed, so the faster gets extra attacks.
    Gauge,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            order: Order::Faster,
            flat_defense: None,
            miss: 0.0,
            evasion: 0.0,
            crit: 0.0,
            crit_multiplier: 2.0,
            round_limit: 10_000,
            luck: Model::Dice,
            cards: None,
            event: Event::Hit,
            from_zero: false,
            start: Start::Fresh,
        }
    }
}

impl Choice for Order {
    const NOUN: &'static str = "turn order";
    const ALL: &'static [(Order, &'static str, &'static str)] = &[
        (Order::Faster, "faster", "Faster goes first"),
        (Order::Rolled, "rolled", "Rolled initiative"),
        (Order::Gauge, "gauge", "Speed gauge"),
    ];
}

/// How hit rolls are made under these rules.
pub fn hit_luck(rules: &Rules) -> Luck {
    let Rules { luck: model, cards, event, from_zero, start, .. } = *rules;
    Luck { model, cards, event, from_zero, start }
}
