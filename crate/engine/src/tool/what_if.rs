//! The What if panel.

use super::form::{command, exhibit, notes, slot};
use super::{Deed, Pad, Tool, panels, roster};
use crate::balance::{Answer, FIELDS, Fight, Figure, Offer, Report, Topic};
use crate::battle::editor::Part;
use crate::battle::trial::{Trial, written};
use crate::choice::Choice;
use crate::gist::Knob;
use crate::link::{Link, LinkError};
use crate::number::{plain, typed};
use crate::summary::Exhibit;
use crate::typed::Typed;
use crate::{Problem, Reply, Request};

const TOPICS: [(Topic, &str, &str); 5] = [
    (
        Topic::Solve,
        "Find the value",
        "The value of one number at which a figure reaches your target.",
    ),
    (
        Topic::Best,
        "Find the best",
        "The value of one number at which a figure is highest, or lowest.",
    ),
    (
        Topic::Sweep,
        "Run the sweep",
        "A figure over a range of one number, or a heat map of two. Click a point to apply it.",
    ),
    (Topic::Worth, "Weigh the stats", "What 10% more and less of each stat do."),
    (Topic::Roster, "Pair them all", "Each fighter against each. Click a cell to open that fight."),
];

pub(super) struct WhatIf;

fn topic(pad: &Pad) -> Topic {
    Topic::read(pad.typed.get("ask")).unwrap_or(Topic::Solve)
}

/// Only if it answers the kind of question that the form now asks.
fn report(pad: &Pad) -> Option<&Report> {
    let Some(Reply::Balance(report)) = &pad.reply else { return None };
    let answered = match report.answer {
        Answer::Solve(_) => Topic::Solve,
        Answer::Best(_) => Topic::Best,
        Answer::Sweep(_) => Topic::Sweep,
        Answer::Worth(_) => Topic::Worth,
        Answer::Luck(_) => Topic::Luck,
        Answer::Check(_) => Topic::Check,
    };
    (answered == topic(pad)).then_some(report)
}

impl Tool for WhatIf {
    fn fields(&self, link: Option<&Link>) -> Result<Typed, LinkError> {
        let mut typed = link.map_or(Ok(Typed::of(&FIELDS)), Fight::asked_in)?;
        if !typed.has("roster") {
            typed.set("roster", crate::balance::roster::EXAMPLE);
        }
        if link.is_none() {
            typed.set("units", "yes");
        }
        Ok(typed)
    }

    fn link(&self, pad: &Pad) -> Link {
        panels::link(pad)
    }

    fn request(&self, pad: &Pad) -> (Option<Request>, Vec<Problem>) {
        panels::request(pad)
    }

    fn is_eager(&self, pad: &Pad) -> bool {
        pad.is_a_duel
    }

    fn follow_up(&self, pad: &mut Pad, key: &str) {
        match key {
            "fight" => take_up_the_fight(pad),
            // A range belongs to its number.
            "x" | "y" => ["from", "to", "step"]
                .iter()
                .for_each(|part| pad.typed.set(&format!("{key}.{part}"), "")),
            "figure"
                if pad.typed.get("target").contains('%')
                    == (pad.typed.get("figure") == "rounds") =>
            {
                let target = if pad.typed.get("figure") == "rounds" { "5" } else { "50%" };
                pad.typed.set("target", target);
            }
            "ask" => pad.pages.clear(),
            _ => {}
        }
    }

    fn command(&self, pad: &mut Pad, name: &str, about: &str, text: &str) -> Deed {
        let numbers: Vec<usize> =
            about.split(' ').filter_map(|number| number.parse().ok()).collect();
        match (name, &numbers[..], &pad.reply) {
            ("apply", &[at], _) => {
                let offer = report(pad).and_then(|report| report.offers().into_iter().nth(at));
                offer.map_or(Deed::Nothing, |offer| apply(pad, &[(&offer.path, offer.value)]))
            }
            ("fight", &[row, column], Some(Reply::Roster(report))) => {
                report.fight(row, column).map_or(Deed::Nothing, Deed::Open)
            }
            ("roster", ..) => {
                let mut typed = pad.typed.clone();
                typed.set("roster", text);
                pad.replace(typed, "Loaded the roster.")
            }
            _ => Deed::Nothing,
        }
    }

