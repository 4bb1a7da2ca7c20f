//! The answer in one sentence.

use oddsmith_base::number::{Bounds, exact_percent, simulated_percent};
use oddsmith_base::stats::clearly_differ;
use oddsmith_base::{Method, Side};
use oddsmith_battle::exact::Outcome::{self, Draw, Flees, Wins};

use super::listed;
use crate::battle::{Simulated, Verdict, VerdictKind};
use crate::verdict::{NOTABLE_DRAWS, ROUNDING, in_prose};

impl Simulated {
    /// The exact chance if it is known, and otherwise the share of battles.
    pub(super) fn chance(&self, outcome: Outcome) -> f64 {
        self.odds()
            .map_or_else(|| self.tally.share_of(outcome).value(), |odds| odds.chance(outcome))
    }

    fn is_sure_of(&self, outcome: Outcome) -> bool {
        let counted = || Bounds::of(self.tally.share_of(outcome), self.is_certain);
        self.odds().map_or_else(counted, |odds| odds.bounds(outcome)) == Bounds::Certain
    }

    fn chance_in_prose(&self, outcome: Outcome) -> String {
        let share = self.tally.share_of(outcome);
        in_prose(match self.odds() {
            Some(odds) => {
                (exact_percent(odds.chance(outcome), odds.bounds(outcome)), String::new())
            }
            None => simulated_percent(share, Bounds::of(share, self.is_certain)),
        })
    }

    /// Whether these outcomes together are clearly over half of all.
    fn are_most(&self, outcomes: &[Outcome]) -> bool {
        let count = outcomes.iter().map(|&outcome| self.tally.share_of(outcome).count).sum();
        match self.odds() {
            Some(odds) => outcomes.iter().map(|&outcome| odds.chance(outcome)).sum::<f64>() > 0.5,
            None => self.tally.share(count).interval().0 > 0.5,
        }
    }

    /// The side that wins more often, where that is known.
    fn favourite(&self) -> Option<Side> {
        let [a, b] = Side::BOTH.map(|side| self.chance(Wins(side)));
        let is_clear = match self.odds().is_some() || self.is_certain {
            true => (a - b).abs() > ROUNDING * a,
            false => {
                let [a, b, _] = self.tally.outcomes();
                clearly_differ(a.count, b.count)
            }
        };
        is_clear.then_some(if a > b { Side::A } else { Side::B })
    }

    /// A clause for each side that flees often enough to mention, the likelier first.
    fn flights_in_prose(&self, unit: &str) -> Vec<String> {
        let mut sides = Side::BOTH;
        if self.chance(Flees(Side::B)) > self.chance(Flees(Side::A)) {
            sides.reverse();
        }
        let notable = sides.into_iter().filter(|&side| self.chance(Flees(side)) >= NOTABLE_DRAWS);
        let clause = |(at, side): (usize, Side)| {
            let share = self.chance_in_prose(Flees(side));
            format!("{} flees in {share}{}", self.side(side).name, if at == 0 { unit } else { "" })
        };
        notable.enumerate().map(clause).collect()
    }

    fn verdict_method(&self) -> Method {
        if self.odds().is_some() { Method::Exact } else { self.method() }
    }

    pub(in crate::battle) fn judge(&self) -> Verdict {
        let (favourite, name) = (self.favourite(), |side| &self.side(side).name);
        let flights = |unit| self.flights_in_prose(unit);
        let always_flees = Side::BOTH.into_iter().find(|&side| self.is_sure_of(Flees(side)));
        let (kind, first, mut more) = match favourite {
            _ if let Some(side) = always_flees => {
                (VerdictKind::Fled, format!("{} flees from every battle", name(side)), Vec::new())
            }
            _ if self.is_sure_of(Draw) => {
                (VerdictKind::Draw, "Every battle is a draw".into(), Vec::new())
            }
            Some(side) if self.is_sure_of(Wins(side)) => {
                (VerdictKind::Win, format!("{} wins every battle", name(side)), Vec::new())
            }
            _ if self.are_most(&[Draw]) => {
                let text = format!("A draw in {} of battles", self.chance_in_prose(Draw));
                (VerdictKind::Draw, text, flights(""))
            }
            // Over half fled, so at least one side has a clause.
            _ if self.are_most(&Side::BOTH.map(Flees)) => {
                let mut clauses = flights(" of battles");
                (VerdictKind::Fled, clauses.remove(0), clauses)
            }
            Some(side) => {
                let (share, mut more) = (self.chance_in_prose(Wins(side)), flights(""));
                if self.chance(Draw) >= NOTABLE_DRAWS {
                    more.push(format!("{} are draws", self.chance_in_prose(Draw)));
                }
                (VerdictKind::Win, format!("{} wins {share} of battles", name(side)), more)
            }
            None if self.odds().is_some() => {
                let share = self.chance_in_prose(Wins(Side::A));
                (
                    VerdictKind::Even,
                    format!("An even fight, with {share} of battles each"),
                    flights(""),
                )
            }
            None => (VerdictKind::TooClose, "Too close to call".into(), flights(" of battles")),
        };
        if let Some(last) = more.last_mut() {
            last.insert_str(0, "and ");
        }
        let (method, text) = match self.risk() {
            // Deaths are counted in simulated battles, even where the winner's odds are exact.
            Some(risk) => (self.method(), risk.sentence()),
            None => (self.verdict_method(), listed([first].into_iter().chain(more))),
        };
        Verdict::new(kind, favourite, method, text)
    }
}
