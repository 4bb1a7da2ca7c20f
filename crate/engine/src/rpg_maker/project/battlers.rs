//! Actors, classes, equipment and enemies, and the traits that they have.

use super::row::Row;
use super::{Label, PARAMETERS};

#[derive(Clone, Copy, Debug)]
pub struct Trait {
    pub code: usize,
    pub about: usize,
    pub value: f64,
}

pub(super) fn traits(row: Row) -> Vec<Trait> {
    let read = |it: Row| Trait {
        code: it.index("code"),
        about: it.index("dataId"),
        value: it.number_or_zero("value"),
    };
    row.list("traits").map(read).collect()
}

#[derive(Debug)]
pub struct Actor {
    pub label: Label,
    pub class: usize,
    pub first_level: usize,
    pub last_level: usize,
    /// A weapon's or an armor's number for each slot.
    pub equipment: Vec<usize>,
    pub traits: Vec<Trait>,
}

impl Actor {
    pub(super) fn read(row: Row) -> Actor {
        Actor {
            label: Label::read(row),
            class: row.index("classId"),
            first_level: row.index("initialLevel").max(1),
            last_level: row.index("maxLevel").max(1),
            equipment: row.numbers("equips", 0).into_iter().map(|it| it as usize).collect(),
            traits: traits(row),
        }
    }
}

#[derive(Debug)]
pub struct Class {
    pub label: Label,
    /// For each parameter, its value at each level from 0.
    pub curves: Vec<Vec<f64>>,
    /// Each skill with the level at which it is learnt.
    pub skills: Vec<(usize, usize)>,
    pub traits: Vec<Trait>,
}

impl Class {
    pub(super) fn read(row: Row) -> Class {
        let curves: Vec<_> =
            row.list("params").map(|curve| curve.as_numbers("params", 2)).collect();
        row.require("params", curves.len() >= PARAMETERS);
        Class {
            label: Label::read(row),
            curves,
            skills: row
                .list("learnings")
                .map(|it| (it.index("skillId"), it.index("level")))
                .collect(),
            traits: traits(row),
        }
    }
}

/// A weapon or an armor.
#[derive(Debug)]
pub struct Gear {
    pub label: Label,
    /// Its weapon type or armor type.
    pub kind: usize,
    pub slot: usize,
    pub parameters: Vec<f64>,
    pub traits: Vec<Trait>,
}

impl Gear {
    pub(super) fn read(row: Row, kind: &'static str) -> Gear {
        Gear {
            label: Label::read(row),
            kind: row.index(kind),
            slot: row.index("etypeId"),
            parameters: row.numbers("params", PARAMETERS),
            traits: traits(row),
        }
    }
}

/// One of an enemy's action patterns.
#[derive(Debug)]
pub struct Pattern {
    pub skill: usize,
    pub rating: f64,
    pub condition: usize,
    pub numbers: [f64; 2],
}

#[derive(Debug)]
pub struct Enemy {
    pub label: Label,
    pub parameters: Vec<f64>,
    pub patterns: Vec<Pattern>,
    pub traits: Vec<Trait>,
}

impl Enemy {
    pub(super) fn read(row: Row) -> Enemy {
        let pattern = |it: Row| Pattern {
            skill: it.index("skillId"),
            rating: it.number("rating"),
            condition: it.index("conditionType"),
            numbers: ["conditionParam1", "conditionParam2"].map(|key| it.number_or_zero(key)),
        };
        Enemy {
            label: Label::read(row),
            parameters: row.numbers("params", PARAMETERS),
            patterns: row.list("actions").map(pattern).collect(),
            traits: traits(row),
        }
    }
}
