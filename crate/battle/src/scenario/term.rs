//! Formulas, and the names that they can read.

use oddsmith_base::formula::Expr;
use serde::{Deserialize, Serialize};

use super::{Ahead, TurnPart};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    pub expr: Expr<Term>,
    pub place: String,
    pub may_roll: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Who {
    User,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Term {
    Stat(Who, usize),
    /// A resource's full amount, or a stat before any status.
    Full(Who, usize),
    Level(Who),
    Stacks(Who, usize),
    /// A named value. It occurs only while the values themselves are being worked out.
    Value(usize),
    Round,
    /// How many stand on this unit's side, or on the other.
    Allies(Who),
    Foes(Who),
    Items(Who, usize),
    Slot,
    /// The multiplier of an action of this type against the target.
    Effectiveness(Option<usize>),
    Matchup(Who),
    /// A [`Row`](super::Row)'s number, or 0 on the bench.
    Row(Who),
    /// How many wait on the bench of this unit's side, or of the other side if the flag is true.
    Benched(Who, bool),
    CanAct(Who),
    /// Of the part of a hit that a modifier or `damage_steps` is working on.
    Hit(Fact),
    /// Of the hit that set off a trigger, or that may end a status.
    Cause(Fact),
    ExpectedDamage,
    ExpectedHealing,
    /// Of one hit that is rolled for the score alone.
    RolledDamage,
    RolledHealing,
    /// The unit's number on its side, from 1.
    Position(Who),
    /// The highest level on this unit's side, or on the other if the flag is true.
    HighestLevel(Who, bool),
    /// How many actions that heal, revive or cure the unit have been declared so far in this round.
    HelpComing(Who),
    /// What the user has left of a part of its turn.
    Left(TurnPart),
    /// The spell slots that the user has spent since its turn last began or ended.
    SlotsSpent,
    /// The damage of one type, or of all, that the user has taken since its last turn began.
    Taken(Option<usize>),
    /// 0 in a fight that is no part of a journey.
    Journey(Ahead),
}

/// What a formula can know of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fact {
    Damage,
    DamageOfType(usize),
    Margin,
    Critical,
    Saved,
    Fells,
    CritMultiplier,
    Effectiveness,
    Resistance,
    Weakness,
}

impl Term {
    pub fn who(self) -> Option<Who> {
        use Term::*;
        match self {
            Stat(who, _) | Full(who, _) | Stacks(who, _) | Items(who, _) => Some(who),
            Level(who) | Allies(who) | Foes(who) | Matchup(who) | Benched(who, _) => Some(who),
            Row(who) | CanAct(who) | Position(who) | HighestLevel(who, _) => Some(who),
            HelpComing(who) => Some(who),
            Effectiveness(_) => Some(Who::Target),
            Left(_) | SlotsSpent | Taken(_) => Some(Who::User),
            Value(_) | Round | Slot | Hit(_) | Cause(_) | ExpectedDamage | ExpectedHealing => None,
            Journey(_) | RolledDamage | RolledHealing => None,
        }
    }
}

impl Formula {
    pub fn reads(&self, is_meant: &dyn Fn(Term) -> bool) -> bool {
        let mut found = false;
        self.expr.each_read(&mut |&term| found |= is_meant(term));
        found
    }

    /// Whether it reads the present amount of a stat for which `is_meant` holds.
    pub fn reads_stat(&self, is_meant: &dyn Fn(usize) -> bool) -> bool {
        self.reads(&|term| matches!(term, Term::Stat(_, stat) if is_meant(stat)))
    }
}
