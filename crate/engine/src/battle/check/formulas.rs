//! Checks formulas: what each may read at its place in the file, and what its names refer to.

use oddsmith_base::formula::{Expr, Name, Op, dice_in, parse};
use oddsmith_base::number::{self, Convention};
use oddsmith_base::problem::{quote, unknown};
use oddsmith_battle::scenario::{Formula, FormulaId, HP, Row, Term, Who};

use super::names::OWNERS;
use super::read::MOST_PROBLEMS;
use super::{Checker, Span};
use crate::battle::file::Node;
use crate::battle::file::keys::Kind;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// Only named values.
    Values,
    /// A unit's own stats and level, before the battle.
    Sheet,
    /// The battle's state, before a target is chosen.
    User,
    /// The battle's state and a target. A stat without a prefix is the user's.
    Pair,
    /// Like `Pair`, but a stat without a prefix is the target's.
    Target,
}

impl Checker {
    /// Reads a number, a boolean or a formula, with named values replaced by their numbers.
    pub(super) fn expr(&mut self, node: &Node, scope: Scope) -> Option<Expr<Term>> {
        match (node.number(), node.flag(), node.text()) {
            (Some(number), ..) if number.is_finite() => Some(Expr::Number(number + 0.0)),
            (_, Some(flag), _) => Some(Expr::Number(flag.into())),
            (.., Some(text)) => self.bind(text, node, scope),
            _ => self.mismatch(node, "a number, or a formula in quotes"),
        }
    }

    /// Like `expr`, but refuses a boolean.
    pub(super) fn amount(&mut self, node: &Node, scope: Scope) -> Option<Expr<Term>> {
        match node.flag() {
            Some(_) => self.mismatch(node, "a number, or a formula in quotes"),
            None => self.expr(node, scope),
        }
    }

    fn bind(&mut self, text: &str, node: &Node, scope: Scope) -> Option<Expr<Term>> {
        if let Ok(reading) = number::read(text, Convention::Point)
            && reading.value.is_finite()
        {
            return Some(Expr::Number(reading.value));
        }
        let tree = parse(text).map_err(|message| self.refuse(&node.path, message)).ok()?;
        if let Expr::Step(Op::Subtract, ends) = &tree
            && let [Expr::Number(low), Expr::Number(high)] = ends[..]
            && low < high
        {
            let [low, high] = [low, high].map(number::plain);
            self.warn(
                &node.path,
                format!("This subtracts. For a range, write between({low}, {high})."),
            );
        }
        let mut is_whole = true;
        let bound = tree.fold(&mut |name| {
            if self.position(Kind::Value, &name.word).and_then(|at| self.values.get(at))
                == Some(&0.0)
            {
                self.switched_off.insert(node.path.to_string());
            }
            self.resolve(name, scope).unwrap_or_else(|message| {
                self.refuse(&node.path, message);
                is_whole = false;
                Expr::Number(1.0)
            })
        });
        is_whole.then_some(bound)
    }

    pub(super) fn look_up(&mut self, kind: Kind, word: &str) -> Option<usize> {
        self.position(kind, word).inspect(|&at| self.used[kind as usize][at] = true)
    }

