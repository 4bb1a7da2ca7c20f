//! A checked scenario: every name is an index, and every formula reads only what its units have.

use serde::{Deserialize, Serialize};

use crate::Side;
use crate::formula::Expr;
use crate::luck::Luck;

pub(crate) const MOST_A_SIDE: usize = 32;
pub(crate) const MOST_FIGHTERS: usize = 2 * MOST_A_SIDE;
pub(crate) const MOST_STATUSES: usize = 64;
pub(crate) const MOST_TYPES: usize = 64;
pub(crate) const MOST_TRIGGERS: usize = 32;
pub(crate) const MOST_HITS: f64 = 1000.0;
pub(crate) const MOST_ACTIONS_A_TURN: f64 = 100.0;
pub(crate) const LARGEST_STAT: f64 = 1e12;
/// HP's place among the stats.
pub(crate) const HP: usize = 0;

/// A place in [`Scenario::formulas`].
pub(crate) type FormulaId = usize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scenario {
    pub name: String,
    pub rules: Rules,
    pub teams: [Team; 2],
    /// Side A's, then side B's; on each, the reserves come last.
    pub fighters: Vec<Fighter>,
    pub units: Vec<Unit>,
    pub actions: Vec<Action>,
    pub statuses: Vec<Status>,
    pub stats: Vec<Stat>,
    pub items: Vec<Title>,
    pub types: Vec<Title>,
    /// For each attacking type, its multiplier against each defending one.
    pub chart: Vec<Vec<f64>>,
    pub formulas: Vec<Formula>,
}

