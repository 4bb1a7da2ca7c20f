//! A question about luck as typed fields, which the form, the flags and a link all fill.

use super::request::{CHANCE, RUNS, TRIES};
use super::{CARDS, Report, Request, Walk};
use crate::choice::Choice;
use crate::link::{LUCK, Link, LinkError};
use crate::number::{Convention, percent, plain};
use crate::typed::Typed;
use crate::{Problems, run};

/// Each key with its default.
const FIELDS: [(&str, &str); 14] = [
    ("hit", "83%"),
    ("tries", "24"),
    ("streak", "3"),
    ("cards", ""),
    ("event", "hit"),
    ("from_zero", "no"),
    ("start", "fresh"),
    ("observed", ""),
    ("walk", "no"),
    ("walk.rate", "10%"),
    ("walk.steps", "100"),
    ("walk.cards", ""),
    ("runs", ""),
    ("seed", ""),
];

#[doc(hidden)]
impl Request {
    /// The defaults, or what a link makes of them.
    pub fn fields(link: Option<&Link>) -> Result<Typed, LinkError> {
        link.map_or(Ok(Typed::of(&FIELDS)), |link| {
            link.check_tab(LUCK)?;
            Typed::of(&FIELDS).changed_by(&link.fields)
        })
    }

    pub fn read(
        typed: &Typed,
        convention: Convention,
        fresh_seed: u64,
    ) -> Result<Request, Problems> {
        let mut reader = typed.reader(convention);
        let count = |number: Option<f64>| number.map(|number| number as u32);
        let request = Request {
            hit: reader.number("hit", CHANCE).unwrap_or_default(),
            tries: count(reader.number("tries", TRIES)).unwrap_or_default(),
            streak: count(reader.number("streak", TRIES)).unwrap_or_default(),
            cards: count(reader.optional("cards", CARDS)),
            event: reader.choice("event"),
            from_zero: reader.choice("from_zero"),
            start: reader.choice("start"),
            observed: typed.has("observed").then(|| typed.get("observed").into()),
            walk: reader.choice::<bool>("walk").then(|| Walk {
                rate: reader.number("walk.rate", CHANCE).unwrap_or_default(),
                steps: count(reader.number("walk.steps", TRIES)).unwrap_or_default(),
                cards: count(reader.optional("walk.cards", CARDS)),
            }),
            runs: reader.optional("runs", RUNS).map_or(run::default_runs(), |runs| runs as u64),
            seed: reader.optional("seed", run::SEEDS).map_or(fresh_seed, |seed| seed as u64),
        };
        let request = reader.finish(request)?;
        request.check().map(|()| request)
    }
}

#[doc(hidden)]
impl Report {
    /// A link that gives these very figures.
    pub fn link(&self) -> Link {
        let (asked, mut typed) = (&self.request, Typed::of(&FIELDS));
        let size = |cards: Option<u32>| cards.map(|cards| cards.to_string()).unwrap_or_default();
        let mut fields = vec![
            ("hit", percent(asked.hit)),
            ("tries", asked.tries.to_string()),
            ("streak", asked.streak.to_string()),
            ("cards", size(asked.cards)),
            ("event", asked.event.word().into()),
            ("from_zero", asked.from_zero.word().into()),
            ("start", asked.start.word().into()),
            ("observed", asked.observed.clone().unwrap_or_default()),
            ("walk", asked.walk.is_some().word().into()),
            ("runs", plain(asked.runs as f64)),
            ("seed", plain(asked.seed as f64)),
        ];
        if let Some(Walk { rate, steps, cards }) = asked.walk {
            fields.extend([
                ("walk.rate", percent(rate)),
                ("walk.steps", steps.to_string()),
                ("walk.cards", size(cards)),
            ]);
        }
        fields.iter().for_each(|(key, text)| typed.set(key, text));
        Link::new(LUCK, typed.0)
    }
}
