//! What is counted over a run of battles.

use oddsmith_base::Side;
use oddsmith_base::stats::{Share, mean_margin};
use serde::{Deserialize, Serialize};

use crate::exact::Outcome;
use crate::stepper::{Ending, Fault};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub battles: u64,
    /// Sorted by round, and then by ending.
    pub ends: Vec<End>,
    /// For each side, the number of battles in which none of its fighters fell, one fell, two fell, and so on.
    pub falls: [Vec<u64>; 2],
    /// For each side, the number of battles that ended with any of its fighters dead.
    pub deaths: [u64; 2],
    /// The battles that side A lost, or that ended with any of its fighters dead.
    pub deadly: u64,
    /// For each side, the double knock-outs that the rules gave to it.
    pub knockouts_won: [u64; 2],
    pub units: Vec<UnitTally>,
    /// One for each of the scenario's counters.
    pub uses: Vec<u64>,
    /// For each side, how many of each item it spent.
    pub items: [Vec<f64>; 2],
    /// For each side, the damage and the healing that it got in the battles that reached the round limit.
    pub stalemates: [[f64; 2]; 2],
    pub faults: Vec<Fault>,
    /// The work of choosing and of formulas, as [`Battle::steps`](super::stepper::Battle::steps) counts it.
    pub steps: u64,
}

/// The battles that ended one way in one round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    pub round: u32,
    pub ending: Ending,
    pub count: u64,
    /// The number of the first such battle, from 0.
    pub first: u64,
}

impl End {
    /// The side that fled, if one did.
    pub fn fled(&self) -> Option<Side> {
        match self.ending {
            Ending::AFlees => Some(Side::A),
            Ending::BFlees => Some(Side::B),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnitTally {
    pub falls: u64,
    pub down: u64,
    pub dies: u64,
    pub flees: u64,
    pub waits: u64,
    pub hp_left: f64,
    pub dealt: f64,
    pub taken: f64,
    pub healing: f64,
    /// The amount spent of each stat.
    pub spent: Vec<f64>,
    /// HP at the end of each [marked round](marked_round), summed over the battles that got that far.
    pub hp_at: Vec<f64>,
    /// Final HP, summed over the battles that ended before each marked round and after the previous one.
    pub hp_before: Vec<f64>,
}

/// The rounds at which HP is recorded: all up to 64, then 32 in each doubling, so that long fights stay small.
pub fn marked_round(mark: usize) -> u32 {
    match mark as u32 {
        early @ ..64 => early + 1,
        late => (33 + late % 32) << (late / 32 - 1),
    }
}

pub(crate) fn add_each<T: Copy + Default + std::ops::AddAssign>(totals: &mut Vec<T>, more: &[T]) {
    totals.resize(totals.len().max(more.len()), T::default());
    totals.iter_mut().zip(more).for_each(|(total, more)| *total += *more);
}

impl Tally {
    /// `later` covers the battles that come next.
    pub fn add(&mut self, later: &Tally) {
        self.battles += later.battles;
        self.steps += later.steps;
        self.deadly += later.deadly;
        let mut earlier = std::mem::take(&mut self.ends).into_iter().peekable();
        for end in &later.ends {
            let key = (end.round, end.ending);
            self.ends.extend(std::iter::from_fn(|| {
                earlier.next_if(|old| (old.round, old.ending) < key)
            }));
            let same = earlier.next_if(|old| (old.round, old.ending) == key);
            self.ends.push(same.map_or(*end, |old| End { count: old.count + end.count, ..old }));
        }
        self.ends.extend(earlier);
        add_each(&mut self.uses, &later.uses);
        for side in 0..2 {
            self.deaths[side] += later.deaths[side];
            self.knockouts_won[side] += later.knockouts_won[side];
            add_each(&mut self.falls[side], &later.falls[side]);
            add_each(&mut self.items[side], &later.items[side]);
            (0..2).for_each(|kind| self.stalemates[side][kind] += later.stalemates[side][kind]);
        }
        self.units.resize(self.units.len().max(later.units.len()), UnitTally::default());
        for (unit, more) in self.units.iter_mut().zip(&later.units) {
            unit.falls += more.falls;
            unit.down += more.down;
            unit.dies += more.dies;
            unit.flees += more.flees;
            unit.waits += more.waits;
            unit.hp_left += more.hp_left;
            unit.dealt += more.dealt;
            unit.taken += more.taken;
            unit.healing += more.healing;
            add_each(&mut unit.spent, &more.spent);
            add_each(&mut unit.hp_at, &more.hp_at);
            add_each(&mut unit.hp_before, &more.hp_before);
        }
        later.faults.iter().for_each(|&fault| self.note_fault(fault));
    }

    pub fn note_fault(&mut self, fault: Fault) {
        if let Err(at) = self.faults.binary_search(&fault) {
            self.faults.insert(at, fault);
        }
    }

    pub fn share(&self, count: u64) -> Share {
        Share { count, total: self.battles }
    }

    pub fn ended(&self, how: &dyn Fn(&End) -> bool) -> Share {
        self.share(self.ends.iter().filter(|end| how(end)).map(|end| end.count).sum())
    }

    /// A's wins, B's, and the draws. With the [flights](Self::flights) they make up all battles.
    pub fn outcomes(&self) -> [Share; 3] {
        [Some(Side::A), Some(Side::B), None]
            .map(|winner| self.ended(&|end| end.ending.winner() == winner && end.fled().is_none()))
    }

    /// The battles that A fled from, and those that B did.
    pub fn flights(&self) -> [Share; 2] {
        Side::BOTH.map(|side| self.ended(&|end| end.fled() == Some(side)))
    }

    pub fn share_of(&self, outcome: Outcome) -> Share {
        self.ended(&|end| Outcome::of(end.ending) == outcome)
    }

    pub fn anyone_dies(&self, side: Side) -> Share {
        self.share(*side.of(&self.deaths))
    }

    pub fn deadly(&self) -> Share {
        self.share(self.deadly)
    }

    pub fn anyone_falls(&self, side: Side) -> Share {
        self.share(side.of(&self.falls).iter().skip(1).sum())
    }

    /// The round by which this share of the battles is over.
    pub fn quantile(&self, share: f64) -> u32 {
        let mut seen = 0;
        let end = self.ends.iter().find(|end| {
            seen += end.count;
            seen as f64 >= share * self.battles as f64
        });
        end.map_or(1, |end| end.round)
    }
}

impl Tally {
    pub fn mean(&self, total: f64) -> f64 {
        total / self.battles as f64
    }

    /// For each round, the share of battles that ended in it (or by it, if cumulative) and match `how`.
    pub fn by_round(
        &self,
        rounds: u32,
        how: &dyn Fn(&End) -> bool,
        is_cumulative: bool,
    ) -> Vec<f64> {
        let mut counts = vec![0.0; rounds as usize];
        for end in self.ends.iter().filter(|end| how(end)) {
            counts[end.round as usize - 1] += end.count as f64;
        }
        let mut earlier = 0.0;
        for count in &mut counts {
            let total = earlier + *count;
            (*count, earlier) = (self.mean(total), if is_cumulative { total } else { 0.0 });
        }
        counts
    }

    pub fn rounds(&self) -> (f64, Option<f64>) {
        let sum = |of: fn(f64) -> f64| {
            self.ends.iter().map(|end| of(end.round.into()) * end.count as f64).sum::<f64>()
        };
        let margin = mean_margin(sum(|round| round), sum(|round| round * round), self.battles);
        (self.mean(sum(|round| round)), margin)
    }
}
