//! A what-if question as typed fields, which the form, the flags and a link all fill.

use oddsmith_base::choice::Choice;
use oddsmith_base::number::{Convention, percent, plain};
use oddsmith_base::{Problems, run};
use oddsmith_engine::balance::checked::{
    BUDGETS, MARGINS, POINTS, STEPS, VALUES, is_a_share, targets_of,
};
use oddsmith_engine::balance::{
    Best, Check, Dial, Fight, Figure, Question, Report, Request, Solve, Sweep, roster,
};
use oddsmith_engine::duel;
use oddsmith_engine::summary::InWords;

use crate::duel::Form;
use crate::fields::{Reader, TypedFields};
use crate::link::{DUEL, Link, LinkError, ToLink};
use crate::party::Work;

/// Each key with its default.
pub const FIELDS: [(&str, &str); 19] = [
    ("ask", "solve"),
    ("figure", "win"),
    ("target", "50%"),
    ("lowest", "no"),
    ("x", ""),
    ("x.from", ""),
    ("x.to", ""),
    ("x.step", ""),
    ("y", ""),
    ("y.from", ""),
    ("y.to", ""),
    ("y.step", ""),
    ("points", ""),
    ("margin", ""),
    ("budget", ""),
    ("units", "no"),
    ("roster", ""),
    ("roster.decimal", ""),
    ("seed", ""),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Solve,
    Best,
    Sweep,
    Worth,
    Roster,
    Luck,
    Check,
}

impl Choice for Topic {
    const NOUN: &'static str = "question";
    const ALL: &'static [(Topic, &'static str, &'static str)] = &[
        (Topic::Solve, "solve", "Solve"),
        (Topic::Best, "best", "Best value"),
        (Topic::Sweep, "sweep", "Sweep"),
        (Topic::Worth, "worth", "Stats’ worth"),
        (Topic::Roster, "roster", "Roster"),
        (Topic::Luck, "luck", "Luck"),
        (Topic::Check, "check", "Checks"),
    ];
}

fn dial(reader: &mut Reader, key: &str) -> Dial {
    let [from, to, step] = [("from", VALUES), ("to", VALUES), ("step", STEPS)]
        .map(|(part, range)| reader.optional(&format!("{key}.{part}"), range));
    let mut dial = Dial::new(reader.typed.get(key));
    (dial.from, dial.to, dial.step) = (from, to, step);
    dial
}

pub(super) fn written(number: Option<f64>) -> String {
    number.map(plain).unwrap_or_default()
}

/// A link's fight, with its seed, if it has one.
pub fn fight_in(link: &Link) -> Result<(Fight, Option<u64>), LinkError> {
    if link.tab() == DUEL {
        let form = Form::from_link(link, Convention::Point)?;
        let duel =
            form.read_fight().map_err(|problems| LinkError::Damaged(problems.to_string()))?;
        return Ok((
            Fight::Duel(duel),
            run::read_seed(form.text(duel::Field::Seed), Convention::Point).ok(),
        ));
    }
    let work = Work::from_link(link)?;
    Ok((Fight::Scenario(work.text), run::read_seed(&work.seed, Convention::Point).ok()))
}

/// The question that a link asks of its fight.
pub fn question_in(link: &Link) -> Result<TypedFields, LinkError> {
    TypedFields::of(&FIELDS).changed_by(&link.asked)
}

pub(super) fn link_to(fight: &Fight, question: TypedFields) -> Link {
    let mut link = match fight {
        Fight::Duel(duel) => {
            let mut form = Form::of(duel, Convention::Point);
            form.set(duel::Field::Seed, "");
            form.to_link()
        }
        Fight::Scenario(text) => Work::of(text).to_link(Convention::Point),
        _ => Link::default(),
    };
    link.asked = question.0.into_iter().filter(|field| !field.1.is_empty()).collect();
    link
}

