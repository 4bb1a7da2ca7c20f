//! Reads the statements of a formula: `x = 2 * attack; if (x > 9) x = 9; x`.
//!
//! `if`, `else`, `var`, `let` and `const` are keywords only where a name could not stand, so a stat may have any of
//! these names.

use super::Op;
use super::locals::Statement;
use super::parse::{Reader, word};

const ASSIGNMENTS: [(&str, Option<Op>); 5] = [
    ("=", None),
    ("+=", Some(Op::Add)),
    ("-=", Some(Op::Subtract)),
    ("*=", Some(Op::Multiply)),
    ("/=", Some(Op::Divide)),
];

/// What follows `keyword`, if `text` starts with that word.
pub(super) fn after_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let mut rest = text.trim_start();
    word(&mut rest).is_ok_and(|word| word.eq_ignore_ascii_case(keyword)).then_some(rest)
}

/// Whether the bracket that `text` starts with holds a comma of its own, as in a spreadsheet's `if(a, b, c)`.
fn has_arguments(text: &str) -> bool {
    let mut depth = 0;
    let end = text.trim_start().chars().find(|&c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 || (depth == 1 && c == ',')
    });
    end == Some(',')
}

impl Reader<'_> {
    /// One statement or more, each ended by a semicolon or a new line, up to a closing bracket or the end.
    pub(super) fn statements(&mut self) -> Result<Vec<Statement>, String> {
        let mut statements = Vec::new();
        loop {
            statements.push(self.statement()?);
            let read = &self.text[..self.text.len() - self.rest.len()];
            let mut is_ended = read.ends_with('}') || self.is_at_a_new_line();
            while self.eat(";") {
                is_ended = true;
            }
            let rest = self.rest.trim_start();
            if !is_ended || rest.is_empty() || rest.starts_with([')', '}']) {
                return Ok(statements);
            }
        }
    }

    pub(super) fn is_at_a_new_line(&self) -> bool {
        self.rest.chars().take_while(|c| c.is_whitespace()).any(|c| c == '\n')
    }

    fn statement(&mut self) -> Result<Statement, String> {
        if let Some(statement) = self.condition()? {
            return Ok(statement);
        }
        let start = self.rest;
        let declared = ["var", "let", "const"].iter().find_map(|it| after_keyword(start, it));
        for from in declared.into_iter().chain([start]) {
            self.rest = from;
            if let Ok(name) = self.word("a name")
                && !self.rest.trim_start().starts_with("==")
                && let Some(&(_, op)) = ASSIGNMENTS.iter().find(|(mark, _)| self.eat(mark))
            {
                return Ok(Statement::Assign(name, op, self.formula()?));
            }
        }
        self.rest = start;
        self.formula().map(Statement::Value)
    }

    /// `if (test) … else …`, if that comes next.
    pub(super) fn condition(&mut self) -> Result<Option<Statement>, String> {
        let is_test = |rest: &&str| rest.trim_start().starts_with('(') && !has_arguments(rest);
        let Some(rest) = after_keyword(self.rest, "if").filter(is_test) else { return Ok(None) };
        self.rest = rest;
        self.expect("(")?;
        let test = self.nested(Self::formula)?;
        self.expect(")")?;
        let then = self.nested(Self::branch)?;
        let next = self.rest.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
        let otherwise = match after_keyword(next, "else") {
            Some(rest) => {
                self.rest = rest;
                self.nested(Self::branch)?
            }
            None => Vec::new(),
        };
        Ok(Some(Statement::If(test, then, otherwise)))
    }

    fn branch(&mut self) -> Result<Vec<Statement>, String> {
        if !self.eat("{") {
            return Ok(vec![self.statement()?]);
        }
        let statements = self.statements()?;
        self.expect("}").map(|()| statements)
    }
}
