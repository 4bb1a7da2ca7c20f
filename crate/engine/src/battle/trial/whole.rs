//! Whether a change puts a fraction where a battle counts in whole numbers.
//!
//! The checker refuses `hits = 0.9`, but not a stat of 0.9 that `hits` reads, and the battle rounds that down to none.
//! A number can reach such a place through values and other stats, so this looks at the checked scenario, where those
//! are worked out, and not at names.

use std::collections::BTreeSet;

use oddsmith_base::formula::{Expr, Op};
use oddsmith_battle::scenario::{FormulaId, HP, Scenario, Spread, StatValue, Term};

/// The constants and stats that feed into places where a battle needs whole numbers.
#[derive(Default)]
struct WholeInputs {
    numbers: Vec<f64>,
    stats: BTreeSet<usize>,
}

fn is_a_count(expr: &Expr<Term>) -> bool {
    use Term::*;
    matches!(
        expr,
        Expr::Read(
            Round | Level(_) | Slot | Stacks(..) | Items(..) | Allies(_) | Foes(_) | Benched(..)
        )
    )
}

impl WholeInputs {
    /// Collects the constants and stats in the parts of `expr` that must be whole.
    fn take(&mut self, expr: &Expr<Term>, must_be_whole: bool) {
        use Op::*;
        match *expr {
            Expr::Number(number) if must_be_whole => self.numbers.push(number),
            Expr::Read(Term::Stat(_, stat) | Term::Full(_, stat))
                if must_be_whole && stat != HP =>
            {
                self.stats.insert(stat);
            }
            Expr::Step(op, ref operands) => {
                for (at, operand) in operands.iter().enumerate() {
                    let must_be_whole = match op {
                        Dice | KeepHighest | KeepLowest | Remainder | Equal | Unequal => true,
                        Less | AtMost | Greater | AtLeast => operands.iter().any(is_a_count),
                        Floor | Ceil | Round | Not => false,
                        If => must_be_whole && at > 0,
                        _ => must_be_whole,
                    };
                    self.take(operand, must_be_whole);
                }
            }
            _ => {}
        }
    }
}

/// Returns the formulas that give a count or a duration, or that are part of a d20 roll.
fn counts(scenario: &Scenario) -> BTreeSet<FormulaId> {
    let of_actions = scenario.actions.iter().flat_map(|action| {
        let targets = match action.spread {
            Spread::Random { count, .. } => Some(count),
            _ => None,
        };
        let gifts = action.gives.iter().flat_map(|gift| [gift.duration, gift.stacks]);
        let d20s = [&action.attack_roll, &action.save].into_iter().flatten();
        let d20s = d20s.flat_map(|d20| [Some(d20.bonus), Some(d20.goal)]);
        [action.hits, action.uses, action.cooldown, targets]
            .into_iter()
            .chain(action.cures().map(|cure| cure.stacks))
            .chain(gifts)
            .chain(d20s)
    });
    let of_units = scenario
        .units
        .iter()
        .flat_map(|unit| unit.allowances.into_iter().chain([unit.actions_per_turn]));
    let of_statuses = scenario.statuses.iter().map(|status| status.duration);
    of_actions.chain(of_units).chain(of_statuses).flatten().collect()
}

/// Spell slots, and the resources that are only ever spent in whole amounts: 0.9 of an arrow is none.
fn counted_resources(scenario: &Scenario) -> BTreeSet<usize> {
    let costs = || scenario.actions.iter().flat_map(|action| &action.costs);
    let is_whole =
        |cost: FormulaId| scenario.formulas[cost].expr.number().is_some_and(|it| it.fract() == 0.0);
    let mut stats: BTreeSet<usize> = costs().map(|&(stat, _)| stat).collect();
    for (stat, _) in costs().filter(|&&(stat, cost)| stat == HP || !is_whole(cost)) {
        stats.remove(stat);
    }
    stats.extend(scenario.slots().into_iter().map(|(_, stat)| stat));
    stats
}

/// Counts the fractions that feed into the scenario's levels, dice, counts and counted resources.
pub(super) fn fractions_in_counts(scenario: &Scenario) -> usize {
    let (mut found, counts) = (WholeInputs::default(), counts(scenario));
    for (id, formula) in scenario.formulas.iter().enumerate() {
        found.take(&formula.expr, counts.contains(&id));
    }
    found.stats.extend(counted_resources(scenario));
    // Add the stats that a rolled stat reads. Those cannot be rolled themselves, so one pass is enough.
    for stat in found.stats.clone() {
        for fighter in &scenario.fighters {
            if let StatValue::Rolled(id) = fighter.stats[stat] {
                found.take(&scenario.formulas[id].expr, true);
            }
        }
    }
    let WholeInputs { mut numbers, stats } = found;
    for fighter in &scenario.fighters {
        numbers.push(fighter.level);
        numbers
            .extend(stats.iter().flat_map(|&stat| [fighter.full(stat), fighter.starts_with(stat)]));
    }
    let changes = scenario.statuses.iter().flat_map(|status| &status.changes);
    numbers.extend(changes.filter(|(stat, _)| stats.contains(stat)).map(|&(_, added)| added));
    numbers.into_iter().filter(|number| (number - number.round()).abs() > 1e-9).count()
}
