//! States.

use super::Label;
use super::battlers::{Trait, traits};
use super::row::Row;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Removal {
    Never,
    ActionEnd,
    TurnEnd,
}

#[derive(Debug)]
pub struct State {
    pub label: Label,
    /// 1 to 3 force an attack on a foe, on anyone and on an ally. 4 stops all actions.
    pub restriction: usize,
    pub removal: Removal,
    pub turns: [f64; 2],
    /// The chance that damage ends it.
    pub ends_by_damage: f64,
    pub ends_by_restriction: bool,
    pub outlasts_battles: bool,
    pub traits: Vec<Trait>,
}

impl State {
    pub(super) fn read(row: Row) -> State {
        let by_damage = row.flag("removeByDamage").then(|| row.number("chanceByDamage") / 100.0);
        State {
            label: Label::read(row),
            restriction: row.index("restriction").min(4),
            removal: match row.index("autoRemovalTiming") {
                1 => Removal::ActionEnd,
                2 => Removal::TurnEnd,
                _ => Removal::Never,
            },
            turns: ["minTurns", "maxTurns"].map(|key| row.number(key).floor().clamp(0.0, 1e6)),
            ends_by_damage: by_damage.unwrap_or(0.0).clamp(0.0, 1.0),
            ends_by_restriction: row.flag("removeByRestriction"),
            outlasts_battles: !row.flag("removeAtBattleEnd") && !row.flag("removeByWalking"),
            traits: traits(row),
        }
    }
}
