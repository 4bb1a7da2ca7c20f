//! A what-if question as typed fields, which the form, the flags and a link all fill.

use super::setting::{BUDGETS, MARGINS, POINTS, STEPS, VALUES};
use super::{Best, Check, Dial, Fight, Figure, Question, Request, Solve, Sweep, roster};
use crate::battle::editor::Work;
use crate::choice::Choice;
use crate::link::{DUEL, Link, LinkError};
use crate::number::{Convention, percent, plain};
use crate::typed::{Reader, Typed};
use crate::{Problems, duel, run};

/// Each key with its default.
pub const FIELDS: [(&str, &str); 18] = [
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
    Dial { path: reader.typed.get(key).into(), from, to, step }
}

#[doc(hidden)]
impl Fight {
    /// With the link's seed, if it has one.
    pub fn from_link(link: &Link) -> Result<(Fight, Option<u64>), LinkError> {
        if link.tab() == DUEL {
            let form = duel::Form::from_link(link, Convention::Point)?;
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
    pub fn asked_in(link: &Link) -> Result<Typed, LinkError> {
        Typed::of(&FIELDS).changed_by(&link.asked)
    }

    pub(crate) fn link(&self, question: Typed) -> Link {
        let mut link = match self {
            Fight::Duel(duel) => {
                let mut form = duel::Form::of(duel, Convention::Point);
                form.set(duel::Field::Seed, "");
                form.to_link()
            }
            Fight::Scenario(text) => Work::of(text).to_link(Convention::Point),
        };
        link.asked = question.0.into_iter().filter(|field| !field.1.is_empty()).collect();
        link
    }

    pub fn ask(
        self,
        typed: &Typed,
        convention: Convention,
        fresh_seed: u64,
    ) -> Result<crate::Request, Problems> {
        let mut reader = typed.reader(convention);
        let (topic, figure): (Topic, Figure) = (reader.choice("ask"), reader.choice("figure"));
        // Checks give the same verdict each time unless they are told otherwise.
        let seed = reader
            .optional("seed", run::SEEDS)
            .map_or(if topic == Topic::Check { 0 } else { fresh_seed }, |seed| seed as u64);
        let margin = reader.optional("margin", MARGINS);
        let question = match topic {
            Topic::Solve => Question::Solve(Solve {
                dial: dial(&mut reader, "x"),
                target: reader.number("target", figure.targets()).unwrap_or_default(),
            }),
            Topic::Best => Question::Best(Best {
                dial: dial(&mut reader, "x"),
                lowest: reader.choice("lowest"),
            }),
            Topic::Sweep => Question::Sweep(Sweep {
                x: dial(&mut reader, "x"),
                y: typed.has("y").then(|| dial(&mut reader, "y")),
                points: reader.optional("points", POINTS).map(|points| points as u32),
            }),
            Topic::Worth => Question::Worth,
            Topic::Luck => Question::Luck,
            Topic::Check => Question::Check(Check {
                budget: reader.optional("budget", BUDGETS).map(|budget| budget as u64),
            }),
            Topic::Roster => {
                let table = typed.get("roster").to_owned();
                let (source, rules) = match (self, reader.choice("units")) {
                    (Fight::Scenario(text), true) => {
                        (roster::Source::Scenario(text), Default::default())
                    }
                    (Fight::Scenario(_), false) => {
                        (roster::Source::Table(table), Default::default())
                    }
                    (Fight::Duel(duel), _) => (roster::Source::Table(table), duel.rules),
                };
                return reader.finish(roster::Request { source, rules, margin, seed }.into());
            }
        };
        reader.finish(Request { fight: self, question, figure, margin, seed }.into())
    }
}

pub(super) fn written(number: Option<f64>) -> String {
    number.map(plain).unwrap_or_default()
}

impl Request {
    pub(super) fn link(&self) -> Link {
        let (mut typed, mut dials) = (Typed::default(), Vec::new());
        let (topic, setting) = match &self.question {
            Question::Solve(solve) => {
                dials.push(&solve.dial);
                (
                    Topic::Solve,
                    (
                        "target",
                        if self.figure.is_share() {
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
            Question::Luck => (Topic::Luck, ("points", String::new())),
        };
        let common = [
            ("ask", topic.word().into()),
            ("figure", self.figure.word().into()),
            setting,
            ("margin", self.margin.map(percent).unwrap_or_default()),
        ];
        common.iter().for_each(|(key, text)| typed.set(key, text));
        for (key, dial) in ["x", "y"].into_iter().zip(dials) {
            typed.set(key, &dial.path);
            for (part, number) in [("from", dial.from), ("to", dial.to), ("step", dial.step)] {
                typed.set(&format!("{key}.{part}"), &written(number));
            }
        }
        typed.set("seed", &plain(self.seed as f64));
        self.fight.link(typed)
    }
}
