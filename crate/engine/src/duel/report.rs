//! The figures of a duel. Shares run from 0 to 1.

use oddsmith_base::stats::{Share, mean, mean_margin};
use oddsmith_base::{Problems, Side};
use oddsmith_duel::exact::Odds;
use oddsmith_duel::matchup::Matchup;
use oddsmith_duel::tally::{Checkpoint, Tally};
use oddsmith_duel::{Fighter, Rules};
use serde::Serialize;

use super::replay::FirstSeen;
use super::{Game, Request, Verdict};
use crate::VERSION;
use crate::summary::InWords;

/// `won_by_round` is at least this long, round limit allowing, so that a table has some rows.
const FEWEST_ROUNDS: u32 = 6;

/// Who wins a duel, how often and how fast.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the engine that made it.
    pub engine: &'static str,
    /// The first fighter.
    pub a: Fighter,
    /// The second fighter.
    pub b: Fighter,
    /// `None` under the classic rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Game>,
    /// The rules of the fight.
    pub rules: Rules,
    /// `None` only while a job has found nothing yet.
    pub verdict: Option<Verdict>,
    /// `None` for a fight that is simulated only.
    pub exact: Option<Exact>,
    /// `None` only while a job has counted no battle yet.
    pub simulated: Option<Simulated>,
    #[serde(skip)]
    pub(super) matchup: Matchup,
    /// The request that gives exactly these figures.
    #[serde(skip)]
    pub(super) request: Request,
}

/// Odds that were worked out from the rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Exact {
    /// The first fighter's figures.
    pub a: ExactSide,
    /// The second fighter's figures.
    pub b: ExactSide,
    /// The chance of reaching the round limit.
    pub draw: f64,
}

/// One fighter's exact figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExactSide {
    /// The chance to win.
    pub win: f64,
    /// The chance that an attack lands. NaN in a certain draw whose hit chance changes during the battle.
    pub hit_chance: f64,
    /// The mean damage of a hit, overkill included. `None` if it cannot hit.
    pub damage_per_hit: Option<f64>,
    /// The mean number of attacks that it makes in the battles that it wins. `None` if it has no
    /// chance, or one too slim to compute with.
    pub turns_to_win: Option<f64>,
    /// The chance to have won by the end of each round, from the first, until that has settled.
    pub won_by_round: Vec<f64>,
    /// The chance that 1, 2, 3… landed hits fell the foe, until that has settled: from 6 to 100 entries. In a certain
    /// draw it is empty if it cannot be worked out.
    pub ko_by_hit: Vec<f64>,
}

/// Figures that were counted over simulated battles.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulated {
    /// The battles counted. Asking for this many, with this seed, gives these figures again.
    pub battles: u64,
    /// The seed of the run.
    pub seed: u64,
    /// The first fighter's figures.
    pub a: SimulatedSide,
    /// The second fighter's figures.
    pub b: SimulatedSide,
    /// The share of battles that reached the round limit.
    pub draw: f64,
    /// The low end of `draw`'s 95% Wilson interval.
    pub draw_low: f64,
    /// The high end of `draw`'s 95% Wilson interval.
    pub draw_high: f64,
    #[serde(skip)]
    pub(super) count: Checkpoint,
    /// Earlier counts of the same run.
    #[serde(skip)]
    pub(super) trail: Vec<Checkpoint>,
    #[serde(skip)]
    pub(super) picks: [Option<FirstSeen>; 5],
}

/// One fighter's simulated figures. A mean over nothing is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SimulatedSide {
    /// The share of battles won.
    pub win: f64,
    /// The low end of `win`'s 95% Wilson interval.
    pub win_low: f64,
    /// The high end of `win`'s 95% Wilson interval.
    pub win_high: f64,
    /// Hits divided by attacks.
    pub hit_chance: Option<f64>,
    /// Damage rolled, overkill included, divided by hits.
    pub damage_per_hit: Option<f64>,
    /// The mean number of attacks that it made in the battles that it won.
    pub turns_to_win: Option<f64>,
    /// The share of battles won by the end of each round, up to the last that anyone won in.
    pub won_by_round: Vec<f64>,
    /// Half the 95% interval of `turns_to_win`, given enough wins to tell.
    #[serde(skip)]
    pub(super) turns_margin: Option<f64>,
    #[serde(skip)]
    pub(super) hits: Share,
    /// The least and the most that a hit has dealt, where the simulator records that.
    #[serde(skip)]
    pub(super) damage_range: Option<[f64; 2]>,
}

