//! Numbers that are worked out before the battle, and may depend on each other.

use std::fmt::Display;

use oddsmith_base::formula::{Expr, LARGEST_RESULT};
use oddsmith_battle::scenario::{LARGEST_STAT, StatLimits, Term};

use super::formulas::Scope;
use super::{Checker, Span};
use crate::battle::file::{Node, Path};
use crate::battle::words::{NO_VALUE, STAT_CAPPED};

/// A value or a stat that is still a formula of others of its kind.
pub(super) struct Pending {
    pub at: usize,
    pub expr: Expr<Term>,
    pub path: Path,
    pub limits: Option<StatLimits>,
}

impl Pending {
    /// Its formula with the numbers that are known put in.
    pub fn given(&self, known: &[Option<f64>]) -> Expr<Term> {
        self.expr
            .fold(&mut |term| Expr::Number(place_of(term).and_then(|at| known[at]).unwrap_or(1.0)))
    }

    fn waits_for(&self, known: &[Option<f64>]) -> Option<usize> {
        let mut first = None;
        self.expr.each_read(&mut |term| {
            first = first.or(place_of(term).filter(|&at| known[at].is_none()))
        });
        first
    }
}

pub(super) fn place_of(term: &Term) -> Option<usize> {
    match *term {
        Term::Value(at) | Term::Stat(_, at) | Term::Full(_, at) => Some(at),
        _ => None,
    }
}

impl Checker {
    /// Evaluates a formula whose names have all been replaced by numbers.
    pub(super) fn settled(
        &mut self,
        expr: &Expr<Term>,
        place: &dyn Display,
        span: Span,
    ) -> Option<f64> {
        if expr.rolls() {
            self.refuse(place, "This may not roll, since it is settled before the battle.");
            return None;
        }
        let (mut result, lacks_value) = expr.fold(&mut |_| Expr::Number(0.0)).settle();
        if lacks_value {
            self.warn(place, NO_VALUE);
        }
        // Division by zero caps the stat, with a warning. Any other result that is too large is refused.
        if span == Span::SIGNED && result.abs() == LARGEST_RESULT && expr.number().is_none() {
            self.warn(place, STAT_CAPPED);
            result = LARGEST_STAT.copysign(result);
        }
        match span.refusal(result) {
            Some(refusal) => {
                self.refuse(place, refusal);
                None
            }
            None => Some(result + 0.0),
        }
    }

    /// Fills in `known`, and returns the entries in dependency order. An entry with a problem counts as 1, so that it
    /// causes no further problems.
    pub(super) fn settle(
        &mut self,
        mut pending: Vec<Pending>,
        known: &mut [Option<f64>],
    ) -> Vec<Pending> {
        let mut in_order = Vec::new();
        while !pending.is_empty() {
            let before = pending.len();
            let settled = pending.extract_if(.., |entry| {
                if entry.waits_for(known).is_some() {
                    return false;
                }
                let amount =
                    self.settled(&entry.given(known), &entry.path, Span::SIGNED).unwrap_or(1.0);
                known[entry.at] = Some(entry.limits.map_or(amount, |limits| limits.apply(amount)));
                true
            });
            in_order.extend(settled);
            if pending.len() == before {
                self.break_circle(&mut pending, known);
            }
        }
        in_order
    }

    fn break_circle(&mut self, pending: &mut Vec<Pending>, known: &mut [Option<f64>]) {
        let mut trail = vec![0];
        let circle = loop {
            let next = pending[trail[trail.len() - 1]].waits_for(known);
            let next = pending.iter().position(|entry| Some(entry.at) == next).unwrap_or(trail[0]);
            let start = trail.iter().position(|&seen| seen == next);
            trail.push(next);
            if let Some(start) = start {
                break &trail[start..];
            }
        };
        let names: Vec<&str> = circle.iter().map(|&entry| pending[entry].path.last_key()).collect();
        let names = oddsmith_base::text::one_line(&names.join(" → "));
        let first = pending.remove(circle[0]);
        self.refuse(
            &first.path,
            format!("This is defined in a circle: {names}. Give one of them a number."),
        );
        known[first.at] = Some(1.0);
    }

    pub(super) fn work_out_values(&mut self, nodes: &[Node]) {
        let pending = |(at, node): (usize, &Node)| Pending {
            at,
            expr: self.expr(node, Scope::Values).unwrap_or(Expr::Number(1.0)),
            path: node.path.clone(),
            limits: None,
        };
        let pending = nodes.iter().enumerate().map(pending).collect();
        let mut known = vec![None; nodes.len()];
        self.settle(pending, &mut known);
        self.values = known.into_iter().flatten().collect();
    }
}
