//! The Luck tab.

mod fields;

pub use fields::{fields, request_of};

use oddsmith_base::Problem;
use oddsmith_base::choice::Choice;
use oddsmith_base::luck::{Event, Start};
use oddsmith_base::number::{Bounds, exact_percent};
use oddsmith_base::stream::Stream;
use oddsmith_base::text::one_line;
use oddsmith_engine::Reply;
use oddsmith_engine::luck::{ADVICE, Report};
use oddsmith_engine::summary::InWords;

use super::layout::{chart, exhibit};
use super::{Response, State, Tool, split};
use crate::fields::TypedFields;
use crate::link::{LUCK, Link, LinkError};
use crate::part::Exhibit;
use crate::tool::{Edit, Part};

pub(super) struct Luck;

impl Tool for Luck {
    fn fields(&self, link: Option<&Link>) -> Result<TypedFields, LinkError> {
        fields(link)
    }

    fn link(&self, typed: &TypedFields) -> Link {
        Link::new(LUCK, typed.0.clone())
    }

    fn name(&self, typed: &TypedFields) -> String {
        one_line(&format!("{} to hit, over {} tries", typed.get("hit"), typed.get("tries")))
    }

    /// A mistake in the record or the walk leaves out only that part, and the rest still runs.
    fn request(&self, state: &State) -> (Option<oddsmith_engine::Request>, Vec<Problem>) {
        let read = |typed: &TypedFields| {
            split(request_of(typed, state.convention, state.seed).map(Into::into))
        };
        let (mut typed, mut problems) = (state.typed.clone(), Vec::new());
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

    fn edit(&self, state: &mut State, edit: &Edit, _: &str) -> Response {
        if *edit == Edit::Reset {
            return state.open(fields(None).unwrap_or_default(), "Back to the defaults.");
        }
        state.seed = (Stream::new(state.seed, 0).share() * 1e9) as u64;
        state.typed.set("seed", "");
        Response::Nothing
    }

    fn embedded_fields(&self, state: &State) -> Vec<Part> {
        vec![
            state.field("hit", "Chance to hit"),
            state.field("tries", "Tries"),
            state.field("streak", "Misses in a row"),
        ]
    }

    fn page(&self, state: &State) -> Part {
        let report = if let Some(Reply::Luck(report)) = &state.reply { Some(report) } else { None };
        let mut fields = self.embedded_fields(state);
        fields.extend([
            state.field("cards", "Cards in the deck").or_else("fitted"),
            state.choice::<Event>("event", "What grows likelier"),
            state.choice::<bool>("from_zero", "Rises from zero"),
            state.choice::<Start>("start", "Start"),
        ]);
        let setup = group!("panel block", group!("form fields", fields)).named("The chance");
        let charts = report
            .iter()
            .flat_map(|report| [report.words().streak_chart(), report.words().gap_chart()])
            .filter_map(chart);
        let charts = group!("pair", charts.map(|chart| group!("panel block", chart)));
        let advice = ADVICE.map(|(model, suits)| {
            group!("sentence-of", Part::words("lead", model), Part::plain(&format!(" {suits}")))
        });
        let advice = group!("panel block", Part::heading("Where each suits"), advice);
        let models = group!("panel block", models(state, report)).named("Results");
        let (charts, pair) =
            (state.results("charts", vec![charts]), group!("pair", record(state, report), advice));
        let page = group!("tool", setup, models, charts, pair, walk(state, report));
        group!("tool", state.other_problems(&page), page)
    }
}

fn models(state: &State, report: Option<&Report>) -> Part {
    let summary = report.map(|report| report.words().summary()).unwrap_or_default();
    let mut parts = state.verdict(&summary);
    if let Some((report, models)) =
        report.and_then(|report| Some((report, report.models.as_ref()?)))
    {
        parts.extend(report.words().samples().map(|strips| exhibit(Exhibit::Strips(strips))));
        parts.push(group!(
            "actions",
            Part::button("small", "Re-roll", Edit::Reroll),
            Part::button("small quiet", "Reset", Edit::Reset)
        ));
        parts.push(exhibit(Exhibit::Figures(summary.figures.clone())));
        let (rate, inputs) = (models.two_rolls.rate, summary.inputs.iter().skip(1));
        let truly = format!(
            "Two rolls: a shown {} is truly {}",
            oddsmith_base::number::percent(report.hit),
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
    parts.extend([state.run_status(), exhibit(Exhibit::Share)]);
    state.results("results", parts)
}

fn record(state: &State, report: Option<&Report>) -> Part {
    let field = state.words_field("observed", "What happened").or_else("HHMMMHMH, or 15 of 24");
    let field = field.hinted("Hits and misses as H and M, 1 and 0, or words; or hits out of tries. It is judged at the chance above.");
    let answer = report.and_then(|report| {
        Some([
            Part::words("note", &report.words().how_unlucky()?),
            exhibit(Exhibit::Table(report.words().rarity_table()?)),
        ])
    });
    let answer = state.results("rarity", answer.into_iter().flatten().collect());
    group!("panel block", Part::heading("How unlucky was I?"), group!("form", field), answer)
}

/// The walk's panel. Its open state is a field, so that a link includes the walk only if the panel is open.
fn walk(state: &State, report: Option<&Report>) -> Part {
    let is_on = state.says_yes("walk");
    let fields = vec![
        state.field("walk.rate", "Fights a step"),
        state.field("walk.steps", "Steps"),
        state.field("walk.cards", "Cards in its deck").or_else("fitted"),
    ];
    let figures = report.into_iter().flat_map(|report| {
        let exhibits = [
            report.words().walk_samples().map(Exhibit::Strips),
            report.words().walk_table().map(Exhibit::Table),
        ];
        exhibits.into_iter().flatten().map(exhibit).chain(chart(report.words().walk_chart()))
    });
    let about = "Three ways to the same mean rate: a chance on each step, twice that on every other tile, and a card for each step.";
    let body = group!(
        "fold-body",
        Part::words("hint", about),
        group!("form fields", fields),
        state.results("walks", figures.collect())
    );
    Part {
        is_on,
        edit: Edit::Choose("walk".into(), (!is_on).word().into()),
        parts: is_on.then(|| body.into()).into_iter().collect(),
        ..state.fold("encounters", "Random encounters", &Vec::new)
    }
}
