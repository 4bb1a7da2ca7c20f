//! All that differs from one moment of a battle to another, apart from the dice.

use std::ops::{Index, IndexMut};

use oddsmith_base::number::paper;

use super::Overrun;
use crate::compile::{Cell, FIRST_HP, Rulebook};
use crate::scenario::{MOST_FIGHTERS, each};

/// A `u64` here has a bit for each fighter, unless it says otherwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// HP, resources, changed stats, stacks and limits, as the rulebook lays them out.
    pub cells: Vec<f64>,
    pub standing: u64,
    /// A reserve that has not been summoned neither stands nor has fallen.
    pub fallen: u64,
    /// The fallen that have died by their rule for dying, or that have no such rule.
    pub dead: u64,
    pub fled: u64,
    /// All of each side whose last unit has left by fleeing.
    pub(super) routed: u64,
    /// Fighters on the bench are alive, but can neither act nor be targeted.
    pub benched: u64,
    pub in_back: u64,
    /// Each fighter's place on the field. Empty if neither side has a bench.
    pub(super) places: Vec<Option<u8>>,
    /// Who has been swapped in this round.
    pub(super) arrived: u64,
    pub(super) bears: StatusBits,
    /// The statuses whose durations have been set since the present turn began.
    pub(super) renewed: StatusBits,
    pub afflicted: u64,
    /// Counts from 1, and is 0 before the first round.
    pub round: u32,
    /// This round's turns, and how many of them have begun.
    pub queue: Vec<u8>,
    pub place: usize,
    /// Whether what happens now belongs to the round's end, and to no turn.
    pub(super) turns_are_over: bool,
    pub(super) turn: Option<Turn>,
    /// The order before priority moved anyone.
    pub(super) order: Vec<u8>,
    /// The fighters in the order in which they win ties.
    pub(super) tie_order: Vec<u8>,
    pub(super) gauges: Vec<Gauge>,
    /// The speed at which a gauge fills once a round.
    pub(super) base_speed: f64,
    /// Who has still to choose before this round's first turn, and what each chose.
    pub(super) unplanned: u64,
    pub(super) plans: Vec<Option<Plan>>,
    /// In declared rounds, the actions that are declared and not yet taken, each with its user.
    pub(super) declared: Vec<(u8, Option<Plan>)>,
    /// How many more each fighter has to declare. 0 until it has declared its first.
    pub(super) left_to_declare: Vec<u8>,
    /// Each fighter's [`Turn::declined`] from its plan for this round. Empty if nobody plans.
    pub(super) declined_in_plans: Vec<u128>,
    /// Who has chosen, and has not yet acted on it.
    pub(super) committed: u64,
    /// Whose latest plan has a priority.
    pub(super) prioritised: u64,
    /// Whether any HP or resource has been a fraction. Until then floats are exact, which sure attacks rely on.
    pub(super) has_fractions: bool,
    /// Who has taken damage rolled from a continuous range. Their HP is no short decimal, so it skips `paper::add`.
    pub(super) has_real_hp: u64,
    /// A side has nobody left, or there is an `overrun`.
    pub(super) is_over: bool,
    /// Why the battle has stopped short of an ending.
    pub overrun: Option<Overrun>,
}

/// A turn in progress, if it is more than one action.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Turn {
    pub unit: usize,
    pub actions: f64,
    pub actions_used: f64,
    /// The statuses that the unit had at the start of the turn.
    pub held: u64,
    /// A bit for each line of tactics whose chance has failed, in a turn in parts.
    pub declined: u128,
    pub sequence: Option<Sequence>,
    pub has_acted: bool,
    /// The unit has nothing more to do.
    pub is_over: bool,
    /// The unit was not on the field when its actions would have begun.
    pub is_idle: bool,
}

/// A sequence in progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sequence {
    /// The index of its move, and of its next action within it.
    pub option: usize,
    pub next: usize,
    /// The index of the compulsion that decides its targets.
    pub compulsion: Option<usize>,
}

/// A move that was chosen at the start of the round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// The move's index.
    pub option: usize,
    /// In planned rounds: the move's single target, and that target's place when the move was chosen.
    pub target: Option<usize>,
    pub place: Option<usize>,
}

