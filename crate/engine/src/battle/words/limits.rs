//! Faults and overrun limits, each as a problem at its place in the file.

use oddsmith_base::Problem;
use oddsmith_base::formula::MOST_DICE;
use oddsmith_base::number::grouped;
use oddsmith_battle::scenario::{
    MOST_ACTIONS_A_TURN, MOST_ACTIONS_BETWEEN_FIGHTS, MOST_HITS, MOST_NESTED_TRIGGERS,
    MOST_TURNS_A_ROUND, Scenario,
};
use oddsmith_battle::stepper::{Fault, Limit, Overrun};

use crate::battle::file::Path;

pub(in crate::battle) const NO_VALUE: &str =
    "A step of this formula has no value, as 0 / 0 and sqrt(-1) have none. That step counts as 0.";
pub(in crate::battle) const STAT_CAPPED: &str = "This grows past the largest stat that there is, \
    as it does when it divides by zero. It counts as 10^12, or as -10^12 below zero.";
const HIT_CAPPED: &str =
    "A hit comes to more than 10^18, as it does when it divides by zero. It counts as 10^18.";

pub(crate) fn fault_warning(fault: Fault, scenario: &Scenario) -> Problem {
    match fault {
        Fault::NoValue(formula) => Problem::new(&scenario.formulas[formula].place, NO_VALUE),
        Fault::HitCapped(formula) => Problem::new(&scenario.formulas[formula].place, HIT_CAPPED),
        Fault::StatCapped { unit, stat } => {
            let unit = &scenario.units[scenario.fighters[unit].unit].title.id;
            let place = Path::default().key("units").key(unit).key(&scenario.stats[stat].id);
            Problem::new(place.to_string(), STAT_CAPPED)
        }
    }
}

/// For example, `5,000 hits on one target, and the limit is 1,000`.
pub(crate) fn overrun_in_words(overrun: Overrun) -> String {
    let (things, most) = match overrun.limit {
        Limit::Dice => ("dice in one roll", MOST_DICE),
        Limit::Hits => ("hits on one target", MOST_HITS),
        Limit::Targets => ("random targets", MOST_HITS),
        Limit::ActionsATurn => ("actions in one turn", MOST_ACTIONS_A_TURN),
        Limit::NestedTriggers => ("triggers within each other", MOST_NESTED_TRIGGERS as f64),
        Limit::BetweenFights => ("actions of one unit", MOST_ACTIONS_BETWEEN_FIGHTS.into()),
        Limit::TurnsARound => ("turns of one unit in one round", MOST_TURNS_A_ROUND),
    };
    let wanted = if overrun.wanted > 1e15 { "countless".into() } else { grouped(overrun.wanted) };
    format!("{wanted} {things}, and the limit is {}", grouped(most))
}

pub(crate) fn overrun_problem(overrun: Overrun, scenario: &Scenario) -> Problem {
    let place = &scenario.formulas[overrun.formula].place;
    if overrun.limit == Limit::BetweenFights {
        let action = Path::read(place).unwrap_or_default().start(2);
        let why = "Between two fights this is used without end. Give its line a condition that \
            stops it, such as when = \"target.hp_share < 0.5\".";
        return Problem::new(action.to_string(), why);
    }
    let (round, excess) = (grouped(overrun.round.into()), overrun_in_words(overrun));
    let fix = match overrun.limit {
        Limit::NestedTriggers => "Limit it with times, or with an action that takes a reaction.",
        _ => "Keep it within that, with min() if need be.",
    };
    let when = match scenario.is_camp() {
        true => "Between two fights".into(),
        false => format!("In round {round} of a battle"),
    };
    Problem::new(place, format!("{when} this calls for {excess}. {fix}"))
}
