//! A duel as what-if questions use it: listing its numbers, changing them and measuring the result.

use oddsmith_base::blocks::Block;
use oddsmith_base::number::{Convention, Range, plain};
use oddsmith_base::{Problem, Problems, Side};
use oddsmith_duel::exact;
use oddsmith_duel::one_by_one::{self, seconds_a_battle};
use oddsmith_duel::strike::Strike;

use super::{Field, Report, Request, Stat};
use crate::measure::Measure;
use crate::parameter::Parameter;
use crate::summary::InWords;

/// In seconds. A fight that would take longer to solve is simulated.
const LONGEST_SOLVE: f64 = 0.05;

fn numbers() -> impl Iterator<Item = Field> {
    Field::all().filter(|field| {
        field.range().is_some() && !matches!(field, Field::Runs | Field::Until | Field::Seed)
    })
}

impl Request {
    pub(crate) fn names(&self) -> Result<[String; 2], Problems> {
        let report = Report::new(self, self.matchup()?, None, None);
        Ok(Side::BOTH.map(|side| report.words().name(side)))
    }

    pub(crate) fn parameters(&self, names: &[String; 2]) -> Vec<Parameter> {
        let parameter = |field: Field| {
            let label = match field {
                Field::Stat(side, _) => format!(
                    "{} {}",
                    side.of(names),
                    if field.key() == "hp" { "HP" } else { field.key() }
                ),
                _ => field.label().into(),
            };
            let is_share = matches!(field.range(), Some(Range::Share(..)));
            Some(Parameter { path: field.place(), label, value: field.number(self)?, is_share })
        };
        numbers().filter_map(parameter).collect()
    }

    /// The parameters that are fighters' stats, and not rules.
    pub(crate) fn stats(&self, names: &[String; 2]) -> Vec<Parameter> {
        let mut parameters = self.parameters(names);
        parameters.retain(|parameter| {
            matches!(Request::field_at(&parameter.path), Some(Field::Stat(..)))
        });
        parameters
    }

    /// A warning that this side's defense was probably not meant as a percentage, if the duel's report has that note.
    pub(crate) fn defense_warning(&self, side: Side) -> Option<Problem> {
        let message =
            crate::duel::report_of(self, None, None).ok()?.words().high_defense_note(side.foe())?;
        Some(Problem::new(Field::Stat(side, Stat::Defense).place(), message))
    }

    /// The field of a [`Parameter`]'s path.
    pub(crate) fn field_at(path: &str) -> Option<Field> {
        numbers().find(|field| field.place() == path)
    }

    pub(crate) fn set(&mut self, field: Field, value: f64) -> Result<(), String> {
        field.read(&plain(value), Convention::Point, self)
    }

    /// The fewest hits that can defeat this side's foe, and the number that always does.
    pub(crate) fn hits_needed(&self, side: Side) -> [f64; 2] {
        let strike = Strike::new(self.fighter(side), self.fighter(side.foe()), &self.rules);
        [strike.fewest_hits(), strike.most_hits()]
    }

    /// Solves the duel exactly if that is quick, and otherwise simulates as much of `block` as fits in `seconds`.
    /// Subtracts the estimated time from `seconds`.
    pub(crate) fn measure(&self, seed: u64, block: Block, seconds: &mut f64) -> Measure {
        let matchup = match self.matchup() {
            Ok(matchup) => matchup,
            Err(problems) => return Measure::Invalid(problems.to_string()),
        };
        if let Some((odds, effort)) = exact::solve_roughly(&matchup, LONGEST_SOLVE) {
            *seconds -= effort;
            let [a, b] = odds.sides.each_ref().map(|side| &side.won_by_round);
            let ([a_wins, b_wins], draw) =
                ([a, b].map(|won| won.last().copied().unwrap_or(0.0)), odds.draw.min(1.0));
            let fighting: f64 = a.iter().zip(b).map(|(a, b)| a_wins - a + b_wins - b).sum();
            let rounds = a_wins + b_wins + fighting + draw * f64::from(matchup.round_limit);
            let [a, b, neither] = matchup.bounds();
            return Measure::Exact(
                [a_wins, b_wins, draw, b_wins, a_wins, rounds],
                [a, b, neither, b, a],
            );
        }
        let battles = block.battles.min((*seconds / seconds_a_battle(&matchup)).max(1.0) as u64);
        *seconds -= battles as f64 * seconds_a_battle(&matchup);
        Measure::Played(one_by_one::outcomes(&matchup, seed, Block { battles, ..block }))
    }
}
