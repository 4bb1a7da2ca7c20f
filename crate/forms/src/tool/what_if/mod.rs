//! The What if panel.

mod applying;
mod chosen;
mod fields;
mod moves;
pub(super) mod panels;
mod roster;

pub(super) use applying::Applying;
pub(super) use chosen::Chosen;
pub use fields::{FIELDS, Topic, fight_in, question_in, request_of};

use std::sync::Arc;

use oddsmith_base::choice::Choice;
use oddsmith_base::number::typed;
use oddsmith_base::{Problem, Problems};
use oddsmith_engine::balance::checked::{figure_in_words, parameters_of, sides_and_figures};
use oddsmith_engine::balance::{Answer, Fight, Figure, Offer, Report};
use oddsmith_engine::battle::trial::Trial;
use oddsmith_engine::sheet::{Reader, Table};
use oddsmith_engine::summary::{Headline, InWords};
use oddsmith_engine::{Reply, Request};

use super::layout::{exhibit, notes};
use super::{Response, State, Tool};
use crate::draft::first_few;
use crate::fields::TypedFields;
use crate::link::{Link, LinkError};
use crate::part::Exhibit;
use crate::tool::{Edit, Part};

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
    (Topic::Sweep, "Run the sweep", "A figure over a range of one number, or a heat map of two."),
    (Topic::Worth, "Weigh the stats", "What 10% more and less of each stat do."),
    (
        Topic::Roster,
        "Pair them all",
        "Each fighter against each. Any pairing can be opened as a fight.",
    ),
];

pub(super) struct WhatIf;

fn topic(state: &State) -> Topic {
    Topic::read(state.typed.get("ask")).unwrap_or(Topic::Solve)
}

/// The report, if it answers the kind of question that the form now asks.
fn report(state: &State) -> Option<&Report> {
    let Some(Reply::Balance(report)) = &state.reply else { return None };
    let answered = match report.answer {
        Answer::Solve(_) => Topic::Solve,
        Answer::Best(_) => Topic::Best,
        Answer::Sweep(_) => Topic::Sweep,
        Answer::Worth(_) => Topic::Worth,
        Answer::Luck(_) => Topic::Luck,
        Answer::Check(_) => Topic::Check,
        _ => return None,
    };
    (answered == topic(state)).then_some(report)
}

impl Tool for WhatIf {
    fn fields(&self, link: Option<&Link>) -> Result<TypedFields, LinkError> {
        let mut typed = link.map_or(Ok(TypedFields::of(&FIELDS)), question_in)?;
        if !typed.has("roster") {
            typed.set("roster", oddsmith_engine::balance::roster::EXAMPLE);
        }
        if link.is_none() {
            typed.set("units", "yes");
        }
        Ok(typed)
    }

    fn link(&self, typed: &TypedFields) -> Link {
        panels::link(typed)
    }

    fn request(&self, state: &State) -> (Option<Request>, Vec<Problem>) {
        panels::request(state)
    }

    fn is_eager(&self, state: &State) -> bool {
        match state.applying.made {
            // After an Apply, run a sweep again only if it could not be reused.
            Some(_) if topic(state) == Topic::Sweep => state.is_stale(),
            _ => state.is_a_duel,
        }
    }

    fn follow_up(&self, state: &mut State, key: &str, before: &str) {
        state.chosen.take_if(|_| key != "fight");
        match key {
            "fight" => {
                load_parameters(state, before);
                roster::suit_example(state);
                state.pin_axes();
            }
            // Choosing another number clears the range of the old one.
            "x" | "y" => ["from", "to", "step"]
                .iter()
                .for_each(|part| state.typed.set(&format!("{key}.{part}"), "")),
            "figure" => {
                let target = match Figure::read(state.typed.get("figure")) {
                    Ok(Figure::Rounds) => "5",
                    Ok(Figure::ItemsUsed) => "1",
                    _ => "50%",
                };
                if state.typed.get("target").contains('%') != target.contains('%') {
                    state.typed.set("target", target);
                }
            }
            "roster" => roster::note_decimal_mark(state, before),
            "ask" => {
                state.pages.clear();
                if topic(state) != Topic::Sweep {
                    state.unpin_axes();
                }
            }
            _ => {}
        }
    }

    fn table_reader(&self, state: &State) -> Option<Arc<dyn Reader>> {
        Some(Arc::new(roster::reader(state)))
    }

    fn load_tables(&self, state: &mut State, tables: &[Table]) -> Result<Response, Problems> {
        let mut typed = state.typed.clone();
        for table in tables {
            typed.set("roster", &roster::reader(state).to_csv(table)?);
        }
        Ok(state.open(typed, "Loaded the roster."))
    }

