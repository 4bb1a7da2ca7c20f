//! A duel as what-if questions use it: listing its numbers, changing them and measuring the result.

use oddsmith_base::blocks::Block;
use oddsmith_base::number::{Bounds, Convention, Range, plain};
use oddsmith_base::{Problem, Problems, Side};
use oddsmith_duel::exact;
use oddsmith_duel::fighter::{StatValue, set_stat};
use oddsmith_duel::one_by_one::{self, seconds_a_battle};

use super::game::Stat;
use super::{Field, Request, report_of, stat_place};
use crate::measure::Measure;
use crate::parameter::Parameter;
use crate::summary::InWords;

/// In seconds. A fight that would take longer to solve is simulated.
const LONGEST_SOLVE: f64 = 0.05;

impl Request {
    pub(crate) fn names(&self) -> Result<[String; 2], Problems> {
        let report = report_of(self, None, None)?;
        Ok(Side::BOTH.map(|side| report.words().name(side)))
    }

    fn numeric_rules(&self) -> impl Iterator<Item = Field> {
        let applies = |field: &Field| self.own_game().is_none() || !field.is_classic();
        Field::RULES.into_iter().filter(|field| field.range().is_some()).filter(applies)
    }

    fn each_stat(&self) -> impl Iterator<Item = (Side, &Stat)> {
        Side::BOTH
            .into_iter()
            .flat_map(|side| self.stat_list().iter().map(move |stat| (side, stat)))
    }

    pub(crate) fn parameters(&self, names: &[String; 2]) -> Vec<Parameter> {
        let rule = |field: Field| {
            let is_share = matches!(field.range(), Some(Range::Share(..)));
            let (path, label) = (field.place(), field.label().into());
            Some(Parameter { path, label, value: field.number(self)?, is_share, limits: None })
        };
        self.stats(names).into_iter().chain(self.numeric_rules().filter_map(rule)).collect()
    }

    /// The parameters that are fighters' stats, and not rules. A stat that holds dice is none.
    pub(crate) fn stats(&self, names: &[String; 2]) -> Vec<Parameter> {
        let fighters = Side::BOTH.map(|side| self.checked_fighter(side, &mut Vec::new()));
        let parameter = |(side, stat): (Side, &Stat)| {
            Some(Parameter {
                path: stat_place(side, &stat.id),
                label: format!(
                    "{} {}{}",
                    side.of(names),
                    stat.word(),
                    if stat.is_percent { " %" } else { "" }
                ),
                value: side.of(&fighters).stat(&stat.id)?,
                is_share: false,
                limits: Some(stat.limits()),
            })
        };
        self.each_stat().filter_map(parameter).collect()
    }

    /// A warning that this side's defense was probably not meant as a percentage, if the duel's report has that note.
    pub(crate) fn defense_warning(&self, side: Side) -> Option<Problem> {
        self.own_game().is_none().then_some(())?;
        let message = report_of(self, None, None).ok()?.words().high_defense_note(side.foe())?;
        Some(Problem::new(stat_place(side, "defense"), message))
    }

    /// Sets the number at a [`Parameter`]'s path.
    pub(crate) fn set(&mut self, path: &str, value: f64) -> Result<(), String> {
        let found = self.each_stat().find(|(side, stat)| stat_place(*side, &stat.id) == path);
        if let Some((side, stat)) = found {
            let id = stat.check(value).map(|()| stat.id.clone())?;
            set_stat(self.fighter_mut(side), &id, StatValue::Number(value));
            return Ok(());
        }
        let field = self.numeric_rules().find(|field| field.place() == path);
        field.ok_or("The duel has no such number.")?.read(&plain(value), Convention::Point, self)
    }

    /// Solves the duel exactly if that is quick, and otherwise simulates as much of `block` as fits in `seconds`.
    /// Subtracts the estimated time from `seconds`.
    pub(crate) fn measure(&self, seed: u64, block: Block, seconds: &mut f64) -> Measure {
        let (request, matchup) = match self.checked() {
            Ok(checked) => checked,
            Err(problems) => return Measure::Invalid(problems.to_string()),
        };
        *seconds -= matchup.seconds_to_prepare();
        if let Some((odds, effort)) = exact::solve_roughly(&matchup, LONGEST_SOLVE) {
            *seconds -= effort;
            let [a, b] = odds.sides.each_ref().map(|side| &side.won_by_round);
            let ([a_wins, b_wins], draw) =
                ([a, b].map(|won| won.last().copied().unwrap_or(0.0)), odds.draw.min(1.0));
            let fighting: f64 = a.iter().zip(b).map(|(a, b)| a_wins - a + b_wins - b).sum();
            let rounds = a_wins + b_wins + fighting + draw * f64::from(matchup.round_limit);
            let [a, b, neither] = matchup.bounds();
            // The costs stay 0, since a question about a duel may not ask for them.
            return Measure::Exact(
                [
                    a_wins, b_wins, draw, b_wins, a_wins, b_wins, a_wins, 0.0, 0.0, b_wins, rounds,
                    0.0, 0.0, 0.0,
                ],
                [a, b, neither, b, a, b, a, Bounds::Impossible, Bounds::Impossible, b],
            );
        }
        let battles = block.battles.min((*seconds / seconds_a_battle(&matchup)).max(1.0) as u64);
        *seconds -= battles as f64 * seconds_a_battle(&matchup);
        let played = one_by_one::outcomes(&matchup, seed, Block { battles, ..block });
        played.map_or_else(
            |fault| Measure::Invalid(request.problem_of(fault).to_string()),
            Measure::Played,
        )
    }
}