    fn resolve(&mut self, name: &Name, scope: Scope) -> Result<Expr<Term>, String> {
        let (word, bare) =
            (&*name.word, if scope == Scope::Target { Who::Target } else { Who::User });
        let read = |term| Some(Expr::Read(term));
        let (found, kinds, built_in): (_, &[Kind], &[&str]) = match name.owner.as_deref() {
            None => (
                self.bare(word, bare, scope),
                &[Kind::Value, Kind::Stat, Kind::Status],
                &["max_hp", "hp_share", "level", "round_number", "slot"],
            ),
            Some(owner @ ("user" | "a" | "target" | "b")) => {
                let who = if matches!(owner, "user" | "a") { Who::User } else { Who::Target };
                let found = self.of_unit(word, who).or_else(|| self.value(word));
                (found, &[Kind::Stat, Kind::Status], &["max_hp", "hp_share", "level"])
            }
            Some(side @ ("allies" | "foes")) => {
                let term = match word {
                    "standing" if side == "allies" => Some(Term::Allies(bare)),
                    "standing" => Some(Term::Foes(bare)),
                    "benched" => Some(Term::Benched(bare, side == "foes")),
                    "highest_level" => Some(Term::HighestLevel(bare, side == "foes")),
                    _ => None,
                };
                (term.and_then(read), &[], &["standing", "benched", "highest_level"])
            }
            Some("items") => {
                let item = self.look_up(Kind::Item, word);
                (item.and_then(|item| read(Term::Items(bare, item))), &[Kind::Item], &[])
            }
            Some("values") => (self.value(word), &[Kind::Value], &[]),
            Some(owner) if OWNERS.contains(&owner) => {
                (read(self.owned_term(owner, word)?), &[], &[])
            }
            Some(other) => {
                let owners =
                    [&["user", "target", "allies", "foes", "items", "values"][..], &OWNERS]
                        .concat();
                return Err(unknown("owner", other, &owners));
            }
        };
        let Some(expr) = found else {
            if word == "effectiveness" {
                return Err("Only an action, or a line whose actions are of one type, can read “effectiveness”.".into());
            }
            if self.problems.len() >= MOST_PROBLEMS {
                return Err(String::new());
            }
            let known =
                kinds.iter().flat_map(|&kind| self.known(kind)).chain(built_in.iter().copied());
            return Err(unknown("stat or name", word, &known.collect::<Vec<_>>()));
        };
        let mut refusal = None;
        expr.each_read(&mut |term| refusal = refusal.or(out_of_scope(term, scope)));
        refusal.map_or(Ok(expr), |why| Err(format!("{} cannot be read here: {why}.", quote(word))))
    }

    fn value(&mut self, word: &str) -> Option<Expr<Term>> {
        let at = self.look_up(Kind::Value, word)?;
        Some(self.values.get(at).map_or(Expr::Read(Term::Value(at)), |&value| Expr::Number(value)))
    }

    /// Resolves a name without a prefix. A value is only the default for the stat of the same name, so the stat wins
    /// wherever there is a unit.
    fn bare(&mut self, word: &str, who: Who, scope: Scope) -> Option<Expr<Term>> {
        let is_stat = word == "level" || self.position(Kind::Stat, word).is_some();
        let value = self.value(word).filter(|_| scope == Scope::Values || !is_stat);
        value.or_else(|| self.of_unit(word, who)).or_else(|| match word {
            "round_number" => Some(Expr::Read(Term::Round)),
            "effectiveness" => self.element.map(|element| Expr::Read(Term::Effectiveness(element))),
            "slot" => Some(Expr::Read(Term::Slot)),
            "true" | "false" => Some(Expr::Number((word == "true").into())),
            _ => dice_in(word).map(Expr::die),
        })
    }

    fn of_unit(&mut self, word: &str, who: Who) -> Option<Expr<Term>> {
        if let Some(stat) = self.look_up(Kind::Stat, word) {
            return Some(Expr::Read(Term::Stat(who, stat)));
        }
        if let Some(status) = self.look_up(Kind::Status, word) {
            return Some(Expr::Read(Term::Stacks(who, status)));
        }
        let all_statuses = self.excerpt.as_ref().map(|it| &it.catalog.ids[Kind::Status as usize]);
        if all_statuses.is_some_and(|ids| ids.position(word).is_some()) {
            return Some(Expr::Number(0.0));
        }
        let full = match word {
            "level" => return Some(Expr::Read(Term::Level(who))),
            "hp_share" => return Some(hp_share(who)),
            "can_act" => return Some(Expr::Read(Term::CanAct(who))),
            "position" => return Some(Expr::Read(Term::Position(who))),
            "help_coming" => return Some(Expr::Read(Term::HelpComing(who))),
            "matchup" => return Some(Expr::Read(Term::Matchup(who))),
            "in_front" | "in_back" => {
                let row = if word == "in_front" { Row::Front } else { Row::Back };
                return Some(Expr::Step(
                    Op::Equal,
                    vec![Expr::Read(Term::Row(who)), Expr::Number(f64::from(row as u8))],
                ));
            }
            // RPG Maker's names.
            "mhp" | "mmp" => &word[1..],
            _ => word.strip_prefix("max_")?,
        };
        Some(Expr::Read(Term::Full(who, self.look_up(Kind::Stat, full)?)))
    }

    pub(super) fn add_formula(
        &mut self,
        expr: Expr<Term>,
        node: &Node,
        may_roll: bool,
    ) -> FormulaId {
        self.scenario.formulas.push(Formula { expr, place: node.path.to_string(), may_roll });
        self.scenario.formulas.len() - 1
    }

