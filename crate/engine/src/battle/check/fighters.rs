//! Turns a unit into a fighter, with the stats of its level and its equipment.

use oddsmith_base::Side;
use oddsmith_base::formula::Expr;
use oddsmith_base::number::grouped;
use oddsmith_base::problem::quote;
use oddsmith_battle::scenario::*;

use super::settle::{Pending, place_of};
use super::units::Sheet;
use super::{Checker, Span};
use crate::battle::file::keys::Kind;

/// The fields of [`Fighter`] that have these names.
struct Stats {
    stats: Vec<StatValue>,
    derived: Vec<(usize, FormulaId)>,
    limits: Vec<LimitedStat>,
}

impl Checker {
    pub(super) fn default_for(&self, id: &str) -> Option<f64> {
        let value = self.position(Kind::Value, id)?;
        Some(self.values[value])
    }

    pub(super) fn fighter(&mut self, unit: usize, side: Side, level: f64) -> Fighter {
        let sheet = self.sheets[unit].clone();
        let Stats { stats, derived, limits } = self.stats_at(&sheet, level);
        let title = self.scenario.units[unit].title.clone();
        let mut fighter = Fighter {
            title,
            unit,
            side,
            is_reserve: false,
            place: None,
            level,
            stats,
            start: Vec::new(),
            derived,
            limits,
            unknown: Vec::new(),
            repertoire: Vec::new(),
            start_rolls: Vec::new(),
            dying: sheet.dying,
            may_bear: 0,
            may_give: 0,
        };
        for (stat, holding) in fighter.stats.clone().into_iter().enumerate() {
            let Stat { id, is_resource } = &self.scenario.stats[stat];
            let refusal = match holding {
                StatValue::Lacks if stat == HP => "This is missing. Add hp = 100.",
                StatValue::Fixed(..=0.0) if stat == HP => {
                    "Full HP is above 0. To start fallen, use start = { hp = 0 }."
                }
                StatValue::Fixed(..0.0) if *is_resource => "A resource cannot be negative.",
                StatValue::Rolled(_) if *is_resource => {
                    "A resource may not roll. Enter its average."
                }
                _ => continue,
            };
            self.refuse(&sheet.path.key(id), refusal);
        }
        for (stat, expr, path) in &sheet.start {
            let expr =
                expr.fold(&mut |term| match place_of(term).map(|at| (at, fighter.stats[at])) {
                    None => Expr::Number(level),
                    Some((_, StatValue::Fixed(amount))) => Expr::Number(amount),
                    Some((at, holding)) => self.unreadable(path, at, holding),
                });
            if expr.rolls() {
                fighter.start_rolls.push((*stat, self.scenario.formulas.len()));
                self.scenario.formulas.push(Formula {
                    expr,
                    place: path.to_string(),
                    may_roll: true,
                });
                continue;
            }
            let amount = self.settled(&expr, path, Span::from(0.0, fighter.full(*stat).max(0.0)));
            fighter.start.extend(amount.map(|amount| (*stat, amount)));
        }
        if !fighter.start.is_empty() {
            self.start_derived_stats(&mut fighter);
        }
        fighter
    }

    /// Works out the starting value of each derived stat from the fighter's starting resources.
    fn start_derived_stats(&mut self, fighter: &mut Fighter) {
        for at in 0..fighter.derived.len() {
            let (stat, formula) = fighter.derived[at];
            let Formula { expr, place, .. } = self.scenario.formulas[formula].clone();
            let expr = expr.fold(&mut |term| match *term {
                Term::Stat(_, read) => Expr::Number(fighter.starts_with(read)),
                _ => Expr::Number(place_of(term).map_or(0.0, |read| fighter.full(read))),
            });
            let limited = |now| fighter.limits_of(stat).map_or(now, |it| it.limits.apply(now));
            let now = self.settled(&expr, &place, Span::SIGNED).map(limited);
            fighter.start.extend(now.map(|now| (stat, now)));
        }
    }

