//! The table of the four models.

use oddsmith_base::Method;
use oddsmith_base::number::{Bounds, grouped};
use oddsmith_base::stats::mean_margin;

use super::{chance, exact_bounds, misses, tries};
use crate::luck::{Figures, Report};
use crate::summary::{Cell, Row, Wording};

fn longest(figures: &Figures) -> Cell {
    if figures.runs == 0 {
        return Cell::mean(figures.longest_streak, 2);
    }
    // n² is the sum of the first n odd numbers, which gives the mean square from the tail chances.
    let square: f64 = figures
        .miss_streak
        .iter()
        .zip(0..)
        .map(|(chance, at)| chance * f64::from(2 * at + 1))
        .sum();
    let runs = figures.runs as f64;
    // Even with no variance, a streak may have been too rare to come up, so the margin has a floor.
    let margin = mean_margin(figures.longest_streak * runs, square * runs, figures.runs)
        .map(|margin| margin.max(4.0 / runs).max(0.01));
    Cell::estimate(figures.longest_streak, margin)
}

impl Wording<'_, Report> {
    pub(super) fn streak_cell(&self, figures: &Figures, length: usize) -> Cell {
        let value = figures.miss_streak.get(length - 1).copied().unwrap_or(0.0);
        let bounds = Bounds::new(length <= figures.worst_streak as usize, figures.rate > 0.0);
        chance(value, figures.runs, bounds)
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        let Some(models) = &self.models else { return Vec::new() };
        let row = |label: &str, cell: &dyn Fn(&Figures) -> Cell| {
            Row::new(label, Method::Exact, models.each().map(|(_, figures)| cell(figures)).to_vec())
        };
        let share = |value: f64, figures: &Figures| {
            chance(
                value,
                figures.runs,
                if figures.runs == 0 { exact_bounds(value) } else { Bounds::Uncertain },
            )
        };
        let count = |count: f64| Cell::new(count, grouped(count));
        let (these, streak) = (tries(self.tries.into()), self.request.streak);
        vec![
            row("True hit rate", &|it| chance(it.rate, 0, exact_bounds(it.rate))),
            row(&format!("Hit rate in {these}"), &|it| {
                chance(it.early_rate, 0, exact_bounds(it.early_rate))
            }),
            row(&format!("{} in a row", misses(streak.into())), &|it| {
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
