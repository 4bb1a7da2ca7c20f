//! All that differs from one moment of a battle to another, apart from the dice.

use oddsmith_base::number::paper;

use super::Overrun;
use crate::compile::{Cell, FIRST_HP, Rulebook};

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
    /// Fighters on the bench are alive, but can neither act nor be targeted.
    pub benched: u64,
    pub in_back: u64,
    /// Each fighter's place on the field. Empty if neither side has a bench.
    pub(super) places: Vec<Option<u8>>,
    /// Who has been swapped in this round.
    pub(super) arrived: u64,
    /// For each fighter, a bit for each status that it bears.
    pub bears: Vec<u64>,
    pub afflicted: u64,
    /// Counts from 1, and is 0 before the first round.
    pub round: u32,
    /// This round's turns, and how many of them have begun.
    pub queue: Vec<u8>,
    pub place: usize,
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
    /// Who has chosen, and has not yet acted on it.
    pub(super) committed: u64,
    /// Whether any HP or resource has been a fraction. Until then floats are exact, which sure attacks rely on.
    pub(super) has_fractions: bool,
    /// Who has taken damage rolled from a continuous range. Their HP is no short decimal, so it skips `paper::add`.
    pub(super) has_real_hp: u64,
    /// Why the battle has stopped short of an ending.
    pub overrun: Option<Overrun>,
}

/// A turn in progress, for a unit that has statuses or may act more or less than once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Turn {
    pub unit: usize,
    /// How many actions it has, and how many of them have begun.
    pub actions: f64,
    pub actions_begun: f64,
    /// Masks of the statuses that it had at the start of the turn, and of those it has been given since.
    pub held: u64,
    pub renewed: u64,
}

/// A move that was chosen at the start of the round: the index of its line, and its index in that line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub line: usize,
    pub option: usize,
    /// In planned rounds: the move's single target, and that target's place when the move was chosen.
    pub target: Option<(usize, Option<u8>)>,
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

    /// Sets HP or a resource.
    #[inline(always)]
    pub(super) fn set_amount(&mut self, cell: Cell, amount: f64) {
        self.cells[cell] = amount;
        self.has_fractions |= !paper::is_whole(amount);
    }

    #[inline(always)]
    pub(super) fn hp_after(&self, unit: usize, change: f64) -> f64 {
        let hp = self.hp(unit);
        if self.has_real_hp >> unit & 1 == 1 { hp + change } else { paper::add(hp, change) }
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
        let count = rules.kits.len();
        self.cells.clone_from(&rules.layout.start);
        self.standing =
            (0..count).fold(0, |mask, unit| mask | u64::from(self.hp(unit) > 0.0) << unit);
        self.fallen = (rules.sides[0] | rules.sides[1]) & !rules.reserves & !self.standing;
        self.dead = self.fallen;
        (self.benched, self.in_back) = (self.standing & rules.start_benched, rules.start_in_back);
        self.standing &= !self.benched;
        if rules.start_benched != 0 {
            self.places.clear();
            self.places.extend(rules.scenario.fighters.iter().map(|fighter| fighter.place));
        }
        if self.afflicted != 0 || self.bears.is_empty() {
            self.bears.clear();
            self.bears.resize(count, 0);
        }
        self.queue.clear();
        (self.overrun, self.has_real_hp) = (None, 0);
        self.has_fractions = rules.starts_with_fractions;
        (self.afflicted, self.unplanned, self.round, self.place, self.turn) = (0, 0, 0, 0, None);
    }
}