    fn unreadable(
        &mut self,
        place: &dyn std::fmt::Display,
        stat: usize,
        holding: StatValue,
    ) -> Expr<Term> {
        let stat = quote(&self.scenario.stats[stat].id);
        let why = if holding == StatValue::Lacks {
            "this unit lacks"
        } else {
            "rolls, so only actions can read it"
        };
        self.refuse(place, format!("This reads {stat}, which {why}."));
        Expr::Number(1.0)
    }

    /// A resource never counts as derived, since its full amount does not follow other stats.
    fn stats_at(&mut self, sheet: &Sheet, level: f64) -> Stats {
        let mut known: Vec<Option<f64>> =
            self.ids[Kind::Stat as usize].iter().map(|id| self.default_for(id)).collect();
        let mut stats: Vec<_> =
            known.iter().map(|known| known.map_or(StatValue::Lacks, StatValue::Fixed)).collect();
        let mut pending = Vec::new();
        for curve in sheet.curves() {
            let step = curve
                .steps
                .iter()
                .rfind(|step| step.0 <= level)
                .filter(|_| level.floor() <= curve.until);
            if step.is_none() {
                self.refuse(
                    &curve.path,
                    format!("This table has no entry for level {}.", grouped(level)),
                );
            }
            let expr = step.map_or(Expr::Number(1.0), |step| step.1.clone());
            stats[curve.stat] =
                if expr.rolls() { StatValue::Rolled(0) } else { StatValue::Fixed(0.0) };
            known[curve.stat] = None;
            pending.push(Pending { at: curve.stat, expr, path: curve.path.clone(), limits: None });
        }
        for at in sheet.adjusted_stats() {
            if let Some(default) = known[at].take() {
                let path = sheet.path.key(&self.scenario.stats[at].id);
                pending.push(Pending { at, expr: Expr::Number(default), path, limits: None });
            }
        }
        pending.iter_mut().for_each(|entry| sheet.adjust(entry));
        for entry in &mut pending {
            entry.expr =
                entry.expr.fold(&mut |term| match place_of(term).map(|at| (at, stats[at])) {
                    None => Expr::Number(level),
                    Some((_, StatValue::Fixed(_))) => Expr::Read(*term),
                    Some((at, holding)) => self.unreadable(&entry.path, at, holding),
                });
        }
        let (rolled, steady): (Vec<_>, _) =
            pending.into_iter().partition(|entry| entry.expr.rolls());
        let (mut derived, mut limits) = (Vec::new(), Vec::new());
        for entry in self.settle(steady, &mut known) {
            let base = || entry.given(&known).fold(&mut |_| Expr::Number(0.0)).settle().0;
            limits.extend(entry.limits.map(|limits| LimitedStat {
                stat: entry.at,
                limits,
                base: base(),
            }));
            let Pending { at, expr, path, .. } = entry;
            let mut is_derived = false;
            expr.each_read(&mut |term| {
                is_derived |= match *term {
                    Term::Full(_, stat) => self.scenario.stats[stat].is_resource,
                    _ => true,
                }
            });
            if is_derived && !self.scenario.stats[at].is_resource {
                derived.push((at, self.scenario.formulas.len()));
                self.scenario.formulas.push(Formula {
                    expr,
                    place: path.to_string(),
                    may_roll: false,
                });
            }
        }
        for Pending { at, expr, path, limits } in rolled {
            if limits.is_some() {
                self.refuse(
                    &path,
                    "A stat that rolls cannot have limits. Use clamp() in its formula.",
                );
            }
            stats[at] = StatValue::Rolled(self.scenario.formulas.len());
            self.scenario.formulas.push(Formula { expr, place: path.to_string(), may_roll: true });
        }
        let holding =
            |(holding, known): (StatValue, Option<f64>)| known.map_or(holding, StatValue::Fixed);
        Stats { stats: stats.into_iter().zip(known).map(holding).collect(), derived, limits }
    }
}
