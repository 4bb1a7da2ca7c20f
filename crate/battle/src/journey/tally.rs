//! What is counted over a run of journeys. Its size does not depend on their number.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Camp, Spread, Stage};
use crate::scenario::{HP, each};
use crate::stepper::{Ending, Fault, State};
use crate::tally::{Tally, add_each};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JourneyTally {
    /// Each journey as if it were one battle, which side A wins by getting through.
    pub whole: Tally,
    pub steps: Vec<StepTally>,
    /// The parties that got through.
    pub at_end: PartyTally,
    /// The uses of each line of each unit of the party, by the unit's first fighter.
    pub lines: BTreeMap<(usize, usize), u64>,
    pub faults: BTreeSet<(Stage, Fault)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepTally {
    /// For each of the step's encounters.
    pub encounters: Vec<EncounterTally>,
    /// The party before the step's first fight, before its second, and so on.
    pub before: Vec<PartyTally>,
    /// For each [`Condition`] of the party, its battles and those of them that ended the journey.
    pub by_condition: [[u64; 2]; Condition::COUNT],
}

/// How a party enters a fight: the tenths of its HP that it has, up to 9, or else 10 if anyone has fallen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Condition(pub usize);

impl Condition {
    pub const ANYONE_FALLEN: Condition = Condition(10);
    pub const COUNT: usize = 11;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EncounterTally {
    pub battles: u64,
    pub rounds: u64,
    /// The battles that the party fled from, whether or not that ended the journey.
    pub flights: u64,
    /// The battles that ended the journey.
    pub lost: u64,
    pub drawn: u64,
    pub fled: u64,
}

/// The party at one point of the journey, over the journeys that came to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PartyTally {
    pub journeys: u64,
    /// For each [`Supply`](super::Supply), its amounts and the sum of its full amounts.
    pub supplies: Vec<Spread>,
    pub full: Vec<f64>,
    /// For each fighter, the sum of its HP and the journeys in which it is fallen.
    pub hp: Vec<f64>,
    pub fallen: Vec<u64>,
}

impl EncounterTally {
    pub fn ended(&self) -> u64 {
        self.lost + self.drawn + self.fled
    }

    pub(super) fn count_end(&mut self, ending: Ending) {
        *match ending {
            Ending::BWins => &mut self.lost,
            Ending::AFlees => &mut self.fled,
            _ => &mut self.drawn,
        } += 1;
    }
}

impl std::ops::AddAssign for EncounterTally {
    fn add_assign(&mut self, more: EncounterTally) {
        (self.battles, self.rounds) = (self.battles + more.battles, self.rounds + more.rounds);
        (self.lost, self.drawn) = (self.lost + more.lost, self.drawn + more.drawn);
        (self.fled, self.flights) = (self.fled + more.fled, self.flights + more.flights);
    }
}

impl StepTally {
    pub fn total(&self) -> EncounterTally {
        let mut total = EncounterTally::default();
        self.encounters.iter().for_each(|&encounter| total += encounter);
        total
    }
}

fn add_all<T: Clone + Default>(totals: &mut Vec<T>, more: &[T], add: fn(&mut T, &T)) {
    totals.resize(totals.len().max(more.len()), T::default());
    totals.iter_mut().zip(more).for_each(|(total, more)| add(total, more));
}

impl PartyTally {
    pub(super) fn count(&mut self, camp: &Camp, state: &State) -> Condition {
        if self.journeys == 0 {
            let (supplies, units) = (camp.supplies.len(), camp.party.count_ones() as usize);
            (self.supplies, self.full) = (vec![Spread::default(); supplies], vec![0.0; supplies]);
            (self.hp, self.fallen) = (vec![0.0; units], vec![0; units]);
        }
        self.journeys += 1;
        for ((spread, sum), (cells, full)) in
            self.supplies.iter_mut().zip(&mut self.full).zip(&camp.supplies)
        {
            spread.count(cells.iter().fold(0.0, |sum, &cell| sum + state.cells[cell]));
            *sum += full;
        }
        let mut total = 0.0;
        for (unit, hp) in self.hp.iter_mut().enumerate() {
            *hp += state.hp(unit);
            total += state.hp(unit);
        }
        each(state.fallen & camp.party).for_each(|unit| self.fallen[unit] += 1);
        match state.fallen & camp.party {
            0 => Condition(((10.0 * total / camp.supplies[HP].1) as usize).min(9)),
            _ => Condition::ANYONE_FALLEN,
        }
    }

    fn add(&mut self, more: &PartyTally) {
        self.journeys += more.journeys;
        add_all(&mut self.supplies, &more.supplies, Spread::add);
        add_each(&mut self.full, &more.full);
        add_each(&mut self.hp, &more.hp);
        add_each(&mut self.fallen, &more.fallen);
    }
}

impl JourneyTally {
    /// `later` covers the journeys that come next.
    pub fn add(&mut self, later: &JourneyTally) {
        self.whole.add(&later.whole);
        add_all(&mut self.steps, &later.steps, |step, more| {
            add_each(&mut step.encounters, &more.encounters);
            let counts = step.by_condition.as_flattened_mut().iter_mut();
            counts.zip(more.by_condition.as_flattened()).for_each(|(count, more)| *count += more);
            add_all(&mut step.before, &more.before, PartyTally::add);
        });
        self.at_end.add(&later.at_end);
        later.lines.iter().for_each(|(line, uses)| *self.lines.entry(*line).or_default() += uses);
        self.faults.extend(&later.faults);
    }

    /// The battles of all the journeys.
    pub fn battles(&self) -> u64 {
        self.steps.iter().map(|step| step.total().battles).sum()
    }

    /// For each step, the journeys that got through it.
    pub fn through(&self) -> impl Iterator<Item = u64> {
        self.steps.iter().scan(self.whole.battles, |left, step| {
            *left -= step.total().ended();
            Some(*left)
        })
    }
}
