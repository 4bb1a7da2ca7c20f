//! The table of the four models.

use super::{as_found, chance, misses, tries};
use crate::Method;
use crate::luck::{Figures, Report};
use crate::number::{Bounds, grouped};
use crate::stats::mean_margin;
use crate::summary::{Cell, Row};

fn longest(figures: &Figures) -> Cell {
    if figures.runs == 0 {
        return Cell::mean(figures.longest_streak, 2);
    }
    // The square of a length is the sum of so many odd numbers.
    let square: f64 = figures
        .miss_streak
        .iter()
        .zip(0..)
        .map(|(chance, at)| chance * f64::from(2 * at + 1))
        .sum();
    let runs = figures.runs as f64;
    // A spread of nothing may still hide a streak that was too rare to come up.
    let margin = mean_margin(figures.longest_streak * runs, square * runs, figures.runs)
        .map(|margin| margin.max(4.0 / runs).max(0.01));
    Cell::estimate(figures.longest_streak, margin)
}

impl Report {
    pub(super) fn streak_cell(&self, figures: &Figures, length: usize) -> Cell {
        let value = figures.miss_streak.get(length - 1).copied().unwrap_or(0.0);
        let bounds = Bounds::new(length <= figures.worst_streak as usize, figures.rate > 0.0);
        chance(value, figures.runs, bounds)
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        let Some(models) = &self.models else { return Vec::new() };
        let row = |label: &str, cell: &dyn Fn(&Figures) -> Cell| Row {
            label: label.into(),
            method: Method::Exact,
            cells: models.each().map(|(_, figures)| cell(figures)).to_vec(),
        };
        let share = |value: f64, figures: &Figures| {
            chance(
                value,
                figures.runs,
                if figures.runs == 0 { as_found(value) } else { Bounds::Uncertain },
            )
        };
        let count = |count: f64| Cell::new(count, grouped(count));
        let (these, streak) = (tries(self.tries.into()), self.request.streak);
        vec![
            row("True hit rate", &|it| chance(it.rate, 0, as_found(it.rate))),
            row(&format!("Hit rate in {these}"), &|it| {
                chance(it.early_rate, 0, as_found(it.early_rate))
            }),
            row(&format!("{} running", misses(streak.into())), &|it| {
                self.streak_cell(it, streak as usize)
            }),
            row("Mean longest streak", &longest),
            row(&format!("Worst streak in {these}"), &|it| count(it.worst_streak.into())),
            row("Worst streak ever", &|it| {
                it.worst_streak_ever
                    .map_or(Cell { text: "no limit".into(), ..Cell::dash() }, |worst| {
                        count(worst as f64)
                    })
            }),
            row("Hit and miss alternate", &|it| share(it.alternation, it)),
            row("Counting calls it right", &|it| share(it.predictability, it)),
        ]
    }
}
