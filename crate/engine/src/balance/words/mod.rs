//! A what-if answer in words, the same on the page, on the clipboard and in the terminal.

mod map;
mod search;
mod sweep;
mod tables;

pub(in crate::balance) use map::legend;

use super::{Answer, Estimate, Fight, Report};
use crate::Method;
use crate::gist::Knob;
use crate::link::Link;
use crate::number::{counted, plain};
use crate::summary::{Headline, Ink, Input, Label, Setting, Summary, Table};
use crate::verdict::in_prose;

/// All that differs from one kind of answer to another.
#[derive(Default)]
struct Words {
    headline: Option<String>,
    tables: Vec<Table>,
    notes: Vec<String>,
}

/// A change to the fight that an answer suggests.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Offer {
    pub text: String,
    pub path: String,
    pub value: f64,
}

fn named(text: impl Into<String>) -> Label {
    Label::new(text, Ink::Text)
}

#[doc(hidden)]
impl Report {
    pub fn summary(&self) -> Summary {
        let Words { headline, tables, notes } = match &self.answer {
            Answer::Solve(solution) => self.solution_words(solution),
            Answer::Best(best) => self.best_words(best),
            Answer::Sweep(grid) => self.sweep_words(grid),
            Answer::Worth(worths) => self.worth_words(worths),
            Answer::Luck(lucks) => self.luck_words(lucks),
            Answer::Check(checks) => self.check_words(checks),
        };
        let inputs = match &self.setting.request.fight {
            Fight::Duel(duel) => {
                duel.report(None, None).map(|report| report.summary().inputs).unwrap_or_default()
            }
            Fight::Scenario(_) => vec![Input { label: named("Fight"), text: self.name.clone() }],
        };
        let margins = if matches!(self.answer, Answer::Check(_)) {
            "The 5% error is split across the looks."
        } else {
            "Margins are 95% intervals."
        };
        Summary {
            title: self.name.clone(),
            headline: headline.map(|text| Headline {
                text,
                method: self.method(),
                bar: Vec::new(),
            }),
            inputs,
            settings: Setting::all([
                ("Battles", plain(self.battles as f64)),
                ("Seed", plain(self.seed as f64)),
            ]),
            tables,
            notes,
            source: (self.battles > 0).then(|| {
                format!(
                    "Simulated over {} with seed {}. {margins}",
                    counted(self.battles as f64, "battle"),
                    self.seed
                )
            }),
            ..Summary::default()
        }
    }

    /// A link that gives these very figures.
    pub fn link(&self) -> Link {
        self.setting.request.link()
    }

    fn method(&self) -> Method {
        if self.battles == 0 { Method::Exact } else { Method::Simulated }
    }

    pub(crate) fn knobs(&self) -> &[Knob] {
        &self.setting.knobs
    }

    /// `Party wins`
    fn measured(&self) -> String {
        self.figure.of(&self.setting.outline.sides)
    }

    /// `Party wins 70.1% ±0.5`, for the middle of a sentence.
    fn clause(&self, estimate: &Estimate) -> String {
        use super::Figure::*;
        let (cell, [a, b]) = (estimate.cell(self.figure), &self.setting.outline.sides);
        let figure = in_prose((cell.text, cell.margin));
        match self.figure {
            Win | Loss => format!("{} {figure}", self.measured()),
            Draw => format!("{figure} of battles are draws"),
            AAnyoneFalls | BAnyoneFalls => format!(
                "someone of {} falls in {figure} of battles",
                if self.figure == AAnyoneFalls { a } else { b }
            ),
            Rounds => format!("battles last {figure} rounds"),
        }
    }

    /// What a difference is counted in.
    fn unit(&self) -> &'static str {
        if self.figure.is_share() { "points" } else { "rounds" }
    }

    fn table(
        &self,
        title: &str,
        heads: Vec<String>,
        rows: Vec<(Label, Vec<crate::summary::Cell>)>,
    ) -> Table {
        // A simulated cell says so itself.
        Table { title: title.into(), method: Method::Exact, heads, rows, is_key: true }
    }

    pub(crate) fn offers(&self) -> Vec<Offer> {
        let values = match &self.answer {
            Answer::Solve(solution) => solution
                .between
                .iter()
                .flatten()
                .chain(&solution.at)
                .map(|probe| probe.value)
                .collect(),
            Answer::Best(best) => Vec::from_iter(best.value),
            Answer::Worth(worths) => {
                let offer = |it: &super::Breakpoint| Offer {
                    text: it.text.clone(),
                    path: it.path.clone(),
                    value: it.value,
                };
                return worths.breakpoints.iter().map(offer).collect();
            }
            _ => return Vec::new(),
        };
        let (mut values, knob): (Vec<f64>, _) = (values, &self.knobs()[0]);
        values.sort_by(f64::total_cmp);
        values.dedup();
        values.retain(|&value| value != knob.value);
        values
            .into_iter()
            .map(|value| Offer { text: knob.shown(value), path: knob.path.clone(), value })
            .collect()
    }
}
