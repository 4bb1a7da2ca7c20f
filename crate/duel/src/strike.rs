//! What one fighter's attacks do to the other.

use oddsmith_base::luck::{Model, two_rolls};
use oddsmith_base::number::paper::{divide, multiply, subtract};
use oddsmith_base::number::{Bounds, whole_if_near};
use serde::{Deserialize, Serialize};

use crate::{Fighter, Rules};

/// A chance and its complement. `1 − yes` would lose a tiny chance of failing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    pub yes: f64,
    pub no: f64,
}

impl Chance {
    pub fn new(yes: f64) -> Chance {
        Chance { yes, no: 1.0 - yes }
    }

    /// `mine / (mine + theirs)`, or `of_nothing` when both are 0.
    pub fn contest(mine: f64, theirs: f64, of_nothing: f64) -> Chance {
        match mine + theirs {
            0.0 => Chance::new(of_nothing),
            total => Chance { yes: mine / total, no: theirs / total },
        }
    }

    pub fn bounds(self) -> Bounds {
        Bounds::new(self.yes > 0.0, self.no > 0.0)
    }

    pub fn opposite(self) -> Chance {
        Chance { yes: self.no, no: self.yes }
    }

    fn and(self, other: Chance) -> Chance {
        Chance { yes: self.yes * other.yes, no: self.no + self.yes * other.no }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strike {
    pub hit: Chance,
    /// A hit deals `base`, plus a uniform real from 0 to `spread`.
    pub base: f64,
    pub spread: f64,
    /// 0 when critical hits would change nothing.
    pub crit: f64,
    pub crit_multiplier: f64,
    pub foe_hp: f64,
}

impl Fighter {
    /// The chance that one of `self`'s attacks lands on `foe`.
    fn hit_chance(&self, foe: &Fighter, rules: &Rules) -> Chance {
        let evades = Chance::new(rules.evasion).and(Chance::contest(foe.speed, self.speed, 0.5));
        let shown = Chance::contest(self.attack, foe.defense, 0.0)
            .and(Chance::new(rules.miss).opposite())
            .and(evades.opposite());
        if rules.luck == Model::TwoRolls { Chance::new(two_rolls(shown.yes)) } else { shown }
    }
}

/// What `foe`'s defense leaves of `fighter`'s attack, before the floor of 1.
pub fn damage_through(fighter: &Fighter, foe: &Fighter, rules: &Rules) -> f64 {
    match rules.flat_defense {
        Some(factor) => subtract(fighter.attack, multiply(factor, foe.defense)),
        None => divide(multiply(fighter.attack, subtract(100.0, foe.defense)), 100.0),
    }
}

impl Strike {
    pub fn new(fighter: &Fighter, foe: &Fighter, rules: &Rules) -> Strike {
        Strike {
            hit: fighter.hit_chance(foe, rules),
            base: damage_through(fighter, foe, rules).max(1.0),
            spread: fighter.attack / 10.0,
            crit: if rules.crit_multiplier == 1.0 { 0.0 } else { rules.crit },
            crit_multiplier: rules.crit_multiplier,
            foe_hp: foe.hp,
        }
    }

    pub fn can_hit(&self) -> bool {
        self.hit.yes > 0.0
    }

    /// The mean damage of a hit that is not critical.
    pub fn plain_damage(&self) -> f64 {
        self.base + self.spread / 2.0
    }

    pub fn damage_per_hit(&self) -> Option<f64> {
        let boost = 1.0 + self.crit * (self.crit_multiplier - 1.0);
        self.can_hit().then(|| self.plain_damage() * boost)
    }

    /// The least and the most that a hit's damage can be multiplied by.
    fn multipliers(&self) -> (f64, f64) {
        match self.crit {
            0.0 => (1.0, 1.0),
            1.0 => (self.crit_multiplier, self.crit_multiplier),
            _ => (self.crit_multiplier.min(1.0), self.crit_multiplier.max(1.0)),
        }
    }

    /// The fewest hits that can fell the foe; infinite when none can. The top of the damage range
    /// is never quite rolled.
    pub fn fewest_hits(&self) -> f64 {
        let most_damage = (self.base + self.spread) * self.multipliers().1;
        (whole_if_near(self.foe_hp / most_damage).floor() + 1.0).min(self.most_hits())
    }

    /// The hits that always fell the foe.
    pub fn most_hits(&self) -> f64 {
        whole_if_near(self.foe_hp / (self.base * self.multipliers().0)).ceil().max(1.0)
    }

    /// Roughly the mean number of attacks to fell the foe, for planning work.
    pub fn attacks_to_kill(&self) -> f64 {
        let useful = |multiplier: f64| (self.plain_damage() * multiplier).min(self.foe_hp);
        let per_hit = (1.0 - self.crit) * useful(1.0) + self.crit * useful(self.crit_multiplier);
        (self.foe_hp / per_hit + 0.5) / self.hit.yes
    }
}
