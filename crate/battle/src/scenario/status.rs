//! Lasting effects, and when they end.

use serde::{Deserialize, Serialize};

use super::{D20, Forced, FormulaId, LeftOut, Title, Traits, Trigger};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub title: Title,
    pub duration: Option<FormulaId>,
    pub ticks_at: Moment,
    /// Once its duration has run out, it stays until the end of its bearer's next turn.
    pub lingers: bool,
    /// Getting it again replaces the duration that is left, even with a shorter one.
    pub restarts: bool,
    /// A stack of this one cancels a stack of that, and is not gained.
    pub opposite: Option<usize>,
    /// A condition on a unit, under which it can neither get nor keep this status.
    pub unless: Option<FormulaId>,
    pub ends: Vec<StatusEnd<FormulaId>>,
    /// It ends when its giver loses this status.
    pub ends_with: Option<usize>,
    pub ends_on_hit: bool,
    /// Whether it stays from one fight of a journey to the next.
    pub lasts: bool,
    pub max_stacks: f64,
    /// Whether its multipliers add up, and do not compound.
    pub adds_up: bool,
    pub changes: Vec<(usize, f64)>,
    pub factors: Vec<(usize, f64)>,
    pub damage: Option<FormulaId>,
    /// The type of its damage.
    pub element: Option<usize>,
    pub heal: Option<FormulaId>,
    pub lose_turn: f64,
    pub traits: Traits,
    pub triggers: Vec<Trigger>,
    pub left_out: LeftOut,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Moment {
    #[default]
    TurnEnd,
    TurnStart,
    GiverTurnStart,
    GiverTurnEnd,
    RoundEnd,
    /// The bearer has taken damage.
    Damage,
}

impl Moment {
    pub const ALL: [Moment; 6] = {
        use Moment::*;
        [TurnEnd, TurnStart, GiverTurnStart, GiverTurnEnd, RoundEnd, Damage]
    };
}

/// A moment at which a status may end. In its formulas the user is the giver, and the target the bearer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatusEnd<F> {
    pub at: Moment,
    pub when: Option<F>,
    pub chance: Option<F>,
    pub save: Option<D20<F>>,
}

impl Status {
    pub fn changes_stat(&self, stat: usize) -> bool {
        self.changes.iter().chain(&self.factors).any(|change| change.0 == stat)
    }

    /// Whether its bearer can never choose its own action.
    pub fn takes_control(&self) -> bool {
        let is_sure = |it: Forced| it.action.is_some() && it.chance.is_none();
        self.lose_turn >= 1.0 || self.traits.forced.is_some_and(is_sure)
    }

    pub fn may_end_by_damage(&self) -> bool {
        self.ends_on_hit || self.ends.iter().any(|end| end.at == Moment::Damage)
    }

    pub fn ends_by_a_save(&self) -> bool {
        self.ends.iter().any(|end| end.save.is_some())
    }

    /// The formulas that are worked out for its giver against its bearer.
    pub fn givers_formulas(&self) -> impl Iterator<Item = FormulaId> {
        let of_ends = self.ends.iter().flat_map(|end| {
            let save = end.save.iter().flat_map(|save| {
                [Some(save.bonus), Some(save.goal), save.advantage, save.disadvantage]
            });
            [end.when, end.chance].into_iter().chain(save)
        });
        [self.duration, self.damage, self.heal, self.traits.pool_amount()]
            .into_iter()
            .chain(of_ends)
            .flatten()
    }
}
