//! A checked duel, reduced to the numbers that decide it.

use std::sync::Arc;

use oddsmith_base::Side;
use oddsmith_base::luck::Luck;
use oddsmith_base::number::Bounds;
use serde::{Deserialize, Serialize};

use crate::classic::ClassicStrike;
use crate::formulas::{Fault, Formulas};
use crate::order::{Schedule, TurnOrder};
use crate::strike::{Strike, Unknown};
use crate::{Fighter, Rules, hit_luck, one_by_one};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matchup {
    pub strikes: Arc<[Strike; 2]>,
    pub rolls: Rolls,
    pub order: TurnOrder,
    pub round_limit: u32,
    pub luck: Luck,
    /// Roughly the mean, for planning work.
    pub attacks_per_battle: f64,
}

/// What a simulation rolls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rolls {
    Classic([ClassicStrike; 2]),
    Formulas(Arc<Formulas>),
}

impl Matchup {
    /// Under the classic rules. The stats and the rules must be within their ranges.
    pub fn new(a: &Fighter, b: &Fighter, rules: &Rules) -> Matchup {
        let classic = [ClassicStrike::new(a, b, rules), ClassicStrike::new(b, a, rules)];
        let order = TurnOrder::classic(rules.order, a.speed, b.speed);
        Matchup::of(classic.map(|it| it.as_strike()), Rolls::Classic(classic), order, rules)
    }

    /// Under a game's formulas, with the round limit and the luck of `rules`.
    pub fn of_formulas(formulas: Formulas, rules: &Rules) -> Result<Matchup, Fault> {
        let [a, b] = Side::BOTH.map(|side| formulas.strike(side, rules.luck));
        let (strikes, order) = ([a?, b?], formulas.turn_order()?);
        let mut matchup = Matchup::of(strikes, Rolls::Formulas(formulas.into()), order, rules);
        if matchup.unknown().is_some() {
            matchup.attacks_per_battle = one_by_one::sample_length(&matchup)?;
        }
        Ok(matchup)
    }

    fn of(strikes: [Strike; 2], rolls: Rolls, order: TurnOrder, rules: &Rules) -> Matchup {
        let (round_limit, luck) = (rules.round_limit, hit_luck(rules));
        let schedule = Schedule { order, lead: order.usual_lead(), round_limit };
        let [a, b] = Side::BOTH.map(|side| {
            schedule.time(side, side.of(&strikes).attacks_to_kill().unwrap_or(f64::INFINITY))
        });
        let attacks_per_battle = a.min(b).min(round_limit.into()) * order.attacks_a_round();
        Matchup { strikes: strikes.into(), rolls, order, round_limit, luck, attacks_per_battle }
    }

    /// Roughly what it took to work out the formulas' outcomes.
    pub fn seconds_to_prepare(&self) -> f64 {
        let of_strike = |strike: &Strike| {
            strike.distribution().map_or(2e-3, |it| it.pieces().len() as f64 * 1e-6)
        };
        if self.classic().is_some() {
            0.0
        } else {
            2e-4 + self.strikes.iter().map(of_strike).sum::<f64>()
        }
    }

    pub fn strike(&self, side: Side) -> &Strike {
        side.of(&self.strikes)
    }

    pub fn classic(&self) -> Option<&[ClassicStrike; 2]> {
        if let Rolls::Classic(strikes) = &self.rolls { Some(strikes) } else { None }
    }

    /// Why the outcomes of one of the formulas are unknown, if they are.
    pub fn unknown(&self) -> Option<Unknown> {
        let of_strike =
            |strike: &Strike| strike.hit.err().or(strike.damage.as_ref().err().copied());
        self.strikes.iter().find_map(of_strike).or(self.order.a_leads.err())
    }

    pub fn schedule(&self, lead: Side) -> Schedule {
        Schedule { order: self.order, lead, round_limit: self.round_limit }
    }

    /// The one or two ways in which a battle can be ordered, each with its chance.
    pub fn schedules(&self) -> impl Iterator<Item = (Schedule, f64)> {
        let a_leads = self.order.chance_that_a_leads();
        [(self.schedule(Side::A), a_leads.yes), (self.schedule(Side::B), a_leads.no)]
            .into_iter()
            .filter(|&(_, chance)| chance > 0.0)
    }

    /// Whether the two sides are known to be alike.
    pub fn is_mirror(&self) -> bool {
        let TurnOrder { strikes, follow_ups, .. } = self.order;
        self.unknown().is_none()
            && self.strikes[0] == self.strikes[1]
            && self.order.chance_that_a_leads().yes == 0.5
            && (strikes[0], follow_ups[0]) == (strikes[1], follow_ups[1])
    }

    /// The fewest attacks in which a side can fell its foe.
    fn soonest_kill(&self, side: Side) -> f64 {
        let strike = self.strike(side);
        if strike.can_hit() { strike.fewest_hits() } else { f64::INFINITY }
    }

    /// The attacks in which a side certainly fells its foe. Infinite if it can miss.
    fn latest_kill(&self, side: Side) -> f64 {
        let strike = self.strike(side);
        if strike.can_miss() { f64::INFINITY } else { strike.most_hits() }
    }

    pub fn can_win_by(&self, side: Side, round: u32) -> bool {
        self.schedules().any(|(schedule, _)| {
            let kill = schedule.moment(side, self.soonest_kill(side));
            kill.0 <= round.into()
                && kill < schedule.moment(side.foe(), self.latest_kill(side.foe()))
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
            Side::BOTH
                .into_iter()
                .all(|side| schedule.time(side, self.latest_kill(side)) > round.into())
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
