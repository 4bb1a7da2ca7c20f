//! A checked scenario: every name is an index, and every formula reads only what its units have.

mod facts;

use oddsmith_base::Side;
use oddsmith_base::formula::Expr;
use oddsmith_base::luck::Luck;
use serde::{Deserialize, Serialize};

pub const MOST_A_SIDE: usize = 32;
pub const MOST_FIGHTERS: usize = 2 * MOST_A_SIDE;
pub const MOST_STATUSES: usize = 64;
pub const MOST_TYPES: usize = 64;
pub const MOST_TRIGGERS: usize = 32;
pub const MOST_HITS: f64 = 1000.0;
pub const MOST_ACTIONS_A_TURN: f64 = 100.0;
pub const MOST_TURNS_A_ROUND: f64 = 100.0;
pub const LARGEST_STAT: f64 = 1e12;
/// HP's index among the stats.
pub const HP: usize = 0;

/// An index into [`Scenario::formulas`].
pub type FormulaId = usize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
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
    /// What each named value comes to, in the order of the file.
    pub values: Vec<f64>,
    pub types: Vec<Title>,
    /// For each attacking type, its multiplier against each defending one.
    pub chart: Vec<Vec<f64>>,
    pub formulas: Vec<Formula>,
}

/// How a thing is written in the file, and what people call it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Title {
    pub id: String,
    pub name: String,
}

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
    /// A [`Row`]'s number, or 0 on the bench.
    Row(Who),
    /// How many wait on the bench of this unit's side, or of the other side if the flag is true.
    Benched(Who, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Row {
    Front = 1,
    Back = 2,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stat {
    pub id: String,
    /// Whether anything spends or restores it.
    pub is_resource: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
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
    /// The luck of hit, critical, status, save and revive rolls, in that order.
    pub luck: [Luck; 5],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    #[default]
    AFirst,
    BFirst,
    EitherFirst,
    Speed(FormulaId),
    Initiative(FormulaId),
    Gauge(FormulaId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Rounding {
    #[default]
    None,
    Down,
    Up,
    Nearest,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Team {
    pub name: String,
    /// How many of each of [`Scenario::items`].
    pub items: Vec<f64>,
    /// How many places it has, and how many of those are in the front row.
    pub active: usize,
    pub front: usize,
}

/// One copy of a unit, at its level, on its side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub title: Title,
    pub unit: usize,
    pub side: Side,
    pub is_reserve: bool,
    /// Where it starts, from 0. `None` on the bench and in reserve.
    pub place: Option<u8>,
    pub level: f64,
    /// One for each of [`Scenario::stats`].
    pub stats: Vec<StatValue>,
    /// Starting amounts of the resources that do not start full, and of the stats derived from those.
    pub start: Vec<(usize, f64)>,
    /// The stats that are derived from others, each listed after those that it reads.
    pub derived: Vec<(usize, FormulaId)>,
    /// The actions that it chooses from, if its unit has no tactics.
    pub repertoire: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum StatValue {
    Lacks,
    Fixed(f64),
    /// A stat such as `1d8 + 3`, rolled wherever it is read.
    Rolled(FormulaId),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unit {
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
pub struct Tactic {
    pub place: String,
    /// Actions, with a weight each where there is a choice.
    pub uses: Vec<(usize, Option<FormulaId>)>,
    pub on: Aim,
    pub when: Option<FormulaId>,
    pub chance: Option<FormulaId>,
    pub wastes: bool,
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
    Lowest(FormulaId),
    Highest(FormulaId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    pub cause: Cause,
    pub tactic: Tactic,
    pub times: Option<f64>,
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
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Action {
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
    pub gives: Vec<StatusGrant<FormulaId>>,
    /// A bit for each status.
    pub cures: u64,
    pub summons: Vec<(usize, f64)>,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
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

/// 2 for the stat `slots_2`.
pub fn slot_level(stat: &str) -> Option<u32> {
    stat.to_lowercase().strip_prefix("slots_")?.parse().ok()
}

/// The indices of the bits that are set, from the lowest.
#[inline]
pub fn each(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let at = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            at
        })
    })
}
