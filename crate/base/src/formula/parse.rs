//! From text to a tree, with JavaScript's operators and precedence.

use std::ops::Range;

use winnow::Parser as _;
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, opt};
use winnow::error::EmptyError;
use winnow::token::{one_of, take_while};

use super::locals::lower;
use super::statements::after_keyword;
use super::{Expr, MOST_DICE, Op};
use crate::problem::{quote, unknown};

const LONGEST: usize = 2000;
const DEEPEST: usize = 64;
const PERCENTAGE: &str = "In a formula % is the remainder, as in x % 2 or x % -2. \
    Write a share as 0.25, not as 25%.";

/// `target.hp`, or a bare `hp`, in lower case.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub owner: Option<String>,
    pub word: String,
    /// Where `word` is in the text, in bytes.
    pub span: Range<usize>,
}

type Parsed = Result<Expr<Name>, String>;

/// Each operator with its precedence. `**` is listed before `*`, and so on, so that the longest match wins.
const OPERATORS: [(&str, Op, u8); 16] = [
    ("||", Op::Or, 1),
    ("&&", Op::And, 2),
    ("===", Op::Equal, 3),
    ("!==", Op::Unequal, 3),
    ("==", Op::Equal, 3),
    ("!=", Op::Unequal, 3),
    ("<=", Op::AtMost, 4),
    (">=", Op::AtLeast, 4),
    ("<", Op::Less, 4),
    (">", Op::Greater, 4),
    ("+", Op::Add, 5),
    ("-", Op::Subtract, 5),
    ("**", Op::Power, POWER),
    ("*", Op::Multiply, 6),
    ("/", Op::Divide, 6),
    ("%", Op::Remainder, 6),
];
const POWER: u8 = 7;

/// Each function with its number of arguments; `None` means one or more.
const FUNCTIONS: [(&str, Op, Option<usize>); 16] = [
    ("min", Op::Min, None),
    ("max", Op::Max, None),
    ("clamp", Op::Min, Some(3)),
    ("if", Op::If, Some(3)),
    ("floor", Op::Floor, Some(1)),
    ("ceil", Op::Ceil, Some(1)),
    ("round", Op::Round, Some(1)),
    ("abs", Op::Abs, Some(1)),
    ("sqrt", Op::Sqrt, Some(1)),
    ("pow", Op::Power, Some(2)),
    ("log", Op::Log, Some(1)),
    ("exp", Op::Exp, Some(1)),
    ("between", Op::Between, Some(2)),
    ("uniform", Op::Uniform, Some(2)),
    ("dice", Op::Dice, Some(2)),
    ("random", Op::Uniform, Some(0)),
];

pub fn parse(text: &str) -> Parsed {
    read(text).map(|(formula, _)| formula)
}

/// The formula, and where its dice are in the text, apart from those without a count.
pub(super) fn read(text: &str) -> Result<(Expr<Name>, Vec<Range<usize>>), String> {
    if text.chars().count() > LONGEST {
        return Err("The formula is too long: it may have 2,000 characters.".into());
    }
    // A formula copied from a game's code may end in a semicolon.
    let text = text.trim_end().trim_end_matches(';');
    let mut reader = Reader { text, rest: text, depth: 0, dice: 0.0, dice_spans: Vec::new() };
    let statements = reader.statements()?;
    if !reader.rest.trim().is_empty() {
        return Err(reader.syntax_error("an operator such as + or *"));
    }
    if reader.dice > MOST_DICE {
        return Err("The formula rolls too many dice: it may roll 1,000.".into());
    }
    Ok((lower(statements)?, reader.dice_spans))
}

/// Whether a formula could read something of this name.
pub fn is_a_name(mut text: &str) -> bool {
    word(&mut text).is_ok() && text.is_empty()
}

/// The sides of a die written without a count, as `d20`.
pub fn dice_in(word: &str) -> Option<f64> {
    let sides =
        word.strip_prefix(['d', 'D']).filter(|sides| sides.bytes().all(|c| c.is_ascii_digit()));
    sides?.parse().ok().filter(|sides: &f64| sides.is_finite())
}

/// The operator and the operands after the count, for `d6`, `d6kh3` or `d20kl`.
fn dice_after_count(word: &str) -> Option<(Op, Vec<f64>)> {
    let word = word.to_ascii_lowercase();
    let keeps = [("kh", Op::KeepHighest), ("kl", Op::KeepLowest)];
    match keeps.into_iter().find_map(|(mark, op)| Some((op, word.split_once(mark)?))) {
        None => Some((Op::Dice, vec![dice_in(&word)?])),
        Some((op, (die, ""))) => Some((op, vec![dice_in(die)?, 1.0])),
        Some((op, (die, kept))) => {
            Some((op, vec![dice_in(die)?, kept.parse::<u32>().ok()?.into()]))
        }
    }
}