    fn name(&self, typed: &TypedFields) -> String {
        let topic = Topic::read(typed.get("ask")).unwrap_or(Topic::Solve);
        let about: Vec<&str> = match topic {
            Topic::Roster => {
                let rows = typed.get("roster").lines().skip(1);
                rows.filter_map(|row| row.split(['\t', ',', ';']).next()).collect()
            }
            Topic::Worth => vec![typed.get("figure")],
            _ => ["x", "y"]
                .into_iter()
                .filter(|key| typed.has(key))
                .map(|key| typed.get(key))
                .collect(),
        };
        format!("{}: {}", topic.label(), first_few(&about))
    }

    fn edit(&self, state: &mut State, edit: &Edit, _: &str) -> Response {
        let offer = match (edit, &state.reply) {
            (&Edit::ApplyOffer(at), _) => {
                report(state).and_then(|report| report.words().offers().into_iter().nth(at))
            }
            (Edit::ApplyPoint, _) => chosen_offer(state),
            (&Edit::OpenPairing([row, column]), Some(Reply::Roster(report))) => {
                let fight = report.words().fight(row, column);
                let link = fight.map(|fight| fields::link_to(&fight, TypedFields::default()));
                return link.map_or(Response::Nothing, Response::OpenFight);
            }
            _ => None,
        };
        offer.map_or(Response::Nothing, |offer| state.apply(offer))
    }

    fn page(&self, state: &State) -> Part {
        let now = topic(state);
        let tab = |(topic, ..): &(Topic, _, _)| Part {
            is_on: *topic == now,
            ..Part::button("option", topic.label(), Edit::Choose("ask".into(), topic.word().into()))
        };
        let (_, action, about) =
            TOPICS.into_iter().find(|known| known.0 == now).unwrap_or((now, "Run", ""));
        let form = group!("form", fields(state, now));
        let switch = group!("switch", TOPICS.iter().map(tab)).named("Question");
        let problems = state.other_problems(&form);
        let run = group!("actions", Part::button("primary", action, Edit::Run));
        let asking = parts![switch, Part::words("hint", about), form, problems];

        let results = match (&state.reply, report(state)) {
            (Some(Reply::Roster(report)), _) if now == Topic::Roster => {
                roster::results(state, report)
            }
            (_, Some(report)) => results(state, report),
            _ => Vec::new(),
        };
        let odds = new_odds(state).filter(|_| state.reply.is_none());
        let odds = odds.map(|odds| exhibit(Exhibit::Headline(odds.clone())));
        let share = (!results.is_empty()).then(|| exhibit(Exhibit::Share));
        let status = (share.is_some() || !state.progress.is_empty()).then(|| state.run_status());
        let results = state.results("results", parts![odds, results, status, share]);
        group!("tool", asking, (!state.is_a_duel).then_some(run), results)
    }
}

/// Updates the sides and parameters for a new fight. If the fight lacks a chosen number, `x` becomes the foe's HP or
/// the first parameter, and `y` is cleared. `before` is the scenario that the numbers were chosen in.
fn load_parameters(state: &mut State, before: &str) {
    let Some((fight, _)) = &state.fight else { return };
    (state.typed, state.set_aside) = (state.own_fields(), Vec::new());
    for key in ["x", "y"] {
        if let Fight::Scenario(now) = fight
            && let Some(path) = moves::moved(before, now, state.typed.get(key))
        {
            state.typed.set(key, &path);
        }
    }
    (state.sides, state.figures) = sides_and_figures(fight);
    state.parameters = parameters_of(fight, &state.sides);
    let has = |state: &State, key: &str| {
        state
            .parameters
            .iter()
            .any(|parameter| parameter.path.eq_ignore_ascii_case(state.typed.get(key)))
    };
    let foes_hp = match fight {
        Fight::Scenario(text) => Trial::new(text).ok().and_then(|trial| trial.foes_hp()),
        _ => None,
    };
    let likeliest = state
        .parameters
        .iter()
        .find(|parameter| Some(&parameter.path) == foes_hp.as_ref())
        .or(state.parameters.first());
    for (key, path) in [
        ("x", likeliest.map(|parameter| parameter.path.clone()).unwrap_or_default()),
        ("y", String::new()),
    ] {
        if !has(state, key) {
            let keys = ["", ".from", ".to", ".step"].map(|end| format!("{key}{end}"));
            state.set_aside.extend(keys.map(|key| (key.clone(), state.typed.get(&key).into())));
            state.typed.set(key, &path);
            WhatIf.follow_up(state, key, "");
        }
    }
}

fn chosen_offer(state: &State) -> Option<Offer> {
    let (column, row) = state.chosen_spot()?;
    report(state)?.words().offer_at(column, row)
}

fn new_odds(state: &State) -> Option<&Headline> {
    state.applying.made.as_ref()?.odds.as_ref()
}

fn apply_button(state: &State, label: &str, offer: Option<&Offer>, edit: Edit) -> Part {
    let is_possible = offer.is_some_and(|offer| state.can_apply(offer));
    Part::button("small", label, if is_possible { edit } else { Edit::Nothing })
}

