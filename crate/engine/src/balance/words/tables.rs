//! The answers that are a table: luck models, and checks.

use oddsmith_base::choice::Choice;
use oddsmith_base::number::{counted, first_decimal, fixed, grouped};

use super::{Words, luck_in_prose, named};
use crate::balance::{CheckResult, Checks, Estimate, Figure, Lucks, Report, Status, UnderLuck};
use crate::battle::words::not_played;
use crate::summary::{Cell, Wording};

impl Wording<'_, Report> {
    pub(super) fn change(&self, change: Option<Estimate>) -> Cell {
        change.map_or_else(Cell::dash, |change| change.change_cell(self.figure))
    }

    pub(super) fn luck_words(&self, lucks: &Lucks) -> Words {
        let Some(dice) = lucks.models[0].estimate else { return Words::default() };
        let row = |under: &UnderLuck| {
            let cell = |estimate: Option<Estimate>, figure| {
                estimate.map_or_else(Cell::dash, |estimate| estimate.cell(figure))
            };
            (
                named(under.model.label()),
                vec![
                    cell(under.estimate, self.figure),
                    self.change(under.change),
                    cell(under.rounds, Figure::Rounds),
                ],
            )
        };
        let changes = lucks.models.iter().filter_map(|under| {
            Some((under, under.change.filter(|it| !it.holds(0.0))?.value.abs()))
        });
        let headline = match changes
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .and_then(|(under, _)| Some((under.model, under.estimate?)))
        {
            Some((model, estimate)) => {
                let name = luck_in_prose(model);
                format!(
                    "With {name}, {}; with dice, {}",
                    self.clause(&estimate),
                    dice.cell(self.figure).with_margin()
                )
            }
            None => format!("No model makes a clear difference: {}", self.clause(&dice)),
        };
        let refusals = lucks.models.iter().filter_map(|under| {
            Some(format!("{}: {}", under.model.label(), under.message.as_ref()?))
        });
        let notes = ["Each row has its model in every chance roll, with the deck size, event and start of the fight’s rules.".into()].into_iter().chain(refusals);
        let heads =
            vec![self.measured(), format!("From dice, in {}", self.unit()), "Rounds".into()];
        Words {
            headline: Some(headline),
            tables: vec![self.table("Luck", heads, lucks.models.iter().map(row).collect())],
            notes: notes.collect(),
        }
    }

    pub(super) fn check_words(&self, Checks { passed, checks }: &Checks) -> Words {
        if checks.iter().all(|check| check.estimate.is_none()) {
            return Words::default();
        }
        let row = |(check, left_out): (&CheckResult, &Vec<String>)| {
            let expected = check.expectation(&self.checked.outline.sides);
            let name = if check.name == expected {
                expected
            } else {
                format!("{} ({expected})", check.name)
            };
            let status = ["pass", "fail", "undecided"][check.status as usize];
            let battles =
                check.estimate.filter(|it| !it.is_exact()).map_or_else(Cell::dash, |it| {
                    Cell::new(it.battles as f64, grouped(it.battles as f64))
                });
            (
                named(name + not_played::mark(left_out)),
                vec![
                    Cell::words(status),
                    check.estimate.map_or_else(Cell::dash, |found| widened(&found, check.figure)),
                    battles,
                ],
            )
        };
        let count = |status| checks.iter().filter(|check| check.status == status).count();
        let all = counted(checks.len() as f64, "check");
        let headline = match (count(Status::Fail), count(Status::Undecided)) {
            _ if *passed && checks.len() == 1 => "The check passes".into(),
            _ if *passed => format!("All {all} pass"),
            (0, undecided) => format!("Of {all}: {undecided} undecided"),
            (failed, 0) => format!("Of {all}: {failed} failed"),
            (failed, undecided) => format!("Of {all}: {failed} failed, {undecided} undecided"),
        };
        let advice = "An undecided figure is too near its limit for the budget. Move the limit or the fight, or allow more battles.";
        Words {
            headline: Some(headline),
            tables: vec![self.table(
                "Check",
                ["Result", "Found", "Battles"].map(String::from).to_vec(),
                checks.iter().zip(&self.checked.not_played_by_check).map(row).collect(),
            )],
            notes: (self.done && count(Status::Undecided) > 0)
                .then(|| advice.into())
                .into_iter()
                .collect(),
        }
    }
}

/// A cell with the interval that the check was judged by, and enough digits to tell its ends from a limit.
fn widened(found: &Estimate, figure: Figure) -> Cell {
    if found.is_exact() {
        return found.cell(figure);
    }
    let scale = if figure.is_share() { 100.0 } else { 1.0 };
    let [low, high] = [found.low, found.high]
        .map(|end| fixed(end * scale, first_decimal(found.margin() * scale) + 1));
    Cell {
        margin: format!("({low}–{high})"),
        interval: Some((found.low, found.high)),
        ..found.cell(figure)
    }
}