fn number<'a>(rest: &mut &'a str) -> Result<&'a str, EmptyError> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    (digits, opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1))).take().parse_next(rest)
}

pub(super) fn word<'a>(rest: &mut &'a str) -> Result<&'a str, EmptyError> {
    // Many scripts write vowels as combining marks, which Unicode does not class as letters.
    let is_mark = |c: char| !c.is_ascii() && unicode_width::UnicodeWidthChar::width(c) == Some(0);
    let first = one_of(|c: char| c.is_alphabetic() || c == '_');
    let others = take_while(0.., |c: char| c.is_alphanumeric() || c == '_' || is_mark(c));
    (first, others).take().parse_next(rest)
}

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub rest: &'a str,
    depth: usize,
    dice: f64,
    dice_spans: Vec<Range<usize>>,
}

impl<'a> Reader<'a> {
    pub fn eat(&mut self, mark: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(mark);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    pub fn expect(&mut self, mark: &str) -> Result<(), String> {
        if self.eat(mark) { Ok(()) } else { Err(self.syntax_error(&format!("“{mark}”"))) }
    }

    fn token(&mut self, read: fn(&mut &'a str) -> Result<&'a str, EmptyError>) -> Option<&'a str> {
        let mut rest = self.rest.trim_start();
        let token = read(&mut rest).ok()?;
        self.rest = rest;
        Some(token)
    }

    fn syntax_error(&self, wanted: &str) -> String {
        let rest = self.rest.trim_start();
        let starts = |word: &str| rest.to_lowercase().starts_with(word);
        let before = &self.text[..self.text.len() - rest.len()];
        let follows_if = before.split_whitespace().last().is_some_and(|last| last == "if");
        let hint = match rest.chars().next() {
            None if self.text.trim().is_empty() => return "Enter a number or a formula.".into(),
            None => return format!("The formula ends where it needs {wanted}."),
            _ if follows_if
                || ["if", "then", "else"].iter().any(|it| after_keyword(rest, it).is_some()) =>
            {
                " Write a choice as if (x > 9) 1 else 2."
            }
            Some('=') => " To compare, write ==.",
            Some('^') => " For a power, write pow(x, 2).",
            Some('×' | 'x') => " To multiply, write *.",
            Some('&') => " For “and”, write &&.",
            Some('|') => " For “or”, write ||.",
            Some('d') if rest[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                " Write dice as 4d6, or as 4d6kh3 or 4d6kl3 to keep the highest or lowest three."
            }
            _ if starts("and ") => " For “and”, write &&.",
            _ if starts("or ") => " For “or”, write ||.",
            _ => "",
        };
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let at = match self.text.trim().contains('\n') {
            true => format!("line {}, character {column}", before.split('\n').count()),
            false => format!("character {column}"),
        };
        format!("The formula needs {wanted} at {at}, where it has {}.{hint}", quote(rest))
    }

    pub fn nested<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err("The formula is nested too deep: it may go 64 deep.".into());
        }
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    pub fn formula(&mut self) -> Parsed {
        let test = self.chain(0)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let then = self.nested(Self::formula)?;
        self.expect(":")?;
        Ok(Expr::Step(Op::If, vec![test, then, self.nested(Self::formula)?]))
    }

    /// Operands joined by operators that bind more tightly than `looser`.
    fn chain(&mut self, looser: u8) -> Parsed {
        let mut left = self.signed()?;
        while let Some(&(mark, op, binds)) =
            OPERATORS.iter().find(|(mark, ..)| self.rest.trim_start().starts_with(mark))
            && binds > looser
        {
            if op == Op::Remainder && self.could_end_a_percentage(&left) {
                return Err(PERCENTAGE.into());
            }
            self.eat(mark);
            let right = match op {
                Op::Power => self.nested(|reader| reader.chain(POWER - 1))?,
                _ => self.chain(binds)?,
            };
            left = Expr::Step(op, vec![left, right]);
        }
        Ok(left)
    }

