//! Exact odds. The two fighters' times to kill are independent, so each is worked out alone and
//! the order of attacks merges them.

mod attacks;
mod hits;
mod irwin_hall;

use oddsmith_base::Side;
use serde::{Deserialize, Serialize};

use crate::matchup::Matchup;
use attacks::{Attacks, Span};

/// Chances under e^-56, below 1e-24, are left out.
const DEPTH: f64 = 56.0;
/// About 1e-290. A second pass uses this depth when a fighter's chance to win is tiny.
const FULL_DEPTH: f64 = 668.0;
/// A win chance is accurate if it is at least e^25 times the chances that were left out.
const HEADROOM: f64 = 25.0;
const STEPS_A_SECOND: f64 = 1e9;
/// Limits in seconds: `QUICK` for a fight longer than `ALWAYS_SOLVED_HITS`, and `AT_ONCE` for the second pass.
const QUICK: f64 = 1.0;
const AT_ONCE: f64 = 0.001;
const ALWAYS_SOLVED_HITS: f64 = 2000.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Odds {
    pub sides: [SideOdds; 2],
    pub draw: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SideOdds {
    /// The chance to have won by each round, up to the last round in which either side's chance changes.
    #[serde(with = "crate::floats")]
    pub won_by_round: Vec<f64>,
    pub turns_to_win: Option<f64>,
}

/// Roughly the seconds that [`solve`] takes, or `None` if there is no quick exact answer.
pub fn effort(matchup: &Matchup) -> Option<f64> {
    if matchup.is_unwinnable() {
        return Some(0.0);
    }
    if matchup.has_crits() || matchup.luck.remembers() {
        return None;
    }
    let effort = Horizon::new(matchup, DEPTH).effort();
    let short = matchup.strikes.iter().all(|strike| {
        !strike.can_hit() || strike.foe_hp / strike.plain_damage() <= ALWAYS_SOLVED_HITS
    });
    (short || effort <= QUICK).then_some(effort)
}

pub fn solve(matchup: &Matchup) -> Odds {
    if matchup.is_unwinnable() {
        let never = || SideOdds { won_by_round: Vec::new(), turns_to_win: None };
        return Odds { sides: [never(), never()], draw: 1.0 };
    }
    let odds = Horizon::new(matchup, DEPTH).solve();
    let is_too_slim =
        |side: Side| matchup.can_win(side) && side.of(&odds.sides).turns_to_win.is_none();
    if Side::BOTH.into_iter().any(is_too_slim) {
        let deeper = Horizon::new(matchup, FULL_DEPTH);
        if deeper.effort() <= AT_ONCE {
            return deeper.solve();
        }
    }
    odds
}

/// A faster [`solve`], right to about ten decimals, for the thousands of duels in a sweep or a roster. Also returns its
/// effort in seconds, and is `None` if that would exceed `most`.
pub fn solve_roughly(matchup: &Matchup, most: f64) -> Option<(Odds, f64)> {
    const SHALLOW: f64 = 24.0;
    if matchup.is_unwinnable() {
        return Some((solve(matchup), 0.0));
    }
    if matchup.has_crits() || matchup.luck.remembers() {
        return None;
    }
    let horizon = Horizon::new(matchup, SHALLOW);
    (horizon.effort() <= most).then(|| (horizon.solve(), horizon.effort()))
}

/// How far a matchup must be followed for all but e^-`depth` of it to be decided.
struct Horizon<'a> {
    matchup: &'a Matchup,
    depth: f64,
    spans: [Span; 2],
    rounds: u32,
}

impl Horizon<'_> {
    fn new(matchup: &Matchup, depth: f64) -> Horizon<'_> {
        let spans = matchup.strikes.each_ref().map(|strike| Span::new(strike, depth));
        let ends = matchup.schedules().map(|(schedule, _)| {
            let [a, b] = Side::BOTH.map(|side| schedule.time(side, side.of(&spans).last_attack));
            a.min(b).ceil().min(matchup.round_limit.into()) as u32
        });
        Horizon { matchup, depth, rounds: ends.max().unwrap_or(1), spans }
    }

    fn attacks(&self, side: Side) -> u32 {
        let counts = self.matchup.schedules().map(|(order, _)| order.attacks_by(side, self.rounds));
        counts.max().unwrap_or(0)
    }

    fn effort(&self) -> f64 {
        let [a, b] = Side::BOTH.map(|side| side.of(&self.spans).steps(self.attacks(side)));
        (a + b) / STEPS_A_SECOND
    }

    fn solve(&self) -> Odds {
        let times = Side::BOTH.map(|side| {
            Attacks::new(self.matchup.strike(side), side.of(&self.spans), self.attacks(side))
        });
        let mut wins = [(); 2].map(|()| vec![0.0; self.rounds as usize]);
        let (mut attacks_in_wins, mut undecided) = ([0.0; 2], 0.0);
        for (schedule, chance) in self.matchup.schedules() {
            let mut stands = [1.0; 2];
            for turn in schedule.turns().take_while(|turn| turn.round <= self.rounds) {
                let (time, attack) = (turn.side.of(&times), turn.attack as usize);
                let win = chance * time.kills[attack] * turn.side.of(&stands);
                turn.side.of_mut(&mut wins)[turn.round as usize - 1] += win;
                *turn.side.of_mut(&mut attacks_in_wins) += win * f64::from(turn.attack);
                *turn.side.foe().of_mut(&mut stands) = time.stands[attack];
            }
            undecided += chance * stands[0] * stands[1];
        }
        let settled = wins.each_mut().map(|wins| accumulate(wins)).into_iter().max().unwrap_or(0);
        let sides = Side::BOTH.map(|side| {
            let mut won_by_round = std::mem::take(side.of_mut(&mut wins));
            won_by_round.truncate(settled);
            let win = won_by_round.last().copied().unwrap_or(0.0);
            let trusted = win > libm::exp(HEADROOM - self.depth);
            SideOdds {
                turns_to_win: trusted.then(|| side.of(&attacks_in_wins) / win),
                won_by_round,
            }
        });
        Odds { sides, draw: if self.rounds == self.matchup.round_limit { undecided } else { 0.0 } }
    }
}

/// Turns chances into running totals, and gives the last round in which the total changes.
fn accumulate(wins: &mut [f64]) -> usize {
    let (mut total, mut settled) = (0.0, 0);
    for (round, win) in wins.iter_mut().enumerate() {
        let next = (total + *win).min(1.0);
        if next > total {
            settled = round + 1;
        }
        (total, *win) = (next, next);
    }
    settled
}
