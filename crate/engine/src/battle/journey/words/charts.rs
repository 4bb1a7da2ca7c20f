//! The views of a journey's chart.

use oddsmith_base::Side;

use crate::battle::journey::{Amount, Report, Simulated};
use crate::battle::words::amount;
use crate::summary::{Axis, Chart, Ink, Label, Layer, Point, Wording};

const OF_STEPS: [&str; 2] = ["Getting through", "Where it ends"];
const PARTY: Ink = Ink::Side(Side::A);

/// An axis with room for a bar at each whole number from 1 to `count`.
fn places(label: &str, count: usize) -> Axis {
    Axis::linear(label, 0.5, count as f64 + 0.5)
}

impl Wording<'_, Report> {
    /// The name of each view. After those of the steps there is one for HP, and for each other resource and item.
    pub fn chart_names(&self) -> Vec<String> {
        let supplies = self.simulated.iter().flat_map(Simulated::supply_names);
        OF_STEPS.map(String::from).into_iter().chain(supplies).collect()
    }

    /// `None` before the first journey, and past the last view.
    pub fn chart(&self, view: usize) -> Option<Chart> {
        let run = self.simulated.as_ref()?;
        match view {
            0 => Some(run.through_chart()),
            1 => Some(run.ends_chart()),
            _ => run.supply_chart(view - OF_STEPS.len()),
        }
    }
}

impl Simulated {
    fn step_point(&self, step: usize, figures: Vec<String>) -> Point {
        Point { x: step as f64 + 1.0, label: self.step_label(step), figures }
    }

    fn through_chart(&self) -> Chart {
        let spans = self.steps.iter().map(|step| (0.0, step.through)).collect();
        let cells = self.through_cells().enumerate();
        Chart {
            title: "The chance of getting through each step".into(),
            caption: "Of all the journeys that set out.".into(),
            method: self.method(),
            x: places("Step", self.steps.len()),
            y: Axis::linear("Gets through", 0.0, 1.0),
            layers: vec![Layer::Bars { ink: PARTY, spans, width: 1.0, shift: 0.0 }],
            series: vec![Label::new("Gets through", PARTY)],
            points: cells
                .map(|(step, cell)| self.step_point(step, vec![cell.with_margin()]))
                .collect(),
        }
    }

    fn ends_chart(&self) -> Chart {
        let ends = |step: usize| {
            let total = self.tally.steps[step].total();
            [total.lost, total.drawn, total.fled]
        };
        let kinds = [
            ("Lost", Ink::Side(Side::B), true),
            ("Drawn", Ink::Neutral, self.drawn > 0.0),
            ("Fled", Ink::Tint(Side::A, 1), self.fled > 0.0),
        ];
        let (kinds, steps) = (|| kinds.iter().enumerate().filter(|it| it.1.2), 0..self.steps.len());
        let height = |step, kinds: usize| self.share(ends(step)[..kinds].iter().sum()).value();
        let bars = |(kind, &(_, ink, _)): (usize, &(&str, Ink, bool))| {
            let spans = steps.clone().map(|step| (height(step, kind), height(step, kind + 1)));
            Layer::Bars { ink, spans: spans.collect(), width: 1.0, shift: 0.0 }
        };
        let point = |step: usize| {
            let figure = |(kind, _)| match self.camp.journey[step].has_a_fight() {
                true => self.cell(self.share(ends(step)[kind])).with_margin(),
                false => "–".into(),
            };
            self.step_point(step, kinds().map(figure).collect())
        };
        let highest = steps.clone().map(|step| height(step, 3)).fold(0.01, f64::max);
        Chart {
            title: "Where journeys end".into(),
            caption: "The share of all journeys that end in each step.".into(),
            method: self.method(),
            x: places("Step", self.steps.len()),
            y: Axis::linear("Share of journeys", 0.0, (1.05 * highest).min(1.0)),
            layers: kinds().map(bars).collect(),
            series: kinds().map(|(_, kind)| Label::new(kind.0, kind.1)).collect(),
            points: steps.clone().map(point).collect(),
        }
    }

    fn supply_chart(&self, supply: usize) -> Option<Chart> {
        let (name, points) = (self.supply_names().into_iter().nth(supply)?, self.points());
        let amounts: Vec<&Amount> =
            points.iter().filter_map(|it| it.1.amounts().nth(supply)).collect();
        let highest =
            amounts.iter().map(|it| it.full.unwrap_or(it.p90).max(it.mean)).fold(1.0, f64::max);
        let point = |(at, ((label, _), own)): (usize, (&(String, _), &&Amount))| Point {
            x: at as f64 + 1.0,
            label: label.clone(),
            figures: vec![
                amount(own.mean).text,
                format!("{}–{}", amount(own.p10).text, amount(own.p90).text),
            ],
        };
        Some(Chart {
            title: format!("{name} before each fight"),
            caption: "For the whole party, in the journeys that come to that fight. The last point is the end.".into(),
            method: self.method(),
            x: places("Fight", points.len().max(1)),
            y: Axis::plain(&name, 0.0, highest),
            layers: vec![
                Layer::Band { ink: PARTY, spans: amounts.iter().map(|it| (it.p10, it.p90)).collect() },
                Layer::Line { ink: PARTY, values: amounts.iter().map(|it| it.mean).collect() },
            ],
            series: vec![Label::new("Mean", PARTY), Label::new("Middle 80%", Ink::Tint(Side::A, 1))],
            points: points.iter().zip(&amounts).enumerate().map(point).collect(),
        })
    }
}