/// For each fighter, a bit for each status. An index modulo the fixed size needs no bounds check.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct StatusBits([u64; MOST_FIGHTERS]);

impl Default for StatusBits {
    fn default() -> StatusBits {
        StatusBits([0; _])
    }
}

impl StatusBits {
    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}

impl Index<usize> for StatusBits {
    type Output = u64;

    #[inline(always)]
    fn index(&self, unit: usize) -> &u64 {
        &self.0[unit % MOST_FIGHTERS]
    }
}

impl IndexMut<usize> for StatusBits {
    #[inline(always)]
    fn index_mut(&mut self, unit: usize) -> &mut u64 {
        &mut self.0[unit % MOST_FIGHTERS]
    }
}

/// Turns are counted from the last change of speed, since adding up periods would drift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Gauge {
    pub since: f64,
    pub filled: f64,
    /// Rounds for each turn. 0 before the first round.
    pub pace: f64,
    pub turns: f64,
}

impl State {
    #[inline]
    pub fn hp(&self, unit: usize) -> f64 {
        self.cells[FIRST_HP + unit]
    }

    #[inline]
    pub fn stands(&self, unit: usize) -> bool {
        self.standing >> unit & 1 == 1
    }

    /// A bit for each status that the unit has.
    #[inline(always)]
    pub fn bears(&self, unit: usize) -> u64 {
        self.bears[unit]
    }

    /// Sets HP or a resource.
    pub(super) fn set_amount(&mut self, cell: Cell, amount: f64) {
        self.cells[cell] = amount;
        self.has_fractions |= !paper::is_whole(amount);
    }

    /// HP or a resource after a change. If `is_real`, the amount is no short decimal, and skips arithmetic as on paper.
    #[inline(always)]
    pub(super) fn changed(
        &mut self,
        amount: f64,
        change: f64,
        is_real: impl FnOnce(&State) -> bool,
    ) -> f64 {
        let sum = amount + change;
        if paper::is_whole(sum) {
            return sum;
        }
        self.has_fractions = true;
        if is_real(self) { sum } else { paper::add(amount, change) }
    }

    #[inline(always)]
    pub(super) fn hp_after(&mut self, unit: usize, change: f64) -> f64 {
        self.changed(self.hp(unit), change, |state| state.has_real_hp >> unit & 1 == 1)
    }

    /// The units that have planned their move, or none once the round's first turn has begun.
    pub fn waiting_with_plans(&self) -> u64 {
        if self.place == 0 { self.committed & !self.unplanned } else { 0 }
    }

    pub fn before(rules: &Rulebook) -> State {
        let mut state = State::default();
        state.reset(rules);
        state
    }

    /// Returns to the state before the first round, reusing its allocations.
    pub(super) fn reset(&mut self, rules: &Rulebook) {
        self.cells.clone_from(&rules.layout.start);
        self.fallen = (rules.sides[0] | rules.sides[1]) & !rules.reserves & !rules.start_standing;
        (self.dead, self.fled, self.routed) = (self.fallen & !rules.have_dying_rule, 0, 0);
        (self.benched, self.in_back) =
            (rules.start_standing & rules.start_benched, rules.start_in_back);
        self.standing = rules.start_standing & !self.benched;
        if rules.start_benched != 0 {
            self.places.clear();
            self.places.extend(rules.scenario.fighters.iter().map(|fighter| fighter.place));
        }
        if rules.plan_ahead != 0 {
            self.plans.resize(rules.kits.len(), None);
            self.declined_in_plans.resize(rules.kits.len(), 0);
        }
        if rules.settings.is_declared {
            self.declared.clear();
            self.left_to_declare.clear();
            self.left_to_declare.resize(rules.kits.len(), 0);
        }
        each(self.afflicted).for_each(|unit| self.bears[unit] = 0);
        self.queue.clear();
        self.turns_are_over = false;
        (self.overrun, self.has_real_hp, self.committed) = (None, 0, 0);
        self.has_fractions = rules.starts_with_fractions;
        (self.afflicted, self.unplanned, self.round, self.place, self.turn) = (0, 0, 0, 0, None);
    }
}
