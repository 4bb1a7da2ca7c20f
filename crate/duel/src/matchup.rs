//! A checked duel, reduced to the numbers that decide it.

use oddsmith_base::Side;
use oddsmith_base::luck::Luck;
use oddsmith_base::number::Bounds;
use serde::{Deserialize, Serialize};

use crate::order::{Schedule, opening};
use crate::strike::{Chance, Strike};
use crate::{Fighter, Rules, hit_luck};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matchup {
    pub strikes: [Strike; 2],
    pub a_leads: Chance,
    pub pace: f64,
    pub round_limit: u32,
    pub luck: Luck,
}

impl Matchup {
    /// The stats and the rules must be within their ranges.
    pub fn new(a: &Fighter, b: &Fighter, rules: &Rules) -> Matchup {
        let (a_leads, pace) = opening(rules.order, a.speed, b.speed);
        let strikes = [Strike::new(a, b, rules), Strike::new(b, a, rules)];
        Matchup { strikes, a_leads, pace, round_limit: rules.round_limit, luck: hit_luck(rules) }
    }

    pub fn strike(&self, side: Side) -> &Strike {
        side.of(&self.strikes)
    }

    pub fn schedule(&self, lead: Side) -> Schedule {
        Schedule { lead, pace: self.pace, round_limit: self.round_limit }
    }

    /// The one or two ways in which a battle can be ordered, each with its chance.
    pub fn schedules(&self) -> impl Iterator<Item = (Schedule, f64)> {
        [(self.schedule(Side::A), self.a_leads.yes), (self.schedule(Side::B), self.a_leads.no)]
            .into_iter()
            .filter(|&(_, chance)| chance > 0.0)
    }

    pub fn has_crits(&self) -> bool {
        self.strikes.iter().any(|strike| strike.crit > 0.0)
    }

    pub fn is_mirror(&self) -> bool {
        self.strikes[0] == self.strikes[1] && self.a_leads.yes == 0.5
    }

    /// The soonest that a side can fell its foe, in rounds.
    fn soonest_kill(&self, side: Side, schedule: &Schedule) -> f64 {
        let strike = self.strike(side);
        if strike.can_hit() { schedule.time(side, strike.fewest_hits()) } else { f64::INFINITY }
    }

    /// The time by which a side has certainly felled its foe, in rounds. Infinite if it can miss.
    fn latest_kill(&self, side: Side, schedule: &Schedule) -> f64 {
        let strike = self.strike(side);
        if strike.hit.no == 0.0 { schedule.time(side, strike.most_hits()) } else { f64::INFINITY }
    }

    pub fn can_win_by(&self, side: Side, round: u32) -> bool {
        self.schedules().any(|(schedule, _)| {
            let (kill, death) =
                (self.soonest_kill(side, &schedule), self.latest_kill(side.foe(), &schedule));
            kill <= round.into() && (kill < death || (kill == death && side == schedule.lead))
        })
    }

    pub fn can_win(&self, side: Side) -> bool {
        self.can_win_by(side, self.round_limit)
    }

    pub fn is_unwinnable(&self) -> bool {
        !self.can_win(Side::A) && !self.can_win(Side::B)
    }

    fn can_outlast(&self, round: u32) -> bool {
        self.schedules().any(|(schedule, _)| {
            Side::BOTH.into_iter().all(|side| self.latest_kill(side, &schedule) > round.into())
        })
    }

    /// The [`Bounds`] of A having won, B having won, and neither having won, by the end of a round.
    pub fn bounds_by(&self, round: u32) -> [Bounds; 3] {
        let [a, b] = Side::BOTH.map(|side| self.can_win_by(side, round));
        let neither = self.can_outlast(round);
        [Bounds::new(a, b || neither), Bounds::new(b, a || neither), Bounds::new(neither, a || b)]
    }

    pub fn bounds(&self) -> [Bounds; 3] {
        self.bounds_by(self.round_limit)
    }

    /// Roughly the mean number of attacks in a battle, for planning work.
    pub fn attacks_per_battle(&self) -> f64 {
        let schedule = self.schedule(if self.a_leads.yes > 0.0 { Side::A } else { Side::B });
        let [a, b] =
            Side::BOTH.map(|side| schedule.time(side, self.strike(side).attacks_to_kill()));
        a.min(b).min(self.round_limit.into()) * (1.0 + 1.0 / self.pace)
    }
}

/// Warrior against Guardian, for tests to change.
#[cfg(test)]
pub(crate) struct Example {
    pub a: Fighter,
    pub b: Fighter,
    pub rules: Rules,
}

#[cfg(test)]
impl Default for Example {
    fn default() -> Example {
        let (a, b) = (Fighter::new(80.0, 20.0, 50.0, 120.0), Fighter::new(60.0, 60.0, 60.0, 100.0));
        Example { a, b, rules: Rules::default() }
    }
}

#[cfg(test)]
impl Example {
    pub fn matchup(&self) -> Matchup {
        Matchup::new(&self.a, &self.b, &self.rules)
    }
}
