//! What stats are worth, in words.

use oddsmith_base::number::{grouped, rounded};

use super::{Words, named};
use crate::balance::{Report, Shift, Worth, Worths};
use crate::summary::{Cell, Label, Wording};

impl Wording<'_, Report> {
    fn worth_row(&self, worth: &Worth) -> (Label, Vec<Cell>) {
        let cell = |shift: Option<Shift>| {
            let cell = self.change(shift.map(|shift| shift.change));
            let is_a_tenth = |value: f64| ((value / worth.value - 1.0).abs() - 0.1).abs() < 1e-6;
            match shift.filter(|shift| !worth.by_one && !is_a_tenth(shift.value)) {
                Some(shift) => {
                    let margin = format!("{} at {}", cell.margin, grouped(shift.value));
                    Cell { margin: margin.trim().into(), ..cell }
                }
                None => cell,
            }
        };
        let now = match self.parameters().iter().find(|parameter| parameter.path == worth.path) {
            Some(parameter) if parameter.is_share || worth.value.fract() == 0.0 => {
                parameter.shown(worth.value)
            }
            // A formula's result may have any number of digits.
            _ => rounded(worth.value, 6),
        };
        (
            named(worth.name.clone()),
            vec![Cell::new(worth.value, now), cell(worth.less), cell(worth.more)],
        )
    }

    pub(super) fn worth_words(&self, worths: &Worths) -> Words {
        let Some(now) = worths.now else { return Words::default() };
        let (counts, stats): (Vec<&Worth>, Vec<&Worth>) =
            worths.stats.iter().partition(|worth| worth.by_one);
        let matters = |shift: &Shift| !shift.change.holds(0.0) && shift.change.value.abs() > 1e-9;
        let headline =
            match stats.first().filter(|top| top.less.iter().chain(&top.more).any(matters)) {
                Some(top) => format!("{} matters most", top.name),
                None => "No stat makes a clear difference at 10% more or less".into(),
            };
        let mut notes = vec![format!(
            "As the fight is, {}. The table has the change in that, in {}.",
            self.clause(&now),
            self.unit()
        )];
        if !counts.is_empty() {
            notes.push(
                "A small count cannot change by 10%, so it goes by one and is ranked apart.".into(),
            );
        }
        if self.done
            && worths.stats.iter().any(|worth| worth.less.is_none() || worth.more.is_none())
        {
            notes.push("A dash marks a change that leaves none of a count, or that the fight does not allow.".into());
        }
        notes.extend(worths.breakpoints.iter().map(|it| it.text.clone()));
        let table = |(title, step, worths): (&str, &str, Vec<&Worth>)| {
            let heads = vec!["Now".into(), format!("{step} less"), format!("{step} more")];
            let rows = worths.iter().map(|worth| self.worth_row(worth)).collect();
            (!worths.is_empty()).then(|| self.table(title, heads, rows))
        };
        let tables =
            [("Stat", "10%", stats), ("Count", "One", counts)].into_iter().filter_map(table);
        Words { headline: Some(headline), tables: tables.collect(), notes }
    }
}