/// How a thing is written in the file, and what people call it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Title {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Formula {
    pub expr: Expr<Term>,
    pub place: String,
    pub may_roll: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Who {
    User,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Term {
    Stat(Who, usize),
    /// A resource's full amount, or a stat before any status.
    Full(Who, usize),
    Level(Who),
    Stacks(Who, usize),
    /// Only while values are being worked out.
    Value(usize),
    Round,
    /// How many stand on this unit's side, or on the other.
    Allies(Who),
    Foes(Who),
    Items(Who, usize),
    Slot,
    /// Of an action of this type, against the target.
    Effectiveness(Option<usize>),
    Matchup(Who),
    /// A [`Row`]'s number, or 0 on the bench.
    Row(Who),
    /// How many wait on the bench of this unit's side, or with true on the other's.
    Benched(Who, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Row {
    Front = 1,
    Back = 2,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stat {
    pub id: String,
    /// Whether anything spends or restores it.
    pub is_resource: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub order: Order,
    pub reroll: bool,
    /// Everyone chooses an action and a target before anyone acts.
    pub is_planned: bool,
    pub swaps_are_free: bool,
    pub replace: Option<FormulaId>,
    pub rest: Option<usize>,
    pub round_limit: u32,
    pub min_damage: f64,
    pub rounding: Rounding,
    /// For each of [`ROLLS`](super::file::keys::ROLLS).
    pub luck: [Luck; 5],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Order {
    #[default]
    AFirst,
    BFirst,
    EitherFirst,
    Speed(FormulaId),
    Initiative(FormulaId),
    Gauge(FormulaId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Rounding {
    #[default]
    None,
    Down,
    Up,
    Nearest,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Team {
    pub name: String,
    /// How many of each of [`Scenario::items`].
    pub items: Vec<f64>,
    /// How many places it has, and how many of those are in the front row.
    pub active: usize,
    pub front: usize,
}

/// One copy of a unit, at its level, on its side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fighter {
    pub title: Title,
    pub unit: usize,
    pub side: Side,
    pub is_reserve: bool,
    /// Where it starts, from 0. `None` on the bench and in reserve.
    pub place: Option<u8>,
    pub level: f64,
    /// One for each of [`Scenario::stats`].
    pub stats: Vec<Holding>,
    /// The resources that do not start full.
    pub start: Vec<(usize, f64)>,
    /// What it chooses from, if its unit has no tactics.
    pub repertoire: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Holding {
    Lacks,
    Fixed(f64),
    /// A stat such as `1d8 + 3`, rolled wherever it is read.
    Rolled(FormulaId),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub title: Title,
    pub types: Vec<usize>,
    pub start_statuses: Vec<usize>,
    pub regen: Vec<(usize, FormulaId)>,
    pub actions: Option<Vec<usize>>,
    pub tactics: Vec<Tactic>,
    pub triggers: Vec<Trigger>,
    pub actions_per_turn: Option<FormulaId>,
    pub resists: Vec<(usize, FormulaId)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tactic {
    pub place: String,
    /// Actions, with a weight each where there is a choice.
    pub uses: Vec<(usize, Option<FormulaId>)>,
    pub on: Aim,
    pub when: Option<FormulaId>,
    pub chance: Option<FormulaId>,
    pub wastes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Aim {
    #[default]
    Random,
    First,
    Own,
    Fallen,
    MostDamage,
    /// Whoever set the trigger off.
    Attacker,
    /// The same if it can be, and otherwise anyone.
    AttackerOrRandom,
    Lowest(FormulaId),
    Highest(FormulaId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trigger {
    pub cause: Cause,
    pub tactic: Tactic,
    pub times: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Cause {
    HpBelow(f64),
    Fall,
    Hit,
    /// `every` is 0 for that round alone.
    Round {
        first: u32,
        every: u32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Action {
    pub title: Title,
    pub whom: Whom,
    pub spread: Spread,
    pub row: Option<Row>,
    /// Its type.
    pub element: Option<usize>,
    pub costs: Vec<(usize, FormulaId)>,
    pub uses: Option<FormulaId>,
    pub slot: Option<u32>,
    pub item: Option<usize>,
    pub cooldown: f64,
    pub priority: f64,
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
    pub damage: Option<FormulaId>,
    pub heal: Option<FormulaId>,
    pub lifesteal: Option<FormulaId>,
    pub restores: Vec<(usize, FormulaId)>,
    pub drains: Vec<(usize, FormulaId)>,
    pub revive: Option<FormulaId>,
    pub revive_chance: Option<FormulaId>,
    pub gives: Vec<Gift<FormulaId>>,
    /// A bit for each status.
    pub cures: u64,
    pub summons: Vec<(usize, f64)>,
    /// All of the above that are worked out against a target, or for the user.
    pub formulas: std::ops::Range<FormulaId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Whom {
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
pub(crate) enum Spread {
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
pub(crate) struct D20<F> {
    pub bonus: F,
    pub goal: F,
    pub advantage: Option<F>,
    pub disadvantage: Option<F>,
}

/// A status that an action adds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gift<F> {
    pub status: usize,
    pub chance: Option<F>,
    pub duration: Option<F>,
    pub stacks: Option<F>,
    pub to_user: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub title: Title,
    pub duration: Option<FormulaId>,
    pub max_stacks: f64,
    pub changes: Vec<(usize, f64)>,
    pub factors: Vec<(usize, f64)>,
    pub damage: Option<FormulaId>,
    pub heal: Option<FormulaId>,
    pub lose_turn: f64,
    pub guard: f64,
    pub ends_on_hit: bool,
}

impl Term {
    pub fn who(self) -> Option<Who> {
        use Term::*;
        match self {
            Stat(who, _) | Full(who, _) | Stacks(who, _) | Items(who, _) => Some(who),
            Level(who) | Allies(who) | Foes(who) | Matchup(who) | Benched(who, _) => Some(who),
            Term::Row(who) => Some(who),
            Effectiveness(_) => Some(Who::Target),
            Value(_) | Round | Slot => None,
        }
    }
}

impl Unit {
    pub fn lists(&self, action: usize) -> bool {
        let used = self.lines().flat_map(|line| &line.uses).map(|choice| &choice.0);
        used.chain(self.actions.iter().flatten()).any(|&listed| listed == action)
    }

    /// Its tactics, then those of its triggers.
    pub fn lines(&self) -> impl Iterator<Item = &Tactic> {
        self.tactics.iter().chain(self.triggers.iter().map(|trigger| &trigger.tactic))
    }
}

impl Action {
    pub fn is_attack(&self) -> bool {
        self.damage.is_some() && self.whom == Whom::Foes
    }

    /// Whether it does anything to a target that stands.
    pub fn serves_the_standing(&self) -> bool {
        self.revive.is_none() || self.damage.is_some() || self.heal.is_some() || self.cures != 0
    }
}

impl Fighter {
    /// A resource's full amount, or a stat before any status. 0 if it has no fixed one.
    pub fn full(&self, stat: usize) -> f64 {
        if let Holding::Fixed(amount) = self.stats[stat] { amount } else { 0.0 }
    }

    pub fn starts_benched(&self) -> bool {
        self.place.is_none() && !self.is_reserve
    }

    pub fn starts_with(&self, stat: usize) -> f64 {
        self.start.iter().find(|start| start.0 == stat).map_or(self.full(stat), |start| start.1)
    }
}

impl Scenario {
    /// Each action that a fighter could come to use, once, in the order of the file.
    pub fn known_actions(&self, fighter: usize) -> Vec<usize> {
        let Fighter { unit, repertoire, .. } = &self.fighters[fighter];
        let mut is_known = vec![false; self.actions.len()];
        let used = self.units[*unit].lines().flat_map(|line| &line.uses).map(|choice| &choice.0);
        used.chain(repertoire).for_each(|&action| is_known[action] = true);
        (0..is_known.len()).filter(|&action| is_known[action]).collect()
    }

    /// A bit for each fighter that `user` could use an action on.
    pub fn reach(&self, user: usize, whom: Whom) -> u64 {
        let side = self.fighters[user].side;
        let reaches = |(at, other): &(usize, &Fighter)| match whom {
            Whom::Foes => other.side != side,
            Whom::Allies => other.side == side,
            Whom::OtherAllies | Whom::Bench => other.side == side && *at != user,
            Whom::Own => *at == user,
            Whom::Everyone => true,
        };
        self.fighters.iter().enumerate().filter(reaches).fold(0, |mask, (at, _)| mask | 1 << at)
    }

    pub fn has_bench(&self) -> bool {
        self.fighters.iter().any(Fighter::starts_benched)
    }

    pub fn row_of(&self, side: Side, place: u8) -> Row {
        if usize::from(place) < side.of(&self.teams).front { Row::Front } else { Row::Back }
    }

    /// As [`Term::Row`] has it. The summoned have no place, and stand in front.
    pub fn starting_row(&self, fighter: usize) -> f64 {
        let fighter = &self.fighters[fighter];
        let row = fighter.place.map_or(Row::Front, |place| self.row_of(fighter.side, place));
        if fighter.starts_benched() { 0.0 } else { f64::from(row as u8) }
    }

    pub fn effectiveness(&self, element: Option<usize>, target: usize) -> f64 {
        let types = &self.units[self.fighters[target].unit].types;
        element.map_or(1.0, |element| types.iter().map(|&own| self.chart[element][own]).product())
    }

    /// What the better of a fighter's types does to a foe, less what the better of the foe's does to it.
    pub fn matchup(&self, fighter: usize, foe: usize) -> f64 {
        let best = |user: usize, target| {
            let types = self.units[self.fighters[user].unit].types.iter();
            types.map(|&own| self.effectiveness(Some(own), target)).reduce(f64::max).unwrap_or(1.0)
        };
        best(fighter, foe) - best(foe, fighter)
    }

    /// The level and the stat of each kind of spell slot, from the lowest.
    pub fn slots(&self) -> Vec<(u32, usize)> {
        let mut slots = Vec::new();
        for (at, stat) in self.stats.iter().enumerate() {
            if let Some(level) = slot_level(&stat.id) {
                slots.insert(slots.partition_point(|&(lower, _)| lower < level), (level, at));
            }
        }
        slots
    }
}

/// 2 for the stat `slots_2`.
pub(crate) fn slot_level(stat: &str) -> Option<u32> {
    stat.to_lowercase().strip_prefix("slots_")?.parse().ok()
}

/// The places of the bits that are set, from the lowest.
#[inline]
pub(crate) fn each(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let at = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            at
        })
    })
}