fn dial(state: &State, key: &str, label: &str, searches: bool) -> Vec<Part> {
    let none = (key == "y").then(|| (String::new(), "None: a line".into()));
    let numbers = state.parameters.iter().map(|parameter| {
        (
            parameter.path.clone(),
            format!("{} ({})", parameter.label, parameter.shown(parameter.value)),
        )
    });
    let mut parts =
        vec![state.options(key, label, none.into_iter().chain(numbers)).styled("broad")];
    if let Some(parameter) = state
        .parameters
        .iter()
        .find(|parameter| parameter.path.eq_ignore_ascii_case(state.typed.get(key)))
    {
        let [from, to] = parameter
            .usual_range()
            .map(|end| (!searches).then(|| typed(&parameter.shown(end), state.convention)));
        let step = if key == "y" { "Step" } else { "In steps of" };
        for (part, label, usual) in [("from", "From", from), ("to", "To", to), ("step", step, None)]
        {
            let label = if key == "y" { format!("{label}, up the side") } else { label.into() };
            parts.push(
                state
                    .field(&format!("{key}.{part}"), &label)
                    .or_else(usual.as_deref().unwrap_or("any")),
            );
        }
    }
    parts
}

fn fields(state: &State, topic: Topic) -> Vec<Part> {
    let figures = Figure::ALL.iter().filter(|it| {
        // The chosen figure stays in the list when an edit to the fight makes it pointless.
        matches!(it.0, Figure::Win | Figure::Loss | Figure::Draw | Figure::Rounds)
            || state.figures.contains(&it.0)
            || Figure::read(state.typed.get("figure")) == Ok(it.0)
    });
    let figure = state
        .options(
            "figure",
            "Figure",
            figures.map(|it| (it.1.into(), figure_in_words(it.0, &state.sides))),
        )
        .styled("broad");
    let margin = |default: &str| {
        state.field("margin", "Margin, if simulated").or_else(&typed(default, state.convention))
    };
    let rows = match topic {
        Topic::Solve => vec![
            dial(state, "x", "Number to find", true),
            vec![figure, state.field("target", "Target"), margin("0.5%")],
        ],
        Topic::Best => {
            let way = state.options(
                "lowest",
                "Should be",
                [("no", "Highest"), ("yes", "Lowest")]
                    .map(|(word, label)| (word.into(), label.into())),
            );
            vec![dial(state, "x", "Number to find", false), vec![figure, way, margin("0.5%")]]
        }
        Topic::Sweep => {
            let size = vec![
                figure,
                state.field("points", "Points").or_else("automatic"),
                margin(if state.typed.has("y") { "2.5%" } else { "1%" }),
            ];
            vec![dial(state, "x", "Number", false), dial(state, "y", "Second number", false), size]
        }
        Topic::Roster => return roster::fields(state, state.is_a_duel),
        Topic::Worth => vec![vec![figure, margin("1%")]],
        Topic::Luck | Topic::Check => Vec::new(),
    };
    rows.into_iter().map(|row| group!("fields", row)).collect()
}

fn results(state: &State, report: &Report) -> Vec<Part> {
    let (mut summary, offers) = (state.summary(), report.words().offers());
    let verdict = state.verdict(&summary);
    let apply =
        |label: &str, at: usize| apply_button(state, label, offers.get(at), Edit::ApplyOffer(at));
    let body = match &report.answer {
        Answer::Sweep(_) => {
            let offer = chosen_offer(state);
            let is_applied = offer.as_ref().is_some_and(|offer| state.has_applied(offer));
            let label = if is_applied { "Applied" } else { "Apply" };
            let button = apply_button(state, label, offer.as_ref(), Edit::ApplyPoint);
            let chart = report.words().chart().map(|chart| state.live_chart(chart, button));
            parts![chart, notes(&summary)]
        }
        Answer::Worth(_) => {
            summary.notes.retain(|note| offers.iter().all(|offer| offer.text != *note));
            let lines = offers.iter().enumerate().map(|(at, Offer { text, .. })| {
                group!("offer-line", Part::plain(text), apply("Apply", at)).named(text)
            });
            let heading = (!offers.is_empty()).then(|| Part::heading("Next breakpoints"));
            parts![state.tables(&summary), notes(&summary), heading, lines]
        }
        _ => {
            summary.tables.retain(|table| table.rows.len() > 1);
            let buttons =
                (0..).zip(&offers).map(|(at, it)| apply(&format!("Apply {}", it.text), at));
            let buttons = (!offers.is_empty()).then(|| group!("actions", buttons));
            let odds = new_odds(state).map(|it| Part::words("note lead", &format!("{}.", it.text)));
            parts![state.tables(&summary), buttons, odds, notes(&summary)]
        }
    };
    parts![verdict, body, state.warnings()]
}