    fn pick(&self, pad: &Pad, column: usize, row: usize) -> Deed {
        if let Some(Reply::Roster(report)) = &pad.reply {
            return report
                .pair_at(column, row)
                .and_then(|[own, other]| report.fight(own, other))
                .map_or(Deed::Nothing, Deed::Open);
        }
        let Some((report, values)) =
            report(pad).and_then(|report| Some((report, report.values_at(column, row)?)))
        else {
            return Deed::Nothing;
        };
        apply(pad, &report.knobs().iter().map(|knob| &*knob.path).zip(values).collect::<Vec<_>>())
    }

    fn page(&self, pad: &Pad) -> Part {
        let now = topic(pad);
        let tab = |(topic, ..): &(Topic, _, _)| Part {
            is_on: *topic == now,
            ..Part::button(
                "option",
                topic.label(),
                crate::battle::editor::Edit::Choose("ask".into(), topic.word().into()),
            )
        };
        let (_, action, about) =
            TOPICS.into_iter().find(|known| known.0 == now).unwrap_or((now, "Run", ""));
        let form = Part::group("form", fields(pad, now));
        let mut parts = vec![
            Part::group("switch", TOPICS.iter().map(tab).collect()).named("Question"),
            Part::words("hint", about),
        ];
        let problems = pad.other_problems(&form);
        parts.extend([form].into_iter().chain(problems));
        parts.extend((!self.is_eager(pad)).then(|| {
            Part::group("actions", vec![Part::button("primary", action, command("run", ""))])
        }));

        let mut results = match (&pad.reply, report(pad)) {
            (Some(Reply::Roster(report)), _) if now == Topic::Roster => {
                roster::results(pad, report)
            }
            (_, Some(report)) => results(pad, report),
            _ => Vec::new(),
        };
        let can_be_shared = !results.is_empty();
        results.extend((can_be_shared || !pad.standing.is_empty()).then(|| pad.run_status()));
        results.extend(can_be_shared.then(|| slot("share")));
        parts.push(pad.results("results", results));
        Part::group("tool", parts)
    }
}

/// A number that the fight no longer has gives way to the likeliest one.
fn take_up_the_fight(pad: &mut Pad) {
    let Some((fight, _)) = &pad.fight else { return };
    pad.sides = fight.side_names();
    pad.knobs = fight.knobs(&pad.sides);
    let has = |pad: &Pad, key: &str| {
        pad.knobs.iter().any(|knob| knob.path.eq_ignore_ascii_case(pad.typed.get(key)))
    };
    let foes_hp = match fight {
        Fight::Scenario(text) => Trial::new(text).ok().and_then(|trial| trial.foes_hp()),
        _ => None,
    };
    let likeliest =
        pad.knobs.iter().find(|knob| Some(&knob.path) == foes_hp.as_ref()).or(pad.knobs.first());
    for (key, path) in
        [("x", likeliest.map(|knob| knob.path.clone()).unwrap_or_default()), ("y", String::new())]
    {
        if !has(pad, key) {
            pad.typed.set(key, &path);
            WhatIf.follow_up(pad, key);
        }
    }
}

fn apply(pad: &Pad, changes: &[(&str, f64)]) -> Deed {
    let knobs: Vec<(&Knob, f64)> = changes
        .iter()
        .filter_map(|&(path, value)| {
            Some((pad.knobs.iter().find(|knob| knob.path == path)?, value))
        })
        .collect();
    let said: Vec<String> = knobs
        .iter()
        .map(|(knob, value)| format!("{} is now {}.", knob.label, knob.shown(*value)))
        .collect();
    let change = |(knob, value): &(&Knob, f64)| {
        (
            knob.path.clone(),
            if pad.is_a_duel {
                if knob.is_share { knob.shown(*value) } else { plain(*value) }
            } else {
                written(knob, *value).to_string()
            },
        )
    };
    if knobs.is_empty() {
        Deed::Nothing
    } else {
        Deed::Apply(said.join(" "), knobs.iter().map(change).collect())
    }
}