    /// Whether the `%` that comes next could be meant as in `25% * hp`, `hp*50%-1` or `50% max_hp`.
    fn could_end_a_percentage(&self, left: &Expr<Name>) -> bool {
        let after = self.rest.trim_start().trim_start_matches('%');
        let next = after.trim_start();
        let stands_apart = self.rest.starts_with(char::is_whitespace) && next.len() < after.len();
        let follows_a_number = match left {
            Expr::Step(Op::Multiply | Op::Divide | Op::Negate, operands) => operands.last(),
            _ => Some(left),
        }
        .is_some_and(|last| last.number().is_some());
        match next.chars().next() {
            Some('0'..='9' | '.') => false,
            Some('-' | '!') => !stands_apart || next[1..].starts_with([' ', '=']),
            Some(c) if c.is_alphabetic() || "_(".contains(c) => follows_a_number && !stands_apart,
            _ => true,
        }
    }

    fn signed(&mut self) -> Parsed {
        if self.eat("-") {
            // As in mathematics, -2 ** 2 is -4.
            Ok(Expr::Step(Op::Negate, vec![self.nested(|reader| reader.chain(POWER - 1))?]))
        } else if self.eat("!") {
            Ok(Expr::Step(Op::Not, vec![self.nested(Self::signed)?]))
        } else if self.eat("+") {
            self.nested(Self::signed)
        } else {
            self.operand()
        }
    }

    /// How far the text has been read, in bytes.
    fn position(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn operand(&mut self) -> Parsed {
        let start = self.text.len() - self.rest.trim_start().len();
        let count = if let Some(digits) = self.token(number) {
            let value = digits.parse().ok().filter(|value: &f64| value.is_finite());
            Expr::Number(value.ok_or_else(|| format!("{} is too large.", quote(digits)))?)
        } else if self.eat("(") {
            let inner = self.nested(Self::statements)?;
            self.expect(")")?;
            lower(inner)?
        } else if let Some(condition) = self.condition()? {
            return lower(vec![condition]);
        } else {
            return self.named(start);
        };
        let mut after = self.rest;
        let Some((op, others)) = word(&mut after).ok().and_then(dice_after_count) else {
            return Ok(count);
        };
        self.rest = after;
        self.dice += count.number().unwrap_or(0.0);
        self.dice_spans.push(start..self.position());
        Ok(Expr::Step(
            op,
            [count].into_iter().chain(others.into_iter().map(Expr::Number)).collect(),
        ))
    }

    pub fn word(&mut self, wanted: &str) -> Result<Name, String> {
        let typed = self.token(word).ok_or_else(|| self.syntax_error(wanted))?;
        let end = self.position();
        Ok(Name { owner: None, word: typed.to_lowercase(), span: end - typed.len()..end })
    }

    fn named(&mut self, start: usize) -> Parsed {
        let mut name = self.word("a number or a name")?;
        if self.eat(".") {
            name = Name { owner: Some(name.word), ..self.word("a name")? };
        }
        let is_plain = name.owner.as_deref().is_none_or(|owner| owner == "math");
        let found = FUNCTIONS.iter().find(|(known, ..)| is_plain && *known == name.word);
        // A bracket at the start of a line begins the next statement, unless it belongs to a function.
        if (found.is_none() && self.is_at_a_new_line()) || !self.eat("(") {
            return Ok(Expr::Read(name));
        }
        if name.word == "randomint" {
            return Err("For randomInt(n), write between(0, n - 1).".into());
        }
        let Some(&(known, op, takes)) = found else {
            return Err(unknown("function", &name.word, &FUNCTIONS.map(|(known, ..)| known)));
        };
        let mut operands = Vec::new();
        while !self.eat(")") {
            if !operands.is_empty() && !self.eat(",") {
                return Err(self.syntax_error("“,” or “)”"));
            }
            operands.push(self.nested(Self::formula)?);
        }
        match takes {
            None => (operands.into_iter())
                .reduce(|x, y| Expr::Step(op, vec![x, y]))
                .ok_or_else(|| format!("{known}() takes one number or more.")),
            Some(takes) if takes != operands.len() => {
                let takes = ["no number", "one number", "two numbers", "three numbers"][takes];
                Err(format!("{known}() takes {takes}, and has {}.", operands.len()))
            }
            Some(0) => Ok(Expr::Step(op, vec![Expr::Number(0.0), Expr::Number(1.0)])),
            Some(_) if known == "clamp" => {
                let high = operands.split_off(2);
                Ok(Expr::Step(Op::Min, [vec![Expr::Step(Op::Max, operands)], high].concat()))
            }
            Some(_) => {
                if op == Op::Dice {
                    self.dice_spans.push(start..self.position());
                    self.dice += operands[0].number().unwrap_or(0.0);
                }
                Ok(Expr::Step(op, operands))
            }
        }
    }
}
