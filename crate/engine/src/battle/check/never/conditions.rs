//! Conditions that are always false, and the reason in words.

use oddsmith_base::formula::{Expr, Op};
use oddsmith_base::number::plain;
use oddsmith_battle::scenario::*;

use super::Survey;
use super::bounds::{ANY, BARELY, Range, Situation};
use crate::battle::check::formulas::hp_share;
use crate::battle::words::listed;

const MOST_REASONS: usize = 3;

/// Whether a constant decides a part of the condition, as `false` does in `hp < 9 && false`.
fn has_a_switch(expr: &Expr<Term>) -> bool {
    match expr {
        Expr::Step(Op::And, parts) => {
            parts.iter().any(|part| part.number() == Some(0.0) || has_a_switch(part))
        }
        Expr::Step(_, parts) => parts.iter().any(has_a_switch),
        _ => false,
    }
}

fn has_part(expr: &Expr<Term>, part: &Expr<Term>) -> bool {
    expr == part
        || matches!(expr, Expr::Step(_, parts) if parts.iter().any(|it| has_part(it, part)))
}

fn in_words([low, high]: Range) -> Option<String> {
    Some(match (low > ANY[0], high < ANY[1]) {
        _ if low == high => format!("always {}", plain(low)),
        _ if low == BARELY => format!("above 0 and at most {}", plain(high)),
        (true, true) => format!("from {} to {}", plain(low), plain(high)),
        (true, false) => format!("at least {}", plain(low)),
        (false, true) => format!("at most {}", plain(high)),
        (false, false) => return None,
    })
}

impl Survey<'_> {
    /// Whether a formula is a constant, or reads a named value of 0. Either is meant.
    pub(super) fn is_a_switch(&self, formula: FormulaId) -> bool {
        let Formula { expr, place, .. } = &self.scenario.formulas[formula];
        expr.number().is_some() || self.switched_off.contains(place) || has_a_switch(expr)
    }

    /// Whether a condition or a chance is switched off.
    pub(super) fn is_off(&self, formula: FormulaId) -> bool {
        self.is_a_switch(formula) && self.range_of(formula, &Situation::between(0, 0)) == [0.0; 2]
    }

    /// Says why a condition is always false, if it is and that does not look meant.
    pub(super) fn why_false(&self, when: Option<FormulaId>, at: &Situation) -> Option<String> {
        let is_false = |expr: &&Expr<Term>| self.range(expr, at) == [0.0; 2];
        let mut culprit = &self.scenario.formulas[when?].expr;
        if !is_false(&culprit) {
            return (self.contradicts_itself(culprit) && !self.is_a_switch(when?)).then(|| {
                "its condition is always false, since its parts rule each other out".into()
            });
        }
        // A trait such as `can_heal = false` is a switch too.
        let is_a_trait = |expr: &Expr<Term>| matches!(*expr, Expr::Read(Term::Stat(Who::User, stat)) if !self.scenario.stats[stat].is_resource);
        while let Expr::Step(Op::And, parts) = culprit
            && let Some(part) = parts.iter().find(is_false)
        {
            culprit = part;
        }
        if self.is_a_switch(when?) || is_a_trait(culprit) {
            return None;
        }
        let mut reasons = Vec::new();
        culprit.each_read(&mut |&term| {
            if reasons.len() < MOST_REASONS {
                let reason = self.reason(term, culprit, at);
                reasons.extend(reason.filter(|reason| !reasons.contains(reason)));
            }
        });
        let since = if reasons.is_empty() { "" } else { ", since " };
        Some(format!("its condition is always false{since}{}", listed(reasons)))
    }

    fn reason(&self, term: Term, within: &Expr<Term>, at: &Situation) -> Option<String> {
        let (scenario, mut range) = (self.scenario, self.bounds(term, at));
        let owner = if term.who() == Some(Who::Target) { "target" } else { "user" };
        let name = match term {
            Term::Stat(who, HP) | Term::Full(who, HP) if has_part(within, &hp_share(who)) => {
                let [low, high] = self.bounds(Term::Stat(who, HP), at);
                range = [low, f64::from(high > 0.0)];
                format!("{owner}.hp_share")
            }
            Term::Stat(_, stat) => format!("{owner}.{}", scenario.stats[stat].id),
            Term::Full(_, stat) => format!("{owner}.max_{}", scenario.stats[stat].id),
            Term::Stacks(_, status) if range == [0.0; 2] => {
                return Some(format!(
                    "nothing gives the {owner} {}",
                    scenario.statuses[status].title.name
                ));
            }
            Term::Stacks(_, status) => format!("{owner}.{}", scenario.statuses[status].title.id),
            Term::Level(_) => format!("{owner}.level"),
            Term::CanAct(_) => format!("{owner}.can_act"),
            Term::Round => "round_number".into(),
            Term::Allies(_) => "allies.standing".into(),
            Term::Foes(_) => "foes.standing".into(),
            Term::Benched(_, of_foes) => {
                format!("{}.benched", if of_foes { "foes" } else { "allies" })
            }
            Term::Items(_, item) => format!("items.{}", scenario.items[item].id),
            Term::Effectiveness(_) => "effectiveness".into(),
            Term::Hit(fact) | Term::Cause(fact) => format!(
                "hit.{}",
                match fact {
                    Fact::DamageOfType(element) => &scenario.types[element].id,
                    Fact::Margin => "margin",
                    Fact::Critical => "critical",
                    Fact::Saved => "saved",
                    Fact::Fells => "fells",
                    _ => "damage",
                }
            ),
            _ => return None,
        };
        Some(format!("{name} is {}", in_words(range)?))
    }
}
