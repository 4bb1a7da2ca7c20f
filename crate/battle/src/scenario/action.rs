//! What a unit can do.

use oddsmith_base::luck::Luck;
use serde::{Deserialize, Serialize};

use super::{FormulaId, LeftOut, Row, Title};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub title: Title,
    pub whom: Whom,
    pub spread: Spread,
    pub row: Option<Row>,
    /// Its type.
    pub element: Option<usize>,
    /// A condition without which nobody can choose it, or choose that target for it.
    pub when: Option<FormulaId>,
    pub costs: Vec<(usize, FormulaId)>,
    pub uses: Option<FormulaId>,
    pub slot: Option<u32>,
    pub item: Option<usize>,
    pub cooldown: Option<FormulaId>,
    pub recharge: Option<FormulaId>,
    pub takes: TurnPart,
    pub takes_count: f64,
    /// The actions that it uses in place of any effect of its own. None of them is a sequence.
    pub sequence: Vec<usize>,
    pub priority: f64,
    /// What it adds to its user's speed in declared rounds.
    pub speed: Option<FormulaId>,
    pub hits: Option<FormulaId>,
    pub hit_chance: Option<FormulaId>,
    pub attack_roll: Option<D20<FormulaId>>,
    /// The lowest natural roll that is critical.
    pub crit_on: f64,
    pub save: Option<D20<FormulaId>>,
    /// The share of the damage that is left after a save.
    pub after_save: f64,
    pub crit_chance: Option<FormulaId>,
    pub crit_multiplier: Option<FormulaId>,
    pub variance: f64,
    pub luck: Option<Luck>,
    pub damage: Vec<DamagePart>,
    pub damage_steps: Option<FormulaId>,
    pub shares_rolls: bool,
    pub heal: Option<FormulaId>,
    pub lifesteal: Option<FormulaId>,
    /// What else a hit does that is not saved against, before it gives its statuses.
    pub effects: Vec<Effect<FormulaId>>,
    pub revive: Option<FormulaId>,
    pub revive_chance: Option<FormulaId>,
    pub raises_dead: bool,

    pub gives: Vec<StatusGrant<FormulaId>>,
    /// The resources that its user gains by each hit that lands.
    pub gains: Vec<(usize, FormulaId)>,

    pub summons: Vec<(usize, f64)>,
    pub left_out: LeftOut,
    /// The ids of the action's formulas, whether they are evaluated against a target or for the user.
    pub formulas: std::ops::Range<FormulaId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Whom {
    #[default]
    Foes,
    Allies,
    OtherAllies,
    Own,
    Everyone,
    /// The user changes places with the target.
    Bench,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Spread {
    #[default]
    One,
    All,
    Random {
        count: FormulaId,
        repeats: bool,
    },
}

/// A d20 plus `bonus` that must reach `goal`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct D20<F> {
    pub bonus: F,
    pub goal: F,
    pub advantage: Option<F>,
    pub disadvantage: Option<F>,
}

/// A status that an action adds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatusGrant<F> {
    pub status: usize,
    pub chance: Option<F>,
    pub duration: Option<F>,
    pub stacks: Option<F>,
    pub to_user: bool,
}

/// A step that does not change the hit, so that an estimate can skip it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect<F> {
    Steal(F),
    Restore(usize, F),
    Drain(usize, F),
    Gain(usize, F),
    Cure(Box<Cure<F>>),
    Give(Box<StatusGrant<F>>),
    Flee,
}

impl Effect<FormulaId> {
    /// The same effect, with each formula compiled.
    pub fn map<T>(&self, compile: &dyn Fn(FormulaId) -> T) -> Effect<T> {
        match *self {
            Effect::Steal(share) => Effect::Steal(compile(share)),
            Effect::Restore(stat, amount) => Effect::Restore(stat, compile(amount)),
            Effect::Drain(stat, amount) => Effect::Drain(stat, compile(amount)),
            Effect::Gain(stat, amount) => Effect::Gain(stat, compile(amount)),
            Effect::Cure(ref cure) => Effect::Cure(Box::new(Cure {
                statuses: cure.statuses,
                chance: cure.chance.map(compile),
                stacks: cure.stacks.map(compile),
            })),
            Effect::Give(ref gift) => Effect::Give(Box::new(gift.map(compile))),
            Effect::Flee => Effect::Flee,
        }
    }
}

impl StatusGrant<FormulaId> {
    pub fn map<T>(&self, compile: &dyn Fn(FormulaId) -> T) -> StatusGrant<T> {
        let [chance, duration, stacks] =
            [self.chance, self.duration, self.stacks].map(|it| it.map(compile));
        StatusGrant { status: self.status, chance, duration, stacks, to_user: self.to_user }
    }
}

/// One type's share of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DamagePart {
    pub element: Option<usize>,
    pub amount: FormulaId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cure<F> {
    /// A bit for each status.
    pub statuses: u64,
    pub chance: Option<F>,
    /// How many stacks it removes, if not all.
    pub stacks: Option<F>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum TurnPart {
    Bonus,
    Reaction,
    Legendary,
    #[default]
    Action,
    Free,
}

impl TurnPart {
    /// The parts that a unit has a number of between one turn and the next. Each is its own index in this list.
    pub const COUNTED: [TurnPart; 3] = [TurnPart::Bonus, TurnPart::Reaction, TurnPart::Legendary];

    pub fn is_in_own_turn(self) -> bool {
        !matches!(self, TurnPart::Reaction | TurnPart::Legendary)
    }
}

impl Action {
    pub fn is_attack(&self) -> bool {
        self.whom == Whom::Foes && !(self.damage.is_empty() && self.sequence.is_empty())
    }

    /// Whether those that it reaches would rather avoid it.
    pub fn is_hostile(&self) -> bool {
        matches!(self.whom, Whom::Foes | Whom::Everyone)
    }

    /// Whether it does anything to a target that stands.
    pub fn serves_the_standing(&self) -> bool {
        self.revive.is_none()
            || !self.damage.is_empty()
            || self.heal.is_some()
            || self.cures().next().is_some()
    }

    pub fn cures(&self) -> impl Iterator<Item = &Cure<FormulaId>> {
        self.effects
            .iter()
            .filter_map(|effect| if let Effect::Cure(cure) = effect { Some(&**cure) } else { None })
    }

    /// Whether it heals, revives or cures its own side.
    pub fn helps(&self) -> bool {
        !self.is_hostile() && (self.heal.or(self.revive).is_some() || self.cures().next().is_some())
    }

    /// Whether a hit of it can change its target's HP by `restore`.
    pub fn restores_hp(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Restore(super::HP, _)))
    }

    pub fn flees(&self) -> bool {
        self.effects.contains(&Effect::Flee)
    }

    /// A bit for its own type, and for that of each part of its damage.
    pub fn types(&self) -> u64 {
        let elements = self.damage.iter().map(|part| part.element).chain([self.element]);
        elements.flatten().fold(0, |types, element| types | 1 << element)
    }
}
