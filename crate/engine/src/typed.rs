//! Named fields exactly as they were typed: what a link, a save, a form and a set of flags have in common.

use crate::choice::Choice;
use crate::link::LinkError;
use crate::number::{self, Convention, Range};
use crate::pairs::Pairs;
use crate::problem::unknown;
use crate::{Problem, Problems};

/// Numbers are held with a decimal point, whatever they were typed with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed(pub(crate) Pairs);

impl Typed {
    /// From keys and their defaults.
    pub fn of(fields: &[(&str, &str)]) -> Typed {
        Typed(fields.iter().map(|&(key, text)| (key.into(), text.into())).collect())
    }

    pub fn get(&self, key: &str) -> &str {
        self.0.iter().find(|field| field.0 == key).map_or("", |field| &field.1)
    }

    pub fn set(&mut self, key: &str, text: &str) {
        match self.0.iter_mut().find(|field| field.0 == key) {
            Some(field) => text.clone_into(&mut field.1),
            None => self.0.push((key.into(), text.into())),
        }
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        !self.get(key).trim().is_empty()
    }

    /// With a link's fields in place of its own. A key that it lacks is refused.
    pub(crate) fn changed_by(mut self, fields: &Pairs) -> Result<Typed, LinkError> {
        for (key, text) in fields {
            let known: Vec<&str> = self.0.iter().map(|field| field.0.as_str()).collect();
            if !known.contains(&key.as_str()) {
                return Err(LinkError::Damaged(unknown("key", key, &known)));
            }
            self.set(key, text);
        }
        Ok(self)
    }

    pub(crate) fn reader(&self, convention: Convention) -> Reader<'_> {
        Reader { typed: self, convention, problems: Vec::new() }
    }
}

/// Reads on past a mistake, so that all are told at once.
pub(crate) struct Reader<'a> {
    pub typed: &'a Typed,
    /// Only for quoting a mistake as it was typed.
    convention: Convention,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    pub fn keep<T>(&mut self, key: &str, read: Result<T, String>) -> Option<T> {
        read.map_err(|message| self.problems.push(Problem::new(key, message))).ok()
    }

    pub fn number(&mut self, key: &str, range: Range) -> Option<f64> {
        let text = number::typed(self.typed.get(key), self.convention);
        self.keep(key, range.read(&text, self.convention)).map(|reading| reading.value)
    }

    /// `None` too if it is left empty.
    pub fn optional(&mut self, key: &str, range: Range) -> Option<f64> {
        self.typed.has(key).then(|| self.number(key, range))?
    }

    pub fn choice<T: Choice>(&mut self, key: &str) -> T {
        self.keep(key, T::read(self.typed.get(key))).unwrap_or(T::ALL[0].0)
    }

    pub fn finish<T>(self, read: T) -> Result<T, Problems> {
        Problems::check(self.problems).map(|()| read)
    }
}
