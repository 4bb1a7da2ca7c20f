//! Numbers that are worked out before the battle, and may depend on each other.

use std::fmt::Display;

use super::formulas::Scope;
use super::{Checker, Span};
use crate::battle::file::{Node, Path};
use crate::battle::scenario::Term;
use crate::battle::words::NO_FINITE_RESULT;
use crate::formula::{Expr, World};

/// Nothing is left to read or roll.
struct Still {
    faulted: bool,
}

impl World<Term> for Still {
    fn read(&mut self, _: &Term) -> f64 {
        0.0
    }
    fn whole(&mut self, low: f64, _: f64) -> f64 {
        low
    }
    fn real(&mut self, low: f64, _: f64) -> f64 {
        low
    }
    fn fault(&mut self) {
        self.faulted = true;
    }
}

/// A value or a stat that is still a formula of others of its kind.
pub(super) struct Pending {
    pub at: usize,
    pub expr: Expr<Term>,
    pub path: Path,
}

impl Pending {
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
    /// The result of a formula that reads nothing any more.
    pub(super) fn settled(
        &mut self,
        expr: &Expr<Term>,
        place: &dyn Display,
        span: Span,
    ) -> Option<f64> {
        let mut still = Still { faulted: false };
        let refusal = match expr.rolls() {
            true => Err("This may not roll, since it is settled before the battle.".into()),
            false => Ok(expr.work_out(&mut still)),
        };
        if still.faulted {
            self.warn(place, NO_FINITE_RESULT);
        }
        let refusal = refusal.and_then(|result| span.refusal(result).map_or(Ok(result + 0.0), Err));
        refusal.map_err(|refusal| self.refuse(place, refusal)).ok()
    }

    /// Fills in `known`. What has a problem counts as 1, so that it causes no others.
    pub(super) fn settle(&mut self, mut pending: Vec<Pending>, known: &mut [Option<f64>]) {
        while !pending.is_empty() {
            let before = pending.len();
            pending.retain(|entry| {
                if entry.waits_for(known).is_some() {
                    return true;
                }
                let read = &mut |term: &Term| {
                    Expr::Number(place_of(term).and_then(|at| known[at]).unwrap_or(1.0))
                };
                let expr = entry.expr.fold(read);
                known[entry.at] = self.settled(&expr, &entry.path, Span::SIGNED).or(Some(1.0));
                false
            });
            if pending.len() == before {
                self.break_circle(&mut pending, known);
            }
        }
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
        let names = crate::summary::one_line(&names.join(" → "));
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
        };
        let pending = nodes.iter().enumerate().map(pending).collect();
        let mut known = vec![None; nodes.len()];
        self.settle(pending, &mut known);
        self.values = known.into_iter().flatten().collect();
    }
}