fn dial(pad: &Pad, key: &str, label: &str, searches: bool) -> Vec<Part> {
    let none = (key == "y").then(|| (String::new(), "None: a line".into()));
    let numbers = pad
        .knobs
        .iter()
        .map(|knob| (knob.path.clone(), format!("{} ({})", knob.label, knob.shown(knob.value))));
    let mut parts = vec![pad.options(key, label, none.into_iter().chain(numbers)).styled("broad")];
    if let Some(knob) =
        pad.knobs.iter().find(|knob| knob.path.eq_ignore_ascii_case(pad.typed.get(key)))
    {
        for ((part, label), end) in
            [("from", "From"), ("to", "To")].into_iter().zip(knob.usual_range())
        {
            let label = if key == "y" { format!("{label}, up the side") } else { label.into() };
            parts.push(pad.field(&format!("{key}.{part}"), &label).or_else(&if searches {
                "any".into()
            } else {
                typed(&knob.shown(end), pad.convention)
            }));
        }
    }
    parts
}

fn fields(pad: &Pad, topic: Topic) -> Vec<Part> {
    let figures = Figure::ALL.iter().filter(|it| {
        !pad.is_a_duel || !matches!(it.0, Figure::AAnyoneFalls | Figure::BAnyoneFalls)
    });
    let figure = pad
        .options("figure", "Figure", figures.map(|it| (it.1.into(), it.0.of(&pad.sides))))
        .styled("broad");
    let step = pad.field("x.step", "In steps of").or_else("any");
    let margin = |default: &str| {
        pad.field("margin", "Margin, if simulated").or_else(&typed(default, pad.convention))
    };
    let rows = match topic {
        Topic::Solve => vec![
            [dial(pad, "x", "Number to find", true), vec![step]].concat(),
            vec![figure, pad.field("target", "Target"), margin("0.5%")],
        ],
        Topic::Best => {
            let way = pad.options(
                "lowest",
                "Should be",
                [("no", "Highest"), ("yes", "Lowest")]
                    .map(|(word, label)| (word.into(), label.into())),
            );
            vec![
                [dial(pad, "x", "Number to find", false), vec![step]].concat(),
                vec![figure, way, margin("0.5%")],
            ]
        }
        Topic::Sweep => {
            let size = vec![
                figure,
                pad.field("points", "Points").or_else("automatic"),
                margin(if pad.typed.has("y") { "2.5%" } else { "1%" }),
            ];
            vec![dial(pad, "x", "Number", false), dial(pad, "y", "Second number", false), size]
        }
        Topic::Roster => return roster::fields(pad, pad.is_a_duel),
        Topic::Worth => vec![vec![figure, margin("1%")]],
        Topic::Luck | Topic::Check => Vec::new(),
    };
    rows.into_iter().map(|row| Part::group("fields", row)).collect()
}

fn results(pad: &Pad, report: &Report) -> Vec<Part> {
    let (mut summary, offers) = (report.summary(), report.offers());
    let mut parts = pad.verdict(&summary);
    match report.chart() {
        Some(chart) => parts.push(exhibit(Exhibit::Chart(chart, true))),
        None => parts.extend(
            summary
                .tables
                .iter()
                .filter(|table| table.rows.len() > 1)
                .flat_map(|table| pad.table(table)),
        ),
    }
    let button = |at: usize, label: &str| Part::button("small", label, command("apply", at));
    if let Answer::Worth(_) = report.answer {
        summary.notes.truncate(1);
        parts.extend(notes(&summary));
        let line = |(at, offer): (usize, &Offer)| {
            Part::group("offer-line", vec![Part::words("", &offer.text), button(at, "Apply")])
                .named(&offer.text)
        };
        parts.extend(
            (!offers.is_empty())
                .then(|| Part::heading("Next breakpoints"))
                .into_iter()
                .chain(offers.iter().enumerate().map(line)),
        );
    } else {
        let buttons = offers
            .iter()
            .enumerate()
            .map(|(at, offer)| button(at, &format!("Apply {}", offer.text)));
        parts.extend(
            (!offers.is_empty())
                .then(|| Part::group("actions", buttons.collect()))
                .into_iter()
                .chain(notes(&summary)),
        );
    }
    parts
}
