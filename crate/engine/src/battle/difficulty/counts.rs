//! What has been counted of one fight, and how many battles it still needs.
//!
//! That depends only on the fight's own counts, and is decided only at fixed numbers of battles. So its digits are the
//! same however the work was cut up and ordered.

use oddsmith_base::outcome_bits::{MILLION, OutcomeBits};
use oddsmith_base::stats::{Share, WholeSums, battles_for};
use oddsmith_battle::tally::Tally;
use serde::{Deserialize, Serialize};

/// Enough for a rough map. Checking and compiling a fight takes as long as about a hundred of its battles.
pub(super) const ROUGH_BATTLES: u64 = 32;
/// Winning all of these is within ±3 points.
const FEWEST_BATTLES: u64 = 128;
/// A fight is compared with the target at many numbers of battles, so each comparison uses the 99% interval.
const CAUTION: f64 = 2.576;
/// A fight that stays too near the target to tell gets this many times the battles that the margin can need.
const MORE_IN_DOUBT: u64 = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Goal {
    pub target: f64,
    pub margin: f64,
}

impl Goal {
    pub fn most_battles(self) -> u64 {
        MORE_IN_DOUBT * battles_for(self.margin).max(1000)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Counts {
    pub battles: u64,
    /// With the battles that the foes fled from.
    pub wins: u64,
    pub draws: u64,
    pub foes_fled: u64,
    /// The figures of [`OutcomeBits`] that follow its events: the rounds and the three costs.
    pub amounts: [WholeSums; OutcomeBits::FIGURES - OutcomeBits::EVENTS],
    /// The id of each resource but HP, and the millionths of it that the battles have cost.
    pub resources: Vec<(String, WholeSums)>,
    /// Nothing is rolled, so every battle is the same.
    pub is_certain: bool,
}

impl Counts {
    pub fn add(&mut self, tally: &Tally, outcome_bits: &[OutcomeBits]) {
        let ([wins, _, draws], [_, foes_fled]) = (tally.outcomes(), tally.flights());
        self.battles += tally.battles;
        self.wins += wins.count + foes_fled.count;
        self.draws += draws.count;
        self.foes_fled += foes_fled.count;
        for (sums, figure) in self.amounts.iter_mut().zip(OutcomeBits::EVENTS..) {
            outcome_bits.iter().for_each(|bits| sums.count(bits.whole(figure)));
        }
    }

    pub fn share(&self, count: u64) -> Share {
        Share { count, total: self.battles }
    }

    /// Whether the party wins the target share. `None` if that is too near to tell.
    pub fn reaches(&self, target: f64) -> Option<bool> {
        let wins = self.share(self.wins);
        let (low, high) = wins.within(CAUTION);
        (self.is_certain || !(low..=high).contains(&target)).then(|| wins.value() >= target)
    }

    /// Whether all the battles had the same length and the same costs.
    pub fn never_varied(&self) -> bool {
        self.amounts.iter().all(|sums| sums.are_of_equal_values(self.battles))
    }

    fn is_precise(&self, margin: f64) -> bool {
        let [_, hp, ..] = self.amounts;
        let mut costs = self.resources.iter().map(|resource| resource.1).chain([hp]);
        self.share(self.wins).margin() <= margin
            && costs.all(|sums| sums.mean_and_margin(self.battles, MILLION).1 <= margin)
    }

    /// The number of battles at which to look at the counts next. `None` if they are final.
    pub fn next_look(&self, goal: Goal) -> Option<u64> {
        let mut look = ROUGH_BATTLES;
        let after = |look: u64| (look + look / 4).max(FEWEST_BATTLES);
        while look < self.battles {
            look = after(look);
        }
        let is_decided = || self.reaches(goal.target).is_some() || look >= goal.most_battles();
        match look > self.battles {
            _ if self.is_certain => None,
            true => Some(look),
            false if look > ROUGH_BATTLES && self.is_precise(goal.margin) && is_decided() => None,
            false => Some(after(look)),
        }
    }
}
