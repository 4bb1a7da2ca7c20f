//! Lines of tactics, and triggers.

use serde::{Deserialize, Serialize};

use super::{Change, Filter, FormulaId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tactic {
    pub place: String,
    /// Actions, with a weight each where there is a choice.
    pub uses: Vec<(usize, Option<FormulaId>)>,
    pub on: Aim,
    /// Whether the line itself says how to pick a target.
    pub has_aim: bool,
    pub when: Option<FormulaId>,
    pub chance: Option<FormulaId>,
    pub score: Option<FormulaId>,
    /// The most that is added at random to each action's score.
    pub noise: f64,
    /// An action on random targets is scored by its best target alone.
    pub scores_best_target: bool,
    /// The weight of its one action is a rating, by which it competes with the rated lines next to it.
    pub is_rated: bool,
    pub wastes: bool,
    /// It is used between the fights of a journey, and not in them.
    pub is_between_fights: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    #[default]
    Random,
    First,
    Own,
    Fallen,
    MostDamage,
    /// Whoever set the trigger off.
    Attacker,
    /// Whoever set the trigger off if that is a valid target, and otherwise a random one.
    AttackerOrRandom,
    /// The unit that the trigger's event happened to, or the target of its hit.
    Victim,
    /// The attacker or the victim if either is a valid target, and otherwise a random one.
    InvolvedOrRandom,
    Lowest(FormulaId),
    Highest(FormulaId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    pub cause: Cause,
    /// It uses no action if the trigger only changes a hit.
    pub tactic: Tactic,
    pub times: Option<f64>,
    pub per: Period,
    pub whose: Whose,
    pub filter: Filter,
    pub while_fallen: bool,
    pub change: Change<FormulaId>,
    pub cancels: bool,
    pub redirect: Option<Redirect>,
    /// A formula at the trigger's place in the file, by which an [`Overrun`](crate::stepper::Overrun) names it.
    pub marker: FormulaId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    HpBelow(f64),
    Fall,
    Hit,
    /// If `every` is 0, it fires only in round `first`.
    Round {
        first: u32,
        every: u32,
    },
    AtOnce(Occasion),
}

/// An event whose triggers fire at once, even in the middle of an action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Occasion {
    BattleStart,
    TurnStart,
    TurnEnd,
    RoundEnd,
    Targeted,
    FailedSave,
    BeforeDealing,
    BeforeHit,
    Dealt,
    Damaged,
    Miss,
    Dodge,
}

impl Occasion {
    pub const ALL: [Occasion; 12] = {
        use Occasion::*;
        [
            BattleStart,
            TurnStart,
            TurnEnd,
            RoundEnd,
            Targeted,
            FailedSave,
            BeforeDealing,
            BeforeHit,
            Dealt,
            Damaged,
            Miss,
            Dodge,
        ]
    };

    /// Whether it happens to the attacker of a hit, and not to the victim.
    pub fn is_the_attackers(self) -> bool {
        matches!(self, Occasion::BeforeDealing | Occasion::Dealt | Occasion::Miss)
    }
}

impl Cause {
    /// Whether a hit or a wound brings it about, and not the passing of time.
    pub fn has_a_hit(self) -> bool {
        use Occasion::*;
        !matches!(
            self,
            Cause::Round { .. } | Cause::AtOnce(BattleStart | TurnStart | TurnEnd | RoundEnd)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Period {
    Battle,
    Round,
    Turn,
}

/// The units whose events a trigger watches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Whose {
    Own,
    Ally,
    OtherAlly,
    Foe,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Redirect {
    ToBearer,
    ToAttacker,
}
