//! Named fields exactly as they were typed: what a link, a save, a form and a set of flags have in common.

use oddsmith_base::choice::Choice;
use oddsmith_base::number::{self, Convention, Range};
use oddsmith_base::problem::unknown;
use oddsmith_base::{Problem, Problems};

use crate::link::LinkError;
use crate::pairs::Pairs;

/// Numbers are held with a decimal point, whatever they were typed with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypedFields(pub(crate) Pairs);

impl TypedFields {
    /// From keys and their defaults.
    pub fn of(fields: &[(&str, &str)]) -> TypedFields {
        TypedFields(fields.iter().map(|&(key, text)| (key.into(), text.into())).collect())
    }

    pub fn get(&self, key: &str) -> &str {
        crate::pairs::value(&self.0, key)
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

    /// Overrides these fields with a link's. An unknown key is an error.
    pub(crate) fn changed_by(mut self, fields: &Pairs) -> Result<TypedFields, LinkError> {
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

/// Reads fields and collects their mistakes, so that all can be reported at once.
pub(crate) struct Reader<'a> {
    pub typed: &'a TypedFields,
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

    /// `None` if the field is empty or has a mistake.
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
