//! Turns a formula's statements into one expression, in which each local name is an [`Op::Let`].

use super::{Expr, Name, Op};
use crate::problem::quote;

type Parsed = Result<Expr<Name>, String>;

pub(super) enum Statement {
    /// `x = value`, or with an operator, `x += value`.
    Assign(Name, Option<Op>, Expr<Name>),
    /// A condition, and the statements for when it holds and for when it does not.
    If(Expr<Name>, Vec<Statement>, Vec<Statement>),
    Value(Expr<Name>),
}

/// The expression that gives the value of the last statement.
pub(super) fn lower(statements: Vec<Statement>) -> Parsed {
    Scope::default().result(statements)
}

impl Expr<Name> {
    /// This formula as if it began with `word = value;`.
    pub fn with_local(self, word: &str, value: Expr<Name>) -> Parsed {
        let name = Name { owner: None, word: word.into(), span: 0..0 };
        lower(vec![Statement::Assign(name, None, value), Statement::Value(self)])
    }
}

#[derive(Clone, Default)]
struct Scope {
    /// The locals so far, outermost first. One that holds the outcome of a condition has an empty name.
    locals: Vec<String>,
    /// The names that have a value whichever way the conditions so far went.
    certain: Vec<String>,
}

impl Scope {
    fn result(mut self, mut statements: Vec<Statement>) -> Parsed {
        let (last, mut values) = (statements.pop(), Vec::new());
        for statement in statements {
            self.assign(statement, None, &mut values)?;
        }
        let result = match last {
            Some(Statement::Value(value)) => self.bind(value, 0)?,
            Some(Statement::Assign(Name { word, .. }, ..)) => {
                return Err(format!(
                    "The formula gives {} a value, and then has no result. End it with one. To compare, write ==.",
                    quote(&word)
                ));
            }
            Some(Statement::If(test, then, otherwise)) => Expr::Step(
                Op::If,
                vec![self.bind(test, 0)?, self.clone().result(then)?, self.result(otherwise)?],
            ),
            None => {
                return Err(
                    "The formula has no result when an “if” goes the other way. Add an “else”."
                        .into(),
                );
            }
        };
        let within = |body, value| Expr::Step(Op::Let, vec![value, body]);
        Ok(values.into_iter().rev().fold(result, within))
    }

    /// Adds the locals of a statement that is not the last. `guard` is the place in `locals` of the condition that it
    /// stands under. Where that fails, a name keeps the value that it had.
    fn assign(
        &mut self,
        statement: Statement,
        guard: Option<usize>,
        values: &mut Vec<Expr<Name>>,
    ) -> Result<(), String> {
        match statement {
            Statement::Value(_) => {
                return Err("Only the last value is the result, so an earlier one would be lost. \
                    Name it, as in x = 2 * attack, or put the rest after an “else”."
                    .into());
            }
            Statement::Assign(name, op, value) => {
                let (mut value, before) = (self.bind(value, 0)?, self.find(&name.word, 0));
                if let Some(op) = op {
                    let before = before.clone().filter(|_| self.certain.contains(&name.word));
                    value = Expr::Step(op, vec![before.ok_or_else(|| unset(&name.word))?, value]);
                }
                values.push(self.guarded(guard, value, before.unwrap_or(Expr::Number(0.0))));
                self.locals.push(name.word.clone());
                self.certain.push(name.word);
            }
            Statement::If(test, then, otherwise) => {
                let (holds, before) = (self.locals.len(), self.certain.clone());
                values.push(self.guarded(guard, self.bind(test, 0)?, Expr::Number(0.0)));
                self.locals.push(String::new());
                let fails = Expr::Step(Op::Not, vec![self.local(holds, 0)]);
                values.push(self.guarded(guard, fails, Expr::Number(0.0)));
                self.locals.push(String::new());

                then.into_iter().try_for_each(|it| self.assign(it, Some(holds), values))?;
                let after_then = std::mem::replace(&mut self.certain, before);
                otherwise
                    .into_iter()
                    .try_for_each(|it| self.assign(it, Some(holds + 1), values))?;
                self.certain.retain(|word| after_then.contains(word));
            }
        }
        Ok(())
    }

    fn guarded(
        &self,
        guard: Option<usize>,
        value: Expr<Name>,
        otherwise: Expr<Name>,
    ) -> Expr<Name> {
        match guard {
            Some(at) => Expr::Step(Op::If, vec![self.local(at, 0), value, otherwise]),
            None => value,
        }
    }

    /// `inner` counts the locals that an expression has opened itself, in brackets.
    fn local(&self, at: usize, inner: usize) -> Expr<Name> {
        Expr::Local(self.locals.len() - 1 - at + inner)
    }

    fn find(&self, word: &str, inner: usize) -> Option<Expr<Name>> {
        self.locals.iter().rposition(|local| local == word).map(|at| self.local(at, inner))
    }

    /// Replaces the names that are local.
    fn bind(&self, expr: Expr<Name>, inner: usize) -> Parsed {
        match expr {
            _ if self.locals.is_empty() => Ok(expr),
            Expr::Read(name) if name.owner.is_none() => match self.find(&name.word, inner) {
                Some(_) if !self.certain.contains(&name.word) => Err(unset(&name.word)),
                found => Ok(found.unwrap_or(Expr::Read(name))),
            },
            Expr::Step(op, operands) => {
                let mut bound = Vec::with_capacity(operands.len());
                for (at, operand) in operands.into_iter().enumerate() {
                    bound.push(self.bind(operand, inner + if op == Op::Let { at } else { 0 })?);
                }
                Ok(Expr::Step(op, bound))
            }
            _ => Ok(expr),
        }
    }
}

fn unset(word: &str) -> String {
    format!(
        "{} may have no value yet where it is used. Give it one first, outside any “if”.",
        quote(word)
    )
}
