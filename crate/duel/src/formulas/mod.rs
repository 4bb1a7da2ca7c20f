//! A duel under a game's formulas, with the fighters' stats already in them.

mod outcomes;
mod rolling;

pub(crate) use rolling::Moment;

use oddsmith_base::Side;
use oddsmith_base::choice::Choice;
use oddsmith_base::formula::Expr;
use serde::{Deserialize, Serialize};

/// No hit may deal more. A formula that does has most likely divided by zero.
pub const MOST_DAMAGE: f64 = 1e18;
/// The most strikes, and the most follow-ups, that a fighter may have in a round.
pub const MOST_STRIKES: f64 = 100.0;

/// The rules of a game that are formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    HitChance,
    Damage,
    CritChance,
    CritDamage,
    Initiative,
    Strikes,
    FollowUps,
}

impl Choice for Rule {
    const NOUN: &'static str = "formula";
    const ALL: &'static [(Rule, &'static str, &'static str)] = &[
        (Rule::HitChance, "hit_chance", "Hit chance"),
        (Rule::Damage, "damage", "Damage"),
        (Rule::CritChance, "crit_chance", "Critical chance"),
        (Rule::CritDamage, "crit_damage", "Critical damage"),
        (Rule::Initiative, "initiative", "Initiative"),
        (Rule::Strikes, "strikes", "Strikes a turn"),
        (Rule::FollowUps, "follow_ups", "Follow-up strikes"),
    ];
}

impl Rule {
    pub fn all() -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().map(|known| known.0)
    }
}

/// How a game decides who strikes when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameOrder {
    /// The higher initiative opens.
    #[default]
    Faster,
    /// A fighter's share of the initiative is its chance to open.
    Rolled,
    /// A fighter's n-th turn comes at time n / initiative.
    Gauge,
    /// One fighter opens the odd rounds, and the other the even ones. The rule for ties says which.
    Alternating,
}

impl Choice for GameOrder {
    const NOUN: &'static str = "order";
    const ALL: &'static [(GameOrder, &'static str, &'static str)] = &[
        (GameOrder::Faster, "faster", "Higher initiative first"),
        (GameOrder::Rolled, "rolled", "By share of the initiative"),
        (GameOrder::Gauge, "gauge", "Speed gauge"),
        (GameOrder::Alternating, "alternating", "Each opens in turn"),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ties {
    #[default]
    Coin,
    A,
}

impl Choice for Ties {
    const NOUN: &'static str = "rule for ties";
    const ALL: &'static [(Ties, &'static str, &'static str)] =
        &[(Ties::Coin, "coin", "A coin decides"), (Ties::A, "a", "Fighter A goes first")];
}

/// The settings of a game that decide who opens a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub order: GameOrder,
    /// Whether it is decided anew in each round.
    pub reroll: bool,
    pub ties: Ties,
}

/// What a formula can read that changes during a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Changing {
    Hp(Side),
    Round,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formulas {
    /// For each side, a formula for each [`Rule`] in order.
    pub sides: [[Expr<Changing>; 7]; 2],
    pub full_hp: [f64; 2],
    pub opening: Opening,
}

/// A formula that has no usable result for one of the fighters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub side: Side,
    pub rule: Rule,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    NoValue,
    TooManyDice,
    /// Holds a result that the rule does not allow.
    OutOfRange(f64),
    /// The rule takes one number for the whole battle.
    NotFixed,
}

impl Formulas {
    pub fn of(&self, side: Side, rule: Rule) -> &Expr<Changing> {
        &side.of(&self.sides)[rule as usize]
    }

    /// Fails unless the rule allows this result.
    fn allow(&self, side: Side, rule: Rule, result: f64) -> Result<f64, Fault> {
        let is_allowed = match rule {
            Rule::HitChance | Rule::CritChance => (0.0..=1.0).contains(&result),
            Rule::Damage | Rule::CritDamage => result <= MOST_DAMAGE,
            Rule::Initiative => self.opening.order == GameOrder::Faster || result >= 0.0,
            Rule::Strikes | Rule::FollowUps => {
                (0.0..=MOST_STRIKES).contains(&result) && result.fract() == 0.0
            }
        };
        if is_allowed {
            Ok(result)
        } else {
            Err(Fault { side, rule, cause: Cause::OutOfRange(result) })
        }
    }
}