    /// Adds the default formula for a key that is left out.
    pub(super) fn default_formula(
        &mut self,
        text: &str,
        node: &Node,
        scope: Scope,
    ) -> Option<FormulaId> {
        let expr = self.bind(text, node, scope)?;
        let may_roll = expr.rolls();
        Some(self.add_formula(expr, node, may_roll))
    }

    pub(super) fn formula(
        &mut self,
        node: &Node,
        scope: Scope,
        span: Span,
        may_roll: bool,
    ) -> Option<FormulaId> {
        let expr = if may_roll { self.amount(node, scope) } else { self.expr(node, scope) }?;
        if let Some(refusal) = expr.number().and_then(|number| {
            span.refusal_as_written(number, node).or_else(|| span.refusal(number))
        }) {
            self.refuse(&node.path, refusal);
        } else if expr.rolls() && !may_roll {
            self.refuse(
                &node.path,
                "This may not roll. For something that happens only sometimes, use a chance.",
            );
        }
        self.chances.extend((span == Span::CHANCE).then_some(self.scenario.formulas.len()));
        Some(self.add_formula(expr, node, may_roll))
    }

    /// If `node` is a percentage, multiplies the formula by `who`'s full amount of `stat`.
    pub(super) fn of_full(
        &mut self,
        formula: FormulaId,
        node: &Node,
        who: Who,
        stat: usize,
    ) -> FormulaId {
        if node.is_percentage() {
            let expr = &mut self.scenario.formulas[formula].expr;
            *expr = Expr::Step(Op::Multiply, vec![expr.clone(), Expr::Read(Term::Full(who, stat))]);
        }
        formula
    }

    /// Reads the HP that a target loses or gains. A percentage is a share of its full HP.
    pub(super) fn hp(
        &mut self,
        table: &Node,
        key: &str,
        scope: Scope,
        span: Span,
    ) -> Option<FormulaId> {
        let formula = self.rolled(table, key, scope, span)?;
        Some(self.of_full(formula, &table.get(key)?, Who::Target, HP))
    }

    /// Reads a formula that may roll dice.
    pub(super) fn rolled(
        &mut self,
        table: &Node,
        key: &str,
        scope: Scope,
        span: Span,
    ) -> Option<FormulaId> {
        self.formula(&table.get(key)?, scope, span, true)
    }

    /// Reads a formula that may not roll dice.
    pub(super) fn unrolled(
        &mut self,
        table: &Node,
        key: &str,
        scope: Scope,
        span: Span,
    ) -> Option<FormulaId> {
        self.formula(&table.get(key)?, scope, span, false)
    }

    /// Reads a number, or a formula that uses only named values.
    pub(super) fn constant(&mut self, node: &Node, span: Span) -> Option<f64> {
        let expr = match span.is_whole() {
            true => self.amount(node, Scope::Values),
            false => self.expr(node, Scope::Values),
        }?;
        if let Some(refusal) =
            expr.number().and_then(|number| span.refusal_as_written(number, node))
        {
            self.refuse(&node.path, refusal);
            return None;
        }
        self.settled(&expr, &node.path, span)
    }

    pub(super) fn fixed(&mut self, table: &Node, key: &str, span: Span) -> Option<f64> {
        self.constant(&table.get(key)?, span)
    }

    pub(super) fn flag(&mut self, table: &Node, key: &str) -> Option<bool> {
        self.fixed(table, key, Span::SIGNED).map(|number| number != 0.0)
    }
}

pub(super) fn hp_share(who: Who) -> Expr<Term> {
    Expr::Step(Op::Divide, vec![Expr::Read(Term::Stat(who, HP)), Expr::Read(Term::Full(who, HP))])
}

fn out_of_scope(term: &Term, scope: Scope) -> Option<&'static str> {
    use Term::*;
    match (scope, term) {
        (_, Value(_)) | (Scope::Pair | Scope::Target, _) => None,
        (Scope::Values, _) => Some("this is settled before the battle, from [values] alone"),
        (Scope::Sheet, Stat(Who::User, _) | Full(Who::User, _) | Level(Who::User)) => None,
        (Scope::Sheet, _) => Some("this is settled before the battle, from the unit's own stats"),
        _ if term.who() == Some(Who::Target) => Some("this is worked out before there is a target"),
        _ => None,
    }
}