pub fn request_of(
    fight: Fight,
    typed: &TypedFields,
    convention: Convention,
    fresh_seed: u64,
) -> Result<oddsmith_engine::Request, Problems> {
    let mut reader = typed.reader(convention);
    let (topic, figure): (Topic, Figure) = (reader.choice("ask"), reader.choice("figure"));
    // Checks default to seed 0, so that they give the same verdict each time.
    let seed = reader
        .optional("seed", run::SEEDS)
        .map_or(if topic == Topic::Check { 0 } else { fresh_seed }, |seed| seed as u64);
    let margin = reader.optional("margin", MARGINS);
    let question = match topic {
        Topic::Solve => Question::Solve(Solve::new(
            dial(&mut reader, "x"),
            reader.number("target", targets_of(figure)).unwrap_or_default(),
        )),
        Topic::Best => {
            let mut best = Best::new(dial(&mut reader, "x"));
            best.lowest = reader.choice("lowest");
            Question::Best(best)
        }
        Topic::Sweep => {
            let mut sweep =
                Sweep::new(dial(&mut reader, "x"), typed.has("y").then(|| dial(&mut reader, "y")));
            sweep.points = reader.optional("points", POINTS).map(|points| points as u32);
            Question::Sweep(sweep)
        }
        Topic::Worth => Question::Worth,
        Topic::Luck => Question::Luck,
        Topic::Check => {
            let mut check = Check::default();
            check.budget = reader.optional("budget", BUDGETS).map(|budget| budget as u64);
            Question::Check(check)
        }
        Topic::Roster => {
            let table = typed.get("roster").to_owned();
            let mut request = roster::Request::new(roster::Source::Table(table));
            match (fight, reader.choice("units")) {
                (Fight::Scenario(text), true) => request.source = roster::Source::Scenario(text),
                (Fight::Duel(duel), _) => (request.game, request.rules) = (duel.game, duel.rules),
                _ => {}
            }
            request.decimal_comma = typed.get("roster.decimal") == ",";
            (request.margin, request.seed) = (margin, seed);
            return reader.finish(request.into());
        }
    };
    let mut request = Request::new(fight, question);
    (request.figure, request.margin, request.seed) = (figure, margin, seed);
    reader.finish(request.into())
}

impl ToLink for Report {
    fn link(&self) -> Link {
        let request = self.words().request();
        let (mut typed, mut dials) = (TypedFields::default(), Vec::new());
        let (topic, setting) = match &request.question {
            Question::Solve(solve) => {
                dials.push(&solve.dial);
                (
                    Topic::Solve,
                    (
                        "target",
                        if is_a_share(request.figure) {
                            percent(solve.target)
                        } else {
                            plain(solve.target)
                        },
                    ),
                )
            }
            Question::Best(best) => {
                dials.push(&best.dial);
                (Topic::Best, ("lowest", best.lowest.word().into()))
            }
            Question::Sweep(sweep) => {
                dials.extend([&sweep.x].into_iter().chain(&sweep.y));
                (Topic::Sweep, ("points", written(sweep.points.map(f64::from))))
            }
            Question::Check(check) => {
                (Topic::Check, ("budget", written(check.budget.map(|budget| budget as f64))))
            }
            Question::Worth => (Topic::Worth, ("points", String::new())),
            _ => (Topic::Luck, ("points", String::new())),
        };
        let common = [
            ("ask", topic.word().into()),
            ("figure", request.figure.word().into()),
            setting,
            ("margin", request.margin.map(percent).unwrap_or_default()),
        ];
        common.iter().for_each(|(key, text)| typed.set(key, text));
        for (key, dial) in ["x", "y"].into_iter().zip(dials) {
            typed.set(key, &dial.path);
            for (part, number) in [("from", dial.from), ("to", dial.to), ("step", dial.step)] {
                typed.set(&format!("{key}.{part}"), &written(number));
            }
        }
        typed.set("seed", &plain(request.seed as f64));
        link_to(&request.fight, typed)
    }
}

impl ToLink for roster::Report {
    fn link(&self) -> Link {
        let request = self.words().request();
        let mut duel = duel::Request::default();
        duel.rules = request.rules.clone();
        // A game's stats may have no defaults, so its duel is between two of the roster's fighters.
        if let (Some(_), Some(Fight::Duel(pairing))) = (&request.game, self.words().fight(0, 1)) {
            duel = pairing;
        }
        let (fight, units, table) = match &request.source {
            roster::Source::Scenario(text) => (Fight::Scenario(text.clone()), "yes", ""),
            roster::Source::Table(table) => (Fight::Duel(duel), "no", &**table),
            _ => (Fight::Duel(duel), "no", ""),
        };
        let question = TypedFields::of(&[
            ("ask", "roster"),
            ("units", units),
            ("roster", table),
            ("roster.decimal", if request.decimal_comma { "," } else { "" }),
            ("margin", &request.margin.map(percent).unwrap_or_default()),
            ("seed", &plain(self.seed as f64)),
        ]);
        link_to(&fight, question)
    }
}
