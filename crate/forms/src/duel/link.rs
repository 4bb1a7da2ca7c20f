//! A duel in a link, with a key for each field.

use oddsmith_base::Side;
use oddsmith_base::number::{Convention, plain};
use oddsmith_engine::duel::game::{Stat, written};
use oddsmith_engine::duel::{Field, Report, Request, stat_place};
use oddsmith_engine::summary::InWords;

use super::Form;
use super::fighters::CLASSIC_STATS;
use crate::link::{DUEL, Link, LinkError, ToLink};

/// Marks the link of a form that has mistakes. Such a link opens as it was typed, instead of being refused.
const UNFINISHED: &str = "unfinished";

fn key(field: Field) -> String {
    match field {
        Field::Name(_) => field.place(),
        _ => field.key().to_owned(),
    }
}

impl Form {
    pub fn to_link(&self) -> Link {
        let mut fields: Vec<_> =
            self.game_text().map(|game| ("game".into(), game)).into_iter().collect();
        let stats = self.stat_list();
        for side in Side::BOTH {
            let plain = |stat: &Stat| self.stat_value(side, stat).ok().map(|value| written(&value));
            match stats.iter().map(plain).collect::<Option<Vec<_>>>() {
                Some(all)
                    if self.is_classic() && stats.iter().map(|it| &it.id).eq(CLASSIC_STATS) =>
                {
                    fields.push((side.pick("a", "b").to_owned(), all.join("/")));
                }
                _ => fields.extend(stats.iter().map(|stat| {
                    (
                        stat_place(side, &stat.id),
                        plain(stat).unwrap_or_else(|| self.stat_text(side, &stat.id)),
                    )
                })),
            }
        }
        for field in Field::all().filter(|&field| self.applies(field)) {
            fields.push((key(field), self.plain_text(field).unwrap_or(self.text(field).into())));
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
        // The game is set first, then the options that a formula's game starts from, and last the stats that it names.
        let mut fields: Vec<_> = link.fields.iter().filter(|(key, _)| key != UNFINISHED).collect();
        fields.sort_by_key(|(key, _)| {
            let is_a_fighter = matches!(key.split('.').next(), Some("a" | "b"));
            (key != "game", is_a_fighter, key.starts_with("game."))
        });
        for (name, text) in fields {
            let is_known = name.contains('.') || ["a", "b", "game"].contains(&name.as_str());
            given.set_by_key(name, text).map_err(|why| {
                if is_known { damaged(name, why) } else { LinkError::Damaged(why) }
            })?;
        }
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| has(side.pick("a", "b")) && !has(&key(Field::Name(side))))
        {
            given.set(Field::Name(side), "");
        }
        for field in Field::all() {
            // Even an unfinished link is refused for an unknown option, which a drop-down could not show.
            let unlisted = given
                .read_into(field, &mut Request::default())
                .err()
                .filter(|_| !field.options().is_empty());
            let misplaced =
                given.refusal_of(field).filter(|_| has("game") && given.is_changed(field));
            unlisted.or(misplaced).map_or(Ok(()), |why| Err(damaged(&key(field), why)))?;
        }
        if let Some(problem) = given.problems().into_iter().next().filter(|_| !has(UNFINISHED)) {
            return Err(damaged(problem.place.trim_start_matches("rules."), problem.message));
        }
        let mut form = Form::new(convention);
        form.game = given.game.clone();
        form.take_fighters(&given);
        Field::all().for_each(|field| form.copy(field, &given));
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
