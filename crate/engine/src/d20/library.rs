//! The classes, spells and monsters that an encounter is made from.

use super::monster::{LeftOut, Monster, Weight};
use crate::battle::check::name_for;
use crate::battle::edit::names::{self, id_for};
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Node, Path};

/// The page fetches these two files when it needs them, so only the command line links them in.
pub const RULES: &str = include_str!("../../srd/rules.toml");
pub const MONSTERS: &str = include_str!("../../srd/monsters.jsonl");

pub struct Library {
    pub(super) rules: Document,
    pub monsters: Vec<Monster>,
}

/// Someone who can join a side.
#[derive(Clone, Debug, PartialEq)]
pub enum Member {
    /// By its id.
    Class(String),
    Monster(Box<Monster>),
}

impl Member {
    pub fn name(&self) -> String {
        match self {
            Member::Class(id) => name_for(id),
            Member::Monster(monster) => monster.name.clone(),
        }
    }
}

impl Library {
    /// From the texts of [`RULES`] and [`MONSTERS`].
    pub fn read(rules: &str, monsters: &str) -> Result<Library, String> {
        let damaged =
            |why: &dyn std::fmt::Display| format!("The classes and monsters are damaged: {why}");
        let lines = monsters.lines().filter(|line| !line.starts_with('#'));
        Ok(Library {
            rules: Document::read(rules).map_err(|why| damaged(&why))?,
            monsters: lines
                .map(serde_json::from_str)
                .collect::<Result<_, _>>()
                .map_err(|why| damaged(&why))?,
        })
    }

    /// Their ids.
    pub fn classes(&self) -> Vec<String> {
        names::ids(&self.rules, Kind::Unit)
    }

    /// The action for a spell, if the spell is played.
    pub(super) fn spell(&self, name: &str) -> Option<Node<'_>> {
        // “Melf's Acid Arrow” is the SRD's “Acid Arrow”.
        let ids = [id_for(&name.replace('\'', "")), id_for(name.rsplit("'s ").next()?)];
        let action = ids.iter().find_map(|id| self.rules.at(&Path::to(Kind::Action, id)))?;
        let tags = action.get("tags")?.one_or_more();
        tags.iter().any(|tag| matches!(tag.text(), Some("spell" | "cantrip"))).then_some(action)
    }

    /// All that is not played of a monster, its spells included, from the weightiest.
    pub fn left_out(&self, monster: &Monster) -> Vec<LeftOut> {
        let is_listed = |list, name: &str| {
            self.rules
                .entries(&Path::of(&["not_played", list]))
                .iter()
                .any(|it| it.text() == Some(name))
        };
        let mut all = monster.left_out.clone();
        for spell in monster
            .casting
            .iter()
            .flat_map(|it| &it.spells)
            .filter(|it| self.spell(&it.name).is_none())
        {
            let weight = match &spell.name {
                name if is_listed("hurts", name) => Weight::Hurts,
                name if is_listed("minor", name) => Weight::Minor,
                _ => Weight::Matters,
            };
            all.push(LeftOut { name: name_for(&spell.name), weight, is_in_part: false });
        }
        for action in monster.actions.iter().filter(|action| !action.repeats.is_empty()) {
            if super::write::repeated(monster, action, self).is_none() {
                all.push(LeftOut {
                    name: action.name.clone(),
                    weight: Weight::Matters,
                    is_in_part: false,
                });
            }
        }
        all.sort_by_key(|it| std::cmp::Reverse(it.weight));
        let mut seen = std::collections::BTreeSet::new();
        all.retain(|it| seen.insert(it.name.clone()));
        all
    }
}
