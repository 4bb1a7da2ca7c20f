//! Exact odds. The two fighters' times to kill are independent, so each is worked out alone and
//! the order of attacks merges them.

mod attacks;
mod hits;
mod hp_left;
mod irwin_hall;
mod knockouts;
mod uniform_sums;

use oddsmith_base::Side;
use serde::{Deserialize, Serialize};

use crate::classic::ClassicStrike;
use crate::matchup::Matchup;
use attacks::{Attacks, Span};
use hits::Harm;
pub use knockouts::ko_by_hit;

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
/// Bounds the memory, which is two floats for each attack.
const MOST_ATTACKS: u32 = 2_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Odds {
    pub sides: [SideOdds; 2],
    pub draw: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SideOdds {
    /// The chance to have won by each round, up to the last round in which either side's chance changes.
    #[serde(with = "crate::floats")]
    pub won_by_round: Vec<f64>,
    pub turns_to_win: Option<f64>,
    /// The chance that 1, 2, 3… hits fell the foe. Empty if that is unknown.
    pub ko_by_hit: Vec<f64>,
}

/// Roughly the seconds that [`solve`] takes, or `None` if there is no quick exact answer.
pub fn effort(matchup: &Matchup) -> Option<f64> {
    let is_short = |strike: &ClassicStrike| {
        strike.crit == 0.0
            && (strike.hit.yes == 0.0
                || strike.foe_hp / strike.plain_damage() <= ALWAYS_SOLVED_HITS)
    };
    let is_promised = matchup.classic().is_some_and(|strikes| strikes.iter().all(is_short));
    let effort = Horizon::new(matchup, DEPTH, true).map(|horizon| horizon.effort());
    effort
        .filter(|&effort| is_promised || effort <= QUICK)
        .or(matchup.is_unwinnable().then_some(0.0))
}

/// Whether the damage is of a kind that has no exact odds, however short the fight.
pub fn has_no_method(matchup: &Matchup) -> bool {
    matchup.strikes.iter().any(|strike| Harm::new(strike, DEPTH).is_none())
}

/// `matchup` must have an [`effort`].
pub fn solve(matchup: &Matchup) -> Odds {
    let is_affordable = |horizon: &Horizon| horizon.rounds > 0 || horizon.effort() <= QUICK;
    let Some(horizon) = Horizon::new(matchup, DEPTH, true).filter(is_affordable) else {
        return Odds::all_draws();
    };
    let odds = horizon.solve();
    let is_too_slim =
        |side: Side| matchup.can_win(side) && side.of(&odds.sides).turns_to_win.is_none();
    if Side::BOTH.into_iter().any(is_too_slim)
        && let Some(deeper) = Horizon::new(matchup, FULL_DEPTH, true)
        && deeper.effort() <= AT_ONCE
    {
        return deeper.solve();
    }
    odds
}

/// A faster [`solve`], right to about ten decimals and without `ko_by_hit`, for the thousands of duels in a sweep or a
/// roster. Also returns its effort in seconds, and is `None` if that would exceed `most`.
pub fn solve_roughly(matchup: &Matchup, most: f64) -> Option<(Odds, f64)> {
    const SHALLOW: f64 = 24.0;
    if matchup.is_unwinnable() {
        return Some((Odds::all_draws(), 0.0));
    }
    let horizon = Horizon::new(matchup, SHALLOW, false)?;
    (horizon.effort() <= most).then(|| (horizon.solve(), horizon.effort()))
}

impl Odds {
    fn all_draws() -> Odds {
        Odds { sides: Default::default(), draw: 1.0 }
    }
}

/// How far a matchup must be followed for all but e^-`depth` of it to be decided.
struct Horizon<'a> {
    matchup: &'a Matchup,
    depth: f64,
    harms: [Harm; 2],
    spans: [Span; 2],
    /// 0 if nobody can win.
    rounds: u32,
    lists_knockouts: bool,
}

impl Horizon<'_> {
    /// `None` if the matchup has no exact odds at any effort.
    fn new(matchup: &Matchup, depth: f64, lists_knockouts: bool) -> Option<Horizon<'_>> {
        let is_unwinnable = matchup.is_unwinnable();
        if matchup.unknown().is_some() || (matchup.luck.remembers() && !is_unwinnable) {
            return None;
        }
        let [a, b] = Side::BOTH.map(|side| {
            let (strike, harm) = (matchup.strike(side), Harm::new(matchup.strike(side), depth)?);
            Some((Span::new(strike.hit.ok()?.and(harm.chance), harm.likely_hits, depth), harm))
        });
        let (a, b) = (a?, b?);
        let (spans, harms) = ([a.0, b.0], [a.1, b.1]);
        let ends = matchup.schedules().map(|(schedule, _)| {
            let [a, b] = Side::BOTH.map(|side| schedule.time(side, side.of(&spans).last_attack));
            a.min(b).ceil().min(matchup.round_limit.into()) as u32
        });
        let rounds = if is_unwinnable { 0 } else { ends.max().unwrap_or(1) };
        let horizon = Horizon { matchup, depth, harms, spans, rounds, lists_knockouts };
        Side::BOTH.into_iter().all(|side| horizon.attacks(side) <= MOST_ATTACKS).then_some(horizon)
    }

    fn attacks(&self, side: Side) -> u32 {
        let counts = self.matchup.schedules().map(|(order, _)| order.attacks_by(side, self.rounds));
        counts.max().unwrap_or(0)
    }

    /// The most hits whose chance to fell the foe is needed.
    fn hits(&self, side: Side) -> u32 {
        let attacks = if self.matchup.strike(side).can_hit() { self.attacks(side) } else { 0 };
        attacks.max(if self.lists_knockouts { knockouts::LONGEST } else { 0 }) + 1
    }

    fn effort(&self) -> f64 {
        let [a, b] = Side::BOTH.map(|side| {
            side.of(&self.harms).steps(self.hits(side))
                + side.of(&self.spans).steps(self.attacks(side))
        });
        (a + b) / STEPS_A_SECOND
    }

    fn solve(&self) -> Odds {
        let needed = Side::BOTH.map(|side| side.of(&self.harms).hits_needed(self.hits(side)));
        let times = Side::BOTH
            .map(|side| Attacks::new(side.of(&needed), side.of(&self.spans), self.attacks(side)));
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
            let list = || {
                knockouts::list(
                    self.matchup.strike(side),
                    side.of(&self.harms),
                    side.of(&needed),
                    self.depth,
                )
            };
            SideOdds {
                turns_to_win: trusted.then(|| side.of(&attacks_in_wins) / win),
                won_by_round,
                ko_by_hit: self.lists_knockouts.then(list).unwrap_or_default(),
            }
        });
        let is_cut_off = self.rounds == 0 || self.rounds == self.matchup.round_limit;
        Odds { sides, draw: if is_cut_off { undecided } else { 0.0 } }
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
