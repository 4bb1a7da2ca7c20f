//! What a game's formulas can come to, worked out without rolling.

use oddsmith_base::Side;
use oddsmith_base::formula::{Distribution, NoDistribution, Piece};
use oddsmith_base::luck::{Model, two_rolls};

use super::{Cause, Changing, Fault, Formulas, GameOrder, Opening, Rule, Ties};
use crate::order::{TurnOrder, opening};
use crate::strike::{Damage, Strike, Unknown};
use crate::{Chance, Order};

/// Every task carries the distributions, so they must stay small.
const MOST_PIECES: usize = 20_000;

impl Formulas {
    pub fn outcomes(&self, side: Side, rule: Rule) -> Result<Result<Distribution, Unknown>, Fault> {
        let (formula, mut unknown) = (self.of(side, rule), None);
        formula.each_read(&mut |read| {
            unknown =
                Some(if *read == Changing::Round { Unknown::ReadsRound } else { Unknown::ReadsHp });
        });
        let fault = |cause| Err(Fault { side, rule, cause });
        match unknown.map_or_else(|| Ok(formula.distribution()), Err) {
            Ok(Ok(found)) => {
                self.allow(side, rule, found.most())?;
                self.allow(side, rule, found.least())?;
                let is_small = found.pieces().len() <= MOST_PIECES;
                Ok(if is_small { Ok(found) } else { Err(Unknown::TooManyOutcomes) })
            }
            Ok(Err(NoDistribution::TooManyOutcomes)) => Ok(Err(Unknown::TooManyOutcomes)),
            Ok(Err(NoDistribution::NoValue)) => fault(Cause::NoValue),
            Ok(Err(NoDistribution::TooManyDice)) => fault(Cause::TooManyDice),
            Err(unknown) => Ok(Err(unknown)),
        }
    }

    /// A chance that rolls is the mean of what it comes to.
    fn chance(&self, side: Side, rule: Rule) -> Result<Result<Chance, Unknown>, Fault> {
        Ok(self.outcomes(side, rule)?.map(|found| {
            let failing = |piece: &Piece| piece.chance * (1.0 - piece.middle());
            Chance::contest(found.mean(), found.pieces().iter().map(failing).sum(), 0.0)
        }))
    }

    /// Negative damage counts as 0.
    fn damage(&self, side: Side, rule: Rule) -> Result<Result<Distribution, Unknown>, Fault> {
        let found = self.outcomes(side, rule)?.map(|found| found.at_least(0.0));
        let bounds = |read: &Changing| match *read {
            Changing::Hp(side) => [0.0, *side.of(&self.full_hp)],
            Changing::Round => [1.0, f64::MAX],
        };
        let is_harmless = || self.of(side, rule).range(&bounds)[1] <= 0.0;
        Ok(found
            .or_else(|why| if is_harmless() { Ok(Distribution::certain(0.0)) } else { Err(why) }))
    }

    pub(crate) fn strike(&self, side: Side, luck: Model) -> Result<Strike, Fault> {
        // A formula that rolls its own dice may roll twice already.
        let rolls_twice = luck == Model::TwoRolls && !self.of(side, Rule::HitChance).rolls();
        let under_luck =
            |shown: Chance| if rolls_twice { Chance::new(two_rolls(shown.yes)) } else { shown };
        let hit = self.chance(side, Rule::HitChance)?.map(under_luck);
        let (plain, crit) =
            (self.damage(side, Rule::Damage)?, self.chance(side, Rule::CritChance)?);
        let critical = match crit {
            Ok(Chance { yes: 0.0, .. }) => plain.clone(),
            _ => self.damage(side, Rule::CritDamage)?,
        };
        let damage = plain.and_then(|plain| {
            let critical = critical?;
            Ok(Damage::new(
                &plain,
                &critical,
                if plain == critical { Chance::new(0.0) } else { crit? },
            ))
        });
        Ok(Strike::new(hit, damage, *side.foe().of(&self.full_hp)))
    }

    fn fixed(&self, rule: Rule) -> Result<[f64; 2], Fault> {
        let [a, b] = Side::BOTH.map(|side| match self.outcomes(side, rule)? {
            Ok(found) if found.least() == found.most() => Ok(found.least()),
            _ => Err(Fault { side, rule, cause: Cause::NotFixed }),
        });
        Ok([a?, b?])
    }

    pub(crate) fn turn_order(&self) -> Result<TurnOrder, Fault> {
        let Opening { order, reroll, ties } = self.opening;
        let tie = Chance::new(if ties == Ties::A { 1.0 } else { 0.5 });
        let (a_leads, pace) = match order {
            GameOrder::Alternating => (Ok(tie), 1.0),
            GameOrder::Faster => {
                let [a, b] = Side::BOTH.map(|side| self.outcomes(side, Rule::Initiative));
                let (a, b) = (a?, b?);
                let compared = a.and_then(|a| a.compare(&b?).ok_or(Unknown::TooManyOutcomes));
                let leads = |[under, level, over]: [f64; 3]| {
                    Chance::contest(over + level * tie.yes, under + level * tie.no, 0.5)
                };
                (compared.map(leads), 1.0)
            }
            GameOrder::Rolled | GameOrder::Gauge => {
                let [a, b] = self.fixed(Rule::Initiative)?;
                let is_gauge = order == GameOrder::Gauge;
                let (a_leads, pace) =
                    opening(if is_gauge { Order::Gauge } else { Order::Rolled }, a, b);
                (Ok(if is_gauge && a == b { tie } else { a_leads }), pace)
            }
        };
        let counts = |rule| self.fixed(rule).map(|counts| counts.map(|count| count as u32));
        Ok(TurnOrder {
            a_leads,
            pace,
            alternates: order == GameOrder::Alternating,
            rerolls: reroll && order != GameOrder::Alternating,
            strikes: counts(Rule::Strikes)?,
            follow_ups: counts(Rule::FollowUps)?,
        })
    }
}
