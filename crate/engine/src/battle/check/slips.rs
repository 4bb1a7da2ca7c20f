//! Warns of percentages (50) where a share (0.5) was meant. Some show only once the units' stats are known.

use oddsmith_base::formula::{Expr, Op};
use oddsmith_base::number::plain;
use oddsmith_battle::scenario::{Term, Who};

use super::Checker;

/// Finds a number above 1 that a share of HP is compared with.
fn compared_with_share(expr: &Expr<Term>) -> Option<f64> {
    let Expr::Step(op, operands) = expr else { return None };
    let is_share = |expr| [Who::User, Who::Target].map(super::formulas::hp_share).contains(expr);
    match (op, operands.as_slice()) {
        (Op::Less | Op::AtMost | Op::Greater | Op::AtLeast, [share, Expr::Number(limit)])
            if is_share(share) =>
        {
            Some(*limit).filter(|&limit| limit > 1.0)
        }
        _ => operands.iter().find_map(compared_with_share),
    }
}

impl Checker {
    pub(super) fn warn_of_percentages(&mut self) {
        let (scenario, mut warnings) = (&self.scenario, Vec::new());
        for (at, formula) in scenario.formulas.iter().enumerate() {
            if let Some(limit) = compared_with_share(&formula.expr) {
                let fix = plain(limit / 100.0);
                warnings.push((
                    formula.place.clone(),
                    format!("A share of HP is at most 1. Did you mean {fix}?"),
                ));
            }
            if let Expr::Read(Term::Stat(_, stat)) = formula.expr
                && self.chances.contains(&at)
                && let Some(fighter) =
                    scenario.fighters.iter().find(|fighter| fighter.full(stat) > 1.0)
            {
                let (name, id, amount) =
                    (&fighter.title.name, &scenario.stats[stat].id, plain(fighter.full(stat)));
                let message = format!(
                    "A chance over 1 is certain, and {name} has {amount}. Did you mean {id} / 100?"
                );
                warnings.push((formula.place.clone(), message));
            }
        }
        warnings.into_iter().for_each(|(place, message)| self.warn(&place, message));
    }
}
