//! A duel in a link, with a key for each field.

use oddsmith_base::Side;
use oddsmith_base::number::{Convention, plain};
use oddsmith_base::problem::quote;
use oddsmith_engine::duel::{Field, Report, Request, Stat};
use oddsmith_engine::summary::InWords;

use super::Form;
use crate::link::{DUEL, Link, LinkError, ToLink};

/// Marks the link of a form that has mistakes. Such a link opens as it was typed, instead of being refused.
const UNFINISHED: &str = "unfinished";

fn key(field: Field) -> String {
    match field {
        Field::Name(_) | Field::Stat(..) => field.place(),
        _ => field.key().to_owned(),
    }
}

impl Form {
    pub fn to_link(&self) -> Link {
        let mut fields = Vec::new();
        let mut whole_fighters = Vec::new();
        for side in Side::BOTH {
            let stats = Stat::ALL.map(|stat| self.plain_text(Field::Stat(side, stat)));
            if let [Some(attack), Some(defense), Some(speed), Some(hp)] = stats {
                fields
                    .push((side.pick("a", "b").to_owned(), [attack, defense, speed, hp].join("/")));
                whole_fighters.push(side);
            }
        }
        for field in Field::all() {
            if !matches!(field, Field::Stat(side, _) if whole_fighters.contains(&side)) {
                fields
                    .push((key(field), self.plain_text(field).unwrap_or(self.text(field).into())));
            }
        }
        if self.read(0).is_err() {
            fields.push((UNFINISHED.into(), "yes".into()));
        }
        Link::new(DUEL, fields)
    }

    /// A field's value with a decimal point and nothing else, or `None` if it has a mistake.
    fn plain_text(&self, field: Field) -> Option<String> {
        let mut request = Request::default();
        field.read(self.text(field), self.convention(), &mut request).ok()?;
        Some(match (field, field.number(&request)) {
            _ if field.range().is_none() => field.write(&request),
            (_, Some(number)) if !self.is_blank(field) => plain(number),
            _ => String::new(),
        })
    }

    /// Reads a link into a form, with numbers written under `convention`. If a key comes twice the last one wins, so
    /// that a change can be added at the end.
    pub fn from_link(link: &Link, convention: Convention) -> Result<Form, LinkError> {
        link.check_tab(DUEL)?;
        let mut given = Form::new(Convention::Point);
        let damaged = |key: &str, problem: String| LinkError::Damaged(format!("{key}: {problem}"));
        let has = |wanted: &str| link.fields.iter().any(|(key, _)| key == wanted);
        for (name, text) in link.fields.iter().filter(|(key, _)| key != UNFINISHED) {
            if let Some(side) = Side::BOTH.into_iter().find(|side| side.pick("a", "b") == name) {
                given.set_stats(side, text).map_err(|problem| damaged(name, problem))?;
                if !has(&key(Field::Name(side))) {
                    given.set(Field::Name(side), "");
                }
            } else {
                let field = Field::all().find(|&field| key(field) == name.replace('-', "_"));
                given.set(field.ok_or_else(|| unknown(name))?, text);
            }
        }
        let is_unlisted = |field: Field| {
            !field.options().is_empty()
                && field
                    .read(given.text(field), Convention::Point, &mut Request::default())
                    .is_err()
        };
        let mut form = Form::new(convention);
        for field in Field::all() {
            match given.problem(field) {
                // Even an unfinished link is refused for an unknown option, which a drop-down could not show.
                Some(problem) if !has(UNFINISHED) || is_unlisted(field) => {
                    return Err(damaged(&key(field), problem));
                }
                _ => form.copy(field, &given),
            }
        }
        Ok(form)
    }

    /// Copies a field from a form with another convention. A valid value is rewritten, and a mistake is kept as typed.
    fn copy(&mut self, field: Field, from: &Form) {
        let mut request = Request::default();
        let text = from.text(field);
        match field.read(text, from.convention(), &mut request) {
            Ok(()) if !from.is_blank(field) => {
                self.set(field, &field.typed(&request, self.convention()))
            }
            _ => self.set(field, text),
        }
    }
}

fn unknown(name: &str) -> LinkError {
    let keys = Field::all().filter(|field| !matches!(field, Field::Stat(..))).map(key);
    let keys = keys.collect::<Vec<_>>().join(", ");
    LinkError::Damaged(format!(
        "a duel has no {}. It has a, b, single stats such as a.attack, {keys}.",
        quote(name)
    ))
}

impl ToLink for Report {
    fn link(&self) -> Link {
        let mut form = Form::of(self.words().request(), Convention::Point);
        if self.simulated.is_none() && self.words().request().seed == 0 {
            // Nothing has been rolled, and no seed was asked for.
            form.set(Field::Seed, "");
        }
        form.to_link()
    }
}
