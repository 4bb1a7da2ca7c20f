//! A question about luck as typed fields, which the form, the flags and a link all fill.

use oddsmith_base::choice::Choice;
use oddsmith_base::luck::CARDS;
use oddsmith_base::number::{Convention, percent, plain};
use oddsmith_base::{Problems, run};
use oddsmith_engine::luck::request::{CHANCE, RUNS, TRIES, check};
use oddsmith_engine::luck::{Report, Request, Walk};
use oddsmith_engine::summary::InWords;

use crate::fields::TypedFields;
use crate::link::{LUCK, Link, LinkError, ToLink};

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

/// The default fields, overridden by those of `link`.
pub fn fields(link: Option<&Link>) -> Result<TypedFields, LinkError> {
    link.map_or(Ok(TypedFields::of(&FIELDS)), |link| {
        link.check_tab(LUCK)?;
        TypedFields::of(&FIELDS).changed_by(&link.fields)
    })
}

pub fn request_of(
    typed: &TypedFields,
    convention: Convention,
    fresh_seed: u64,
) -> Result<Request, Problems> {
    let mut reader = typed.reader(convention);
    let count = |number: Option<f64>| number.map(|number| number as u32);
    let hit = reader.number("hit", CHANCE).unwrap_or_default();
    let mut request = Request::new(hit, count(reader.number("tries", TRIES)).unwrap_or_default());
    request.streak = count(reader.number("streak", TRIES)).unwrap_or_default();
    request.cards = count(reader.optional("cards", CARDS));
    request.event = reader.choice("event");
    request.from_zero = reader.choice("from_zero");
    request.start = reader.choice("start");
    request.observed = typed.has("observed").then(|| typed.get("observed").into());
    request.walk = reader.choice::<bool>("walk").then(|| {
        let rate = reader.number("walk.rate", CHANCE).unwrap_or_default();
        let mut walk =
            Walk::new(rate, count(reader.number("walk.steps", TRIES)).unwrap_or_default());
        walk.cards = count(reader.optional("walk.cards", CARDS));
        walk
    });
    request.runs = reader.optional("runs", RUNS).map_or(run::default_runs(), |runs| runs as u64);
    request.seed = reader.optional("seed", run::SEEDS).map_or(fresh_seed, |seed| seed as u64);
    let request = reader.finish(request)?;
    check(&request).map(|()| request)
}

impl ToLink for Report {
    fn link(&self) -> Link {
        let (asked, mut typed) = (self.words().request(), TypedFields::of(&FIELDS));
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
        if let Some(Walk { rate, steps, cards, .. }) = asked.walk {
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
