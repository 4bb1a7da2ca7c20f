//! A strike under the classic rules, in the few numbers that the vector kernel plays.

use oddsmith_base::formula::{Distribution, Piece};
use oddsmith_base::luck::{Model, two_rolls};
use oddsmith_base::number::paper::{divide, multiply, subtract};
use serde::{Deserialize, Serialize};

use crate::strike::{Damage, Strike};
use crate::{Chance, Fighter, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassicStrike {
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

impl ClassicStrike {
    pub fn new(fighter: &Fighter, foe: &Fighter, rules: &Rules) -> ClassicStrike {
        ClassicStrike {
            hit: fighter.hit_chance(foe, rules),
            base: damage_through(fighter, foe, rules).max(1.0),
            spread: fighter.attack / 10.0,
            crit: if rules.crit_multiplier == 1.0 { 0.0 } else { rules.crit },
            crit_multiplier: rules.crit_multiplier,
            foe_hp: foe.hp,
        }
    }

    /// The mean damage of a hit that is not critical.
    pub fn plain_damage(&self) -> f64 {
        self.base + self.spread / 2.0
    }

    pub(crate) fn as_strike(&self) -> Strike {
        let times = |factor: f64| {
            let (low, width) = (self.base * factor, self.spread * factor);
            Distribution::of(vec![Piece { low, width, chance: 1.0 }])
        };
        let damage = Damage::new(&times(1.0), &times(self.crit_multiplier), Chance::new(self.crit));
        Strike::new(Ok(self.hit), Ok(damage), self.foe_hp)
    }
}
