//! What is known in advance of one fighter's attacks on the other, under any rules.

use oddsmith_base::formula::Distribution;
use oddsmith_base::number::whole_if_near;
use serde::{Deserialize, Serialize};

use crate::Chance;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strike {
    pub hit: Result<Chance, Unknown>,
    pub damage: Result<Damage, Unknown>,
    pub foe_hp: f64,
    /// The fewest and the most.
    hits_needed: [f64; 2],
}

/// Why a formula's outcomes cannot be listed, so that only a simulation can tell them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unknown {
    ReadsHp,
    ReadsRound,
    TooManyOutcomes,
}

/// The damage of a hit that lands. It is never negative.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Damage {
    /// Plain and critical hits together.
    pub all: Distribution,
    /// 0 when critical hits would change nothing.
    pub crit_chance: f64,
    /// The least and the most of each kind of hit, if that kind can happen.
    pub plain: Option<[f64; 2]>,
    pub critical: Option<[f64; 2]>,
}

impl Damage {
    pub(crate) fn new(plain: &Distribution, critical: &Distribution, crit: Chance) -> Damage {
        let crit = if plain == critical { Chance::new(0.0) } else { crit };
        let range =
            |of: &Distribution, chance: f64| (chance > 0.0).then(|| [of.least(), of.most()]);
        Damage {
            all: Distribution::mix([(plain, crit.no), (critical, crit.yes)]),
            crit_chance: crit.yes,
            plain: range(plain, crit.no),
            critical: range(critical, crit.yes),
        }
    }
}

/// The fewest hits that can take `hp`, and the number that always does. Either is infinite when no number is enough.
pub(crate) fn hits_to_take(hp: f64, damage: &Distribution) -> [f64; 2] {
    let reaching = |each: f64| whole_if_near(hp / each).ceil().max(1.0);
    let most = reaching(damage.least());
    // The top of a piece with a width is never quite rolled.
    let fewest = damage.pieces().iter().map(|piece| match piece.width {
        0.0 => reaching(piece.low),
        _ => whole_if_near(hp / piece.high()).floor() + 1.0,
    });
    [fewest.fold(most, f64::min), most]
}

impl Strike {
    pub(crate) fn new(
        hit: Result<Chance, Unknown>,
        damage: Result<Damage, Unknown>,
        foe_hp: f64,
    ) -> Strike {
        let hits_needed =
            damage.as_ref().map_or([1.0, f64::INFINITY], |it| hits_to_take(foe_hp, &it.all));
        Strike { hit, damage, foe_hp, hits_needed }
    }

    pub fn can_hit(&self) -> bool {
        !self.hit.is_ok_and(|hit| hit.yes == 0.0)
    }

    pub fn can_miss(&self) -> bool {
        !self.hit.is_ok_and(|hit| hit.no == 0.0)
    }

    pub fn distribution(&self) -> Option<&Distribution> {
        self.damage.as_ref().ok().map(|damage| &damage.all)
    }

    pub fn damage_per_hit(&self) -> Option<f64> {
        self.distribution().filter(|_| self.can_hit()).map(Distribution::mean)
    }

    /// The fewest hits that can fell the foe; infinite when none can.
    pub fn fewest_hits(&self) -> f64 {
        self.hits_needed[0]
    }

    /// The hits that always fell the foe.
    pub fn most_hits(&self) -> f64 {
        self.hits_needed[1]
    }

    /// Roughly the mean number of attacks to fell the foe, for planning work.
    pub fn attacks_to_kill(&self) -> Option<f64> {
        let pieces = self.distribution()?.pieces().iter();
        let per_hit: f64 = pieces.map(|it| it.chance * it.middle().min(self.foe_hp)).sum();
        Some((self.foe_hp / per_hit + 0.5) / self.hit.ok()?.yes)
    }
}
