//! What units and statuses carry alike: modifiers, a pool, barred actions and forced choices.

use serde::{Deserialize, Serialize};

use super::FormulaId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traits {
    pub modifiers: Vec<Modifier>,
    pub pool: Option<Pool>,
    /// Actions, in the order of the file.
    pub bars: Vec<usize>,
    pub forced: Option<Forced>,
}

/// In its formulas the user is its bearer, and the target is the other unit of the hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifier {
    pub place: String,
    /// It stands for a status's `guard`.
    pub is_guard: bool,
    pub to: Vec<Quantity>,
    pub filter: Filter,
    pub when: Option<FormulaId>,
    pub change: Change<FormulaId>,
    pub advantage: Option<FormulaId>,
    pub disadvantage: Option<FormulaId>,
    /// The lowest face on which an attack roll that hits is critical.
    pub crit_on: Option<FormulaId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Quantity {
    DamageDealt,
    DamageTaken,
    HealingGiven,
    HealingTaken,
    AttackRoll,
    AttackAgainst,
    Save,
    Targeting,
    AllyTargeting,
}

impl Quantity {
    pub const ALL: [Quantity; 9] = {
        use Quantity::*;
        [
            DamageDealt,
            DamageTaken,
            HealingGiven,
            HealingTaken,
            AttackRoll,
            AttackAgainst,
            Save,
            Targeting,
            AllyTargeting,
        ]
    };

    /// Whether the modifiers that count are those of an action's user, and not those of its target.
    pub fn is_the_users(self) -> bool {
        matches!(self, Quantity::DamageDealt | Quantity::HealingGiven | Quantity::AttackRoll)
    }

    pub fn is_healing(self) -> bool {
        matches!(self, Quantity::HealingGiven | Quantity::HealingTaken)
    }

    /// Whether it is the bearer's chance to be picked as a random target.
    pub fn is_a_weight(self) -> bool {
        matches!(self, Quantity::Targeting | Quantity::AllyTargeting)
    }

    pub fn is_a_d20(self) -> bool {
        matches!(self, Quantity::AttackRoll | Quantity::AttackAgainst | Quantity::Save)
    }
}

/// What a modifier or a trigger does to an amount, in the order of these fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change<F> {
    pub add: Option<F>,
    pub multiply: Option<F>,
    pub set: Option<F>,
}

impl<F> Change<F> {
    pub fn formulas(&self) -> impl Iterator<Item = &F> {
        [&self.add, &self.multiply, &self.set].into_iter().flatten()
    }
}

/// The hits that a modifier or a trigger applies to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    /// A bit for each type, or 0 for any.
    pub types: u64,
    /// In the order of the file. `None` for any.
    pub actions: Option<Vec<usize>>,
    /// Leaves out a status's damage.
    pub needs_an_action: bool,
}

impl Filter {
    /// `types` has a bit for each type that is in play, and `action` is `None` for a status's damage.
    #[inline]
    pub fn admits(&self, types: u64, action: Option<usize>) -> bool {
        (self.types == 0 || self.types & types != 0)
            && action.map_or(!self.needs_an_action, |action| {
                self.actions.as_ref().is_none_or(|actions| actions.binary_search(&action).is_ok())
            })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    pub store: PoolStore,
    /// A bit for each type that it takes, or 0 for any.
    pub types: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PoolStore {
    Amount(FormulaId),
    Resource(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forced {
    pub target: Option<ForcedTarget>,
    pub action: Option<usize>,
    pub chance: Option<FormulaId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ForcedTarget {
    Giver,
    Foe,
    Ally,
    EitherSide,
    Own,
}

impl Modifier {
    pub fn formulas(&self) -> impl Iterator<Item = FormulaId> {
        [self.when, self.advantage, self.disadvantage, self.crit_on]
            .into_iter()
            .flatten()
            .chain(self.change.formulas().copied())
    }
}

impl Traits {
    pub fn pool_amount(&self) -> Option<FormulaId> {
        if let PoolStore::Amount(amount) = self.pool?.store { Some(amount) } else { None }
    }
}