/// Builds a report from exact and simulated figures that were computed separately.
pub fn report_of(
    request: &Request,
    exact: Option<Exact>,
    simulated: Option<Simulated>,
) -> Result<Report, Problems> {
    let (request, matchup) = request.checked()?;
    Ok(Report::new(request, matchup, exact, simulated))
}

impl Report {
    /// The request must be a checked one.
    pub(super) fn new(
        mut request: Request,
        matchup: Matchup,
        exact: Option<Exact>,
        simulated: Option<Simulated>,
    ) -> Report {
        let Request { a, b, game, rules, .. } = request.clone();
        if let Some(run) = &simulated {
            (request.runs, request.until, request.seed) = (run.battles, None, run.seed);
        }
        let mut report = Report {
            engine: VERSION,
            a,
            b,
            game,
            rules,
            verdict: None,
            exact,
            simulated,
            matchup,
            request,
        };
        report.verdict = report.words().judge();
        report
    }

    pub(super) fn fighter(&self, side: Side) -> &Fighter {
        side.pick(&self.a, &self.b)
    }
}

/// Repeats the last total up to the fewest rounds that a report shows.
fn padded(mut totals: Vec<f64>, matchup: &Matchup) -> Vec<f64> {
    let rounds = totals.len().max(FEWEST_ROUNDS.min(matchup.round_limit) as usize);
    totals.resize(rounds, totals.last().copied().unwrap_or(0.0));
    totals
}

impl Exact {
    pub(super) fn new(matchup: &Matchup, mut odds: Odds) -> Exact {
        let [a, b] = Side::BOTH.map(|side| {
            let won_by_round =
                padded(std::mem::take(&mut side.of_mut(&mut odds.sides).won_by_round), matchup);
            ExactSide {
                win: won_by_round.last().copied().unwrap_or(0.0),
                hit_chance: matchup.strike(side).hit.map_or(f64::NAN, |hit| hit.yes),
                damage_per_hit: matchup.strike(side).damage_per_hit(),
                turns_to_win: side.of(&odds.sides).turns_to_win,
                won_by_round,
                ko_by_hit: std::mem::take(&mut side.of_mut(&mut odds.sides).ko_by_hit),
            }
        });
        Exact { a, b, draw: odds.draw.min(1.0) }
    }

    /// The figures of either side.
    pub fn side(&self, side: Side) -> &ExactSide {
        side.pick(&self.a, &self.b)
    }
}

impl Simulated {
    pub(super) fn new(
        matchup: &Matchup,
        seed: u64,
        tally: &Tally,
        trail: &[Checkpoint],
        picks: [Option<FirstSeen>; 5],
    ) -> Simulated {
        let count = tally.checkpoint();
        let shares = count.shares();
        let rounds = tally
            .sides
            .iter()
            .filter_map(|side| side.wins_by_round.last())
            .map(|&(round, _)| round)
            .max();
        let [a, b] = Side::BOTH.map(|side| {
            let (own, share) = (side.of(&tally.sides), shares[side as usize]);
            let won_by_round =
                padded(own.won_by_round(rounds.unwrap_or(0), tally.battles), matchup);

            SimulatedSide {
                win: share.value(),
                win_low: share.interval().0,
                win_high: share.interval().1,
                hit_chance: mean(own.hits as f64, own.attacks),
                damage_per_hit: mean(own.damage, own.hits),
                turns_to_win: mean(own.turns, own.wins),
                won_by_round,
                turns_margin: mean_margin(own.turns, own.turns_squared, own.wins),
                hits: Share { count: own.hits, total: own.attacks },
                damage_range: own.damage_range,
            }
        });
        let (draw, (draw_low, draw_high)) = (shares[2].value(), shares[2].interval());
        let trail =
            trail.iter().copied().filter(|earlier| earlier.battles < tally.battles).collect();
        Simulated {
            battles: tally.battles,
            seed,
            a,
            b,
            draw,
            draw_low,
            draw_high,
            count,
            trail,
            picks,
        }
    }

    /// The figures of either side.
    pub fn side(&self, side: Side) -> &SimulatedSide {
        side.pick(&self.a, &self.b)
    }
}
