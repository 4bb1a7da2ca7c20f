//! An actor with its class, and the equipment that it can wear.

use std::collections::BTreeMap;

use crate::rpg_maker::project::*;
use crate::rpg_maker::traits::*;

const WEAPON_SLOT: usize = 1;
const SHIELD_SLOT: usize = 2;
/// The most levels that a scenario's list can have.
const MOST_LEVELS: usize = 1000;

/// A weapon or an armor.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub is_weapon: bool,
    pub number: usize,
    pub gear: &'a Gear,
}

pub struct Hero<'a> {
    pub actor: &'a Actor,
    pub class: &'a Class,
    /// The equipment that it starts with, and may wear.
    pub worn: Vec<Piece<'a>>,
}

impl<'a> Piece<'a> {
    /// Those that anyone wears or could wear.
    pub fn all(project: &'a Project, heroes: &BTreeMap<usize, Hero>) -> Vec<Piece<'a>> {
        let tables = [(true, &project.weapons), (false, &project.armors)].into_iter();
        let all = tables.flat_map(|(is_weapon, table)| {
            table.iter().map(move |(&number, gear)| Piece { is_weapon, number, gear })
        });
        let is_wanted = |piece: &Piece| {
            heroes.values().any(|hero| {
                hero.wears(piece) || !piece.gear.label.name.is_empty() && hero.may_wear(piece)
            })
        };
        all.filter(is_wanted).collect()
    }

    /// What its traits and its being a weapon do to stats.
    pub fn stats(&self) -> Vec<(Stat, f64)> {
        let mut stats = stats_of(&self.gear.traits);
        if self.is_weapon {
            stats.extend([(Stat::Weapons, 1.0), (Stat::Wields(self.gear.kind), 1.0)]);
        }
        stats
    }

    fn is_allowed_by<'t>(&self, traits: impl Iterator<Item = &'t Trait> + Clone) -> bool {
        let has = |code, about| traits.clone().any(|it| (it.code, it.about) == (code, about));
        has(if self.is_weapon { PERMITS_WEAPON } else { PERMITS_ARMOR }, self.gear.kind)
            && !has(SEALS_SLOT, self.gear.slot)
    }
}

impl<'a> Hero<'a> {
    /// Those that have a name or are in the party.
    pub fn all(project: &'a Project) -> BTreeMap<usize, Hero<'a>> {
        let is_real = |(at, actor): &(&usize, &Actor)| {
            !actor.label.name.is_empty() || project.system.party.contains(at)
        };
        let hero = |(&at, actor): (&usize, &'a Actor)| {
            let mut hero =
                Hero { actor, class: project.classes.get(&actor.class)?, worn: Vec::new() };
            hero.equip(project);
            Some((at, hero))
        };
        project.actors.iter().filter(is_real).filter_map(hero).collect()
    }

    pub fn traits(&self) -> impl Iterator<Item = &'a Trait> + Clone + use<'a> {
        self.actor.traits.iter().chain(&self.class.traits)
    }

    pub fn has(&self, stat: Stat) -> bool {
        stats_of(self.traits()).iter().any(|it| it.0 == stat)
    }

    pub fn last_level(&self) -> usize {
        let covered = self.class.curves[..PARAMETERS].iter().map(|curve| curve.len() - 1);
        covered.fold(self.actor.last_level.min(MOST_LEVELS), usize::min)
    }

    fn wields_two(&self) -> bool {
        self.traits().any(|it| (it.code, it.about) == (DUAL_WIELD, 1))
    }

    fn equip(&mut self, project: &'a Project) {
        let slots = project.system.slots.len().checked_sub(1).unwrap_or(usize::MAX);
        for (slot, &number) in (1..).zip(&self.actor.equipment).take(slots) {
            let slot = if slot == SHIELD_SLOT && self.wields_two() { WEAPON_SLOT } else { slot };
            let is_weapon = slot == WEAPON_SLOT;
            let gear = if is_weapon { &project.weapons } else { &project.armors }.get(&number);
            self.worn.extend(gear.filter(|it| it.slot == slot).map(|gear| Piece {
                is_weapon,
                number,
                gear,
            }));
        }
        // A piece that comes off may have permitted another.
        while let Some(at) = self.worn.iter().position(|piece| {
            !piece
                .is_allowed_by(self.traits().chain(self.worn.iter().flat_map(|it| &it.gear.traits)))
        }) {
            self.worn.remove(at);
        }
    }

    pub fn wears(&self, piece: &Piece) -> bool {
        self.worn.iter().any(|it| (it.is_weapon, it.number) == (piece.is_weapon, piece.number))
    }

    pub fn may_wear(&self, piece: &Piece) -> bool {
        let has_slot = !(piece.gear.slot == SHIELD_SLOT && self.wields_two());
        self.wears(piece) || has_slot && piece.is_allowed_by(self.traits())
    }
}
