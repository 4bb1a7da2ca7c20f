//! The Luck tab.

use super::form::{chart, command, exhibit, slot};
use super::{Deed, Pad, Tool, split};
use crate::battle::editor::{Edit, Part};
use crate::choice::Choice;
use crate::link::{LUCK, Link, LinkError};
use crate::luck::{ADVICE, Event, Report, Request, Start};
use crate::number::{Bounds, exact_percent};
use crate::stream::Stream;
use crate::summary::Exhibit;
use crate::typed::Typed;
use crate::{Problem, Reply};

pub(super) struct Luck;

impl Tool for Luck {
    fn fields(&self, link: Option<&Link>) -> Result<Typed, LinkError> {
        Request::fields(link)
    }

    fn link(&self, pad: &Pad) -> Link {
        Link::new(LUCK, pad.typed.0.clone())
    }

    /// A mistake in the record or the walk holds up only that part.
    fn request(&self, pad: &Pad) -> (Option<crate::Request>, Vec<Problem>) {
        let read =
            |typed: &Typed| split(Request::read(typed, pad.convention, pad.seed).map(Into::into));
        let (mut typed, mut problems) = (pad.typed.clone(), Vec::new());
        loop {
            let (request, found) = read(&typed);
            let spared = found.iter().filter_map(|problem| match problem.place.split('.').next() {
                Some("observed") => Some(("observed", "")),
                Some("walk") => Some(("walk", "no")),
                _ => None,
            });
            let spared: Vec<_> = spared.collect();
            spared.iter().for_each(|(key, text)| typed.set(key, text));
            problems.extend(found);
            if spared.is_empty() {
                return (request, problems);
            }
        }
    }

    fn command(&self, pad: &mut Pad, name: &str, _: &str, _: &str) -> Deed {
        if name == "reset" {
            return pad.replace(Request::fields(None).unwrap_or_default(), "Back to the defaults.");
        }
        pad.seed = (Stream::new(pad.seed, 0).share() * 1e9) as u64;
        pad.typed.set("seed", "");
        Deed::Nothing
    }

    fn embedded_fields(&self, pad: &Pad) -> Vec<Part> {
        vec![
            pad.field("hit", "Chance to hit"),
            pad.field("tries", "Tries"),
            pad.field("streak", "Misses running"),
        ]
    }

    fn page(&self, pad: &Pad) -> Part {
        let report = if let Some(Reply::Luck(report)) = &pad.reply { Some(report) } else { None };
        let mut fields = self.embedded_fields(pad);
        fields.extend([
            pad.field("cards", "Cards in the deck").or_else("fitted"),
            pad.choice::<Event>("event", "What grows likelier"),
            pad.choice::<bool>("from_zero", "Rises from zero"),
            pad.choice::<Start>("start", "Start"),
        ]);
        let setup = Part::group("panel block", vec![Part::group("form fields", fields)])
            .named("The chance");
        let charts = [Report::streak_chart, Report::gap_chart]
            .into_iter()
            .filter_map(|draw| chart(draw(report?)));
        let charts = charts.map(|chart| Part::group("panel block", vec![chart])).collect();
        let advice = ADVICE.map(|(model, suits)| {
            Part::group(
                "sentence-of",
                vec![Part::words("lead", model), Part::words("", &format!(" {suits}"))],
            )
        });
        let page = Part::group(
            "tool",
            vec![
                setup,
                Part::group("panel block", vec![models(pad, report)]).named("Results"),
                pad.results("charts", vec![Part::group("pair", charts)]),
                Part::group(
                    "pair",
                    vec![
                        record(pad, report),
                        Part::group(
                            "panel block",
                            [&[Part::heading("Where each suits")], &advice[..]].concat(),
                        ),
                    ],
                ),
                walk(pad, report),
            ],
        );
        let problems = pad.other_problems(&page);
        Part::group("tool", problems.into_iter().chain([page]).collect())
    }
}

fn models(pad: &Pad, report: Option<&Report>) -> Part {
    let summary = report.map(Report::summary).unwrap_or_default();
    let mut parts = pad.verdict(&summary);
    if let Some((report, models)) =
        report.and_then(|report| Some((report, report.models.as_ref()?)))
    {
        parts.extend(report.samples().map(|strips| exhibit(Exhibit::Strips(strips))));
        parts.push(Part::group(
            "actions",
            vec![
                Part::button("small", "Re-roll", command("reroll", "")),
                Part::button("small quiet", "Reset", command("reset", "")),
            ],
        ));
        parts.push(exhibit(Exhibit::Figures(summary.clone())));
        let (rate, inputs) = (models.two_rolls.rate, summary.inputs.iter().skip(1));
        let truly = format!(
            "Two rolls: a shown {} is truly {}",
            crate::number::percent(report.hit),
            exact_percent(rate, Bounds::new(rate > 0.0, rate < 1.0))
        );
        let how =
            inputs.map(|input| format!("{}: {}", input.label.text, input.text)).chain([truly]);
        parts.push(Part::words(
            "hint",
            &(how.collect::<Vec<_>>().join(". ")
                + ". Only figures with a margin or a bound are simulated."),
        ));
    }
    parts.extend([pad.run_status(), slot("share")]);
    pad.results("results", parts)
}

fn record(pad: &Pad, report: Option<&Report>) -> Part {
    let field = pad.words_field("observed", "What happened").or_else("HHMMMHMH, or 15 of 24");
    let field = field.hinted("Hits and misses as H and M, 1 and 0, or words; or hits out of tries. It is judged at the chance above.");
    let answer = report.and_then(|report| {
        Some([
            Part::words("note", &report.how_unlucky()?),
            exhibit(Exhibit::Table(report.rarity_table()?)),
        ])
    });
    let answer = pad.results("rarity", answer.into_iter().flatten().collect());
    Part::group(
        "panel block",
        vec![Part::heading("How unlucky was I?"), Part::group("form", vec![field]), answer],
    )
}

/// Whether it is open is a field, so that a link has the walk only if it was looked at.
fn walk(pad: &Pad, report: Option<&Report>) -> Part {
    let is_on = pad.says_yes("walk");
    let fields = vec![
        pad.field("walk.rate", "Fights a step"),
        pad.field("walk.steps", "Steps"),
        pad.field("walk.cards", "Cards in its deck").or_else("fitted"),
    ];
    let figures = report.into_iter().flat_map(|report| {
        let exhibits =
            [report.walk_samples().map(Exhibit::Strips), report.walk_table().map(Exhibit::Table)];
        exhibits.into_iter().flatten().map(exhibit).chain(chart(report.walk_chart()))
    });
    let about = "Three ways to the same mean rate: a chance on each step, twice that on every other tile, and a card for each step.";
    let body = Part::group(
        "fold-body",
        vec![
            Part::words("hint", about),
            Part::group("form fields", fields),
            pad.results("walks", figures.collect()),
        ],
    );
    Part {
        is_on,
        edit: Edit::Choose("walk".into(), (!is_on).word().into()),
        parts: is_on.then(|| body.into()).into_iter().collect(),
        ..pad.fold("encounters", "Random encounters", &Vec::new)
    }
}
